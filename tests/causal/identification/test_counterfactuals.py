from collections import Counter
from itertools import combinations, product
from math import prod

import numpy as np

from singleworld import ask
from singleworld.core.problems import Problem
from tests.oracles.graphs import random_graph, random_study, seeds, some, subsets
from tests.oracles.hedges import is_district, projection, subgraph
from tests.oracles.models import Evaluator, Model

VALUES = 3


class TernaryModel(Model):
    """`errors` gives the number of values of each independent error, by the nodes that it acts on."""

    def __init__(self, graph, rng, errors):
        self.graph = graph
        numbers = np.random.default_rng(rng.getrandbits(32))
        self.noise = dict(zip(errors, np.indices(errors.values()).reshape(len(errors), -1), strict=True))
        self.weights = prod(numbers.dirichlet([2.0] * size)[self.noise[key]] for key, size in errors.items())
        self._responses = {}
        for node in graph.nodes:
            sizes = [size for key, size in errors.items() if node in key]
            table = numbers.integers(0, VALUES, sizes + [VALUES] * len(graph.parents(node)))
            for value in range(VALUES):
                table[value] = value
            self._responses[node] = table
        self.factual = self.world({})

    def world(self, setting):
        values = {}
        for node in self.graph.nodes:
            errors = [noise for key, noise in self.noise.items() if node in key]
            causes = [setting.get(parent, values[parent]) for parent in self.graph.parents(node)]
            values[node] = self._responses[node][(*errors, *causes)]
        return values

    def cells(self):
        return np.ravel_multi_index([*self.factual.values()], [VALUES] * len(self.factual))

    def observed(self):
        return np.bincount(self.cells(), self.weights).reshape([VALUES] * len(self.factual))


class TernaryEvaluator(Evaluator):
    def value(self, tree, scope):
        if tree["op"] != "sum":
            return super().value(tree, scope)
        choices = [[(it["symbol"], (it["variable"], value)) for value in range(VALUES)] for it in tree["over"]]
        assert not {it["symbol"] for it in tree["over"]} & scope.keys()
        return sum(self.value(tree["term"], scope | dict(binding)) for binding in product(*choices))


def holds(model, terms):
    units = model.units({}, {})
    for term in terms:
        units &= model.world(term["under"])[term["variable"]] == term["value"]
    return units


def random_terms(rng, names, count, values):
    worlds = [{name: rng.randrange(values) for name in some(rng, names, 0.3)} for _ in range(2)] + [{}]
    return [
        {"variable": rng.choice(sorted(names)), "under": rng.choice(worlds), "value": rng.randrange(values)}
        for _ in range(count)
    ]


def entangled_query(rng, graph):
    """Many terms with one setting at most, on a few variables, so that consistency often ties them together."""
    terms, names = [], sorted(graph.measured)
    for name in rng.choices(names, k=rng.randint(2, 5)) if rng.random() < 0.5 else names[:4]:
        causes = sorted(graph.ancestors({name}) & graph.measured - {name})
        under = {rng.choice(causes): rng.randrange(2)} if causes and rng.random() < 0.6 else {}
        terms.append({"variable": name, "under": under, "value": int(rng.random() < 0.7)})
    terms.sort(key=lambda term: rng.random() + 0.5 * len(term["under"]))
    split = rng.randint(1, len(terms))
    return terms[:split], terms[split:]


def random_query(rng, names, values, most=4):
    terms = random_terms(rng, names, rng.randint(1, most), values)
    split = rng.randint(1, len(terms))
    return terms[:split], terms[split:]


def one_swig_holds(graph, terms):
    def label(name, world):
        reaching = subgraph(graph, set(graph.nodes) - world.keys() | {name}).ancestors({name})
        return {(tail, world[tail]) for tail, head in graph.arrows if tail in world and head in reaching}

    settings = {setting for term in terms for setting in term["under"].items()}
    wanted = [label(term["variable"], term["under"]) for term in terms]
    return any([label(term["variable"], dict(world)) for term in terms] == wanted for world in subsets(settings))


def is_exact(formula, evaluator, model, event, given):
    scope = {it["symbol"]: (it["variable"], it["value"]) for it in formula["free"]}
    return abs(evaluator.value(formula["tree"], scope) - model.chance(holds(model, event), holds(model, given))) < 1e-9


def test_formulas_are_exact_and_hedges_are_real():
    seen = Counter()
    for rng in seeds(1000):
        values = rng.choice([2, 3])
        graph = random_graph(rng, largest=8 - values, most_bidirected=4)
        graph.latent = some(rng, graph.nodes[:-2], 0.15)
        selected = some(rng, graph.measured, 0.03)
        event, given = entangled_query(rng, graph) if rng.random() < 0.5 else random_query(rng, graph.measured, values)
        errors = {(node,): 5 for node in graph.nodes} | dict.fromkeys(sorted(graph.bidirected), 2)
        model = Model(graph, rng) if values == 2 else TernaryModel(graph, rng, errors)
        try:
            answer = ask(graph.document(), "counterfactual", event=event, given=given, selected=selected)
        except Problem:
            assert not holds(model, given).any()
            continue
        assert answer == ask(
            graph.document(), "counterfactual", event=event[::-1], given=given[::-1], selected=selected
        )
        assert not (answer["cross_world"] and one_swig_holds(graph, event + given))
        seen[answer["status"], answer["cross_world"]] += 1
        if (formula := answer["formula"]) and holds(model, given).any():
            evaluator = (Evaluator if values == 2 else TernaryEvaluator)(model, selected)
            assert is_exact(formula, evaluator, model, event, given)
        if hedge := answer["hedge"]:
            seen["hedge"] += 1
            projected, district, within = projection(graph), set(hedge["district"]), set(hedge["within"])
            assert district < within
            assert is_district(projected, district)
            assert is_district(projected, within)
            assert subgraph(projected, within).ancestors(district) == within
            assert district <= projected.ancestors({term["variable"] for term in event + given})
            assert within & {name for term in event + given for name in term["under"]}
    assert min(seen["identified", True], seen["identified", False], seen["not-identified", True], seen["hedge"]) > 15


def test_one_world_agrees_with_identification():
    for rng in seeds(600):
        study = random_study(rng, selection=0, most_bidirected=5)
        given = some(rng, study.covariates - study.graph.latent)
        under = dict.fromkeys(study.treatments, 1)
        event, condition = (
            [{"variable": it, "under": under, "value": 0} for it in side] for side in (study.outcomes, given)
        )
        answer = ask(study.graph.document(), "counterfactual", event=event, given=condition)
        assert (
            answer["status"] == ask(study.graph.document(), "identification", given=given, **study.fields())["status"]
        )
        assert not answer["cross_world"]


def has_twin(model, event, given):
    """Whether reweighting one error can change the probability and leave the observed distribution as it is."""
    condition = holds(model, given)
    if not condition.any():
        return False
    units = holds(model, event) & condition
    slopes = model.weights * (units - model.chance(units, condition) * condition)
    for noise in model.noise.values():
        observed = np.zeros((noise.max() + 1, VALUES ** len(model.factual)))
        np.add.at(observed, (noise, model.cells()), model.weights)
        slope = np.bincount(noise, slopes)
        if np.abs(observed @ np.linalg.lstsq(observed, slope)[0] - slope).max() > 1e-9:
            return True
    return False


def test_not_identified_means_that_two_models_fit_the_data_and_disagree():
    seen = Counter()
    for rng in seeds(300):
        graph = random_graph(rng, smallest=2, largest=3, most_bidirected=rng.choice([0, 3]), density=(0.6, 1))
        shared = tuple(sorted({node for pair in graph.bidirected for node in pair}))
        graph.bidirected = set(combinations(shared, 2))
        keys = [(node,) for node in graph.nodes if node not in shared] + [shared] * bool(shared)
        errors = dict.fromkeys(keys, {1: 2000, 2: 150, 3: 28}[len(keys)])
        event, given = random_query(rng, graph.nodes, 2, most=3) if rng.random() < 0.4 else entangled_query(rng, graph)
        try:
            status = ask(graph.document(), "counterfactual", event=event, given=given)["status"]
        except Problem:
            continue
        seen[status] += 1
        twins = (has_twin(TernaryModel(graph, rng, errors), event, given) for _ in range(8))
        assert not next(twins) if status == "identified" else any(twins)
    assert min(seen["identified"], seen["not-identified"]) > 20


def with_dependent_worlds(model, rng):
    """Reweight the units at random, but keep what happens when every variable is set, and so every single world."""
    nodes, kept = model.graph.nodes, []
    causes = sorted({tail for tail, _ in model.graph.arrows})
    for values in product(range(VALUES), repeat=len(causes)):
        world = model.world(dict(zip(causes, values, strict=True)))
        cells = np.ravel_multi_index([*world.values()], [VALUES] * len(nodes))
        kept.append(cells[:, None] == np.arange(VALUES ** len(nodes)))
    root = np.sqrt(model.weights)
    kept = np.hstack(kept) * root[:, None]
    change = np.random.default_rng(rng.getrandbits(32)).normal(size=len(root)) * root
    change = (change - kept @ np.linalg.lstsq(kept.T @ kept, kept.T @ change, rcond=1e-11)[0]) / root
    model.weights = model.weights * (1 + change / max(1, 2 * np.abs(change).max()))
    return model


def test_a_formula_fails_with_dependent_worlds_exactly_when_it_says_cross_world():
    seen = Counter()
    for rng in seeds(160):
        graph = random_graph(rng, largest=3, most_bidirected=1, density=(0.5, 0.9))
        event, given = entangled_query(rng, graph)
        try:
            answer = ask(graph.document(), "counterfactual", event=event, given=given)
        except Problem:
            continue
        if not answer["formula"]:
            continue
        errors = {(node,): 7 for node in graph.nodes} | dict.fromkeys(sorted(graph.bidirected), 2)
        models = (with_dependent_worlds(TernaryModel(graph, rng, errors), rng) for _ in range(50))
        exact = (
            is_exact(answer["formula"], TernaryEvaluator(it), it, event, given)
            for it in models
            if holds(it, given).any()
        )
        assert not all(exact) if answer["cross_world"] else next(exact)
        assert bool(answer["cross_world_assumption"]) == answer["cross_world"]
        seen[answer["cross_world"], one_swig_holds(graph, event + given)] += 1
    assert min(seen[True, False], seen[False, False], seen[False, True]) > 5


def test_population_data_undo_selection_term_by_term():
    reweighted = 0
    for rng in seeds(150):
        graph = random_graph(rng, largest=4, most_bidirected=1)
        event, given = random_query(rng, graph.measured, 2)
        causes = some(rng, graph.nodes)
        known = causes | some(rng, graph.nodes, 0.2)
        graph.arrows |= {(cause, "U") for cause in causes}
        graph.nodes.append("U")
        model = Model(graph, rng)
        if not holds(model, given).any():
            continue
        fields = {"event": event, "given": given, "selected": "U"}
        if formula := ask(graph.document(), "counterfactual", population_data=known, **fields)["formula"]:
            assert is_exact(formula, Evaluator(model, {"U"}, known), model, event, given)
            reweighted += ask(graph.document(), "counterfactual", **fields)["status"] == "unknown"
    assert reweighted > 10
