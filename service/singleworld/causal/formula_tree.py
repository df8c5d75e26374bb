"""From an expression over nodes to the tree of an answer, in which every value has a symbol."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from singleworld.causal.formula import Expression, Prob, Product, Sum
from singleworld.graph.names import in_reading_order
from singleworld.graph.nodes import Node, Nodes, members

Tree: TypeAlias = dict[str, Any]


class Symbols:
    """Hands out symbols: a name in lower case, primed while that is in use."""

    def __init__(self, names: Sequence[str], used: Nodes) -> None:
        self._names = names
        self._order = {name: rank for rank, name in enumerate(in_reading_order(names[n] for n in members(used)))}
        lowered = Counter(name.lower() for name in self._order)
        self._plain = {name: name.lower() if lowered[name.lower()] == 1 else name for name in self._order}
        self._reserved = set(self._plain.values())
        self._in_scope: set[str] = set()

    def ordered(self, nodes: Nodes) -> list[Node]:
        return sorted(members(nodes), key=lambda node: self._order[self._names[node]])

    def bind(self, node: Node) -> Tree:
        name = self._names[node]
        symbol = plain = self._plain[name]
        while symbol in self._in_scope or (symbol != plain and symbol in self._reserved):
            symbol += "'"
        self._in_scope.add(symbol)
        return {"variable": name, "symbol": symbol}

    def release(self, terms: Sequence[Tree]) -> None:
        self._in_scope.difference_update(term["symbol"] for term in terms)


def mentioned(expression: Expression) -> Nodes:
    match expression:
        case Prob(of, given):
            return of | given
        case Sum(over, term):
            return over | mentioned(term)
        case Product(terms):
            nodes = 0
            for term in terms:
                nodes |= mentioned(term)
            return nodes


def formula_tree(expression: Expression, names: Sequence[str], roles: Mapping[str, Nodes]) -> tuple[Tree, list[Tree]]:
    """The tree and its free terms. `roles` gives the free nodes under each role."""
    used = mentioned(expression)
    for nodes in roles.values():
        used |= nodes
    symbols = Symbols(names, used)
    scope: dict[Node, Tree] = {}
    free = []
    for role, nodes in roles.items():
        for node in symbols.ordered(nodes):
            scope[node] = symbols.bind(node)
            free.append({**scope[node], "role": role})
    treatments = roles.get("treatment", 0)

    def terms(nodes: Nodes, scope: Mapping[Node, Tree]) -> list[Tree]:
        return [scope[node] for node in symbols.ordered(nodes & treatments) + symbols.ordered(nodes & ~treatments)]

    def convert(expression: Expression, scope: dict[Node, Tree]) -> Tree:
        match expression:
            case Prob(of, given, selected):
                return {
                    "op": "prob",
                    "of": terms(of, scope),
                    "given": terms(given, scope),
                    "selected": selected,
                }
            case Sum(over, term):
                bound = {node: symbols.bind(node) for node in symbols.ordered(over)}
                tree: Tree = {"op": "sum", "over": [*bound.values()], "term": convert(term, scope | bound)}
                symbols.release(tree["over"])
                return tree
            case Product(factors):
                return {"op": "product", "terms": [convert(factor, scope) for factor in factors]}

    return convert(expression, scope), free
