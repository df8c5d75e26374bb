"""What a graph allows, when it may stand for many DAGs. It assumes the absence of all the rest, and of nothing else."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from singleworld.causal.classes.members import members_of_class
from singleworld.causal.classes.walks import is_visible
from singleworld.core.budget import check_time
from singleworld.graph import CompiledGraph, EdgeKind
from singleworld.graph.nodes import has
from singleworld.graph.shapes import IS_ARROW, Edge


class Allowed:
    """`edges` are the arrows and hidden common causes that at least one of the graph's DAGs has."""

    def __init__(self, graph: CompiledGraph) -> None:
        self.graph = graph
        self.edges = {*(_of_class(graph) if graph.graph_class else graph.edges)}
        if graph.has_cycle:
            self.edges -= {*_impossible(graph)}
        self.parents, self.children, self.siblings = (defaultdict[str, list[str]](list) for _ in range(3))
        for source, target, kind in self.edges:
            (self.children if IS_ARROW[kind] else self.siblings)[source].append(target)
            (self.parents if IS_ARROW[kind] else self.siblings)[target].append(source)

    @property
    def is_in_order(self) -> bool:
        """Whether every arrow runs forward among the graph's `names`."""
        return not (self.graph.graph_class or self.graph.has_cycle)

    def asserts(self, cause: str, effect: str) -> bool:
        """Whether a MAG or PAG joins them by an arrow. Unlike a DAG's, that says that one is a cause of the other."""
        marks = members_of_class(self.graph).shared
        return has(marks.children[self.graph.numbers[cause]], self.graph.numbers[effect])

    def rivals(self, cause: str, effect: str) -> set[str]:
        """Those that never affect it together with `cause`, since that would be a collider which a class lacks."""
        if not self.graph.graph_class:
            return set()
        joined = {cause, *self.parents[cause], *self.children[cause], *self.siblings[cause]}
        apart = {*self.parents[effect]} - joined
        return apart if self.has_arrow(effect, cause) else apart & {*self.children[effect]}

    def has_arrow(self, source: str, target: str) -> bool:
        return (source, target, EdgeKind.DIRECTED) in self.edges


def _of_class(graph: CompiledGraph) -> Iterator[Edge]:
    """By the marks that are drawn, and those that follow from them."""
    every = members_of_class(graph)
    marks = every.shared
    for first, second, _ in graph.edges:
        check_time()
        may_be_confounded = every.hides_causes
        for source, target in ((first, second), (second, first)):
            tail, head = graph.numbers[source], graph.numbers[target]
            if has(marks.onward(tail), head):
                yield source, target, EdgeKind.DIRECTED
            if may_be_confounded and has(marks.children[tail], head):
                may_be_confounded = not is_visible(marks, tail, head)
        if may_be_confounded:
            yield min(first, second), max(first, second), EdgeKind.BIDIRECTED


def _impossible(graph: CompiledGraph) -> Iterator[Edge]:
    """The edges of each dispute that closes a cycle even when every other disputed edge is absent."""
    children = defaultdict[str, list[str]](list)
    for edge in graph.edges.keys() - {edge for it in graph.disputes for edge in it.edges}:
        if IS_ARROW[edge[2]]:
            children[edge[0]].append(edge[1])
    for dispute in graph.disputes:
        arrows = [edge[:2] for edge in dispute.edges if IS_ARROW[edge[2]]]
        if any(graph.numbers[source] > graph.numbers[target] for source, target in arrows):
            for source, target in arrows:
                children[source].append(target)
            if _has_cycle(children, [target for _, target in arrows]):
                yield from dispute.edges
            for source, _ in arrows:
                children[source].pop()


def _has_cycle(children: Mapping[str, list[str]], starts: list[str]) -> bool:
    check_time()
    waiting = dict.fromkeys(reached := [*{*starts}], 0)
    for name in reached:
        for child in children[name]:
            if child not in waiting:
                reached.append(child)
            waiting[child] = waiting.get(child, 0) + 1
    return not has_causal_order(children, waiting)


def has_causal_order(children: Mapping[str, list[str]], waiting: dict[str, int]) -> bool:
    """By Kahn's algorithm. `waiting` counts each variable's causes, and is used up."""
    freed = [name for name in waiting if not waiting[name]]
    for name in freed:
        for child in children[name]:
            waiting[child] -= 1
            if not waiting[child]:
                freed.append(child)
    return len(freed) == len(waiting)
