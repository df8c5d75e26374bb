"""The marks that every member of a PAG shares: the rules of FCI without selection, as Zhang (2008) numbers them."""

from singleworld.causal.classes.marks import End, Marks
from singleworld.causal.classes.walks import is_visible, possibly_causal, reach
from singleworld.graph.nodes import Node, gather, has, members, only


def zhang_closure(marks: Marks) -> Marks:
    """By every rule but the fourth, which needs the data."""
    closed = marks.copy()
    closed.apply(_nearby)
    while _add_tails(closed):
        closed.apply(_nearby)
    return closed


def pag_of(mag: Marks) -> Marks:
    """The class of the MAGs that have the same independencies."""
    pag = mag.pattern()
    pag.apply(_nearby)
    while _copy_discriminated(pag, mag) or _add_tails(pag):
        pag.apply(_nearby)
    return pag


def _nearby(marks: Marks, node: Node, other: Node) -> End | None:
    """Rules 1 to 3."""
    if marks.apart_from(other, marks.heads_from[node]):
        return "tail"
    if marks.children[other] & marks.heads_from[node] or marks.heads_to[other] & marks.parents[node]:
        return "arrowhead"
    return None if marks.is_clique(marks.heads_from[node] & marks.open_at(other)) else "arrowhead"


def _copy_discriminated(pag: Marks, mag: Marks) -> bool:
    """Rule 4: on a discriminating path, the independencies tell whether the last node but one is a collider."""
    changed = False
    for node, last in pag.open_ends():
        for collider in members(pag.heads_to[node] & pag.parents[last]):
            if is_visible(pag, collider, last, within=~only(node)):
                changed = True
                if has(mag.children[node], last):
                    pag.direct(node, last)
                else:
                    for source, target in ((collider, node), (last, node), (node, last)):
                        pag.point(source, target)
    return changed


def _add_tails(marks: Marks) -> bool:
    """Rules 8 to 10."""
    changed = False
    for node, other in marks.open_ends():
        if has(marks.heads_to[node], other) and _must_cause(marks, node, other):
            marks.direct(node, other)
            changed = True
    return changed


def _must_cause(marks: Marks, node: Node, other: Node) -> bool:
    """An arrow out of `node` into an unshielded path makes the whole path causal.

    Of two edges to nodes that are not adjacent, one is such an arrow, or `node` would be a new collider.
    """
    if not marks.children[node] and marks.is_clique(marks.onward(node)):
        return False
    ends, within = marks.parents[other] | only(other), reach(marks.backward, only(other), ~only(node))
    starts = gather(it for it in members(marks.onward(node) & within) if possibly_causal(marks, it, ends, within, node))
    return bool(starts & marks.children[node]) or not marks.is_clique(starts)
