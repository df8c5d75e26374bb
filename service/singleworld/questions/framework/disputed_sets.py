"""Adjustment where edges are disputed: how certain it is that a set is admissible, or that any is."""

from singleworld.causal.adjustment.criterion import find_set, is_admissible
from singleworld.causal.disputes.effects import effect_among
from singleworld.causal.study import Effect
from singleworld.graph import CompiledGraph, Dag
from singleworld.graph.nodes import NOTHING, Nodes
from singleworld.graph.variants import Choice
from singleworld.questions.framework.weighing import Weighing, weigh_open, weigh_paths


def weigh_set(graph: CompiledGraph, effect: Effect, adjust: Nodes, explain: bool = True) -> Weighing:
    if not graph.disputes:
        return Weighing(graph, "always" if is_admissible(effect, adjust) else "never", NOTHING)

    def holds(dag: Dag) -> bool:
        return is_admissible(effect if dag is effect.dag and not effect.rivals else effect.in_graph(dag), adjust)

    return weigh_paths(graph, holds, explain)


def weigh_search(graph: CompiledGraph, effect: Effect, include: Nodes, allowed: Nodes, found: bool) -> Weighing:
    """Whether one set serves every variant. It is not enough that each has a set of its own."""
    if found or not graph.disputes:
        return Weighing(graph, "always" if found else "never", NOTHING)

    def has_set(among: Choice) -> bool:
        narrowed = effect_among(graph.variants, among, effect.treatments, effect.outcomes, effect.data, effect.direct)
        return find_set(narrowed, include, allowed) is not None

    return weigh_open(graph, has_set)


def effect_shown(weighing: Weighing, effect: Effect) -> Effect:
    """In the variant that explains a no. It offers no covariate that another variant may forbid."""
    if not weighing.graph.disputes:
        return effect
    shown = effect.in_graph(weighing.graph.variants.dag(weighing.shown))
    shown.candidates &= ~(effect.rivals or effect).forbidden
    return shown


def may_descend(graph: CompiledGraph, effect: Effect, nodes: Nodes) -> bool:
    """Whether any of `nodes` descends from a treatment in some variant."""
    if not (effect.rivals and nodes & effect.widest.affected):
        return bool(nodes & effect.affected)
    return not weigh_paths(graph, lambda dag: not nodes & dag.descendants(effect.treatments), explain=False).holds
