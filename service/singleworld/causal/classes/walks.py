"""Searches along edges whose ends may be open."""

from collections import deque
from collections.abc import Callable

from singleworld.causal.classes.marks import Marks
from singleworld.core.budget import check_time
from singleworld.graph.nodes import EVERYTHING, NOTHING, Node, Nodes, first, has, members, only, union, unite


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


def possibly_causal(marks: Marks, start: Node, ends: Nodes, within: Nodes, before: Node | None = None) -> list[Node]:
    """A shortest path that meets no arrowhead, and on which no node has two adjacent neighbours. Empty if none.

    Any possibly causal path can be shortened to such a one (Zhang 2008; Perković, Kalisch and Maathuis 2017).
    `before` is a node that precedes `start`.
    """
    check_time()
    trail: list[tuple[Node, Node | None, int]] = [(start, before, -1)]
    taken: dict[Node, Nodes] = {}
    for place, (node, previous, _) in enumerate(trail):  # it grows as it is read
        if has(ends, node):
            places = [place]
            while places[-1]:
                places.append(trail[places[-1]][2])
            return [trail[it][0] for it in reversed(places)]
        following = marks.onward(node) & within & ~taken.get(node, NOTHING)
        if previous is not None:
            following = marks.apart_from(previous, following)
        taken[node] = taken.get(node, NOTHING) | following
        trail += ((other, node, place) for other in members(following))
    return []


def is_visible(marks: Marks, source: Node, target: Node, within: Nodes = EVERYTHING) -> bool:
    """Whether a node not adjacent to `target` points at `source`, perhaps through colliders that cause `target`.

    An arrow with such a witness can have no hidden common cause beside it (Zhang 2008).
    """
    colliders = reach(marks.siblings, only(source), marks.parents[target] & within)
    return bool(marks.apart_from(target, union(marks.heads_from, colliders)))
