import pytest

from singleworld import ask
from tests.oracles.graphs import random_study, seeds, some, subsets
from tests.oracles.paths import Criterion, separated, split


def having(answer, key, *values):
    return {it["variable"] for it in answer["controls"] if {*values} & {*([it[key]] if key == "advice" else it[key])}}


def test_following_the_advice_gives_an_admissible_set_whatever_is_done_with_the_optional_ones():
    for rng in seeds(1200, quick=600):
        study = random_study(rng, largest=8, most_bidirected=5, density=(0.1, 0.45))
        criterion, adjust = Criterion(study), some(rng, study.covariates)
        answer = ask(study.graph.document(), "controls", adjust=adjust, **study.fields())
        assert [it["variable"] for it in answer["controls"]] == sorted(study.covariates | study.selected)
        assert having(answer, "advice", "keep") <= adjust
        assert not having(answer, "advice", "add", "optional") & adjust
        assert having(answer, "advice", "unmeasured") == study.graph.latent
        assert (answer["recommended"] is not None) == bool(criterion.admissible_sets())
        if answer["recommended"] is not None:
            for optional in subsets(having(answer, "advice", "optional")):
                assert criterion.admits(having(answer, "advice", "keep", "add") | optional)


def test_roles_agree_with_the_paths():
    for rng in seeds(800, quick=400):
        study = random_study(rng, selection=0, several=0)
        criterion, graph = Criterion(study), study.graph
        answer = ask(graph.document(), "controls", **study.fields())
        assert having(answer, "roles", "mediator") == criterion.causal_nodes - study.outcomes
        below = having(answer, "roles", "descendant-of-mediator", "descendant-of-outcome")
        assert below == criterion.forbidden - criterion.causal_nodes - study.treatments
        used, apart = having(answer, "advice", "keep", "add"), split(graph, study.treatments)
        fixed = {*map(str.lower, graph.nodes)}
        for name in study.covariates - graph.descendants(study.treatments):
            rest = used - {name}
            treatment = not separated(graph, {name}, study.treatments, rest)
            outcome = not separated(graph, {name}, study.outcomes, rest | study.treatments)
            assert (name in having(answer, "roles", "outcome-predictor")) == (outcome and not treatment)
            if name in having(answer, "roles", "confounder"):
                assert (treatment, outcome) == (True, True)
            if name in having(answer, "roles", "instrument"):
                assert treatment
                assert separated(apart, {name}, study.outcomes, rest, fixed)


def test_each_role_in_one_study():
    graph = "Z -> A -> M -> Y -> D; M -> E; L -> {A Y}; P -> Y; A <-> C <-> Y; A -> N; {K1 K2} -> L"
    answer = ask(graph, "controls", treatments="A", outcomes="Y", adjust=["Z", "M", "C", "P"])
    assert {it["variable"]: (*it["roles"], it["advice"]) for it in answer["controls"]} == {
        "C": ("collider", "drop"),
        "D": ("descendant-of-outcome", "drop"),
        "E": ("descendant-of-mediator", "drop"),
        "K1": ("neutral", "optional"),
        "K2": ("neutral", "optional"),
        "L": ("confounder", "add"),
        "M": ("mediator", "drop"),
        "N": ("neutral", "drop"),
        "P": ("outcome-predictor", "keep"),
        "Z": ("instrument", "drop"),
    }
    assert all("bias" in it["message"] and "precis" in it["message"] for it in answer["controls"])


@pytest.mark.parametrize("adjust", [[], ["L"], ["Z"], ["L", "Z"]])
def test_a_cause_that_the_others_make_an_instrument_is_dropped(adjust):
    answer = ask("L -> Z -> A -> Y; L -> Y; A <-> Y", "controls", treatments="A", outcomes="Y", adjust=adjust)
    assert [(it["roles"], it["code"]) for it in answer["controls"]] == [
        (["confounder"], "lessens-bias"),
        (["instrument"], "amplifies-bias"),
    ]
    assert having(answer, "advice", "drop") == {"Z"}


def test_selection_is_not_called_harmless_and_its_remedy_is_named():
    answer = ask("S [selected]; L -> {A Y S}; A -> {Y S}", "controls", treatments="A", outcomes="Y", adjust="L")
    assert "selecting on it causes" in answer["controls"][1]["message"]
    assert any("`population_data` on `L`" in it["message"] for it in answer["warnings"])


def test_a_control_that_cannot_be_one_is_to_be_taken_out():
    answer = ask("A -> Y; U [latent]", "controls", treatments="A", outcomes="Y", adjust=["A", "U"])
    assert "Take `A` out of `adjust`" in answer["warnings"][-1]["message"]
    assert "take it out of `adjust`" in answer["controls"][0]["message"]
