"""The finding on an effect when values are missing: the formula, or what is in the way and what to record."""

from collections.abc import Iterator, Mapping

from singleworld.causal.formula.expressions import Expression, Prob
from singleworld.causal.identification.recorded_terms import Lost
from singleworld.causal.identification.recovery import (
    SelfMasked,
    obstruction,
    recover,
    to_measure,
    to_record,
    with_full_data,
)
from singleworld.causal.identification.strategies import Identified
from singleworld.causal.study import Effect
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Node, Nodes, gather, has
from singleworld.questions.framework.parts import Assumption, Assumptions
from singleworld.questions.framework.query import Query
from singleworld.questions.wording import findings
from singleworld.questions.wording.effect_findings import finding_of
from singleworld.questions.wording.reasons import spelled

_AS_IF_RECORDED = 'use `"missing": {}` to ask as if all were recorded'


def recovery_finding(
    query: Query, effect: Effect, given: Nodes = NOTHING, mediators: Nodes = NOTHING
) -> findings.Finding:
    _require_one_graph_and_sample(query, effect)
    match result := recover(effect, given):
        case Identified():
            finding = finding_of(query, effect, result, given, mediators, offer_bounds=False)
            recording = recording_assumptions(query, result.expression, result.ones or {})
            return replace(finding, assumptions=Assumptions([*finding.assumptions, *recording]))
        case SelfMasked():
            return findings.not_identified(
                query, None, [_self_masking(query, result), *findings.while_time_lasts(_remedies(query, effect, given))]
            )
        case Lost(term):
            steps = [_obstacle(query, effect, term), *findings.while_time_lasts(_remedies(query, effect, given))]
            return findings.Finding(status="unknown", assumptions=Assumptions(), next_steps=steps)
    finding = finding_of(query, with_full_data(effect), result, given, offer_bounds=False)
    why, *remedies = finding.next_steps
    return replace(finding, next_steps=[f"{why} That holds even with no value missing.", *map(_if_complete, remedies)])


def _if_complete(remedy: str) -> str:
    return f"If no value were missing: {remedy}"


def _require_one_graph_and_sample(query: Query, effect: Effect) -> None:
    marks = (
        (effect.data.sources, "`sources`", "Ask of one sample"),
        (query.graph.disputes, "disputed edges", "Settle each edge"),
        (query.graph.graph_class, f"a `{query.graph.graph_class}`", "Ask of one DAG"),
    )
    for present, mark, way_out in marks:
        if present:
            raise invalid(
                f"The missing values of {listed(query.missing)} cannot be allowed for together with {mark}. "
                f"{way_out}, or {_AS_IF_RECORDED}."
            )


def recording_assumptions(
    query: Query, expression: Expression | None, ones: Mapping[Node, Node]
) -> Iterator[Assumption]:
    assert expression
    if not (used := gather(indicator for copy, indicator in ones.items() if has(expression.free, copy))):
        return
    yield Assumption(
        "missingness",
        f"Missing values: the graph shows every cause of {query.listed(used)}, and a value that is recorded is the "
        "true one. The data cannot show that a value has no bearing on whether it is recorded.",
    )
    yield Assumption(
        "positivity-of-recording",
        f"Positivity of being recorded: every kind of unit has some chance of {query.listed(used)} "
        f"{'all ' * (used.bit_count() > 1)}being 1.",
    )


def _self_masking(query: Query, proof: SelfMasked) -> str:
    outcome, indicator = (quoted(query.graph.names[node]) for node in (proof.outcome, proof.indicator))
    return (
        f"Whether {outcome} is recorded ({indicator}) depends on its own value, or on a hidden cause of it, in a way "
        "that no measured variable accounts for. Models that fit the same data then disagree on the unrecorded "
        "values, and so on the effect. A sensitivity analysis can show how it moves with what is assumed of them."
    )


def _obstacle(query: Query, effect: Effect, term: Prob | None) -> str:
    caveat = "That does not show that none could."
    if term is None:
        selection = f" in a sample selected on {query.listed(effect.data.selected)}" * bool(effect.data.selected)
        return f"No method here gives a formula with the missing values of {listed(query.missing)}{selection}. {caveat}"
    condition = f" given {query.listed(term.given)}" if term.given else ""
    path = obstruction(effect, term)
    why = f", because the path {spelled(query, path)} is open" if path else ""
    if used := effect.data.indicators(term.free) & term.free:
        why = f", because it is needed even where {query.listed(used)} is 0"
    return (
        f"The effect needs the distribution of {query.listed(term.of)}{condition}. The rows that record it can "
        f"differ from the rest{why}, and no method here makes up for that. {caveat}"
    )


def _remedies(query: Query, effect: Effect, given: Nodes) -> Iterator[str]:
    if not (recorded := to_record(effect, given)):
        yield f"No formula is found with every value recorded either: {_AS_IF_RECORDED}, and see why."
        return
    yield f"Recording {query.listed(recorded)} for everyone would identify it."
    if measured := to_measure(effect, given):
        yield f"Measuring {query.listed(measured)} for everyone would identify it."
