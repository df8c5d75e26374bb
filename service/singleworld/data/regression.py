"""Linear and logistic regression by maximum likelihood, with no penalty, as R's `lm` and `glm` fit them."""

from typing import NamedTuple, Protocol

import numpy as np
import scipy

from singleworld.core.budget import check_time
from singleworld.data.samples import Array

BLOCK = 20_000  # rows
_MOST_NEWTON_CELLS = 10_000_000  # beyond this, its second derivatives cost more than the steps that they save
_UNTIL = {"gtol": 1e-10, "maxiter": 100}
_NEWTON = {"method": "trust-exact", "options": _UNTIL | {"initial_trust_radius": 10, "max_trust_radius": np.inf}}
_QUASI_NEWTON = {"method": "L-BFGS-B", "options": _UNTIL | {"ftol": 1e-14, "maxls": 50}}
_CERTAIN = 30.0  # a logit that is 0 or 1 to thirteen places


class Fit(NamedTuple):
    coefficients: Array  # 0 for a column that the others make redundant
    used: Array  # the places of the other columns, the intercept first
    logistic: bool

    def linear(self, columns: Array) -> Array:
        return np.asarray(columns @ self.coefficients)

    def predict(self, columns: Array) -> Array:
        return np.asarray(scipy.special.expit(self.linear(columns))) if self.logistic else self.linear(columns)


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
    _, pivots, rank, _ = scipy.linalg.lapack.dpstrf(gram, tol=1e-11)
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
        white = np.ones((len(mass), 1 + rank))
        for it in parts:
            white[it, 1:] = (columns[it] - centre) @ whitening
        found = _logistic(white, outcome, mass)
        intercept, slopes = found[0], found[1:]
    coefficients = whitening @ slopes
    coefficients[0] = intercept - coefficients @ centre
    return Fit(coefficients, np.concatenate([[0], kept]), logistic)


def cross_products(columns: Array, weights: Array) -> Array:
    """X'WX, a block of rows at a time, so that no second X is held."""
    return np.asarray(sum((columns[it].T * weights[it]) @ columns[it] for it in blocks(len(weights))))


def _logit(chance: float) -> float:
    with np.errstate(divide="ignore"):
        return float(np.clip(np.log(chance) - np.log1p(-chance), -_CERTAIN, _CERTAIN))


def _logistic(columns: Array, outcome: Array, mass: Array) -> Array:
    """The first column is the intercept. Under separation the coefficients run off, but the fitted chances converge."""
    shares = mass / mass.sum()

    def loss_and_gradient(coefficients: Array) -> tuple[float, Array]:
        linear = columns @ coefficients
        loss = shares @ (np.logaddexp(0, linear) - outcome * linear)
        return loss, shares * (scipy.special.expit(linear) - outcome) @ columns

    def hessian(coefficients: Array) -> Array:
        check_time()
        chances = scipy.special.expit(columns @ coefficients)
        return cross_products(columns, shares * chances * (1 - chances))

    start = np.append(_logit(shares @ outcome), np.zeros(columns.shape[1] - 1))
    if columns.size > _MOST_NEWTON_CELLS:
        found = scipy.optimize.minimize(loss_and_gradient, start, jac=True, **_QUASI_NEWTON)
        if found.success:
            return np.asarray(found.x)
        start = found.x  # skewed columns slow it down, so Newton's method finishes
    return np.asarray(scipy.optimize.minimize(loss_and_gradient, start, jac=True, hess=hessian, **_NEWTON).x)
