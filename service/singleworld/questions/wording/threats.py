"""Threats in words. Over many visits, the edges between the same two series are one threat."""

from dataclasses import dataclass
from graphlib import CycleError
from typing import Annotated, NamedTuple

from singleworld.causal.adjustment.fragility import balls_around
from singleworld.causal.longitudinal.fragility import Absent, Design
from singleworld.causal.longitudinal.sequential import Plan
from singleworld.causal.paths import directed_path, open_path
from singleworld.core.problems import listed, quoted
from singleworld.core.series import offset
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.graph import CompiledGraph, EdgeKind
from singleworld.graph.nodes import NOTHING, Node, Nodes, first, members, only, unite
from singleworld.questions.framework.parts import Reason, Suggestion
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.reasons import reason, spelled


@dataclass(frozen=True, kw_only=True)
class ThreateningEdge(Reason):
    source: Annotated[str, doc("The cause, or one end of a bidirected edge.")]
    target: Annotated[str, doc("The effect, or the other end.")]
    kind: EdgeKind
    repair: Annotated[Suggestion | None, doc("What to adjust for if the edge exists. Null if no measured set works.")]
    covariates: Annotated[list[list[str]] | UnsetType, doc("Over time, the blocks of `repair`.")] = UNSET
    pattern: Annotated[
        str | UnsetType, doc("What an edge at a series stands for, such as `L[t] -> Y[t]`. `repair` is for that.")
    ] = UNSET
    lags: Annotated[
        list[int] | UnsetType, doc("Between two series, each target's time less its source's that does harm.")
    ] = UNSET


def supposing(source: str, target: str, kind: EdgeKind) -> str:
    if kind is EdgeKind.DIRECTED:
        return f"Suppose that {quoted(source)} directly affects {quoted(target)}"
    return f"Suppose that {quoted(source)} and {quoted(target)} have a hidden common cause"


class Pattern(NamedTuple):
    edges: list[Absent]  # those at the shortest lag, the earliest first
    lags: list[int]


def patterns_of(graph: CompiledGraph, design: Design) -> list[Pattern]:
    """Those nearest the treatments and outcomes come first, and arrows against the order of the steps last."""
    times, series = [*map(graph.time_of, graph.names)], [*map(graph.series_of, members(graph.dag.nodes))]
    treatments, outcomes = design.trial.treatments if design.trial else design.plan.treated, design.plan.outcomes
    distance, inside = dict[Node, int](), NOTHING
    for steps, ball in enumerate(balls_around(design.plan.dag, treatments | outcomes)):
        distance |= dict.fromkeys(members(ball & ~inside), steps)
        inside = ball
    found: dict[tuple[bool, bool, str, str], dict[int, list[Absent]]] = {}
    for (directed, source, target), reorders in design.threats():
        if not directed and (series[source], times[source] or 0) > (series[target], times[target] or 0):
            source, target = target, source
        start, end = times[source], times[target]
        lag = 0 if start is None or end is None else end - start
        by_lag = found.setdefault((reorders, directed, series[source], series[target]), {})
        by_lag.setdefault(lag, []).append(Absent(directed, source, target))
    ranked = []
    for (reorders, directed, *names), by_lag in found.items():
        lag = min(by_lag, key=lambda it: (abs(it), -it))
        edges = sorted(by_lag[lag], key=lambda it: (times[it.source] or 0, times[it.target] or 0))
        remoteness = min(distance[it.source] + distance[it.target] for it in edges)
        ranked.append(((reorders, remoteness, abs(lag), directed, names), Pattern(edges, sorted(by_lag))))
    return [pattern for _, pattern in sorted(ranked)]


def explained_pattern(query: Query, design: Design, pattern: Pattern) -> ThreateningEdge:
    graph, edge = query.graph, pattern.edges[0]
    source, target = graph.names[edge.source], graph.names[edge.target]
    kind = EdgeKind.DIRECTED if edge.directed else EdgeKind.BIDIRECTED
    drawn = design.drawn_with([edge])
    fault = _fault(query, design, design.plan_on(drawn))
    start, end = graph.time_of(source), graph.time_of(target)
    ends, between_series = [source, target], start is not None and end is not None
    if len(pattern.edges) > 1:
        latest = max(start or 0, end or 0)
        ends = [
            graph.names[node] if time is None else f"{graph.series_of(node)}[{offset(latest - time)}]"
            for node, time in ((edge.source, start), (edge.target, end))
        ]
    lags = f" (one of {len(pattern.lags)} lags that do harm)" * (len(pattern.lags) > 1)
    try:
        blocks = design.repair(design.drawn_with(pattern.edges))
    except CycleError:  # only beside a drawn arrow that runs back in time
        blocks = design.repair(drawn)
    return ThreateningEdge(
        **vars(replace(fault, message=f"{supposing(ends[0], ends[1], kind)}{lags}. {fault.message}")),
        source=source,
        target=target,
        kind=kind,
        repair=None if blocks is None else _changes(graph, unite(design.blocks), unite(blocks), design.events),
        covariates=UNSET if blocks is None else [*map(graph.named, blocks)],
        pattern=f" {'->' if edge.directed else '<->'} ".join(ends) if len(pattern.edges) > 1 else UNSET,
        lags=pattern.lags if between_series else UNSET,
    )


def _fault(query: Query, design: Design, plan: Plan) -> Reason:
    fault = design.fault(plan)
    assert fault
    step, treatment = fault.step, query.listed(fault.step.treatment)
    if not fault.late:
        path = open_path(plan.swig, *step)
        assert path
        message = f"The history of {treatment} leaves the path {spelled(query, path)} open."
        return reason(
            query, "open-path", message, plan.swig.descendants(path.colliders) & step.history or path.inner, path
        )
    time = plan.order.index(first(step.treatment))
    late = only(first(fault.late & plan.future[time] or fault.late))
    message = f"{query.listed(late)} no longer comes before {treatment}"
    if not late & plan.future[time]:
        return reason(query, "out-of-order", f"{message}.", late, None)
    path = directed_path(plan.dag, plan.treated & ~plan.earlier[time], late)
    message += f", as {spelled(query, path)} shows."
    return reason(query, "out-of-order" if late & plan.treated else "descendant-of-treatment", message, late, path)


def _changes(graph: CompiledGraph, old: Nodes, new: Nodes, events: Nodes) -> Suggestion:
    return Suggestion(*(graph.named(nodes & ~events) for nodes in (new, new & ~old, old & ~new)))


def repair_in_words(threat: ThreateningEdge) -> str:
    if not threat.repair:
        return "No measured covariates would repair it."
    changes = (("also measure", threat.repair.add), ("drop", threat.repair.remove))
    said = " and ".join(f"{verb} {listed(names)}" for verb, names in changes if names)
    return f"Repair: {said or 'move covariates to other blocks'}."
