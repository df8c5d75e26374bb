"""What a writer is given: a graph or a SWIG, and what to point out in it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec import field

from singleworld.core.shapes import Struct
from singleworld.graph.shapes import IS_SYMMETRIC, Edge, GraphDocument, GraphEdge

# An edge is "causal" on a causal path that meets an adjusted variable, and "both" if it is on another "path" too.
Emphasis: TypeAlias = Literal["path", "causal", "both", "added", "removed", "opened", "settled", "oriented", "recast"]
OF_PATHS: tuple[Emphasis, ...] = ("path", "causal", "both")


class Symbol(NamedTuple):
    """A name as a drawing sets it."""

    name: str
    subscript: str = ""
    barred: bool = False  # it is the history up to its subscript


class DataSet(NamedTuple):
    """A source, by the ids of its nodes."""

    name: str
    measured: Collection[str]
    randomized: Collection[str]
    differs: Collection[str]
    selected: Collection[str]


class Picture(Struct, frozen=True):
    document: GraphDocument  # in a SWIG each half of a treatment is a node of it
    title: str
    description: str = ""
    # In a SWIG: the id of each treatment's random half, and that of its fixed half.
    halves: Mapping[str, str] = field(default_factory=dict)
    # In a SWIG: for each random node's id, its variable and the ids of the fixed halves in its label.
    variables: Mapping[str, tuple[str, tuple[str, ...]]] = field(default_factory=dict)
    node_emphasis: Mapping[str, Emphasis] = field(default_factory=dict)
    edge_emphasis: Mapping[Edge, Emphasis] = field(default_factory=dict)  # keyed as the document lists them
    hinges: Collection[Edge] = frozenset()  # the disputed edges on which a verdict depends
    # In the SWIG of a plan: the arrows from what a rule reads. They end at a half that is not fixed, but assigned.
    dashed: Collection[Edge] = frozenset()
    # What a drawing shows for a node in place of its name and label: the one, followed by the parts of the other.
    symbols: Mapping[str, Sequence[Symbol]] = field(default_factory=dict)
    window: Collection[int] | None = None  # the visits that a drawing shows, or None for a few that stand for the rest
    notes: Sequence[str] = ()  # sentences that a drawing prints under itself
    sources: Sequence[DataSet] = ()
    roles: Mapping[str, Collection[str]] = field(default_factory=dict)  # of nodes, beside the document's marks
    tags: Mapping[str, str] = field(default_factory=dict)  # the numbers that a drawing prints under a node's name
    has_legend: bool = True
    was_class: bool = False  # in a comparison: whether the earlier graph was a `pdag`, `mag` or `pag`

    def is_in_class(self, edge: Edge) -> bool:
        """A removed edge keeps the meaning that it had."""
        return self.was_class if self.edge_emphasis.get(edge) == "removed" else "class" in self.document

    def edges_of_graph(self) -> dict[Edge, Edge]:
        """For each edge, the one between its variables. In a SWIG, the arrows of a plan have none."""
        names = {id_: name for id_, (name, _) in self.variables.items()}
        names |= {fixed: names.get(random, random) for random, fixed in self.halves.items()}
        found = {}
        for edge in map(edge_of, self.document["edges"]):
            source, target = (names.get(end, end) for end in edge[:2])
            if edge not in self.dashed:
                found[edge] = (
                    (target, source, edge[2])
                    if IS_SYMMETRIC[edge[2]] and target < source
                    else (source, target, edge[2])
                )
        return found


def edge_of(record: GraphEdge) -> Edge:
    return record["source"], record["target"], record["kind"]
