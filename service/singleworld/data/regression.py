"""Linear and logistic regression by maximum likelihood, with no penalty, as R's `lm` and `glm` fit them."""

import warnings
from typing import NamedTuple, Protocol

import numpy as np
from scipy.linalg import lapack
from scipy.special import expit

from singleworld.core.budget import check_time
from singleworld.data.samples import Array

BLOCK = 20_000  # rows
_MOST_NEWTON_CELLS = 10_000_000  # Newton's method copies the matrix
_CERTAIN = 30.0  # a logit that is 0 or 1 to thirteen places


class Fit(NamedTuple):
    coefficients: Array  # 0 for a column that the others make redundant
    used: Array  # the places of the other columns, the intercept first
    logistic: bool

    def linear(self, columns: Array) -> Array:
        return np.asarray(columns @ self.coefficients)

    def predict(self, columns: Array) -> Array:
        return np.asarray(expit(self.linear(columns))) if self.logistic else self.linear(columns)


class Rows(Protocol):
    """A matrix, or what makes a block of its rows on demand, so that the whole need not be held twice."""

    def __getitem__(self, rows: slice, /) -> Array: ...


def blocks(size: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, size, BLOCK)]


def fit(columns: Rows, outcome: Array, mass: Array, logistic: bool) -> Fit:
    """The first column is the intercept. A logistic outcome may be a fraction."""
    check_time()
    mass, parts = mass / mass.mean(), blocks(len(mass))
    centre = np.sum([mass[it] @ columns[it] for it in parts], axis=0) / len(mass)
    gram = np.sum([cross_products(columns[it] - centre, mass[it]) for it in parts], axis=0) / len(mass)
    scale = np.sqrt(gram.diagonal())
    scale[scale <= 1e-9 * np.abs(centre)] = np.inf  # a constant column
    gram = gram / np.outer(scale, scale)
    _, pivots, rank, _ = lapack.dpstrf(gram, tol=1e-11)
    kept, mean = np.sort(pivots[:rank] - 1), mass @ outcome / len(mass)
    # It takes centred columns to uncorrelated ones of unit variance, on which every solver is quick and accurate.
    whitening = np.zeros((len(centre), rank))
    whitening[kept] = np.linalg.inv(np.linalg.cholesky(gram[np.ix_(kept, kept)])).T / scale[kept, None]
    if not logistic:
        moments = np.sum([mass[it] * (outcome[it] - mean) @ (columns[it] - centre) for it in parts], axis=0)
        intercept, slopes = mean, moments @ whitening / len(mass)
    elif not rank or np.ptp(outcome) == 0:
        intercept, slopes = _logit(mean), np.zeros(rank)
    else:
        white = np.empty((len(mass), rank))
        for it in parts:
            white[it] = (columns[it] - centre) @ whitening
        intercept, slopes = _logistic(white, outcome, mass)
    coefficients = whitening @ slopes
    coefficients[0] = intercept - coefficients @ centre
    return Fit(coefficients, np.concatenate([[0], kept]), logistic)


def cross_products(columns: Array, weights: Array) -> Array:
    """X'WX, a block of rows at a time, so that no second X is held."""
    return np.asarray(sum((columns[it].T * weights[it]) @ columns[it] for it in blocks(len(weights))))


def _logit(chance: float) -> float:
    with np.errstate(divide="ignore"):
        return float(np.clip(np.log(chance) - np.log1p(-chance), -_CERTAIN, _CERTAIN))


def _logistic(columns: Array, outcome: Array, mass: Array) -> tuple[float, Array]:
    from sklearn import config_context  # it takes a second to import, which an exact estimate can spare
    from sklearn.linear_model import LogisticRegression

    if (partly := (outcome > 0) & (outcome < 1)).any():  # such a row is one event and one non-event
        columns = np.concatenate([columns, columns[partly]])
        mass = np.concatenate([mass * np.where(partly, outcome, 1), (mass * (1 - outcome))[partly]])
        outcome = np.concatenate([outcome > 0, np.zeros(partly.sum())])
    solver = "newton-cholesky" if columns.size <= _MOST_NEWTON_CELLS else "lbfgs"
    model = LogisticRegression(C=np.inf, solver=solver, tol=1e-10)
    # Under separation, the fitted chances still converge. A curve has hundreds of fits, whose checks would add up.
    with warnings.catch_warnings(action="ignore"), config_context(assume_finite=True, skip_parameter_validation=True):
        model.fit(columns, outcome, mass)
    return model.intercept_[0], model.coef_[0]
