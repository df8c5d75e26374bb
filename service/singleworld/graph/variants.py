"""The graphs that disputed edges allow. A variant has the firm edges, and those of a choice of the disputes.

Disputes are numbered, so a choice of them is a bitmask like a set of nodes. One that closes a cycle is no variant.
"""

import heapq
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.lazy import lazy
from singleworld.graph.dag import Dag
from singleworld.graph.nodes import NOTHING, Node, Nodes, before, first, gather, has, members, only, union

Choice: TypeAlias = Nodes
Pair: TypeAlias = tuple[Node, Node]


class NumberedDispute(NamedTuple):
    arrows: Sequence[Pair]
    bidirected: Sequence[Pair]


class Largest(NamedTuple):
    choice: Choice
    dag: Dag


class Variants:
    def __init__(self, firm: Dag, disputes: Sequence[NumberedDispute], has_cycle: bool) -> None:
        self.firm, self.disputes, self.has_cycle = firm, disputes, has_cycle
        self._made: Largest | None = None  # among every dispute, kept with its closures

    @lazy
    def impossible(self) -> Choice:
        """The disputes that close a cycle with the firm arrows alone, and so are in no variant."""
        if not self.has_cycle:
            return NOTHING
        return gather(number for number in members(self._backward) if not self._extended(self.firm, number))

    @lazy
    def _backward(self) -> Choice:
        """The firm arrows follow the numbering, so each cycle passes a dispute with an arrow that runs against it."""
        return gather(
            number for number, it in enumerate(self.disputes) if any(tail >= head for tail, head in it.arrows)
        )

    def _extended(self, dag: Dag, number: int) -> Dag | None:
        """With one more dispute, unless that closes a cycle."""
        dag = dag.with_edges(*self.disputes[number])
        closes = any(_way(dag, head, tail) is not None for tail, head in self.disputes[number].arrows)
        return None if closes else dag

    @lazy
    def every(self) -> Choice:
        """But for the impossible ones."""
        return before(len(self.disputes)) & ~self.impossible

    @lazy
    def widest(self) -> Dag:
        """With `every` dispute, even where they close a cycle."""
        widest = self._with(self.every)
        return widest if self.has_cycle else widest.standing_alone()

    def dag(self, choice: Choice) -> Dag:
        """In the graph's own numbering. With `has_cycle`, that need not put causes first: it then serves floods and
        searches for paths, even through a cycle, but nothing that goes by the order of the nodes."""
        if choice == self.every:
            return self.widest
        if (largest := self._made) and choice == largest.choice:
            return largest.dag
        return self._with(choice) if choice else self.firm

    def standing(self, choice: Choice) -> Dag:
        """A variant that is asked very often: it works out its ancestors once."""
        dag = self.dag(choice)
        return Dag(dag.parents, dag.children, dag.siblings, self.order(choice))

    def _with(self, choice: Choice) -> Dag:
        chosen = [self.disputes[number] for number in members(choice)]
        return self.firm.with_edges(
            (pair for it in chosen for pair in it.arrows), (pair for it in chosen for pair in it.bidirected)
        )

    def largest(self, among: Choice) -> Largest:
        """One variant to which no further dispute of `among` can be added."""
        if not self.has_cycle:
            return Largest(among, self.dag(among))
        if among == self.every and self._made:
            return self._made
        choice, dag = self.grown(among & ~self._backward, among)
        if among != self.every:
            return Largest(choice, dag)
        self._made = Largest(choice, Dag(dag.parents, dag.children, dag.siblings, self.order(choice)))
        return self._made

    def grown(self, choice: Choice, among: Choice) -> Largest:
        """A variant, with each further dispute of `among` that closes no cycle when its turn comes."""
        dag = self._with(choice)
        for number in members(among & ~choice):
            if extended := self._extended(dag, number):
                dag, choice = extended, choice | only(number)
        return Largest(choice, dag)

    def above(self, nodes: Nodes) -> Choice:
        """The disputes with an edge among the possible ancestors of `nodes`. No other bears on these variables."""
        within = self.widest.ancestors(nodes)
        return self.every & gather(
            number
            for number, (arrows, bidirected) in enumerate(self.disputes)
            if any(has(within, one) and has(within, other) for one, other in (*arrows, *bidirected))
        )

    def cycle(self, choice: Choice) -> Choice:
        """The disputes that one cycle passes, or nothing if the choice is a variant."""
        if not (self.has_cycle and choice & self._backward):
            return NOTHING
        dag = self._with(choice)
        for number in members(choice & self._backward):
            for tail, head in self.disputes[number].arrows:
                if tail >= head and (steps := _way(dag, head, tail)) is not None:
                    return only(number) | gather(self._owners[it] for it in steps if it in self._owners)
        return NOTHING

    @lazy
    def _owners(self) -> dict[Pair, int]:
        return {arrow: number for number, dispute in enumerate(self.disputes) for arrow in dispute.arrows}

    def order(self, choice: Choice) -> list[Node]:
        """The nodes of a variant with causes first, and otherwise as they are numbered."""
        dag, order = self.dag(choice), []
        waiting = [parents.bit_count() for parents in dag.parents]
        ready = [node for node, count in enumerate(waiting) if not count]
        while ready:
            order.append(node := heapq.heappop(ready))
            for child in members(dag.children[node]):
                waiting[child] -= 1
                if not waiting[child]:
                    heapq.heappush(ready, child)
        assert len(order) == len(waiting), "the choice closes a cycle"
        return order


def _way(dag: Dag, start: Node, end: Node) -> list[Pair] | None:
    """The arrows of a shortest directed path, if there is one."""
    check_time()
    layers, seen = [only(start)], only(start)
    while not has(seen, end):
        if not (layer := union(dag.children, layers[-1]) & ~seen):
            return None
        layers.append(layer)
        seen |= layer
    steps = []
    for layer in reversed(layers[:-1]):
        steps.append((first(dag.parents[end] & layer), end))
        end = steps[-1][0]
    return steps
