"""The check of `misfit.py` for a predictor that a trial's models read at many visits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from singleworld.data.dataset import Dataset
from singleworld.data.misfit import Bias, Weighted, bias_of_arms, misfit
from singleworld.data.samples import Array


class Visit(NamedTuple):
    name: str  # of the predictor then
    rows: Array  # those who have followed the plan so far
    weights: Array  # that they bring along
    step: Weighted  # by this visit alone


def misfit_over_visits(people: Dataset, series: str, visits: Sequence[Visit], error: float) -> str | None:
    """Small biases add up, so all visits are judged together, in the same groups."""
    if not (visits := [it for it in visits if people.variables[it.name].is_measurement]):
        return None
    bare, variables = replace(people, variables={}, clusters=None), [people.variables[it.name] for it in visits]
    values = np.concatenate([variable.values[it.rows] for variable, it in zip(variables, visits, strict=True)])
    pooled = bare.take(np.concatenate([it.rows for it in visits]))
    pooled = replace(pooled, variables={series: replace(variables[0], values=values)})

    def bias_in(groups: Array) -> Bias:
        size, variance = 0.0, 0.0
        for visit, part in zip(visits, np.split(groups, np.cumsum([len(it.rows) for it in visits])), strict=False):
            entered = bare.take(visit.rows)
            entered = replace(entered, weights=entered.mass / entered.counts * visit.weights)
            bias, share = bias_of_arms(entered, [visit.step], part), entered.mass.sum() / people.mass.sum()
            size, variance = size + share * bias.size, variance + share**2 * bias.variance
        return Bias(size, variance)

    return misfit(pooled, [series], bias_in, error)
