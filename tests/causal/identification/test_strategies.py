import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from singleworld import ask
from tests.oracles.graphs import Graph, random_study, seeds, some, subsets
from tests.oracles.hedges import is_hedge, projection
from tests.oracles.models import effect_error
from tests.oracles.paths import Criterion, is_causal, proper_paths, separated


def cut(graph, into=(), out_of=()):
    arrows = {(tail, head) for tail, head in graph.arrows if head not in into and tail not in out_of}
    return Graph(graph.nodes, arrows, {pair for pair in graph.bidirected if not set(pair) & set(into)})


def check_hedge(study, given, hedge):
    """For a conditional effect, the hedge is of the joint one that is left after rule 2 (their theorem 7)."""
    graph = projection(replace(study.graph, latent=study.graph.latent - study.selected))
    treatments, given = set(study.treatments), set(given)
    while moved := [
        name
        for name in sorted(given)
        if separated(cut(graph, treatments, {name}), study.outcomes, {name}, treatments | given - {name})
    ]:
        treatments.add(moved[0])
        given.remove(moved[0])
    assert is_hedge(graph, treatments, study.outcomes | given, set(hedge["district"]), set(hedge["within"]))


def has_front_door(study):
    graph, treatments, outcomes = study.graph, study.treatments, study.outcomes
    causal = [set(path[0]) for path in proper_paths(graph, treatments, outcomes) if is_causal(path)]
    return bool(causal) and any(
        all(mediators & path for path in causal)
        and separated(cut(graph, out_of=treatments), treatments, mediators, ())
        and separated(cut(graph, out_of=mediators), mediators, outcomes, treatments)
        for mediators in subsets(study.covariates - graph.latent)
    )


SHAPES = {
    "small": (500, {"largest": 6}),
    "confounded": (500, {"selection": 0, "smallest": 5, "largest": 6, "most_bidirected": 5, "density": (0.25, 0.5)}),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_formula_is_exact_and_every_refusal_has_a_hedge(shape):
    seen = Counter()
    for rng in seeds(SHAPES[shape][0]):
        study = random_study(rng, **SHAPES[shape][1])
        given = some(rng, study.covariates - study.graph.latent) if rng.random() < 0.4 else set()
        answer = ask(study.graph.document(), "identification", given=given, **study.fields())
        seen[answer["strategy"] or answer["status"]] += 1
        if answer["status"] == "identified":
            assert {it["variable"] for it in answer["formula"]["free"] if it["role"] == "given"} == given
            assert effect_error(study, answer["formula"], rng) < 1e-9
        elif answer["hedge"]:
            check_hedge(study, given, answer["hedge"])
        else:
            assert study.selected
        if not given and Criterion(study).admissible_sets():
            assert answer["strategy"] == "adjustment"
        if not given and not study.selected and answer["strategy"] == "id":
            assert not has_front_door(study)
    assert min(seen["adjustment"], seen["id"], seen["not-identified"]) > 50


def napkin_like(rng):
    """A chain under a web of hidden causes, where Tian's recursion goes deepest."""
    study = random_study(rng, selection=0, several=0.15, smallest=5, largest=7, most_bidirected=5, density=(0, 0.2))
    nodes = study.graph.nodes
    study.graph.arrows |= set(pairwise(nodes))
    study.graph.bidirected -= study.graph.arrows
    return study


def test_deep_recursions_are_exact():
    ratios = 0
    for rng in seeds(700):
        study = napkin_like(rng)
        answer = ask(study.graph.document(), "identification", **study.fields())
        if answer["strategy"] in ("id", "front-door", "sequential"):
            assert effect_error(study, answer["formula"], rng) < 1e-9
            ratios += "/" in answer["formula"]["text"]
    assert ratios > 5


def test_a_variable_is_named_as_a_remedy_exactly_when_measuring_it_identifies_the_effect():
    remedies = 0
    for rng in seeds(1500):
        study = random_study(rng, selection=0, most_bidirected=1)
        study.graph.latent = some(rng, study.covariates, 0.6)
        answer = ask(study.graph.document(), "identification", **study.fields())
        if answer["status"] == "not-identified":
            (step,) = [it for it in answer["next_steps"] if re.match("Measuring (any|`.` would)", it)] or [""]
            for name in study.graph.latent:
                measured = replace(study.graph, latent=study.graph.latent - {name})
                helps = ask(measured.document(), "identification", **study.fields())["status"] == "identified"
                assert helps == (f"`{name}`" in step)
                remedies += helps
    assert remedies > 30
