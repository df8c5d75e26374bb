import pytest

from tests.api.histories import rehashed

MODEL = "/v1/models/study"
GRAPH = "A [exposure]; Y [outcome]; L [adjusted]; L -> A -> Y; L -> Y; Y -> S"
PRIMARY = {"name": "primary", "question": "admissibility"}


@pytest.fixture
def first(client):
    return client.post("/v1/models", json={"name": "study", "graph": GRAPH, "claims": [PRIMARY]}).json


def add(client, graph, **fields):
    return client.post(f"{MODEL}/versions", json={"graph": graph, **fields})


@pytest.mark.both_databases
def test_a_claim_freezes_its_roles_and_is_inherited(client, first):
    (claim,) = first["claims"]
    assert (claim["query"], claim["holds"]) == ({"treatments": ["A"], "outcomes": ["Y"], "adjust": ["L"]}, True)
    assert add(client, "L -> A -> Y; L -> Y").json["claims"] == [claim]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("graph", "fields", "how"),
    [
        (f"{GRAPH}; K -> {{A Y}}", {}, "fails"),
        (f"{GRAPH}; K [adjusted]; K -> {{A Y}}", {}, "fails"),
        (f"{GRAPH}; K [adjusted]; K -> {{A Y}}", {"claims": [PRIMARY]}, "reworded"),
        (f"{GRAPH}; L [latent]", {}, "fails"),
        (f"{GRAPH}; S [selected]", {}, "fails"),
        ("A -> Y", {}, "errors"),
        ("A [e]; Y [o]; A -> Y", {"claims": [PRIMARY | {"query": {"adjust": "L"}}]}, "errors"),
        (GRAPH, {"claims": []}, "dropped"),
        (GRAPH, {"claims": [PRIMARY | {"name": "renamed"}]}, "dropped"),
        (GRAPH, {"claims": [PRIMARY | {"question": "identification"}]}, "reworded"),
        (f"{GRAPH}; S [selected]", {"claims": [PRIMARY | {"query": {"selected": []}}]}, "reworded"),
    ],
)
def test_there_is_no_way_round_a_claim_but_to_accept_breaking_it(client, first, graph, fields, how):
    trial = client.post(f"{MODEL}/dry-run", json={"graph": graph, **fields}).json
    refused = add(client, graph, accept_broken=["another"], **fields)
    assert (refused.status_code, refused.json["code"], refused.json["broken"][0]["how"]) == (409, "claim-broken", how)
    assert (trial["accepted"], trial["problem"], client.get(MODEL).json["latest"]) == (False, refused.json, 1)
    saved = add(client, graph, accept_broken="primary", **fields).json
    assert saved["accepted_broken"] == trial["broken"]
    assert client.get(f"{MODEL}/history").json["items"][-1]["payload"]["accepted_broken"] == trial["broken"]
    assert client.get(f"{MODEL}/verify").json["intact"]


def test_a_refusal_gives_the_reason_and_the_path(client, first):
    problem = add(client, f"{GRAPH}; A <-> Y").json
    assert "A <-> Y is open" in problem["detail"]
    assert problem["broken"][0]["path"]["text"] == "A <-> Y"


def test_stating_selected_does_not_shield_a_claim_from_later_marks(client):
    claims = [PRIMARY | {"query": {"selected": []}}]
    graph = f"{GRAPH}; Y -> T; T [selected]"
    assert client.post("/v1/models", json={"name": "study", "graph": graph, "claims": claims}).json["claims"][0][
        "holds"
    ]
    assert add(client, f"{graph}; S [selected]", claims=claims).json["code"] == "claim-broken"


def test_claims_can_be_sent_back_or_respelled_without_a_new_version(client, first):
    respelled = PRIMARY | {"query": {"adjust": "L", "latent": [], "target": "population", "explain": False}}
    assert [add(client, GRAPH, claims=claims).status_code for claims in (first["claims"], [respelled])] == [200, 200]


@pytest.mark.both_databases
def test_a_broken_claim_shows_in_the_list_until_it_is_mended(client, first):
    def names(query):
        return [model["name"] for model in client.get(f"/v1/models?{query}").json["items"]]

    client.post("/v1/models", json={"name": "other_1", "graph": "A"})
    add(client, f"{GRAPH}; A <-> Y", accept_broken="primary")
    assert add(client, f"{GRAPH}; A <-> Y; K").status_code == 201
    assert (names("broken=true"), names("broken=false")) == (["study"], ["other_1"])
    assert (names("search=TUD"), names("search=_"), names("search=%25")) == (["study"], ["other_1"], [])
    assert add(client, GRAPH, parent=3).json["claims"][0]["holds"]
    assert names("broken=true") == []


@pytest.mark.parametrize(
    ("question", "query"),
    [
        ("independence", {"x": "Y(a)", "y": "A", "given": "L"}),
        ("sequential", {"treatments": ["A"], "covariates": [["L"]]}),
        ("identification", {}),
        ("do-calculus", {"rule": 2, "treatments": [], "variables": "A", "given": "L"}),
        ("counterfactual", {"event": [{"variable": "Y", "under": {"A": 1}, "value": 1}]}),
    ],
)
def test_every_question_with_a_verdict_can_be_claimed(client, question, query):
    body = {"name": "study", "graph": GRAPH, "claims": [{"name": "c", "question": question, "query": query}]}
    assert client.post("/v1/models", json=body).json["claims"][0]["holds"]
    assert add(client, f"{GRAPH}; A <-> Y").json["broken"][0]["how"] == "fails"


@pytest.mark.parametrize(
    "claims",
    [
        [PRIMARY, PRIMARY],
        [PRIMARY | {"question": "swig"}],
        [PRIMARY | {"query": {"adjsut": "L"}}],
        [PRIMARY | {"query": {"adjust": "l"}}],
        [PRIMARY | {"adjust": "L"}],
    ],
)
def test_a_claim_that_cannot_be_asked_is_refused(client, claims):
    assert client.post("/v1/models", json={"name": "study", "graph": GRAPH, "claims": claims}).status_code == 422
    assert client.get(MODEL).status_code == 404


@pytest.mark.parametrize(
    ("graph", "query", "edited"),
    [
        ("A -> Y", {"x": "Y(a)", "y": "A"}, 'A -> Y; A <-> Y; "Y(a)"'),
        ("A -> B; Y", {"x": "a", "y": "Y", "treatments": "A"}, "A -> B -> Y; a"),
        ("A; a; Y", {"x": "a", "y": "Y", "treatments": "A"}, "A; Y"),
    ],
)
@pytest.mark.parametrize("restated", [False, True])
def test_a_name_in_a_claim_cannot_come_to_mean_something_else(client, graph, query, edited, restated):
    claims = [{"name": "c", "question": "independence", "query": query}]
    made = client.post("/v1/models", json={"name": "study", "graph": graph, "claims": claims}).json["claims"]
    assert made[0]["holds"]
    assert add(client, f"{graph}; K", claims=made).json["claims"] == made
    (broken,) = add(client, edited, **({"claims": claims} if restated else {})).json["broken"]
    assert "no longer names what it did" in broken["message"]


VISITS = "A1 -> L -> A2 -> Y; A1 -> Y; L -> Y"
OVER_TIME = {"name": "plan", "question": "sequential", "query": {"treatments": ["A1", "A2"], "outcomes": ["Y"]}}


def test_a_sequential_claim_freezes_the_covariates_that_it_found(client):
    made = client.post("/v1/models", json={"name": "study", "graph": VISITS, "claims": [OVER_TIME]}).json["claims"]
    assert made[0]["query"]["covariates"] == [[], ["L"]]
    assert add(client, f"{VISITS}; K -> Y", claims=[OVER_TIME]).json["claims"] == made
    confounded = f"{VISITS}; Frailty -> {{A2 Y}}"
    (broken,) = add(client, confounded).json["broken"]
    assert (broken["how"], broken["path"]["text"]) == ("fails", "A2 <- Frailty -> Y")
    assert add(client, confounded, claims=[OVER_TIME]).json["broken"][0]["how"] == "reworded"
    (mended,) = add(client, confounded, claims=[OVER_TIME], accept_broken="plan").json["claims"]
    assert (mended["holds"], mended["query"]["covariates"]) == (True, [[], ["Frailty", "L"]])


@pytest.mark.both_databases
def test_a_sequential_claim_that_found_nothing_freezes_once_it_holds(client):
    client.post("/v1/models", json={"name": "study", "graph": f"{VISITS}; A2 <-> Y", "claims": [OVER_TIME]})
    assert add(client, VISITS).json["claims"][0]["query"]["covariates"] == [[], ["L"]]
    assert len(client.get(f"{MODEL}/diff").json["claims"]["flipped"]) == 1
    assert add(client, f"{VISITS}; Frailty -> {{A2 Y}}").status_code == 409


@pytest.mark.parametrize(("claims", "how"), [([], "dropped"), ([PRIMARY | {"question": "identification"}], "reworded")])
def test_a_failing_claim_cannot_be_got_rid_of_unaccepted(client, first, claims, how):
    add(client, graph := f"{GRAPH}; K -> {{A Y}}", accept_broken="primary")
    assert add(client, graph, claims=claims).json["broken"][0]["how"] == how
    assert add(client, graph, claims=claims, accept_broken="primary").json["accepted_broken"][0]["how"] == how


@pytest.mark.both_databases
def test_a_model_that_dropped_a_claim_is_not_green_until_it_is_made_again(client, first):
    def state():
        model, listed = client.get(MODEL).json, client.get("/v1/models?broken=true").json["items"]
        assert client.get(f"{MODEL}/verify").json["intact"]
        assert model["claims_hold"] == (not listed) == ("1 claim dropped" not in client.get("/models").text)
        assert model["claims_hold"] == ("no longer checked" not in client.get(f"{MODEL}/versions/latest/report").text)
        return model["claims_hold"], model["dropped_claims"]

    other = {"name": "other", "question": "identification"}
    add(client, GRAPH, claims=[other], accept_broken="primary")
    add(client, f"{GRAPH}; K")
    assert state() == (False, ["primary"])
    add(client, f"{GRAPH}; K", claims=[other, PRIMARY])
    assert state() == (True, [])
    add(client, f"{GRAPH}; K", claims=[other, PRIMARY | {"name": "renamed"}], accept_broken="primary")
    assert state() == (True, [])


UNRELATED = PRIMARY | {"question": "identification"}


def dropped(client):
    assert client.get(f"{MODEL}/verify").json["intact"]
    model = client.get(MODEL).json
    assert model["claims_hold"] == (not model["dropped_claims"])
    return model["dropped_claims"]


@pytest.mark.both_databases
def test_another_question_under_a_dropped_name_is_a_rewording(client, first):
    add(client, GRAPH, claims=[], accept_broken="primary")
    refused = add(client, GRAPH, claims=[UNRELATED]).json
    assert [(it["name"], it["how"]) for it in refused["broken"]] == [("primary", "reworded")]
    assert dropped(client) == ["primary"]
    assert add(client, GRAPH, claims=[UNRELATED], accept_broken="primary").json["accepted_broken"] == refused["broken"]
    assert dropped(client) == []


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["primary", "again"])
@pytest.mark.parametrize(("graph", "claim"), [(GRAPH, PRIMARY), (VISITS, OVER_TIME)])
def test_asking_a_dropped_question_again_clears_it_under_any_name(client, graph, claim, name):
    client.post("/v1/models", json={"name": "study", "graph": graph, "claims": [claim | {"name": "primary"}]})
    add(client, graph, claims=[], accept_broken="primary")
    assert dropped(client) == ["primary"]
    assert add(client, f"{graph}; K", claims=[claim | {"name": name}]).json["accepted_broken"] == []
    assert dropped(client) == []


def test_a_name_that_an_earlier_release_let_be_reused_stays_dropped_until_that_is_accepted(
    client, first, make_client, tmp_path
):
    add(client, GRAPH, claims=[], accept_broken="primary")
    add(client, GRAPH, claims=[UNRELATED], accept_broken="primary")
    export = client.get(f"{MODEL}/export").json
    export["versions"][2]["accepted_broken"] = export["events"][2]["payload"]["accepted_broken"] = []
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    assert other.post("/v1/models/import", data=rehashed(export)).status_code == 201
    assert add(other, f"{GRAPH}; K").status_code == 201
    assert dropped(other) == ["primary"]
    assert [add(other, f"{GRAPH}; K", accept_broken="primary").status_code for _ in range(2)] == [201, 200]
    assert dropped(other) == []


@pytest.mark.both_databases
def test_marks_that_drift_from_a_claim_show_as_a_conflict(client, first):
    assert first["conflicts"] == []
    drifted = f"{GRAPH}; S [adjusted]"
    (conflict,) = client.post(f"{MODEL}/dry-run", json={"graph": drifted}).json["conflicts"]
    assert [conflict[key] for key in ("claim", "mark", "only_marked", "only_claimed")] == [
        "primary",
        "adjust",
        ["S"],
        [],
    ]
    assert add(client, drifted).json["conflicts"] == client.get(f"{MODEL}/versions/2").json["conflicts"] == [conflict]
    assert "| `S` | marked as adjusted for, but left out of a claim" in client.get(f"{MODEL}/versions/2/report").text
    assert "Conflict:" in client.get("/models/study").text
