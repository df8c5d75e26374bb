"""What cannot allow for a graph that is not certain must refuse it, and never answer for just one of its readings."""

from collections.abc import Iterator
from contextlib import contextmanager

from singleworld.core.problems import Problem, invalid, listed
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import members


def listed_disputes(graph: CompiledGraph) -> str:
    return listed(map(graph.dispute_name, range(len(graph.disputes))))


def refuse_disputes(graph: CompiledGraph) -> None:
    if graph.disputes:
        raise invalid(
            f"This question cannot allow for disputed edges, here {listed_disputes(graph)}. Ask it of a graph in "
            "which each is drawn or left out."
        )


def refuse_open_directions(graph: CompiledGraph, what: str) -> None:
    """For what is right in every variant once it is right with all the disputed edges, if those make a DAG."""
    if graph.has_cycle:
        variants = graph.variants
        cycle = listed(map(graph.dispute_name, members(variants.impossible or variants.cycle(variants.every))))
        raise invalid(f"{what} while disputed arrows close a cycle, here {cycle}. Settle their direction.")


@contextmanager
def naming_open_directions(graph: CompiledGraph) -> Iterator[None]:
    """Each cycle of disputed arrows can double the work, so say that when time runs out."""
    try:
        yield
    except Problem as problem:
        if problem.code != "too-complex" or not graph.has_cycle:
            raise
        raise Problem(
            "too-complex",
            "The disputed arrows leave too many directions open to try them all in time, which says nothing about "
            "the verdict. Settle some of the directions, or raise SINGLEWORLD_TIME_BUDGET.",
        ) from None


def refuse_classes(graph: CompiledGraph) -> None:
    if graph.graph_class:
        others = "Ask `admissibility`, `screening`, `adjustment-sets`, `independence` or `identification`"
        raise needs_a_dag(graph, "This question", others)


def needs_a_dag(graph: CompiledGraph, subject: str, way_out: str) -> Problem:
    return Problem(
        "not-a-dag",
        f"{subject} needs a DAG, and a `{graph.graph_class}` stands for many. {way_out}, or write the one that you "
        "believe as a `dag`.",
    )
