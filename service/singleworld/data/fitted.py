"""A fitted regression, and how the error in its coefficients passes into a mean that uses it."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import scipy

from singleworld.core.lazy import lazy
from singleworld.data.dataset import Dataset
from singleworld.data.models import Model
from singleworld.data.regression import BLOCK, blocks, fit
from singleworld.data.samples import Array
from singleworld.data.terms import checked_width, matrix, variables_in

Fixed = Mapping[str, float]  # values that every row is given in place of its own
_MOST_HELD = 3_000_000  # cells of a matrix


class _Chosen:
    """Some rows of a model's matrix."""

    def __init__(self, model: "Fitted", places: Array) -> None:
        self._model, self._places = model, places

    def __getitem__(self, rows: slice) -> Array:
        return self._model.columns(self._places[rows])


class Fitted:
    """A large matrix is made again a block at a time, as several whole ones would fill the memory."""

    def __init__(self, data: Dataset, model: Model, response: Array, among: Array | None = None) -> None:
        """It is fitted to the rows `among`, and predicts for all."""
        self.data, self.model = data, model
        self._held: dict[frozenset[tuple[str, float]], list[tuple[slice, Array]]] = {}
        self._is_large = checked_width(model.terms, data.variables, len(response)) * len(response) > _MOST_HELD
        self.mass = data.mass if among is None else data.mass * among
        columns = self.columns(slice(None, None, 1 + len(response) // BLOCK))  # a rough centre and scale will do
        self._centre, spread = np.append(0, columns.mean(axis=0)[1:]), np.ptp(columns, axis=0)
        self._scale = np.where(spread > 0, spread, 1)
        rows = np.flatnonzero(self.mass)
        chosen = _Chosen(self, rows) if self._is_large else self.columns(rows)
        self.fit = fit(chosen, response[rows], data.mass[rows], model.logistic)
        self.predicted = self.predict({})
        self.residuals = np.where(self.mass > 0, response - self.predicted, 0)

    def columns(self, rows: Array | slice = slice(None), fixed: Fixed | None = None) -> Array:
        """The model's matrix."""
        variables, size = self.data.variables, len(self.data.rows[rows])
        values = {name: variables[name].values[rows] for name in variables_in(self.model.terms)}
        values |= {name: np.full(size, value) for name, value in (fixed or {}).items()}
        return matrix(self.model.terms, variables, values, size)

    def predict(self, fixed: Fixed) -> Array:
        coefficients = self.fit.coefficients * self._scale
        coefficients[0] += self.fit.coefficients @ self._centre
        linear = np.concatenate([block @ coefficients for _, block in self._blocks(fixed)])
        return np.asarray(scipy.special.expit(linear)) if self.model.logistic else linear

    def slope(self, predicted: Array) -> Array | float:
        """Of a prediction, in its linear predictor."""
        return predicted * (1 - predicted) if self.model.logistic else 1.0

    def gradient(self, weights: Array, fixed: Fixed | None = None) -> Array:
        """Of the sum over units of `weights` times the linear predictor, in the coefficients."""
        weights = weights * self.data.mass
        return np.asarray(sum(weights[rows] @ block for rows, block in self._blocks(fixed or {})))

    def sway(self, gradient: Array) -> Array:
        """How far each row's response moves a sum with this gradient. Times `residuals`, it is the row's influence."""
        direction = self._bread @ gradient
        return np.concatenate([block @ direction for _, block in self._blocks({})])

    def guessed(self, fixed: Fixed) -> Array:
        """The rows whose prediction would depend on which redundant column was dropped."""
        if len(self.fit.used) == len(self._scale):
            return np.zeros(len(self.mass), bool)
        unknown = scipy.linalg.eigh(self._gram(self.mass))[1][:, : -len(self.fit.used)]
        return np.concatenate([np.abs(block @ unknown).max(axis=1) > 1e-4 for _, block in self._blocks(fixed)])

    @lazy
    def _bread(self) -> Array:
        return np.asarray(scipy.linalg.pinvh(self._gram(self.mass * self.slope(self.predicted)), rtol=1e-13))

    def _gram(self, weights: Array) -> Array:
        return np.asarray(sum((block.T * weights[rows]) @ block for rows, block in self._blocks({})))

    def _blocks(self, fixed: Fixed) -> Iterable[tuple[slice, Array]]:
        if self._is_large:
            return self._made(fixed)
        if (key := frozenset(fixed.items())) not in self._held:
            self._held[key] = [*self._made(fixed)]
        return self._held[key]

    def _made(self, fixed: Fixed) -> Iterator[tuple[slice, Array]]:
        """Centred and scaled, which changes no prediction and keeps the inverse accurate."""
        for rows in blocks(len(self.mass)):
            block = self.columns(rows, fixed)
            block -= self._centre
            block /= self._scale
            yield rows, block


def through_weights(model: Fitted | None, terms: Array) -> Array | float:
    """The influence on a sum of terms that are each divided by the model's chance of the row's own response."""
    return -model.sway(model.gradient(terms * model.residuals)) * model.residuals if model else 0.0
