"""The structure of a graph, without names: numbered nodes, arrows and bidirected edges."""

from collections.abc import Iterable, Sequence

from singleworld.core.lazy import lazy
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
    union_of_closures,
)


class Dag:
    """Nodes are numbered in topological order. `siblings` share a bidirected edge."""

    def __init__(self, parents: Table, children: Table, siblings: Table, order: Sequence[Node] | None = None) -> None:
        """`order` is for where further arrows run against the numbering: it puts causes first."""
        self._order = order or range(len(parents))
        self.parents = parents
        self.children = children
        self.siblings = siblings
        self.nodes = before(len(parents))
        self._whole: Dag | None = None  # of a view: the graph that it was made from
        self._changed = NOTHING

    @lazy
    def _ancestry(self) -> Table:
        return closure(self.parents, self._order)

    @lazy
    def _progeny(self) -> Table:
        return closure(self.children, reversed(self._order))

    def ancestors(self, nodes: Nodes) -> Nodes:
        """A node is its own ancestor."""
        if self._changed & nodes != self._changed:
            return flood(self.parents, nodes)
        # A removed arrow could only have led back into `nodes`, so the whole graph's closure is right.
        return union_of_closures((self._whole or self)._ancestry, nodes)

    def descendants(self, nodes: Nodes) -> Nodes:
        """A node is its own descendant."""
        if self._changed:
            return flood(self.children, nodes)
        return union((self._whole or self)._progeny, nodes)

    def without_arrows(self, tails: Nodes, heads: Nodes = EVERYTHING) -> "Dag":
        """A view without the arrows from `tails` to `heads`."""
        parents, children = list(self.parents), list(self.children)
        for head in members(union(self.children, tails) & heads):
            parents[head] &= ~tails
        for tail in members(tails):
            children[tail] &= ~heads
        return self._view(parents, children, self.siblings, tails)

    def standing_alone(self) -> "Dag":
        """For a view with edges removed that is asked very often: it works out ancestors of its own."""
        return Dag(self.parents, self.children, self.siblings, (self._whole or self)._order)

    def with_arrows(self, arrows: Iterable[tuple[Node, Node]], order: Sequence[Node]) -> "Dag":
        """A graph with further arrows. `order` puts every cause before its effects, along them too."""
        parents, children = list(self.parents), list(self.children)
        for tail, head in arrows:
            parents[head] |= only(tail)
            children[tail] |= only(head)
        return Dag(parents, children, self.siblings, order)

    def without_bidirected(self, ends: Nodes, others: Nodes = EVERYTHING) -> "Dag":
        """A view without the bidirected edges between `ends` and `others`."""
        siblings = list(self.siblings)
        for other in members(union(self.siblings, ends) & others):
            siblings[other] &= ~ends
        for end in members(ends):
            siblings[end] &= ~others
        return self._view(self.parents, self.children, siblings, NOTHING)

    def without_pairs(self, pairs: Iterable[tuple[Node, Node]]) -> "Dag":
        """A view without the bidirected edge between each pair."""
        siblings = list(self.siblings)
        for end, other in pairs:
            siblings[end] &= ~only(other)
            siblings[other] &= ~only(end)
        return self._view(self.parents, self.children, siblings, NOTHING)

    def with_arrow(self, tail: Node, head: Node) -> "Dag":
        """A view with a further arrow, which closes no cycle but may run against the numbering."""
        parents, children = list(self.parents), list(self.children)
        parents[head] |= only(tail)
        children[tail] |= only(head)
        return self._view(parents, children, self.siblings, EVERYTHING)

    def with_edges(self, arrows: Iterable[tuple[Node, Node]], bidirected: Iterable[tuple[Node, Node]]) -> "Dag":
        """A view with further edges. It finds ancestors by flooding, so the arrows may even close a cycle."""
        parents, children, siblings = list(self.parents), list(self.children), list(self.siblings)
        for pairs, into, out_of in ((arrows, parents, children), (bidirected, siblings, siblings)):
            for tail, head in pairs:
                into[head] |= only(tail)
                out_of[tail] |= only(head)
        return self._view(parents, children, siblings, EVERYTHING)

    def with_bidirected(self, end: Node, other: Node) -> "Dag":
        """A view with a further bidirected edge."""
        siblings = list(self.siblings)
        siblings[end] |= only(other)
        siblings[other] |= only(end)
        return self._view(self.parents, self.children, siblings, NOTHING)

    def with_roots(self, offspring: Table) -> "Dag":
        """A view with a further parentless node for each set of children, numbered after the others."""
        empty = [NOTHING] * len(offspring)
        parents = [*self.parents, *empty]
        for root, children in enumerate(offspring, start=len(self.parents)):
            for child in members(children):
                parents[child] |= only(root)
        return self._view(parents, [*self.children, *offspring], [*self.siblings, *empty], EVERYTHING)

    def _view(self, parents: Table, children: Table, siblings: Table, tails: Nodes) -> "Dag":
        """It shares the rows that are the same, and builds no closures. `tails` are those of the changed arrows."""
        view = Dag(parents, children, siblings)
        view._whole, view._changed = self._whole or self, self._changed | tails
        return view
