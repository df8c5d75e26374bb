"""No spline follows a jump, as at a guideline's threshold. Where the outcome shows one, the models get a step."""

from collections.abc import Collection
from dataclasses import replace
from math import ceil

import numpy as np

from singleworld.core.budget import check_time
from singleworld.data.dataset import Dataset
from singleworld.data.fitted import Fitted
from singleworld.data.models import Analysis, uncensored
from singleworld.data.samples import Array
from singleworld.data.splines import basis
from singleworld.data.terms import Factor, variables_in

_BEYOND_CHANCE = 3.5  # standard errors. A needless step costs little.
_EDGE, _FEWEST = 0.05, 20  # the share of the units, and their number, on each side of a step
_MOST_CUTS = 5000


def with_steps(data: Dataset, analysis: Analysis, given: Collection[str]) -> Analysis:
    """At most one for each spline. The models of the roles `given` are the user's, and stay as they are."""
    design, outcome = analysis.design, analysis.models["outcome"]
    splines = [term[0] for term in outcome.terms if term[0].form == "spline"]
    if "outcome" in given or not splines:
        return analysis
    seen = uncensored(data, design)
    residuals = Fitted(data, outcome._replace(logistic=False), data.variables[design.outcome].values, seen).residuals
    if np.abs(residuals).max() <= 1e-6 * np.ptp(data.variables[design.outcome].distinct):
        return analysis
    cuts = {it.variable: _cut(data, it, residuals, seen) for it in splines}
    steps = [(Factor(name, "step", knots=(cut,)),) for name, cut in cuts.items() if cut is not None]
    models = {
        role: it._replace(terms=[*it.terms, *(step for step in steps if step[0].variable in variables_in(it.terms))])
        for role, it in analysis.models.items()
        if role not in given
    }
    return replace(analysis, models={**analysis.models, **models})


def _cut(data: Dataset, spline: Factor, residuals: Array, seen: Array) -> float | None:
    """Where a step would add most to the spline, by a robust score test, if that is beyond chance."""
    check_time()
    variable = data.variables[spline.variable]
    stride = ceil(len(variable.distinct) / _MOST_CUTS)
    places, values = variable.places // stride, variable.distinct[::stride]
    units, mass, scores, squares = (
        np.bincount(places, it * seen)
        for it in (data.counts, data.mass, data.mass * residuals, (data.mass * residuals) ** 2 / data.counts)
    )
    columns = np.column_stack([np.ones(len(values)), *basis(values, spline.knots)])
    columns /= np.maximum(np.abs(columns).max(axis=0), 1e-300)
    # For each cut, the spline that is nearest to its step. Only what is left of the step can be tested.
    nearest = (columns.T * mass).cumsum(axis=1).T @ np.linalg.pinv(columns.T * mass @ columns, 1e-13, hermitian=True)
    spread = columns.T * squares
    variances = squares.cumsum() + (nearest * (nearest @ (spread @ columns) - 2 * spread.cumsum(axis=1).T)).sum(axis=1)
    below = units.cumsum()
    usable = np.minimum(below, below[-1] - below) >= max(_EDGE * below[-1], _FEWEST)
    usable &= variances > 1e-9 * squares.sum()
    statistics = scores.cumsum() ** 2 / np.where(usable, variances, np.inf)
    if statistics[best := int(statistics.argmax())] <= _BEYOND_CHANCE**2:
        return None
    low, high = map(float, variable.distinct[(best + 1) * stride - 1 :][:2])
    return next((it for digits in range(17) if low <= (it := round((low + high) / 2, digits)) < high), low)
