"""Quitting smoking and weight gain (Hernán and Robins, What If, chapters 12 and 13)."""

import pytest
from causaldata import nhefs, nhefs_complete

from singleworld import ask

NINE = ["sex", "race", "age", "education", "smokeintensity", "smokeyrs", "exercise", "active", "wt71"]
GRAPH = "qsmk [exposure]; wt82_71 [outcome]; qsmk -> wt82_71; " + "; ".join(
    f"{name} -> qsmk; {name} -> wt82_71" for name in NINE
)
WITH_LOSS = f"{GRAPH}; lost [censoring]; " + "; ".join(f"{name} -> lost" for name in ["qsmk", *NINE])
BOOK = (
    "sex + race + age + age^2 + factor(education) + smokeintensity + smokeintensity^2 + smokeyrs + smokeyrs^2 + "
    "factor(exercise) + factor(active) + wt71 + wt71^2"
)


@pytest.mark.parametrize(
    ("graph", "study", "rows"), [(GRAPH, nhefs_complete, 1566), (WITH_LOSS, nhefs, 1629)], ids=[0, 1]
)
@pytest.mark.parametrize("as_csv", [False, True])
def test_quitting_adds_about_three_and_a_half_kilograms(graph, study, rows, as_csv):
    frame = study.load_pandas().data
    answer = ask(graph, "estimate", data=frame.to_csv() if as_csv else frame)
    assert (answer["method"], answer["rows"], answer["warnings"]) == ("doubly_robust", rows, [])
    assert [answer["estimate"], *answer["interval"]] == pytest.approx([3.4, 2.4, 4.45], abs=0.12)
    assert answer["positivity"]["holds"]
    assert max(abs(it["after"]) for it in answer["diagnostics"]["balance"]) < 0.1


def test_few_losses_get_a_small_model_of_censoring():
    terms = {it["role"]: it["terms"] for it in ask(WITH_LOSS, "estimate", data=nhefs.load_pandas().data)["models"]}
    assert not {":", ",", "^"} & {*terms["censoring"]}
    assert "spline(age" in terms["treatment"]


def test_the_books_models_give_the_books_numbers():
    terms = {"treatment_terms": BOOK, "outcome_terms": f"{BOOK} + qsmk*smokeintensity"}
    complete = ask(GRAPH, "estimate", data=nhefs_complete.load_pandas().data, **terms)["estimates"]
    assert complete["weighting"]["estimate"] == pytest.approx(3.4405, abs=1e-4)
    everyone = ask(WITH_LOSS, "estimate", data=nhefs.load_pandas().data, censoring_terms=BOOK, **terms)["estimates"]
    assert everyone["weighting"]["estimate"] == pytest.approx(3.4965, abs=1e-4)
    assert [it["estimate"] for it in everyone["standardisation"]["means"]] == pytest.approx([5.18, 1.66], abs=0.005)
