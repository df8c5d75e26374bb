"""Can this study emulate its target trial, with its events, censoring and competing events?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from singleworld.causal.longitudinal.trials import Trial
from singleworld.core.problems import listed
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.data.results import Histogram
from singleworld.formats.picture import Picture
from singleworld.graph.nodes import gather
from singleworld.questions.framework import parts
from singleworld.questions.framework.appendices import CourseAnswer
from singleworld.questions.framework.course_formulas import course_formula
from singleworld.questions.framework.courses import Judged, SequentialStep, has_other_data, measured
from singleworld.questions.framework.data_figures import curve_figure
from singleworld.questions.framework.disputed_courses import clash_reason
from singleworld.questions.framework.lines import Detail, Heading, Line, Point, assuming, reason_points
from singleworld.questions.framework.parts import Assumptions, Formula, Reason
from singleworld.questions.framework.pictures import APPENDIX_TYPES
from singleworld.questions.framework.prompts import Topic
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.risk_curves import (
    CurvePoint,
    CurveRequest,
    FittedModel,
    analyse,
    fitted_models,
    points,
    weight_bins,
)
from singleworld.questions.framework.rivals import carried
from singleworld.questions.framework.trials import judge, largest_trial, proposal, trial_of, weigh_trial
from singleworld.questions.wording.carrying import Origins, assumed, origins
from singleworld.questions.wording.courses import found_schedule, reasons_against, steps_in_names
from singleworld.questions.wording.data_repairs import data_repair
from singleworld.questions.wording.protocol import Emulation
from singleworld.questions.wording.risk_curves import curve_lines, curve_results, curve_summary, is_supported
from singleworld.questions.wording.schedules import Measurement, schedule_lines
from singleworld.questions.wording.trial_repairs import Repair, repair
from singleworld.questions.wording.trials import WeightModel, assumptions, summary, weight_models, weight_rows


@dataclass(frozen=True)
class TargetTrialAnswer(CourseAnswer):
    ignorable: Annotated[bool, doc("Whether the g-formula with `covariates` gives the trial's result.")]
    summary: Annotated[str, doc("The finding in a sentence.")]
    order: Annotated[list[str], doc("The variables that the trial sets, in time order.")]
    covariates: Annotated[
        list[list[str]] | None, doc("A block before each of `order`, with the earlier events. Null if none can work.")
    ]
    schedule: Annotated[list[Measurement] | None, doc("What to measure and when, by series, apart from the events.")]
    steps: Annotated[list[SequentialStep], doc("One for each of `order`. If no blocks work, for the fullest.")]
    reasons: Annotated[list[Reason], doc("Why not.")]
    repair: Annotated[Repair | None, doc("For a no, the least that must change in what is measured.")]
    formula: Annotated[Formula | None, doc("For a yes, the g-formula for the risk by the last time.")]
    weights: Annotated[
        list[WeightModel] | None, doc("For a yes from one sample, the models for inverse-probability weights.")
    ]
    assumptions: Annotated[Assumptions, doc("What a yes rests on.")]
    origins: Origins = UNSET
    curve: Annotated[list[CurvePoint] | UnsetType | None, doc("With `data`, the risks over time. Null for a no.")] = (
        UNSET
    )
    supported: Annotated[
        bool | UnsetType, doc("Of a `curve`: whether it has the overlap and events to be trusted.")
    ] = UNSET
    models: Annotated[list[FittedModel] | UnsetType, doc("The regressions behind a `curve`.")] = UNSET
    weight_bins: Annotated[
        Histogram | UnsetType, doc("Of a `curve`: the last followers' weights, over their mean.")
    ] = UNSET

    @property
    def holds(self) -> bool:
        return self.ignorable and self.supported is not False

    @property
    def paths(self) -> list[parts.Path]:
        return [reason.path for reason in self.reasons if reason.path]

    def render(self, query: Query, format_name: str) -> str:
        if isinstance(self.curve, list) and self.weight_bins is not UNSET and format_name == "svg":
            return curve_figure(query, self.curve, self.weight_bins)
        return super().render(query, format_name)

    def picture(self, query: Query) -> Picture:
        note = "Each event, censoring included, also bears on every later record of the outcome, drawn or not."
        has_events = query["censoring"] or query["competing"] or query["outcomes"][1:]
        return replace(super().picture(query), notes=[note] if has_events else [])

    def adjusted(self, query: Query) -> list[str]:
        return measured(query, self.covariates, lambda: weigh_trial(query)[0].named_blocks())

    def emulation(self, query: Query) -> Emulation:
        variant, trial = largest_trial(query)
        treatments, outcomes, followed = (
            carried(nodes, variant.graph, query.graph)
            for nodes in (trial.treatments, trial.outcomes, gather(trial.followed))
        )
        return Emulation(
            query=query,
            treatments=treatments,
            outcomes=outcomes,
            disputes=self.disputes(query),
            censoring=query.nodes("censoring") & followed,
            competing=query.nodes("competing") & followed,
            is_event=trial.outcome_is_event,
            reasons=self.reasons,
            repair=self.repair,
            schedule=self.schedule,
            formula=self.formula,
            weights=self.weights or [],
            assumptions=[*self.assumptions],
            results=curve_results(query, self.curve) if isinstance(self.curve, list) else None,
        )

    def lines(self) -> Iterator[Line]:
        yield self.summary
        yield from self.dispute_lines()
        if isinstance(self.curve, list):
            yield from curve_lines(self.query["contrast"], self.curve)
            yield from assuming(self.assumptions)
            return
        yield from reason_points(self.reasons)
        if self.repair:
            yield f"Repair: {self.repair.message}{' Then this schedule works:' * bool(self.repair.schedule)}"
            yield from map(Detail, schedule_lines(self.repair.schedule))
        if self.reasons:
            return
        yield Heading("Measure:") if self.schedule else "No covariate needs to be measured."
        yield from map(Point, schedule_lines(self.schedule or []))
        if self.formula:
            yield from self.formula.lines()
        yield from self.origins or []
        if self.weights:
            yield "For inverse-probability weights, model among those still at risk and uncensored:"
        for variable, given in weight_rows(self.weights or []):
            yield Point(f"{variable} on {listed(given, most=99) or 'no covariate'}.")
        yield from assuming(self.assumptions)


def solve(asked: Query) -> TargetTrialAnswer:
    (query, found, rivals, fields, clash), trial = weigh_trial(asked)
    graph, formula = query.graph, None
    reasons = [clash_reason(asked, clash)] if clash else reasons_against(query, found)
    has_blocks = not (found.obstacle or clash or (found.lacks_a_term and query["covariates"] is None))
    if not reasons:
        formula = course_formula(query, found, trial.prevented, trial.counted)
    answer = TargetTrialAnswer(
        ignorable=not reasons,
        summary=summary(query, trial, found, not reasons, depends=fields["certainty"] == "depends"),
        order=[graph.names[node] for node in trial.order],
        covariates=[*map(graph.named, found.blocks)] if has_blocks else None,
        schedule=found_schedule(graph, found, trial.earlier_events[-1]) if has_blocks else None,
        steps=[] if clash else steps_in_names(query, found),
        reasons=reasons,
        repair=_repair(rivals, trial, found) if reasons else None,
        formula=formula,
        weights=None if reasons or not found.is_of_one_sample else weight_models(query, trial, found),
        assumptions=Assumptions(() if reasons else [*assumptions(query, trial), *assumed(query)]),
        origins=origins(query, found.carried) if has_other_data(query) else UNSET,
        **fields,
    )
    if "data" not in query.fields:
        return answer
    if reasons:
        return replace(answer, curve=None)
    analysis = analyse(query, trial, found)
    curve = points(analysis)
    headline = f"{answer.summary} {curve_summary(query, curve)}"
    return replace(
        answer,
        summary=headline,
        curve=curve,
        supported=is_supported(curve),
        models=fitted_models(analysis),
        weight_bins=weight_bins(analysis),
    )


def _repair(rivals: list[Query], trial: Trial, found: Judged) -> Repair | None:
    """One that works whoever is right. Where a direction is open, a repair for one side may fail on the other."""
    largest, *others = rivals
    if others:
        return None
    if largest.whole.disputes:
        found = judge(largest, trial := trial_of(largest))
    if found.carried:
        (plan,), _, evidence = proposal(largest, [trial])
        return evidence and data_repair(largest, plan, evidence)
    return repair(largest, trial, found)


QUESTION = Question(
    name="target-trial",
    summary="Can this study emulate its target trial, and what must it measure?",
    title="Can my study emulate its target trial?",
    topic=Topic.OVER_TIME,
    description=(
        "For treatments over many visits, with an event as the outcome, censoring and competing events. A yes comes "
        "with what to measure and when, the g-formula for the risk, the weighting models and the assumptions. A no "
        "comes with an open path and the smallest repair. With `data`, a yes also gives risk curves."
    ),
    request=CurveRequest,
    answer=TargetTrialAnswer,
    solve=solve,
    media_types=APPENDIX_TYPES,
    example={"treatments": ["A"], "outcomes": ["Y"]},
    claimable=True,
    allows_for_missing=True,
    allows_for_disputes=True,
    searched="covariates",
    allows_for_events=True,
)
