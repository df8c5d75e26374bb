"""A part of the population data as weights, and the odds ratio within strata."""

from collections import Counter
from dataclasses import replace

import pytest

import singleworld
from singleworld import ask
from singleworld.core.problems import Problem
from singleworld.library.graph import compiled
from singleworld.versioning.claims import StatedClaim
from singleworld.versioning.freezing import ask_claim, frozen
from tests.oracles.graphs import random_study, seeds, some, subsets
from tests.oracles.models import Evaluator, Model, effect_error
from tests.oracles.paths import Criterion, is_open, separated, witness
from tests.oracles.variants import dispute, reported, weighed

ROLES = {"treatments": "A", "outcomes": "Y"}
ODDS = ROLES | {"measure": "odds-ratio"}
MATCHED = "S [selected]; Age -> {A S}; A -> Y -> S"
COLLIDER = "S [selected]; L -> {A Y S}; A -> Y; Y <-> C <-> S"


def selected_studies(count, quick=None, **sizes):
    for rng in seeds(count, quick):
        study = random_study(rng, selection=1, **sizes)
        if study.selected:
            yield rng, replace(study, target="population")


def sampled_on_outcomes(rng, study):
    """Half the time, with one more selected node, which the outcomes and a few others cause."""
    if rng.random() < 0.5:
        study.graph.arrows |= {(cause, "U") for cause in study.outcomes | some(rng, study.graph.nodes, 0.2)}
        study.graph.nodes.append("U")
        study.selected = some(rng, study.selected) | {"U"}
    return study


def test_population_data_on_a_collider_are_passed_over():
    answer = ask(COLLIDER, "admissibility", adjust=["C", "L"], population_data=["C", "L"], **ROLES)
    assert answer["formula"]["text"] == "Σ_{c,l} P(y | a, c, l, S=1) P(c | l, S=1) P(l)"


def test_more_population_data_spoil_no_set_and_a_part_of_them_gives_the_effect():
    in_part = 0
    for rng, study in selected_studies(900, quick=540, smallest=5, largest=6, most_bidirected=3, density=(0.1, 0.35)):
        study.population_data = study.covariates
        criterion, sets = Criterion(study), sorted(map(sorted, subsets(study.covariates)))
        effect = singleworld.Effect(study.graph.document(), **study.fields())
        for adjust in map(set, sets):
            assert effect.admissible(adjust) == criterion.admits(adjust)
            if criterion.admits(adjust) and adjust not in criterion.weights(adjust):
                answer = ask(study.graph.document(), "admissibility", adjust=sorted(adjust), **study.fields())
                assert effect_error(study, answer["formula"], rng) < 1e-9
                in_part += 1
    assert in_part > 10


def test_variants_must_agree_on_the_weights():
    turned = "; ".join(f"{one} -> {other} [disputed]" for one, other in ("UC", "CU", "VC", "CV"))
    graph = f"S [selected]; U [latent]; V [latent]; A -> Y; U -> Y; V -> S; {turned}"
    fields = ROLES | {"population_data": "C"}
    answer = ask(graph, "admissibility", adjust="C", **fields)
    assert (answer["admissible"], answer["certainty"], answer["suggestion"]) == (False, "depends", None)
    assert [reason["code"] for reason in answer["reasons"]] == ["selection"]
    assert ask(graph, "adjustment-sets", **fields)["sets"] == []
    elsewhere = f"{COLLIDER}; C -> K [disputed]; K -> C [disputed]"
    agreed = ask(elsewhere, "admissibility", adjust=["C", "L"], population_data=["C", "L"], **ROLES)
    assert agreed["formula"]["text"].endswith("P(c | l, S=1) P(l)")


def gives_odds_ratio(study, adjust):
    """Some of the selection ignores the treatments, and the rest, apart from it, ignores the outcomes."""
    graph, x, y = study.graph, study.treatments, study.outcomes
    if not Criterion(replace(study, selected=set())).admits(adjust):
        return False
    return any(
        separated(graph, part, x | study.selected - part, adjust | y)
        and separated(graph, study.selected - part, y | part, adjust | x)
        for part in subsets(study.selected)
    )


def odds_ratio_error(study, formula, rng):
    model, errors = Model(study.graph, rng), []
    among = model.units(model.factual, dict.fromkeys(study.selected if study.target == "selected" else (), 1))
    for roles, value in Evaluator(model, study.selected).table(formula):
        stratum = among & model.units(model.factual, roles.get("given", {}))
        other_a, other_y = ({it: roles["reference"][it] for it in ends} for ends in (study.treatments, study.outcomes))
        one, other = (
            model.chance(model.units(world, roles["outcome"]), stratum)
            / model.chance(model.units(world, other_y), stratum)
            for world in (model.world(roles["treatment"]), model.world(other_a))
        )
        errors.append(abs(value * other / one - 1))
    return max(errors)


def test_the_samples_odds_ratio_is_the_causal_one_in_exact_models():
    seen = Counter()
    for rng in seeds(350, quick=175):
        study = sampled_on_outcomes(rng, random_study(rng, selection=0.9, several=0.1, largest=5, most_bidirected=1))
        fields = study.fields() | {"measure": "odds-ratio", "adjust": sorted(some(rng, study.covariates))}
        answer = ask(study.graph.document(), "admissibility", **fields)
        if answer["suggestion"]:
            answer = ask(study.graph.document(), "admissibility", **fields | {"adjust": answer["suggestion"]["adjust"]})
        if answer["formula"]:
            assert odds_ratio_error(study, answer["formula"], rng) < 1e-9
            seen[study.target, bool(study.selected & Criterion(study).forbidden)] += 1
    assert len(seen) == 3
    assert min(seen.values()) >= 10


def test_verdicts_searches_and_reasons_for_an_odds_ratio_agree_with_every_path():
    ties = 0
    for rng, study in selected_studies(250, quick=125, smallest=5, largest=7, most_bidirected=4, density=(0.15, 0.4)):
        study.selected |= some(rng, study.covariates - study.graph.latent, 0.15)
        sampled_on_outcomes(rng, study)
        study.population_data -= study.selected
        graph, fields = singleworld.read_graph(study.graph.document()), study.fields() | {"measure": "odds-ratio"}
        sets = [it for it in subsets(study.covariates) if gives_odds_ratio(study, it)]
        minimal = [it for it in sets if not any(other < it for other in sets)]
        for kind, expected in (("all", sets), ("minimal", minimal)):
            assert sorted(ask(graph, "adjustment-sets", kind=kind, **fields)["sets"]) == sorted(map(sorted, expected))
        cheapest = ask(graph, "adjustment-sets", kind="min-cost", **fields)
        assert cheapest.get("cost") == min(map(len, sets), default=None)
        adjust = some(rng, study.covariates)
        answer = ask(graph, "admissibility", adjust=sorted(adjust), **fields)
        assert answer["admissible"] == (adjust in sets) == (not answer["reasons"])
        assert bool(answer["suggestion"]) == bool(sets and adjust not in sets)
        for reason in filter(lambda it: it["code"] == "selection", answer["reasons"]):
            assert is_open(study.graph, witness(study.graph, reason["path"]), adjust | study.outcomes)
            assert is_open(study.graph, witness(study.graph, reason["selection_path"]), adjust | study.treatments)
            ties += 1
    assert ties > 20


def test_an_odds_ratio_holds_whoever_is_right():
    for rng, study in selected_studies(80, smallest=4, largest=6, most_bidirected=2):
        disputed = dispute(rng, sampled_on_outcomes(rng, study).graph, turned=0.6)
        graph, fields = singleworld.read_graph(disputed.document()), study.fields() | {"measure": "odds-ratio"}

        def verdicts(adjust, study=study, disputed=disputed):
            return {key: gives_odds_ratio(replace(study, graph=it), adjust) for key, it in disputed.variants().items()}

        adjust = some(rng, study.covariates)
        assert reported(ask(graph, "admissibility", adjust=sorted(adjust), **fields)) == weighed(verdicts(adjust))
        sets = [sorted(it) for it in subsets(study.covariates) if all(verdicts(it).values())]
        assert sorted(ask(graph, "adjustment-sets", kind="all", **fields)["sets"]) == sorted(sets)


def test_what_was_matched_on_must_be_adjusted_for():
    answer = ask(MATCHED, "admissibility", **ODDS)
    assert (answer["reasons"][0]["path"]["text"], answer["suggestion"]["adjust"]) == ("A <- Age -> S", ["Age"])
    formula = ask(MATCHED, "admissibility", adjust="Age", **ODDS)["formula"]
    assert formula["estimand"] == "odds(Y(a)=y | age) / odds(Y(a')=y | age)"


@pytest.mark.parametrize(("more", "works"), [("", True), ("A -> S", False), ("A -> S [disputed]", False)])
def test_the_odds_ratio_is_offered_only_where_it_survives(more, works):
    graph = f"{MATCHED}; {more}"
    assert ("odds-ratio" in ask(graph, "admissibility", adjust="Age", **ROLES)["reasons"][0]["message"]) == works
    assert ("odds-ratio" in ask(graph, "adjustment-sets", **ROLES)["summary"]) == works
    assert ("odds-ratio" in " ".join(ask(graph, "identification", **ROLES)["next_steps"])) == works


@pytest.mark.parametrize(
    ("graph", "fields", "named"),
    [
        (MATCHED, {"kind": "optimal"}, "No set is optimal"),
        ("A -> Y", {"effect": "direct"}, "has no odds ratio"),
        ("pdag { A -> Y  B -- A  Y -> S }", {"selected": "S"}, "Selection, here on `S`"),
    ],
)
def test_what_an_odds_ratio_does_not_cover_is_refused(graph, fields, named):
    with pytest.raises(Problem, match=named):
        ask(graph, "adjustment-sets", **ODDS, **fields)


def test_a_claim_keeps_its_measure():
    graph = compiled(MATCHED)
    claim = frozen(graph, StatedClaim("primary", "admissibility", ODDS | {"adjust": "Age"}))
    assert (claim.query["measure"], claim.is_of_a_coefficient) == ("odds-ratio", True)
    assert ask_claim(graph, claim).holds
