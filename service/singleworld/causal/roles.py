"""What each variable is to an effect, and which may be added to an admissible set without harm."""

from singleworld.budget import check_time
from singleworld.causal.adjustment import Effect, is_admissible
from singleworld.causal.separation import border, separates
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Nodes, flood, gather, grow, members, only, union


def roles_of(effect: Effect, admissible: Nodes | None) -> dict[str, Nodes]:
    """The variables in each role. An `admissible` set shows what only conditioning brings out."""
    dag, ends = effect.dag, effect.treatments | effect.outcomes
    graph = dag.without_arrows(effect.treatments)
    with_treatments = _tied(dag, effect.treatments) & ~effect.affected
    with_outcomes = _tied(graph, effect.outcomes) & ~effect.affected
    confounders = with_treatments & with_outcomes & dag.ancestors(ends)
    colliders = _colliders(effect, graph)
    if admissible is not None:
        confounders |= needed_members(effect, admissible)
        others = effect.candidates & ~admissible
        suspects = members(others & ~optional_members(effect, admissible, others))
        colliders |= gather(node for node in suspects if not _admits(effect, admissible | only(node)))
    below_outcomes = dag.descendants(effect.outcomes & effect.causal_nodes) & ~effect.causal_nodes
    roles = {
        "confounder": confounders,
        "mediator": effect.causal_nodes,
        "collider": colliders,
        "instrument": with_treatments & ~with_outcomes & ~confounders & ~colliders,
        "outcome-predictor": with_outcomes & ~with_treatments & ~confounders & ~colliders,
        "descendant-of-mediator": effect.forbidden & ~effect.causal_nodes & ~below_outcomes,
        "descendant-of-outcome": below_outcomes,
    }
    roles["neutral"] = dag.nodes
    for role, nodes in list(roles.items())[:-1]:
        roles[role] = nodes & ~ends
        roles["neutral"] &= ~nodes
    return roles


def _admits(effect: Effect, adjust: Nodes) -> bool:
    check_time()
    return is_admissible(effect, adjust)


def needed_members(effect: Effect, admissible: Nodes) -> Nodes:
    """A member that the floods from both ends touch is needed. Only the others are tried one by one."""
    graph, given, certain = effect.backdoor_graph, admissible | effect.selected, admissible
    within = graph.ancestors(effect.treatments | effect.outcomes | effect.selected)
    for end in (effect.treatments, effect.outcomes):
        certain &= border(graph, end, given, within)
    doubtful = members(admissible & ~certain)
    return certain | gather(node for node in doubtful if not _admits(effect, admissible & ~only(node)))


def _tied(dag: Dag, nodes: Nodes, avoiding: Nodes = NOTHING) -> Nodes:
    """What is associated with `nodes` before anything is conditioned on, by paths that miss `avoiding`."""
    causes = flood(dag.parents, nodes, ~avoiding)
    return flood(dag.children, causes | union(dag.siblings, causes) & ~avoiding, ~avoiding)


def _colliders(effect: Effect, graph: Dag) -> Nodes:
    """Where one arrowhead comes from the treatments' side, and another from the outcomes' side."""
    dag = effect.dag
    above = dag.ancestors(effect.treatments | effect.outcomes)

    def sides(avoiding: Nodes) -> list[tuple[Nodes, Nodes]]:
        return [
            (_tied(view, ends, avoiding), flood(view.parents, ends, ~avoiding))
            for view, ends in ((effect.backdoor_graph, effect.treatments), (graph, effect.outcomes))
        ]

    def collides(node: int, sides: list[tuple[Nodes, Nodes]]) -> bool:
        (left, left_hidden), (right, right_hidden) = (
            (dag.parents[node] & tied, dag.siblings[node] & causes) for tied, causes in sides
        )
        right &= ~effect.treatments
        edges = (left | right).bit_count() + (left_hidden | right_hidden).bit_count()
        return bool(left | left_hidden) and bool(right | right_hidden) and edges > 1

    everywhere = sides(NOTHING)
    suspects = gather(
        it for it in members(dag.nodes & ~(effect.treatments | effect.outcomes)) if collides(it, everywhere)
    )
    # Only an ancestor can be on the very paths that tie its parents to the two sides. What collides by paths
    # that avoid a whole group also does by paths that avoid it alone, so groups are tried, and then halved.
    found, pending = suspects & ~above, [members(suspects & above)]
    while pending:
        check_time()
        if group := pending.pop():
            around = sides(gather(group))
            found |= gather(node for node in group if collides(node, around))
            if len(group) > 1:
                doubtful = members(gather(group) & ~found)
                pending += doubtful[::2], doubtful[1::2]
    return found


def optional_members(effect: Effect, admissible: Nodes, pool: Nodes) -> Nodes:
    """As much of `pool` as leaves the set admissible whichever of these are then added."""
    graph, known = effect.backdoor_graph, effect.population_data

    def harmless(nodes: Nodes) -> bool:
        check_time()
        if not separates(graph, effect.treatments, effect.outcomes, admissible | effect.selected, opened=nodes):
            return False
        return not effect.generalises or separates(
            graph, effect.outcomes, effect.selected, admissible & known, opened=nodes & known
        )

    return grow(pool, harmless)
