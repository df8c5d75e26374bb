"""Searches along edges whose direction may be unknown.

`A -- B -> C` is *possibly causal*, as some member may direct it from A to C. Adjustment in a class asks for such paths,
and for *visible* arrows, whose ends can have no hidden common cause (Perković, Textor, Kalisch and Maathuis 2018).
"""

from collections import deque
from collections.abc import Callable, Iterator

from singleworld.causal.classes.marks import Marks
from singleworld.core.budget import check_time
from singleworld.core.shapes import Struct
from singleworld.graph.nodes import EVERYTHING, NOTHING, Node, Nodes, first, gather, has, members, only, union, unite


def reach(step: Callable[[Node], Nodes], start: Nodes, within: Nodes = EVERYTHING) -> Nodes:
    reached = front = start
    while front:
        front = unite(map(step, members(front))) & within & ~reached
        reached |= front
    return reached


def shortest(step: Callable[[Node], Nodes], start: Node, ends: Nodes, within: Nodes = EVERYTHING) -> list[Node] | None:
    """A path of at least one step, whose inner nodes are `within`."""
    check_time()
    trail, pending, unseen = {start: start}, deque([start]), within & ~only(start)
    while pending:
        following = step(node := pending.popleft())
        if following & ends:
            path = [first(following & ends), node]
            while path[-1] != start:
                path.append(trail[path[-1]])
            return path[::-1]
        trail |= dict.fromkeys(found := members(following & unseen), node)
        pending += found
        unseen &= ~following
    return None


def possibly_causal(marks: Marks, start: Node, ends: Nodes, within: Nodes) -> list[Node]:
    """A shortest unshielded path that meets no arrowhead, or else an empty one."""
    for visit in _unshielded(marks, [_Visit(start, None)], within):
        if has(ends, visit.node):
            path = [visit]
            while previous := path[-1].previous:
                path.append(previous)
            return [it.node for it in reversed(path)]
    return []


def possible_descendants(marks: Marks, nodes: Nodes) -> Nodes:
    return gather(visit.node for visit in _unshielded(marks, [_Visit(it, None) for it in members(nodes)], EVERYTHING))


class _Visit(Struct):
    node: Node
    previous: "_Visit | None"


def _unshielded(marks: Marks, starts: list[_Visit], within: Nodes) -> Iterator[_Visit]:
    """Breadth first, along each edge once, and never between two adjacent nodes by way of a third.

    Any possibly causal path can be shortened to such a one (Zhang 2008; Perković, Kalisch and Maathuis 2017).
    """
    check_time()
    pending, taken = deque(starts), dict[Node, Nodes]()
    while pending:
        yield (visit := pending.popleft())
        following = marks.onward(visit.node) & within & ~taken.setdefault(visit.node, NOTHING)
        if visit.previous:
            following = marks.apart_from(visit.previous.node, following)
        taken[visit.node] |= following
        pending += (_Visit(node, visit) for node in members(following))


def is_visible(marks: Marks, source: Node, target: Node, within: Nodes = EVERYTHING) -> bool:
    """Whether a node not adjacent to `target` points at `source`, perhaps through colliders that cause `target`.

    An arrow with such a witness can have no hidden common cause beside it (Zhang 2008).
    """
    colliders = reach(marks.siblings, only(source), marks.parents[target] & within)
    return bool(marks.apart_from(target, union(marks.heads_from, colliders)))
