import pytest

from singleworld import Effect, ask, read_graph, separated
from singleworld.library.graph import compiled
from singleworld.questions import QUESTIONS
from tests.helpers import refusal
from tests.oracles.graphs import random_study, seeds, some

GRAPH = read_graph("L -> A -> Y -> S; L -> Y; S [selected]")


def test_the_quick_verdicts_are_those_of_the_questions():
    seen = set()
    for rng in seeds(300):
        study = random_study(rng)
        graph, fields = read_graph(study.graph.document()), study.fields()
        adjust = sorted(some(rng, study.covariates, 0.4))
        admissible = Effect(graph, **fields).admissible(iter(adjust))
        assert admissible == ask(graph, "admissibility", **fields, adjust=adjust)["admissible"]
        sides = {"x": fields["treatments"], "y": fields["outcomes"], "given": adjust}
        independent = separated(graph, **sides)
        assert independent == ask(graph, "independence", **sides)["independent"]
        seen |= {("admissible", admissible), ("independent", independent)}
        identified = Effect(graph, **fields).identified()
        assert identified == (ask(graph, "identification", **fields)["status"] == "identified")
        seen.add(("identified", identified))
        assert QUESTIONS["identification"].holds(compiled(graph), fields) == identified
        assert QUESTIONS["admissibility"].holds(compiled(graph), fields | {"adjust": adjust}) == admissible
    assert len(seen) == 6


@pytest.mark.parametrize(
    ("graph", "fields", "identified"),
    [
        ("A -> M -> Y; A <-> Y", {}, True),
        ("A -> M -> Y; A <-> Y", {"latent": "M"}, False),
        ("A -> Y; A <-> Y [disputed]", {}, False),
        ("A -> M -> Y; A <-> Y [disputed]", {"effect": "total"}, True),
        ("pdag { A -- Y }", {}, False),
        ("pdag { K -> A; L -> A; A -> Y }", {}, True),
        ("A -> Y -> R", {"missing": {"Y": "R"}}, False),
        ("A -> Y; A -> R", {"missing": {"Y": "R"}}, True),
    ],
)
def test_identified_allows_for_every_mark(graph, fields, identified):
    assert Effect(graph, iter("A"), "Y", **fields).identified() is identified
    asked = {"treatments": "A", "outcomes": "Y"} | {key: it for key, it in fields.items() if key != "effect"}
    assert QUESTIONS["identification"].holds(compiled(graph), asked) is identified


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("unknown-variable", lambda: separated(GRAPH, "A", "y")),
        ("invalid-request", lambda: separated(GRAPH, "A", [])),
        ("invalid-request", lambda: separated(GRAPH, "A", "Y", given="A")),
        ("invalid-request", lambda: separated(GRAPH, "A", "Y", given=None)),
        ("invalid-request", lambda: Effect(GRAPH, "A")),
        ("invalid-request", lambda: Effect(GRAPH, "A", "Y").admissible(["S"])),
        ("invalid-request", lambda: Effect(GRAPH, "A", "Y", measure="odds-ratio").identified()),
        ("invalid-request", lambda: Effect(GRAPH, "A", "Y", effect="direct", selected=[]).identified()),
        ("ambiguous", lambda: separated(",A,Y\nA,0,1\nY,0,0", "A", "Y")),
        ("ambiguous", lambda: Effect(",A,Y\nA,0,1\nY,0,0", "Y", "A")),
    ],
)
def test_they_refuse_what_the_questions_refuse(code, call):
    refusal(code, call)


def test_an_effect_honours_selection():
    assert [Effect(GRAPH, "A", "Y", selected=it).admissible("L") for it in (None, [])] == [False, True]
