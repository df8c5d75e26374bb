"""d-separation (m-separation, where there are bidirected edges).

X and Y are separated given Z exactly when they are disconnected, ignoring directions, once the graph is cut
down to the ancestors of X, Y and Z and the arrows out of Z are removed (Darwiche 2009, section 4.5).
That makes the test one flood, with no case for colliders.
"""

from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Nodes, union


def separates(dag: Dag, x: Nodes, y: Nodes, given: Nodes, opened: Nodes = NOTHING) -> bool:
    """Flood from both ends, always growing the smaller front. The three sets are disjoint.

    `opened` nodes open colliders as if they were given, but block nothing.
    """
    unseen = dag.ancestors(x | y | given | opened) ^ x ^ y
    near, far = x, y
    while near:
        if near.bit_count() > far.bit_count():
            near, far = far, near
        reached = _neighbours(dag, near, given)
        if reached & far:
            return False
        near = reached & unseen
        unseen ^= near
    return True


def region(dag: Dag, start: Nodes, given: Nodes, within: Nodes) -> Nodes:
    """All that the flood from `start` covers inside the ancestral set `within`."""
    covered = front = start
    while front:
        front = _neighbours(dag, front, given) & within & ~covered
        covered |= front
    return covered


def border(dag: Dag, covered: Nodes, given: Nodes) -> Nodes:
    """The members of `given` that a flooded region touches. They alone hold it in."""
    return (covered | union(dag.parents, covered)) & given


def minimal_separator(dag: Dag, x: Nodes, y: Nodes, include: Nodes, allowed: Nodes) -> Nodes | None:
    """A separator between `include` and `include | allowed` that needs each further member, if any exists.

    Take every allowed ancestor, then keep those that Y touches, then those that X touches
    (van der Zander, Liśkiewicz and Textor 2019).
    """
    within = dag.ancestors(x | y | include)
    separator = (allowed & within & ~(x | y)) | include
    for start, end in ((y, x), (x, y)):
        covered = region(dag, start, separator, within)
        if covered & end:
            return None
        separator = border(dag, covered, separator) | include
    return separator


def _neighbours(dag: Dag, front: Nodes, given: Nodes) -> Nodes:
    return union(dag.parents, front) & ~given | union(dag.children, front & ~given) | union(dag.siblings, front)
