"""The free strips between ranks that run from left to right.

A steep arrow from one rank to the next may brush a node beside each of its ends. No bow helps, since a bow away from
one rank is a bow into the other. So the arrow turns into the gutter, and runs slantwise across it.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import copysign

from singleworld.formats.drawing.geometry import Box, Curve, smooth

_STEEP = 2  # down, for each step across
_BERTH = 9  # from the node beside an end
_TURNS = (68, 44, 28)  # how far up or down from its end an arrow has reached the gutter; the first is the next node


class Gutters:
    def __init__(self, wholes: Iterable[Box]) -> None:
        ranks = defaultdict(list)
        for box in sorted(wholes, key=lambda it: it.centre.real):
            ranks[round(box.centre.real)].append(box)
        self._ranks = [*ranks.values()]
        self._middles = [(one + other) / 2 for one, other in pairwise(ranks)]

    def across(self, start: complex, end: complex) -> Iterator[Curve]:
        """Only for an arrow that is hemmed in. Each curve meets the two nodes at other places."""
        step = end - start
        first, last = bisect(self._middles, start.real), bisect(self._middles, end.real)
        if abs(last - first) != 1 or abs(step.imag) <= _STEEP * abs(step.real):
            return
        turns = [copysign(it, step.imag) * 1j for it in _TURNS]
        if (one := self._beside(first, start + turns[0])) and (other := self._beside(last, end - turns[0])):
            enters = complex(one.centre.real + copysign(one.width / 2 + _BERTH, step.real), start.imag)
            leaves = complex(other.centre.real - copysign(other.width / 2 + _BERTH, step.real), end.imag)
            yield from (smooth([start, enters + turn, leaves - turn, end]) for turn in turns)

    def _beside(self, rank: int, point: complex) -> Box | None:
        return next((it for it in self._ranks[rank] if abs((it.centre - point).imag) < it.height / 2 + _BERTH), None)
