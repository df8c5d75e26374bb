"""Another project's models show nowhere. Routes and pages are taken from the app, so a new one is walked too."""

import json
import re

import pytest

from singleworld.api.routes import OPERATIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH
from singleworld.server import build_app
from singleworld.store.rights import Caller

EXAMPLES = {(it.method, re.sub("{(.*?)}", r"<\1>", it.path)): it.example for it in OPERATIONS}
PARTS = {"name": "example", "version": "latest", "alias": "preregistered", "key_name": "theirs:secret"}
PUBLIC = r"/healthz|/readyz|/metrics|/openapi\.(json|yaml)|/(docs|static)/.*"
# Times, hashes, signatures and secrets, which no two databases share.
CHANCE = re.compile(rb"(?:wh|whsec|msg)_[\w+/=]+|\d{4}-\d\d-\d\d[T ][\d:.]+|[\w.-]{40,}|\b[0-9a-f]{8,}\b|\b\d\d:\d\d\b")
MODEL = {"name": "example", "graph": EXAMPLE_GRAPH}
HOOKS = "http://127.0.0.1:9"  # no courier runs here, so nothing is sent
EXAMPLES["POST", "/v1/webhooks"] = {"url": f"{HOOKS}/example"}


def signed_in(service, name, role, *projects):
    client = build_app(service).test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {service.keys.create(name, role, projects or None)}"
    return client


def walk(client, chosen=lambda method, path: True, **query):
    """Each route's example. What destroys comes last."""
    rules = [(method, rule.rule) for rule in client.application.url_map.iter_rules() for method in rule.methods]
    for method, rule in sorted(rules, key=lambda it: (it[0] == "DELETE", it[1], it[0])):
        if method not in ("HEAD", "OPTIONS") and not re.fullmatch(PUBLIC, rule) and chosen(method, rule):
            example = EXAMPLES.get((method, rule), {"graph": EXAMPLE_GRAPH} if method == "POST" else {})
            texts = {key: it if isinstance(it, str | list) else json.dumps(it) for key, it in example.items()}
            sent = {"json": example} if method in ("POST", "PUT") else {}
            reply = client.open(
                re.sub(r"<(?:\w+:)?(\w+)>", lambda part: PARTS.get(part[1], "1"), rule),
                method=method,
                query_string=({} if sent else texts) | query | ({"model": "example"} if rule == "/" else {}),
                headers={"Idempotency-Key": f"{method} {rule}"},
                **sent,
            )
            yield f"{method} {rule}", reply


def seen(client, *chosen, **query):
    def content(reply):
        return CHANCE.sub(b"*", reply.data)

    return {
        route: (reply.status_code, reply.headers.get("Cache-Status"), content(reply))
        for route, reply in walk(client, *chosen, **query)
    }


def quick(_, rule):
    """All questions share their routes' code, so one of each form stands for the rest where they are answered."""
    questions = {it.path.rpartition("/")[2] for it in OPERATIONS if it.cached} - {"admissibility", "batch", "drawing"}
    return questions.isdisjoint(rule.split("/"))


@pytest.mark.both_databases
def test_a_stranger_sees_the_same_whether_or_not_another_project_is_in_use(make_service, tmp_path, monkeypatch):
    busy, empty = (
        make_service(shared_cache_seconds=0, webhook_hosts=HOOKS, **it)
        for it in ({}, {"database_url": f"sqlite:///{tmp_path / 'e.db'}"})
    )
    for project in ("theirs", "default"):
        owner = signed_in(busy, f"{project}:secret", "admin", project)
        webhook = owner.post("/v1/webhooks", json={"url": f"{HOOKS}/secret"}).json["id"]
        monkeypatch.setitem(PARTS, "webhook", webhook)
        for name in ("secret", "example"):
            assert owner.post("/v1/models", json=MODEL | {"name": name, "message": "secret"}).status_code == 201
        owner.put("/v1/models/example/aliases/preregistered", json={"version": 1})
        warmed = [seen(owner, lambda method, rule: quick(method, rule) and method != "DELETE") for _ in range(2)]
        assert len(owner.get(f"/v1/webhooks/{webhook}/outbox").json["items"]) >= 3
        assert sum(cache == "singleworld; hit" for _, cache, _ in warmed[1].values()) >= 6

    def as_stranger(service):
        stranger = signed_in(service, "stranger", "admin", "ours")
        there = [seen(stranger, project=project) for project in ("theirs", "default")]
        lacking = seen(stranger, lambda method, rule: "<" in rule or rule == "/")
        assert stranger.post("/v1/models", json=MODEL).status_code == 201
        assert stranger.post("/v1/models", json=MODEL | {"name": "SECRET"}).status_code == 201
        assert "theirs" not in stranger.get("/metrics").text
        return *there, lacking, seen(stranger, quick)

    theirs, default, lacking, alike = views = as_stranger(busy)
    for view, expected in zip(views, as_stranger(empty), strict=True):
        assert {route: it for route, it in view.items() if it != expected[route]} == {}
    assert len(theirs) >= len([it for it in OPERATIONS if it.role])
    assert {route for view in (theirs, default) for route, it in view.items() if it[0] != 403} == set()
    assert {route for route, it in lacking.items() if it[0] < 400} == set()
    assert alike["POST /v1/webhooks"][0] == 201
    assert owner.get(f"/v1/webhooks/{webhook}/outbox").status_code == 200
    assert alike["GET /v1/models/<name>/versions/<version>/admissibility"][:2] == (200, "singleworld; fwd=miss")


@pytest.mark.both_databases
def test_the_shared_cache_serves_a_replica_only_within_the_project(make_service):
    first, second = (make_service(shared_cache_seconds=0) for _ in range(2))
    path = "/v1/models/example/versions/1/admissibility?treatments=A&outcomes=Y&adjust=L&project="
    writer, reader = signed_in(first, "writer", "editor"), signed_in(second, "reader", "reader")
    for project in "ab":
        writer.post(f"/v1/models?project={project}", json=MODEL)
    writer.get(path + "a")
    assert [reader.get(path + it).headers["Cache-Status"] for it in "ab"] == [
        "singleworld; hit",
        "singleworld; fwd=miss",
    ]


def test_a_retry_is_not_answered_from_a_project_that_the_key_has_left(service):
    client, once = signed_in(service, "mover", "editor", "a"), {"Idempotency-Key": "once"}
    assert client.post("/v1/models", json=MODEL, headers=once).status_code == 201
    service.keys.change("mover", None, ["b"])
    assert client.post("/v1/models?project=a", json=MODEL, headers=once).status_code == 403
    assert client.post("/v1/models", json=MODEL, headers=once).json["code"] == "idempotency-key-reused"


def test_the_check_that_a_report_cites_finds_its_own_model(client):
    for project in ("default", "a"):
        client.post(f"/v1/models?project={project}", json=MODEL | {"message": project})
        report = client.get(f"/v1/models/example/versions/1/report?format=markdown&project={project}").text
        assert ("`/models/example?project=a`" in report) == (project == "a")
        head = re.search("the one to cite: `(.*?)`", report)[1]
        assert "That hash is in this history" in client.get(f"/models/example?project={project}&head={head}").text


def test_the_route_that_a_refusal_names_stays_in_the_project(client):
    def follow(reply):
        method, route = re.search(r"(GET|POST) (/\S+)", reply.json["detail"]).groups()
        return client.open(route, method=method).json

    client.post("/v1/models", json=MODEL | {"description": "a namesake"})
    client.post("/v1/models?project=a", json=MODEL)
    assert follow(client.get("/v1/models/example/aliases/none?project=a"))["description"] == ""
    assert [it["description"] for it in follow(client.get("/v1/models/none?project=a"))["items"]] == [""]
    assert "GET /v1/webhooks?project=a " in client.delete("/v1/webhooks/none?project=a").json["detail"]
    for write in ("versions", "versions/1/reviews"):
        client.delete("/v1/models/example?project=a")
        body = {"graph": "A -> B"} if write == "versions" else {"verdict": "object"}
        follow(client.post(f"/v1/models/example/{write}?project=a", json=body))
        assert not client.get("/v1/models/example?project=a").json["archived"]


def test_a_refusal_offers_only_projects_in_which_the_call_would_work(service, client, monkeypatch):
    service.keys.create("any", "reader")
    monkeypatch.setattr(type(service.keys), "holder", lambda *_: Caller("mixed", None, {"a": "admin", "b": "reader"}))
    assert client.get("/v1/webhooks", headers={"Authorization": "Bearer x"}).json["detail"].endswith("=`: `a`.")


def test_a_caller_is_told_their_projects(service, client):
    assert client.get("/v1/whoami").json == {
        "name": None,
        "everywhere": "admin",
        "roles": {},
        "default_project": "default",
    }
    client.post("/v1/models?project=stored", json=MODEL)
    one, two = signed_in(service, "one", "editor", "b"), signed_in(service, "two", "reader", "a", "b")
    everyone = signed_in(service, "all", "reader")
    assert one.get("/v1/whoami").json == {
        "name": "one",
        "everywhere": None,
        "roles": {"b": "editor"},
        "default_project": "b",
    }
    assert two.get("/v1/whoami").json["default_project"] is None
    assert one.get("/v1/projects").json["items"] == [{"name": "b", "role": "editor"}]
    assert [it["name"] for it in everyone.get("/v1/projects").json["items"]] == ["a", "b", "default", "stored"]
    assert "`?project=`: `a` and `b`" in two.get("/v1/models").json["detail"]
    assert two.post("/v1/graph", json={"graph": "A -> Y"}).status_code == 200


def test_an_admin_of_one_project_who_reads_all_manages_that_one(service, client, monkeypatch):
    service.keys.create("theirs", "reader", ["b"])
    service.keys.create("ours", "reader", ["a"])
    monkeypatch.setattr(type(service.keys), "holder", lambda *_: Caller("mixed", "reader", {"a": "admin"}))
    assert [it["name"] for it in client.get("/v1/keys", headers={"Authorization": "Bearer x"}).json["items"]] == [
        "ours"
    ]


@pytest.mark.both_databases
def test_a_project_in_another_case_is_taken_for_a_typo(service):
    client = signed_in(service, "all", "admin")
    assert client.post("/v1/models?project=cardio", json=MODEL).status_code == 201
    replies = [
        client.post("/v1/models?project=Cardio", json=MODEL),
        client.get("/v1/models?project=Default"),
        client.get("/models?project=Cardio"),
        client.post("/v1/keys", json={"name": "k", "role": "reader", "projects": ["CARDIO"]}),
        client.post("/v1/keys", json={"name": "k", "role": "reader", "projects": ["new", "New"]}),
    ]
    assert {(it.status_code, "differs only in case" in it.text) for it in replies} == {(422, True)}
    service.keys.create("typo", "reader", ["Onco"])
    assert service.keys.change("typo", None, ["onco"]).projects == ["onco"]
