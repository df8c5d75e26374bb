"""Risk curves against the truth: exactly in small discrete trials, and by simulation with continuous LDL."""

import random
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from singleworld import target_trial
from tests.helpers import refusal
from tests.oracles.cohorts import cohort, graph, true_risks
from tests.oracles.trials import RandomTrial, TrialModel

CONTRAST = {
    "always": ({"Statin": 1}, lambda *_: 1),
    "rule": ({"Statin[t]": "LDL[t] > 130 or Statin[t-1]"}, lambda ldl, on: (ldl > 130) | (on > 0)),
}


def whole_population(model):
    """A frequency table so large that it is the distribution itself."""
    table, nodes = model.observed(), model.graph.nodes
    cells = np.argwhere(table > 0)
    data = pd.DataFrame(np.where(cells == 2, np.nan, cells), columns=nodes).assign(n=(table[table > 0] * 1e14).round())
    return data.drop(columns=[*model.graph.latent])


@pytest.mark.parametrize("seed", range(6))
def test_both_estimators_are_exact_on_a_whole_population(seed):
    rng, checked = random.Random(seed), 0
    while checked < 12:
        visits = rng.choice([2, 2, 3])
        trial = RandomTrial(rng, visits, kinds="LAY" if visits == 3 else None)
        trial.reads = {node: [it for it in reads if it != node] for node, reads in trial.reads.items()}
        model, static = TrialModel(trial, rng), [{it: rng.randint(0, 1) for it in trial.treatments} for _ in range(2)]
        rules = {node: f"({' + '.join(['1', *reads])}) % 2" for node, reads in trial.reads.items()}
        fields = {"effect": trial.effect, "strategy": trial.strategy, "contrast": [static[0], static[1] | rules]}
        answer = target_trial(trial.document(), data=whole_population(model), counts="n", **fields)
        assert answer.ignorable == target_trial(trial.document(), **trial.fields()).ignorable
        if not answer.ignorable:
            assert answer.curve is None
            continue
        model.rules = {}
        truth = [model.risk(static[0])]
        model.rules = {
            node: lambda values, reads=reads: (1 + sum(values[it] for it in reads)) % 2
            for node, reads in trial.reads.items()
        }
        truth.append(model.risk(static[1]))
        assert answer.curve[-1].risks == pytest.approx(truth, abs=1e-6)
        assert answer.curve[-1].weighting.risks == pytest.approx(truth, abs=1e-6)
        checked += 1


@cache
def truth(visits, plan, bent, size):
    return true_risks(visits, CONTRAST[plan][1], size, bent=bent) - true_risks(visits, lambda *_: 0, size, bent=bent)


def simulated(runs, size, visits, plan="always", bent=(), population=400_000):
    """For each time: how often the interval covers the true difference, and the bias of each estimator."""
    true, contrast = truth(visits, plan, bent, population), [CONTRAST[plan][0], {"Statin": 0}]
    studies = (cohort(1 + run, size, visits, bent=bent) for run in range(runs))
    curves = [target_trial(graph(visits, bent), data=data, contrast=contrast).curve for data in studies]
    low, high, robust, weighted = np.array(
        [[(*it.interval, it.difference, it.weighting.difference) for it in curve] for curve in curves]
    ).transpose(2, 0, 1)
    return ((low <= true) & (true <= high)).mean(0), robust.mean(0) - true, weighted.mean(0) - true


@pytest.mark.parametrize(
    ("plan", "bent"), [("always", ()), ("always", ("weights",)), ("always", ("outcome",)), ("rule", ())]
)
def test_intervals_cover_the_truth(plan, bent):
    coverage, bias, _ = simulated(30, 2000, 3, plan, bent)
    assert coverage.min() >= 0.85
    assert np.abs(bias).max() < 0.012


def test_the_direct_effect_is_that_in_a_world_without_deaths():
    point = target_trial(graph(8), data=cohort(1, 60_000, 8), effect="direct").curve[-1]
    direct, total = (true_risks(8, lambda *_: 0, deaths=deaths)[-1] for deaths in (False, True))
    assert point.risk_intervals[1][0] < direct < point.risk_intervals[1][1]
    assert total < point.risk_intervals[1][0]


def two_visits(effect, size=30_000):
    """Treatment does nothing. The second confounder is a code from 0 to 19, whose `effect` is on both ends."""
    rng = np.random.default_rng(0)
    first, code = rng.normal(size=size), rng.integers(20, size=size)
    return pd.DataFrame(
        {"L_0": first, "A_0": rng.random(size) < expit(first), "L_1": code}
        | {name: rng.random(size) < expit(effect[code]) for name in ("A_1", "Y")}
    )


def test_a_later_predictor_that_the_models_miss_is_refused_until_it_has_terms():
    text = "for t in 0..1\nA[t] [exposure]; Y [outcome]; L[t] -> {A[t] Y}; A[t] -> Y"
    data = two_visits(np.arange(20) % 2 * 2 - 1)
    assert "do not fit `L`" in refusal("invalid-request", target_trial, text, data=data).detail
    assert [it.code for it in target_trial(text, data=data, outcome_terms="L[<=t]").warnings] == ["poor-fit"]
    low, high = target_trial(text, data=data, outcome_terms="L[0] + factor(L[1])").curve[-1].interval
    assert low < 0 < high


def test_the_risk_models_alone_find_a_cumulative_effect():
    """The sum of the early values confounds a treatment that does nothing, and its model leaves them out."""
    rng, size = np.random.default_rng(0), 20_000
    early = rng.normal(size=(size, 5))
    burden = early[:, :3].sum(axis=1)
    data = pd.DataFrame(early).add_prefix("L_")
    data = data.assign(A_4=rng.random(size) < expit(burden), Y=rng.random(size) < expit(burden))
    text = "for t in 0..4\nA[4] [exposure]; Y [outcome]; L[t] -> {A[4] Y}; A[4] -> Y"
    point = target_trial(text, data=data, treatment_terms="L[t]").curve[-1]
    assert point.weighting.difference > 0.3
    assert point.difference == pytest.approx(0, abs=0.025)


def test_the_variance_of_a_plain_share_allows_for_leverage():
    """Each of 40 people has a fortieth of the say in their own prediction, in the regression and again in the shift."""
    data = pd.DataFrame({"A": [0] * 40 + [1] * 40, "Y": [0, 1] * 40})
    low, high = target_trial("A [exposure]; Y [outcome]; A -> Y", data=data).curve[0].risk_intervals[0]
    pull = 1.959964**2 / (40 * (39 / 40) ** 4)
    assert high - low == pytest.approx(np.sqrt(pull / (1 + pull)))  # Wilson's width at a half
