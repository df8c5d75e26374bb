"""The admissible set of least cost: a minimum cut of the moral graph (van der Zander, Liśkiewicz and Textor 2019)."""

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any

from singleworld.budget import check_time
from singleworld.causal.adjustment import Effect, find_minimal_set, is_admissible
from singleworld.causal.listing import minimal_sets
from singleworld.causal.separation import region
from singleworld.graph.nodes import Node, Nodes, gather, has, members, only


def cheapest_set(effect: Effect, include: Nodes, allowed: Nodes, costs: Mapping[Node, Fraction]) -> Nodes | None:
    """A node without a cost costs 1. The set is also minimal."""
    if find_minimal_set(effect, include, allowed) is None:
        return None
    cut = _minimum_cut(effect, include, allowed & effect.candidates & ~include, costs)
    if is_admissible(effect, cut | include):
        return find_minimal_set(effect, include, cut)
    # Recovery from selection asks for a second separation, which one cut cannot see.
    return min(minimal_sets(effect, include, allowed), key=lambda adjust: total_cost(adjust, costs))


def total_cost(adjust: Nodes, costs: Mapping[Node, Fraction]) -> Fraction:
    return Fraction(sum(costs.get(node, 1) for node in members(adjust)))


class _Capacity(int):
    """networkx compares with a capacity at every step of its search, so this is where the clock is read."""

    def __gt__(self, other: int) -> bool:
        check_time()
        return int(self) > other


def _minimum_cut(effect: Effect, include: Nodes, cuttable: Nodes, costs: Mapping[Node, Fraction]) -> Nodes:
    """A node is an edge from its `in` to its `out`. A hub for each family stands for its marriages."""
    import networkx as nx

    graph, given = effect.backdoor_graph, include | effect.selected
    ancestors = graph.ancestors(effect.treatments | effect.outcomes | given)
    relevant = region(graph, effect.treatments, given, ancestors)
    scale = lcm(*(cost.denominator for cost in costs.values()))  # whole numbers keep the flow exact
    endless = _Capacity(1 + scale * total_cost(relevant & cuttable, costs))
    arcs: list[tuple[Any, Any, int]] = [("source", ("out", node), endless) for node in members(effect.treatments)]
    arcs += ((("in", node), "sink", endless) for node in members(effect.outcomes))
    for node in members(relevant):
        check_time()
        arcs.append((("in", node), ("out", node), int(scale * costs.get(node, 1)) if has(cuttable, node) else endless))
        for member in members((graph.parents[node] | only(node)) & ~given):
            arcs += (("out", member), ("hub", node), endless), (("hub", node), ("in", member), endless)
        arcs += ((("hub", node), ("hub", other), endless) for other in members(graph.siblings[node] & relevant))
    network: nx.DiGraph[Any] = nx.DiGraph()
    network.add_weighted_edges_from(arcs, weight="capacity")
    _, (near, _) = nx.minimum_cut(network, "source", "sink", flow_func=nx.flow.edmonds_karp)
    return gather(node for node in members(relevant & cuttable) if ("in", node) in near and ("out", node) not in near)
