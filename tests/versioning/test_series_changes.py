import pytest

from singleworld.formats import read_graph
from singleworld.versioning.series_changes import summary

STUDY = "for t in 0..23 months\nStatin[t] [exposure]; Frailty [latent]; {Frailty Statin[<=t]} -> MI[t]; Dropout[t]\n"
LONGER = STUDY.replace("23", "35")


@pytest.mark.parametrize(
    ("new", "said"),
    [
        (STUDY, []),
        (STUDY + "Frailty -> Statin[t]", ["added `Frailty -> Statin[t]`"]),
        (LONGER, ["extended from 24 to 36 months"]),
        (STUDY.replace("23", "11"), ["shortened from 24 to 12 months"]),
        (STUDY.replace("0..23", "1..24"), ["changed the times from 0..23 to 1..24"]),
        (LONGER + "L[t-1] -> MI[t]", ["extended from 24 to 36 months", "added `L[t]`", "added `L[t-1] -> MI[t]`"]),
        (LONGER + "Frailty -> Statin[30]", ["extended from 24 to 36 months", "added `Frailty -> Statin[30]`"]),
        (STUDY.replace("<=t", "<t"), ["removed `Statin[t] -> MI[t]`"]),
        (STUDY + "Dropout[t] [censoring]", ["marked `Dropout[t]` as censoring"]),
        (STUDY.replace("[t] [exposure]", "[0] [exposure]"), ["unmarked `Statin[1..23]` as a treatment"]),
        (STUDY.replace("months", "weeks"), ["changed the unit of time from `month` to `week`"]),
        (STUDY + 'Frailty -> MI[t] [rationale="Known"]', ["changed the rationale of `Frailty -> MI[t]`"]),
    ],
)
def test_changes_speak_of_series(new, said):
    assert summary(read_graph(STUDY), read_graph(new)) == said


def test_many_unlike_edges_are_only_counted():
    chain = [f"V{number}" for number in range(50)]
    assert summary(read_graph("; ".join(chain)), read_graph(" -> ".join(chain))) == ["added 49 edges"]


def test_a_diff_of_stored_versions_has_the_event_marks_and_the_unit(client):
    client.post("/v1/models", json={"name": "study", "graph": STUDY})
    graph = STUDY.replace("months", "weeks") + "Dropout[t] [censoring]"
    client.post("/v1/models/study/versions", json={"parent": 1, "graph": graph})
    diff = client.get("/v1/models/study/diff?from=1&to=2").json
    assert diff["marks"]["censoring"]["added"] == [f"Dropout_{time}" for time in range(24)]
    assert diff["time_unit"] == {"before": "month", "after": "week"}
    assert diff["summary"][-1] == "marked `Dropout[t]` as censoring"


@pytest.mark.parametrize("named", ["Dropout", "Dropout[t]", "Dropout[10..23]"])
@pytest.mark.parametrize("question", ["independence", "counterfactual"])
def test_a_claim_keeps_the_members_of_its_series(client, question, named):
    query = {
        "independence": {"x": [named], "y": ["MI_3(statin_0)"]},
        "counterfactual": {"event": [{"variable": named, "under": {"Statin_0": 1}, "value": 0}]},
    }
    claim = {"name": "main", "question": question, "query": query[question]}
    made = client.post("/v1/models", json={"name": "study", "graph": STUDY, "claims": [claim]})
    assert made.status_code == 201, made.json
    for restated in ({}, {"claims": [claim]}):
        shorter = client.post("/v1/models/study/versions", json={"graph": STUDY.replace("23", "11"), **restated})
        assert shorter.status_code == 409, shorter.json
    assert client.post("/v1/models/study/versions", json={"graph": LONGER}).status_code == 201
