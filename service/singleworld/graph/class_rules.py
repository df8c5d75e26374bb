"""Which edges a class of graphs may have. Whether it has a member is asked later, of the whole graph."""

from collections.abc import Mapping

from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.graph.shapes import GRAPH_CLASSES, KINDS_OF, Edge, EdgeKind, EdgeNotes, GraphClass

CLASS_NAMES: dict[str, GraphClass] = {"cpdag": "pdag", "mpdag": "pdag", **{it: it for it in GRAPH_CLASSES}}


def checked_class(stated: GraphClass | None, edges: Mapping[Edge, EdgeNotes | None]) -> GraphClass | None:
    """A `pdag` with no undirected edge has one member, and is that DAG."""
    kinds = {edge[2] for edge in edges}
    graph_class = None if stated == "pdag" and kinds.issubset(KINDS_OF[None]) else stated
    if foreign := kinds.difference(KINDS_OF[graph_class]):
        raise _misfit(min(edge for edge in edges if edge[2] in foreign), graph_class)
    if graph_class and any(notes and "disputed" in notes for notes in edges.values()):
        raise invalid(
            f"A `{graph_class}` cannot have disputed edges, as its missing edges fix its directions. Remove "
            "`disputed`, or write a DAG, with two disputed arrows for each unknown direction."
        )
    return graph_class


def _misfit(edge: Edge, graph_class: GraphClass | None) -> Problem:
    source, target, kind = edge
    written = f"{source} {kind.arrow} {target}"
    if graph_class in ("mag", "pag") and kind is EdgeKind.UNDIRECTED:
        return edge_of_selection(written)
    if graph_class:
        return invalid(
            f"The edge {quoted(written)} cannot be in a `{graph_class}`, whose edges are "
            f"{listed([it.arrow for it in KINDS_OF[graph_class]])}. Change the edge, or the class."
        )
    fitting = next(it for it in GRAPH_CLASSES if kind in KINDS_OF[it])
    return not_a_dag(f"The edge {quoted(written)} leaves a direction open", fitting)


def not_a_dag(what: str, fitting: GraphClass = "pdag") -> Problem:
    """The refusal of anything that leaves a direction open and names no class."""
    return Problem(
        "not-a-dag",
        f"{what}, so it is not a DAG. If the graph is from a discovery "
        f"tool, say so: `{fitting} {{ … }}` around arrow text, the line `class: {fitting}` above a table, or the "
        f"graph attribute `class={fitting}`. Otherwise write `->` for a cause, `<->` for a hidden common cause, or an "
        "arrow each way, both marked `[disputed]`.",
    )


def edge_of_selection(written: str) -> Problem:
    return Problem(
        "not-a-dag",
        f"In a MAG or PAG, the edge {quoted(written)} stands for selection of the sample, which is not supported. "
        "If the sample was not selected, search again without the rules for selection bias. If it was, draw a DAG "
        "and mark a variable `selected`.",
    )
