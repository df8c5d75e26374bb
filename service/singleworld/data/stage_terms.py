"""A trial's regressions. The graph gives the predictors, and the data say how rich a model can be."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import prod

import numpy as np

from singleworld.core.series import parts
from singleworld.data.dataset import Variable
from singleworld.data.protocol import Model
from singleworld.data.samples import Array
from singleworld.data.terms import Factor, Term, default_terms, matrix, parse_terms, width, written

_MOST_CELLS = 128
_FEWEST_IN_A_CELL = 30  # followers
_LATEST = 2  # values of a series. Only these may bend.
SPLINES = ((5, 10), (3, 3))  # the knots, and the events that each coefficient then needs


class Regression:
    """The columns of a model for some rows. It is fitted `among` some of them, which give the levels and knots."""

    def __init__(self, world: Mapping[str, Variable], model: Model, rows: Array, among: Array, counts: Array) -> None:
        self._values = {name: world[name].values[rows] for name in model.names}
        self._fitted = {name: replace(world[name], values=it[among]) for name, it in self._values.items()}
        self._size, self._counts = len(rows), counts[rows[among]]
        self._choices: list[tuple[list[Term], int]] = []  # richest first, with the events for each coefficient
        self._columns: Array | None = None
        self.terms: list[Term] = []  # of the last columns
        if model.terms is not None:
            parse_terms(text := written(model.terms), world, model.field)  # a logarithm must suit all who are predicted
            self._choices = [(parse_terms(text, self._fitted, model.field, self._counts), 0)]

    def of_weights(self, follows: Array) -> Array:
        """No predictor is left out, since the weights alone must remove the confounding."""
        followers = float(self._counts @ follows)
        self._choices = self._choices or self._defaults(followers / self._counts.sum(), summarise=False)
        return self._matrix(self._richest(min(followers, self._counts.sum() - followers)))

    def of_risk(self, events: float) -> Array:
        """With fewer events than columns, the model is an intercept alone."""
        self._choices = self._choices or self._defaults(1, summarise=True)
        terms = self._richest(events)
        return self._matrix(terms if events >= width(terms, self._fitted) else [])

    def _richest(self, events: float) -> list[Term]:
        return next(terms for terms, each in self._choices if each * width(terms, self._fitted) <= events)

    def _matrix(self, terms: list[Term]) -> Array:
        if self._columns is None or terms != self.terms:
            self.terms, self._columns = terms, matrix(terms, self._fitted, self._values, self._size)
        return self._columns

    def _defaults(self, share: float, summarise: bool) -> list[tuple[list[Term], int]]:
        varying = {name: it for name, it in self._fitted.items() if len(it.distinct) > 1}
        if saturated := _saturated(varying, self._counts * share):
            return [(saturated, 0)]
        latest, earlier = dict[str, Variable](), list[Term]()
        for names in by_series(varying).values():
            latest |= {name: varying[name] for name in names[-_LATEST:]}
            older = names[:-_LATEST]
            if summarise and older[1:] and all(varying[name].labels is None for name in older):
                earlier.append(self._mean(older))
            else:
                earlier += _lines({name: varying[name] for name in older})
        bent = [(default_terms(latest, self._counts, knots), each) for knots, each in SPLINES]
        return [(terms + earlier, each) for terms, each in (*bent, (_lines(latest), 0))]

    def _mean(self, names: Sequence[str]) -> Term:
        """It stands for a long history, as in a cumulative effect."""
        mean = f"mean of {names[0]} to {names[-1]}"
        self._values[mean] = np.mean([self._values.pop(name) for name in names], axis=0)
        self._fitted = {name: it for name, it in self._fitted.items() if name not in names}
        self._fitted[mean] = Variable(self._values[mean])
        return (Factor(mean),)


def by_series(names: Iterable[str]) -> dict[str, list[str]]:
    series: dict[str, list[str]] = {}
    for name in names:
        series.setdefault(found[0] if (found := parts(name)) else name, []).append(name)
    return series


def _lines(predictors: Mapping[str, Variable]) -> list[Term]:
    return [term for term in default_terms(predictors) if term[0].power == 1]


def _saturated(predictors: Mapping[str, Variable], counts: Array) -> list[Term]:
    """Every interaction, which assumes nothing, if the predictors are categories and no cell has just a few."""
    shape, main = [len(it.distinct) for it in predictors.values()], default_terms(predictors)
    if not main or len(main) > len(predictors) or prod(shape) > _MOST_CELLS:
        return []
    cells = np.ravel_multi_index([it.places for it in predictors.values()], shape)
    if np.bincount(cells, counts)[cells].min() < _FEWEST_IN_A_CELL:
        return []
    return [sum(chosen, ()) for size in range(len(main)) for chosen in combinations(main, size + 1)]
