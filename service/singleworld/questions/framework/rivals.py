"""One analysis for all the variants of a disputed graph.

What is right in a graph stays right when an edge is dropped, so only the largest variants count. There is one, unless
disputed arrows close a cycle. There are then several *rivals*, and a yes in each is not enough: `M -> A` calls for
adjusting for `M`, and `A -> M` forbids it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from singleworld.causal.disputes.hinges import largest_choices
from singleworld.core.problems import Problem, attempt, joined, quoted
from singleworld.graph import CompiledGraph, Dag
from singleworld.graph.nodes import EVERYTHING, NOTHING, Nodes, gather, grow, members, only, unite
from singleworld.graph.variants import Choice
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.uncertainty import naming_open_directions
from singleworld.questions.framework.weighing import Weighing, weigh

Analysis = TypeVar("Analysis")
Result = TypeVar("Result")

_OF_A_VARIANT = ("invalid-request", "cross-world")


class Agreement(NamedTuple, Generic[Analysis]):
    weighing: Weighing
    rivals: list[Query]  # the largest variants
    analysis: Analysis | None  # what is right in all of them
    clash: Choice = NOTHING  # if each variant is a yes: disputes that still leave no one analysis


def agree(
    query: Query,
    shared: Callable[[list[Query]], Analysis | None],
    holds: Callable[[Query], bool],
    about: Nodes = EVERYTHING,
) -> Agreement[Analysis]:
    """`shared` seeks one analysis for some rivals. `holds` judges one variant, to explain a no."""
    graph = query.graph
    among = graph.variants.every if about == EVERYTHING else graph.variants.above(about)

    @cache
    def works(choice: Choice) -> bool:
        return shared(rivals_of(query, choice, quiet=True)) is not None

    with naming_open_directions(graph):
        rivals = rivals_of(query, among)
        if (analysis := blaming(query, among, shared, rivals)) is not None:
            return Agreement(Weighing(graph, "always", among), rivals, analysis)
        weighing = weigh(query, holds, about & graph.variants.firm.nodes)
        rest = among & ~unite(weighing.hinges)
        if weighing.certainty == "never" or weighing.cut_short or not rivals[1:] or works(rest):
            assert not weighing.holds, "`shared` must find what `holds` finds in a sole largest variant"
            return Agreement(weighing, rivals, None)
        clash = _smallest(rest, lambda choice: not works(choice))
        more = bool(weighing.hinges) or not all(works(among & ~only(number)) for number in members(clash))
    weighed = replace(weighing, certainty="depends", hinges=(*weighing.hinges, clash), cut_short=more)
    return Agreement(weighed, rivals, None, clash if weighing.holds else NOTHING)


def rivals_of(query: Query, among: Choice, quiet: bool = False) -> list[Query]:
    """The query in each largest variant of these disputes. A `quiet` one warns of nothing."""
    rivals = [query.in_variant(choice) for choice in largest_choices(query.graph.variants, among)]
    for rival in rivals if quiet else ():
        rival.warnings = []
    return rivals


def blaming(query: Query, among: Choice, work: Callable[[list[Query]], Result], rivals: list[Query]) -> Result:
    """Work on the rivals. A refusal that is due to disputed edges says which."""
    if not isinstance(result := attempt(work, rivals), Problem):
        return result
    if result.code not in _OF_A_VARIANT:
        raise result

    def refusal(choice: Choice) -> Problem | None:
        found = attempt(work, rivals_of(query, choice, quiet=True))
        if isinstance(found, Problem) and found.code not in _OF_A_VARIANT:
            raise found
        return found if isinstance(found, Problem) else None

    if own := refusal(NOTHING):
        raise own
    cause = _smallest(among, lambda choice: refusal(choice) is not None)
    problem = refusal(cause) or result
    raise Problem(problem.code, f"With the disputed {named(query.graph, cause)}: {problem.detail}", **problem.extra)


def _smallest(choice: Choice, still: Callable[[Choice], bool]) -> Choice:
    return choice & ~grow(choice, lambda dropped: still(choice & ~dropped))


def named(graph: CompiledGraph, choice: Choice) -> str:
    return joined([quoted(graph.dispute_name(number)) for number in members(choice)])


def dags_of(rivals: Sequence[Query]) -> list[Dag]:
    """Their graphs in the numbering of the first, so that one set of nodes means the same in all."""
    lead, dags = rivals[0].graph, []
    for rival in (it.graph for it in rivals[1:]):
        rows = replace(lead, edges=rival.edges).dag
        dags.append(Dag(rows.parents, rows.children, rows.siblings, [lead.numbers[name] for name in rival.names]))
    return [lead.dag, *dags]


def carried(nodes: Nodes, source: CompiledGraph, target: CompiledGraph) -> Nodes:
    """The same variables in another variant."""
    return nodes if source.names is target.names else gather(target.numbers[source.names[it]] for it in members(nodes))
