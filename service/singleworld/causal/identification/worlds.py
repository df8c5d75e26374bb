"""The variables of several worlds at once: the counterfactual graph of Shpitser and Pearl (2007).

A question that mentions Y(a) and Y(a') needs a copy of the graph for each setting. But many copies are one variable.
Age is the same whatever treatment is set, and for someone who did get a, Y(a) is just Y. Such copies are merged.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from singleworld.causal.swig import minimal_label
from singleworld.core.budget import check_time
from singleworld.core.shapes import Struct
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Node, Nodes, flood, gather, has, members, only

Value: TypeAlias = int | str
Label: TypeAlias = tuple[tuple[Node, Value], ...]  # sorted


class Term(NamedTuple):
    """`node(under) = value`. As in a SWIG, setting a node changes what its children see, not its natural value."""

    node: Node
    under: Label
    value: Value

    @property
    def intervened(self) -> Nodes:
        return gather(node for node, _ in self.under)

    def minimised(self, dag: Dag) -> "Term":
        needed = minimal_label(dag, self.node, self.intervened)
        return self._replace(under=tuple(setting for setting in self.under if has(needed, setting[0])))


class Response(Struct, eq=False):
    """What a node does when its parents take these values, each of them known or another response."""

    node: Node
    causes: tuple["Value | Response", ...]
    known: Value | None = None

    @property
    def value(self) -> "Value | Response":
        return self if self.known is None else self.known


class Worlds:
    """The counterfactual ancestors of `facts` and `others`, supposing that the facts hold."""

    def __init__(self, dag: Dag, facts: Sequence[Term], others: Sequence[Term] = ()) -> None:
        self._dag = dag
        self.possible = True
        self.responses: dict[Node, list[Response]] = {}
        needed: dict[Label, Nodes] = defaultdict(lambda: NOTHING)
        everything = NOTHING
        for term in (*facts, *others):
            check_time()
            needed[term.under] |= flood(dag.parents, only(term.node), ~term.intervened)
            everything |= needed[term.under]
        self._worlds: dict[Label, dict[Node, Response]] = {label: {} for label in needed}
        worlds = [(dict(label), needed[label], world) for label, world in self._worlds.items()]
        facts_about = defaultdict(list)
        for fact in facts:
            facts_about[fact.node].append(fact)
        for node in members(everything):
            check_time()
            parents = members(dag.parents[node])
            distinct: dict[tuple[Value | Response, ...], Response] = {}
            for setting, nodes, world in worlds:
                if has(nodes, node):
                    causes = tuple(setting[it] if it in setting else world[it].value for it in parents)
                    world[node] = distinct.setdefault(causes, Response(node, causes))
            self.responses[node] = [*distinct.values()]
            for fact in facts_about[node]:
                response = self.response(fact)
                self.possible &= response.known in (None, fact.value)
                response.known = fact.value
        self.nodes = everything

    def response(self, term: Term) -> Response:
        return self._worlds[term.under][term.node]

    def in_one_swig(self) -> bool:
        """Whether all the children of each node see it at one value: a known one, to split it at, or its own."""
        seen: dict[Node, Value | Response] = {}
        for node, responses in self.responses.items():
            check_time()
            for parent, value in zip(members(self._dag.parents[node]), responses[0].causes, strict=True):
                if len(responses) > 1 or seen.setdefault(parent, value) != value:
                    return False
        return True

    def cut(self, term: Term) -> Term:
        """The same term where the facts hold, but with the known values of its world set by intervention."""
        check_time()
        known = {node: it.known for node, it in self._worlds[term.under].items() if it.known is not None}
        return term._replace(under=tuple(sorted((known | dict(term.under)).items())))
