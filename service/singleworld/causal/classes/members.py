"""Picking one member of a class. All have the same independencies, so one answers for the rest.

In a `pdag`, find a node with no arrow out, that can take an arrowhead on each of its edges without making a new
unshielded collider. Direct those edges, set the node aside, and repeat (Dor and Tarsi 1992). In a PAG, each `@->` first
becomes `->` (Zhang 2008).
"""

from weakref import WeakKeyDictionary

from singleworld.causal.classes.faults import Faults
from singleworld.causal.classes.marks import Marks
from singleworld.causal.classes.meek import meek_closure
from singleworld.causal.classes.zhang import pag_of, zhang_closure
from singleworld.core.budget import check_time
from singleworld.core.shapes import Struct
from singleworld.graph import CompiledGraph, Dag
from singleworld.graph.nodes import NOTHING, Node, Nodes, before, first, members, only


class Members(Struct, frozen=True):
    shared: Marks  # those that are drawn, and those that follow from them
    one: Marks
    dag: Dag  # `one`, for the routines on DAGs
    hides_causes: bool  # whether it is a MAG or a PAG
    from_data: Marks | None = None  # of a PAG that has circles and also background knowledge: the marks without it


_KNOWN: WeakKeyDictionary[CompiledGraph, Members] = WeakKeyDictionary()


def members_of_class(graph: CompiledGraph) -> Members:
    """It refuses a graph that has no member, and says why."""
    if (known := _KNOWN.get(graph)) is None:
        drawn, faults = Marks.of(graph), Faults(graph)
        faults.refuse_double_edges(drawn)
        known = _KNOWN[graph] = (_of_pdag if graph.graph_class == "pdag" else _of_pag)(drawn, faults)
    return known


def _of_pdag(drawn: Marks, faults: Faults) -> Members:
    one, order, stuck = _directed(drawn)
    if stuck:
        raise faults.of_directions(drawn, meek_closure(drawn), stuck)
    return Members(meek_closure(drawn), one, one.as_dag(order), hides_causes=False)


def _of_pag(drawn: Marks, faults: Faults) -> Members:
    """A MAG is a PAG with no circle."""
    shared = zhang_closure(drawn)
    with_tails = shared.copy()
    for node, others in enumerate(shared.heads_to):
        for other in members(others & shared.open_at(node)):
            with_tails.direct(node, other)
    one, order, stuck = _directed(with_tails)
    if stuck:
        raise faults.of_directions(drawn, with_tails, stuck)
    dag = one.as_dag(order)
    faults.refuse_new_colliders(drawn, one)
    faults.refuse_unless_mag(dag, order, one)
    if not any(shared.open_ends()):
        return Members(shared, one, dag, hides_causes=True)
    from_data = pag_of(one)
    faults.refuse_unless_complete(shared, from_data)
    is_plain = (shared.heads_from, shared.parents) == (from_data.heads_from, from_data.parents)
    return Members(shared, one, dag, hides_causes=True, from_data=None if is_plain else from_data)


def _directed(marks: Marks) -> tuple[Marks, list[Node], Nodes]:
    """With no cycle and no new unshielded collider. Also its order, and the nodes that are left if that fails."""
    one, order = marks.copy(), []
    left = pending = before(len(marks.adjacent))
    while pending:
        check_time()
        changed = NOTHING
        for node in reversed(members(pending & left)):
            if _can_be_sink(marks, node, left):
                for other in members(marks.undirected(node) & left):
                    one.direct(other, node)
                order.append(node)
                left ^= only(node)
                changed |= marks.adjacent[node]
        pending = changed
    return one, order[::-1], left


def _can_be_sink(marks: Marks, node: Node, left: Nodes) -> bool:
    if marks.children[node] & left:
        return False
    undirected = marks.undirected(node) & left
    causes = undirected | marks.parents[node] & left
    while undirected:
        if marks.apart_from(other := first(undirected), causes):
            return False
        undirected ^= only(other)
    return True
