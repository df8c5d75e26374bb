"""Which disputes data could settle: by an independence that holds without the edge, and need not hold with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated

from singleworld.causal.disputes.hinges import largest_choices
from singleworld.causal.implications import every_pair, find_independencies
from singleworld.causal.separation import separates
from singleworld.core.budget import part_of_the_time
from singleworld.core.problems import Problem, listed, quoted
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.graph import CompiledGraph, Dag
from singleworld.graph.nodes import NOTHING, gather, members, only
from singleworld.graph.variants import Choice, Pair
from singleworld.questions.framework.graph_tests import Implication, as_recorded, implication, tested
from singleworld.questions.framework.lines import Detail, Line, Point
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.recording import Recording

_MOST_AT_ITS_ENDS = 100
_MOST_ELSEWHERE = 20


@dataclass(frozen=True)
class DisputeTest:
    dispute: Annotated[str, doc("Its edge, or its statement.")]
    testable: Annotated[bool | None, doc("Whether an independence bears on it alone. Null if time ran out.")]
    independencies: Annotated[list[Implication], doc("Some that hold without it, and without `along_with`.")]
    along_with: Annotated[list[str], doc("Disputes that these cannot tell from it.")]
    message: str
    supported: Annotated[bool | UnsetType | None, doc("With data, whether one is rejected. Null if untested.")] = UNSET

    def lines(self) -> Iterator[Line]:
        yield Point(f"{quoted(self.dispute)}: {self.message}")
        if self.supported is not UNSET:
            yield from (Detail(str(next(it.lines()))) for it in self.independencies[:1])


def dispute_tests(query: Query, recording: Recording) -> list[DisputeTest]:
    """Most take no time, so each may use more than its share. Some is always left for the graph's own claims."""
    count, found = len(query.graph.disputes), []
    for number in range(count):
        try:
            with part_of_the_time(min(0.5, 4 / (count - number))):
                found.append(_test_of(query, recording, number))
        except Problem as problem:
            if problem.code != "too-complex":
                raise
            message = "Time ran out before any independence was found that bears on it."
            found.append(DisputeTest(query.graph.dispute_name(number), None, [], [], message))
    return found


def _test_of(query: Query, recording: Recording, number: int) -> DisputeTest:
    graph, name = query.graph, query.graph.dispute_name(number)
    if graph.variants.cycle(only(number)):
        return DisputeTest(name, False, [], [], "It closes a cycle with the firm arrows, so it is in no variant.")
    if items := _telling(query, recording, only(number)):
        more = f", as would {len(items) - 1:,} more" * bool(items[1:])
        return DisputeTest(
            name, True, items, [], f"Data could settle it. Without it, {items[0].statement} would hold{more}."
        )
    ends = {*_ends(graph, only(number))}
    others = gather(it for it in range(len(graph.disputes)) if it != number and ends & {*_ends(graph, only(it))})
    if others and (items := _telling(query, recording, others | only(number))):
        names = [*map(graph.dispute_name, members(others))]
        message = f"No independence was found that tells it from {listed(names)}."
        message += f" With none of them, {items[0].statement} would hold."
        return DisputeTest(name, False, items, names, message)
    why = "none was found that" if graph.has_cycle else "none among the measured variables"
    rest = " while the other disputes stay open" * bool(graph.disputes[1:])
    return DisputeTest(name, False, [], [], f"No test of independence can settle it{rest}: {why} depends on it.")


def _ends(graph: CompiledGraph, choice: Choice) -> list[Pair]:
    chosen = (graph.variants.disputes[number] for number in members(choice))
    return sorted({(min(pair), max(pair)) for it in chosen for pair in (*it.arrows, *it.bidirected)})


def _telling(query: Query, recording: Recording, choice: Choice) -> list[Implication]:
    """Those that hold in every variant without these disputes, and fail in some other.

    One separator for each pair is enough to tell any two graphs apart that independencies can, as discovery
    algorithms rely on. The edges' own ends are tried first, since they make the most direct test.
    """
    selected = query.nodes("selected")
    without, *rivals = largest_dags(query.graph, choice)
    largest = largest_dags(query.graph)

    def among(pairs: Iterable[Pair]) -> Iterator[Implication]:
        found = find_independencies(without, query.latent, selected, recording.endings_before, rivals, pairs)
        for one, other, separator in found:
            endings = recording.endings_of(one, other)
            if not all(separates(dag, only(one), only(other), separator | endings | selected) for dag in largest):
                yield as_recorded(query, implication(query, one, other, separator, endings), [without, *rivals])

    hidden = query.latent | selected
    ends = (pair for pair in _ends(query.graph, choice) if not gather(pair) & hidden)
    return [*islice(among(ends), _MOST_AT_ITS_ENDS)] or [
        *islice(among(every_pair(without, query.latent, selected)), _MOST_ELSEWHERE)
    ]


def largest_dags(graph: CompiledGraph, without: Choice = NOTHING) -> list[Dag]:
    if not graph.disputes:
        return [graph.dag]
    return [*map(graph.variants.standing, largest_choices(graph.variants, graph.variants.every & ~without))]


def with_data(query: Query, recording: Recording, disputes: Sequence[DisputeTest]) -> list[DisputeTest]:
    """The tests of all the disputes are corrected together, and apart from those of the graph's own claims."""
    items = {item.statement: item for it in disputes for item in it.independencies}
    ranked = tested(query, recording, [*items.values()], None)[0] if items else []

    def judged(dispute: DisputeTest) -> DisputeTest:
        own = {item.statement for item in dispute.independencies}
        results = [item for item in ranked if item.statement in own]
        results.sort(key=lambda item: not item.rejected)
        done, rejected = sum(not it.untested for it in results), sum(it.rejected is True for it in results)
        if not done:
            message = "These data cannot test it." if results else dispute.message
            return replace(dispute, independencies=results, supported=None, message=message)
        either = f" or {listed(dispute.along_with)}, and do not tell which" * bool(dispute.along_with)
        tally = f"{rejected:,} rejected, of {done:,} that would hold without {'them' if either else 'it'}"
        message = (
            f"If the rest of the graph is right, the data call for it{either} ({tally})."
            if rejected
            else f"The data show no sign of it ({tally}). That does not prove it absent."
        )
        supported = None if rejected and either else bool(rejected)
        return replace(dispute, independencies=results, supported=supported, message=message)

    return [*map(judged, disputes)]
