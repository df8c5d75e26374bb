"""One analysis for all the variants of a disputed graph.

What is right in a graph stays right when an edge is dropped, so only the largest variants count. There is one, unless
disputed arrows close a cycle. There are then several *rivals*, and a yes in each is not enough: `M -> A` calls for
adjusting for `M`, and `A -> M` forbids it.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from singleworld.causal.disputes.hinges import largest_choices
from singleworld.core.problems import Problem, attempt, joined, quoted
from singleworld.core.shapes import replace
from singleworld.graph import CompiledGraph, Dag
from singleworld.graph.nodes import NOTHING, Nodes, gather, grow, members
from singleworld.graph.variants import Choice
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.weighing import Weighing, weigh, weigh_open

Analysis = TypeVar("Analysis")
Result = TypeVar("Result")

_OF_A_VARIANT = ("invalid-request", "cross-world")


class Agreement(NamedTuple, Generic[Analysis]):
    weighing: Weighing
    among: Choice  # the disputes that can bear on the question
    analysis: Analysis | None  # what is right in all their variants
    clash: Choice = NOTHING  # if each variant is a yes: disputes that still leave no one analysis


def agree(
    query: Query,
    shared: Callable[[Query, Choice], Analysis | None],
    holds: Callable[[Query], bool],
    about: Nodes,
) -> Agreement[Analysis]:
    """`shared` seeks one analysis for the variants of some disputes. `holds` judges one variant, to explain a no."""
    graph = query.graph
    among = graph.variants.above(about)
    if (analysis := blaming(query, among, shared)) is not None:
        return Agreement(Weighing(graph, "always", among), among, analysis)
    weighing = weigh(query, holds, about)
    if weighing.certainty == "never" or not graph.variants.cycle(among):
        assert not weighing.holds, "`shared` must find what `holds` finds in a sole largest variant"
        return Agreement(weighing, among, None)
    works = cache(lambda choice: shared(quiet(query), choice) is not None)
    together = replace(weigh_open(graph, lambda choice: works(choice & among)), shown=weighing.shown)
    clash = next(iter(together.hinges), among) if weighing.holds else NOTHING
    return Agreement(together, among, None, clash)


def rivals_of(query: Query, among: Choice) -> Iterator[Query]:
    """The query in each largest variant of these disputes. Each open direction can double their number."""
    return map(query.in_variant, largest_choices(query.graph.variants, among))


def quiet(query: Query) -> Query:
    """For a trial, which warns of nothing."""
    query = copy(query)
    query.warnings = []
    return query


def blaming(query: Query, among: Choice, work: Callable[[Query, Choice], Result]) -> Result:
    """Work with these disputes. A refusal that is due to some of them says which."""
    if not isinstance(result := attempt(work, query, among), Problem):
        return result
    if result.code not in _OF_A_VARIANT:
        raise result

    def refusal(choice: Choice) -> Problem | None:
        found = attempt(work, quiet(query), choice)
        if isinstance(found, Problem) and found.code not in _OF_A_VARIANT:
            raise found
        return found if isinstance(found, Problem) else None

    if own := refusal(NOTHING):
        raise own
    cause = among & ~grow(among, lambda dropped: refusal(among & ~dropped) is not None)
    problem = refusal(cause) or result
    raise Problem(problem.code, f"With the disputed {named(query.graph, cause)}: {problem.detail}", **problem.extra)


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
