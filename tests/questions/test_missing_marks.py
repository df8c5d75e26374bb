"""No question ignores a partly recorded variable, and a set gets a yes only if the recorded rows give its formula."""

import csv
from collections import Counter

import pytest

import singleworld
from singleworld import Problem, ask
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH
from tests.helpers import LONG_LISTING, refusal
from tests.oracles.gaps import random_gappy_study, recovery_error
from tests.oracles.graphs import Study, seeds, subsets
from tests.oracles.paths import Criterion, separated

SHOWING = {"graph", "swig"}
OF_THE_GRAPH_ALONE = {"independence", "do-calculus", "implications"}  # the last only without data
STUDY = "A [exposure]; Y [outcome]; L [adjusted]; L -> {A Y}; A -> Y; "


@pytest.mark.parametrize("name", sorted(QUESTIONS.keys() - OF_THE_GRAPH_ALONE))
def test_no_question_ignores_the_mark(name):
    """An outcome that hides itself spoils every analysis, so no answer can stay as it was."""
    plain, fields = f"{EXAMPLE_GRAPH}; Y -> Seen", dict(QUESTIONS[name].example)
    if name == "simulate":
        fields["mechanisms"] = fields["mechanisms"] | {"Seen": "Y > 1"}
    if name in SHOWING:
        fields["format"] = "svg"
    full = ask(plain, name, **fields) | {"query": None}
    for graph, stated in ((f"{plain}; Y [missing=Seen]", {}), (plain, {"missing": {"Y": "Seen"}})):
        try:
            answer = ask(graph, name, **fields, **stated) | {"query": None}
        except Problem as problem:
            answer = problem.detail
            assert "`Y`" in answer or "Seen" in answer
        assert answer != full


@pytest.mark.parametrize("name", sorted(OF_THE_GRAPH_ALONE))
def test_a_question_about_the_graph_alone_is_about_the_true_values(name):
    marked, plain = (
        ask(f"{EXAMPLE_GRAPH}; Y -> Seen{it}", name, **QUESTIONS[name].example) for it in ("; Y [missing=Seen]", "")
    )
    assert marked | {"query": None} == plain | {"query": None}


def is_recorded(study, adjust):
    for of, given in ((study.outcomes, study.treatments | adjust), (adjust, set())):
        full = of - study.missing.keys()
        for subject, condition in ((full, given), (of - full, given | full)):
            held = {study.missing[name] for name in subject | condition if name in study.missing}
            if subject and (
                held & (subject | condition) or not separated(study.graph, subject, held, condition | study.selected)
            ):
                return False
    return True


def test_the_sets_are_those_whose_formula_the_rows_give():
    seen = Counter()
    for rng in seeds(150, quick=75):
        study = random_gappy_study(rng, tangled=0.2, smallest=3, largest=5, most_bidirected=1, selection=0.15)
        study.population_data, study.given = set(), set()
        graph, fields = study.graph.document(), Study.fields(study) | {"missing": study.missing}
        study.missing = {name: it for name, it in study.missing.items() if it not in study.selected}
        admissible = Criterion(study).admissible_sets()
        usable = [it for it in admissible if is_recorded(study, it)]
        minimal = [it for it in usable if not any(other < it for other in usable)]
        for kind, expected in (("all", usable), ("minimal", minimal)):
            found = ask(graph, "adjustment-sets", **fields, kind=kind)["sets"]
            assert sorted(found) == sorted(map(sorted, expected))
        for kind in ("optimal", "min-cost"):
            found = ask(graph, "adjustment-sets", **fields, kind=kind)["sets"]
            assert {*found[0]} in usable if usable else not found
        assert not usable or len(found[0]) == min(map(len, usable))
        sets = [*subsets(study.covariates)]
        verdicts = [it in usable for it in sets]
        assert ask(graph, "screening", **fields, sets=[*map(sorted, sets)])["admissible"] == verdicts
        assert [*map(singleworld.Effect(graph, **fields).admissible, sets)] == verdicts
        for adjust in rng.sample(admissible, min(2, len(admissible))):
            answer = ask(graph, "admissibility", **fields, adjust=sorted(adjust))
            assert answer["admissible"] == (adjust in usable)
            if not answer["admissible"]:
                assert [it["code"] for it in answer["reasons"]] == ["missing"]
                assert {*answer["suggestion"]["adjust"]} in usable if usable else not answer["suggestion"]
            elif len(study.graph.nodes) < 8:
                assert recovery_error(study, answer["formula"], rng) < 1e-9
                seen["with gaps"] += any("value" in it for it in answer["formula"]["free"])
        seen["larger"] += any(other < it for it in minimal for other in admissible)
    assert min(seen["with gaps"], seen["larger"]) > 1


def test_each_term_keeps_the_rows_that_it_can():
    answer = ask(STUDY + "B [adjusted, missing=R]; B -> {A Y}; L -> {B R}", "admissibility")
    assert answer["formula"]["text"] == "Σ_{b,l} P(y | a, b, l, R=1) P(b | l, R=1) P(l)"


def test_a_hopeless_outcome_is_seen_without_trying_every_set():
    fields = LONG_LISTING | {"graph": LONG_LISTING["graph"] + "; Y [missing=Seen]; Y -> Seen"}
    answer = ask(fields.pop("graph"), "adjustment-sets", **fields)
    assert (answer["sets"], answer["complete"], "`missingness`" in answer["summary"]) == ([], True, True)


def test_a_disputed_cause_of_the_gaps_is_a_hinge():
    for question in ("admissibility", "adjustment-sets"):
        assert ask(STUDY + "L [missing=R]; Y -> R [disputed]", question)["certainty"] == "depends"


@pytest.mark.parametrize(
    ("edges", "fields"), [("", {"measure": "odds-ratio"}), ("L -> K [disputed]; K -> L [disputed]", {})]
)
def test_gaps_that_cannot_be_judged_are_refused_only_where_they_are_used(edges, fields):
    assert ask(f"{STUDY}B [missing=R]; R; {edges}", "admissibility", **fields)["admissible"]
    for question in ("admissibility", "adjustment-sets"):
        assert "`L`" in refusal("invalid-request", ask, f"{STUDY}L [missing=R]; R; {edges}", question, **fields).detail


def test_a_simulation_blanks_the_cells_and_its_formula_allows_for_them():
    graph = STUDY + "L [missing=R]; Y -> R"
    mechanisms = {
        "L": "bernoulli(0.5)",
        "A": "bernoulli(0.2 + 0.6*L)",
        "Y": "bernoulli(0.05 + 0.3*A + 0.3*L)",
        "R": "bernoulli(0.1 + 0.8*Y)",
    }
    rows = [
        *csv.DictReader(ask(graph, "simulate", mechanisms=mechanisms, rows=50, format="csv")["content"].splitlines())
    ]
    assert {(row["R"], row["L"]) for row in rows} == {("0", ""), ("1", "0"), ("1", "1")}
    answer = ask(graph, "simulate", mechanisms=mechanisms)
    assert answer["estimates"]["formula"] == pytest.approx(0.3, abs=4 * answer["errors"]["formula"])
    assert answer["estimates"]["regression"] != pytest.approx(0.3, abs=4 * answer["errors"]["regression"])
    assert "`R`" in refusal("invalid-request", ask, graph, "simulate", mechanisms=mechanisms | {"R": "2"}).detail


def test_a_model_with_gaps_keeps_its_claims_and_has_a_report(client):
    claims = [{"name": name, "question": name} for name in ("admissibility", "missingness")]
    graph = STUDY + "L [missing=R]; R"
    assert client.post("/v1/models", json={"name": "study", "graph": graph, "claims": claims}).status_code == 201
    report = client.get("/v1/models/study/versions/1/report").text
    assert (report.count(": holds"), "R=1" in report, "MCAR" in report) == (2, True, True)
    refused = client.post("/v1/models/study/versions", json={"graph": graph + "; Y -> R"}).json
    assert [it["path"]["text"] for it in refused["broken"]] == ["Y -> R"] * 2


def test_many_gaps_that_each_need_a_further_covariate_leave_one_set():
    """Trying every choice of the forty causes of the gaps would never end."""
    gaps = range(20)
    lines = (f"L{i} [missing=R{i}]; L{i} -> {{A Y}}; K{i} -> {{L{i} R{i}}}; J{i} -> {{L{i} R{i}}}" for i in gaps)
    answer = ask("; ".join(["A -> Y", *lines]), "adjustment-sets", treatments=["A"], outcomes=["Y"])
    assert answer["complete"]
    assert [*map(set, answer["sets"])] == [{f"{name}{i}" for name in "JKL" for i in gaps}]


def test_population_data_stand_in_for_a_confounder_that_hides_itself():
    graph = "L [missing=R]; S [selected]; L -> {A Y R S}; A -> Y"
    answer = ask(graph, "identification", treatments=["A"], outcomes=["Y"], population_data=["L"])
    assert answer["formula"]["text"].endswith("Σ_l P(y | a, l, R=1, S=1) P(l)")
