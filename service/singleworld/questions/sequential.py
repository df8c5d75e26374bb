"""Are treatments over time ignorable, given covariates measured along the way?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from singleworld.causal.longitudinal.rivals import search_together
from singleworld.causal.longitudinal.sequential import Plan
from singleworld.core.problems import invalid, listed
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.core.validation import Choice, about
from singleworld.graph.nodes import unite
from singleworld.questions.framework import parts
from singleworld.questions.framework.appendices import CourseAnswer
from singleworld.questions.framework.course_formulas import course_formula
from singleworld.questions.framework.courses import (
    Blocks,
    CourseRequest,
    Judged,
    SequentialStep,
    evidence_of,
    given_blocks,
    has_other_data,
    measured,
    require_reads,
)
from singleworld.questions.framework.disputed_courses import Proposal, clash_reason, course_of
from singleworld.questions.framework.effects import effect_of
from singleworld.questions.framework.lines import Detail, Line, reason_points
from singleworld.questions.framework.parts import Formula, Reason
from singleworld.questions.framework.pictures import APPENDIX_TYPES
from singleworld.questions.framework.plans import check_rules, reads_of
from singleworld.questions.framework.prompts import Chips, Menu, Rows, Topic, prompted, searched
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.rivals import dags_of
from singleworld.questions.wording.carrying import Origins, among, assumed, origins
from singleworld.questions.wording.courses import found_schedule, reasons_against, steps_in_names
from singleworld.questions.wording.data_repairs import data_repair
from singleworld.questions.wording.findings import CONSISTENCY, GRAPH_IS_RIGHT, POSITIVITY
from singleworld.questions.wording.protocol import Emulation
from singleworld.questions.wording.schedules import Measurement, schedule, schedule_lines

REGIMES = Menu({"static": "Fixed in advance", "dynamic": "Chosen from the covariates so far"})


class SequentialRequest(CourseRequest):
    treatments = prompted(
        Variables("In time order, so the graph's marks are not a default.", needed=True, ordered=True),
        "Treatments, in time order",
    )
    covariates = prompted(
        Blocks(
            load_default=None,
            metadata=about(
                "For each treatment, the covariates measured since the one before. Omit it to search.",
                type="array",
                items={"type": ["array", "string"], "items": {"type": "string"}},
            ),
        ),
        "Covariates",
        "One block for each treatment: what is measured since the one before.",
        searched(Rows("block", Chips())),
    )
    regime = prompted(
        Choice(
            "A dynamic plan may choose each treatment from the covariates so far. Unless `covariates` is given, they "
            "include every measured cause of that treatment. To say just what each rule reads, use `plan`.",
            ["static", "dynamic"],
        ),
        "Treatments are",
        control=REGIMES,
    )


@dataclass(frozen=True)
class SequentialAnswer(CourseAnswer):
    ignorable: Annotated[bool, doc("Whether the treatments are sequentially ignorable given `covariates`.")]
    covariates: Annotated[list[list[str]] | None, doc("The blocks given or found. Null if none can work.")]
    steps: Annotated[list[SequentialStep], doc("One a treatment. If no blocks work, for the fullest that could help.")]
    reasons: Annotated[list[Reason], doc("Why not.")]
    formula: Annotated[Formula | None, doc("The g-formula, if the treatments are ignorable.")]
    schedule: Annotated[list[Measurement] | UnsetType, doc("In a graph with series, the blocks by series.")] = UNSET
    origins: Origins = UNSET

    @property
    def holds(self) -> bool:
        return self.ignorable

    @property
    def paths(self) -> list[parts.Path]:
        shown = [reason.path for reason in self.reasons if reason.path]
        return shown or [step.path for step in self.steps if step.path]

    def adjusted(self, query: Query) -> list[str]:
        return measured(query, self.covariates, lambda: course_of(query, _proposal).named_blocks())

    def emulation(self, query: Query) -> Emulation:
        graph, blocks = query.graph, self.covariates
        order = [graph.numbers[name] for name in query["treatments"]]
        return Emulation(
            query=query,
            treatments=query.nodes("treatments"),
            outcomes=query.nodes("outcomes"),
            reasons=self.reasons,
            schedule=None
            if blocks is None
            else self.schedule or schedule(graph, order, map(graph.nodes, blocks), query.nodes("outcomes")),
            formula=self.formula,
            assumptions=[GRAPH_IS_RIGHT, CONSISTENCY, POSITIVITY, *assumed(query)],
            disputes=self.disputes(query),
        )

    def lines(self) -> Iterator[Line]:
        query, blocks = self.query, self.covariates
        plans = "the plan" if query.get("plan") else f"{query['regime']} plans"
        yield (
            f"Sequential ignorability {'holds' if self.ignorable else 'fails'} for the effect of "
            f"{plans} for {listed(query['treatments'])} on {listed(query['outcomes'])}{among(query)}{self.proviso}."
        )
        yield from self.dispute_lines()
        if blocks is None and not all(step.holds for step in self.steps):
            then = ", if those edges are real" * (self.certainty == "depends")
            holding = " that hold every measured cause of a treatment" * (query["regime"] == "dynamic")
            yield f"No blocks of measured covariates{holding} work for this order of treatments{then}."
        if self.schedule is UNSET:
            yield from self._step_by_step()
        elif blocks:
            yield from schedule_lines(self.schedule) if self.schedule else ["No covariate is measured."]
        yield from reason_points(self.reasons)
        if self.formula:
            yield from self.formula.lines()
            yield from self.origins or []

    def _step_by_step(self) -> Iterator[Line]:
        for time, step in enumerate(self.steps):
            if self.covariates:
                block = listed(self.covariates[time], most=999)
                yield f"Before {listed([step.treatment])}, measure {block or 'nothing'}."
            yield Detail(f"{step.statement} {'holds' if step.holds else 'does not hold'}.")


def judge(query: Query) -> Judged:
    return _proposal([query]).judge()


def _proposal(rivals: list[Query]) -> Proposal:
    _check_roles(query := rivals[0])
    reads, dynamic = reads_of(query, query.nodes("treatments")), query["regime"] == "dynamic"
    order = [query.graph.numbers[name] for name in query["treatments"]]
    unusable = query.latent | query.nodes("selected")
    plans = [Plan(dag, order, query.nodes("outcomes"), unusable, dynamic, reads) for dag in dags_of(rivals)]
    for plan in plans:
        check_rules(query, plan)
    evidence = evidence_of(query, plans[0]) if has_other_data(query) else None
    if query["covariates"] is None:
        return Proposal(plans, None, evidence)
    require_reads(query, plans[0], blocks := given_blocks(query, plans[0]))
    return Proposal(plans, blocks, evidence)


def solve(asked: Query) -> SequentialAnswer:
    query, found, rivals, fields, clash = course_of(asked, _proposal)
    graph, plan = query.graph, found.plan
    reasons = [clash_reason(asked, clash)] if clash else reasons_against(query, found)
    has_blocks = not (found.obstacle or ((clash or found.lacks_a_term) and query["covariates"] is None))
    if reasons and plan.in_order and (advice := _mend(rivals) if found.carried else has_blocks and _instead(rivals)):
        reasons[-1] = replace(reasons[-1], message=f"{reasons[-1].message} {advice}")
    by_series = found_schedule(graph, found) if has_blocks and graph.series else []
    return SequentialAnswer(
        ignorable=not reasons,
        covariates=[*map(graph.named, found.blocks)] if has_blocks else None,
        steps=[] if clash else steps_in_names(query, found),
        reasons=reasons,
        formula=None if reasons else course_formula(query, found),
        schedule=by_series if graph.series else UNSET,
        origins=origins(query, found.carried) if has_other_data(query) else UNSET,
        **fields,
    )


def _mend(rivals: list[Query]) -> str | None:
    plans, _, evidence = _proposal(rivals)
    repair = evidence and data_repair(rivals[0], plans[0], evidence)
    return repair.message if repair else None


def _instead(rivals: list[Query]) -> str:
    if (blocks := search_together(_proposal(rivals).plans)) is None:
        return f"A search finds no blocks that work{' whoever is right' * bool(rivals[0].whole.disputes)}."
    return f"A search finds blocks that work, with {rivals[0].listed(unite(blocks)) or 'no covariate'}."


def _check_roles(query: Query) -> None:
    if repeated := [name for name, count in Counter(query["treatments"]).items() if count > 1]:
        raise invalid(f"`treatments` repeats {listed(repeated)}. Give each time its own variable, and list it once.")
    effect_of(query)


QUESTION = Question(
    name="sequential",
    summary="Are these treatments over time sequentially ignorable?",
    title="Can I adjust step by step?",
    topic=Topic.OVER_TIME,
    description=(
        "Reads each step off the SWIG, for fixed treatments or a plan that responds. It checks the given blocks of "
        "covariates, or finds small ones whenever any work. A yes comes with the g-formula."
    ),
    request=SequentialRequest,
    answer=SequentialAnswer,
    solve=solve,
    media_types=APPENDIX_TYPES,
    example={"treatments": ["A"], "outcomes": ["Y"], "covariates": [["L"]]},
    claimable=True,
    allows_for_missing=True,
    allows_for_disputes=True,
    searched="covariates",
)
