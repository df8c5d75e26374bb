import random
from collections import Counter

import pytest
from flask import request_started
from sqlalchemy import event

from singleworld.api.app import create_app
from singleworld.core.problems import attempt
from tests.helpers import bearer

MODEL = "/v1/models/study"
ASKED = f"{MODEL}/versions/latest/swig?treatments=A"


class Watched:
    """A client that counts the requests that reach Flask, and the connections that they take."""

    def __init__(self, service):
        self.client, self.dispatched, self.connections = create_app(service).test_client(), [], []
        self._note = lambda _: self.dispatched.append(1)
        request_started.connect(self._note, self.client.application)
        event.listen(service.database.engine, "checkout", lambda *_: self.connections.append(1))

    def send(self, path, **options):
        self.dispatched.clear()
        self.connections.clear()
        return self.client.open(path, **options)

    def repeat(self, path, **options):
        """The first is answered, the second found in the cache, and the third sent again."""
        return [self.send(path, **options) for _ in range(3)][-1]


@pytest.fixture
def watched(service):
    watched = Watched(service)
    assert watched.send("/v1/models", method="POST", json={"name": "study", "graph": "A -> Y"}).status_code == 201
    return watched


@pytest.mark.both_databases
def test_a_repeated_request_costs_one_statement(watched, service):
    posted = {"method": "POST", "json": {"treatments": ["A"]}}
    for keyed in False, True:
        headers = bearer(service.keys.create("one", "reader")) if keyed else {}
        for path, options in (ASKED, {}), (ASKED.partition("?")[0], posted):
            watched.repeat(path, headers=headers, **options)
            reply = watched.send(path, headers=headers | {"X-Request-Id": "mine", "traceparent": "00"}, **options)
            assert (reply.json["model"]["version"], reply.headers.getlist("X-Request-Id")) == (1, ["mine"])
            assert (len(watched.dispatched), len(watched.connections)) == (0, 1)


@pytest.mark.both_databases
def test_every_reply_is_what_a_service_without_caches_gives(make_service):
    origin, rng = "https://dashboard.example", random.Random(22)
    plain = make_service(cors_origins=origin, answer_cache_bytes=0, shared_cache_bytes=0)
    watched, reference = Watched(make_service(cors_origins=origin)), create_app(plain).test_client()
    keys, owner, seen = {}, {}, Counter()

    def write(method, path, **fields):
        project = rng.choice(["default", "lab"])
        reference.open(f"{path}?project={project}", method=method, json=fields, headers=owner)

    def add_key():
        owner.update(owner or bearer(plain.keys.create("owner", "admin")))
        keys[name] = bearer(plain.keys.create(name := f"key-{len(keys)}", "reader", rng.choice([None, ["lab"]])))

    def change_key(how, *arguments):
        attempt(how, rng.choice([*keys][-2:] or ["none"]), *arguments)

    changes = [
        lambda: write("POST", f"{MODEL}/versions", graph=f"A -> Y; L{rng.randrange(99)} -> A"),
        lambda: write("PUT", f"{MODEL}/aliases/protocol", version=rng.randint(1, 2)),
        lambda: change_key(plain.keys.change, None, rng.choice([None, ["lab"], ["default"]])),
        lambda: change_key(plain.keys.revoke),
    ]
    for project in "default", "lab":
        created = reference.post(f"/v1/models?project={project}", json={"name": "study", "graph": "A -> Y"})
        assert created.status_code == 201
    for step in range(60):
        if step >= 15 and step % 5 == 0:
            add_key()
        path = f"{MODEL}/versions/{rng.choice(['latest', 'latest', 'protocol', '2'])}/swig?treatments=A"
        path += rng.choice(["", "&project=lab", "&project=default"])
        headers = rng.choice([*keys.values()][-2:] or [{}])
        known = {"If-None-Match": watched.repeat(path, headers=headers).headers.get("ETag", "*")}
        for change in rng.choices(changes, [6, 3, 2, 1], k=rng.randrange(2)):
            change()
        for more in {}, {"Origin": origin}, {"X-Forwarded-For": "192.0.2.1"}, known, known:
            found, wanted = watched.send(path, headers=headers | more), reference.get(path, headers=headers | more)
            for reply in found, wanted:
                del reply.headers["X-Request-Id"], reply.headers["Cache-Status"]
            assert (found.status, [*found.headers], found.data) == (wanted.status, [*wanted.headers], wanted.data)
            seen[found.status_code, "anew" if watched.dispatched else "again"] += 1
    assert set(seen) == {(200, "again"), (304, "again")} | {(it, "anew") for it in (200, 304, 401, 403, 404)}


def test_a_reply_to_this_machine_is_not_repeated_to_another_or_once_there_are_keys(watched, make_service):
    assert watched.repeat(ASKED).status_code == 200
    assert watched.send(ASKED, environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 403
    make_service().keys.create("first", "reader")
    assert watched.send(ASKED).status_code == 401


def test_another_body_gets_another_reply(watched):
    for graph in "A -> Y", "A -> M":
        reply = watched.repeat("/v1/graph", method="POST", json={"graph": graph})
        assert f'"{graph[-1]}"' in reply.text
        assert not watched.dispatched


def test_a_reply_that_read_more_than_its_lookups_is_not_repeated(make_service):
    first, second = (Watched(make_service(shared_cache_seconds=0)) for _ in range(2))
    first.send("/v1/models", method="POST", json={"name": "study", "graph": "A -> Y"})
    first.send(ASKED)
    assert [second.send(ASKED).headers["Cache-Status"] for _ in range(2)] == ["singleworld; hit"] * 2
    assert second.dispatched


def test_an_outage_is_reported_after_one_try(watched, service):
    watched.repeat(ASKED)
    with service.database.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE versions RENAME TO gone")
    reply = watched.send(ASKED)
    assert (reply.json["code"], len(watched.connections)) == ("unavailable", 1)


def test_a_repeat_is_logged_by_its_route(watched, capfd):
    watched.repeat(ASKED)
    last = capfd.readouterr().err.splitlines()[-1]
    assert '"route":"/v1/models/<name>/versions/<version>/swig","status":200,"cache":"hit"' in last
