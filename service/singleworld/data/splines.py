"""Natural cubic splines: cubic between the knots, and straight beyond them. They span what R's `splines::ns` does."""

from itertools import pairwise

import numpy as np

from singleworld.data.samples import Array

FEWEST_KNOTS, USUAL_KNOTS, MOST_KNOTS = 3, 4, 12


def knots_of(values: Array, counts: Array, number: int) -> tuple[float, ...]:
    """Evenly spaced quantiles of the units, from 1/number² inwards. Should two be tied, each value counts once."""
    known = ~np.isnan(values)
    distinct, places = np.unique(values[known], return_inverse=True)
    shares = np.linspace(1 / number**2, 1 - 1 / number**2, number) - 1e-9  # so that rounding breaks no tie
    for below in (np.bincount(places, counts[known]).cumsum(), 1 + np.arange(len(distinct))):
        if len(knots := np.unique(distinct[np.searchsorted(below, shares * below[-1])])) == number:
            break
    return tuple(knots.tolist())


def basis(values: Array, knots: tuple[float, ...]) -> list[Array]:
    """A line, then a bend at each inner knot. All are 0 at the first knot."""
    cubes = [(beyond := np.maximum(values - knot, 0)) * beyond * beyond for knot in knots]
    gaps = np.diff(knots) * (knots[-1] - knots[0])
    slopes = [(right - left) / gap for (left, right), gap in zip(pairwise(cubes), gaps, strict=True)]
    return [values - knots[0], *(right - left for left, right in pairwise(slopes))]
