"""Which single missing edge would overturn an admissible set, or a yes about treatments over time?"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from marshmallow import fields, validate

from singleworld.causal.adjustment.criterion import is_admissible
from singleworld.causal.adjustment.fragility import Threat, Threats, under_threat
from singleworld.causal.longitudinal.fragility import Design
from singleworld.causal.missingness.sets import lacks_values, nearest_usable_set
from singleworld.causal.study import Effect
from singleworld.core.problems import invalid, listed
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.core.validation import about, instance
from singleworld.graph import EdgeKind
from singleworld.graph.nodes import Nodes, first, members, only, unite
from singleworld.questions import QUESTIONS, sequential
from singleworld.questions.framework import trials
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.effects import effect_of
from singleworld.questions.framework.lines import Detail, Line, Point, reason_points
from singleworld.questions.framework.listing import limit_on, up_to
from singleworld.questions.framework.parts import Reason
from singleworld.questions.framework.plans import PlanField
from singleworld.questions.framework.prompts import Menu, Topic, chosen, marked, never, over_time, prompted
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.requests import AdjustedRequest
from singleworld.questions.wording import courses
from singleworld.questions.wording.reasons import reasons_against, suggestion
from singleworld.questions.wording.schedules import at_times
from singleworld.questions.wording.threats import (
    ThreateningEdge,
    explained_pattern,
    patterns_of,
    repair_in_words,
    supposing,
)

__all__ = ["QUESTION", "FragilityAnswer", "ThreateningEdge"]

_SHOWN_OVER_TIME = 10
_OF_ADJUSTMENT = {"adjust", "population_data", "target"}
_OF_COURSES = {"covariates", "plan", "regime", "effect", "strategy"}


class FragilityRequest(AdjustedRequest):
    treatments = prompted(
        Variables(
            "The variables intervened on; for `sequential`, in time order.",
            mark="treatments",
            needed=True,
            ordered=True,
        ),
        "Treatment",
    )
    limit = limit_on("threats", f" In a graph with series, a verdict over time lists {_SHOWN_OVER_TIME} by default.")
    verdict = prompted(
        fields.String(
            validate=validate.OneOf(["admissibility", "sequential", "target-trial"]),
            metadata=about(
                "The question whose yes is at stake. By default, the one that the other fields belong to, and "
                "otherwise `target-trial` for a graph with series, censoring or competing events."
            ),
        ),
        "Verdict at stake",
        control=Menu(
            {
                None: "What suits the study",
                "admissibility": "The adjustment set",
                "sequential": "Treatments in sequence",
                "target-trial": "The target trial",
            }
        ),
        first=never,
    )
    covariates = prompted(
        fields.Raw(
            allow_none=True,
            metadata=about(
                "As in `sequential` or `target-trial`. If omitted, they are searched for once and then held fixed.",
                type="array",
                items={"type": ["array", "string"], "items": {"type": "string"}},
            ),
        ),
        "Covariates",
        control=trials.COVARIATES,
        first=never,
        when=over_time,
    )
    plan = PlanField()
    regime = prompted(
        fields.String(validate=validate.OneOf(["static", "dynamic"]), metadata=about("As in `sequential`.")),
        "Treatments are",
        control=sequential.REGIMES.optional,
        when=chosen("verdict", "sequential"),
    )
    effect = prompted(
        fields.String(validate=validate.OneOf(["total", "direct"]), metadata=about("As in `target-trial`.")),
        "Effect",
        control=trials.EFFECTS.optional,
        first=never,
        when=marked("competing"),
    )
    strategy = prompted(
        fields.String(validate=validate.OneOf(["sustained", "initiation"]), metadata=about("As in `target-trial`.")),
        "Treatment is",
        control=trials.STRATEGIES.optional,
        first=never,
        when=over_time,
    )


@dataclass(frozen=True)
class FragilityAnswer(Answer):
    admissible: Annotated[bool, doc("Whether the verdict is a yes as the graph is. If not, no threats are sought.")]
    summary: Annotated[str, doc("The finding in a sentence.")]
    reasons: Annotated[list[Reason], doc("Why it is already a no.")]
    threats: Annotated[list[ThreateningEdge], doc("Absent edges that would each overturn it, the most direct first.")]
    count: Annotated[int, doc("How many threats there are, listed or not.")]
    complete: Annotated[bool, doc("False if `limit`, the time budget or a trial's length cut the list.")]
    covariates: Annotated[
        list[list[str]] | UnsetType | None, doc("Over time, the blocks that are held fixed. Null if none can work.")
    ] = UNSET

    @property
    def holds(self) -> bool:
        return self.admissible

    def lines(self) -> Iterator[Line]:
        yield self.summary
        yield from reason_points(self.reasons)
        for threat in self.threats:
            yield Point(threat.message)
            if self.covariates is not UNSET:
                yield Detail(repair_in_words(threat))
            elif threat.repair:
                yield Detail(f"Repair: adjust for {listed(threat.repair.adjust, most=999) or 'nothing'}.")
            else:
                yield Detail("No set of measured variables would be admissible.")


def solve(query: Query) -> FragilityAnswer:
    verdict = query.fields.get("verdict") or _verdict_meant(query)
    own = _OF_ADJUSTMENT if verdict == "admissibility" else instance(QUESTIONS[verdict].request).fields
    if foreign := sorted(query.stated & (_OF_ADJUSTMENT | _OF_COURSES) - {*own}):
        raise invalid(
            f"This asks about the verdict of `{verdict}`, which does not take {listed(foreign)}. "
            "Leave that out, or name another question in `verdict`."
        )
    if verdict != "target-trial":
        query.refuse_events()
    if verdict != "admissibility":
        query.refuse_missing()
    return _of_adjustment(query) if verdict == "admissibility" else _over_time(query, verdict)


def _verdict_meant(query: Query) -> str:
    if query.stated & _OF_ADJUSTMENT:
        return "admissibility"
    if "regime" in query.stated:
        return "sequential"
    if query.stated & {"effect", "strategy"} or query.graph.series or query["censoring"] or query["competing"]:
        return "target-trial"
    return "sequential" if query.stated & _OF_COURSES else "admissibility"


def _over_time(query: Query, verdict: str) -> FragilityAnswer:
    graph = query.graph
    limit = _SHOWN_OVER_TIME if graph.series and "limit" not in query.stated else query["limit"]
    asked = Query(graph, QUESTIONS[verdict].request, {key: query[key] for key in query.stated - {"verdict", "limit"}})
    if query["selected"]:
        raise invalid(
            f"For a verdict over time, this question cannot allow for selection on {listed(query['selected'])}. "
            'Use `"selected": []` to ask about unselected data.'
        )
    trial = trials.trial_of(asked) if verdict == "target-trial" else None
    found = trials.judge(asked, trial) if trial else sequential.judge(asked)
    query.fields, query.warnings = asked.fields | {"verdict": verdict, "limit": limit}, asked.warnings
    blocks = None if found.obstacle else [*map(graph.named, found.blocks)]
    subject = "The target trial can be emulated" if trial else "Sequential ignorability holds"
    if reasons := courses.reasons_against(asked, found):
        summary = f"The verdict of `{verdict}` is already a no in the graph as drawn, so no threats were sought."
        return FragilityAnswer(False, summary, reasons, threats=[], count=0, complete=True, covariates=blocks)
    design = Design(graph.dag, [*map(graph.time_of, graph.names)], asked.latent, found.plan, found.blocks, trial)
    patterns = patterns_of(graph, design)
    explained, _ = up_to(limit, (explained_pattern(asked, design, pattern) for pattern in patterns[:limit]))
    used = graph.series_among(members(unite(found.blocks) & ~design.events))
    finding = _finding(len(patterns), len(explained), by_kind=bool(graph.series))
    if (time := design.only_tried_at) is not None:
        finding += f". There may be more: arrows that reorder one visit were tried only {at_times(graph, [int(time)])}"
    summary = f"{subject} given {listed(sorted(used)) or 'no covariate'}, {finding}."
    complete = len(explained) == len(patterns) and time is None
    return FragilityAnswer(True, summary, [], explained, len(patterns), complete, blocks)


def _of_adjustment(query: Query) -> FragilityAnswer:
    query.fields["treatments"] = query.graph.named(query.nodes("treatments"))
    effect, adjust = effect_of(query), query.nodes("adjust")
    if lacks_values(effect, adjust):  # an edge into an indicator would be a threat too
        query.refuse_missing()
    subject = f"Adjusting for {query.listed(adjust) or 'nothing'}"
    if not is_admissible(effect, adjust):
        return FragilityAnswer(
            admissible=False,
            summary=f"{subject} is already not admissible in the graph as drawn, so no threats were sought.",
            reasons=reasons_against(query, effect, adjust),
            threats=[],
            count=0,
            complete=True,
        )
    threats, limit = Threats(effect, adjust), query["limit"]
    explained, _ = up_to(limit, (_explain(query, effect, adjust, threat) for threat in islice(threats, limit)))
    return FragilityAnswer(
        admissible=True,
        summary=f"{subject} is admissible, {_finding(threats.count, len(explained))}.",
        reasons=[],
        threats=explained,
        count=threats.count,
        complete=len(explained) == threats.count,
    )


def _finding(count: int, shown: int, by_kind: bool = False) -> str:
    one, many = ("kind of edge", "kinds of edge") if by_kind else ("edge", "edges")
    edges = {1: f"one {one}", 2: f"either of two {many}"}.get(count, f"any of {count:,} {many}")
    cut = f"; the list is cut after the {shown:,} most direct" if shown < count else ""
    return f"but {edges} that the graph leaves out would overturn that{cut}"


def _explain(query: Query, effect: Effect, adjust: Nodes, threat: Threat) -> ThreateningEdge:
    changed = under_threat(effect, threat)
    source, target = query.graph.names[threat.source], query.graph.names[threat.target]
    # One reason is shown, so paths are not traced to every member that the edge forbids.
    forbidden = adjust & changed.forbidden
    fault = reasons_against(query, changed, only(first(forbidden)) if forbidden else adjust)[0]
    kind = EdgeKind.DIRECTED if threat.directed else EdgeKind.BIDIRECTED
    supposed = vars(replace(fault, message=f"{supposing(source, target, kind)}. {fault.message}"))
    return ThreateningEdge(
        **supposed,
        source=source,
        target=target,
        kind=kind,
        repair=suggestion(query, changed, adjust, nearest_usable_set),
    )


QUESTION = Question(
    name="fragility",
    summary="Which missing edge would overturn this adjustment set, or this verdict over time?",
    title="Which missing arrow matters?",
    topic=Topic.DOUBTING,
    description=(
        "Lists each single absent arrow or hidden common cause that keeps the graph acyclic and makes the set "
        "inadmissible, with the path at fault and a repair. A set that already fails has `admissible: false`. "
        "It does the same for a yes from `sequential` or `target-trial`, with the covariates held fixed."
    ),
    request=FragilityRequest,
    answer=FragilityAnswer,
    solve=solve,
    example={"treatments": ["A"], "outcomes": ["Y"], "adjust": ["L"]},
    allows_for_missing=True,
    allows_for_events=True,
)
