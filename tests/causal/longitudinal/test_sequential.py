from collections import Counter
from functools import partial
from itertools import product
from math import prod

import numpy as np

from singleworld import ask
from singleworld.causal.longitudinal.sequential import find_blocks
from singleworld.formats import read_graph
from tests.oracles.graphs import Graph, Study, random_graph, seeds, some
from tests.oracles.models import Evaluator, Model, effect_error, settings
from tests.oracles.paths import is_causal, is_open, separated, witness


class Course:
    """A study with its treatments in order, and the definition of sequential ignorability."""

    def __init__(self, rng, **sizes):
        self.graph = graph = random_graph(rng, **sizes)
        places = rng.sample(graph.nodes[:-1], rng.choice([2, 2, 3]))
        self.order = sorted(places, key=graph.nodes.index) if rng.random() < 0.9 else places
        self.study = Study(graph, set(places), {graph.nodes[-1]} | some(rng, set(graph.nodes) - set(places), 0.06))
        graph.latent = some(rng, self.study.covariates, 0.15)
        # Covariates that carry one treatment to the next are what sets the regimes apart.
        for node in sorted(some(rng, self.study.covariates, 0.8)):
            place = graph.nodes.index(node)
            graph.arrows |= {(a, node) for a in places if graph.nodes.index(a) < place and rng.random() < 0.7}
            graph.arrows |= {(node, a) for a in places if graph.nodes.index(a) > place and rng.random() < 0.7}
        self.swig = Graph(graph.nodes, {arrow for arrow in graph.arrows if arrow[0] not in places}, graph.bidirected)
        self.future = [graph.descendants(self.order[time:]) for time in range(len(places))]
        self.reads = {}

    def with_rules(self, rng):
        """Each may read covariates, outcomes and treatments that come before it, and its own natural value."""
        for time, treatment in enumerate(self.order):
            known = set(self.graph.nodes) - self.future[time] - self.graph.latent
            self.reads[treatment] = sorted(some(rng, known | {treatment}, 0.3))
        return self

    def ask(self, regime, blocks=None):
        fields = {"treatments": self.order, "outcomes": sorted(self.study.outcomes), "covariates": blocks}
        return ask(self.graph.document(), "sequential", regime=regime, plan=self.reads, **fields)

    def sides(self, regime, blocks):
        for time, treatment in enumerate(self.order):
            read = {it for a, reads in self.reads.items() for it in reads if it == a or it not in self.order}
            wanted = self.study.outcomes.union(read, *(blocks if regime == "dynamic" else []))
            history = set(self.order[:time]).union(*blocks[: time + 1])
            yield {treatment}, wanted - history - {treatment}, history

    def holds_reads(self, blocks):
        sides = zip(self.order, self.sides("static", blocks), strict=True)
        return all(set(self.reads.get(a, ())) <= history | {a} for a, (*_, history) in sides)

    def works(self, regime, blocks):
        sides = list(self.sides(regime, blocks))
        if any(side[2] & (future | self.graph.latent) for side, future in zip(sides, self.future, strict=True)):
            return False
        return self.holds_reads(blocks) and all(separated(self.swig, *side) for side in sides)

    def serves(self, regime, blocks):
        """What a search must find: for a dynamic plan, each history also holds its treatment's measured causes."""
        readable = (self.study.covariates | self.study.outcomes) - self.graph.latent if regime == "dynamic" else set()
        held = (self.graph.ancestors(a) & readable <= history for a, _, history in self.sides(regime, blocks))
        return all(held) and self.works(regime, blocks)

    def all_blocks(self):
        names, times = (
            sorted(self.study.covariates | self.study.outcomes - {self.graph.nodes[-1]}),
            range(len(self.order)),
        )
        for chosen in product([None, *times], repeat=len(names)):
            yield [[name for name, when in zip(names, chosen, strict=True) if when == time] for time in times]


def test_given_blocks_are_judged_by_the_definition():
    seen = Counter()
    for rng in seeds(800, quick=400):
        course, regime = Course(rng, smallest=4, density=(0.1, 0.5)), rng.choice(["static", "dynamic"])
        blocks = rng.choice(list(course.all_blocks()))
        answer = course.ask(regime, blocks)
        assert answer["ignorable"] == course.works(regime, blocks) == bool(answer["formula"])
        for step, (treatment, targets, history) in zip(answer["steps"], course.sides(regime, blocks), strict=True):
            assert step["holds"] == separated(course.swig, treatment, targets, history) == (not step["path"])
            if step["path"]:
                path = witness(course.swig, step["path"])
                assert ({path[0][0]}, path[0][-1] in targets) == (treatment, True)
                assert is_open(course.swig, path, history)
        for reason in answer["reasons"]:
            if reason["code"] in ("out-of-order", "descendant-of-treatment"):
                assert is_causal(witness(course.graph, reason["path"]))
        seen.update([reason["code"] for reason in answer["reasons"]] or ["ignorable"])
    assert len(seen) == 5


def test_the_search_finds_blocks_exactly_when_some_work():
    seen = Counter()
    for rng in seeds(600, quick=300):
        course, verdicts = Course(rng, smallest=5, largest=7, density=(0.05, 0.4)), []
        graph = read_graph(course.graph.document())
        roles = [graph.numbers[name] for name in course.order], graph.nodes(course.study.outcomes), graph.latent
        for regime in ("static", "dynamic"):
            answer = course.ask(regime)
            blocks = answer["covariates"]
            if regime == "static":
                found = find_blocks(graph.dag, *roles)
                assert blocks == (found and [graph.named(block) for block in found])
            assert answer["ignorable"] == (blocks is not None) == (not answer["reasons"])
            verdicts.append(answer["ignorable"])
            if blocks is None:
                assert not any(course.serves(regime, other) for other in course.all_blocks())
                continue
            assert course.serves(regime, blocks)
            assert course.ask(regime, blocks) | {"query": None} == answer | {"query": None}
            for name in set().union(*blocks) if regime == "static" else ():
                assert not course.works(regime, [set(block) - {name} for block in blocks])
        seen[tuple(verdicts)] += 1
    assert seen.keys() == {(True, True), (True, False), (False, False)}


def test_the_g_formula_equals_the_effect_in_exact_models():
    checked = 0
    for rng in seeds(400, quick=200):
        course = Course(rng, smallest=4, largest=6, most_bidirected=2)
        for blocks in (None, rng.choice(list(course.all_blocks()))):
            if formula := course.ask("static", blocks)["formula"]:
                assert effect_error(course.study, formula, rng) < 1e-9
                checked += 1
    assert checked > 150


def test_the_search_for_a_plan_finds_blocks_exactly_when_some_work():
    seen = Counter()
    for rng in seeds(700, quick=350):
        course = Course(rng, smallest=4, largest=6, density=(0.05, 0.4)).with_rules(rng)
        if any(a in future for time, a in enumerate(course.order) for future in course.future[time + 1 :]):
            continue
        blocks = course.ask("static")["covariates"]
        assert (
            course.works("static", blocks)
            if blocks
            else not any(map(partial(course.works, "static"), course.all_blocks()))
        )
        seen[bool(blocks), any(a in reads for a, reads in course.reads.items())] += 1
    assert len(seen) == 4


def plan_error(course, formula, rng):
    """The formula against the truth, when each treatment is drawn with a chance that depends on what it reads."""
    model, numbers = Model(course.graph, rng), np.random.default_rng(rng.getrandbits(32))
    tables = {a: numbers.uniform(0, 1, [2] * len(reads)) for a, reads in course.reads.items()}
    rules = {a: lambda values, a=a: tables[a][tuple(values[it] for it in course.reads[a])] for a in tables}
    truth = Counter()
    for doses in settings(course.order):
        world = model.world(doses)
        chosen = prod(abs(1 - doses[a] - rules[a](world | doses | {a: world[a]})) for a in course.order)
        for event in settings(course.study.outcomes):
            truth[frozenset(event.items())] += (model.weights * chosen)[model.units(world, event)].sum()
    values = Evaluator(model, rules=rules).table(formula)
    return max(abs(value - truth[frozenset(roles["outcome"].items())]) for roles, value in values)


def test_the_g_formula_gives_the_effect_of_a_plan():
    seen = Counter()
    for rng in seeds(300, quick=150):
        course = Course(rng, smallest=4, largest=6, most_bidirected=2).with_rules(rng)
        if formula := course.ask("static")["formula"]:
            assert plan_error(course, formula, rng) < 1e-9
            seen[any(a in reads for a, reads in course.reads.items())] += 1
    assert min(seen[True], seen[False]) > 20


def test_blocks_for_dynamic_plans_serve_a_plan_that_reads_its_whole_history():
    checked = 0
    for rng in seeds(300, quick=150):
        course = Course(rng, smallest=4, largest=6, most_bidirected=2)
        answer = course.ask("dynamic", rng.choice([None, rng.choice(list(course.all_blocks()))]))
        if answer["ignorable"] and any(blocks := answer["covariates"]):
            course.reads = {a: sorted(history) for (a,), _, history in course.sides("dynamic", blocks)}
            assert plan_error(course, course.ask("static", blocks)["formula"], rng) < 1e-9
            checked += 1
    assert checked > 30
