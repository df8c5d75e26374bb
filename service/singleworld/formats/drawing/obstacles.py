"""Where a curve runs behind boxes.

Each cubic piece is seen from its chord, the straight line between its ends. A box lies so far along the chord and so
far across it. The first says which stretch of the piece passes the box, and the second mostly shows at once that this
stretch is clear. The many curves that are tried for one edge have one chord, so they share these measurements.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil, hypot
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from singleworld.formats.drawing.geometry import Box, Curve, at, pieces

_STEP = 4  # the least distance between two points that are tested
_BAND = 110  # to each side of a chord; an arrow's usual bows all stay within one


class Obstacle(NamedTuple):
    centre: complex
    radius: float  # of a circle that holds the box
    box: Box


def obstacle(box: Box) -> Obstacle:
    corner = min(box.left, box.right)
    return Obstacle(box.centre, hypot(box.width / 2 - corner, box.height / 2 - corner) + corner, box)


# The gap between a box's circle and the chord; how far across the box lies; its radius; where along it lies; the box.
_Passed: TypeAlias = tuple[float, float, float, float, Box]


class Obstacles:
    def __init__(self, obstacles: Iterable[Obstacle]) -> None:
        self._obstacles = [*obstacles]
        self._passed: dict[tuple[complex, complex, int, float], list[_Passed]] = {}

    def hits(self, curve: Curve) -> Iterator[Box]:
        """Each box that a piece of the curve enters."""
        for piece in pieces(curve):
            start, first, second, end = piece
            length = abs(end - start) or 1
            turn = (end - start).conjugate() / length or 1  # lays the chord along the real axis
            # How far the controls are from those of a piece that runs along the chord at an even pace.
            one, other = (first - start) * turn - length / 3, (second - end) * turn + length / 3
            drift = ceil(0.375 * abs(one.real + other.real) + 0.145 * abs(one.real - other.real)) + 1
            high, low = one.imag, other.imag
            widest, steepest = 0.75 * max(abs(high), abs(low)), 3 * max(abs(high), abs(high - low), abs(low))
            for gap, across, radius, t, box in self._beside(start, turn, length, drift, widest):
                if gap > widest:
                    break
                span, near = (radius + drift) / length, 0 if t < 0 else 1 if t > 1 else t
                if abs(3 * near * (1 - near) * (high + (low - high) * near) - across) > radius + steepest * span:
                    continue
                if box.distance(at(piece, near)) <= 0:  # the likeliest place
                    yield box
                    continue
                fastest = 3 * max(
                    abs(first - start), abs(second - start) / 2, abs(end - first) / 2, abs(end - second), 1
                )
                t, last = max(t - span, 0), min(t + span, 1)
                while t <= last:
                    if (distance := box.distance(at(piece, t))) <= 0:
                        yield box
                        break
                    t += (distance if distance > _STEP else _STEP) / fastest

    def clearest(self, curves: Iterable[Curve]) -> Curve:
        """The first of those that enter the fewest boxes."""
        best, fewest = Curve(), None
        for curve in curves:
            if (count := len([*islice(self.hits(curve), fewest)])) != fewest:
                best, fewest = curve, count
        return best

    def _beside(self, start: complex, turn: complex, length: float, drift: int, widest: float) -> list[_Passed]:
        """The boxes within `drift` of a chord's length and `widest` of its sides, and a few more. The nearest first."""
        aside = (widest // _BAND + 1) * _BAND
        if (key := (start, turn * length, drift, aside)) not in self._passed:
            passed = [
                (abs(seen.imag) - radius, seen.imag, radius, seen.real / length, box)
                for centre, radius, box in self._obstacles
                if abs((seen := (centre - start) * turn).imag) <= radius + aside
                and -radius - drift <= seen.real <= length + radius + drift
            ]
            self._passed[key] = sorted(passed, key=itemgetter(0))
        return self._passed[key]
