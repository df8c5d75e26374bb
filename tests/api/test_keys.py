"""Managing keys over HTTP, and the log of it."""

import logging

import pytest
from sqlalchemy import exc

from tests.api.test_projects import signed_in

pytestmark = pytest.mark.both_databases


def create(client, name, projects, role="reader"):
    return client.post("/v1/keys", json={"name": name, "role": role, "projects": projects})


def listed(client, path, *fields):
    found, url = [], f"{path}?limit=2"
    while url:
        page = client.get(url).json
        found += [tuple(it[field] for field in fields) for it in page["items"]]
        url = page["next"]
    return found


def test_a_key_is_made_changed_and_revoked_and_each_step_is_logged(service, client, caplog):
    boss = signed_in(service, "boss", "admin")
    made = create(boss, "Pipeline", ["b", "a", "a"])
    key = made.json["key"]

    def write(project):
        body, headers = {"name": "m", "graph": "A"}, {"Authorization": f"Bearer {key}"}
        return client.post(f"/v1/models?project={project}", json=body, headers=headers).status_code

    assert (made.status_code, made.headers["Cache-Control"], write("a")) == (201, "no-store", 403)
    for _ in range(2):
        assert boss.put("/v1/keys/Pipeline", json={"role": "editor", "projects": ["a"]}).json["role"] == "editor"
    assert (write("a"), write("b")) == (201, 403)
    assert boss.delete("/v1/keys/Pipeline").json == boss.delete("/v1/keys/Pipeline").json
    assert (write("a"), boss.put("/v1/keys/Pipeline", json={"role": "admin", "projects": None}).status_code) == (
        401,
        422,
    )
    assert listed(boss, "/v1/key-changes", "author", "via", "action", "key", "role", "projects") == [
        (None, "command", "created", "boss", "admin", None),
        ("boss", "http", "created", "Pipeline", "reader", ["a", "b"]),
        ("boss", "http", "changed", "Pipeline", "editor", ["a"]),
        ("boss", "http", "revoked", "Pipeline", "editor", ["a"]),
    ]
    assert (
        "singleworld.store.key_log",
        logging.INFO,
        "Key Pipeline changed by boss via http: editor in a",
    ) in caplog.record_tuples
    assert key not in caplog.text + boss.get("/v1/keys").text + boss.get("/v1/key-changes").text


@pytest.mark.parametrize("statement", ["DELETE FROM key_changes", "UPDATE key_changes SET role = 'reader'"])
def test_the_log_is_append_only(service, statement):
    service.keys.create("boss", "admin")
    with pytest.raises(exc.DBAPIError, match="append-only"), service.database.writing() as connection:
        connection.exec_driver_sql(statement)


def test_an_admin_of_some_projects_reaches_nothing_beyond_them(service):
    beyond = {"everywhere": None, "c:theirs": ["c"], "shared": ["a", "c"]}
    for name, projects in beyond.items():
        service.keys.create(name, "reader", projects)
    lead = signed_in(service, "lead", "admin", "a", "b")
    assert [create(lead, name, ["a"]).status_code for name in ("a:Z", "a:shared", "a:z", "a:Z")] == [201, 201, 409, 409]
    before = service.keys.all()
    for projects in beyond.values():
        assert create(lead, "a:wide", projects).status_code == 403
        assert {
            lead.put(f"/v1/keys/{it}", json={"role": "admin", "projects": projects}).status_code
            for it in ("lead", "a:Z")
        } == {403}

    def told_of(name):
        narrowed = lead.put(f"/v1/keys/{name}", json={"role": "reader", "projects": ["a"]})
        replies = create(lead, name, ["a"]), narrowed, lead.delete(f"/v1/keys/{name}")
        assert [it.status_code for it in replies] == [422, 404, 404]
        return [it.json["detail"].replace(name.rpartition(":")[2], "NAME") for it in replies]

    assert told_of("everywhere") == told_of("shared") == told_of("unused")
    assert told_of("c:theirs") == told_of("c:unused")
    assert service.keys.all() == before
    assert listed(lead, "/v1/keys", "name") == [("a:shared",), ("a:Z",), ("lead",)]
    assert listed(lead, "/v1/key-changes", "number", "key") == [(1, "lead"), (2, "a:Z"), (3, "a:shared")]


def test_a_mistake_makes_no_key(service):
    boss = signed_in(service, "boss", "admin")
    secret = boss.environ_base["HTTP_AUTHORIZATION"].split()[1]
    mistakes = [("k", []), ("k", ["a/b"]), ("k", [secret]), (secret, None), ("a:k", None), (":k", ["a"]), ("a:", ["a"])]
    replies = [create(boss, *it) for it in mistakes]
    replies.append(boss.post("/v1/keys?project=a", json={"name": "k", "role": "reader"}))  # it must not get them all
    assert {(it.status_code, secret in it.text) for it in replies} == {(422, False)}
    assert len(service.keys.all()) == len(service.keys.changes()) == 1


def test_the_first_key_is_not_made_over_http(client, service):
    assert (create(client, "first", None, "admin").status_code, service.keys.exist()) == (403, False)
