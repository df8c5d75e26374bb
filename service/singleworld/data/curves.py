"""The risk over time under one plan, by iterated regressions with a doubly robust update.

Going forward, each stage keeps those who follow the plan, and divides their weight by their chance of doing so. Going
back from each record of the outcome, each stage regresses the later risk on the history among its followers, and
shifts the intercept until their weighted residuals sum to 0 (Bang and Robins 2005; van der Laan and Gruber 2012).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy

from singleworld.core.budget import report_progress
from singleworld.core.problems import invalid, listed, quoted
from singleworld.data.dataset import MOST_CATEGORIES, Dataset, Variable
from singleworld.data.follow_up import FollowUp
from singleworld.data.misfit import Weighted
from singleworld.data.protocol import Protocol, Setting, Stage, StageModels
from singleworld.data.regression import fit
from singleworld.data.samples import Array
from singleworld.data.stage_terms import Regression, by_series
from singleworld.data.terms import Term
from singleworld.data.visit_misfit import Visit, misfit_over_visits
from singleworld.simulation.expressions import evaluate

LARGEST_LOGIT = 15.0  # a prediction of the risk is kept within this, so that the update can move it
_MOST_LEVERAGE = 0.75  # so that nobody's residual grows more than fourfold
RARE = 0.01  # a chance of following the plan
_FEWEST_TO_CHECK = 200  # effective followers. With fewer, chance alone looks like a poor fit.


class Risk(NamedTuple):
    """By one record of the outcome. A follower kept to the plan until then, or until an event."""

    estimate: float
    influence: Array  # of each person
    weighting: float
    followers: int
    events: int
    effective_size: float
    largest_weight: float
    unsupported: float  # the share of the plan's people who have met a history in which following it is `RARE`


class Curve(NamedTuple):
    risks: list[Risk]  # for each record of the outcome, until the followers run out
    models: list[StageModels]
    weights: Array  # of each person at the last of `risks`, and 0 for all but the followers
    misfit: str | None  # in words, a predictor that leaves confounding


class _Followed(NamedTuple):
    """A stage under a plan."""

    entered: Array  # the people who are at risk, and have followed the plan so far
    kept: Array  # which of them follow this stage too
    before: Array  # the weights of all who entered
    weights: Array  # of those kept
    unsupported: float
    weight_terms: Mapping[str, Sequence[Term]]
    regression: Regression  # of the risk, for all who entered


def curve(data: FollowUp, protocol: Protocol, plan: Mapping[str, Setting], label: str) -> Curve:
    report_progress(f"Fitting the weights of {label}")
    stages, risks = [*_forward(data, protocol, plan)], []
    places = {record.name: place for place, record in enumerate(protocol.records)}
    starts = [places[next(iter(stage.weights))] for stage in protocol.stages]
    used, residuals, misfit = list[_Followed](), list[Array](), None
    for end, record in enumerate(protocol.records):
        if record.role == "outcome":
            if (count := sum(start < end for start in starts)) > len(stages):
                break
            report_progress(f"Estimating the risk of {record.name} under {label}")
            risk, residuals = _backward(data, used := stages[:count], end)
            risks.append(risk)
    if used and risks[-1].effective_size >= _FEWEST_TO_CHECK:
        report_progress(f"Checking the models of {label}")
        misfit = _misfit(data.people, [*zip(protocol.stages, used, residuals, strict=False)], risks[-1])
    models = [StageModels(stage.weight_terms, stage.regression.terms) for stage in stages]
    return Curve(risks, models, _weights(used, len(data.ends)), misfit)


def _misfit(people: Dataset, stages: Sequence[tuple[Stage, _Followed, Array]], last: Risk) -> str | None:
    """The estimate's bias is a sum over the stages. Each adds that from the latest value of a series."""
    visits: dict[str, list[Visit]] = {}
    for stage, followed, residuals in stages:
        steps = np.zeros(len(followed.entered))
        steps[followed.kept] = followed.weights / followed.before[followed.kept]
        for series, names in by_series(stage.risk.names).items():
            visit = Visit(names[-1], followed.entered, followed.before, Weighted(steps, residuals))
            visits.setdefault(series, []).append(visit)
    error = np.sqrt(people.mass**2 / people.counts @ last.influence**2) / people.mass.sum()
    return next(filter(None, (misfit_over_visits(people, *it, error) for it in visits.items())), None)


def _forward(data: FollowUp, protocol: Protocol, plan: Mapping[str, Setting]) -> Iterator[_Followed]:
    people, places = data.people, {record.name: place for place, record in enumerate(protocol.records)}
    weights, unsupported = np.ones(len(data.ends)), 0.0
    flagged = np.zeros(len(data.ends), bool)
    for stage in protocol.stages:
        place = places[next(iter(stage.weights))]
        entered = np.flatnonzero((weights > 0) & (data.ends >= place))
        world, terms, before = dict(people.variables), {}, weights[entered]
        for name, model in stage.weights.items():
            world[name] = assigned = _assigned(name, plan[name], people, world, entered)
            rows = entered[weights[entered] > 0]
            follows = people.variables[name].values[rows] == assigned.values[rows]
            if not follows.any():
                return
            regression = Regression(people.variables, model, rows, np.ones(len(rows), bool), people.counts)
            columns, chances, terms[name] = regression.of_weights(follows), np.empty(len(rows)), regression.terms
            for level in np.unique(assigned.values[rows]):
                takes, meant = people.variables[name].values[rows] == level, assigned.values[rows] == level
                chances[meant] = fit(columns, takes.astype(float), people.mass[rows], True).predict(columns)[meant]
            rare = rows[(chances < RARE) & ~flagged[rows]]
            unsupported += people.mass[rare] @ weights[rare] / people.mass.sum()
            flagged[rare] = True
            weights[rows] = np.divide(weights[rows], chances, out=np.zeros(len(rows)), where=follows)
        kept = weights[entered] > 0
        regression = Regression(world, stage.risk, entered, kept, people.counts)
        yield _Followed(entered, kept, before, weights[entered[kept]], min(unsupported, 1), terms, regression)


def _backward(data: FollowUp, stages: Sequence[_Followed], end: int) -> tuple[Risk, list[Array]]:
    """Also each stage's residuals, for all who entered it."""
    mass, counts = data.people.mass, data.people.counts
    cases = data.cases & (data.ends <= end)
    risk, influence, residuals = cases.astype(float), np.zeros(len(mass)), list[Array]()
    for stage in reversed(stages):
        rows, later = stage.entered[stage.kept], risk[stage.entered]
        risk[stage.entered], leverage = _updated(stage, later[stage.kept], mass[rows], counts[rows])
        residuals.insert(0, later - risk[stage.entered])
        influence[rows] += stage.weights * residuals[0][stage.kept] / (1 - leverage)
    estimate, weights = float(np.average(risk, weights=mass)), _weights(stages, len(mass))
    return Risk(
        estimate=estimate,
        influence=influence + risk - estimate,
        weighting=float(np.average(cases, weights=mass * weights)),
        followers=int(counts @ (weights > 0)),
        events=int(counts @ (cases & (weights > 0))),
        effective_size=float((mass @ weights) ** 2 / ((mass * weights) ** 2 / counts).sum()),
        largest_weight=float(weights.max()),
        unsupported=float(stages[-1].unsupported) if stages else 0.0,
    ), residuals


def _weights(stages: Sequence[_Followed], size: int) -> Array:
    weights = np.ones(size)
    for stage in stages:
        weights[stage.entered] = 0
        weights[stage.entered[stage.kept]] = stage.weights
    return weights


def _updated(stage: _Followed, later: Array, mass: Array, counts: Array) -> tuple[Array, Array]:
    """The risk of all who entered the stage, and each follower's leverage on their own."""
    events = float(counts @ later)
    weights, columns = mass * stage.weights, stage.regression.of_risk(min(events, counts.sum() - events))
    fitted = columns[stage.kept]
    if columns.shape[1] == 1:
        risk, spread = np.full(len(columns), np.average(later, weights=weights)), np.ones(len(later))
    else:
        model, total = fit(fitted, later, mass, True), weights @ later
        linear = model.linear(columns).clip(-LARGEST_LOGIT, LARGEST_LOGIT)
        offset = linear[stage.kept]
        shift = scipy.optimize.brentq(
            lambda it: weights @ scipy.special.expit(offset + it) - total, -4 * LARGEST_LOGIT, 4 * LARGEST_LOGIT
        )
        risk, fitted = scipy.special.expit(linear + shift), fitted[:, model.used]
        spread = risk[stage.kept] * (1 - risk[stage.kept])
    # The regression and the shift each draw a prediction towards its own outcome, so residuals understate the errors.
    basis = scipy.linalg.qr(
        fitted * np.sqrt(mass * spread)[:, None], mode="economic", overwrite_a=True, check_finite=False
    )[0]
    in_fit, in_shift = np.einsum("ij,ij->i", basis, basis), weights * spread / (weights @ spread)
    return risk, np.minimum(1 - (1 - in_fit / counts) * (1 - in_shift / counts), _MOST_LEVERAGE)


def _assigned(name: str, setting: Setting, people: Dataset, world: Mapping[str, Variable], rows: Array) -> Variable:
    """What the plan gives each of `rows`."""
    variable, values = people.variables[name], np.full(len(people.rows), np.nan)
    if len(variable.distinct) > MOST_CATEGORIES:
        raise invalid(f"{quoted(name)} has more than {MOST_CATEGORIES} values, so few follow any plan. Group them.")
    if variable.labels is not None:
        if setting not in variable.labels:
            raise invalid(f"{quoted(name)} holds labels. In `contrast`, set it to one of {listed(variable.labels)}.")
        values[rows] = variable.labels.index(str(setting))
    elif isinstance(setting, str):
        raise invalid(f"{quoted(name)} holds numbers, and {quoted(setting)} is neither a number nor a rule.")
    elif isinstance(setting, list):
        read = {step: world[step] for step in setting if isinstance(step, str)}
        if labelled := [it for it in read if read[it].labels is not None]:
            raise invalid(f"The rule for {quoted(name)} reads {listed(labelled)}, which holds labels. Use numbers.")
        with np.errstate(all="ignore"):
            values[rows] = evaluate(setting, {it: read[it].values[rows] for it in read})
        if len(np.unique(values[rows])) > MOST_CATEGORIES or not np.isfinite(values[rows]).all():
            raise invalid(f"The rule for {quoted(name)} must give everyone one of its values, such as 0 or 1.")
    else:
        values[rows] = setting
    return replace(variable, values=values)
