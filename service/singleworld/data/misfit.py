"""Whether smooth terms leave confounding behind, as they can for numeric codes, a very long tail or a step.

A covariate is cut into groups. Wrong weights leave the groups unbalanced, and a wrong outcome model leaves them a mean
residual. The product of the two is a doubly robust estimate's bias, so it vanishes if either model is right.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import scipy

from singleworld.core.budget import check_time
from singleworld.core.problems import quoted
from singleworld.data.dataset import Dataset
from singleworld.data.samples import Array

_UNITS_A_CODE = 10
_MOST_CODES = 200
_QUANTILES = 20
_NEAR = 0.1  # the share of the units that count as near a dose
_BEYOND_CHANCE = 3  # standard errors of the bias itself
_BY_CHANCE = 0.001


class Bias(NamedTuple):
    size: float
    variance: float


class Weighted(NamedTuple):
    """Those who followed one setting. Each array has a value for every row."""

    weights: Array  # 0 for the rest
    residuals: Array


def misfit(data: Dataset, names: Iterable[str], bias_in: Callable[[Array], Bias], error: float) -> str | None:
    """In words, the covariate whose groups show the largest bias, if that is over half the estimate's `error`."""
    biases = {name: bias_in(_groups(data, name)) for name in names if data.variables[name].is_measurement}
    real = {name: abs(it.size) for name, it in biases.items() if it.size**2 > _BEYOND_CHANCE**2 * it.variance}
    if not (worst := max(real, key=real.__getitem__, default=None)) or real[worst] <= error / 2:
        return None
    return (
        f"The models do not fit {quoted(worst)}, and the bias that they leave would move the estimate by more "
        "than half its standard error."
    )


def bias_of_arms(data: Dataset, arms: Sequence[Weighted], groups: Array) -> Bias:
    """Of one arm's mean, or of two arms' difference."""
    shares = data.mass / data.mass.sum()
    everyone, bias, variance = np.bincount(groups, shares), 0.0, 0.0
    for sign, (weights, residuals) in zip((1, -1), arms, strict=False):
        weighted = shares * weights / (shares @ weights)
        followers = np.bincount(groups, weighted)
        divisor = np.where(followers > 0, followers, np.inf)
        centred = residuals - weighted @ residuals
        means, gaps = np.bincount(groups, weighted * centred) / divisor, everyone - followers
        bias += sign * float(gaps @ means)
        by_residuals = weighted * (centred - means[groups]) * (gaps / divisor)[groups]
        by_weights = (shares - weighted) * means[groups]
        variance += ((by_residuals**2 + by_weights**2) / data.counts).sum()
    return Bias(bias, variance)


def bias_of_doses(data: Dataset, doses: Array, outcomes: Array, span: float, groups: Array) -> Bias:
    """Over a `span` of doses, from the residuals of both: the part of their slope that lies between the groups."""
    totals = np.maximum(np.bincount(groups, data.mass), 1e-300)
    dose, outcome = ((np.bincount(groups, data.mass * it) / totals)[groups] for it in (doses, outcomes))
    scale = span * data.mass / (data.mass @ doses**2)
    variance = scale**2 / data.counts @ ((doses * outcome) ** 2 + (outcomes * dose) ** 2)
    return Bias(float(scale @ (dose * outcome)), float(variance))


def misses_the_curve(data: Dataset, doses: Array, residuals: Array, levels: Sequence[float], error: float) -> bool:
    """Whether the residuals near the two doses differ beyond chance, and by over half the estimate's `error`."""
    size, variance = 0.0, 0.0
    for sign, level in zip((1, -1), levels, strict=True):
        distance = np.abs(doses - level)
        near = data.mass * (distance <= np.quantile(distance, _NEAR, weights=data.counts, method="inverted_cdf"))
        shares = near / near.sum()
        size += sign * (mean := shares @ residuals)
        variance += shares**2 / data.counts @ (residuals - mean) ** 2
    return bool(size**2 > _BEYOND_CHANCE**2 * variance and abs(size) > max(error / 2, 1e-9))


def wavers(data: Dataset, name: str, residuals: Array, levels: Sequence[float], error: float) -> bool:
    """Whether the groups of doses around the two have mean residuals, which may cancel in `misses_the_curve`."""
    groups, doses = _groups(data, name), data.variables[name].values
    own = np.array([groups[np.abs(doses - level).argmin()] for level in levels])
    weighted = data.mass * residuals
    units, mass, sums, squares = (
        np.bincount(groups, it) for it in (data.counts, data.mass, weighted, weighted**2 / data.counts)
    )
    near = (np.abs(np.arange(len(units))[:, None] - own).min(axis=1) <= 2) & (units >= _UNITS_A_CODE) & (squares > 0)
    if not (np.abs(sums[near] / mass[near]) > max(error / 2, 1e-9)).any():
        return False
    return bool(scipy.special.chdtrc(near.sum(), (sums[near] ** 2 / squares[near]).sum()) < _BY_CHANCE)


def _groups(data: Dataset, name: str) -> Array:
    check_time()
    variable = data.variables[name]
    places = variable.places
    if len(variable.distinct) <= min(_MOST_CODES, data.units // _UNITS_A_CODE):
        return places
    below = np.bincount(places, data.counts).cumsum()
    edges = np.searchsorted(below / below[-1], np.arange(1, _QUANTILES) / _QUANTILES)
    return np.searchsorted(edges, np.arange(len(below)))[places]
