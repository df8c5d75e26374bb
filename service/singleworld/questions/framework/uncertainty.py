"""What cannot allow for a graph that is not certain must refuse it, and never answer for just one of its readings."""

from singleworld.core.problems import Problem, invalid, listed
from singleworld.graph import CompiledGraph


def refuse_disputes(graph: CompiledGraph) -> None:
    if graph.disputes:
        edges = [f"{source} {kind.arrow} {target}" for source, target, kind in (it.edges[0] for it in graph.disputes)]
        raise invalid(
            f"This question cannot allow for disputed edges, here {listed(edges)}. Ask it of a graph in which each is "
            "drawn or left out."
        )


def refuse_classes(graph: CompiledGraph) -> None:
    if graph.graph_class:
        raise Problem(
            "not-a-dag",
            f"This question needs a DAG, and a `{graph.graph_class}` stands for many. Decide each edge, or ask "
            "`admissibility`, `screening`, `adjustment-sets`, `independence` or `identification`.",
        )
