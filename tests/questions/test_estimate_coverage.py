"""The intervals of the regression estimates, held to known truths and to independent arithmetic."""

from collections import Counter

import numpy as np
import pytest
import statsmodels.formula.api as smf

from singleworld import Problem, ask
from tests.oracles.studies import WRONG, awkward, draw, truth

CASES = {
    "continuous": ("continuous", {}),
    "binary": ("binary", {}),
    "wrong outcome model": ("continuous", {"outcome_terms": WRONG}),
    "wrong treatment model": ("continuous", {"treatment_terms": WRONG}),
    "binary, wrong outcome model": ("binary", {"outcome_terms": WRONG}),
    "binary, wrong treatment model": ("binary", {"treatment_terms": WRONG}),
    **{kind: (kind, {}) for kind in ("clusters", "weights", "loss", "later loss", "dose", "front door")},
}


def estimate(study, **fields):
    return ask(study.graph, "estimate", data=study.data, **study.fields, **fields)


def coverage(case, studies):
    """The share of the default method's intervals that hold the true effect."""
    kind, fields = CASES[case]
    effect, intervals = truth(kind), (estimate(draw(kind, seed), **fields)["interval"] for seed in range(studies))
    return np.mean([low <= effect <= high for low, high in intervals])


def verdicts(kind, size, studies):
    """How many of the default intervals for an awkward study hold the true effect, miss it, or are refused."""
    tally = Counter()
    for seed in range(studies):
        study, effect = awkward(kind, seed, size)
        try:
            interval = estimate(study)["interval"]
        except Problem:
            interval = None
        tally["refused" if not interval else "held" if interval[0] <= effect <= interval[1] else "missed"] += 1
    return tally


@pytest.mark.parametrize("kind", ["skewed", "threshold", "log dose", "curved mediator"])
def test_the_default_terms_follow_awkward_shapes(kind):
    assert verdicts(kind, 1000, 30)["held"] >= 25


@pytest.mark.parametrize("case", CASES)
def test_intervals_hold_the_truth(case):
    assert coverage(case, 20) >= 0.8
    kind, fields = CASES[case]
    large = estimate(draw(kind, 0, 30_000), **fields)
    error = large["estimates"][large["method"]]["standard_error"]
    assert large["estimate"] == pytest.approx(truth(kind), abs=3 * error)


def test_a_wrong_model_does_mislead_the_method_that_rests_on_it():
    study = draw("continuous", 0, 30_000)
    for terms, misled in (("outcome_terms", "standardisation"), ("treatment_terms", "weighting")):
        assert estimate(study, **{terms: WRONG})["estimates"][misled]["interval"][0] > 1.1


def test_the_estimates_are_those_of_statsmodels():
    data = (study := draw("binary", 1)).data
    found = estimate(study, outcome_terms="A*X + G", treatment_terms=WRONG)["estimates"]
    outcome, chance = smf.logit("Y ~ A*X + G", data).fit(disp=0), smf.logit("A ~ X + G", data).fit(disp=0).predict()
    for place, (level, weights) in enumerate([(1, data.A / chance), (0, (1 - data.A) / (1 - chance))]):
        predicted = outcome.predict(data.assign(A=level))
        expected = {
            "standardisation": predicted.mean(),
            "weighting": np.average(data.Y, weights=weights),
            "doubly_robust": np.mean(predicted + weights * (data.Y - predicted)),
        }
        assert {name: it["means"][place]["estimate"] for name, it in found.items()} == pytest.approx(expected)


@pytest.mark.parametrize("kind", ["continuous", "binary", "loss", "later loss", "dose", "front door", "three levels"])
def test_the_sandwich_is_the_infinitesimal_jackknife(kind):
    """A cluster's influence is the derivative of the estimate in its weight, with every model fitted again."""
    study, step, count = draw(kind, 2, 600), 1e-4, 30
    data = study.data.assign(id=np.arange(600) % count)
    if kind == "three levels":
        data.loc[::4, "A"] = 2
    if kind in ("later loss", "front door"):
        data["Y"] = (data.Y > 0).where(data.Y.notna()).astype(float)

    def estimates(weights):
        answer = estimate(study._replace(data=data.assign(w=weights)), weights="w", cluster="id")
        return [it for it in answer["estimates"].values() if it]

    weights = 1 + np.arange(600) % 7 / 7
    found = estimates(weights)
    moved = [[it["estimate"] for it in estimates(weights * (1 + step * (data.id == id_)))] for id_ in range(count)]
    influence = (np.array(moved) - [it["estimate"] for it in found]) / step
    expected = np.sqrt((influence**2).sum(axis=0) * count / (count - 1))
    assert [it["standard_error"] for it in found] == pytest.approx(expected, rel=1e-3)
