"""The pages of models, as the server renders them."""

import re
from html import unescape

import pytest

from tests.api.histories import tamper

GRAPH = "A [exposure]; Y [outcome]; L -> A; L -> Y; A -> Y"
CLAIM = {"name": "primary", "question": "admissibility", "query": {"adjust": ["L"]}}
BREAK = {"graph": f"{GRAPH}; A <-> Y", "message": "Frailty is not recorded", "accept_broken": ["primary"]}
API = "/v1/models/study"


@pytest.fixture
def study(client):
    writes = [
        client.post("/v1/models", json={"name": "study", "graph": GRAPH, "claims": [CLAIM], "author": "first"}),
        client.post(f"{API}/versions/1/reviews", json={"verdict": "object", "comment": "What of frailty?"}),
        client.put(f"{API}/aliases/protocol", json={"version": 1, "locked": True}),
        client.post(f"{API}/versions", json=BREAK),
    ]
    assert all(reply.status_code < 300 for reply in writes)


def words(reply):
    assert reply.status_code == 200, reply.text
    return " ".join(unescape(re.sub("<[^>]*>", "", reply.text)).split())


def pages_from(client, path):
    while path:
        yield (reply := client.get(path))
        following = re.search('rel="next" href="([^"#]*)', reply.text)
        path = following and unescape(following[1])


def test_an_empty_list_points_to_the_workbench(client):
    assert "No models yet" in words(client.get("/models"))


def test_the_list_searches_and_gives_the_state_of_claims(client, study):
    client.post("/v1/models", json={"name": "sketch", "graph": GRAPH})
    client.post("/v1/models", json={"name": "trial", "graph": GRAPH, "claims": [CLAIM]})
    assert re.search(
        "sketch.*No claims.*study.*1 of 1 claim broken.*trial.*1 claim holds", words(client.get("/models"))
    )
    for query, names in {"search=TRI": ["trial"], "search=&broken=true": ["study"], "archived=true": []}.items():
        assert re.findall('href="/models/([^"]*)', client.get(f"/models?{query}").text) == names
    assert "No model matches" in words(client.get("/models?search=%25"))


def test_the_list_is_not_green_while_the_marks_conflict_with_a_claim(client, make_client, tmp_path):
    client.post("/v1/models", json={"name": "study", "graph": GRAPH, "claims": [CLAIM]})
    client.post(f"{API}/versions", json={"graph": f"{GRAPH}; K [adjusted]; K -> Y"})
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    other.post("/v1/models/import", data=client.get(f"{API}/export").data)
    for page in (client.get("/models"), other.get("/models")):
        assert ("The marks conflict with a claim" in words(page), "badge good" in page.text) == (True, False)
    client.post(f"{API}/versions", json={"graph": f"{GRAPH}; L [adjusted]"})
    assert "1 claim holds" in words(client.get("/models"))


def test_paging_the_list_keeps_the_search(client):
    for name in ("a1", "a2", "a3", "b"):
        client.post("/v1/models", json={"name": name, "graph": GRAPH})
    found = [re.findall('href="/models/([^"]*)', it.text) for it in pages_from(client, "/models?search=a&limit=2")]
    assert found == [["a1", "a2"], ["a3"]]


def test_the_timeline_is_newest_first_and_verified(client, study):
    text = words(client.get("/models/study"))
    assert re.search(
        "Timeline Version 2.*Frailty is not recorded.*Accepted break: primary was made to fail.*"
        "Alias protocol locked at version 1.*Objects.*What of frailty.*Version 1.*By first",
        text,
    )
    assert "The chain verifies" in text
    assert client.get(API).json["head"] in text


def test_every_event_is_on_one_page_and_a_long_chain_is_verified_on_request(client, study, monkeypatch):
    monkeypatch.setattr("singleworld.application.histories._VERIFIED_UNASKED", 10)
    for number in range(30):
        client.post(f"{API}/versions/1/reviews", json={"verdict": "approve", "comment": f"note-{number}"})
    pages = [*map(words, pages_from(client, "/models/study"))]
    assert len(pages) == 2
    assert re.findall(r"note-(\d+)", " ".join(pages)) == [str(number) for number in reversed(range(30))]
    assert "Not verified yet" in pages[0]
    assert "The chain verifies" not in pages[0]
    assert "The chain verifies" in words(client.get("/models/study?verify=true"))


@pytest.mark.parametrize("query", ["from=1&to=2", "from=latest&to=protocol"])
def test_the_diff_has_the_sentences_and_the_drawing_of_the_api(client, study, query):
    reply, assumptions = client.get(f"/models/study?{query}"), client.get(f"{API}/diff?{query}").json["assumptions"]
    [changed] = assumptions["made"] + assumptions["dropped"]
    assert f"It {changed['text'].replace('`', '')}." in words(reply).partition("Assumptions")[2]
    assert client.get(f"{API}/diff?{query}&format=svg").text in reply.text


def test_a_mistyped_version_keeps_the_timeline(client, study):
    assert re.search("no such version.*from 1 to 2.*Timeline Version 2", words(client.get("/models/study?from=9")))


def test_a_graph_too_large_to_draw_keeps_its_words(make_client, study):
    client = make_client(max_drawn_nodes=2)
    for path in ("/models/study", "/models/study/versions/2/report"):
        assert re.search("larger than this service draws.*(Assumptions|Timeline)", words(client.get(path)))


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE versions SET graph = '{}'",
        "UPDATE versions SET claims = '[1]'",
        "DELETE FROM versions",
        "DELETE FROM events",
        "UPDATE events SET type = 'other'",
        "UPDATE events SET payload = 'not JSON'",
        "UPDATE events SET payload = '{}'",
        """UPDATE events SET payload = '{"claims": 1, "accepted_broken": [{}]}'""",
        """UPDATE events SET payload = '{"accepted_broken": [{"how": "fails"}]}'""",
        "UPDATE aliases SET version = 7",
        "UPDATE models SET latest = 7",
        "UPDATE models SET marks = '[]'",
        "UPDATE models SET dropped_claims = '[1]'",
    ],
)
def test_a_damaged_history_renders_and_says_so(client, service, study, statement):
    tamper(service.database, statement)
    text = words(client.get("/models/study"))
    assert "This history is damaged" in text
    assert "The chain verifies" not in text
    assert "study" in words(client.get("/models"))


def test_the_report_has_every_word_of_the_markdown(client, study):
    reply = client.get("/models/study/versions/protocol/report")
    prose, formulas = re.subn("(?s)```text.*?```", "", client.get(f"{API}/versions/1/report").text)
    shown = iter(re.findall(r"\w+", unescape(re.sub("<[^>]*>", " ", reply.text))))
    assert [word for word in re.findall(r"\w+", prose.replace("\\", "")) if word not in shown] == []
    assert reply.text.count('role="math"') == formulas == 1


def test_a_typeset_formula_is_conditional_on_selection(client):
    claim = {"name": "primary", "question": "identification"}
    graph = "A [exposure]; Y [outcome]; S [selected]; A -> Y; A -> S"
    assert client.post("/v1/models", json={"name": "study", "graph": graph, "claims": [claim]}).status_code == 201
    assert "<var>S</var>=<bdi>1</bdi>" in client.get("/models/study/versions/1/report").text


def test_the_buttons_are_about_the_version_on_show(client, study):
    head = client.get("/models/study?to=protocol").text.partition('id="changes"')[0]
    assert "/models/study/versions/1/report" in head
    assert "version=1" in head


def test_the_search_finds_an_archived_model_and_a_pasted_name(client, study):
    assert [it["name"] for it in client.get("/v1/models?search=study%20").json["items"]] == ["study"]
    assert client.delete(API).status_code < 300
    for search in ("study", "study%20", "%C2%A0study%09"):
        assert "study Archived" in words(client.get(f"/models?search={search}"))
    assert "No models" in words(client.get("/models"))


@pytest.mark.parametrize("path", ["/", "/models", "/models/study", "/models/study/versions/1/report", "/docs"])
def test_a_page_passes_over_unknown_parameters(client, study, path):
    reply = client.get(f"{path}?utm_source=mail&fbclid=1&fbclid=2&format=pdf&path=x&limit=&to=")
    assert words(reply) == words(client.get(path))
    assert "fbclid" not in reply.text


def test_the_diff_has_changed_roles_and_both_questions_of_a_reworded_claim(client):
    client.post("/v1/models", json={"name": "study", "graph": f"{GRAPH}; K -> Y", "claims": [CLAIM]})
    claim = CLAIM | {"query": {"adjust": ["K", "L"]}}
    edit = {"graph": f"{GRAPH}; K -> Y; C [latent]; K [adjusted]; L [adjusted]", "claims": [claim]}
    assert client.post(f"{API}/versions", json=edit | {"accept_broken": ["primary"]}).status_code == 201
    text = words(client.get("/models/study"))
    assert re.search(r"Version 1Version 2 .* Y Y Adjust[a-z ]* \(changed\) L K and L Adds K\.", text)
    assert "K and L are now marked as adjusted for. C is now marked as unmeasured." in text


def test_no_page_speaks_as_the_api_does(client, study):
    event = [{"variable": "Y", "value": 1, "under": {"A": 0}}]
    claims = [CLAIM, {"name": "untreated", "question": "counterfactual", "query": {"event": event}}]
    assert client.post("/v1/models", json={"name": "other", "graph": GRAPH, "claims": claims}).status_code == 201
    paths = ["other", "other/versions/1/report", "study", "study?from=gone", "gone", "study/versions/gone/report"]
    assert "Y is 1 had A been 0" in words(client.get("/models/other"))
    for path in paths:
        text = unescape(re.sub("<[^>]*>", "", client.get(f"/models/{path}").text))
        assert not re.search(r'GET |POST |/v1|SINGLEWORLD_|accept_broken|[{\[]"|adjust =', text), path


def test_a_cited_hash_is_checked(client, study):
    head = client.get(API).json["head"]
    assert "That hash is in this history" in words(client.get(f"/models/study?head={head}%20"))
    text = words(client.get(f"/models/study?head={'0' * 64}"))
    assert "The cited hash is not in the chain" in text
    assert "This history is damaged" not in text
