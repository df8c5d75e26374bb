"""The open paths that explain a verdict (Pearl 1988).

A path is open when no non-collider on it is conditioned on, and every collider is, or has a descendant that is.
`separation.py` says only whether there is one. Here we find it, so that a no can say "`A <- L -> Y` is open". That
costs more, so it is done only when someone asks why.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from singleworld.causal.separation import separates
from singleworld.core.shapes import Struct
from singleworld.graph import Dag
from singleworld.graph.nodes import EVERYTHING, NOTHING, Node, Nodes, first, gather, has, only, union

Step: TypeAlias = Literal["->", "<-", "<->", "--", "@->", "<-@", "@-@"]  # the last four only as a class shows it


class Path(Struct, frozen=True):
    nodes: Sequence[Node]
    edges: Sequence[Step]

    @property
    def inner(self) -> Nodes:
        return gather(self.nodes[1:-1])

    @property
    def colliders(self) -> Nodes:
        steps = zip(self.nodes[1:], self.edges, self.edges[1:], strict=False)
        return gather(node for node, into, out in steps if into != "<-" and out != "->")

    def then(self, other: "Path") -> "Path":
        return Path([*self.nodes, *other.nodes[1:]], [*self.edges, *other.edges])


class OpenPaths:
    """A breadth-first search for the paths from `x` that `given` leaves open.

    A shortest open walk repeats no node, so what is traced back is a path.
    """

    def __init__(self, dag: Dag, x: Nodes, given: Nodes, stop: Nodes = NOTHING, colliders: Nodes = EVERYTHING) -> None:
        """With only some nodes allowed as `colliders`, what is traced back may repeat a node."""
        self._dag, self._given = dag, given
        self._opened = dag.ancestors(given) & colliders
        # Each layer holds the nodes first entered by a tail, and those first entered by an arrowhead.
        self._layers = [(x, NOTHING)]
        self.by_tail, self.by_head = x, NOTHING
        tails, heads = x, NOTHING
        while tails | heads and not (tails | heads) & stop:
            up, down = self._exits(tails, heads)
            tails = union(dag.parents, up) & ~self.by_tail
            heads = (union(dag.siblings, up) | union(dag.children, down)) & ~(self.by_head | x)
            self.by_tail |= tails
            self.by_head |= heads
            self._layers.append((tails, heads))

    def _exits(self, tails: Nodes, heads: Nodes) -> tuple[Nodes, Nodes]:
        """Those that a path may leave against an arrowhead, and those it may leave along an arrow."""
        return tails & ~self._given | heads & self._opened, (tails | heads) & ~self._given

    def to(self, ends: Nodes) -> Path | None:
        """A shortest open path to one of `ends`."""
        for depth, (tails, heads) in enumerate(self._layers):
            if found := (tails | heads) & ends:
                return self._trace(first(found), has(tails, first(found)), depth)
        return None

    def _trace(self, node: Node, by_tail: bool, depth: int) -> Path:
        dag, nodes, edges = self._dag, [node], list[Step]()
        edge: Step
        for tails, heads in reversed(self._layers[:depth]):
            up, down = self._exits(tails, heads)
            if by_tail:
                edge, earlier = "<-", dag.children[node] & up
            elif earlier := dag.parents[node] & down:
                edge = "->"
            else:
                edge, earlier = "<->", dag.siblings[node] & up
            node = first(earlier)
            by_tail = has(tails & ~self._given, node)
            nodes.append(node)
            edges.append(edge)
        return Path(nodes[::-1], edges[::-1])


def connected(dag: Dag, x: Nodes, given: Nodes) -> Nodes:
    """`x`, and the ends of the paths from it that `given` leaves open."""
    paths = OpenPaths(dag, x, given)
    return paths.by_tail | paths.by_head


def open_path(dag: Dag, x: Nodes, y: Nodes, given: Nodes) -> Path | None:
    """A shortest path from `x` to `y` that `given` leaves open. Only its ends are in `x` or `y`."""
    return OpenPaths(dag, x, given, stop=y).to(y)


def witness(dag: Dag, x: Nodes, y: Nodes, given: Nodes) -> Path | None:
    """`open_path`, for where there is often none: the flood shows that sooner than the search does."""
    return None if separates(dag, x, y, given) else open_path(dag, x, y, given)


def directed_path(dag: Dag, sources: Nodes, targets: Nodes, within: Nodes = EVERYTHING) -> Path:
    """A shortest directed path whose later nodes lie in `within`. The caller knows that there is one."""
    layers, seen = [sources], sources
    while not layers[-1] & targets:
        if not (layer := union(dag.children, layers[-1]) & within & ~seen):
            raise ValueError("there is no directed path")
        layers.append(layer)
        seen |= layer
    nodes = []
    for layer in reversed(layers):
        nodes.append(first(layer & targets))
        targets = union(dag.parents, only(nodes[-1]))
    return Path(nodes[::-1], ["->"] * (len(nodes) - 1))
