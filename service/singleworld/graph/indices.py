"""The index in `LDL[t-1]`, `A[<=t]`, `Y[3]` or `L[0..5]`, which picks members of a series."""

import re
from typing import NamedTuple, Self

from singleworld.core.patterns import regex

_BOUND = r"t(?: *+[-+] *+[0-9]{1,9}+)?|[0-9]{1,9}+"
INDEX = rf"\[ *+(?:(?:[<>]=? *+)(?:{_BOUND})|(?:{_BOUND})(?: *+\.\. *+(?:{_BOUND}))?) *+\]"
_REFERENCE = regex(rf"(.+?)({INDEX})", re.DOTALL)


class Bound(NamedTuple):
    moves: bool  # whether it is counted from t
    offset: int

    @classmethod
    def of(cls, text: str, shift: int = 0) -> Self:
        return cls(text[0] == "t", int(text.removeprefix("t") or 0) + shift)

    def at(self, time: int) -> int:
        return self.offset + time * self.moves


class Index(NamedTuple):
    """From `low` to `high`, where None is the end of the series."""

    low: Bound | None
    high: Bound | None

    @classmethod
    def of(cls, text: str) -> Self:
        """`text` matches `INDEX`."""
        inside = text.replace(" ", "")[1:-1]
        bound, strict = inside.lstrip("<>="), "=" not in inside
        if inside[0] == "<":
            return cls(None, Bound.of(bound, -strict))
        if inside[0] == ">":
            return cls(Bound.of(bound, strict), None)
        low, _, high = inside.partition("..")
        return cls(Bound.of(low), Bound.of(high or low))

    @property
    def moves(self) -> bool:
        return any(bound and bound.moves for bound in self)

    def times(self, time: int, first: int, last: int) -> range:
        """At `time`, in a series that runs from `first` to `last`. What lies outside that is left out."""
        low = max(self.low.at(time), first) if self.low else first
        return range(low, (min(self.high.at(time), last) if self.high else last) + 1)

    def during(self, times: range, series: range) -> range:
        """All that it picks from a series while t runs through `times`."""
        if not times:
            return times
        earliest, latest = (self.times(time, series[0], series[-1]) for time in (times[0], times[-1]))
        return range(earliest.start, latest.stop)

    def picking(self, time: int, times: range) -> range:
        """The values of t, among `times`, at which it picks `time`. It must do so at some t."""
        start = time - self.high.offset if self.high and self.high.moves else times.start
        stop = time - self.low.offset + 1 if self.low and self.low.moves else times.stop
        return range(max(start, times.start), min(stop, times.stop))


class Reference(NamedTuple):
    series: str
    picks: Index


EVERY_TIME = Index(None, None)
NOW = Index.of("[t]")


def reference(text: str) -> Reference:
    """The series and the index that a request names. A bare name stands for every time."""
    found = _REFERENCE.fullmatch(text) if text.endswith("]") and len(text) < 1000 else None
    return Reference(found[1], Index.of(found[2])) if found else Reference(text, EVERY_TIME)
