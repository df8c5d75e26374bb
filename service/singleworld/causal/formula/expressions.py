"""Formulas over the observed distribution, such as Σ_l P(y | a, l) P(l), as values that code can work on.

An expression speaks of nodes. A node stands for the value that the nearest enclosing `Sum` binds, or else
for its free value. `tree.py` turns that into symbols, and `algebra.py` simplifies.

Subexpressions are shared, so `size`, the number of terms in print, can be far more than what is held.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from singleworld.core.shapes import Struct
from singleworld.graph.nodes import NOTHING, Nodes


class Prob(Struct):
    of: Nodes
    given: Nodes = NOTHING
    selected: bool = False
    source: str | None = None  # the data set in which it is an ordinary probability, where there are several
    free: Nodes = NOTHING  # worked out from the rest
    size = 1
    depth = 1

    def __post_init__(self) -> None:
        self.free = self.of | self.given

    @property
    def data_set(self) -> tuple[bool, str | None]:
        """Only terms of one data set obey the laws of probability together."""
        return self.selected, self.source

    def alike(self, of: Nodes, given: Nodes = NOTHING) -> "Prob":
        """Another probability in the same data set."""
        return Prob(of, given, self.selected, self.source)


class _Compound(Struct, kw_only=True):
    """These fields are worked out from the parts."""

    free: Nodes = NOTHING
    size: int = 0
    depth: int = 0

    def _measure(self, parts: Sequence["Expression"]) -> None:
        free, size, depth = NOTHING, 0, 0
        for part in parts:
            free |= part.free
            size += part.size
            depth = max(depth, part.depth)
        self.free, self.size, self.depth = free, size, depth + 1


class Sum(_Compound):
    over: Nodes
    term: "Expression"

    def __post_init__(self) -> None:
        self._measure([self.term])
        self.free &= ~self.over


class Product(_Compound):
    terms: Sequence["Expression"]

    def __post_init__(self) -> None:
        self._measure(self.terms)


class Add(_Compound):
    terms: Sequence["Expression"]

    def __post_init__(self) -> None:
        self._measure(self.terms)


class Assigned(Struct):
    """The chance that a plan's rule assigns this treatment, given what it reads."""

    of: Nodes
    given: Nodes
    size = 1
    depth = 1

    @property
    def free(self) -> Nodes:
        return self.of | self.given


class Ratio(_Compound):
    numerator: "Expression"
    denominator: "Expression"

    def __post_init__(self) -> None:
        self._measure([self.numerator, self.denominator])


class Constant(Struct):
    value: int
    free = NOTHING
    size = 1
    depth = 1


Expression: TypeAlias = Prob | Sum | Product | Add | Assigned | Ratio | Constant
ZERO, ONE = Constant(0), Constant(1)


def product(*terms: Expression) -> Expression:
    """The probability of nothing is one, and is left out."""
    kept: list[Expression] = []
    for term in terms:
        if isinstance(term, Product):
            kept += term.terms
        elif term.of if isinstance(term, Prob) else term is not ONE:
            kept.append(term)
    return Product(kept) if len(kept) > 1 else kept[0] if kept else ONE


def sum_over(nodes: Nodes, term: Expression) -> Expression:
    return Sum(nodes, term) if nodes else term


def rewritten(
    expression: Expression, change: Callable[[Prob, Nodes], Expression], bound: Nodes = NOTHING
) -> Expression:
    """Replace each probability. `change` is also told which nodes are bound there."""
    match expression:
        case Prob():
            return change(expression, bound)
        case Sum(over, term):
            return Sum(over, rewritten(term, change, bound | over))
        case Product(terms):
            return product(*(rewritten(term, change, bound) for term in terms))
        case Add(terms):
            return Add([rewritten(term, change, bound) for term in terms])
        case Ratio(numerator, denominator):
            return Ratio(rewritten(numerator, change, bound), rewritten(denominator, change, bound))
    return expression


def probabilities(expression: Expression) -> list[Prob]:
    found = []

    def note(term: Prob, _: Nodes) -> Prob:
        found.append(term)
        return term

    rewritten(expression, note)
    return found
