"""Which way each edge runs for the layout, which needs a graph with no cycle. Certain arrows run forwards."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from singleworld.core.budget import check_time

Pair: TypeAlias = tuple[int, int]


def forwards(firm: Iterable[Pair], leaning: Sequence[Pair], level: Sequence[Pair]) -> list[Pair]:
    """Those of `leaning` and then of `level`, each turned round where it would close a cycle.

    A level edge has no direction of its own. It runs away from where a search began, which keeps the ranks few.
    """
    children = defaultdict[int, set[int]](set)
    for tail, head in firm:
        children[tail].add(head)
    found = _search_order(level)
    turned = []
    for tail, head in [*leaning, *(sorted(pair, key=found.__getitem__) for pair in level)]:
        check_time()
        one, other = (head, tail) if _reaches(children, head, tail) else (tail, head)
        children[one].add(other)
        turned.append((one, other))
    return turned


def _search_order(pairs: Iterable[Pair]) -> dict[int, int]:
    """Breadth first, in each connected part from a node with the fewest neighbours."""
    neighbours = defaultdict(list)
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    order: dict[int, int] = {}
    for start in sorted(neighbours, key=lambda node: (len(neighbours[node]), node)):
        queue = deque([start])
        while queue:
            if (node := queue.popleft()) not in order:
                order[node] = len(order)
                queue += neighbours[node]
    return order


def _reaches(children: defaultdict[int, set[int]], start: int, goal: int) -> bool:
    seen, stack = {start}, [start]
    while stack and goal not in seen:
        new = children[stack.pop()] - seen
        seen |= new
        stack += new
    return goal in seen
