"""How disputes open, change and are settled from one graph to a later one.

A dispute has no lasting name, so it is followed by its edges. Growing or shrinking with a series is no change.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias, cast

from singleworld.core.budget import check_time
from singleworld.core.problems import listed
from singleworld.core.shapes import UNSET, UnsetType, doc
from singleworld.formats.picture import edge_of
from singleworld.graph import EdgeKind, GraphDocument
from singleworld.graph.disputes import Dispute, disputes_among
from singleworld.graph.folding import Folding
from singleworld.graph.shapes import IS_ARROW, KINDS_OF, Edge, EdgeNotes
from singleworld.versioning.events import ModelCreated, VersionAdded
from singleworld.versioning.model import AUTHENTICATED, Author, Time
from singleworld.versioning.provenance import EdgeEnds

Fate: TypeAlias = Literal["opened", "reworded", "regrouped", "kept", "dropped", "chosen", "reversed", "undirected"]

_WORDS: dict[Fate, str] = {
    "opened": "opened a dispute over {}",
    "reworded": "reworded the dispute over {}",
    "regrouped": "changed which edges stand or fall with {}",
    "kept": "settled that {} stays",
    "dropped": "settled that {} is dropped",
    "chosen": "settled that {} is the direction",
    "reversed": "settled that {} is the wrong direction",
    "undirected": "replaced the dispute over {} by an edge whose direction is open",
}
_OPEN_KINDS = [kind for kind in EdgeKind if kind not in KINDS_OF[None]]


@dataclass(frozen=True)
class NotedDispute:
    edges: Annotated[list[EdgeEnds], doc("They stand or fall together.")]
    note: Annotated[str | None, doc("Why it is disputed.")]
    text: Annotated[str, doc("In words, by series.")]


@dataclass(frozen=True)
class DisputeChange(NotedDispute):
    how: Annotated[Fate, doc("What became of these edges. `chosen` and `reversed` settle a direction.")]
    earlier_note: Annotated[str | UnsetType, doc("The note that it replaced.")] = UNSET


@dataclass(frozen=True)
class DisputeStep:
    version: Annotated[int, doc("The version that made these changes.")]
    author: Author
    authenticated: Annotated[bool, AUTHENTICATED]
    created_at: Time
    message: Annotated[str, doc("Why it was made.")]
    changes: Annotated[list[DisputeChange], doc("Each concerns one dispute.")]


@dataclass(frozen=True)
class DisputeRecord:
    history: Annotated[list[DisputeStep], doc("After the earlier version, up to the later one.")]
    open: Annotated[list[NotedDispute], doc("In `to`.")]


class Disputes:
    """Those of one graph. With none, as before a first version."""

    def __init__(self, graph: GraphDocument | None = None) -> None:
        self._folding = Folding.of(graph) if graph else Folding({})
        self._nodes = {node["id"] for node in graph["nodes"]} if graph else set()
        self._edges = {edge_of(it): cast(EdgeNotes, it) for it in graph["edges"]} if graph else {}
        self._all = disputes_among(self._edges)
        self._number = {edge: number for number, it in enumerate(self._all) for edge in it.edges}

    def open(self) -> list[NotedDispute]:
        return [NotedDispute(_ends(it.edges), it.note, self._written(it.edges)) for it in self._all]

    def changes_since(self, old: "Disputes") -> list[DisputeChange]:
        return [
            side._change(dispute, how, edges, old._note(edges[0]))
            for side, fates in ((old, self._settled), (self, self._raised))
            for dispute in side._all
            for how, edges in _grouped(fates(dispute, old))
        ]

    def _change(self, dispute: Dispute, how: Fate, edges: list[Edge], earlier: str | None) -> DisputeChange:
        text = _WORDS[how].format(self._written(edges))
        return DisputeChange(
            _ends(edges), dispute.note, text, how, earlier if earlier and earlier != dispute.note else UNSET
        )

    def _note(self, edge: Edge) -> str | None:
        return self._all[self._number[edge]].note if edge in self._number else None

    def _written(self, edges: Iterable[Edge]) -> str:
        return listed(self._folding.edges(edges))

    def _settled(self, dispute: Dispute, old: "Disputes") -> Iterator[tuple[Fate, Edge]]:
        for edge in [it for it in dispute.edges if not old._outlasts(self, it)] or dispute.edges:
            if edge not in self._number:
                yield self._settlement(edge, old), edge

    def _settlement(self, edge: Edge, old: "Disputes") -> Fate:
        source, target, kind = edge
        opposite = (target, source, kind) if IS_ARROW[kind] else None
        if edge in self._edges:
            return "chosen" if opposite in old._number and opposite not in self._edges else "kept"
        if opposite and self._is_drawn(opposite) and not old._is_drawn(opposite):
            return "reversed"
        is_open = any((*ends, it) in self._edges for it in _OPEN_KINDS for ends in ((source, target), (target, source)))
        return "undirected" if is_open else "dropped"

    def _raised(self, dispute: Dispute, old: "Disputes") -> Iterator[tuple[Fate, Edge]]:
        earlier = [old._all[it] for it in {old._number[edge] for edge in dispute.edges if edge in old._number}]
        is_regrouped = len(earlier) > 1 or any(
            self._all[self._number[edge]] is not dispute for it in earlier for edge in it.edges if edge in self._number
        )
        for edge in dispute.edges:
            if edge not in old._number:
                if not (earlier and self._outlasts(old, edge)):
                    yield "opened", edge
            elif is_regrouped:
                yield "regrouped", edge
            elif earlier[0].note != dispute.note:
                yield "reworded", edge

    def _is_drawn(self, edge: Edge) -> bool:
        return edge in self._edges and edge not in self._number

    def _outlasts(self, other: "Disputes", edge: Edge) -> bool:
        """Whether an end of it is at a time that the other graph's series does not reach."""
        return any(it not in other._nodes and self._folding.place(it)[0] in other._folding.series for it in edge[:2])


def steps(first: Disputes, later: Iterable[tuple[ModelCreated | VersionAdded, GraphDocument]]) -> Iterator[DisputeStep]:
    """`later` has at least each version that changes a dispute, with its event as it is shown."""
    before = first
    for event, graph in later:
        check_time()
        if changes := (after := Disputes(graph)).changes_since(before):
            added, is_proven = event.payload, event.authenticated is True
            yield DisputeStep(added.version, event.author, is_proven, event.at, added.message, changes)
        before = after


def _grouped(fates: Iterable[tuple[Fate, Edge]]) -> Iterable[tuple[Fate, list[Edge]]]:
    check_time()
    groups = defaultdict(list)
    for how, edge in fates:
        groups[how].append(edge)
    return groups.items()


def _ends(edges: Sequence[Edge]) -> list[EdgeEnds]:
    return [EdgeEnds(*edge) for edge in edges]
