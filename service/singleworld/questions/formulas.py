"""An expression as the `formula` of an answer."""

from collections.abc import Mapping

from singleworld.causal.formula import Expression
from singleworld.causal.formula_tree import Tree, formula_tree
from singleworld.causal.notation import LATEX, TEXT, plain_symbol
from singleworld.graph.nodes import Nodes
from singleworld.questions.query import Query
from singleworld.questions.question import Answer


def effect_formula(query: Query, expression: Expression) -> Answer:
    """The formula for the distribution of the query's outcomes under its treatments."""
    roles: Mapping[str, Nodes] = {"treatment": query.nodes("treatments"), "outcome": query.nodes("outcomes")}
    tree, free = formula_tree(expression, query.graph.names, roles)
    return {
        "estimand": _estimand(query, free),
        "text": TEXT.write(tree, query["selected"]),
        "latex": LATEX.write(tree, query["selected"]),
        "tree": tree,
        "free": free,
    }


def _estimand(query: Query, free: list[Tree]) -> str:
    label = ",".join(plain_symbol(term["symbol"]) for term in free if term["role"] == "treatment")
    event = [
        f"{plain_symbol(term['variable'])}({label})={plain_symbol(term['symbol'])}"
        for term in free
        if term["role"] == "outcome"
    ]
    among = query["selected"] if query.fields.get("target") == "selected" else []
    condition = ", ".join(f"{plain_symbol(name)}=1" for name in among)
    return f"P({', '.join(event)}{' | ' * bool(condition)}{condition})"


def equation(formula: Answer) -> str:
    return f"{formula['estimand']} = {formula['text']}"
