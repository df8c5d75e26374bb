"""What a graph assumes, with its variables and edges as tables. A series takes one row."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, Self, TypeAlias, assert_never

from singleworld.core.series import spans
from singleworld.formats.prose import Block, Bullets, Line, Paragraph, Section, Table, codes, sentence
from singleworld.graph import CompiledGraph, EdgeKind
from singleworld.graph.folding import FoldedEdges, Folding
from singleworld.graph.shapes import Edge, EdgeNotes, NodeNotes

ROLES = {"treatments": "treatment", "outcomes": "outcome", "adjust": "adjusted for", "selected": "selected on"}
_ALL_ROLES = ROLES | {"censoring": "censoring", "competing": "competing event"}
_NO_RATIONALE = "none given"
_FOLDED = " A row joins each variable on the left to each on the right, at every time t at which both exist."

Since: TypeAlias = Mapping[str | Edge, int]  # the version that introduced each variable and edge


class EdgeWords(NamedTuple):
    heading: str
    sign: str
    ends: tuple[str, str]


def edge_words(kind: EdgeKind) -> EdgeWords:
    match kind:
        case EdgeKind.DIRECTED:
            return EdgeWords("Arrows", "→", ("Cause", "Directly affects"))
        case EdgeKind.BIDIRECTED:
            return EdgeWords("Hidden common causes", "↔", ("Variable", "Shares a hidden cause with"))
        case EdgeKind.UNDIRECTED:
            return EdgeWords("Edges of unknown direction", "--", ("Variable", "Affects or is affected by"))
        case EdgeKind.CIRCLE_ARROW:
            return EdgeWords("Edges with one end open", "@->", ("Variable", "Is joined to, and not caused by"))
        case EdgeKind.CIRCLE_CIRCLE:
            return EdgeWords("Edges with both ends open", "@-@", ("Variable", "Is joined to"))
        case _:
            assert_never(kind)


class _Notes(NamedTuple):
    label: str
    rationale: str
    since: str

    @classmethod
    def of(cls, notes: NodeNotes | EdgeNotes | None, since: int | None) -> Self:
        return cls((notes or {}).get("label", ""), (notes or {}).get("rationale", _NO_RATIONALE), str(since or ""))


def reading(graph: CompiledGraph) -> Iterator[Section]:
    if graph.warnings:
        yield Section("How the file was read", [Bullets([sentence(it.message) for it in graph.warnings])])


def assumed_by(
    graph: CompiledGraph, since: Since | None = None, disputed: Collection[tuple[str, str]] = ()
) -> Iterator[Block]:
    """`disputed` has each mark, with a variable, that a claim leaves out."""
    yield Paragraph(
        "The graph's assumptions are what it leaves out. An edge only allows an effect; the graph assumes that:"
    )
    folding = Folding(graph.series)
    latent, selected = ([*map(str, folding.names(it))] for it in (graph.named(graph.latent), graph.marks["selected"]))
    yield Bullets(
        [
            "no variable directly affects another, except along an arrow listed below;",
            "no two variables share a cause outside the graph, except where a hidden common cause is listed below;",
            ["every variable is measured, except ", *codes(latent), ";"] if latent else "every variable is measured;",
            ["the sample is restricted only on ", *codes(selected), "."]
            if selected
            else "the sample is not restricted on any variable, nor on anything that one affects.",
        ]
    )
    tables = {"Variables": _variables(graph, since or {}, disputed)}
    tables |= {edge_words(kind).heading: _edges(graph, since or {}, kind) for kind in EdgeKind}
    for heading, table in tables.items():
        if table.rows:
            yield (
                replace(table, caption=f"{heading}.{_FOLDED * (heading != 'Variables')}")
                if graph.series
                else Section(heading, [table])
            )


def _variables(graph: CompiledGraph, since: Since, disputed: Collection[tuple[str, str]]) -> Table:
    roles: dict[str, list[str]] = {name: [] for name in graph.in_order(graph.names)}
    for mark, role in _ALL_ROLES.items():
        for name in graph.marks[mark]:
            roles[name].append(f"marked as {role}, but left out of a claim" if (mark, name) in disputed else role)
    for name in graph.named(graph.latent):
        roles[name].append("unmeasured")
    times: dict[tuple[str, str, _Notes], list[int]] = {}
    for name, its_roles in roles.items():
        notes = _Notes.of(graph.node_notes[name], since.get(name))
        held = times.setdefault((graph.series_of(graph.numbers[name]), ", ".join(its_roles), notes), [])
        held += [time] if (time := graph.time_of(name)) is not None else []
    alike: dict[object, tuple[list[str], list[Line]]] = {}  # over time, those that differ only in name share a row
    for (name, role, notes), held in times.items():
        key = (spans(held), role, notes) if graph.series else (name,)
        alike.setdefault(key, ([], [spans(held), role, *notes]))[0].append(name)
    return _table(graph, ["Variable", "Times", "Role"], [[codes(names), *rest] for names, rest in alike.values()])


def _edges(graph: CompiledGraph, since: Since, kind: EdgeKind) -> Table:
    def notes(edge: Edge) -> _Notes:
        return _Notes.of(graph.edges[edge], since.get(edge))

    def ends(line: FoldedEdges) -> list[Line]:
        sources, targets = (codes(map(str, terms)) for terms in (line.sources, line.targets))
        return [sources, [*targets, line.when]] if graph.series else [[*sources, f" {words.sign} ", *targets]]

    words = edge_words(kind)
    edges = (edge for edge in graph.edges if edge[2] == kind)
    lines = Folding(graph.series).edges(edges, notes, grouped=bool(graph.series))
    return _table(
        graph, [*words.ends] if graph.series else ["Edge"], [[*ends(line), *notes(line.edges[0])] for line in lines]
    )


def _table(graph: CompiledGraph, first: list[str], rows: list[list[Line]]) -> Table:
    """Without the columns that are empty."""
    headings, empty = [*first, "Label", "Rationale", "Since version"], ["", *[_NO_RATIONALE] * bool(graph.series)]
    used = [column for column in range(len(headings)) if any(row[column] not in empty for row in rows)]
    return Table([headings[column] for column in used], [[row[column] for column in used] for row in rows])
