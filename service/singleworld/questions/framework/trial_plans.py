"""The two plans that a trial compares: its `contrast`, in which a treatment has a value or a rule."""

from typing import NamedTuple

from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import NOTHING, Node, Nodes, gather, members
from singleworld.questions.framework.plans import reads_of, rules_of
from singleworld.questions.framework.query import Query

_WORDS = regex(r"[^\W\d][\w -]*")


class Assignment(NamedTuple):
    value: float | str  # a number, a label, or the text of a rule
    reads: Nodes | None  # None unless it is a rule


def plans_of(query: Query, treatments: Nodes) -> list[dict[Node, Assignment]]:
    """`plan` stands in for what a setting leaves out. By default it, or else always, is compared with never."""
    graph, planned = query.graph, rules_of(query, treatments)
    if "contrast" not in query.fields:
        series = graph.series_among(members(treatments))
        query.fields["contrast"] = [{} if planned else dict.fromkeys(series, 1), dict.fromkeys(series, 0)]
    shared = {node: Assignment(it.text, it.reads) for node, it in planned.items() if it.text is not None}
    plans = []
    for setting in query["contrast"]:
        entries = {key: value if _is_rule(graph, value) else list[str]() for key, value in setting.items()}
        own = rules_of(query, treatments, entries, "`contrast`")
        plans.append(
            shared | {node: Assignment(setting[it.entry], it.reads if it.text else None) for node, it in own.items()}
        )
        if unset := treatments & ~gather(plans[-1]):
            raise invalid(
                f"One of the two plans gives no value or rule for {query.listed(unset)}. Use both in `contrast`, such "
                f'as `[{{"A[t]": "L[t] > 130"}}, {{"A": 0}}]`.'
            )
    if unused := [node for node, rule in shared.items() if all(plan[node] != rule for plan in plans)]:
        raise invalid(
            f"Both settings in `contrast` override the rule for {quoted(graph.names[unused[0]])} in `plan`. Put the "
            "rule in `contrast`, and leave out `plan`."
        )
    return plans


def all_reads(query: Query, treatments: Nodes) -> dict[Node, Nodes]:
    """One verdict covers both plans, so each treatment reads all that it does in either."""
    reads = reads_of(query, treatments)
    if query.fields.keys() & {"contrast", "data"}:
        for plan in plans_of(query, treatments):
            reads |= {node: reads.get(node, NOTHING) | it.reads for node, it in plan.items() if it.reads is not None}
    return reads


def _is_rule(graph: CompiledGraph, value: float | str) -> bool:
    """Text is a label if it is plain words, none of which is a variable."""
    if not isinstance(value, str):
        return False
    return not _WORDS.fullmatch(value) or any(it in graph.numbers or it in graph.series for it in value.split())
