"""The adjustment criterion: which sets of covariates give the effect of treatments on outcomes.

A set is admissible when it holds no descendant of a node on a proper causal path, and it separates
treatments from outcomes once the first edge of each such path is removed (Shpitser, VanderWeele and Robins
2010). The criterion is sound and complete. Selection follows Correa, Tian and Bareinboim (2018).
"""

from singleworld.causal.formula.expressions import Expression, Prob, product, sum_over
from singleworld.causal.paths import open_path
from singleworld.causal.separation import minimal_separator, separates
from singleworld.causal.study import Effect
from singleworld.core.budget import check_time
from singleworld.graph.nodes import EVERYTHING, NOTHING, Nodes, grow, members, only, union


def is_admissible(effect: Effect, adjust: Nodes) -> bool:
    if adjust & effect.barred or effect.hopeless:
        return False
    if not separates(effect.backdoor_graph, effect.treatments, effect.outcomes, adjust | effect.data.selected):
        return False
    return not effect.data.generalises or _undoes_selection(effect, adjust)


def _undoes_selection(effect: Effect, adjust: Nodes) -> bool:
    return separates(effect.backdoor_graph, effect.outcomes, effect.data.selected, adjust & effect.data.population_data)


def direct_confounders(effect: Effect) -> Nodes:
    """The parents of both a treatment and an outcome, which every admissible set holds."""
    parents = effect.backdoor_graph.parents
    return union(parents, effect.treatments) & union(parents, effect.outcomes) & effect.candidates


def adjustment_formula(effect: Effect, adjust: Nodes, given: Nodes = NOTHING) -> Expression:
    """Σ_z P(y | a, z) P(z), with the weights taken from the population as far as it is known.

    The members in `given` are conditioned on, not summed over.
    """
    sampled = bool(effect.data.selected)
    known = adjust & effect.data.population_data if effect.data.generalises else given
    outcome = Prob(effect.outcomes, effect.treatments | adjust, sampled)
    return sum_over(
        adjust & ~given, product(outcome, Prob(adjust & ~known, known, sampled), Prob(known & ~given, given))
    )


def find_set(effect: Effect, include: Nodes = NOTHING, allowed: Nodes = EVERYTHING) -> Nodes | None:
    """An admissible set between `include` and `include | allowed`, or None if there is none.

    If any such set works, the one of all allowed ancestors does (van der Zander, Liśkiewicz and Textor
    2019). Only recovery from selection can fail for it and hold for a subset, so only that branches.
    """
    if include & effect.barred or effect.hopeless:
        return None
    graph = effect.backdoor_graph
    ancestors = graph.ancestors(effect.treatments | effect.outcomes | effect.data.selected | include)
    pending, seen = [ancestors & allowed & effect.candidates | include], set()
    while pending:
        check_time()
        adjust = pending.pop()
        if adjust in seen or not separates(graph, effect.treatments, effect.outcomes, adjust | effect.data.selected):
            continue
        if not effect.data.generalises or _undoes_selection(effect, adjust):
            return adjust
        seen.add(adjust)
        pending += _closing_a_collider(effect, adjust, include)
    return None


def _closing_a_collider(effect: Effect, adjust: Nodes, include: Nodes) -> list[Nodes]:
    """The largest subsets of `adjust` that block an open path from the outcomes to the selection."""
    graph, known = effect.backdoor_graph, adjust & effect.data.population_data
    path = open_path(graph, effect.outcomes, effect.data.selected, known)
    assert path
    always_open = graph.ancestors(effect.outcomes | effect.data.selected | include & known)
    return [adjust & ~(graph.descendants(only(node)) & known) for node in members(path.colliders & ~always_open)]


def find_minimal_set(
    effect: Effect, include: Nodes = NOTHING, allowed: Nodes = EVERYTHING, near_treatments: bool = False
) -> Nodes | None:
    """Like `find_set`, and no smaller set that holds `include` is admissible.

    Of many such sets, the one nearest the outcomes is usually the most precise.
    """
    if include & effect.barred or effect.hopeless:
        return None
    if not effect.data.generalises:
        far, near = (effect.outcomes, effect.treatments) if near_treatments else (effect.treatments, effect.outcomes)
        separator = minimal_separator(
            effect.backdoor_graph,
            far,
            near,
            include | effect.data.selected,
            allowed & effect.candidates,
        )
        return None if separator is None else separator & ~effect.data.selected
    if (adjust := find_set(effect, include, allowed)) is None:
        return None
    # Two separations must hold at once, so the members that can go are found by trial.
    spare = grow(adjust & ~include, lambda nodes: find_set(effect, include, adjust & ~nodes) is not None)
    return adjust & ~spare
