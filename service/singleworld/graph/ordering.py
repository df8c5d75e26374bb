"""Numbering the variables with causes first, and refusing a cycle that makes this impossible."""

import heapq
from collections.abc import Iterable, Mapping

from singleworld.core.problems import Problem, quoted
from singleworld.graph.shapes import IS_ARROW, Edge, EdgeNotes, NodeNotes


def numbering(
    nodes: Mapping[str, NodeNotes], edges: Mapping[Edge, EdgeNotes | None], may_dispute: bool
) -> tuple[list[str], bool]:
    """Also whether disputed arrows close a cycle; the order is then that of the others."""
    order, stuck = _topological_order(nodes, edges)
    if not stuck:
        return order, False
    firm = [edge for edge, notes in edges.items() if not (notes and "disputed" in notes)]
    if len(firm) < len(edges):
        order, stuck = _topological_order(nodes, firm)
    if stuck:
        raise _cycle(stuck, nodes, may_dispute)
    return order, True


def _topological_order(nodes: Iterable[str], edges: Iterable[Edge]) -> tuple[list[str], dict[str, list[str]]]:
    """Kahn's algorithm, always taking the first name that is ready. Also the children of those that never are."""
    children: dict[str, list[str]] = {name: [] for name in nodes}
    waiting = dict.fromkeys(children, 0)
    for source, target, kind in edges:
        if IS_ARROW[kind]:
            children[source].append(target)
            waiting[target] += 1
    ready = sorted([name for name, count in waiting.items() if not count])
    order = []
    while ready:
        order.append(name := heapq.heappop(ready))
        for child in children[name]:
            waiting[child] -= 1
            if not waiting[child]:
                heapq.heappush(ready, child)
    if len(order) == len(children):
        return order, {}
    return order, {name: children[name] for name, count in waiting.items() if count}


def _cycle(stuck: dict[str, list[str]], nodes: Mapping[str, NodeNotes], may_dispute: bool) -> Problem:
    """Every stuck node has a stuck parent, so a walk up the parents must come round."""
    import networkx as nx  # slow to import, and needed only here

    upwards = nx.DiGraph([(child, name) for name in sorted(stuck) for child in stuck[name]])
    loop = [edge[0] for edge in reversed(nx.find_cycle(upwards, min(stuck)))]
    start = loop.index(min(loop))
    cycle = loop[start:] + loop[: start + 1]
    shown = cycle if len(cycle) <= 20 else [*cycle[:10], "...", *cycle[-9:]]
    unknown = " If a direction is unknown, write that arrow both ways and mark both `[disputed]`." * may_dispute
    where, way_out = "", "give a variable one node for each time point, such as `X0 -> Y0 -> X1`"
    if len(times := {nodes[name].get("time") for name in cycle}) == 1 and None not in times:
        shown = [f"{nodes[name]['series']}[t]" if name in cycle else name for name in shown]
        earlier = quoted(f"{nodes[cycle[-2]]['series']}[t-1] -> {shown[-1]}")
        where, way_out = " within one time", f"start it at the time before, as in {earlier}"
    elif times != {None}:
        way_out, unknown = "check the indices: a cause comes no later than its effect", ""
    return Problem(
        "cycle",
        f"The graph has a cycle{where}: {' -> '.join(shown)}. Remove one of these arrows, or {way_out}.{unknown}",
        cycle=cycle,
    )
