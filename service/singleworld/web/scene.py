"""What the canvas shows of a graph or its SWIG. Pixels, and the routes of edges, are the browser's affair."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter

from singleworld.core.problems import Problem, attempt, invalid
from singleworld.core.shapes import JsonObject, replace
from singleworld.formats.data_signs import with_data_signs
from singleworld.formats.picture import Picture, Symbol, edge_of
from singleworld.graph import CompiledGraph
from singleworld.graph.shapes import ALL_MARKS, KINDS_OF, Edge, GraphNode
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.at_hand import SourcesField
from singleworld.questions.framework.parts import Path
from singleworld.questions.framework.pictures import data_sets, marked_document, pointed_out
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.swigs import swig_picture
from singleworld.questions.framework.uncertainty import refuse_open_directions
from singleworld.questions.swig import SwigRequest, swig_of
from singleworld.web.scene_places import Spots, places
from singleworld.web.scene_window import window

_FEW_EDGES = 8
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class _Request(SwigRequest):
    sources = SourcesField()


def scene(
    graph: CompiledGraph | None,
    show: str,
    placed: Mapping[str, Sequence[float]],
    answer: Answer | Problem | None = None,
    around: str | None = None,
) -> JsonObject:
    """`show` is `dag` or `swig`. `placed` has the positions on show of the variables that have none of their own."""
    frame: JsonObject = {"show": show, "kinds": [*KINDS_OF[None]], "nodes": [], "edges": [], "notes": []}
    if graph is None:
        return frame
    frame |= {"kinds": [*KINDS_OF[graph.graph_class]], "in_class": bool(graph.graph_class)}
    drawn = attempt(_drawn, graph, show, placed, answer if isinstance(answer, Answer) else Answer(), around)
    return frame | ({"refusal": drawn.detail} if isinstance(drawn, Problem) else drawn)


def _drawn(
    graph: CompiledGraph, show: str, placed: Mapping[str, Sequence[float]], answer: Answer, around: str | None
) -> JsonObject:
    query = _query(graph, answer)
    paths = [path for it in answer.paths if (path := _between_variables(graph, it))]
    dag = pointed_out(Picture(marked_document(query), ""), paths, answer.hinging, with_implied=True)
    shown, notes = window(graph, dag, around)
    picture = _split(query, dag, answer) if show == "swig" else dag
    picture = with_data_signs(replace(picture, sources=data_sets(query, picture)))
    nodes = _nodes(graph, picture, places(graph, shown, placed))
    of_graph = picture.edges_of_graph()
    edges = [
        _edge(graph, picture, edge, of_graph.get(edge))
        for edge in map(edge_of, picture.document["edges"])
        if edge[0] in nodes and edge[1] in nodes
    ]
    for source, target, _ in map(edge_of, picture.document["edges"]):
        for here, there in ((source, target), (target, source)):
            if here in nodes and there not in nodes:
                nodes[here]["cut"] = True
    _fade_repeats(nodes, edges)
    names = graph.in_order(graph.names)
    return {"nodes": [*nodes.values()], "edges": edges, "notes": [*notes, *picture.notes], "names": names}


def _fade_repeats(nodes: Mapping[str, JsonObject], edges: list[JsonObject]) -> None:
    """Of the edges between one variable and a series, all but the earliest are faint, or they would hide the rest."""
    fans = defaultdict(list)
    for edge in edges:
        ends = nodes[edge["source"]], nodes[edge["target"]]
        if len(times := [it["time"] for it in ends if it.get("series")]) == 1:
            fans[*(it.get("series") or it["id"] for it in ends), edge["kind"]].append((times[0], edge))
    for fan in fans.values() if sum(map(len, fans.values())) > _FEW_EDGES else ():
        for _, edge in sorted(fan, key=itemgetter(0))[1:]:
            edge["faint"] = True


def _query(graph: CompiledGraph, answer: Answer) -> Query:
    """The roles are the graph's own marks, which the inspector changes. The question adds what has no mark."""
    fields = {key: answer.query[key] for key in ("plan", "sources") if answer.query.get(key)}
    return Query(graph, _Request, fields)


def _between_variables(graph: CompiledGraph, path: Path) -> Path | None:
    """A path of a SWIG names `Y(a)` and `a` where the graph has `Y` and `A`."""
    if all(name in graph.numbers for name in path.nodes):
        return path
    lowered = {name.lower(): name for name in graph.names}
    names = [it if it in graph.numbers else it.rpartition("(")[0] or lowered.get(it, it) for it in path.nodes]
    return replace(path, nodes=names) if all(name in graph.numbers for name in names) else None


def _split(query: Query, dag: Picture, answer: Answer) -> Picture:
    """The SWIG, with all that is pointed out in the graph."""
    if query.graph.graph_class:
        raise invalid("This graph stands for many DAGs, and each has a SWIG of its own. Choose one DAG to see it.")
    if not query["treatments"]:
        raise invalid("A SWIG splits each treatment in two. Select a variable in the graph, and tick Treatment.")
    refuse_open_directions(query.graph, "No one SWIG can be drawn")
    swig = swig_of(query)
    ids, picture = dict(zip(query.graph.names, swig.ids, strict=True)), swig_picture(query, swig, "", "svg")
    for mark in ALL_MARKS:
        picture.document[mark] = [ids[name] for name in query.graph.marks[mark]]
    fixed = {query.graph.names[node]: id_ for node, id_ in swig.fixed_ids.items()}
    edges = picture.edges_of_graph()
    for source, target, kind in dag.edge_emphasis.keys() - query.graph.edges.keys():  # implied by an event
        edges[edge := (fixed.get(source, ids[source]), ids[target], kind)] = source, target, kind
        picture.document["edges"].append({"source": edge[0], "target": edge[1], "kind": kind})
    lit = {edge: dag.edge_emphasis[it] for edge, it in edges.items() if it in dag.edge_emphasis}
    return replace(picture, edge_emphasis=lit, hinges={edge for edge, it in edges.items() if it in answer.hinging})


def _nodes(graph: CompiledGraph, picture: Picture, spots: Spots) -> dict[str, JsonObject]:
    marked = {mark: {*picture.document.get(mark, [])} for mark in ALL_MARKS}
    randoms = {fixed: random for random, fixed in picture.halves.items()}
    nodes: dict[str, JsonObject] = {}
    for node in picture.document["nodes"]:
        id_, whole = node["id"], randoms.get(node["id"], node["id"])
        name, _ = picture.variables.get(whole, (whole, ()))
        if name not in spots:
            continue
        roles = [*(mark for mark, ids in marked.items() if whole in ids), *["latent"] * bool(node.get("latent"))]
        notes, (spot, loose) = graph.node_notes[name], spots[name]
        nodes[id_] = {
            "id": id_,
            "name": name,
            "text": _text(picture, node, id_ in randoms),
            "roles": [*roles, *sorted(picture.roles.get(whole, ()))],
            "half": "fixed" if id_ in randoms else "random" if id_ in picture.halves else None,
            "tag": picture.tags.get(id_),
            "pos": [spot.real, spot.imag],
            "loose": loose,
            **{key: notes.get(key) for key in ("label", "rationale", "missing", "series", "time")},
        }
    labels = {it["id"]: it.get("label") for it in picture.document["nodes"]}
    for square, target, _ in map(edge_of, picture.document["edges"]):
        if "differs" in picture.roles.get(square, ()) and target in nodes and square not in nodes:
            nodes[square] = {"id": square, "text": labels[square], "roles": ["differs"], "pos": nodes[target]["pos"]}
    return nodes


def _text(picture: Picture, node: GraphNode, is_fixed: bool) -> str:
    if symbols := picture.symbols.get(node["id"]):
        name, *under = map(_spelled, symbols)
    elif "series" in node:
        name, under = _spelled(Symbol(node.get("label") or node["series"], str(node["time"]))), []
    else:
        variable, halves = picture.variables.get(node["id"], (node["id"], ()))
        name, under = node["id"] if is_fixed else node.get("label") or variable, [*halves]
    return f"{name}({', '.join(under)})" if under else name


def _spelled(symbol: Symbol) -> str:
    name = "".join(f"{letter}\N{COMBINING MACRON}" for letter in symbol.name) if symbol.barred else symbol.name
    return name + symbol.subscript.translate(_LOWERED)


def _edge(graph: CompiledGraph, picture: Picture, edge: Edge, own: Edge | None) -> JsonObject:
    """`written` names it as an edit does. An arrow that a plan or an event implies has none."""
    written = own if own in graph.edges else None
    return {
        **dict(zip(("source", "target", "kind"), edge, strict=True)),
        **((graph.edges[written] or {}) if written else {}),
        "written": written and dict(zip(("source", "target", "kind"), written, strict=True)),
        "lit": picture.edge_emphasis.get(edge),
        "hinge": edge in picture.hinges,
        "planned": edge in picture.dashed,
    }
