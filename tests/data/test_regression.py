import numpy as np
import pytest
import statsmodels.api as sm
from scipy.interpolate import CubicSpline

from singleworld import Problem
from singleworld.data.dataset import Variable
from singleworld.data.regression import fit
from singleworld.data.terms import default_terms, matrix, parse_terms, written

VARIABLES = {
    "age": Variable(np.arange(20.0, 50)),
    "sex": Variable(np.arange(30.0) % 2),
    "blood type": Variable(np.arange(30.0) % 3, ["A", "B", "O"]),
    "grade": Variable(np.arange(30.0) % 5),
}


@pytest.mark.parametrize("kind", ["linear", "binary", "fraction"])
def test_a_fit_agrees_with_statsmodels_though_columns_are_redundant_and_badly_scaled(kind):
    rng = np.random.default_rng(1)
    year, dose, mass = rng.integers(1990, 2020, 400), rng.normal(size=400), rng.uniform(0.5, 3, 400)
    chance = 1 / (1 + np.exp(-dose - (year - 2005) / 10 + rng.normal(size=400)))
    outcome = (rng.random(400) < chance).astype(float) if kind == "binary" else chance
    columns = np.column_stack([np.ones(400), year, year**2, dose, 2 * dose + 1, np.full(400, 0.1)])
    plain = np.column_stack([np.ones(400), year - 2005, (year - 2005) ** 2, dose])
    family = sm.families.Gaussian() if kind == "linear" else sm.families.Binomial()
    fitted = fit(columns, outcome, mass, logistic=kind != "linear")
    assert len(fitted.used) == 4
    assert fitted.predict(columns) == pytest.approx(sm.GLM(outcome, plain, family, var_weights=mass).fit().mu, abs=1e-7)


@pytest.mark.parametrize("outcome", [[0, 0, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1]])
def test_a_certain_outcome_is_fitted(outcome):
    columns, outcome = np.array([[1.0, 0], [1, 0], [1, 1], [1, 1]]), np.array(outcome, float)
    assert fit(columns, outcome, np.ones(4), logistic=True).predict(columns) == pytest.approx(outcome, abs=1e-6)


def test_a_matrix_too_large_for_newtons_method_gives_the_same_fit(monkeypatch):
    rng = np.random.default_rng(0)
    years = rng.uniform(1990, 2010, 50_000)
    columns, outcome = np.vander(years, 3, increasing=True), 1.0 * (rng.random(len(years)) < (years - 1985) / 30)
    expected = fit(columns, outcome, np.ones(len(years)), logistic=True).predict(columns)
    monkeypatch.setattr("singleworld.data.regression._MOST_NEWTON_CELLS", 0)
    found = fit(columns, outcome, np.ones(len(years)), logistic=True)
    assert found.predict(columns) == pytest.approx(expected, abs=1e-6)


def test_a_large_matrix_of_skewed_columns_is_fitted_to_the_end(monkeypatch):
    rng = np.random.default_rng(0)
    columns = np.column_stack([np.ones(5000), rng.lognormal(sigma=3, size=(5000, 20))])
    outcome = 1.0 * (columns @ rng.normal(size=21) / 5 > rng.logistic(size=5000))
    expected = fit(columns, outcome, np.ones(5000), logistic=True).predict(columns)
    monkeypatch.setattr("singleworld.data.regression._MOST_NEWTON_CELLS", 0)
    assert fit(columns, outcome, np.ones(5000), logistic=True).predict(columns) == pytest.approx(expected, abs=1e-5)


def test_the_default_terms_read_back():
    terms = default_terms(VARIABLES)
    assert written(terms) == "age + age^2 + sex + factor(`blood type`) + factor(grade)"
    assert parse_terms(written(terms), VARIABLES, "It") == terms


def test_a_spline_spans_the_natural_cubic_splines_on_its_knots():
    (term,) = parse_terms("spline( age, 5 )", VARIABLES, "It")
    assert (written([term]), term[0].knots) == ("spline(age, 5)", (21, 28, 34, 41, 48))
    ages, curve = np.linspace(0, 70, 99), CubicSpline(term[0].knots, [3, -1, 4, 1, 5], bc_type="natural")
    inside = ages.clip(21, 48)
    wanted, columns = curve(inside) + (ages - inside) * curve(inside, 1), matrix([term], VARIABLES, {"age": ages}, 99)
    assert columns.shape[1] == 5
    assert columns @ np.linalg.lstsq(columns, wanted)[0] == pytest.approx(wanted)


def test_a_crossing_has_its_parts_and_their_products():
    terms = parse_terms("log(age) * blood type + sex:grade^2", VARIABLES, "It")
    columns = matrix(terms, VARIABLES, {name: it.values for name, it in VARIABLES.items()}, 30)
    assert columns[7].tolist() == pytest.approx([1, np.log(27), 1, 0, np.log(27), 0, 4])


@pytest.mark.parametrize(
    "text",
    [
        "spline(age, 2)",
        "spline(blood type)",
        "",
        "age +",
        "age^9",
        "exit(0)",
        "log(sex)",
        "blood type^2",
        "agee",
        "age*age*age*age*age",
    ],
)
def test_other_text_is_refused(text):
    with pytest.raises(Problem):
        parse_terms(text, VARIABLES, "It")
