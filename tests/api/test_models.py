import hashlib

import pytest
import rfc8785

from tests.helpers import RECEIPT, refusal

pytestmark = pytest.mark.both_databases

MODEL = "/v1/models/study"


@pytest.fixture
def first(client):
    reply = client.post("/v1/models", json={"name": "study", "graph": "A -> Y", "message": "Start", "author": "ana"})
    assert reply.status_code == 201
    return reply.json


def add(client, graph, **fields):
    return client.post(f"{MODEL}/versions", json={"graph": graph, **fields})


def history(client):
    return client.get(f"{MODEL}/history").json["items"]


def test_a_version_keeps_what_was_sent(client, first):
    add(client, "A -> M -> Y")
    version = client.get(f"{MODEL}/versions/1").json
    assert version | RECEIPT == first
    assert (version["source"], version["message"], version["author"]) == ("A -> Y", "Start", "ana")
    assert version["digest"] == hashlib.sha256(rfc8785.dumps(version["graph"])).hexdigest()


@pytest.mark.parametrize("message", ["", "Start"])
def test_the_same_graph_again_stores_nothing(client, first, message):
    reply = add(client, {"edges": [["A", "Y"]]}, message=message)
    assert (reply.status_code, reply.json["version"], len(history(client))) == (200, 1, 1)


def test_a_new_message_on_the_same_graph_is_kept_once(client, first):
    assert [add(client, "A -> Y", message="Checked with the registry").status_code for _ in range(2)] == [201, 200]
    assert client.get(f"{MODEL}/versions/2").json["message"] == "Checked with the registry"


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ({"graph": "A -> M -> Y"}, {"graph": "A -> M -> Y; A <-> Y"}),
        ({"graph": "A -> Y", "message": "Mine"}, {"graph": "A -> Y", "message": "Theirs"}),
        (
            {"graph": "A -> M -> Y", "claims": [], "accept_broken": "c"},
            {
                "graph": "A -> M -> Y",
                "claims": [{"name": "c", "question": "independence", "query": {"x": "A", "y": "Y"}}],
            },
        ),
    ],
)
def test_a_retry_cannot_undo_a_newer_version_but_going_back_can(client, first, mine, theirs):
    assert [add(client, **body).status_code for body in (mine, theirs)] == [201, 201]
    refused = add(client, **mine).json
    assert (refused["code"], refused["latest"], client.get(MODEL).json["latest"]) == ("stale-parent", 3, 3)
    assert add(client, **mine, parent=3).json["version"] == 4


def test_a_new_name_may_not_differ_from_another_only_in_case(client, service, first):
    def alias(name):
        return client.put(f"{MODEL}/aliases/{name}", json={"version": 1, "locked": True}).json.get("code")

    assert [*map(alias, ["prereg", "Prereg", "Latest", "prereg"])] == [None, "name-taken", "name-taken", None]
    assert client.post("/v1/models", json={"name": "STUDY", "graph": "A"}).json["code"] == "name-taken"
    claims = [{"name": name, "question": "independence", "query": {"x": "A", "y": "Y"}} for name in ("main", "Main")]
    assert add(client, "A; Y", claims=claims).json["code"] == "name-taken"
    service.keys.create("ana", "reader")
    refusal("name-taken", service.keys.create, "Ana", "admin")


def test_how_a_file_was_read_stays_with_its_version(client, make_client):
    text = "digraph { UnmeasuredFrailty -> {A Y}; A -> Y }"
    (warning,) = client.post("/v1/models", json={"name": "study", "graph": text}).json["warnings"]
    assert warning["code"] == "inferred-latent"
    add(client, client.get(f"{MODEL}/versions/1").json["graph"], message="The same graph, as a document")
    other = make_client()
    for version, expected in ((2, []), (1, [warning])):
        assert other.get(f"{MODEL}/versions/{version}").json["warnings"] == expected
        assert other.get(f"{MODEL}/versions/{version}/swig?treatments=A").json["warnings"] == expected
    for page in (f"{MODEL}/versions/1/report", "/models/study", "/models/study/versions/1/report"):
        assert "was read as latent" in other.get(page).text
    assert [it.get("warnings") for it in other.get(f"{MODEL}/export").json["versions"]] == [[warning], None]
    assert history(client)[0]["payload"]["warnings"] == [warning]


def test_a_stale_parent_is_refused_but_a_retry_is_not(client, first):
    assert add(client, "A -> M -> Y", parent=1).status_code == 201
    assert add(client, "A -> M -> Y", parent=1).status_code == 200
    reply = add(client, "A <-> Y", parent=1)
    assert (reply.status_code, reply.json["code"], reply.json["latest"]) == (409, "stale-parent", 2)


@pytest.mark.parametrize("name", ["import", "a/b", "..", "a b", "", "a\n", "é", "a" * 101])
def test_a_name_must_be_safe_in_a_url(client, name):
    assert client.post("/v1/models", json={"name": name, "graph": "A"}).status_code == 422


def test_a_refused_write_stores_nothing(client, first):
    assert client.post("/v1/models", json={"name": "study", "graph": "B"}).json["code"] == "name-taken"
    assert client.post("/v1/models", json={"name": "loop", "graph": "A -> A"}).json["code"] == "cycle"
    assert add(client, "B", message="\0").status_code == 422
    assert [model["name"] for model in client.get("/v1/models").json["items"]] == ["study"]
    assert len(history(client)) == 1


def test_an_archived_model_answers_but_takes_no_writes(client, first):
    assert client.delete(MODEL).json["archived"]
    assert add(client, "B").json["code"] == "archived"
    assert client.get(f"{MODEL}/versions/latest/graph").status_code == 200
    assert client.get("/v1/models").json["items"] == []
    assert len(client.get("/v1/models?archived=true").json["items"]) == 1
    assert not client.post(f"{MODEL}/restore").json["archived"]
    assert add(client, "B").status_code == 201


def test_every_write_is_chained_to_the_one_before(client, first):
    add(client, "A -> M -> Y")
    client.delete(MODEL)
    client.delete(MODEL)
    client.post(f"{MODEL}/restore")
    events, previous = history(client), None
    assert [event["type"] for event in events] == ["model-created", "version-added", "model-archived", "model-restored"]
    for sequence, event in enumerate(events, start=1):
        assert (event["sequence"], event["previous"]) == (sequence, previous)
        previous = event.pop("hash")
        assert event.pop("authenticated") is False
        assert previous == hashlib.sha256(rfc8785.dumps(event)).hexdigest()


@pytest.mark.parametrize(
    ("path", "key", "expected"),
    [
        ("/v1/models", "name", ["m0", "m1", "m2", "m3", "study"]),
        (f"{MODEL}/versions", "version", [1, 2, 3, 4, 5]),
        (f"{MODEL}/history", "sequence", [1, 2, 3, 4, 5]),
    ],
)
def test_lists_come_in_pages(client, first, path, key, expected):
    for number in range(4):
        add(client, f"V{number}")
        client.post("/v1/models", json={"name": f"m{number}", "graph": "A"})
    pages, url = [], f"{path}?limit=2"
    while url:
        page = client.get(url).json
        pages.append([item[key] for item in page["items"]])
        url = page["next"]
    assert pages == [expected[:2], expected[2:4], expected[4:]]
