"""The numeric parts of an `estimate` answer, with warnings of what in the data may mislead."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from singleworld.core.budget import check_time
from singleworld.core.problems import invalid, listed, quoted
from singleworld.data.bounds import (
    LEAST_ARM,
    Bounds,
    Instrument,
    Refuted,
    instrument_bounds,
    natural_bounds,
    outcome_range,
)
from singleworld.data.cells import TRUTHS
from singleworld.data.dataset import Dataset
from singleworld.data.evaluation import Mean, NotEvaluable, PlugIn, Positivity, contrast, in_words
from singleworld.data.samples import Sample, Setting
from singleworld.graph.spelling import spelt_alike

Warn: TypeAlias = Callable[[str, str], None]

_FEW_ROWS = 5
_MOST_PRIOR_ROWS = 8


def strata(data: Dataset, needed: Sequence[str]) -> Sample:
    """Of the needed variables, and of any other that is complete and discrete."""
    data.require_complete(needed)
    if continuous := [name for name in needed if not data.is_discrete(name)]:
        raise invalid(
            f"{quoted(continuous[0])} looks continuous. The effect is not identified, and bounds need strata. "
            "Group it into a few levels."
        )
    complete = (name for name, it in data.variables.items() if not np.isnan(it.values).any())
    return data.sample(filter(data.is_discrete, complete))


def checked_settings(data: Dataset, settings: Sequence[Setting], outcome: str, warn: Warn) -> list[Setting]:
    """The settings as the data code them."""
    labelled = {name: it.labels for name, it in data.variables.items() if it.labels is not None}
    if outcome in labelled:
        raise invalid(
            f"The outcome {quoted(outcome)} holds text, which has no mean. Code it as numbers, such as 0, 1, "
            "with no units or thousands separators."
        )
    if np.array_equal(data.variables[outcome].distinct, [1, 2]):
        raise invalid(
            f"The outcome {quoted(outcome)} holds only 1 and 2, which does not say which is the event, and so leaves "
            "the sign open. Code the event as 1, and its absence as 0."
        )
    for name in sorted(labelled):
        if spelt_alike([label.replace("\0", " ") for label in labelled[name]]):  # a name never holds a NUL
            warn(
                "similar-labels",
                f"Labels of {quoted(name)} that differ only in case, accents, spaces or punctuation were kept apart.",
            )
    coded: list[Setting] = [
        {name: value if name in labelled else TRUTHS.get(str(value).lower(), value) for name, value in it.items()}
        for it in settings
    ]
    if coded[0] == coded[1]:
        raise invalid("The two settings in `contrast` are the same. Change one.")
    for name in coded[0]:
        if any(isinstance(setting[name], str) != (name in labelled) for setting in coded):
            kind = "labels" if name in labelled else "numbers"
            raise invalid(f"The column {quoted(name)} holds {kind}. Name two of them in `contrast`.")
        variable = data.variables[name]
        named = np.isin(variable.values, [variable.code_of(setting[name]) for setting in coded])
        others = 0 if variable.is_measurement else int(data.counts[~named & ~np.isnan(variable.values)].sum())
        if coded[0][name] != coded[1][name] and others:
            warn(
                "other-treatment-values",
                f"In {others:,} of the rows, {quoted(name)} has a value that `contrast` does not name. They count as "
                "part of the population, so remove any that are totals or codes for a missing value.",
            )
    return coded


def estimated(
    formula: PlugIn,
    sample: Sample,
    settings: Sequence[Setting],
    outcome: str,
    warn: Warn,
    *,
    seed: int,
    resamples: int,
    selected: bool,
) -> tuple[float, list[float]]:
    """The estimate and its 95% interval. Raises `Positivity` for a stratum that has no rows."""
    rng = np.random.default_rng(seed)
    try:
        estimate, _ = contrast(formula, sample, settings, outcome, rng, 0, selected)
        _, replicates = contrast(formula, _with_prior(sample, outcome), settings, outcome, rng, resamples, selected)
    except Positivity:
        raise
    except NotEvaluable as failure:
        raise invalid(str(failure)) from None
    try:
        for setting in settings:
            Mean(formula, sample, setting, outcome, least=_FEW_ROWS).at(sample.counts[:, None])
    except Positivity as thin:
        warn(
            "sparse-stratum",
            f"Fewer than {_FEW_ROWS} rows have {in_words(thin.stratum) or 'been sent'}, so the interval may be too "
            "narrow.",
        )
    # These quantiles hold 95% on average however few the replicates; numpy's default holds less.
    low, high = np.quantile(replicates, [0.025, 0.975], method="weibull").tolist()
    interval = [min(low, estimate), max(high, estimate)]
    if np.ptp(replicates) < 1e-12:
        warn("no-variation", "Every resample gave the same value, so the interval says nothing of sampling error.")
    return estimate, interval


def _with_prior(sample: Sample, outcome: str) -> Sample:
    """Jeffreys's half row at each end of the outcome's range, in each stratum that has rows.

    Without it a small stratum whose outcomes agree looks certain. The total is capped, or many strata would add a bias.
    """
    strata, ends = sample.margin(sample.levels.keys() - {outcome}), outcome_range(sample, outcome)
    levels, size = sorted({*sample.levels[outcome], *ends}), len(strata.counts)
    codes = {name: np.concatenate([sample.codes[name], column, column]) for name, column in strata.codes.items()}
    codes[outcome] = np.searchsorted(levels, np.concatenate([sample.values(outcome), np.repeat(ends, size)]))
    prior = np.full(2 * size, min(0.5, _MOST_PRIOR_ROWS / (2 * size)))
    return sample.with_cells({**sample.levels, outcome: levels}, codes, prior)


def bounded(
    sample: Sample, settings: Sequence[Setting], outcome: str, warn: Warn, instruments: Sequence[Instrument]
) -> Bounds:
    if outcome_range(sample, outcome) != (0, 1):
        warn("outcome-range", f"The bounds assume that {quoted(outcome)} cannot leave the range that the data show.")
    found, lacking, thin, refuted = [], [], [], []
    for instrument in instruments:
        check_time()
        if len(sample.levels.get(instrument.name, ())) != 2 or {*instrument.given} - sample.levels.keys():
            lacking.append(instrument)
            continue
        try:
            if bounds := instrument_bounds(sample, settings, outcome, instrument):
                found.append(bounds)
            else:
                thin.append(instrument.name)
        except Refuted:
            refuted.append(instrument.name)
    if lacking:
        warn(
            "instrument-unused",
            f"The bounds do not use {listed([it.name for it in lacking])}. {_needs(sample, lacking)}",
        )
    if thin:
        warn(
            "instrument-unused",
            f"The bounds do not use {listed(thin)}: no stratum of the variables that make it an instrument has "
            f"{LEAST_ARM} rows at each of its values. Merge their levels.",
        )
    if refuted:
        warn(
            "instrumental-inequality",
            f"The instrumental inequality fails for {listed(refuted)}: unless that is sampling error, the graph is "
            "wrong. The bounds do not use such an instrument.",
        )
    return min(found, key=lambda it: it.high - it.low) if found else natural_bounds(sample, settings, outcome)


def _needs(sample: Sample, instruments: Sequence[Instrument]) -> str:
    columns = {
        "binary": [it.name for it in instruments if len(sample.levels.get(it.name, ())) != 2],
        "discrete": sorted({name for it in instruments for name in it.given} - sample.levels.keys()),
    }
    needs = (f"a complete, {kind} column for {listed(names)}" for kind, names in columns.items() if names)
    return f"They could be narrower with {', and '.join(needs)}."
