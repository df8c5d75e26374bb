"""A graph while it is edited. It may be empty, and is checked only when it is built."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, product
from typing import Any, Self, TypeAlias

from singleworld.core.names import normal, unknown_variable
from singleworld.core.series import member
from singleworld.graph import ALL_MARKS, CompiledGraph, Draft
from singleworld.graph.indices import Reference, reference
from singleworld.graph.shapes import IS_SYMMETRIC, Edge, EdgeKind, GraphClass

Notes: TypeAlias = dict[str, Any]  # a variable's marks are among them, each as `True`; never changed in place


def edge_between(source: str, target: str, kind: EdgeKind) -> Edge:
    return (target, source, kind) if IS_SYMMETRIC[kind] and target < source else (source, target, kind)


@dataclass
class Sketch:
    nodes: dict[str, Notes] = field(default_factory=dict)
    edges: dict[Edge, Notes] = field(default_factory=dict)
    graph_class: GraphClass | None = None
    time_unit: str | None = None
    times: range = range(1)
    letter: str = "t"  # for the time, in the text

    @classmethod
    def of(cls, graph: CompiledGraph) -> Self:
        """In the order of the text."""
        nodes: dict[str, Notes] = {name: {**notes} for name, notes in graph.node_notes.items()}
        for mark, names in graph.marks.items():
            for name in names:
                nodes[name][mark] = True
        times = [time for timed in graph.series.values() for time in timed] or [0]
        edges: dict[Edge, Notes] = {edge: {**(notes or {})} for edge, notes in graph.edges.items()}
        return cls(nodes, edges, graph.graph_class, graph.time_unit, range(min(times), max(times) + 1))

    def copy(self) -> Self:
        return replace(self, nodes={**self.nodes}, edges={**self.edges})

    def series(self) -> dict[str, dict[int, str]]:
        found: dict[str, dict[int, str]] = {}
        for name, notes in self.nodes.items():
            if "series" in notes:
                found.setdefault(notes["series"], {})[notes["time"]] = name
        return found

    def meant(self, name: str) -> list[str]:
        """The variable of this name, or the members that it picks."""
        if name in self.nodes or (name := normal(name)) in self.nodes:
            return [name]
        series, index = self._reference(name)
        return self._members(series, index.during(self.times, self.times))

    def edges_meant(self, source: str, target: str, kind: EdgeKind) -> list[Edge]:
        """Those that a template would draw between the two."""
        times = self.times if any(reference(end).picks.moves for end in (source, target)) else self.times[:1]
        pairs = (product(self._meant_at(source, time), self._meant_at(target, time)) for time in times)
        return [*{edge_between(*pair, kind): None for pair in chain.from_iterable(pairs)}]

    def _meant_at(self, name: str, time: int) -> list[str]:
        if name in self.nodes or not reference(name).picks.moves:
            return self.meant(name)
        series, index = self._reference(name)
        return self._members(series, index.times(time, self.times[0], self.times[-1]))

    def _reference(self, name: str) -> Reference:
        found = reference(normal(name))
        if not any(self._members(found.series, [time]) for time in self.times):
            known = {notes.get("series", it) for it, notes in self.nodes.items()}
            raise unknown_variable(name, known, "The change")
        return found

    def _members(self, series: str, times: Iterable[int]) -> list[str]:
        return [name for time in times if "series" in self.nodes.get(name := member(series, time), ())]

    def note(self, names: Iterable[str], notes: Notes) -> None:
        for name in names:
            self.nodes[name] = updated(self.nodes[name], notes)

    def build(self) -> CompiledGraph:
        draft = Draft()
        draft.graph_class = self.graph_class
        for name, notes in self.nodes.items():
            draft.declare(name)
            if "series" in notes:
                draft.member(notes["series"], notes["time"])
                draft.time_unit = self.time_unit
            draft.note(name, **{key: notes[key] for key in notes.keys() - {"series", "time", *ALL_MARKS}})
            for mark in notes.keys() & ALL_MARKS:
                draft.mark(name, mark)
        for edge, notes in self.edges.items():
            draft.edge(*edge, **notes)
        return draft.build()


def updated(notes: Notes, changes: Notes) -> Notes:
    """An empty value removes its note."""
    return {key: value for key, value in (notes | changes).items() if value or key not in changes}
