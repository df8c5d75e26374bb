from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.special import expit

from singleworld import estimate, target_trial
from tests.oracles.cohorts import cohort, graph

GRAPH = "A [exposure]; Y [outcome]; A -> Y; L -> {A Y}"


def study(size=600, confounding=0.5):
    rng = np.random.default_rng(0)
    level = rng.normal(size=size)
    a = 1 * (rng.random(size) < expit(confounding * level))
    return pd.DataFrame({"L": level, "A": a, "Y": a + level + rng.normal(size=size)})


def words(answer):
    assert "nan" not in answer.content
    return [it.text for it in ElementTree.fromstring(answer.content).iter("{http://www.w3.org/2000/svg}text")]


def panels(answer):
    return [it[3:].split(",")[0] for it in words(answer) if it[1:3] == ". "]


@pytest.mark.parametrize(
    ("rows", "fields", "expected"),
    [
        (study(), {}, ["Estimates", "Overlap", "Weights", "Balance"]),
        (1 * (study() > 0.5), {}, ["Estimates", "Overlap", "Weights", "Balance"]),
        (study(confounding=8), {}, ["Overlap", "Weights", "Balance"]),
        (study().assign(A=np.linspace(-3, 3, 600)), {"contrast": [{"A": 1}, {"A": 0}]}, ["Estimates"]),
    ],
    ids=["models", "exact", "no-overlap", "dose"],
)
def test_an_estimate_is_drawn_with_the_panels_that_it_has(rows, fields, expected):
    assert panels(estimate(GRAPH, data=rows, format="svg", **fields)) == expected


def test_the_picture_has_the_answers_numbers_and_a_notebook_shows_it():
    answer = estimate(GRAPH, data=study(), format="svg")
    assert "{:.3f} ({:.3f} to {:.3f})".format(answer.estimate, *answer.interval) in words(answer)
    assert answer.content in estimate(GRAPH, data=study())._repr_html_()


def test_the_bins_count_the_propensity_scores():
    rows = study()
    bins, chances = (
        estimate(GRAPH, data=rows, treatment_terms="L + L^2").diagnostics.chance_bins,
        smf.logit("A ~ L + I(L**2)", rows).fit().predict(),
    )
    assert bins.edges == pytest.approx(np.linspace(0, 1, 41))
    for shares, group in zip(bins.shares, (chances[rows.A == 1], chances[rows.A == 0]), strict=True):
        assert shares == pytest.approx(np.histogram(group, bins.edges)[0] / len(group))


def test_names_stay_text():
    name = "<b>&L</b>"
    rows = study().rename(columns={"L": name})
    assert name in words(estimate(GRAPH.replace("L", f'"{name}"'), data=rows, format="svg"))


@pytest.mark.parametrize("visits", [2, 3])
def test_a_trial_with_data_is_drawn_as_curves_but_its_appendix_keeps_the_graph(visits):
    text, rows = graph(visits), cohort(1, 1500, visits)
    answer = target_trial(text, data=rows, format="svg")
    assert panels(answer) == ["Risk", "First plan less second", "Followers", "Weights at the end of follow-up"]
    assert [*map(sum, answer.weight_bins.shares)] == pytest.approx([1, 1])
    assert answer.content in target_trial(text, data=rows)._repr_html_()
    assert "Cumulative risk" not in target_trial(text, format="svg").content
    assert "Cumulative risk" not in target_trial(text, data=rows, format="html").content
