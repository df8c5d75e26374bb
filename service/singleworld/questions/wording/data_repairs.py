"""What to measure, and in which data set, for a plan to be identified from other data than one full sample."""

from collections.abc import Iterator, Sequence

from singleworld.causal.longitudinal.carrying import Carried, Evidence, carry
from singleworld.causal.longitudinal.g_formula import POPULATION, SAMPLE, data_set
from singleworld.causal.longitudinal.sequential import Plan
from singleworld.causal.longitudinal.terms import data_sets
from singleworld.causal.longitudinal.wishes import Wish, least_to_add
from singleworld.causal.study import Source
from singleworld.core.budget import part_of_the_time
from singleworld.core.problems import Problem, joined, listed
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Nodes, gather, members, only, unite
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.carrying import by_series
from singleworld.questions.wording.schedules import course_schedule
from singleworld.questions.wording.trial_repairs import Repair, common_causes, hidden_causes

_FURTHER = "  "  # the name of a data set that is yet to be gathered


def data_repair(query: Query, plan: Plan, evidence: Evidence) -> Repair | None:
    """It takes many searches, and the verdict is not to be lost for its sake."""
    try:
        with part_of_the_time(0.5):
            return _least_repair(query, plan, evidence)
    except Problem as problem:
        if problem.code != "too-complex":
            raise
    query.warn("no-repair", "Time ran out in the search for a repair. Ask about fewer visits to see one.")
    return None


def _least_repair(query: Query, plan: Plan, evidence: Evidence) -> Repair | None:
    data = evidence.data
    if query["covariates"] is not None and (found := carry(plan, evidence.searching())).holds:
        measurements = course_schedule(query.graph, found.course, plan.outcomes)
        names = listed(it.name for it in measurements)
        return Repair(f"Change the covariates: use {names or 'none'}.", [], [], measurements)
    sources = [*data_sets(plan.dag, data)]
    if all(it.name != POPULATION for it in sources):
        sources.append(Source(_FURTHER if data.sources else POPULATION, NOTHING))
    relevant = plan.dag.ancestors(plan.wanted | plan.treated | unite(it.selected for it in sources))
    pairs = {names: it.pairs for names, it in hidden_causes(query, relevant).items() if it.pairs}
    wishes = [*_wishes(query, plan, evidence, sources, relevant, [Wish(pairs=it) for it in pairs.values()])]
    other = [*_other_target(plan, evidence)]
    if not (least := least_to_add(plan, evidence, sources, wishes)):
        return Repair(other[0], [], [], []) if other else None
    chosen, found = least
    joining = [[*names] for names, it in pairs.items() if Wish(pairs=it) in chosen]
    steps = [*_steps(query, sources, chosen, found), *(f"measure {common_causes(it)}" for it in joining)]
    text = "; ".join(steps)
    again = ["Then ask again, with those causes in the graph."] * bool(joining)
    return Repair(
        " ".join([f"{text[:1].upper()}{text[1:]}.", *again, *other]),
        sorted(query.graph.series_among(members(unite(it.nodes for it in chosen)))),
        joining,
        [] if other or again else course_schedule(query.graph, found.course, plan.outcomes),
    )


def _wishes(
    query: Query, plan: Plan, evidence: Evidence, sources: Sequence[Source], relevant: Nodes, pairs: Sequence[Wish]
) -> Iterator[Wish]:
    """The hardest to grant come first: to measure what is hidden, and to follow the target population."""
    groups: dict[str, Nodes] = {}
    for node in members(relevant & ~evidence.data.selected):
        series = query.graph.series_of(node)
        groups[series] = groups.get(series, NOTHING) | only(node)
    wishes = [
        Wish(nodes, source.name)
        for source in reversed(sources)
        for group in groups.values()
        if (nodes := group & ~(source.measured | source.selected))
    ]
    yield from pairs  # once measured, such a cause needs a term of its own, so these are a last resort
    followed = plan.outcomes | plan.treated | gather(evidence.outline.events)
    yield from sorted(
        wishes, key=lambda it: (not it.nodes & query.latent, not (it.where == sources[-1].name and it.nodes & followed))
    )
    partial = gather(it.variable for it in evidence.data.missing)
    yield from (Wish(nodes) for group in groups.values() if (nodes := group & partial))


def _steps(query: Query, sources: Sequence[Source], chosen: Sequence[Wish], found: Carried) -> Iterator[str]:
    for source in sources:
        if not (wished := unite(it.nodes for it in chosen if it.where == source.name)):
            continue
        used = past = NOTHING
        for stage in found.course:
            for draw in stage.draws:
                past |= draw.nodes
                used |= past & ~draw.omitted if draw.data_set == source.name else NOTHING
            past |= stage.nodes
        names = by_series(query, wished & used or wished)
        if source.name == POPULATION:
            yield f"get `population_data` on {names}"
        elif source.name == _FURTHER:
            yield f"measure {names} in a further sample of the target population"
        else:
            yield f"measure {names}" + f" in {data_set(source.name)}" * (source.name != SAMPLE)
    if partial := [by_series(query, it.nodes) for it in chosen if it.nodes and it.where is None]:
        yield f"record {joined(partial)} for everyone"


def _other_target(plan: Plan, evidence: Evidence) -> Iterator[str]:
    data = evidence.data
    other = evidence.searching()._replace(data=replace(data, among_selected=not data.among_selected))
    if data.selected and not data.sources and carry(plan, other).holds:
        whose, target = (
            ("in the population", "population") if data.among_selected else ("among the selected", "selected")
        )
        yield f"The effect {whose} is identified as it is: ask with `target: {target}`."
