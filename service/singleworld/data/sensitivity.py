"""How strong a hidden common cause must be to explain an estimate away.

The E-value is from VanderWeele and Ding (2017). The robustness value and its benchmark are from Cinelli and Hazlett
(2020), and are exact for the treatment's coefficient in a linear regression.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from singleworld.core.budget import check_time
from singleworld.data.dataset import Dataset
from singleworld.data.intervals import Mean, difference
from singleworld.data.regression import blocks
from singleworld.data.results import Difference
from singleworld.data.samples import Array
from singleworld.data.terms import MOST_COLUMNS, default_terms, matrix, width

_LOG_RATIO_PER_DEVIATION = 0.91
_NOTHING_LEFT = 1e-9


def e_value(ratio: float) -> float:
    ratio = max(ratio, 1 / ratio)
    return ratio + math.sqrt(ratio) * math.sqrt(ratio - 1)


def e_value_of_interval(low: float, high: float) -> float:
    """That of the end nearer to no effect."""
    return 1.0 if low <= 1 <= high else e_value(low if low > 1 else high)


def approximate_ratios(differences: Sequence[float], outcome: Array, mass: Array) -> list[float]:
    """The risk ratios that differences in this outcome's mean stand for. None, if it never varies."""
    deviation = math.sqrt(np.cov(outcome, aweights=mass, ddof=0))
    logs = [_LOG_RATIO_PER_DEVIATION * it / deviation for it in differences if deviation]
    return [math.exp(min(max(it, -300), 300)) for it in logs]


def robustness_value(cohens_f: float) -> float:
    return (math.sqrt(cohens_f**4 + 4 * cohens_f**2) - cohens_f**2) / 2


class Bound(NamedTuple):
    """What a hidden cause as strong as a covariate could do. Shares are of the variance that is otherwise left."""

    treatment_share: float
    outcome_share: float
    bias: float  # infinite if it could explain all of the treatment


class LinearModel:
    """The outcome on the treatment and the covariates' terms, held as their covariances."""

    def __init__(self, covariances: Array, owners: Sequence[str]) -> None:
        """The treatment and the outcome come last. `owners` has the covariate of each other column."""
        deviations = np.sqrt(np.maximum(np.diag(covariances), 0))
        scales = np.where(deviations > 0, deviations, 1)
        self._owners, self._correlations = owners, covariances / np.outer(scales, scales)
        self._treatment_left, self._outcome_left, slope = self._left()
        self.is_degenerate = min(self._treatment_left, self._outcome_left) < _NOTHING_LEFT
        self._units = float(scales[-1] / scales[-2])
        self.coefficient = slope * self._units

    @property
    def robustness_value(self) -> float:
        return robustness_value(self.coefficient / self._scale)

    def bound(self, covariate: str) -> Bound:
        """Their section 4.4, with k = 1."""
        treatment_left, outcome_left, _ = self._left(without=covariate)
        of_treatment = max(treatment_left / self._treatment_left - 1, 0)
        of_outcome = max(outcome_left / self._outcome_left - 1, 0)
        if of_treatment >= 1:
            return Bound(1, min(of_outcome, 1), math.inf)
        of_outcome = min(of_outcome * (1 + of_treatment) / (1 - of_treatment), 1)
        return Bound(of_treatment, of_outcome, self._scale * math.sqrt(of_outcome * of_treatment / (1 - of_treatment)))

    @property
    def _scale(self) -> float:
        return self._units * math.sqrt(self._outcome_left / self._treatment_left)

    def _left(self, without: str | None = None) -> tuple[float, float, float]:
        """The shares of variance left in the treatment and then in the outcome, and the standardised slope."""
        check_time()
        kept, whole = [at for at, it in enumerate(self._owners) if it != without], self._correlations
        cross = whole[kept, -2:]
        left = whole[-2:, -2:] - cross.T @ np.linalg.pinv(whole[np.ix_(kept, kept)], 1e-11, hermitian=True) @ cross
        slope = left[0, 1] / max(left[0, 0], _NOTHING_LEFT)
        return float(left[0, 0]), float(left[1, 1] - slope * left[0, 1]), float(slope)


def linear_model(data: Dataset, treatment: Array, outcome: Array, covariates: Sequence[str]) -> LinearModel | None:
    """None if it would have too many columns, or leave no variance to explain."""
    terms = default_terms({name: data.variables[name] for name in covariates})
    if width(terms, data.variables) > min(MOST_COLUMNS, data.units) - 2:
        return None
    owners = [term[0].variable for term in terms for _ in range(width([term], data.variables) - 1)]
    shares, moments, origin = data.mass / data.mass.sum(), np.zeros((len(owners) + 3,) * 2), None
    for rows in blocks(len(outcome)):
        values = {name: data.variables[name].values[rows] for name in covariates}
        block = matrix([*terms, (), ()], data.variables, values, len(outcome[rows]))  # with two columns to fill
        block[:, -2], block[:, -1] = treatment[rows], outcome[rows]
        origin = block[0, 1:].copy() if origin is None else origin  # so that large means cost no digits
        block[:, 1:] -= origin
        block *= np.sqrt(shares[rows, None])
        moments += block.T @ block
    model = LinearModel(moments[1:, 1:] - np.outer(moments[0, 1:], moments[0, 1:]), owners)
    return None if model.is_degenerate else model


def stratified(
    data: Dataset, treatment: str, codes: Sequence[float], outcome: str, covariates: Sequence[str]
) -> Difference:
    """The risks standardised over strata, for their ratio, which an exact evaluation does not give."""
    strata, observed, means = data.strata(covariates), data.variables[outcome].values, []
    for code in codes:
        treated = data.variables[treatment].values == code
        size, followed, events = (
            np.bincount(strata, data.mass * it)[strata] for it in (1, treated, treated * observed)
        )
        terms = events / followed + treated * size / followed * (observed - events / followed)
        means.append(Mean(mean := float(np.average(terms, weights=data.mass)), terms - mean))
    return difference(data, means[0], means[1], True)
