"""Independencies, and what data say of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from singleworld.causal.adjustment.criterion import is_admissible
from singleworld.causal.adjustment.fragility import Threats
from singleworld.causal.formula.notation import statement
from singleworld.causal.paths import witness
from singleworld.causal.study import Effect
from singleworld.core.budget import report_progress
from singleworld.core.problems import invalid, listed
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.graph import Dag, EdgeKind
from singleworld.graph.nodes import Node, Nodes, has, only
from singleworld.questions.framework.effects import as_if_complete, effect_of
from singleworld.questions.framework.lines import Detail, Line, Point, Row
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.recording import Recording
from singleworld.questions.wording.reasons import spelled

LEVEL = 0.05

Figure = float | UnsetType | None


@dataclass(frozen=True)
class Implication:
    x: Annotated[list[str], doc("One measured variable.")]
    y: Annotated[list[str], doc("Another.")]
    given: Annotated[list[str], doc("A set that separates them and needs every member, beside `selected`.")]
    statement: Annotated[str, doc("Such as `A ⊥ Y | L`, or `A ⊥ Y | L, S=1` in a sample selected on `S`.")]
    free_of: Annotated[
        list[str] | UnsetType,
        doc("Only if follow-up can end before `x` or `y`: it is about the rows where these are 0."),
    ] = UNSET
    p_value: Annotated[Figure, doc("With data, of this test alone. Null if it was not tested.")] = UNSET
    adjusted_p_value: Annotated[Figure, doc("Corrected for the number of tests, by Holm's method.")] = UNSET
    strength: Annotated[Figure, doc("The size of the partial correlation, from 0 to 1.")] = UNSET
    rejected: Annotated[bool | UnsetType | None, doc("Whether `adjusted_p_value` is at most 0.05.")] = UNSET
    untested: Annotated[str | UnsetType, doc("Only if data cannot test it: why.")] = UNSET
    matters: Annotated[
        bool | UnsetType, doc("With data and an admissible set: whether an edge between `x` and `y` could spoil it.")
    ] = UNSET
    spoiling_edges: Annotated[list[str] | UnsetType, doc("Those that would, such as `L <-> Y`.")] = UNSET

    def lines(self) -> Iterator[Line]:
        if self.untested:
            yield Point(
                f"{self.statement}: {'not testable' if self.rejected is UNSET else 'not tested'}. {self.untested}"
            )
        elif self.rejected is UNSET:
            yield Point(self.statement)
        else:
            verdict = "rejected" if self.rejected else "not rejected"
            strength, p = f"{self.strength:.2f}", f"{self.adjusted_p_value:.2g}"
            cells = {"The graph says": self.statement, "Test": verdict, "Strength": strength, "Adjusted p": p}
            yield Row(Point(f"{self.statement}: {verdict} (strength {strength}, adjusted p {p})"), cells)
        if self.rejected and self.spoiling_edges:
            yield Detail(f"This matters: {' or '.join(self.spoiling_edges)} would spoil the adjustment set.")
        elif self.rejected and self.matters is False:
            yield Detail("No edge between these two would spoil the adjustment set.")


def implication(query: Query, one: Node, other: Node, separator: Nodes, endings: Nodes) -> Implication:
    x, y, given = [query.graph.names[one]], [query.graph.names[other]], query.graph.named(separator)
    sample = [f"{name}=1" for name in query["selected"]]
    free_of = query.graph.named(endings)
    sample += ["still followed"] if free_of[1:] else [f"{name}=0" for name in free_of]
    return Implication(x, y, given, statement(x, y, given + sample), free_of or UNSET)


def partly_recorded_in(query: Query, item: Implication) -> list[str]:
    names = (name for name in (*item.x, *item.y, *item.given) if name in query.missing)
    return sorted(name for name in names if query.missing[name] not in query["selected"])


def as_recorded(query: Query, item: Implication, dags: Sequence[Dag]) -> Implication:
    """Data test it only in the rows that record its variables, so it must hold given their indicators too."""
    if item.untested or "data" not in query.fields or not (partial := partly_recorded_in(query, item)):
        return item
    nodes = query.graph.nodes
    x, y, held = nodes(item.x), nodes(item.y), nodes(query.missing[name] for name in partial)
    rows = f"the rows that record {listed(partial)}"
    if fixed := held & (x | y):
        return replace(item, untested=f"{query.listed(fixed)} is always 1 in {rows}.")
    given = held | nodes([*item.given, *(item.free_of or ())]) | query.nodes("selected")
    if path := next(filter(None, (witness(dag, x, y, given) for dag in dags)), None):
        return replace(item, untested=f"Keeping only {rows} opens the path {spelled(query, path)}.")
    return item


def tested(
    query: Query, recording: Recording, items: Sequence[Implication], threats: Threats | None
) -> tuple[list[Implication], int]:
    """The strongest dependence first and the untested last, and the number of units."""
    from singleworld.data.independence import Given, Untestable, holm

    def conditions(item: Implication) -> tuple[list[str], list[str], list[str]]:
        return item.given, item.free_of or [], partly_recorded_in(query, item)

    data = recording.people({name for it in items if not it.untested for name in (*it.x, *it.y, *it.given)})
    done, untested = list[tuple[float, float, Implication]](), list[Implication]()
    for condition, group in groupby(sorted(items, key=conditions), conditions):
        given = Given(data, *condition)
        for item in (_with_stakes(query, threats, it) if threats else it for it in group):
            report_progress(f"Test {len(done) + len(untested) + 1:,} of {len(items):,}")
            try:
                if item.untested:
                    raise Untestable(item.untested)
                done.append((*given.test(*item.x, *item.y), item))
            except Untestable as reason:
                blank = replace(item, p_value=None, adjusted_p_value=None, strength=None, rejected=None)
                untested.append(replace(blank, untested=str(reason)))
    done.sort(key=lambda it: -it[1])
    ranked = [
        replace(item, p_value=p_value, adjusted_p_value=adjusted, strength=strength, rejected=adjusted <= LEVEL)
        for (p_value, strength, item), adjusted in zip(done, holm([it[0] for it in done]), strict=True)
    ]
    return ranked + untested, data.units


def finding(query: Query, items: Sequence[Implication], units: int) -> str:
    count, rejected = sum(not it.untested for it in items), [it for it in items if it.rejected]
    tests = f"{count:,} {'independence' if count == 1 else 'independencies'} tested on {units:,} rows"
    if not count:
        words = "No independence could be tested, so these data say nothing about the graph."
    elif not rejected:
        words = f"The data do not contradict the graph: 0 rejected, of {tests}. That does not prove the graph."
    else:
        words = f"The data contradict the graph: {len(rejected):,} rejected, of {tests}."
    if rejected and all(it.matters is not UNSET for it in rejected):
        count_that_matter = sum(it.matters is True for it in rejected)
        words += f" {count_that_matter or 'None'} of these could matter to the adjustment set."
    return words + f" Another {len(items) - count:,} could not be tested." * (0 < count < len(items))


def threats_to_set(query: Query, recording: Recording) -> Threats | None:
    lost = query.nodes("censoring")
    is_trial = recording.endings != lost or any(query.graph.time_of(name) is not None for name in query["censoring"])
    if is_trial and "adjust" in query.stated:
        raise invalid(
            "One set cannot be judged for a trial over time. Leave out `adjust`, and ask `fragility` instead."
        )
    if "adjust" not in query.stated and (is_trial or not (query["adjust"] and all(query.effect))):
        del query.fields["adjust"]  # echoed as `[]`, it would be another question
        return None
    if not all(query.effect):
        raise invalid("`adjust` is judged for an effect. Give `treatments` and `outcomes` too, or leave it out.")
    if query.graph.has_cycle:
        query.warn("disputed-edges", "While disputed arrows close a cycle, no failure is judged against the set.")
        return None
    effect, adjust = as_if_complete(effect_of(query)), query.nodes("adjust")
    if lost:  # the effect is that had no one been lost, so the set must serve for censoring too
        query.require_disjoint("outcomes", "adjust", "censoring")
        effect = Effect(effect.dag, effect.treatments | lost, effect.outcomes, effect.data)
    if is_admissible(effect, adjust):
        return Threats(effect, adjust)
    both, explains = (" for both treatment and censoring", "target-trial") if lost else ("", "admissibility")
    query.warn(
        "not-admissible",
        f"Adjusting for {query.listed(adjust) or 'nothing'} is not admissible{both} even in the graph as drawn, so no "
        f"failure is judged against it. For the reason, ask `{explains}`.",
    )
    return None


def _order_is_disputed(query: Query, one: Node, other: Node) -> bool:
    """Then an arrow between them that some variant allows closes a cycle in the largest, and was not tried."""
    if not query.graph.disputes:
        return False
    early, late = sorted((one, other))
    below = (dag.descendants(only(early)) for dag in (query.graph.dag, query.graph.variants.firm))
    return len({has(nodes, late) for nodes in below}) > 1


def _with_stakes(query: Query, threats: Threats, item: Implication) -> Implication:
    names, numbers = query.graph.names, query.graph.numbers
    edges = [
        f"{names[source]} {(EdgeKind.DIRECTED if directed else EdgeKind.BIDIRECTED).arrow} {names[target]}"
        for directed, source, target in threats.between(numbers[item.x[0]], numbers[item.y[0]])
    ]
    if not edges and _order_is_disputed(query, numbers[item.x[0]], numbers[item.y[0]]):
        return item
    return replace(item, matters=bool(edges), spoiling_edges=edges)
