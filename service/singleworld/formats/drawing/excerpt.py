"""The part of a picture with series that a figure shows, and the notes that say what it leaves out.

Four things are abbreviated:
- the members of a series at visits that are left out become one node, an ellipsis;
- arrows between one variable and every member of a series become one arrow, at the end of that row;
- of the arrows from a whole history, only the nearest are drawn;
- variables with no time that have the same roles and arrows share a node.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.series import spans
from singleworld.core.shapes import replace
from singleworld.formats.picture import OF_PATHS, Emphasis, Picture, edge_of
from singleworld.graph.shapes import ALL_MARKS, IS_ARROW, IS_SYMMETRIC, Edge, GraphEdge, GraphNode

_MOST_FOLLOWED = 4  # visits shown for the sake of what is highlighted
_FEW_ARROWS = 8  # no more between the series and the other variables are drawn one by one


class Column(NamedTuple):
    times: list[int]
    shown: bool  # if so, it has one time


class Cell(NamedTuple):
    series: str
    column: int


class RowEnd(NamedTuple):
    series: str
    inward: bool  # whether its arrows come in, at the left


class Excerpt:
    def __init__(self, whole: Picture, room: int) -> None:
        """Unless the picture has a window, `room` visits are shown, or more if what is highlighted needs them."""
        self._whole, document = whole, whole.document
        self._nodes = {node["id"]: node for node in document["nodes"]}
        self._edges = {edge_of(edge): edge for edge in document["edges"]}
        self._timed = {id_: (it["series"], it["time"]) for id_, it in self._nodes.items() if "series" in it}
        self._times: dict[str, set[int]] = defaultdict(set)
        for series, time in self._timed.values():
            self._times[series].add(time)
        self._timed |= {half: self._timed[id_] for id_, half in whole.halves.items() if id_ in self._timed}
        self.unit = document.get("time_unit", "visit")
        self.columns = self._columns(room)
        self.cells: dict[str, Cell] = {}  # of members, their halves, and ellipses
        self.row_ends: dict[str, RowEnd] = {}
        alike = self._alike()
        self.shared = {first: [self._nodes[it].get("label", it) for it in ids] for first, ids in alike.items()}
        self._stand_in = {id_: first for first, ids in alike.items() for id_ in ids}
        self._place_members()
        self.ellipses = self.cells.keys() - self._nodes.keys()
        self._histories = self._whole_histories()
        self.picture = self._picture()

    def _columns(self, room: int) -> list[Column]:
        times = sorted(set().union(*self._times.values()))
        window = {*(self._default_window(times, room) if self._whole.window is None else self._whole.window)}
        columns = []
        for shown, run in groupby(times, window.__contains__):
            stretch = [*run]
            columns += [Column([time], True) for time in stretch] if shown else [Column(stretch, False)]
        return columns

    def _default_window(self, times: list[int], room: int) -> list[int]:
        """The visits of what is highlighted, and then the first few and the last."""
        followed = [*dict.fromkeys(self._followed())][:_MOST_FOLLOWED]
        wanted = [*dict.fromkeys([*followed, times[0], *times[1:2], times[-1], *times[2:3]])]
        return wanted[: max(room, len(followed))]

    def _followed(self) -> Iterator[int]:
        """The times of one highlighted or disputed edge of each sort. A walk along a series can pass an ellipsis."""
        stress, timed = self._whole.edge_emphasis, self._timed
        disputed = (edge for edge, record in self._edges.items() if record.get("disputed"))
        changes = [
            edge
            for edges in (self._whole.hinges, (it for it in stress if stress[it] not in OF_PATHS), disputed)
            for edge in sorted(edges, key=lambda it: [timed.get(end, (end, 0)) for end in it[:2]])
        ]
        sorts: dict[tuple[str, str], list[int]] = {}
        for edge in [*(it for it in stress if stress[it] in OF_PATHS), *changes]:
            sorts.setdefault(self._rows_of(edge), [timed[end][1] for end in edge[:2] if end in timed])
        for rows in sorted(sorts, key=lambda rows: rows[0] == rows[1]):
            yield from sorts[rows]

    def _rows_of(self, edge: Edge) -> tuple[str, str]:
        return self._timed.get(edge[0], edge)[0], self._timed.get(edge[1], edge[1:])[0]

    def _alike(self) -> dict[str, list[str]]:
        whole = self._whole
        apart = {*self._timed, *whole.halves, *whole.halves.values(), *whole.node_emphasis}
        apart.update(id_ for id_, (_, under) in whole.variables.items() if under)
        traits: dict[str, set[object]] = {
            id_: {it.get("latent"), whole.tags.get(id_), *whole.roles.get(id_, ())}
            for id_, it in self._nodes.items()
            if id_ not in apart
        }
        for mark in ALL_MARKS:
            for id_ in traits.keys() & whole.document.get(mark, []):
                traits[id_].add(mark)
        for edge in self._edges:
            for end in (0, 1):
                if edge[end] in traits:
                    traits[edge[end]].add((end, edge[1 - end], self._looks(edge)))
        groups = defaultdict(list)
        for id_, its in traits.items():
            groups[frozenset(its)].append(id_)
        return {ids[0]: ids for ids in groups.values() if len(ids) > 1}

    def _stress(self, edge: Edge) -> Emphasis | None:
        return self._whole.edge_emphasis.get(edge)

    def _place_members(self) -> None:
        numbers = {time: number for number, column in enumerate(self.columns) for time in column.times}
        for id_, (series, time) in self._timed.items():
            times, shown = self.columns[numbers[time]]
            kept = shown or len(self._times[series]) == 1
            self._stand_in[id_] = id_ if kept else self._unused(f"{series}[{times[0]}..{times[-1]}]")
            self.cells[self._stand_in[id_]] = Cell(series, numbers[time])

    def _unused(self, id_: str) -> str:
        while id_ in self._nodes:
            id_ += "'"
        return id_

    def _ends(self, edge: Edge) -> Edge:
        return self._stand_in.get(edge[0], edge[0]), self._stand_in.get(edge[1], edge[1]), edge[2]

    def _whole_rows(self) -> dict[Edge, Edge]:
        """For each edge that a variable has with every member of a series, the one edge that stands for them all."""
        timed, bundles = self._timed, defaultdict(list)
        effects = {edge[1] for edge in self._edges if IS_ARROW[edge[2]] and edge[0] in timed}
        for edge in self._edges:
            if (edge[0] in timed) != (edge[1] in timed):
                variable, member = edge[:2] if edge[1] in timed else (edge[1], edge[0])
                inward = variable not in effects if IS_SYMMETRIC[edge[2]] else edge[0] == variable
                bundles[variable, RowEnd(timed[member][0], inward), self._looks(edge)].append(edge)
        if len({self._ends(edge) for edges in bundles.values() for edge in edges}) <= _FEW_ARROWS:
            return {}
        found: dict[Edge, Edge] = {}
        for (variable, row_end, _), edges in bundles.items():
            if len(edges) == len(self._times[row_end.series]) > 1:
                end = self._unused(f"{row_end.series}[{'t' if row_end.inward else '<=t'}]")
                self.row_ends[end], other = row_end, self._stand_in.get(variable, variable)
                found |= dict.fromkeys(
                    edges, (other, end, edges[0][2]) if row_end.inward else (end, other, edges[0][2])
                )
        return found

    def _whole_histories(self) -> dict[tuple[str, str], list[Edge]]:
        """Where each member of a series has an arrow from every earlier one of another, those that skip a visit."""
        lagged: dict[tuple[str, str], list[Edge]] = defaultdict(list)
        for edge in self._edges:
            if IS_ARROW[edge[2]] and edge[0] in self._timed and edge[1] in self._timed and self._lag(edge) > 0:
                lagged[self._rows_of(edge)].append(edge)
        found = {}
        for (cause, effect), edges in lagged.items():
            earlier, far = sorted(self._times[cause]), [edge for edge in edges if self._lag(edge) > 1]
            whole = len(edges) == sum(bisect_left(earlier, time) for time in self._times[effect])
            if whole and len({*map(self._looks, edges)}) == 1 and _FEW_ARROWS < len(far) < len(edges):
                found[cause, effect] = far
        return found

    def _lag(self, edge: Edge) -> int:
        return self._timed[edge[1]][1] - self._timed[edge[0]][1]

    def _looks(self, edge: Edge) -> tuple[object, ...]:
        """What edges must share for one to stand for all. One on a path is drawn as well."""
        change = None if self._stress(edge) == "path" else self._stress(edge)
        return edge[2], self._edges[edge].get("label"), change, edge in self._whole.dashed, self._dispute(edge)

    def _dispute(self, edge: Edge) -> Edge | str | None:
        record = self._edges[edge]
        return record.get("dispute", edge) if record.get("disputed") else None

    def _merged_edges(self) -> dict[Edge, list[Edge]]:
        """Each edge of the figure, with those that it stands for."""
        whole_rows, merged = self._whole_rows(), defaultdict(list)
        far = {edge for edges in self._histories.values() for edge in edges if self._stress(edge) != "path"}
        for edge in self._edges:
            check_time()
            ends = self._ends(edge) if self._stress(edge) == "path" else whole_rows.get(edge) or self._ends(edge)
            if ends[0] != ends[1] and edge not in far:
                merged[ends].append(edge)
        unseen = {edge for edge in merged if self.ellipses.issuperset(edge[:2])}
        seen = {self._sort_of(edges[0]) for edge, edges in merged.items() if edge not in unseen}
        # Between two ellipses, an edge is drawn only if it says something new.
        return {
            edge: edges
            for edge, edges in merged.items()
            if edge not in unseen or any(self._stress(it) == "path" or self._sort_of(it) not in seen for it in edges)
        }

    def _sort_of(self, edge: Edge) -> tuple[object, ...]:
        return self._rows_of(edge), edge[2], self._stress(edge), bool(self._dispute(edge))

    def _picture(self) -> Picture:
        whole, merged = self._whole, self._merged_edges()
        document = whole.document.copy()
        document["nodes"] = [node for id_, node in self._nodes.items() if self._stand_in.get(id_, id_) == id_]
        document["nodes"] += (GraphNode(id=id_) for id_ in [*sorted(self.ellipses), *self.row_ends])
        document["edges"] = [GraphEdge(source=source, target=target, kind=kind) for source, target, kind in merged]
        for record, edges in zip(document["edges"], merged.values(), strict=True):
            if self.ellipses.isdisjoint(edge_of(record)) and (label := self._edges[edges[0]].get("label")):
                record["label"] = label
            # An arrow of the dots shows a dispute over any edge that it stands for, so that none is hidden.
            if notes := [note for it in edges if (note := self._edges[it].get("disputed"))]:
                record["disputed"] = " ".join(dict.fromkeys(it for it in notes if isinstance(it, str))) or True
        return replace(
            whole,
            document=document,
            halves={id_: half for id_, half in whole.halves.items() if self._stand_in.get(id_, id_) == id_},
            dashed={edge for edge, edges in merged.items() if all(it in whole.dashed for it in edges)},
            hinges={edge for edge, edges in merged.items() if any(it in whole.hinges for it in edges)},
            node_emphasis={self._stand_in.get(id_, id_): it for id_, it in sorted(whole.node_emphasis.items())},
            edge_emphasis={edge: it for edge, edges in merged.items() for it in map(self._stress, edges) if it},
            notes=[*self._notes(), *whole.notes],
        )

    def _notes(self) -> Iterator[str]:
        if hidden := [time for column in self.columns if not column.shown for time in column.times]:
            yield (
                f"The dots stand for {self.named(hidden)}. Arrows into and out of {'them' if hidden[1:] else 'it'} are "
                "grey; other arrows there are left out."
            )
        if self.row_ends:
            yield f"An arrow at the end of a shaded row stands for one at every {self.unit} in that row."
        if self._histories:
            pairs = ", ".join(f"{cause} to {effect}" for cause, effect in self._histories)
            yield f"Arrows from {pairs} run to every later {self.unit}, but are drawn only as far as the next."
        if self.shared:
            yield "Variables that share a shape each have all of its arrows."

    def named(self, times: Iterable[int]) -> str:
        """Such as `months 2 to 22`."""
        first, *more = times
        return f"{self.unit}{'s' * (bool(more) and not self.unit.endswith('s'))} {spans([first, *more])}"
