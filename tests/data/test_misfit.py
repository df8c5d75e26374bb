"""Covariates that are hard for a model to follow. The true effect is 1, or none for a risk."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import singleworld

GRAPH = "A [exposure]; Y [outcome]; L -> A -> Y; L -> Y"
SIZE = 5000


def study(kind, effect=1):
    random = np.random.default_rng(3)
    cause, sites = random.normal(size=SIZE), random.integers(1, 21, SIZE)
    if kind == "codes":
        cause = random.normal(size=21)[sites]
    recorded = {"codes": sites, "tail": np.exp(0.7 * cause), "rounded": cause.round(1)}[kind]
    treated = 1 * (random.random(SIZE) < expit(cause))
    return pd.DataFrame({"L": recorded, "A": treated, "Y": effect * treated + 2 * cause + random.normal(size=SIZE)})


def test_default_terms_that_leave_confounding_are_refused_and_the_way_out_works():
    with pytest.raises(singleworld.Problem, match="do not fit `L`"):
        singleworld.estimate(GRAPH, data=study("codes"))
    answer = singleworld.estimate(
        GRAPH, data=study("codes"), outcome_terms="A + factor(L)", treatment_terms="factor(L)"
    )
    assert (answer.estimate, answer.warnings) == (pytest.approx(1, abs=0.1), [])


@pytest.mark.parametrize("terms", [{}, {"outcome_terms": "A + log(L)", "treatment_terms": "log(L)"}])
def test_a_long_tail_is_followed(terms):
    answer = singleworld.estimate(GRAPH, data=study("tail"), **terms)
    assert (answer.estimate, answer.warnings) == (pytest.approx(1, abs=0.1), [])


def test_a_step_is_found_in_a_frequency_table_as_in_its_rows():
    data = study("rounded")
    data["Y"] = (data.Y + 3 * (data.L > 0.5)).round()
    rows, table = singleworld.estimate(GRAPH, data=data), data.value_counts().reset_index()
    counted = singleworld.estimate(GRAPH, data=table, counts="count")
    assert [it.terms for it in rows.models] == [
        "A + spline(L, 7) + A:L + step(L, 0.55)",
        "spline(L, 7) + step(L, 0.55)",
    ]
    assert (counted.models, counted.interval) == (rows.models, pytest.approx(rows.interval))
    stated = singleworld.estimate(GRAPH, data=data, **{f"{it.role}_terms": it.terms for it in rows.models})
    assert stated.interval == pytest.approx(rows.interval)
    assert rows.estimate == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("coded", ["M", "L"])
def test_the_front_door_is_refused_until_the_codes_are_categories(coded):
    random = np.random.default_rng(5)
    hidden, site, code = random.normal(size=SIZE), random.integers(20, size=SIZE), random.permutation(20)
    treated = 1 * (random.random(SIZE) < expit(hidden))
    if coded == "M":
        site = random.integers(20, size=(2, SIZE))
        site = np.where(treated, site.max(axis=0), site.min(axis=0))
        data, effect = {"M": code[site], "L": random.normal(size=SIZE), "Y": site / 5}, 6.65 / 5
    else:
        mediator = treated + site / 5 + random.normal(size=SIZE)
        data, effect = {"M": mediator, "L": code[site], "Y": mediator + site / 5}, 1
    data = pd.DataFrame(data).assign(A=treated, Y=lambda it: it.Y + hidden + random.normal(size=SIZE))
    graph = "A [exposure]; Y [outcome]; A -> M -> Y; A <-> Y; L -> {M Y}"
    with pytest.raises(singleworld.Problem, match=f"do not fit `{coded}`"):
        singleworld.estimate(graph, data=data)
    answer = singleworld.estimate(graph, data=data.assign(**{coded: "code" + data[coded].astype(str)}))
    assert answer.estimate == pytest.approx(effect, abs=0.1)


def test_a_users_own_terms_bring_a_warning():
    answer = singleworld.estimate(GRAPH, data=study("codes"), outcome_terms="A + L")
    assert "poor-fit" in [it.code for it in answer.warnings]


def test_a_risk_is_refused_until_the_codes_are_labels():
    data = study("codes", effect=0).assign(Y=lambda it: 1 * (it.Y > 0))
    with pytest.raises(singleworld.Problem, match="do not fit `L`"):
        singleworld.target_trial(GRAPH, data=data)
    answer = singleworld.target_trial(GRAPH, data=data.assign(L="site" + data.L.astype(str)))
    assert answer.curve[-1].difference == pytest.approx(0, abs=0.03)


def test_numeric_codes_do_not_refute_a_true_graph():
    assert singleworld.implications("A <- L -> Y", data=study("codes", effect=0)).consistent
    assert not singleworld.implications("A <- L -> Y", data=study("codes")).consistent


def test_a_rounded_negative_zero_is_zero():
    text = study("rounded").to_csv(index=False)
    assert "\n-0.0," in text
    assert singleworld.estimate(GRAPH, data=text).estimate == pytest.approx(1, abs=0.1)


def test_a_dose_is_refused_until_the_codes_are_categories():
    data, contrast = study("codes", effect=0), [{"A": 1}, {"A": 0}]
    data["A"] = data.groupby("L").Y.transform("mean") / 4 + np.random.default_rng(4).normal(size=SIZE)
    data["Y"] += data.A
    with pytest.raises(singleworld.Problem, match="do not fit `L`"):
        singleworld.estimate(GRAPH, data=data, contrast=contrast)
    answer = singleworld.estimate(GRAPH, data=data, contrast=contrast, outcome_terms="A + factor(L)")
    assert answer.estimate == pytest.approx(1, abs=0.05)


def dose_response(curve, seed):
    random = np.random.default_rng(seed)
    cause = random.normal(size=SIZE)
    dose = np.exp(0.2 * cause + 0.6 * random.normal(size=SIZE))
    data = pd.DataFrame({"L": cause, "A": dose, "Y": curve(dose) + cause + random.normal(size=SIZE)})
    return {"data": data, "contrast": [{"A": 2}, {"A": 1}]}


@pytest.mark.parametrize("terms", [{}, {"outcome_terms": "log(A) + L"}])
def test_a_dose_with_a_logarithmic_effect_is_followed(terms):
    answer = singleworld.estimate(GRAPH, **terms, **dose_response(lambda dose: 2 * np.log(dose), 0))
    assert (answer.estimate, answer.warnings) == (pytest.approx(2 * np.log(2), abs=0.06), [])


@pytest.mark.parametrize("frequency", [5, 8])
def test_a_dose_whose_curve_the_model_misses_is_refused(frequency):
    with pytest.raises(singleworld.Problem, match="does not follow the effect of `A`"):
        singleworld.estimate(GRAPH, **dose_response(lambda dose: np.sin(frequency * dose), 0))


def test_a_dose_with_a_straight_effect_is_not_refused():
    estimates = [singleworld.estimate(GRAPH, **dose_response(lambda dose: dose, seed)).estimate for seed in range(20)]
    assert np.mean(estimates) == pytest.approx(1, abs=0.03)
