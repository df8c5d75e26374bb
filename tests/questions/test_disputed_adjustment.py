import pytest

import singleworld
from singleworld import ask
from singleworld.causal.disputes import hinges
from singleworld.questions.framework import weighing
from tests.helpers import refusal, run_out_of_time

EFFECT = {"treatments": "A", "outcomes": "Y"}
CONFOUNDED = "L -> A -> Y; L -> Y; "


def open_direction(one, other):
    return f"{one} -> {other} [disputed]; {other} -> {one} [disputed]; "


def confounders(count):
    return "A -> Y; " + "".join(f"S{n} -> Y; S{n} -> A [disputed]; " for n in range(count))


def test_each_note_stands_under_its_hinge():
    graph = 'A -> Y; {S T} -> Y; S -> A [disputed="why S"]; U -> A [disputed]; U -> T [disputed="why T"]'
    assert str(singleworld.admissibility(graph, **EFFECT)).splitlines()[1:5] == [
        "That depends on the disputed edges. Any one of these makes it a no:",
        "- `S -> A` is disputed: why S",
        "- `U -> A` and `U -> T` together",
        "  `U -> T` is disputed: why T",
    ]


@pytest.mark.parametrize(("count", "more"), [(50, None), (51, True)])
def test_a_list_of_hinges_says_when_it_is_cut_short(count, more):
    answer = ask(confounders(count), "admissibility", **EFFECT)
    assert (len(answer["hinges"]), answer.get("more_hinges")) == (50, more)


def test_the_steps_of_the_search_for_hinges_are_bounded(monkeypatch):
    monkeypatch.setattr(weighing, "MOST_STEPS", 3)
    answer = ask(confounders(10), "admissibility", **EFFECT)
    assert (answer["certainty"], len(answer["hinges"]), answer["more_hinges"]) == ("depends", 3, True)


def test_no_reason_offers_what_another_variant_forbids():
    answer = singleworld.admissibility("A -> Y; M -> Y; " + open_direction("A", "M"), **EFFECT)
    assert [it.message for it in answer.reasons] == [
        "The non-causal path A <- M -> Y is open; no usable covariate blocks it."
    ]


def test_an_arrow_that_is_in_no_variant_is_warned_of_and_bars_nothing():
    answer = singleworld.admissibility(CONFOUNDED + "Y -> L [disputed]", **EFFECT)
    assert [it.code for it in answer.warnings] == ["impossible-dispute"]
    assert answer.reasons[0].message.endswith("adjusting for `L` would block it.")


@pytest.mark.parametrize(
    ("graph", "warned"),
    [("L -> {A Y}; A -> Y [disputed]", False), (open_direction("Y", "A"), False), ("A; L -> Y [disputed]", True)],
)
def test_an_effect_is_called_zero_only_if_it_is_in_every_variant(graph, warned):
    codes = [it["code"] for it in ask(graph, "admissibility", **EFFECT)["warnings"]]
    assert codes == ["no-causal-path"] * warned


@pytest.mark.parametrize("tie", ["Y -> P{}; ", "P{} -> L; "])
def test_open_directions_that_do_not_matter_are_not_tried_one_by_one(tie):
    graph = singleworld.read_graph(
        CONFOUNDED + "".join(open_direction(f"P{n}", f"Q{n}") + tie.format(n) for n in range(60))
    )
    assert singleworld.admissibility(graph, adjust="L", **EFFECT).certainty == "always"
    assert singleworld.controls(graph, adjust="L", **EFFECT).recommended == ["L"]
    for kind in ("minimal", "optimal", "min-cost"):
        assert singleworld.adjustment_sets(graph, kind=kind, **EFFECT).sets == [["L"]]


def test_running_out_of_time_blames_the_open_directions(monkeypatch):
    check_time = hinges.check_time
    monkeypatch.setattr(hinges, "check_time", lambda: (run_out_of_time(), check_time()))
    problem = refusal("too-complex", ask, CONFOUNDED + open_direction("P", "L"), "admissibility", adjust="L", **EFFECT)
    assert "Settle some of the directions" in problem.detail
