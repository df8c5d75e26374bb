import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from causaldata import nhefs_complete
from scipy.special import expit

import singleworld
from singleworld import ask
from singleworld.core.problems import Problem
from singleworld.data.sensitivity import e_value, e_value_of_interval

GRAPH = "A [exposure]; Y [outcome]; A -> Y; {K L} -> {A Y}"
TERMS = "K + L + I(L**2)"


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    k, level = rng.integers(2, size=2000), rng.normal(size=2000)
    a = 1 * (rng.random(2000) < expit(0.3 * k + 0.6 * level))
    return pd.DataFrame({"K": k, "L": level, "A": a, "Y": a + 0.2 * k + level + rng.normal(size=2000)})


def test_the_e_values_of_the_r_package():
    # From the README of EValue, on CRAN: evalues.RR(est = 10.73, lo = 8.02, hi = 14.36).
    assert [e_value(10.73), e_value_of_interval(8.02, 14.36)] == pytest.approx([20.94777, 15.52336], abs=1e-5)
    assert [e_value(1 / 10.73), e_value_of_interval(1 / 14.36, 1 / 8.02)] == pytest.approx([20.94777, 15.52336])
    assert e_value_of_interval(0.9, 1.2) == 1


@pytest.mark.parametrize(
    ("covariate", "shares", "adjusted"),
    [("race", [0.00472116, 0.00005402], 2.604297459), ("education", [0.006030591, 0.013485808], 2.451771799)],
)
def test_the_bounds_of_pysensemakr(covariate, shares, adjusted):
    # Its 0.0.8 gave these by `robustness_value` and `ovb_bounds`, for wt82_71 ~ qsmk + sex + race + C(education).
    graph = "qsmk [exposure]; wt82_71 [outcome]; qsmk -> wt82_71; {sex race education} -> {qsmk wt82_71}"
    found = singleworld.estimate(graph, data=nhefs_complete.load_pandas().data, benchmark=covariate).sensitivity
    like = found.benchmark
    assert [found.robustness_value, like.treatment_share, like.outcome_share, found.linear_estimate - like.bias] == (
        pytest.approx([0.13599766, *shares, adjusted], abs=1e-8)
    )


def test_the_e_value_is_the_weakest_hidden_cause_that_fakes_the_ratio():
    def faked(in_treated, in_untreated):
        """The treatment does nothing. A cause with these prevalences triples the risk."""
        risks = [0.1 * (1 + 2 * prevalence) for prevalence in (in_untreated, in_treated)]
        cells = [(a, y, round(9e5 * (risk if y else 1 - risk))) for a, risk in enumerate(risks) for y in (0, 1)]
        table = pd.DataFrame(cells, columns=["A", "Y", "n"])
        return singleworld.estimate("A [exposure]; Y [outcome]; A -> Y", data=table, counts="n").sensitivity.e_value

    found = [faked(share, share / ratio) for share in (0.2, 0.6, 1) for ratio in (1.5, 2, 3)]
    assert max(found[:-1]) < found[-1] == pytest.approx(3)


def with_hidden_cause(rows, of_treatment, of_outcome):
    """The treatment's coefficient, once a cause that explains exactly these shares is adjusted for."""
    rows = rows.assign(noise=np.random.default_rng(1).normal(size=len(rows)))
    residuals = [smf.ols(f"{it} + {TERMS}", rows).fit().resid for it in ("A ~ 1", "Y ~ A", "noise ~ A + Y")]
    a, y, noise = (it / it.std() for it in residuals)
    rest = of_outcome**0.5 * y + (1 - of_outcome) ** 0.5 * noise
    hidden = of_treatment**0.5 * a + (1 - of_treatment) ** 0.5 * rest
    return smf.ols(f"Y ~ A + U + {TERMS}", rows.assign(U=hidden)).fit().params["A"]


def test_a_hidden_cause_of_the_stated_strength_does_what_is_said(rows):
    found = singleworld.estimate(GRAPH, data=rows).sensitivity
    assert found.linear_estimate == pytest.approx(smf.ols(f"Y ~ A + {TERMS}", rows).fit().params["A"])
    assert with_hidden_cause(rows, found.robustness_value, found.robustness_value) == pytest.approx(0, abs=1e-8)
    like = found.benchmark
    assert like.variable == "L"
    assert with_hidden_cause(rows, like.treatment_share, like.outcome_share) == pytest.approx(
        found.linear_estimate - like.bias
    )


def test_the_benchmark_is_the_papers_bound(rows):
    fits = [smf.ols(f"{it} + {TERMS}", rows).fit() for it in ("A ~ 1", "Y ~ A")]
    d, y = (it.tvalues["K"] ** 2 / (it.tvalues["K"] ** 2 + it.df_resid) for it in fits)
    z = d**2 / (1 - d) ** 2
    like = singleworld.estimate(GRAPH, data=rows, benchmark="K").sensitivity.benchmark
    expected = [d / (1 - d), (1 + z**0.5) ** 2 / (1 - z) * y / (1 - y)]
    assert [like.treatment_share, like.outcome_share] == pytest.approx(expected)
    assert not like.explains_away
    with pytest.raises(Problem, match="must be a covariate"):
        ask(GRAPH, "estimate", data=rows, benchmark="Y")


def test_a_measurement_gets_the_approximate_e_value_and_fragilitys_causes(rows):
    answer = singleworld.estimate(GRAPH, data=rows)
    assert answer.sensitivity.e_value == pytest.approx(e_value(np.exp(0.91 * answer.estimate / rows.Y.std(ddof=0))))
    assert answer.sensitivity.hidden_causes == [
        f"{it.source} <-> {it.target}"
        for it in singleworld.fragility(GRAPH, adjust=["K", "L"]).threats
        if it.kind == "bidirected"
    ]
    assert "a hidden common cause (such as A <-> Y" in str(answer)


def test_an_exact_evaluation_and_its_frequency_table_use_the_standardised_risk_ratio(rows):
    rows = 1 * (rows > 0.5)
    risks = rows.groupby(["K", "L", "A"]).Y.mean().unstack().mul(rows.value_counts(["K", "L"]), axis=0).sum()
    found = ask(GRAPH, "estimate", data=rows)["sensitivity"]
    assert (found["e_value"], found["approximate"]) == (pytest.approx(e_value(risks[1] / risks[0])), False)
    table = ask(GRAPH, "estimate", data=rows.value_counts().reset_index(name="n"), counts="n")["sensitivity"]
    for key in ("e_value", "e_value_interval", "robustness_value"):
        assert table[key] == pytest.approx(found[key])
