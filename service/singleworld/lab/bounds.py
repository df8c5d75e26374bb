"""Bounds on a contrast that the graph does not identify. They take the sample's frequencies as exact."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from singleworld.lab.evaluation import Array, Sample, Setting

_ROUNDING = 1e-12


class Bounds(NamedTuple):
    low: float
    high: float
    method: str
    instrument: str | None = None


def outcome_range(sample: Sample, outcome: str) -> tuple[float, float]:
    levels = sample.levels[outcome]
    return (0, 1) if {*levels} <= {0, 1} else (min(levels), max(levels))


def natural_bounds(sample: Sample, settings: Sequence[Setting], outcome: str) -> Bounds:
    """Manski 1990: a unit that had another treatment could have had any outcome."""
    tables = [_chances(sample, setting, outcome, [{}]) for setting in settings]
    return Bounds(*_manski(sample, outcome, tables), "natural")


def instrument_bounds(sample: Sample, settings: Sequence[Setting], outcome: str, instrument: str) -> Bounds | None:
    """None when the data break Pearl's instrumental inequality. There is one treatment."""
    arms = [{instrument: level} for level in sample.levels[instrument]]
    first, second = tables = [_chances(sample, setting, outcome, arms) for setting in settings]
    if any(table.max(axis=0).sum() > 1 + _ROUNDING for table in tables):
        return None
    binary_treatment = (sample.matches(settings[0]) | sample.matches(settings[1])).all()
    if not binary_treatment or len(sample.levels[outcome]) != 2:
        return Bounds(*_manski(sample, outcome, tables), "instrument", instrument)
    least, most = outcome_range(sample, outcome)
    low = 1 - _at_most(first, second, 0) - _at_most(second, first, 1)
    high = _at_most(first, second, 1) + _at_most(second, first, 0) - 1
    return Bounds(min(low, high) * (most - least), high * (most - least), "balke-pearl", instrument)


def _chances(sample: Sample, setting: Setting, outcome: str, arms: Sequence[Setting]) -> Array:
    """P(setting, outcome | arm), with a row for each arm and a column for each level of the outcome."""
    codes, size, treated = sample.codes[outcome], len(sample.levels[outcome]), sample.matches(setting)
    weights = (sample.counts * sample.matches(arm) for arm in arms)
    return np.array([np.bincount(codes, within * treated, size) / within.sum() for within in weights])


def _manski(sample: Sample, outcome: str, tables: Sequence[Array]) -> tuple[float, float]:
    """Each outcome is at least as likely under a setting as it is, jointly with that setting, in any arm."""
    least, most = outcome_range(sample, outcome)
    known = [table.max(axis=0) for table in tables]
    seen = float((known[0] - known[1]) @ np.array(sample.levels[outcome], float))
    first, second = (max(0.0, float(1 - chances.sum())) for chances in known)
    return seen + first * least - second * most, seen + first * most - second * least


def _at_most(treated: Array, others: Array, level: int) -> float:
    """The sharp upper bound on P(Y(a) = level): Balke and Pearl's, in the form of Richardson and Robins 2014."""
    hits = treated[:, level]
    pairs = permutations(range(len(hits)), 2)
    across = (hits[one] + others[one, 0] + hits[other] + others[other, 1] for one, other in pairs)
    return float(min(*(hits + others.sum(axis=1)), *across))
