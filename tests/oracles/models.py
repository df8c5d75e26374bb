"""Exact structural models: positive, binary, with independent four-valued noise. Every unit is enumerated."""

from itertools import product
from math import prod

import numpy as np

NOISE_VALUES = 4


class Model:
    def __init__(self, graph, rng):
        self.graph = graph
        numbers = np.random.default_rng(rng.getrandbits(32))
        sizes = dict.fromkeys(graph.nodes, NOISE_VALUES) | dict.fromkeys(sorted(graph.bidirected), 2)
        # Each noise has an axis, so that a variable is worked out only along the axes that reach it.
        axes = [*reversed(sizes)]  # those that reach most come last, where numpy copies quickest
        self._shape = tuple(map(sizes.get, axes))
        self._noise = dict(zip(axes, np.indices(self._shape, dtype=np.int16, sparse=True), strict=True))
        self.weights = prod(numbers.dirichlet([2.0] * size)[self._noise[key]] for key, size in sizes.items()).ravel()
        self._hidden = {node: [pair for pair in sorted(graph.bidirected) if node in pair] for node in graph.nodes}
        self._responses = {}
        for node in graph.nodes:
            table = numbers.integers(0, 2, (NOISE_VALUES, 2 ** len(graph.parents(node) + self._hidden[node])))
            table[0], table[1] = 0, 1  # two noise values ignore the causes, which keeps every value possible
            self._responses[node] = table.astype(np.int16)
        self.factual = self.world({})

    def world(self, setting):
        """Each unit's values under an intervention. A treatment shows its natural value, as in a SWIG."""
        values = {}
        setting = {node: np.reshape(value, self._shape) if np.ndim(value) else value for node, value in setting.items()}
        for node in self.graph.nodes:
            causes = [setting.get(parent, values[parent]) for parent in self.graph.parents(node)]
            causes += [self._noise[pair] for pair in self._hidden[node]]
            column = sum(np.asarray(cause, dtype=np.int16) << place for place, cause in enumerate(causes))
            values[node] = self._responses[node][self._noise[node], column]
        return {node: np.broadcast_to(value, self._shape).ravel() for node, value in values.items()}

    def units(self, values, event):
        chosen = np.ones(len(self.weights), dtype=bool)
        for node, value in event.items():
            chosen &= values[node] == value
        return chosen

    def chance(self, units, among=True):
        return self.weights[units & among].sum() / (1.0 if among is True else self.weights[among].sum())

    def observed(self):
        """The joint distribution of the factual variables, one axis a node."""
        cells = np.ravel_multi_index([self.factual[node] for node in self.graph.nodes], [2] * len(self.graph.nodes))
        return np.bincount(cells, self.weights, 2 ** len(self.graph.nodes)).reshape([2] * len(self.graph.nodes))


def settings(names):
    names = sorted(names)
    return (dict(zip(names, values, strict=True)) for values in product((0, 1), repeat=len(names)))


class Evaluator:
    """Evaluates a formula's tree using only what a study can see, and checks its scopes on the way."""

    def __init__(self, model, selected=(), population_data=(), rules=None):
        """`rules` gives a treatment's chance of 1 under the plan, from the values that it reads."""
        self._graph, self._joint, self._rules = model.graph, model.observed(), rules
        self._selected, self._population_data = set(selected), set(population_data)

    def _mass(self, event):
        return self._joint[tuple(event.get(node, slice(None)) for node in self._graph.nodes)].sum()

    def value(self, tree, scope):
        """`scope` maps each symbol to its variable and value."""
        match tree["op"]:
            case "prob":
                return self._probability(tree, scope)
            case "sum":
                symbols = {term["symbol"]: term["variable"] for term in tree["over"]}
                assert len(symbols) == len(tree["over"])
                assert not symbols.keys() & scope.keys()
                bindings = ({key: (symbols[key], value) for key, value in it.items()} for it in settings(symbols))
                return sum(self.value(tree["term"], scope | binding) for binding in bindings)
            case "product":
                return prod(self.value(term, scope) for term in tree["terms"])
            case "add":
                return sum(self.value(term, scope) for term in tree["terms"])
            case "plan":
                ((treatment, value),) = (scope[term["symbol"]] for term in tree["of"])
                chance = self._rules[treatment](dict(scope[term["symbol"]] for term in tree["given"]))
                return chance if value else 1 - chance
            case "ratio":
                return self.value(tree["numerator"], scope) / self.value(tree["denominator"], scope)
            case "constant":
                return tree["value"]
        raise AssertionError(tree["op"])

    def _probability(self, tree, scope):
        terms = tree["of"] + tree["given"]
        variables = {term["variable"] for term in terms}
        assert all(scope[term["symbol"]][0] == term["variable"] for term in terms)
        assert len(variables) == len(terms)
        assert not variables & (self._graph.latent | self._selected)
        if self._selected and not tree["selected"]:
            assert variables <= self._population_data
        given = dict(scope[term["symbol"]] for term in tree["given"])
        given |= dict.fromkeys(self._selected if tree["selected"] else (), 1)
        return self._mass(given | dict(scope[term["symbol"]] for term in tree["of"])) / self._mass(given)

    def table(self, formula):
        """For each setting of the free terms: their values by role, and the formula's value."""
        free = {term["symbol"]: term for term in formula["free"]}
        assert len(free) == len(formula["free"])
        for values in settings(free):
            roles = {}
            for symbol, value in values.items():
                roles.setdefault(free[symbol]["role"], {})[free[symbol]["variable"]] = value
            scope = {symbol: (free[symbol]["variable"], value) for symbol, value in values.items()}
            yield roles, self.value(formula["tree"], scope)


def effect_error(study, formula, rng):
    """The largest gap between a formula and the effect that it claims to be, in one random model."""
    model = Model(study.graph, rng)
    among = model.units(model.factual, dict.fromkeys(study.selected if study.target == "selected" else (), 1))
    known = study.population_data if study.target == "population" else ()
    worlds, errors = {}, []
    for roles, value in Evaluator(model, study.selected, known).table(formula):
        assert roles["treatment"].keys() == set(study.treatments)
        assert roles["outcome"].keys() == set(study.outcomes)
        if (key := tuple(roles["treatment"].items())) not in worlds:
            worlds[key] = model.world(roles["treatment"])
        condition = among & model.units(worlds[key], roles.get("given", {}))
        errors.append(abs(value - model.chance(model.units(worlds[key], roles["outcome"]), condition)))
    return max(errors)
