"""Tests of conditional independence, by the generalised covariance measure (Shah and Peters 2020).

Regress both variables on what is given. If they are independent given it, their residuals are uncorrelated. The bias
is the product of the two regressions' errors, so the level survives fits that are only nearly right.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import scipy

from singleworld.core.lazy import lazy
from singleworld.core.problems import listed, quoted
from singleworld.data.dataset import MOST_CATEGORIES, Dataset, Variable
from singleworld.data.regression import cross_products, fit
from singleworld.data.samples import Array

_FEWEST_UNITS = 30
_UNITS_A_COLUMN = 5
_MOST_COLUMNS = 200
_MOST_CODES = 60
_MOST_CELLS = 40_000_000
_FIXED = 1e-8  # a share of variance that is rounding error


class Dependence(NamedTuple):
    p_value: float
    strength: float  # the largest canonical correlation of the residuals


class Untestable(Exception):
    """Its text says why."""


class Given:
    """The tests that share a conditioning set, and so their regressions."""

    def __init__(
        self, data: Dataset, names: Sequence[str], free_of: Sequence[str] = (), partial: Sequence[str] = ()
    ) -> None:
        """Only the rows count where each of `free_of` is 0, and each of `partial` is recorded."""
        self._everyone, self._names, self._free_of, self._partial = data, names, free_of, partial
        self._residuals: dict[str, Array] = {}

    def test(self, x: str, y: str) -> Dependence:
        names = [x, y, *self._names, *self._free_of]
        if absent := [name for name in names if name not in self._everyone.variables]:
            raise Untestable(f"The data have no column for {listed(absent)}. Add one to have this tested.")
        data = self._data
        if gaps := [name for name in names if np.isnan(data.variables[name].values).any()]:
            raise Untestable(
                f"Some cells of {listed(gaps)} are missing, and dropping those rows can itself create a dependence. "
                "Mark such a variable as in `BMI [missing=R]`."
            )
        if data.units < _FEWEST_UNITS or data.units < _UNITS_A_COLUMN * self._width:
            raise Untestable("There are too few rows for this test.")
        one, other = self._whitened(x), self._whitened(y)
        products = (one[:, :, None] * other[:, None, :]).reshape(len(one), -1)
        total = data.mass @ products
        spreads, axes = np.linalg.eigh(_variance_of_total(data, products))
        # Rare levels and skew make that variance too small by chance, so it may not fall below its plain value.
        spreads = np.maximum(spreads, (data.mass**2 / data.counts).sum()) * data.units / (data.units - self._width)
        strength = np.linalg.norm(total.reshape(one.shape[1], -1), 2) / data.mass.sum()
        return Dependence(
            float(scipy.special.chdtrc(len(total), ((total @ axes) ** 2 / spreads).sum())), min(float(strength), 1)
        )

    @lazy
    def _data(self) -> Dataset:
        data = self._everyone
        unfit = [data.variables[name].values == 1 for name in self._free_of]
        unfit += [np.isnan(data.variables[name].values) for name in self._partial]
        return data.take(~np.any(unfit, axis=0)) if unfit else data

    def _whitened(self, name: str) -> Array:
        """The residuals, as uncorrelated columns of variance 1."""
        if name not in self._residuals:
            residuals, mass = self._residuals_of(self._data.variables[name]), self._data.mass
            spreads, axes = np.linalg.eigh(cross_products(residuals, mass) / mass.sum())
            self._residuals[name] = residuals @ axes[:, spreads > _FIXED] / np.sqrt(spreads[spreads > _FIXED])
        if not self._residuals[name].size:
            raise Untestable(f"{quoted(name)} does not vary{' once the rest is given' * bool(self._names)}.")
        return self._residuals[name]

    def _residuals_of(self, variable: Variable) -> Array:
        columns = self._columns if self._strata is None else None
        if not variable.is_measurement:
            places = variable.places
            commonest = np.argsort(-np.bincount(places, self._data.mass), kind="stable")
            levels = commonest[: max(1, min(len(commonest), MOST_CATEGORIES) - 1)]  # the rest are pooled
            return np.column_stack([self._residual(1.0 * (places == it), columns, logistic=True) for it in levels])
        values = _standardised(variable.values)
        if columns is not None and len(self._names) > 1:
            columns = np.column_stack([columns, *self._link(values)])
        residual = self._residual(values, columns)
        # Its size shows a U-shaped dependence, which has no correlation.
        return np.column_stack([residual, self._residual(np.abs(residual), columns)])

    def _residual(self, values: Array, columns: Array | None, logistic: bool = False) -> Array:
        mass, strata = self._data.mass, self._strata
        if columns is None:
            assert strata is not None
            return np.asarray(values - (np.bincount(strata, mass * values) / np.bincount(strata, mass))[strata])
        return np.asarray(values - fit(columns, values, mass, logistic).predict(columns))

    def _link(self, values: Array) -> list[Array]:
        """A spline in the linear prediction, for causes that multiply or saturate together."""
        plain = self._columns[:, : 1 + sum(map(_plain_width, self._variables))]
        index = Variable(fit(plain, values, self._data.mass, logistic=False).linear(plain).round(9))
        return _spline(index, self._data.counts, self._knots) if index.is_measurement else []

    @lazy
    def _variables(self) -> list[Variable]:
        return [self._data.variables[name] for name in self._names]

    @lazy
    def _knots(self) -> int:
        return min(max(0, round(self._data.units**0.25) - 3), 12, max(1, 60 // len(self._names) - 3))

    @lazy
    def _width(self) -> int:
        return self._columns.shape[1] if self._strata is None else int(self._strata.max()) + 1

    @lazy
    def _strata(self) -> Array | None:
        """Each row's stratum, if what is given has few enough. Their means then need no model."""
        if any(it.is_measurement for it in self._variables):
            return None
        strata = self._data.strata(self._names)
        return None if self._names and _UNITS_A_COLUMN * (strata.max() + 1) > self._data.units else strata

    @lazy
    def _columns(self) -> Array:
        """A spline or indicators for each variable, and the products of pairs where the rows allow."""
        data, variables, knots = self._data, self._variables, self._knots
        most = min(_MOST_COLUMNS, _MOST_CELLS // len(data.rows))
        if sum(_plain_width(it) + (knots + 2) * it.is_measurement for it in variables) > most:
            raise Untestable("What is given has too many variables or levels for a regression on these rows.")
        plain = [_plain(it) for it in variables]
        curves = [_spline(it, data.counts, knots) for it in variables if it.is_measurement]
        pairs = [(a, b) for one, other in combinations(plain, 2) for a in one for b in other]
        spare = min(most, data.units // (2 * _UNITS_A_COLUMN)) - 1 - sum(map(len, plain + curves))
        pairs = pairs if len(pairs) <= spare else []
        spare -= len(pairs)
        # Whole numbers may be codes, which no curve follows. With an intercept and a line, these span their levels.
        for place, it in enumerate(it for it in variables if it.is_measurement):
            more = len(it.distinct) - 2 - len(curves[place])
            if len(it.distinct) <= _MOST_CODES and more <= spare and not (it.distinct % 1).any():
                curves[place], spare = [it.values == level for level in it.distinct[2:]], spare - more
        columns = [np.ones(len(data.rows)), *(column for block in plain + curves for column in block)]
        return np.array(columns + [a * b for a, b in pairs]).T


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any false rejection is the level, however the tests are related (Holm 1979)."""
    order, adjusted = np.argsort(p_values), np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return [*map(float, np.minimum(adjusted, 1))]


def _variance_of_total(data: Dataset, columns: Array) -> Array:
    """Of the weighted sums of columns whose mean is 0."""
    if data.clusters is None:
        return cross_products(columns, data.mass**2 / data.counts)
    totals = np.array([np.bincount(data.clusters, data.mass * column) for column in columns.T])
    return np.asarray(totals @ totals.T)


def _standardised(values: Array) -> Array:
    return np.asarray((values - values.mean()) / values.std())


def _plain_width(variable: Variable) -> int:
    return 1 if variable.is_measurement else len(variable.distinct) - 1


def _plain(variable: Variable) -> list[Array]:
    if not variable.is_measurement:
        return [variable.values == level for level in variable.distinct[1:]]
    return [_standardised(variable.values)]


def _spline(variable: Variable, counts: Array, knots: int) -> list[Array]:
    """With an intercept and a line, these span the cubic splines with knots at the quantiles."""
    values, (low, high) = variable.values, variable.distinct[[0, -1]]
    inner = np.quantile(values, np.linspace(0, 1, knots + 2), weights=counts, method="inverted_cdf")
    edges = np.concatenate([[low] * 3, np.unique(inner), [high] * 3])
    return [*scipy.interpolate.BSpline.design_matrix(values, edges, 3).toarray().T[2:]]
