"""Formulas over the observed distribution.

An expression speaks of nodes. A node stands for the value that the nearest enclosing `Sum` binds, or else
for its free value. `formula_tree.py` turns that into symbols.
"""

from dataclasses import dataclass
from typing import TypeAlias

from singleworld.graph.nodes import NOTHING, Nodes


@dataclass(frozen=True, slots=True)
class Prob:
    of: Nodes
    given: Nodes = NOTHING
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Sum:
    over: Nodes
    term: "Expression"


@dataclass(frozen=True, slots=True)
class Product:
    terms: tuple["Expression", ...]


Expression: TypeAlias = Prob | Sum | Product


def product(*terms: Expression) -> Expression:
    """The probability of nothing is one, and is left out."""
    kept = tuple(term for term in terms if not isinstance(term, Prob) or term.of)
    return kept[0] if len(kept) == 1 else Product(kept)


def sum_over(nodes: Nodes, term: Expression) -> Expression:
    return Sum(nodes, term) if nodes else term
