"""Claims on graphs with disputed edges, and on classes."""

import pytest

from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH
from singleworld.versioning.claims import is_claimable
from tests.versioning.test_diff import MODEL, save

STUDY = "A [exposure]; Y [outcome]; L [adjusted]; L -> A -> Y; L -> Y; S -> Y; K -> A"
PRIMARY = {"name": "primary", "question": "admissibility"}
HARMLESS = 'K -> L [disputed="Either way"]; L -> K [disputed="Either way"]'
MATTERS = 'S -> A [disputed="Smokers are treated sooner"]'


@pytest.mark.parametrize(
    ("question", "query"),
    [
        ("admissibility", {}),
        ("sequential", {"treatments": ["A"], "outcomes": ["Y"]}),
        ("target-trial", {}),
        ("independence", {"x": ["S"], "y": ["A"], "given": ["L"]}),
    ],
)
def test_only_a_dispute_that_matters_breaks_a_claim_and_the_refusal_quotes_it(client, question, query):
    save(client, {"graph": STUDY, "claims": [PRIMARY | {"question": question, "query": query}]}, f"{STUDY}; {HARMLESS}")
    assert client.get(MODEL).json["claims_hold"]
    body = {"graph": f"{STUDY}; {HARMLESS}; {MATTERS}"}
    refusal = client.post(f"{MODEL}/versions", json=body).json
    assert (refusal["code"], [it["how"] for it in refusal["broken"]]) == ("claim-broken", ["fails"])
    assert "S -> A" in refusal["detail"]
    assert "Smokers are treated sooner." in refusal["detail"]
    assert "Either way" not in refusal["detail"]
    client.post(f"{MODEL}/versions", json=body | {"accept_broken": "primary"})
    assert [it["broken"] for it in client.get("/v1/events").json["items"]] == [[], [], ["primary"]]
    assert "does not hold" in client.get(f"{MODEL}/versions/3/report").text


def test_a_claim_on_a_class_must_hold_in_every_member(client):
    marks = "A [exposure]; Y [outcome]; L [adjusted]; K -> A; L -> A; L -> Y; A -> Y"
    save(client, {"graph": f"pdag {{ {marks}; K -- Q }}", "claims": [PRIMARY]})
    report = client.get(f"{MODEL}/versions/1/report").text
    assert all(it in report for it in ("`primary`: holds", "not one DAG", "this graph stands for many"))
    loose = "pdag { A [exposure]; Y [outcome]; L [adjusted]; L -- A; L -- Y; A -- Y }"
    assert [it["how"] for it in client.post(f"{MODEL}/versions", json={"graph": loose}).json["broken"]] == ["fails"]


@pytest.mark.parametrize(
    ("graph", "allowance"),
    [
        (f"{EXAMPLE_GRAPH}; Z -> L [disputed]; L -> Z [disputed]", "allows_for_disputes"),
        (f"pdag {{ {EXAMPLE_GRAPH}; Z -- Q }}", "allows_for_classes"),
        (f"pag {{ {EXAMPLE_GRAPH.replace('Z ->', 'Z @->')} }}", "allows_for_classes"),
    ],
    ids=["cycle", "pdag", "pag"],
)
def test_every_kind_of_claim_allows_for_the_graph_or_errors(client, make_client, tmp_path, graph, allowance):
    claims = [{"name": it, "question": it, "query": QUESTIONS[it].example} for it in filter(is_claimable, QUESTIONS)]
    save(client, {"graph": EXAMPLE_GRAPH, "claims": claims})
    held = {it["name"] for it in client.get(f"{MODEL}/versions/1").json["claims"] if it["holds"]}
    trial = client.post(f"{MODEL}/dry-run", json={"graph": graph}).json
    unable = {it for it in filter(is_claimable, QUESTIONS) if not getattr(QUESTIONS[it], allowance)}
    assert held & unable <= {it["name"] for it in trial["broken"] if it["how"] == "errors"}
    assert not any(it["holds"] for it in trial["claims"] if it["name"] in unable)
    body = {"graph": graph, "accept_broken": [it["name"] for it in trial["broken"]]}
    assert client.post(f"{MODEL}/versions", json=body).status_code == 201
    for path in (f"{MODEL}/versions/2/report?format=html", "/models/study", f"{MODEL}/diff?format=svg"):
        assert client.get(path).status_code == 200
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    imported = other.post("/v1/models/import", data=client.get(f"{MODEL}/export").data).json
    assert imported["imports"][0]["findings"] == []
    assert other.get(f"{MODEL}/versions/2").json["graph"] == client.get(f"{MODEL}/versions/2").json["graph"]
    assert other.get(f"{MODEL}/verify").json["intact"]
