"""What a graph assumes, with its variables and edges as tables. A series takes one row."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, Self, TypeAlias, assert_never

from singleworld.core.problems import quoted
from singleworld.core.series import spans
from singleworld.core.shapes import replace
from singleworld.formats.markup import with_arrows
from singleworld.formats.prose import Block, Bullets, Line, Paragraph, Section, Table, codes, sentence
from singleworld.graph import CompiledGraph, EdgeKind
from singleworld.graph.folding import FoldedEdges, Folding
from singleworld.graph.shapes import KINDS_OF, Edge, EdgeNotes, GraphClass, NodeNotes

ROLES = {"treatments": "treatment", "outcomes": "outcome", "adjust": "adjusted for", "selected": "selected on"}
_ALL_ROLES = ROLES | {"censoring": "censoring", "competing": "competing event"}
_NO_RATIONALE = "none given"
_FOLDED = " A row joins each variable on the left to each on the right, at every time t at which both exist."
_DISPUTED = "Disputed edges"

CLASS_NAMES: dict[GraphClass | None, str] = {
    None: "a DAG",
    "pdag": "a partly directed graph",
    "mag": "a MAG",
    "pag": "a PAG",
}
_OF_ANCESTORS = [
    "`->` says that the first variable is a cause of the second, directly or not. They may also share a hidden "
    "cause, unless the other edges rule that out.",
    "`<->` says that neither is a cause of the other, so hidden causes link them.",
]
# What each class stands for, and then what its edges mean.
_MEANINGS: dict[GraphClass, list[str]] = {
    "pdag": [
        "It stands for every DAG that gives its undirected edges a direction, without making a cycle or a new "
        "collider: two arrows into one variable, from variables that no edge joins.",
        "`->` allows a direct effect of the first variable on the second, and none the other way.",
        "`--` allows a direct effect one way or the other, and does not say which.",
    ],
    "mag": [
        "A maximal ancestral graph stands for every DAG, with any hidden variables, that has the same causes and "
        "independencies among the variables shown.",
        *_OF_ANCESTORS,
    ],
    "pag": [
        "A partial ancestral graph stands for every DAG, with any hidden variables, that agrees with its edges and "
        "implies the same independencies among the variables shown.",
        *_OF_ANCESTORS,
        "`@->` says that the second is not a cause of the first. The first may be a cause of the second, they may "
        "share a hidden cause, or both.",
        "`@-@` says that they are linked, and not how: either may be the cause, and they may share a hidden cause.",
    ],
}
_UNJOINED = ["two variables that no edge joins have no direct effect on each other, and share no hidden cause;"]
_NO_HIDDEN_CAUSE = "no two variables share a cause outside the graph"
_ABSENCES: dict[GraphClass | None, list[str]] = {
    None: [
        "no variable directly affects another, except along an arrow listed below;",
        f"{_NO_HIDDEN_CAUSE}, except where a hidden common cause is listed below;",
    ],
    "pdag": [
        "no variable directly affects another, except along an edge listed below;",
        f"{_NO_HIDDEN_CAUSE};",
    ],
    "mag": _UNJOINED,
    "pag": _UNJOINED,
}

Since: TypeAlias = Mapping[str | Edge, int]  # the version that introduced each variable and edge


class EdgeWords(NamedTuple):
    heading: str
    sign: str
    ends: tuple[str, str]


def edge_words(kind: EdgeKind, graph_class: GraphClass | None = None) -> EdgeWords:
    match kind:
        case EdgeKind.DIRECTED if graph_class in ("mag", "pag"):
            return EdgeWords("Arrows", "→", ("Cause", "Affects, directly or not"))
        case EdgeKind.BIDIRECTED if graph_class:
            return EdgeWords("Edges that are not causal", "↔", ("Variable", "Neither causes nor is caused by"))
        case EdgeKind.DIRECTED:
            return EdgeWords("Arrows", "→", ("Cause", "Directly affects"))
        case EdgeKind.BIDIRECTED:
            return EdgeWords("Hidden common causes", "↔", ("Variable", "Shares a hidden cause with"))
        case EdgeKind.UNDIRECTED:
            return EdgeWords("Edges of unknown direction", "--", ("Variable", "Affects or is affected by"))
        case EdgeKind.CIRCLE_ARROW:
            return EdgeWords("Edges with one end open", "@->", ("Variable", "Is not caused by"))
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
    graph: CompiledGraph, since: Since | None = None, left_out: Collection[tuple[str, str]] = ()
) -> Iterator[Block]:
    """`left_out` has each mark, with a variable, that a claim leaves out."""
    yield from _meaning(graph)
    folding = Folding(graph.series)
    latent, selected = ([*map(str, folding.names(it))] for it in (graph.named(graph.latent), graph.marks["selected"]))
    yield Bullets(
        [
            *_absences(graph),
            ["every variable is measured, except ", *codes(latent), ";"] if latent else "every variable is measured;",
            *_recording(graph, folding),
            ["the sample is restricted only on ", *codes(selected), "."]
            if selected
            else "none of the variables affects who is in the sample.",
        ]
    )
    since, disputed = since or {}, {edge for it in graph.disputes for edge in it.edges}
    tables = {"Variables": _variables(graph, since, left_out)}
    for kind in KINDS_OF[graph.graph_class]:
        edges = [edge for edge in graph.edges if edge[2] == kind and edge not in disputed]
        words = edge_words(kind, graph.graph_class)
        tables[words.heading] = _edges(graph, since, edges, words)
    tables[_DISPUTED] = _disputes(graph)
    for heading, table in tables.items():
        if table.rows:
            yield (
                replace(table, caption=f"{heading}.{_FOLDED * (heading not in ('Variables', _DISPUTED))}")
                if graph.series
                else Section(heading, [table])
            )


def _absences(graph: CompiledGraph) -> list[str]:
    if graph.graph_class or any(kind == EdgeKind.BIDIRECTED for *_, kind in graph.edges):
        return _ABSENCES[graph.graph_class]
    return [_ABSENCES[None][0], f"{_NO_HIDDEN_CAUSE};"]


def _recording(graph: CompiledGraph, folding: Folding) -> Iterator[Line]:
    if not graph.missing:
        return
    for variable, indicator in folding.pairs(graph.missing):
        yield sentence(f"{quoted(variable)} is recorded only where {quoted(indicator)} is 1;")
    yield "no other measured variable has missing values;"


def _meaning(graph: CompiledGraph) -> Iterator[Block]:
    if graph.graph_class:
        whole, *edges = _MEANINGS[graph.graph_class]
        yield Paragraph(
            f"This is {CLASS_NAMES[graph.graph_class]}, not one DAG. {whole} A claim holds only if it holds in each."
        )
        yield Bullets([*map(sentence, edges)])
        yield Paragraph("The graph also assumes that:")
        return
    if graph.disputes:
        yield Paragraph(
            "Some edges are disputed: the graph assumes neither that they are there nor that they are not. A claim "
            "holds only if it holds however the disputes are settled, short of a cycle."
        )
    yield Paragraph(
        "A graph's assumptions lie in what it leaves out: an arrow allows an effect, and does not assert one. "
        "This graph assumes that:"
    )


def _disputes(graph: CompiledGraph) -> Table:
    """One row for each, since its edges stand or fall together."""
    rows: list[list[Line]] = []
    for number, (edges, note) in enumerate(graph.disputes):
        notes = _Notes.of(graph.edges[edges[0]], None)  # an edge may be older than its dispute
        rows.append([[*map(with_arrows, codes([graph.dispute_name(number)]))], note or _NO_RATIONALE, *notes])
    return _table(graph, ["Edge", "Why it is disputed"], rows)


def _variables(graph: CompiledGraph, since: Since, left_out: Collection[tuple[str, str]]) -> Table:
    roles: dict[str, list[str]] = {name: [] for name in graph.in_order(graph.names)}
    for mark, role in _ALL_ROLES.items():
        for name in graph.marks[mark]:
            roles[name].append(f"marked as {role}, but left out of a claim" if (mark, name) in left_out else role)
    for name in graph.named(graph.latent):
        roles[name].append("unmeasured")
    for name in graph.missing:
        roles[name].append("partly recorded")
    for name in {*graph.missing.values()}:
        roles[name].append("indicator of being recorded")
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


def _edges(graph: CompiledGraph, since: Since, edges: list[Edge], words: EdgeWords) -> Table:
    def notes(edge: Edge) -> _Notes:
        return _Notes.of(graph.edges[edge], since.get(edge))

    def ends(line: FoldedEdges) -> list[Line]:
        sources, targets = (codes(map(str, terms)) for terms in (line.sources, line.targets))
        return [sources, [*targets, line.when]] if graph.series else [[*sources, f" {words.sign} ", *targets]]

    lines = Folding(graph.series).edges(edges, notes, grouped=bool(graph.series))
    return _table(
        graph, [*words.ends] if graph.series else ["Edge"], [[*ends(line), *notes(line.edges[0])] for line in lines]
    )


def _table(graph: CompiledGraph, first: list[str], rows: list[list[Line]]) -> Table:
    """Without the columns that are empty."""
    headings, empty = [*first, "Label", "Rationale", "Since version"], ("", _NO_RATIONALE)
    used = [column for column in range(len(headings)) if any(row[column] not in empty for row in rows)]
    return Table([headings[column] for column in used], [[row[column] for column in used] for row in rows])
