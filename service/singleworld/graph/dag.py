"""The structure of a graph, without names: numbered nodes, arrows and bidirected edges."""

from singleworld.graph.nodes import (
    EVERYTHING,
    NOTHING,
    Node,
    Nodes,
    Table,
    before,
    closure,
    flood,
    members,
    only,
    union,
)


class Dag:
    """Nodes are numbered in topological order. `siblings` share a bidirected edge."""

    def __init__(self, parents: Table, children: Table, siblings: Table) -> None:
        self.parents = parents
        self.children = children
        self.siblings = siblings
        self.nodes = before(len(parents))
        # Not `cached_property`: in Python 3.11 its one lock would make every graph wait for a slow one.
        self._ancestry: Table = ()
        self._progeny: Table = ()

    def ancestors(self, nodes: Nodes) -> Nodes:
        """A node is its own ancestor."""
        self._ancestry = self._ancestry or closure(self.parents, range(len(self.parents)))
        return union(self._ancestry, nodes)

    def descendants(self, nodes: Nodes) -> Nodes:
        """A node is its own descendant."""
        self._progeny = self._progeny or closure(self.children, reversed(range(len(self.children))))
        return union(self._progeny, nodes)

    def without_arrows(self, tails: Nodes, heads: Nodes = EVERYTHING) -> "Dag":
        """A view without the arrows from `tails` to `heads`."""
        parents, children = list(self.parents), list(self.children)
        for head in members(union(self.children, tails) & heads):
            parents[head] &= ~tails
        for tail in members(tails):
            children[tail] &= ~heads
        return View(self, parents, children, self.siblings, tails)

    def without_bidirected(self, ends: Nodes, others: Nodes = EVERYTHING) -> "Dag":
        """A view without the bidirected edges between `ends` and `others`."""
        siblings = list(self.siblings)
        for other in members(union(self.siblings, ends) & others):
            siblings[other] &= ~ends
        for end in members(ends):
            siblings[end] &= ~others
        return View(self, self.parents, self.children, siblings, NOTHING)

    def with_arrow(self, tail: Node, head: Node) -> "Dag":
        """A view with a further arrow, which closes no cycle but may run against the numbering."""
        parents, children = list(self.parents), list(self.children)
        parents[head] |= only(tail)
        children[tail] |= only(head)
        return View(self, parents, children, self.siblings, EVERYTHING)

    def with_bidirected(self, end: Node, other: Node) -> "Dag":
        """A view with a further bidirected edge."""
        siblings = list(self.siblings)
        siblings[end] |= only(other)
        siblings[other] |= only(end)
        return View(self, self.parents, self.children, siblings, NOTHING)

    def with_roots(self, offspring: Table) -> "Dag":
        """A view with a further parentless node for each set of children, numbered after the others."""
        empty = [NOTHING] * len(offspring)
        parents = [*self.parents, *empty]
        for root, children in enumerate(offspring, start=len(self.parents)):
            for child in members(children):
                parents[child] |= only(root)
        return View(self, parents, [*self.children, *offspring], [*self.siblings, *empty], EVERYTHING)


class View(Dag):
    """A graph with some edges changed. It shares its base's other rows, and builds no closures."""

    def __init__(self, base: Dag, parents: Table, children: Table, siblings: Table, tails: Nodes) -> None:
        super().__init__(parents, children, siblings)
        self._base = base
        self._tails = tails

    def ancestors(self, nodes: Nodes) -> Nodes:
        if self._tails & nodes == self._tails:  # a removed arrow could only have led back into `nodes`
            return self._base.ancestors(nodes)
        return flood(self.parents, nodes)

    def descendants(self, nodes: Nodes) -> Nodes:
        return flood(self.children, nodes)
