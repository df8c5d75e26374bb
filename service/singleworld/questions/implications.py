"""With which independencies could data refute the graph?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from singleworld.causal.implications import find_independencies
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.core.validation import instance
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Node, Nodes, has, members
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.data_fields import PERSON_COLUMN, VISIT_COLUMN, WithData
from singleworld.questions.framework.dispute_tests import DisputeTest, dispute_tests, largest_dags, with_data
from singleworld.questions.framework.graph_tests import (
    Implication,
    as_recorded,
    finding,
    implication,
    tested,
    threats_to_set,
)
from singleworld.questions.framework.lines import Heading, Line
from singleworld.questions.framework.listing import limit_on, up_to
from singleworld.questions.framework.prompts import Topic, never, prompted
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.recording import Recording
from singleworld.questions.framework.requests import AdjustedRequest

_MOST_TESTED = 1000  # unless `limit` is higher
_OF_A_SET = ("treatments", "outcomes", "adjust", "population_data", "target")


class ImplicationsRequest(WithData, AdjustedRequest):
    treatments = prompted(
        Variables("With `data`, those of the effect that `adjust` is for.", mark="treatments"), "Treatment", first=never
    )
    outcomes = prompted(
        Variables("Those of that effect, and what censoring hides.", mark="outcomes"), "Outcome", first=never
    )
    adjust = prompted(
        Variables("With `data`, the adjustment set that a failure may matter to.", mark="adjust"),
        "Adjust for",
        "A failed test says whether it matters to this set.",
        first=never,
    )
    id = PERSON_COLUMN
    time = VISIT_COLUMN
    limit = limit_on("independencies", f" With `data`, up to {_MOST_TESTED:,} are tested even if fewer are listed.")


@dataclass(frozen=True)
class ImplicationsAnswer(Answer):
    independencies: Annotated[list[Implication], doc("One for each pair of measured variables that can be separated.")]
    summary: Annotated[str, doc("Whether there are none, these are all, or the list is cut short.")]
    complete: Annotated[bool, doc("False when the list was cut short, by `limit` or by the time budget.")]
    consistent: Annotated[
        bool | UnsetType | None, doc("With data, whether no independence is rejected. Null if none was tested.")
    ] = UNSET
    disputes: Annotated[list[DisputeTest] | UnsetType, doc("What data could say, or do say, of each.")] = UNSET

    def lines(self) -> Iterator[Line]:
        yield self.summary
        if self.disputes is not UNSET:
            yield Heading("The disputes:")
            yield from (line for dispute in self.disputes for line in dispute.lines())
            yield from [Heading("Whoever is right:")] * bool(self.independencies)
        yield from (line for item in self.independencies for line in item.lines())


def solve(query: Query) -> ImplicationsAnswer:
    recording, has_data, limit = Recording(query), "data" in query.fields, query["limit"]
    found = _implications(query, recording.endings_before, *largest_dags(query.graph))
    disputes = dispute_tests(query, recording)
    items, cut = up_to(max(limit, _MOST_TESTED) if has_data else limit, found)
    consistent: bool | UnsetType | None = UNSET
    if has_data:
        items, units = tested(query, recording, items, threats_to_set(query, recording))
        disputes = with_data(query, recording, disputes)
        consistent = None if all(it.untested for it in items) else not any(it.rejected for it in items)
    else:
        _leave_out_the_set(query, kept=("treatments", "outcomes") if recording.marked else ())
    if items and has_data:
        summary = finding(query, items, units) + f" {cut} The rest were not tested." * bool(cut)
        if len(items) > limit:
            items, cut = items[:limit], f" Only the {limit:,} strongest are listed. Raise `limit` to see the rest."
            summary += cut
    elif query.graph.has_cycle:
        summary = cut or f"Independencies found: {len(items):,}. With a direction open, the search may miss some."
    elif items:
        summary = cut or f"Every pair of measured variables that can be separated is listed: {len(items):,} in all."
    else:
        summary = "No independence is implied: no measured set separates two measured variables."
    if disputes:
        summary += " Only what holds whichever disputed edges are real counts as the graph's claim."
    if query["selected"]:
        summary += f" This is about the sample selected on {query.listed(query.nodes('selected'))}."
    if has_data and query.missing:
        summary += f" A test that involves {listed(query.missing)} uses only the rows that record its variables."
    if any(it.free_of for it in items):
        endings = listed(sorted({*map(query.graph.series_of, members(recording.endings))}))
        summary += f" A statement about a variable that comes after {endings} is about those still followed."
    return ImplicationsAnswer(
        items,
        summary,
        complete=not cut and all(it.testable is not None for it in disputes),
        consistent=consistent,
        disputes=disputes or UNSET,
    )


def _leave_out_the_set(query: Query, kept: tuple[str, ...]) -> None:
    if idle := sorted(query.stated & {*_OF_A_SET, *instance(WithData).fields, "id", "time"} - {*kept}):
        raise invalid(f"Without `data`, there is no use for {listed(idle)}. Send data to test, or leave that out.")
    for key in {*_OF_A_SET} - {*kept}:
        del query.fields[key]


def _implications(query: Query, endings_before: Mapping[Node, Nodes], dag: Dag, *rivals: Dag) -> Iterator[Implication]:
    """Those that hold where their variables are recorded, and then those that the end of follow-up hides."""
    graph, seen = query.graph, set[tuple[Node, Node]]()
    study = dag, query.latent, query.nodes("selected")
    for one, other, separator in find_independencies(*study, endings_before, rivals):
        seen.add((one, other))
        endings = endings_before.get(one, NOTHING) | endings_before.get(other, NOTHING)
        yield as_recorded(query, implication(query, one, other, separator, endings), [dag, *rivals])
    for one, other, separator in find_independencies(*study, rivals=rivals) if endings_before else ():
        if (one, other) in seen:
            continue
        early, late = (other, one) if has(endings_before[one], other) else (one, other)
        reason = (
            f"{quoted(graph.names[late])} is recorded only where {quoted(graph.names[early])} is 0."
            if has(endings_before[late], early)
            else "The graph does not imply it among those still followed, and only they have both recorded."
        )
        yield replace(implication(query, one, other, separator, NOTHING), untested=reason)


QUESTION = Question(
    name="implications",
    summary="Which independencies could refute the graph?",
    title="How could data refute my graph?",
    topic=Topic.DOUBTING,
    description=(
        "Lists one conditional independence for each pair of measured variables that a measured set can "
        "separate. Under selection, they are those of the selected sample, and with censoring or events, of those "
        "still followed. With `data`, each is tested and "
        "they are ranked by strength. Given an effect and a set, each says whether its failure could spoil the set."
    ),
    request=ImplicationsRequest,
    answer=ImplicationsAnswer,
    solve=solve,
    example={"limit": 10},
    allows_for_events=True,
    allows_for_missing=True,
    allows_for_disputes=True,
)
