"""The plainest line for each edge that keeps clear of the other nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise, product

from singleworld.core.budget import check_time
from singleworld.formats.drawing.detours import Detours
from singleworld.formats.drawing.edges import Look
from singleworld.formats.drawing.geometry import Box, Curve, arc, corners, frame_of, leaving, middle, samples
from singleworld.formats.drawing.gutters import Gutters
from singleworld.formats.drawing.obstacles import Obstacles, obstacle
from singleworld.formats.drawing.placement import CROWDED
from singleworld.graph.shapes import Edge

_CLEARANCE = 8
_HEADROOM = 7  # between the ends of two edges at one node
_ROUGHLY = 3  # an end that is this far along its edge from the outline has much the same headroom
_APART = 24  # between the middles of two edges that join one pair, so that each has room for its sign
_SIGN_ROOM = 16
# Positive is away from the middle of the picture, where a bow crosses fewer edges.
_BOWS = (22, 36, 52, -22, 72, 100, -36, 140, -52, -72, -100, -140)
_SWERVES: list[tuple[float, float]] = [
    (first, second) for first, second in product((0, 50, -50, 110, -110), repeat=2) if first != second
]


class Router:
    def __init__(
        self,
        boxes: Mapping[str, Box],
        halves: Mapping[str, str],
        clearance: float = _CLEARANCE,
        detours: Detours | None = None,
        routes: Mapping[Edge, Curve] | None = None,
        gutters: Gutters | None = None,
    ) -> None:
        """An edge for which no plain curve is free takes its route, or without one a detour."""
        self.boxes = boxes
        self.clean = True  # no edge so far runs behind a node
        self._frame = frame_of(corners(boxes.values()))
        self._detours, self._routes, self._gutters = detours, routes or {}, gutters
        self._twins = {**halves, **{fixed: random for random, fixed in halves.items()}}
        self._taken: dict[str, list[complex]] = defaultdict(list)
        self._rooms = {id_: obstacle(box.grown(clearance)) for id_, box in boxes.items()}

    def route_all(
        self, edges: Mapping[Edge, Look], sweeps: Mapping[Edge, Iterable[Curve]] | None = None
    ) -> dict[Edge, Curve]:
        """From centre to centre, short arrows first. Sweeps are tried before arcs."""

        def rank(edge: Edge) -> tuple[bool, float]:
            return edges[edge].is_hidden_cause, abs(self.boxes[edge[0]].centre - self.boxes[edge[1]].centre)

        curves = dict[Edge, Curve]()
        for edge in sorted(edges, key=rank):
            check_time()
            look, tried, opposite = edges[edge], sweeps.get(edge, []) if sweeps else [], (edge[1], edge[0], edge[2])
            disputed = look.disputed + edges[opposite].disputed if opposite in edges else 0
            if disputed == 2:  # each bows to its own left
                tried = chain([arc(self.boxes[edge[0]].centre, self.boxes[edge[1]].centre, _BOWS[0], _BOWS[0])], tried)
            shunned = middle(curves[opposite]) if disputed and opposite in curves else None
            curves[edge] = self._route(edge, look, tried, shunned)
            for end, spot in self._meetings(curves[edge], edge):
                self._taken[end].append(spot)
        return curves

    def _route(self, edge: Edge, look: Look, sweeps: Iterable[Curve], shunned: complex | None) -> Curve:
        def is_apart(curve: Curve) -> bool:
            return shunned is None or abs(middle(curve) - shunned) >= _APART

        start, end = self.boxes[edge[0]].centre, self.boxes[edge[1]].centre
        if self._twins.get(edge[0]) == edge[1]:  # from a natural value to what the plan assigns
            lift = (self.boxes[edge[0]].height / 2 + 13) * -4j / 3
            return [start, start + lift, end + lift, end]
        obstacles = self._obstacles(edge)

        def is_free(curve: Curve) -> bool:
            return not any(obstacles.hits(curve))

        if sweep := next(filter(is_free, filter(is_apart, sweeps)), None):
            return sweep
        route = self._routes.get(edge)
        is_crowded = route and len(self._routes) > CROWDED and not look.disputed
        arcs = filter(is_apart, [arc(start, end, 0, 0)] if is_crowded else self._arcs(start, end, look))
        if plainest := next(filter(is_free, arcs), None):
            if not self._crowds(plainest, edge):
                return plainest
            return next((it for it in arcs if not self._crowds(it, edge) and is_free(it)), plainest)
        if route:
            return [*arc(start, route[0], 0, 0), *route[1:-1], *arc(route[-1], end, 0, 0)]
        if self._detours and (detour := next(filter(is_apart, self._detours.between(start, end, obstacles)), None)):
            return detour
        self.clean = False
        every = [*self._arcs(start, end, look)]
        return obstacles.clearest([*filter(is_apart, every)] or every)

    def _arcs(self, start: complex, end: complex, look: Look) -> Iterator[Curve]:
        """The plainest first."""
        if look.is_hidden_cause:
            least = min(24 + abs(end - start) / 6, 70) * (1 if end.real >= start.real else -1)
            bows = [side * least * times for times in (1, 1.4, 1.9, 2.5, 3.2, 4, 5.5) for side in (1, -1)]
            yield from (arc(start, end, bow, bow) for bow in bows)
        else:
            yield arc(start, end, 0, 0)
            slants = [*self._gutters.across(start, end)] if self._gutters else []
            side = self._frame.outer_side(start, end)
            yield from slants or (arc(start, end, side * bow, side * bow) for bow in _BOWS)
        if look.is_hidden_cause or not self._detours:
            yield from (arc(start, end, *bend) for bend in _SWERVES)

    def _meetings(self, curve: Curve, edge: Edge) -> Iterator[tuple[str, complex]]:
        """About where the curve meets the outline of each end."""
        yield edge[0], leaving(curve, self.boxes[edge[0]], _ROUGHLY)[0]
        yield edge[1], leaving(curve[::-1], self.boxes[edge[1]], _ROUGHLY)[0]

    def _crowds(self, curve: Curve, edge: Edge) -> bool:
        for end, spot in self._meetings(curve, edge):
            for other in self._taken[end]:
                if abs(spot - other) < _HEADROOM:
                    return True
        return False

    def _obstacles(self, edge: Edge) -> Obstacles:
        """All but the edge's own ends. It may pass close to their other halves."""
        twins = {twin: obstacle(self.boxes[twin].grown(4)) for twin in map(self._twins.get, edge[:2]) if twin}
        rooms = self._rooms | twins
        del rooms[edge[0]], rooms[edge[1]]
        return Obstacles(rooms.values())


class Spots:
    """Where on its edge a sign stands, so that it is plain which edge it is on."""

    def __init__(self, curves: Mapping[Edge, Curve], boxes: Iterable[Box]) -> None:
        self._near: dict[tuple[int, int], list[tuple[Edge | None, complex]]] = defaultdict(list)
        sides = [(None, arc(*side, 0, 0)) for box in boxes for side in _sides(box)]
        for edge, curve in [*curves.items(), *sides]:
            check_time()
            for point in samples(curve, 6):
                self._near[_cell(point)].append((edge, point))

    def clearest(self, edge: Edge, curve: Curve) -> complex:
        """As near the middle as there is room."""
        points, centre = [*samples(curve, 3)], middle(curve)
        inner = [it for it in points if min(abs(it - curve[0]), abs(it - curve[-1])) > _SIGN_ROOM]
        return max([centre, *inner], key=lambda point: self._room(edge, point) - abs(point - centre) / 25)

    def _room(self, edge: Edge, point: complex) -> float:
        x, y = _cell(point)
        around = (it for cell in product(range(x - 1, x + 2), range(y - 1, y + 2)) for it in self._near.get(cell, ()))
        return min([_SIGN_ROOM, *(abs(spot - point) for other, spot in around if other != edge)])


def _sides(box: Box) -> Iterator[tuple[complex, complex]]:
    start, end = box.corners()
    return pairwise([start, start + box.width, end, end - box.width, start])


def _cell(point: complex) -> tuple[int, int]:
    return int(point.real // _SIGN_ROOM), int(point.imag // _SIGN_ROOM)
