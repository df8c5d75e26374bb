"""Ways round the boxes, for an edge that no plain curve can take.

A wide bow, away from the middle of the picture, crosses the fewest other edges. Failing that, the edge threads its way:
a curve that runs into a box is tried again through a point on either side of that box, the shortest curves first.
"""

from bisect import bisect, insort
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, filterfalse, islice, pairwise
from operator import attrgetter

from singleworld.formats.drawing.geometry import Box, Curve, arc, middle, pieces, smooth
from singleworld.formats.drawing.obstacles import Obstacles

_BOWS = (0.2, 0.26, 0.32, 0.39, 0.46, 0.54)  # as shares of the edge's length
_MOST_TRIES, _ALL_TRIES = 200, 4000  # for one edge, and for one picture
_BERTH = 3  # beyond the room that a box needs
_LANE = 6  # between two edges that pass one box on one side
_BEND = 20  # the length that is worth a bend
_X = attrgetter("real")


class Detours:
    def __init__(self, frame: Box) -> None:
        """The top of a bow stays within `frame`."""
        self._frame = frame
        self._taken: list[complex] = []  # from left to right
        self._tries = iter(range(_ALL_TRIES))

    def between(self, start: complex, end: complex, obstacles: Obstacles) -> Iterator[Curve]:
        """Each is clear of the obstacles, and if there is room of the detours before it."""
        yield from self._bowed(start, end, obstacles)
        for lanes in (4, 1):  # in a narrow pass, it is better to touch another edge than a box
            yield from self._threaded(start, end, obstacles, lanes)

    def _bowed(self, start: complex, end: complex, obstacles: Obstacles) -> Iterator[Curve]:
        outwards = abs(end - start) * self._frame.outer_side(start, end)
        for share in _BOWS:
            curve = arc(start, end, share * outwards, share * outwards)
            has_room = self._frame.holds(top := middle(curve)) and not self._is_taken(top, 3 * _LANE)
            if has_room and not any(obstacles.hits(curve)):
                insort(self._taken, top, key=_X)
                yield curve

    def _threaded(self, start: complex, end: complex, obstacles: Obstacles, lanes: int) -> Iterator[Curve]:
        order = count()
        ways = [(0.0, next(order), [start, end])]
        for _ in islice(self._tries, _MOST_TRIES):
            if not ways:
                return
            *_, points = heappop(ways)
            curve = smooth(points)
            hits = ((at, box) for at, piece in enumerate(pieces(curve), 1) for box in obstacles.hits(piece))
            if not (hit := next(hits, None)):
                for point in points[1:-1]:
                    insort(self._taken, point, key=_X)
                yield curve
                continue
            at, box = hit
            heading = points[at] - points[at - 1]
            for side in (1j, -1j):
                if (point := self._beside(box, side * heading / abs(heading), lanes)) not in points:
                    way = [*points[:at], point, *points[at:]]
                    heappush(ways, (sum(abs(other - one) + _BEND for one, other in pairwise(way)), next(order), way))

    def _beside(self, box: Box, side: complex, lanes: int) -> complex:
        points = [box.furthest(side) + side * (_BERTH + lane * _LANE) for lane in range(lanes)]
        return next(filterfalse(self._is_taken, points), points[len(self._taken) % lanes])

    def _is_taken(self, point: complex, within: float = _LANE - 1) -> bool:
        first, last = (bisect(self._taken, point.real + it, key=_X) for it in (-within, within))
        return any(abs(point - it) < within for it in self._taken[first:last])
