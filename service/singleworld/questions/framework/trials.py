"""From a query to the target trial that it asks about."""

from collections.abc import Sequence
from itertools import accumulate, zip_longest
from operator import or_

from marshmallow import fields

from singleworld.causal.longitudinal.rivals import known_in_all
from singleworld.causal.longitudinal.sequential import Plan, as_blocks
from singleworld.causal.longitudinal.trials import BackInTime, Roles, Trial
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.validation import Choice, about, item_list, name_list
from singleworld.graph import Dag
from singleworld.graph.nodes import EVERYTHING, NOTHING, Node, Nodes, members, unite
from singleworld.questions.framework.at_hand import data_at_hand
from singleworld.questions.framework.courses import (
    CourseRequest,
    Judged,
    evidence_of,
    given_blocks,
    has_other_data,
    refuse_set_covariates,
    require_reads,
)
from singleworld.questions.framework.disputed_courses import Course, Proposal, course_of
from singleworld.questions.framework.effects import warn_of_late_selection, warn_of_no_effect
from singleworld.questions.framework.plans import check_rules
from singleworld.questions.framework.prompts import Chips, Either, Menu, Rows, marked, prompted
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.rivals import blaming, dags_of, quiet, rivals_of
from singleworld.questions.framework.trial_plans import all_reads

_ROLES = ("treatments", "outcomes", "censoring", "competing")

COVARIATES = Either(
    {"Search for them": None, "Exactly these": Chips(), "A block for each step": Rows("block", Chips())}
)
EFFECTS = Menu({"total": "Total effect", "direct": "Had the competing event been eliminated"})
STRATEGIES = Menu({"sustained": "Set at every visit", "initiation": "Set at the first visit only"})


class Covariates(fields.Field[list[str] | list[list[str]]]):
    def _deserialize(self, value: object, *_: object, **__: object) -> list[str] | list[list[str]]:
        expected = 'Must list the series and variables that are measured, such as ["Age", "LDL"], or hold blocks.'
        items = [value] if isinstance(value, str) else item_list(value, expected)
        if all(isinstance(item, str) for item in items):
            return sorted({*name_list(items)})
        return [sorted({*name_list(block)}) for block in items]


class TrialRequest(CourseRequest):
    effect = prompted(
        Choice("The `direct` effect is that if the competing event were eliminated.", ["total", "direct"]),
        "Effect",
        control=EFFECTS,
        when=marked("competing"),
    )
    strategy = prompted(
        Choice("`initiation` sets only the first treatment.", ["sustained", "initiation"]),
        "Treatment is",
        control=STRATEGIES,
        when=lambda graph, given: len(graph.marks["treatments"]) > 1 or "treatments" in given,
    )
    covariates = prompted(
        Covariates(
            load_default=None,
            metadata=about(
                'The series and variables that are measured, such as `["Age", "LDL"]`, or one list for each of '
                "`order`. Omit it to search.",
                type="array",
                items={"type": ["array", "string"], "items": {"type": "string"}},
            ),
        ),
        "Covariates",
        control=COVARIATES,
    )


def trial_of(query: Query, dag: Dag | None = None, keeping: Sequence[Node] = ()) -> Trial:
    """`dag` stands in for the graph's own."""
    graph = query.graph
    if query["effect"] == "direct" and not query["competing"]:
        raise invalid("A direct effect eliminates a competing event, and there is none. Name one in `competing`.")
    roles = Roles(query.nodes("treatments"), query.nodes("censoring"), query.nodes("competing"), _outcomes(query))
    query.require_disjoint(*_ROLES, "selected")
    query.require_measured(*_ROLES)
    if hidden := roles.outcomes & (
        query.latent | roles.treatments | roles.censoring | roles.competing | query.nodes("selected")
    ):
        raise invalid(
            f"{query.listed(hidden)} is an earlier record of the outcome, so it must be measured and no more."
        )
    times = [*map(graph.time_of, graph.names)]
    if any(times[node] is not None for node in members(roles.treatments | roles.outcomes)):
        for key in ("censoring", "competing"):
            if untimed := [name for name in query[key] if graph.time_of(name) is None]:
                raise invalid(
                    f"{listed(untimed)} in `{key}` has no time, so it is not known which records it hides. Write it "
                    f"as a series, such as {quoted(f'{untimed[0]}[t]')}, or at one time."
                )
    try:
        direct, initiation = query["effect"] == "direct", query["strategy"] == "initiation"
        trial = Trial(dag or graph.dag, graph.names, times, roles, direct, initiation, keeping, _sampling(query))
    except BackInTime as fault:
        raise invalid(
            f"The arrow {graph.names[fault.cause]} -> {graph.names[fault.effect]} runs back in time, so the trial has "
            "no order. An outcome with no time comes last, and any other variable as early as its causes allow."
        ) from None
    trial.selected = query.nodes("selected")
    warn_of_late_selection(query, trial.dag.descendants(trial.treatments))
    if not trial.treatments:
        raise invalid(f"Every treatment comes after {query.listed(query.nodes('outcomes'))}. Name a later outcome.")
    if not roles.outcomes & trial.dag.descendants(trial.treatments):
        warn_of_no_effect(query, trial.treatments, roles.outcomes)
    return trial


def _sampling(query: Query) -> Nodes:
    if not has_other_data(query):
        return NOTHING
    data = data_at_hand(query)
    return data.selected | unite(it.selected for it in data.sources) | data.indicators(EVERYTHING)


def _outcomes(query: Query) -> Nodes:
    """The risk by a time is made of every record of the event until then."""
    graph, named = query.graph, members(query.nodes("outcomes"))
    series, *others = graph.series_among(named)
    if others:
        raise invalid(f"A trial has one outcome, or one series of them. Ask about each of {listed([series, *others])}.")
    if series not in graph.series:
        return query.nodes("outcomes")
    end = max(graph.time_at(node) or 0 for node in named)
    return graph.nodes(name for time, name in graph.series[series].items() if time <= end)


def judge(query: Query, trial: Trial) -> Judged:
    return proposal(query, [trial]).judge()


def weigh_trial(query: Query) -> tuple[Course, Trial]:
    """The verdict, whichever disputed edges are real, and the trial in the variant that it is told in."""
    trials = _Trials(query)
    course = course_of(query, lambda rivals: proposal(rivals[0], trials.of(rivals)))
    trial, *others = trials.of(course.rivals if course.query is course.rivals[0] else [course.query])
    trial.rivals = [it.dag for it in others]
    return course, trial


def largest_trial(query: Query) -> tuple[Query, Trial]:
    """All the variants share its treatments, its events and their order."""
    variant = query.in_variant(query.graph.variants.largest(query.graph.variants.every).choice)
    return variant, trial_of(variant)


class _Trials:
    """Every variant keeps the order of a largest one, so that a block means the same in all."""

    def __init__(self, query: Query) -> None:
        self._followed = list[str]()
        self._plain = None if query.graph.disputes else trial_of(query)
        if not self._plain:
            self._followed = blaming(quiet(query), query.graph.variants.every, _common_order)

    def of(self, rivals: list[Query]) -> list[Trial]:
        if self._plain:
            return [self._plain]
        keeping = [rivals[0].graph.numbers[name] for name in self._followed]
        return [trial_of(rivals[0], dag, keeping) for dag in dags_of(rivals)]


def _common_order(query: Query, among: Nodes) -> list[str]:
    """Dropping an edge can only move a treatment ahead of an event, which spoils no analysis. But which event hides
    which is part of the question, and of the data, so it must not be in dispute."""
    variants = (query.in_variant(NOTHING), *rivals_of(query, among))
    plainest, lead, *others = ([it.graph.names[node] for node in trial_of(it).followed] for it in variants)
    if stray := {*plainest} ^ {*lead}:
        raise invalid(f"It is open whether the trial includes {listed(sorted(stray))}. Settle that first.")
    treatments = {*query["treatments"]}
    require_same_order(*([name for name in order if name not in treatments] for order in (plainest, lead)))
    for order in others:
        require_same_order(lead, order)
    return lead


def require_same_order(one: Sequence[str], other: Sequence[str]) -> None:
    if swapped := next((pair for pair in zip_longest(one, other) if pair[0] != pair[1]), None):
        raise invalid(
            f"It is open which of {listed(filter(None, swapped))} comes first, so the sides of the dispute describe "
            "different studies. Settle the order: draw the arrow that goes with it, or leave it out."
        )


def proposal(query: Query, trials: Sequence[Trial]) -> Proposal:
    reads = all_reads(query, trials[0].treatments)
    plans = [trial.plan(query.latent, reads) for trial in trials]
    for plan in plans:
        check_rules(query, plan)
    given = query["covariates"]
    by_name = given is not None and not (given and isinstance(given[0], list))
    offered = query.graph.nodes(given, "`covariates`") if by_name else EVERYTHING
    evidence = evidence_of(query, plans[0], trials[0].outline, offered) if has_other_data(query) else None
    if given is None:
        return Proposal(plans, None, evidence)
    blocks = _scheduled(query, plans) if by_name else given_blocks(query, plans[0])
    require_reads(query, plans[0], blocks := _with_events(trials[0], blocks))
    return Proposal(plans, blocks, evidence)


def _scheduled(query: Query, plans: Sequence[Plan]) -> list[Nodes]:
    """A covariate enters as soon as it is known. One that never is in time is a fault, unless named by its series."""
    graph, measured = query.graph, query.graph.nodes(query["covariates"], "`covariates`")
    refuse_set_covariates(query, plans[0], measured)
    known = known_in_all(plans)
    blocks = as_blocks([measured & before for before in known])
    blocks[-1] |= graph.nodes(graph.numbers.keys() & query["covariates"]) & ~known[-1]
    return blocks


def _with_events(trial: Trial, blocks: Sequence[Nodes]) -> list[Nodes]:
    return as_blocks(
        [history | events for history, events in zip(accumulate(blocks, or_), trial.earlier_events, strict=True)]
    )
