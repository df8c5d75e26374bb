"""Every question on adjustment, held to the criterion in every variant."""

from dataclasses import replace
from functools import cached_property

import singleworld
from singleworld import ask
from tests.oracles.graphs import random_graph, random_study, seeds, some, subsets
from tests.oracles.paths import Criterion, is_open, separated, witness
from tests.oracles.variants import dispute, reported, weighed


class Case:
    def __init__(self, rng):
        self.study = study = random_study(rng, smallest=4, largest=7, most_bidirected=2)
        self.disputed = dispute(rng, study.graph, turned=0.6)
        self.graph = singleworld.read_graph(self.disputed.document())
        self.variants = self.disputed.variants()
        self.criteria = {edges: Criterion(replace(study, graph=graph)) for edges, graph in self.variants.items()}

    def ask(self, question, **fields):
        return ask(self.graph, question, **self.study.fields(), **fields)

    def weighed(self, adjust):
        return weighed({edges: criterion.admits(set(adjust)) for edges, criterion in self.criteria.items()})

    def admits(self, adjust):
        return all(criterion.admits(set(adjust)) for criterion in self.criteria.values())

    @cached_property
    def sets(self):
        return [adjust for adjust in subsets(self.study.covariates) if self.admits(adjust)]


def as_lists(sets):
    return sorted(map(sorted, sets))


def test_admissibility_with_its_hinges_reasons_and_suggestion():
    seen = set()
    for rng in seeds(100):
        case = Case(rng)
        adjust = some(rng, case.study.covariates, 0.3)
        answer = case.ask("admissibility", adjust=sorted(adjust))
        assert reported(answer) == case.weighed(adjust)
        assert answer["admissible"] == case.admits(adjust) == (not answer["reasons"])
        assert case.ask("admissibility", adjust=sorted(adjust), explain=False)["certainty"] == answer["certainty"]
        affected = any(adjust & graph.descendants(case.study.treatments) for graph in case.variants.values())
        assert answer["backdoor"] == (answer["admissible"] and not affected)
        assert (answer["suggestion"] is None) == (answer["admissible"] or not case.sets)
        if answer["suggestion"]:
            assert case.admits(answer["suggestion"]["adjust"])
        if answer["certainty"] == "never":  # its paths need no disputed edge
            for reason in filter(lambda it: it["code"] == "open-path", answer["reasons"]):
                path = witness(case.disputed.firm, reason["path"])
                assert is_open(case.disputed.firm, path, adjust | case.study.selected)
        seen.add(answer["certainty"])
    assert len(seen) == 3


def test_screening_and_a_prepared_effect():
    for rng in seeds(40):
        case = Case(rng)
        sets = as_lists(subsets(case.study.covariates))
        answer = case.ask("screening", sets=sets)
        assert answer["certainty"] == [case.weighed(adjust)[0] for adjust in sets]
        effect = singleworld.Effect(case.graph, **case.study.fields())
        assert answer["admissible"] == [*map(case.admits, sets)] == [*map(effect.admissible, sets)]


def test_each_kind_of_set_holds_whoever_is_right():
    for rng in seeds(100):
        case = Case(rng)
        include = some(rng, case.study.covariates, 0.08)
        exclude = some(rng, case.study.covariates - include, 0.1)
        bounds = {"include": sorted(include), "exclude": sorted(exclude)}
        sets = [it for it in case.sets if include <= it and not it & exclude]
        minimal = [it for it in sets if not any(other < it for other in sets)]
        assert sorted(case.ask("adjustment-sets", kind="all", **bounds)["sets"]) == as_lists(sets)
        assert sorted(case.ask("adjustment-sets", **bounds)["sets"]) == as_lists(minimal)
        costs = {name: rng.randint(1, 4) for name in sorted(case.study.covariates)}
        cheapest = case.ask("adjustment-sets", kind="min-cost", costs=costs, **bounds)
        assert cheapest.get("cost") == min((sum(map(costs.get, it)) for it in sets), default=None)
        for answer in (cheapest, case.ask("adjustment-sets", kind="optimal", **bounds)):
            assert len(answer["sets"]) == bool(sets)
            assert all(set(it) in sets for it in answer["sets"])


def test_a_search_hinges_on_the_disputes_that_leave_no_common_set():
    for rng in seeds(80):
        case = Case(rng)
        own = {edges: {*map(frozenset, it.admissible_sets())} for edges, it in case.criteria.items()}
        choices = [frozenset().union(*it) for it in subsets(map(frozenset, case.disputed.disputes))]
        verdicts = {it: bool(set.intersection(*(own[edges] for edges in own if edges <= it))) for it in choices}
        assert reported(case.ask("adjustment-sets")) == weighed(verdicts)


def test_advice_on_controls_holds_whoever_is_right():
    for rng in seeds(80):
        case = Case(rng)
        adjust = some(rng, case.study.covariates)
        answer = case.ask("controls", adjust=sorted(adjust))
        assert reported(answer) == case.weighed(adjust)
        assert (answer["recommended"] is None) == (not case.sets)
        if case.sets:
            optional = [it["variable"] for it in answer["controls"] if it["advice"] == "optional"]
            assert all(case.admits({*answer["recommended"], *more}) for more in subsets(optional))
        forbidden = set().union(*(it.forbidden for it in case.criteria.values()))
        assert all(it["advice"] in ("drop", "unmeasured") for it in answer["controls"] if it["variable"] in forbidden)
        for control in answer["controls"]:
            name, recommended = control["variable"], {*(answer["recommended"] or ())}
            if control["code"] == "open-direction":
                assert {name in it.forbidden for it in case.criteria.values()} == {True, False}
            if control["code"] == "blocks-disputed-path":
                assert case.weighed(recommended - {name})[0] == "depends"


def test_separated_only_if_so_in_every_variant():
    for rng in seeds(100):
        graph = random_graph(rng, smallest=4, density=(0.15, 0.4), most_bidirected=1)
        disputed, (x, y, *rest) = dispute(rng, graph, turned=0.7), rng.sample(graph.nodes, len(graph.nodes))
        given = some(rng, rest)
        expected = all(separated(variant, {x}, {y}, given) for variant in disputed.variants().values())
        assert singleworld.separated(disputed.document(), x, y, sorted(given)) == expected
