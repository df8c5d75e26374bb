"""What the drawable questions share."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from marshmallow import Schema

from singleworld.core.shapes import replace
from singleworld.core.validation import Choice, Flag
from singleworld.formats.documents import DOCUMENT_TYPES
from singleworld.formats.picture import DataSet, Emphasis, Picture, edge_of
from singleworld.formats.writers.template import for_line
from singleworld.formats.writing import WRITERS, write
from singleworld.graph import EVENT_MARKS, MARKS, EdgeKind, GraphDocument
from singleworld.graph.folding import Folding
from singleworld.graph.nodes import Nodes
from singleworld.graph.shapes import IS_SYMMETRIC, Edge, GraphEdge
from singleworld.questions.framework.at_hand import sources_of
from singleworld.questions.framework.parts import Path
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.windows import Window, visits

PICTURE_TYPES = {name: writer.media_type for name, writer in WRITERS.items()}
DRAWINGS = ("svg", "tikz")
APPENDIX_TYPES = PICTURE_TYPES | DOCUMENT_TYPES
_BACKWARD = {"<-": EdgeKind.DIRECTED, "<-@": EdgeKind.CIRCLE_ARROW}
_KINDS = _BACKWARD | {kind.arrow: kind for kind in EdgeKind}


class Drawable(Schema):
    format = Choice(
        "`json` by default. Any other gives a drawing or graph text, with its own media type.", ["json", *WRITERS]
    )
    window = Window()
    legend = Flag("False leaves it out of a drawing.")


class Reportable(Drawable):
    format = Choice(
        "`json` by default. `markdown`, `html` and `docx` (Word) give a paper's appendix. Any other gives a drawing "
        "or graph text.",
        ["json", *APPENDIX_TYPES],
    )


def marked_document(query: Query, **marks: Iterable[str]) -> GraphDocument:
    """The graph as the request marks it, and with these marks in place of its own."""
    document, further = query.graph.document(), set(query["latent"])
    for node in document["nodes"]:
        if node["id"] in further:
            node["latent"] = True
        node.pop("missing", None)
        if node["id"] in query.missing:
            node["missing"] = query.missing[node["id"]]
    for mark in MARKS:
        document[mark] = [*marks.get(mark, query["selected"] if mark == "selected" else document[mark])]
    for event in EVENT_MARKS:
        document.pop(event, None)
        if query[event]:
            document[event] = sorted(query[event])
    return document


def edge_lines(document: GraphDocument) -> Iterator[str]:
    """The edges, folded if there are series, and then the variables that no edge joins."""
    folding, edges = Folding.of(document), [*map(edge_of, document["edges"])]
    joined = {end for edge in edges for end in edge[:2]}
    alone = [node["id"] for node in document["nodes"] if node["id"] not in joined]
    disputes = {edge_of(it): it.get("dispute", edge_of(it)) for it in document["edges"] if "disputed" in it}
    marks = dict.fromkeys(disputes, " [disputed]")
    if not folding.series:
        yield from (f"{edge[0]} {edge[2].arrow} {edge[1]}{marks.get(edge, '')}" for edge in edges)
        yield from alone
        return
    yield for_line(folding.times, document.get("time_unit"))
    lines = folding.edges(edges, disputes.get)
    yield from (line.written() + marks.get(line.edges[0], "") + line.when for line in lines)
    shown = {term.name for line in lines for term in line.sources + line.targets if term.moves}
    yield from (str(term) for term in folding.names(alone) if not (term.index and term.name in shown))


def drawn(
    query: Query, picture: Picture, format_name: str, paths: Iterable[Path] = (), hinges: Collection[Edge] = ()
) -> str:
    """With these paths highlighted, and these disputed edges of the graph pointed out."""
    return write(as_asked(query, pointed_out(picture, paths, hinges, format_name in DRAWINGS)), format_name)


def as_asked(query: Query, picture: Picture) -> Picture:
    has_legend = query.fields.get("legend", True)
    return replace(picture, sources=data_sets(query, picture), window=visits(query), has_legend=has_legend)


def pointed_out(picture: Picture, paths: Iterable[Path], hinges: Collection[Edge], with_implied: bool) -> Picture:
    listed = {edge_of(edge) for edge in picture.document["edges"]}
    # A class has one edge between two variables, and a path may give it the direction that it has in a member.
    only = {frozenset(edge[:2]): edge for edge in listed} if "class" in picture.document else {}
    edges: dict[Edge, Emphasis] = {}
    adjust = {*picture.document["adjust"]}
    for path in paths:
        is_causal = {*path.edges} == {EdgeKind.DIRECTED.arrow} and not adjust.isdisjoint(path.nodes[1:])
        emphasis: Emphasis = "causal" if is_causal else "path"
        for (one, other), step in zip(pairwise(path.nodes), path.edges, strict=True):
            kind = _KINDS[step]
            forward = (one, other, kind) in listed if IS_SYMMETRIC[kind] else step not in _BACKWARD
            edge = only.get(frozenset((one, other)), (one, other, kind) if forward else (other, one, kind))
            edges[edge] = emphasis if edges.get(edge, emphasis) == emphasis else "both"
    if with_implied and (implied := [edge for edge in edges if edge not in listed]):
        document = picture.document.copy()  # in a trial, a path may take an arrow from an event that nobody drew
        document["edges"] = document["edges"] + [GraphEdge(source=it[0], target=it[1], kind=it[2]) for it in implied]
        picture = replace(picture, document=document)
    if hinges:
        picture = replace(picture, hinges={edge for edge, it in picture.edges_of_graph().items() if it in hinges})
    nodes: dict[str, Emphasis] = {end: "causal" for edge in edges for end in edge[:2]}
    nodes |= {end: "path" for edge, it in edges.items() if it != "causal" for end in edge[:2]}
    return replace(picture, node_emphasis=nodes, edge_emphasis=edges)


def data_sets(query: Query, picture: Picture) -> list[DataSet]:
    ids = {name: id_ for id_, (name, _) in picture.variables.items()}

    def named(nodes: Nodes) -> list[str]:
        return [ids.get(name, name) for name in query.graph.named(nodes)]

    return [
        DataSet(it.name, named(it.measured), named(it.randomized), named(it.differs), named(it.selected))
        for it in sources_of(query)
    ]
