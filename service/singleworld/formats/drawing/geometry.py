"""Boxes and curves in the plane. A point is a complex number, in points, with y running down."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import copysign, hypot, sqrt
from typing import NamedTuple, TypeAlias

Curve: TypeAlias = list[complex]  # a start, then two controls and an end for each cubic piece

_CLOSE = 0.1  # too little to see


class Box(NamedTuple):
    centre: complex
    width: float
    height: float
    left: float = 0  # the radius of the corners on that side
    right: float = 0

    def grown(self, by: float) -> "Box":
        centre, width, height, left, right = self
        return Box(centre, width + 2 * by, height + 2 * by, left and left + by, right and right + by)

    def moved(self, by: complex) -> "Box":
        return self._replace(centre=self.centre + by)

    def corners(self) -> tuple[complex, complex]:
        """The top left and the bottom right."""
        half = complex(self.width, self.height) / 2
        return self.centre - half, self.centre + half

    def distance(self, point: complex) -> float:
        """From the outline, and negative within it."""
        centre, width, height, left, right = self
        offset = point - centre
        radius = left if offset.real < 0 else right
        x, y = abs(offset.real) - width / 2 + radius, abs(offset.imag) - height / 2 + radius
        return (hypot(x, y) if x > 0 and y > 0 else x if x > y else y) - radius

    def holds(self, point: complex) -> bool:
        return self.distance(point) <= 0

    def outer_side(self, start: complex, end: complex) -> int:
        """1 if the left of this line faces away from the centre, and -1 if its right does."""
        return 1 if ((self.centre - start) / (end - start)).imag >= 0 else -1

    def furthest(self, side: complex) -> complex:
        """The point of the outline that lies furthest to this side, which has length 1."""
        radius = self.left if side.real < 0 else self.right
        x, y = copysign(self.width / 2 - radius, side.real), copysign(self.height / 2 - radius, side.imag)
        return self.centre + complex(x, y) + side * radius


def corners(boxes: Iterable[Box]) -> list[complex]:
    return [corner for box in boxes for corner in box.corners()]


def frame_of(points: Sequence[complex]) -> Box:
    xs, ys = [point.real for point in points] or [0], [point.imag for point in points] or [0]
    return Box(complex(min(xs) + max(xs), min(ys) + max(ys)) / 2, max(xs) - min(xs), max(ys) - min(ys))


def pieces(curve: Curve) -> list[Curve]:
    return [curve[start : start + 4] for start in range(0, len(curve) - 1, 3)]


def at(piece: Curve, t: float) -> complex:
    s = 1 - t
    return s * s * (s * piece[0] + 3 * t * piece[1]) + t * t * (3 * s * piece[2] + t * piece[3])


def middle(curve: Curve) -> complex:
    count = len(curve) // 3
    return curve[count // 2 * 3] if count % 2 == 0 else at(curve[count // 2 * 3 :], 0.5)


def samples(curve: Curve, spacing: float) -> Iterator[complex]:
    for piece in pieces(curve):
        steps = int(sum(abs(piece[i + 1] - piece[i]) for i in range(3)) / spacing) + 1
        yield from (at(piece, step / steps) for step in range(steps + 1))


def extremes(curve: Curve) -> Iterator[complex]:
    """The points that decide its frame: the ends of its pieces, and where they run level or upright."""
    yield from curve[::3]
    for piece in pieces(curve):
        one, two, three = piece[1] - piece[0], piece[2] - piece[1], piece[3] - piece[2]
        for a, b, c in ((one.real, two.real, three.real), (one.imag, two.imag, three.imag)):
            if (a * b < 0 or b * c < 0 or a * c < 0) and b * b >= a * c:
                # The pace is a + 2b·r + c·r², where r = t / (1 - t). This form of its roots divides by no zero.
                q = -b - copysign(sqrt(b * b - a * c), b)
                yield from (at(piece, top / (top + bottom)) for top, bottom in ((q, c), (a, q)) if top * bottom > 0)


def leaving(curve: Curve, box: Box, close: float = _CLOSE) -> Curve:
    """The part of a curve that starts in `box`, from where it leaves, or `close` to there."""
    while len(curve) > 4 and box.holds(curve[3]):
        curve = curve[3:]
    start, first, second, end = curve[:4]
    # The secant method, with halving where it would step out of the bounds.
    inside, outside, t, gap, point = 0.0, 1.0, 0.0, box.distance(start), start
    slope = 3 * abs(first - start)
    for _ in range(16):
        guess = t - gap / slope if slope > 0 else inside
        step = (guess if inside < guess < outside else (inside + outside) / 2) - t
        t, before = t + step, gap
        gap = box.distance(point := at(curve, t))
        if abs(gap) < close or not step:
            break
        slope = (gap - before) / step
        inside, outside = (t, outside) if gap < 0 else (inside, t)
    first, second = first + (second - first) * t, second + (end - second) * t
    return [point, first + (second - first) * t, second, *curve[3:]]


def arc(start: complex, end: complex, first: float, second: float) -> Curve:
    """A curve whose two controls stand this far to the left of the straight line."""
    step = end - start
    left = step / abs(step) * -1j
    return [start, start + step / 4 + left * first, end - step / 4 + left * second, end]


def smooth(points: Sequence[complex]) -> Curve:
    """Through the points, as a Catmull-Rom spline runs."""
    beside = [points[0], *points, points[-1]]
    headings = [(after - before) / abs(after - before) for before, after in zip(beside, beside[2:], strict=False)]
    curve = [points[0]]
    for (one, leaving), (other, arriving) in pairwise(zip(points, headings, strict=True)):
        pull = abs(other - one) / 3
        curve += [one + leaving * pull, other - arriving * pull, other]
    return curve
