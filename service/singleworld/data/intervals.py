"""Sandwich intervals, from each row's influence on an estimate (Stefanski and Boos 2002)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import scipy

from singleworld.data.dataset import Dataset
from singleworld.data.results import Difference, Quantity
from singleworld.data.samples import Array


class Mean(NamedTuple):
    value: float
    influence: Array  # the estimate's error is about the mean of this over the units


def standard_error(data: Dataset, influence: Array) -> float:
    shares = data.mass * influence / data.mass.sum()
    squares = shares**2 / data.counts if data.clusters is None else np.bincount(data.clusters, shares) ** 2
    return float(np.sqrt(squares.sum() * _draws(data) / (_draws(data) - 1)))


def difference(data: Dataset, first: Mean, second: Mean, binary: bool) -> Difference:
    def quantity(value: float, influence: Array, back: Callable[[float], float] = float) -> Quantity:
        margin = scipy.special.stdtrit(_draws(data) - 1, 0.975) * standard_error(data, influence)
        return Quantity(float(back(value)), [float(back(value - margin)), float(back(value + margin))])

    (one, on_one), (other, on_other) = first, second
    risk_ratio = odds_ratio = None
    if binary and 1e-9 < min(one, other) <= max(one, other) < 1 - 1e-9:
        risk_ratio = quantity(np.log(one / other), on_one / one - on_other / other, _exp)
        on_odds = on_one / (one * (1 - one)) - on_other / (other * (1 - other))
        odds_ratio = quantity(scipy.special.logit(one) - scipy.special.logit(other), on_odds, _exp)
    found, error = quantity(one - other, on_one - on_other), standard_error(data, on_one - on_other)
    means = [quantity(*first), quantity(*second)]
    return Difference(found.estimate, found.interval, error, means, risk_ratio, odds_ratio)


def _exp(power: float) -> float:
    return float(np.exp(min(power, 700)))  # JSON has no infinity


def _draws(data: Dataset) -> int:
    return data.units if data.clusters is None else int(data.clusters.max()) + 1
