"""Many edges as a few lines of a template, such as `LDL[t] -> {MI[t] Statin[t]}`. It is the reverse of `expansion`.

Between two series an edge is a point (time of the cause, time of the effect). A lag is a diagonal of such points, a
history a triangle, and a fixed time a row or a column. The largest shapes are taken first.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple, Self, TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.series import consecutive, member, offset, spans, time_key
from singleworld.core.shapes import Struct
from singleworld.graph.shapes import IS_SYMMETRIC, Edge, EdgeKind, GraphDocument

_Point: TypeAlias = tuple[int, int]
_SHORTEST_HISTORY = 3  # times; up to then, lags say the same


class Term(Struct, frozen=True, order=True):
    """A single variable, or a series with an index such as `[t-1]` or `[0..5]`."""

    name: str
    index: str = ""

    @property
    def moves(self) -> bool:
        return "t" in self.index

    def __str__(self) -> str:
        return self.name + self.index


class FoldedEdges(NamedTuple):
    """An edge from each source to each target."""

    sources: tuple[Term, ...]
    targets: tuple[Term, ...]
    kind: EdgeKind
    times: tuple[int, ...]  # the values of t, or none if it holds wherever both ends exist
    edges: tuple[Edge, ...]  # those that it stands for; no other line lists them

    def written(self, spelt: Callable[[Term], str] = str) -> str:
        """Without the times."""
        groups = ([*map(spelt, terms)] for terms in (self.sources, self.targets))
        return f" {self.kind.arrow} ".join(it[0] if len(it) == 1 else f"{{{' '.join(it)}}}" for it in groups)

    @property
    def when(self) -> str:
        """What follows the line, if it holds only at some times."""
        return f" for t = {spans(self.times)}" if self.times else ""

    def __str__(self) -> str:
        return self.written() + self.when


class _Shape(NamedTuple):
    source: str  # the two indices
    target: str
    points: list[_Point]
    times: tuple[int, ...] = ()


class Folding:
    """Made from a graph's `series`, or with `of` from its document."""

    def __init__(self, series: Mapping[str, Mapping[int, str]]) -> None:
        self.series = series
        self._members = {name: (it, time) for it, timed in series.items() for time, name in timed.items()}

    @classmethod
    def of(cls, *documents: GraphDocument) -> Self:
        """A series whose members were renamed, as in a SWIG, is not folded."""
        series, renamed = defaultdict[str, dict[int, str]](dict), set()
        for node in (node for document in documents for node in document["nodes"] if "series" in node):
            series[node["series"]][node["time"]] = node["id"]
            if node["id"] != member(node["series"], node["time"]):
                renamed.add(node["series"])
        return cls({name: dict(sorted(series[name].items())) for name in sorted(series.keys() - renamed)})

    @property
    def times(self) -> range:
        """From the first time of any series to the last."""
        known = [time for _, time in self._members.values()]
        return range(min(known, default=0), max(known, default=-1) + 1)

    def term(self, name: str) -> Term:
        """One variable, as in `Age` or `LDL[3]`."""
        series, time = self.place(name)
        return Term(name) if series is None else Term(series, f"[{time}]")

    def beside(self, name: str, other: str) -> Term:
        """`other` as it is written next to `name`: `R[t]` if both are members of series, at one time."""
        (series, time), (its_series, its_time) = self.place(name), self.place(other)
        return Term(its_series, "[t]") if series and its_series and time == its_time else self.term(other)

    def pairs(self, partners: Mapping[str, str]) -> list[tuple[Term, Term]]:
        """Variables that each have a partner, such as `LDL[t]` and its indicator `R[t]`."""
        sharing = defaultdict[Term, list[str]](list)
        for name, partner in partners.items():
            sharing[self.beside(name, partner)].append(name)
        return sorted((term, partner) for partner, names in sharing.items() for term in self.names(names))

    def names(self, names: Iterable[str]) -> list[Term]:
        """Such as `Age`, `BP[0..5]` and `LDL[t]`, which is all of that series."""
        times = defaultdict[tuple[str, bool], list[int]](list)
        for name in sorted(names, key=time_key):
            series, time = self.place(name)
            times[series or name, series is not None].append(time)
        return [
            Term(name, index)
            for (name, is_series), held in times.items()
            for index, _ in self._stretches(name if is_series else None, held)
        ]

    def edges(
        self, edges: Iterable[Edge], apart: Callable[[Edge], Hashable] | None = None, *, grouped: bool = True
    ) -> list[FoldedEdges]:
        """Edges that differ in `apart`, such as their notes, never share a line. `grouped` allows braces."""
        between = defaultdict[tuple[Term, Term, EdgeKind, Hashable], dict[_Point, Edge]](dict)
        wholes = {name: (Term(series, "[t]"), time) for name, (series, time) in self._members.items()}
        for edge in sorted(edges):
            ends = [wholes.get(name) or (Term(name), 0) for name in edge[:2]]
            (source, start), (target, end) = sorted(ends) if IS_SYMMETRIC[edge[2]] else ends
            between[source, target, edge[2], apart and apart(edge)][start, end] = edge
        lines = [
            (line, key)
            for (source, target, kind, key), points in between.items()
            for line in self._cover(source, target, kind, points)
        ]
        if grouped:
            lines = _merged(_merged(lines, lambda line: line.sources), lambda line: line.targets)
        return sorted((line for line, _ in lines), key=lambda line: _reading_order(line.sources + line.targets))

    def place(self, name: str) -> tuple[str | None, int]:
        """Its series, if it has one, and its time."""
        return self._members.get(name, (None, 0))

    def _stretches(self, series: str | None, times: Collection[int]) -> list[tuple[str, list[int]]]:
        if series is None:
            return [("", [*times])]
        if 1 < len(times) == len(self.series[series]):
            return [("[t]", [*times])]
        return [(f"[{run[0]}..{run[-1]}]" if run[1:] else f"[{run[0]}]", run) for run in consecutive(times)]

    def _cover(self, source: Term, target: Term, kind: EdgeKind, points: dict[_Point, Edge]) -> Iterator[FoldedEdges]:
        if not (source.index or target.index):
            yield FoldedEdges((source,), (target,), kind, (), (*points.values(),))
            return
        tails, heads = (term.name if term.index else None for term in (source, target))
        shapes = [*self._rows_and_columns(tails, heads, points)]
        if tails and heads:
            shapes += _lags(self.series[tails], self.series[heads], points)
            shapes += _histories(self.series[tails], self.series[heads], points)
        # A line may repeat edges of another, as people's lines do, but not be mostly a repeat.
        for shape in sorted(shapes, key=lambda shape: (-len(shape.points), bool(shape.times))):
            check_time()
            if 2 * len(new := [point for point in shape.points if point in points]) >= len(shape.points):
                ends = (Term(source.name, shape.source),), (Term(target.name, shape.target),)
                yield FoldedEdges(*ends, kind, shape.times, tuple(map(points.pop, new)))
        for point, edge in sorted(points.items()):
            ends = (Term(source.name, f"[{point[0]}]"),), (Term(target.name, f"[{point[1]}]"),)
            yield FoldedEdges(*ends, kind, (), (edge,))

    def _rows_and_columns(self, tails: str | None, heads: str | None, points: Collection[_Point]) -> Iterator[_Shape]:
        for start, ends in _grouped(points).items() if heads else ():
            for index, run in self._stretches(heads, ends):
                if run[1:] or not tails:
                    yield _Shape(f"[{start}]" if tails else "", index, [(start, end) for end in run])
        for end, starts in _grouped((end, start) for start, end in points).items() if tails else ():
            for index, run in self._stretches(tails, starts):
                if run[1:] or not heads:
                    yield _Shape(index, f"[{end}]" if heads else "", [(start, end) for start in run])


def _grouped(pairs: Iterable[_Point]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for key, value in sorted(pairs):
        groups[key].append(value)
    return groups


def _lags(tails: Collection[int], heads: Collection[int], points: Collection[_Point]) -> Iterator[_Shape]:
    for lag, ends in _grouped((end - start, end) for start, end in points).items():
        check_time()
        if ends[1:]:
            whole = len(ends) == sum(end - lag in tails for end in heads)
            yield _Shape(f"[{offset(lag)}]", "[t]", [(end - lag, end) for end in ends], () if whole else tuple(ends))


def _histories(tails: Collection[int], heads: Collection[int], points: Collection[_Point]) -> Iterator[_Shape]:
    first, reaches = min(tails), []
    for end, starts in _grouped((end, start) for start, end in points).items():
        if starts[0] == first:
            reaches.append((end - next(consecutive(starts))[-1], end))
    for lag, ends in _grouped(reaches).items():
        check_time()
        if len(ends) >= _SHORTEST_HISTORY:
            whole = len(ends) == sum(end - lag >= first for end in heads)
            covered = [(start, end) for end in ends for start in range(first, end - lag + 1)]
            yield _Shape("[<t]" if lag == 1 else f"[<={offset(lag)}]", "[t]", covered, () if whole else tuple(ends))


def _merged(
    lines: list[tuple[FoldedEdges, Hashable]], shared: Callable[[FoldedEdges], Hashable]
) -> list[tuple[FoldedEdges, Hashable]]:
    groups = defaultdict[tuple[Hashable, EdgeKind, tuple[int, ...], Hashable], list[FoldedEdges]](list)
    for line, key in lines:
        groups[shared(line), line.kind, line.times, key].append(line)
    return [
        (
            FoldedEdges(
                _union(line.sources for line in group),
                _union(line.targets for line in group),
                kind,
                times,
                tuple(edge for line in group for edge in line.edges),
            ),
            key,
        )
        for (_, kind, times, key), group in groups.items()
    ]


def _union(groups: Iterable[Iterable[Term]]) -> tuple[Term, ...]:
    return tuple(sorted({term for group in groups for term in group}, key=lambda term: _reading_order([term])))


def _reading_order(terms: Iterable[Term]) -> list[tuple[tuple[str, int], int, str]]:
    return [(time_key(it.name), len(it.index.partition(".")[0].rstrip("]")), it.index) for it in terms]
