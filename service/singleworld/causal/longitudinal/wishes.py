"""The least that must be added to the data at hand for `carrying.py` to find a formula.

A *wish* is one thing that better data would have, such as a further measured variable. With every wish granted there is
one full sample of the target population, and nothing is hidden. Wishes are then given up for as long as a formula is
still found. Those that remain are the advice.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from singleworld.causal.longitudinal.carrying import Carried, Evidence, carry
from singleworld.causal.longitudinal.sequential import Plan
from singleworld.causal.study import DataAtHand, Source
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Node, Nodes, gather, grow, has, members, unite


class Wish(NamedTuple):
    """To measure some variables in a data set, to record some for everyone, or to measure some common causes."""

    nodes: Nodes = NOTHING
    where: str | None = None  # the data set's name
    pairs: Sequence[tuple[Node, Node]] = ()


def least_to_add(
    plan: Plan, evidence: Evidence, sources: Sequence[Source], wishes: Sequence[Wish]
) -> tuple[list[Wish], Carried] | None:
    """`sources` stand in for the data sets at hand. Earlier wishes are given up first."""

    def granted(places: Nodes) -> Carried:
        chosen = [wishes[place] for place in members(places)]
        dag = plan.dag.without_pairs(chain.from_iterable(it.pairs for it in chosen))
        return carry(plan, evidence.searching()._replace(data=_with(evidence.data, sources, chosen)), dag=dag)

    every = gather(range(len(wishes)))
    if not granted(every).holds:
        return None
    needed = every & ~grow(every, lambda spared: granted(every & ~spared).holds)
    return [wishes[place] for place in members(needed)], granted(needed)


def _with(data: DataAtHand, sources: Sequence[Source], wishes: Sequence[Wish]) -> DataAtHand:
    def wished(where: str | None) -> Nodes:
        return unite(it.nodes for it in wishes if it.where == where)

    fuller = (it._replace(measured=it.measured | wished(it.name)) for it in sources)
    missing = (it for it in data.missing if not has(wished(None), it.variable))
    return replace(data, sources=(*(it for it in fuller if it.measured),), missing=(*missing,), population_data=NOTHING)
