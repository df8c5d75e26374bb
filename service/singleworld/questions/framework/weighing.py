"""Weighing a verdict over all the variants of a graph with disputed edges."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import TypedDict

from singleworld.causal.disputes.hinges import Holds, failing_variant, search_hinges
from singleworld.core.budget import part_of_the_time
from singleworld.core.problems import Problem
from singleworld.core.shapes import UNSET, Struct, UnsetType
from singleworld.graph import CompiledGraph, Dag
from singleworld.graph.nodes import NOTHING, Nodes, members
from singleworld.graph.variants import Choice
from singleworld.questions.framework.certainty import Certainty, DisputedEdge
from singleworld.questions.framework.query import Query

MOST_HINGES = 50
MOST_STEPS = 2000  # counting steps, not seconds, keeps the list the same on every machine


class VerdictFields(TypedDict, total=False):
    certainty: Certainty
    hinges: list[list[DisputedEdge]]
    more_hinges: bool | UnsetType


class Weighing(Struct):
    """`shown` is the variant to explain. For `never` it has no disputed edge, so its reasons hold in every variant.
    For `depends` it has those of the hinges. For `always` it is a largest one; where disputed arrows close a cycle
    there are others (`largest_choices`), in which its formula need not be right."""

    graph: CompiledGraph
    certainty: Certainty
    shown: Choice
    hinges: tuple[Choice, ...] = ()
    cut_short: bool = False

    @property
    def holds(self) -> bool:
        return self.certainty == "always"

    @property
    def fields(self) -> VerdictFields:
        """Those of a `Verdict`. A class has none, as a no there may be a yes in some of its members."""
        if self.graph.graph_class:
            return {}
        hinges = [edges_of(self.graph, hinge) for hinge in self.hinges] if self.hinges else []
        return {"certainty": self.certainty, "hinges": hinges, "more_hinges": self.cut_short or UNSET}


def weigh(query: Query, holds: Callable[[Query], bool], about: Nodes, explain: bool = True) -> Weighing:
    """For any verdict that dropping an edge never spoils, and that only the ancestors of `about` bear on.

    `holds` gets the query as asked of one variant, a plain DAG whose nodes may be numbered anew.
    """
    graph = query.graph
    if not graph.disputes:
        return Weighing(graph, "always" if holds(query) else "never", NOTHING)

    def holds_in(choice: Choice) -> bool:
        variant = query.in_variant(choice)
        variant.warnings = []  # a trial warns of nothing
        return holds(variant)

    return _weigh(graph, holds_in, graph.variants.above(about), explain, through_cycles=False)


def weigh_paths(graph: CompiledGraph, holds: Callable[[Dag], bool], explain: bool = True) -> Weighing:
    """Much quicker, for a verdict made of floods and separations: `holds` gets a `Variants.dag`, cycles and all."""
    if not graph.disputes:
        return Weighing(graph, "always" if holds(graph.dag) else "never", NOTHING)
    variants = graph.variants
    return _weigh(graph, lambda choice: holds(variants.dag(choice)), variants.every, explain, through_cycles=True)


def weigh_open(graph: CompiledGraph, holds: Holds) -> Weighing:
    """For a no about all the variants within a choice at once. A hinge may then hold an arrow and its reverse."""
    if not holds(NOTHING):
        return Weighing(graph, "never", NOTHING)
    hinges, cut_short = _hinges(search_hinges(holds, graph.variants.every, lambda _: NOTHING, through_cycles=True))
    return Weighing(graph, "depends", NOTHING, (*hinges,), cut_short)


def edges_of(graph: CompiledGraph, choice: Choice) -> list[DisputedEdge]:
    found: list[DisputedEdge] = []
    for number in members(choice):
        edges, note = graph.disputes[number]
        name = graph.dispute_name(number) if edges[1:] else UNSET
        found += (DisputedEdge(*edge, note or UNSET, name) for edge in edges)
    return found


def _weigh(graph: CompiledGraph, holds: Holds, among: Choice, explain: bool, through_cycles: bool) -> Weighing:
    variants, holds = graph.variants, cache(holds)
    if variants.has_cycle and not holds(NOTHING):
        return Weighing(graph, "never", NOTHING)
    if variants.has_cycle and through_cycles and not holds(largest := variants.largest(among).choice):
        failing: Choice | None = largest  # it is at hand, and spares the search
    else:
        failing = failing_variant(variants, holds, among, through_cycles)
    if failing is None:
        return Weighing(graph, "always", variants.largest(among).choice if variants.has_cycle else among)
    if not holds(NOTHING):
        return Weighing(graph, "never", NOTHING)
    if not explain:
        return Weighing(graph, "depends", failing, cut_short=True)
    hinges, cut_short = _hinges(search_hinges(holds, among, variants.cycle, through_cycles))
    shown = NOTHING
    for hinge in hinges:
        if not variants.cycle(shown | hinge):
            shown |= hinge
    return Weighing(graph, "depends", shown or failing, (*hinges,), cut_short)


def _hinges(search: Iterator[Choice | None]) -> tuple[list[Choice], bool]:
    """The smallest first, and whether there may be more. The verdict is known, so it must not be lost to the clock."""
    found, cut_short = list[Choice](), True
    try:
        with part_of_the_time(0.5):
            found += islice(filter(None, islice(search, MOST_STEPS)), MOST_HINGES + 1)
            cut_short = len(found) > MOST_HINGES or any(True for _ in search)
    except Problem as problem:
        if problem.code != "too-complex":
            raise
    return sorted(found, key=lambda it: (it.bit_count(), members(it)))[:MOST_HINGES], cut_short
