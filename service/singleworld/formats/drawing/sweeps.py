"""The curves that suit an arrow of a timetable, the plainest first. The last threads its way between the nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise, product

from singleworld.formats.drawing.geometry import Box, Curve, arc, at, smooth

_CLEARANCE = 11
_CHOICES = 5  # of where to cross a row
_BENDS = sorted(
    product([0, *(side * bow for bow in (16, 34, 54, 76, 100, 130) for side in (1, -1))], repeat=2),
    key=lambda bend: abs(bend[0]) + abs(bend[1]) + abs(bend[0] - bend[1]) * 0.7 + 60 * (bend[0] * bend[1] < 0),
)


def to_row_end(start: complex, end: complex) -> list[Curve]:
    across = (end - start).real
    return [[start, start + across * pull, end - across * 0.35, end] for pull in (0.5, 0.9)]


def under_table(start: complex, corner: complex, end: complex) -> list[Curve]:
    """From the baseline to what comes after the series, by way of the table's lower left corner."""
    across = (corner - start).real
    return [[start, start + across * pull, corner - across * 0.6, *arc(corner, end, 0, 0)] for pull in (0.3, 0.7, 1.1)]


class Sweeps:
    def __init__(self, cells: Iterable[Box], height: float, right: float) -> None:
        """`cells` stand in rows of this height. A curve that need not pass `right` does not."""
        self._height, self._right = height, right
        self._rows: dict[float, list[tuple[float, float]]] = defaultdict(list)  # the stretches that are taken
        for box in cells:
            reach = box.width / 2 + _CLEARANCE
            self._rows[box.centre.imag].append((box.centre.real - reach, box.centre.real + reach))

    def between(self, start: complex, end: complex) -> Iterator[Curve]:
        across, down = (end - start).real, (end - start).imag * 1j
        if not down:
            yield from (arc(start, end, bow, bow) for bow in (0, 28, -28, 42, -42))
            for lift in ((self._height / 2 + 12) * side * 1j for side in (-1, 1)):
                yield from (_in_lane(start, end, lift, turn) for turn in (min(abs(across) / 3, 110), 10))
            return
        curves = chain(
            (arc(start, end, *bend) for bend in _BENDS),
            ([start, start + across * pull + down * 0.1, end - down * 0.6, end] for pull in (0.8, 1.1)),
            ([start, start + down * pull, end - across * 0.8, end] for pull in (0.8, 1.1)),
        )
        yield from (
            curve
            for curve in curves
            if max(at(curve, t).real for t in (0.3, 0.5, 0.7)) < self._right or end.real > self._right
        )
        crossings = self._crossings(start, end)
        yield smooth([start, *crossings, end])
        half = down / abs(down) * (self._height / 2 + 2)
        yield _upright(
            [start, start + half, *(it + side * half for it in crossings for side in (-1, 1)), end - half, end]
        )

    def _crossings(self, start: complex, end: complex) -> list[complex]:
        """A free point in each row between the two, on the most even way."""
        low, high = sorted((start.imag, end.imag))
        ways = [(0.0, [start])]
        for y in sorted((y for y in self._rows if low < y < high), reverse=end.imag < start.imag):
            taken, direct = self._rows[y], start.real + (end - start).real * (y - start.imag) / (end - start).imag
            xs = {direct, *(side for stretch in taken for side in stretch), *(way[-1].real for _, way in ways)}
            free = sorted(
                (x for x in xs if not any(left < x < right for left, right in taken)),
                key=lambda x: (abs(x - direct), x),
            )
            ways = [_cheapest(ways, complex(x, y)) for x in free[:_CHOICES]]
        return _cheapest(ways, end)[1][1:-1]


def _cheapest(ways: list[tuple[float, list[complex]]], to: complex) -> tuple[float, list[complex]]:
    return min(((cost + abs(to - way[-1]) ** 2, [*way, to]) for cost, way in ways), key=lambda it: it[0])


def _upright(points: Sequence[complex]) -> Curve:
    """Through the points, straight up or down at each."""
    curve = [points[0]]
    for one, other in pairwise(points):
        pull = (other - one).imag * 0.6j
        curve += [one + pull, other - pull, other]
    return curve


def _in_lane(start: complex, end: complex, lift: complex, turn: float) -> Curve:
    """Along the free lane beside a row."""
    step = turn if end.real > start.real else -turn
    first, last = start + lift + step, end + lift - step
    return [
        start,
        start + lift / 2 + step / 4,
        first - step / 2,
        *arc(first, last, 0, 0),
        last + step / 2,
        end + lift / 2 - step / 4,
        end,
    ]
