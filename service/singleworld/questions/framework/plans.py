"""The field `plan`: for each treatment, the variables that its rule reads, or the rule itself."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from marshmallow import ValidationError, fields

from singleworld.causal.longitudinal.sequential import Plan
from singleworld.core.budget import check_time
from singleworld.core.names import checked_text, normal
from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.core.validation import about, name_list
from singleworld.graph import CompiledGraph
from singleworld.graph.indices import INDEX, reference
from singleworld.graph.nodes import NOTHING, Node, Nodes, first, members, only
from singleworld.questions.framework.prompts import Box, Chips, Either, Entries, never, prompted
from singleworld.questions.framework.query import Query

_LONGEST_RULE = 10_000
_INDEXED = regex(rf"`((?:[^`]|``)++)`({INDEX})?|(?<!\w)([^\W\d]\w*+)({INDEX})")
_SHAPE = 'Must map each treatment to what its rule reads, or to the rule: {"A[t]": ["LDL[t]"]} or {"A2": "L > 130"}.'


class PlanField(fields.Field[dict[str, str | list[str]]]):
    def __init__(self) -> None:
        description = (
            'For each treatment, what its rule reads, or the rule: `{"A[t]": ["LDL[t]"]}`, `{"A2": "L > 130 or A1"}`. '
            "Reading the treatment itself means its natural value. A treatment with no entry is set to a fixed value."
        )
        rule = {"type": ["string", "array"], "items": {"type": "string"}}
        super().__init__(metadata=about(description, type="object", additionalProperties=rule))
        prompted(
            self,
            "Rules for treatment",
            "A treatment with no rule is set to a fixed value.",
            Entries(Either({"Follows the rule": Box("formula", "LDL[t] > 130"), "Depends on": Chips()})),
            first=never,
        )

    def _deserialize(self, value: object, *_: object, **__: object) -> dict[str, str | list[str]]:
        if not isinstance(value, Mapping) or not all(isinstance(key, str) for key in value):
            raise ValidationError(_SHAPE)
        return {normal(key): _rule(value[key]) for key in sorted(value)}


def _rule(value: object) -> str | list[str]:
    if isinstance(value, int | float):
        return str(value + 0)  # `true` is 1
    if isinstance(value, str) and len(value) > _LONGEST_RULE:
        raise ValidationError(f"A rule has at most {_LONGEST_RULE:,} characters.")
    return checked_text(value) if isinstance(value, str) else name_list(value)


class Rule(NamedTuple):
    reads: Nodes
    text: str | None  # None where only what it reads was given
    entry: str  # its key in `plan`


def rules_of(
    query: Query, treatments: Nodes, plan: Mapping[str, str | list[str]] | None = None, field: str = "`plan`"
) -> dict[Node, Rule]:
    """The rule of each of `treatments` that has one. An entry for fewer of them overrides one for more."""
    graph, rules = query.graph, dict[Node, Rule]()
    given = query.fields.get("plan", {}) if plan is None else plan
    entries = [(graph.nodes([key], field), key, rule) for key, rule in given.items()]
    sizes: dict[Node, int] = {}
    for nodes, key, rule in sorted(entries, key=lambda entry: -entry[0].bit_count()):
        if not nodes & treatments:
            raise invalid(f"{field} has a rule for {quoted(key)}, but sets only {query.listed(treatments)}.")
        where = f"The rule for {quoted(key)}"
        names = _named_in(rule, where, graph.numbers) if isinstance(rule, str) else rule
        for node in members(nodes & treatments):
            check_time()
            if sizes.get(node) == nodes.bit_count():
                raise invalid(f"{field} has two rules for {quoted(graph.names[node])}. Keep one.")
            time, sizes[node] = graph.time_at(node), nodes.bit_count()
            reads = graph.nodes(it for name in names for it in graph.meant(name, where, time))
            rules[node] = Rule(reads, rule if isinstance(rule, str) else None, key)
    return rules


def with_quoted_members(rule: str) -> str:
    """So that an expression reads `L[t-1]` as one name."""
    return _INDEXED.sub(lambda found: f"`{found[1] or found[3]}{found[2] or found[4] or ''}`", rule)


def _named_in(rule: str, where: str, variables: Collection[str]) -> list[str]:
    from singleworld.simulation.expressions import Fault
    from singleworld.simulation.mechanisms import names_in

    try:
        names = names_in(with_quoted_members(rule))
    except Fault as fault:
        raise invalid(f"{where} {fault}") from None
    for name in names:
        if name not in variables and (index := reference(name)[1]).low != index.high:
            raise invalid(
                f"{where} uses {quoted(name)}, which is several values. Name one time, or list what it reads."
            )
    return [name for name in names if name != "t" or name in variables]


def at_time_of(graph: CompiledGraph, variable: str, mechanism: str) -> str:
    """The mechanism with the member that each `L[t-1]` picks at the time of `variable`."""
    where = f"The mechanism of {quoted(variable)}"

    def member(found: re.Match[str]) -> str:
        if not (index := found[2] or found[4]):
            return found[0]
        written = f"{found[1].replace('``', '`') if found[1] else found[3]}{index}"
        names = graph.meant(written, where, graph.time_of(variable))
        if len(names) != 1:
            fault = "is several values. Name one time" if names else "does not exist then. Give it its own mechanism"
            raise invalid(f"{where} uses {quoted(written)}, which {fault}.")
        return f"`{names[0].replace('`', '``')}`"

    return _INDEXED.sub(member, mechanism) if graph.series else mechanism


def reads_of(query: Query, treatments: Nodes) -> dict[Node, Nodes]:
    return {node: rule.reads for node, rule in rules_of(query, treatments).items()}


def check_rules(query: Query, plan: Plan) -> None:
    """A rule reads only what is measured, and known before its treatment."""
    for node, known, earlier in zip(plan.order, plan.before, plan.earlier, strict=True):
        reads, treatment = plan.reads.get(node, NOTHING), quoted(query.graph.names[node])
        if hidden := reads & query.latent:
            raise invalid(
                f"The rule for {treatment} reads the latent {query.listed(hidden)}. It needs data on all that it reads."
            )
        if late := reads & ~(known | earlier | only(node)):
            series = query.graph.series_of(first(late))
            hint = f" For its value at the same time, write {quoted(f'{series}[t]')}." * (
                late.bit_count() > 1 and series in query.graph.series
            )
            raise invalid(f"The rule for {treatment} reads {query.listed(late)}, which comes after it.{hint}")
