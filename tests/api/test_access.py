import io
import re

import pytest
from sqlalchemy import event

from singleworld.api.app import create_app
from tests.helpers import bearer

ROLES = ["reader", "editor", "admin"]
MODEL = {"name": "m", "graph": "L -> A -> Y; L -> Y"}
REMOTE = {"headers": {"Host": "study.example", "X-Forwarded-For": "192.0.2.1"}}


@pytest.mark.parametrize(
    "options",
    [
        {"headers": {"Host": "rebound.example"}},
        {"headers": {"Host": "localhost.example"}},
        {"headers": {"Origin": "http://other.example"}},
        {"headers": {"Origin": "http://localhost:3000"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"X-Forwarded-For": "192.0.2.1"}},
        {"headers": {"Forwarded": "for=192.0.2.1"}},
        {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}},
    ],
)
def test_without_keys_only_this_machine_is_answered(client, options):
    assert client.post("/v1/models", json={"name": "m", "graph": "A"}, **options).status_code == 403
    assert client.get("/v1/models").json["items"] == []
    assert {client.get(path, **options).status_code for path in ("/healthz", "/readyz", "/docs/")} == {403}


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_the_services_own_pages_are_answered(client, host):
    assert client.get("/v1/models", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.fixture
def keys(service):
    return {role: bearer(service.keys.create(f"the-{role}", role)) for role in ROLES}


# Written apart from the routes' own declarations. A route that no line covers fails the walk.
VERSION = "/v1/models/<name>/versions/<version>"
QUESTION = r"(?!reviews$)[a-z-]+(/drawing)?"
LEAST_ROLES = [
    ("GET", r"/healthz|/readyz|/metrics|/openapi\.(json|yaml)|/(docs|static)/.*", None),
    ("GET", r"/|/models.*", "reader"),
    ("POST", r"/workbench.*", "reader"),
    *((method, r"/v1/key(s|s/<key_name>|-changes)", "admin") for method in ("GET", "POST", "PUT", "DELETE")),
    *((method, r"/v1/webhooks.*", "admin") for method in ("GET", "POST", "DELETE")),
    ("GET", r"/v1/(?!webhooks|keys$|key-changes$).*", "reader"),
    (
        "POST",
        rf"/v1/(?!models$|webhooks$|keys$)[a-z-]+(/drawing)?|{VERSION}/{QUESTION}|/v1/models/<name>/dry-run",
        "reader",
    ),
    ("POST", rf"/v1/models|/v1/models/<name>/versions|{VERSION}/reviews", "editor"),
    ("PUT", r"/v1/models/<name>/aliases/<alias>", "editor"),
    ("POST", r"/v1/models/import|/v1/models/<name>/restore", "admin"),
    ("DELETE", r"/v1/models/<name>", "admin"),
]


@pytest.mark.both_databases
def test_every_route_takes_exactly_its_roles(client, keys):
    for rule in client.application.url_map.iter_rules():
        for method in rule.methods - {"OPTIONS"}:
            verb = method.replace("HEAD", "GET")
            found = [role for its, paths, role in LEAST_ROLES if its == verb and re.fullmatch(paths, rule.rule)]
            assert len(found) == 1, f"say who may {method} {rule}"
            least, path = found[0], re.sub(r"<[^>]+>", "1", rule.rule)
            for role, headers in {**keys, "none": {}, "unknown": bearer("sw_unknown")}.items():
                with client.open(path, method=method, headers=headers) as reply:
                    status = reply.status_code
                if least and role not in ROLES:
                    assert status == 401, (method, path, role)
                elif least and ROLES.index(role) < ROLES.index(least):
                    assert status == 403, (method, path, role)
                else:
                    assert status in (200, 400, 404, 422), (method, path, role)


@pytest.mark.parametrize("path", ["/v1", "/v1/", "/v1/nothing", "/v1/models/", "/v1//models", "/%761/models"])
@pytest.mark.parametrize("method", ["GET", "OPTIONS", "PATCH"])
def test_nothing_under_v1_is_told_without_a_key(client, keys, method, path):
    reply = client.open(path, method=method)
    assert (reply.status_code, reply.json["code"], reply.www_authenticate.type) == (401, "unauthorized", "bearer")


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer ", "Bearer é", "Basic {}", "{}", "Bearer {}x"])
def test_a_malformed_header_is_no_key(client, service, header):
    key = service.keys.create("one", "admin")
    assert client.get("/v1/models", headers={"Authorization": header.format(key)}).status_code == 401
    assert client.get("/v1/models", headers={"Authorization": f"bearer  {key}"}).status_code == 200


@pytest.mark.both_databases
def test_a_long_body_is_not_read_if_its_caller_is_refused(client, keys):
    for headers, status in [({}, 401), (keys["reader"], 403)]:
        body = io.BytesIO(b"{}".ljust(20_000))
        assert (client.post("/v1/models", input_stream=body, headers=headers).status_code, body.tell()) == (status, 0)


@pytest.mark.both_databases
def test_a_cached_answer_needs_a_key_too(client, service):
    client.post("/v1/models", json=MODEL)
    path = "/v1/models/m/versions/1/admissibility?treatments=A&outcomes=Y&adjust=L"
    known = {"If-None-Match": client.get(path).headers["ETag"]}
    key = bearer(service.keys.create("one", "reader"))
    assert [client.get(path, headers=it).status_code for it in ({}, known, known | key)] == [401, 401, 304]
    service.keys.revoke("one")
    assert client.get(path, headers=known | key).status_code == 401


@pytest.mark.both_databases
def test_the_author_is_the_keys_name(client, keys):
    def create(**fields):
        return client.post("/v1/models", json=MODEL | fields, headers=keys["editor"])

    assert create(author="the-admin").status_code == 422
    assert create().json["author"] == create(name="n", author="the-editor").json["author"] == "the-editor"


@pytest.mark.both_databases
def test_with_keys_a_proxy_is_answered(client, keys):
    assert [client.get(path, **REMOTE).status_code for path in ("/readyz", "/healthz", "/v1/models")] == [200, 200, 401]
    assert client.get("/v1/models", headers=REMOTE["headers"] | keys["reader"]).status_code == 200


@pytest.mark.both_databases
def test_unreadable_keys_let_nobody_in(client, service):
    with service.database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE keys")
    reply = client.get("/v1/models")
    assert (reply.status_code, "Retry-After" in reply.headers) == (503, True)
    assert client.get("/healthz").status_code == 200


@pytest.mark.both_databases
def test_a_key_costs_one_statement_and_liveness_none(service):
    client, statements = create_app(service).test_client(), []
    event.listen(service.database.engine, "checkout", lambda *call: statements.append(call))

    def cost(path, **options):
        statements.clear()
        client.get(path, **options)
        return len(statements)

    assert (cost("/healthz"), cost("/healthz", **REMOTE), cost("/v1/nothing")) == (0, 0, 1)
    key = bearer(service.keys.create("one", "reader"))
    cost("/v1/nothing")
    assert (cost("/healthz"), cost("/healthz", **REMOTE), cost("/v1/nothing", headers=key)) == (0, 0, 1)


@pytest.mark.both_databases
def test_a_version_is_fresh_and_of_the_callers_project(service):
    client, path = create_app(service).test_client(), "/v1/models/study/versions"
    everywhere, in_lab = (bearer(service.keys.create(*it)) for it in (("all", "editor"), ("lab", "editor", ["lab"])))

    def ask(key, more="", version="latest"):
        reply = client.get(f"{path}/{version}/swig?treatments=A{more}", headers=key)
        return reply.json["model"]["version"] if reply.status_code == 200 else reply.status_code

    client.post("/v1/models", json={"name": "study", "graph": "A -> Y"}, headers=everywhere)
    assert (ask(everywhere), ask(in_lab), ask(everywhere, version=2)) == (1, 404, 404)
    client.post(path, json={"graph": "A -> M -> Y"}, headers=everywhere)
    client.post("/v1/models", json={"name": "study", "graph": "A -> B"}, headers=in_lab)
    assert (ask(everywhere), ask(in_lab), ask(everywhere, "&project=lab"), ask(everywhere, version=1)) == (2, 1, 1, 1)
    assert (ask(in_lab, "&project=default"), ask(in_lab, "&project=%00"), ask({})) == (403, 422, 401)
    service.keys.revoke("all")
    assert ask(everywhere) == 401


@pytest.mark.both_databases
def test_keys_take_effect_at_once_in_every_process_and_leave_no_trace(start_server, service, tmp_path):
    # With one worker each, every process is sure to be asked.
    servers = [server.wait() for server in [start_server(wait=False, workers=1) for _ in range(2)]]

    def statuses(headers=None):
        return {server.call("GET", "/v1/models", headers=headers).status for server in servers}

    assert statuses() == {200}
    key = service.keys.create("one", "editor")
    assert (statuses(), statuses(bearer(key))) == ({401}, {200})
    assert servers[0].call("POST", "/v1/models", MODEL, bearer(key)).json["author"] == "one"
    service.keys.revoke("one")
    assert statuses() == statuses(bearer(key)) == {401}
    servers.append(restarted := start_server(workers=1))
    assert restarted.call("GET", "/healthz", **REMOTE).status == 200
    assert statuses() == {401}
    for file in [*tmp_path.glob("singleworld.db*"), *(server.log for server in servers)]:
        assert key.encode() not in file.read_bytes()
