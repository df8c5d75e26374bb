"""Which controls to recommend, and what each variable is to an effect given them.

In a linear regression a further control moves the treatment's coefficient exactly when, given the other controls, it
is tied both to the treatment and to the outcome. Tied to the outcome alone it improves precision, and tied to the
treatment alone it costs some (Henckel, Perković and Maathuis 2022).
"""

from functools import reduce
from operator import or_

from singleworld.causal.adjustment.criterion import is_admissible
from singleworld.causal.adjustment.repair import nearest_set
from singleworld.causal.paths import connected
from singleworld.causal.separation import border
from singleworld.causal.study import Effect
from singleworld.core.budget import check_time
from singleworld.core.lazy import lazy
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Nodes, flood, gather, grow, members, only, union


class Ties:
    """What each variable is associated with, given the selection and the members of `controls` other than itself."""

    def __init__(self, effect: Effect, controls: Nodes) -> None:
        self.effect = effect
        self.controls = controls
        self._given = controls | effect.data.selected

    @lazy
    def to_treatments(self) -> Nodes:
        return connected(self.effect.dag, self.effect.treatments, self._given)

    @lazy
    def to_outcomes(self) -> Nodes:
        """Given the treatments too, as in the regression."""
        return connected(self.effect.dag, self.effect.outcomes, self._given | self.effect.treatments)

    @lazy
    def around_treatments(self) -> Nodes:
        """Tied to the outcomes by a path that misses the treatments."""
        dag, treatments = self.effect.dag, self.effect.treatments
        apart = dag.without_arrows(treatments).without_arrows(union(dag.parents, treatments), treatments)
        return connected(apart.without_bidirected(treatments), self.effect.outcomes, self._given)

    @lazy
    def to_selection(self) -> Nodes:
        """Those whose population data would change the weights."""
        effect, known = self.effect, self.effect.data.population_data
        return (
            connected(effect.dag, effect.data.selected, self.controls & known) & known
            if effect.data.generalises
            else NOTHING
        )

    @property
    def to_both(self) -> Nodes:
        return self.to_treatments & self.to_outcomes

    @lazy
    def confounders(self) -> Nodes:
        """On a path between treatments and outcomes that has no collider, and that the others leave open."""
        effect, dag = self.effect, self.effect.dag
        causes, on_both = NOTHING, dag.nodes & ~(effect.affected | effect.data.selected)
        for ends, closed in ((effect.treatments, self._given), (effect.outcomes, self._given | effect.treatments)):
            above = flood(dag.parents, ends, ~closed)
            causes |= union(dag.parents, above)
            on_both &= (
                union(dag.parents, above) | union(dag.siblings, above) | union(dag.children, _tied(dag, ends, closed))
            )
        return causes & on_both

    @property
    def harmless(self) -> Nodes:
        """Adding any choice of these changes no bias."""
        ties = Ties(self.effect.widest, self.controls) if self.effect.rivals else self
        return self.effect.candidates & ~ties.to_treatments & ~ties.to_selection


class ControlAudit:
    """The controls to use in place of `adjust`. They are admissible if any set is."""

    def __init__(self, effect: Effect, adjust: Nodes) -> None:
        self.effect = effect
        nearest = nearest_set(effect, adjust)
        self.unbiased = nearest is not None
        self._colliders = _colliders(effect, effect.dag.without_arrows(effect.treatments))
        self._causes = effect.dag.ancestors(effect.treatments | effect.outcomes | effect.data.selected)
        self.below_colliders = effect.dag.descendants(self._colliders & ~self._causes)
        if nearest is None:
            nearest = self._confounders() | adjust & effect.candidates & ~self.below_colliders
            nearest &= ~(effect.rivals or effect).forbidden
        seen = set()
        while nearest not in seen:  # each change to the set can change what the others are
            seen.add(nearest)
            self.ties = Ties(effect, nearest)
            nearest = self._pruned(self.ties)
            nearest |= adjust & Ties(effect, nearest).harmless
        self.needed = _needed_members(effect, self.ties.controls) if self.unbiased else NOTHING

    def _confounders(self) -> Nodes:
        """Of the measured causes that block the same path, the one nearest the outcomes amplifies the least bias."""
        ties = Ties(self.effect, self._causes & self.effect.candidates)
        nearest = ties.controls & ties.around_treatments
        return nearest & Ties(self.effect, nearest).confounders

    def _pruned(self, ties: Ties) -> Nodes:
        spare = ties.controls & ~ties.around_treatments
        if self.unbiased:
            spare = grow(spare, lambda nodes: is_admissible(self.effect, ties.controls & ~nodes))
        return ties.controls & ~spare

    @lazy
    def roles(self) -> dict[str, Nodes]:
        effect, ties = self.effect, self.ties
        harmful = ties.to_both & ~ties.controls & ~effect.forbidden if self.unbiased else NOTHING
        below_outcomes = effect.dag.descendants(effect.outcomes & effect.causal_nodes) & ~effect.causal_nodes
        others = ~(effect.affected | self.needed | effect.data.selected)
        roles = {
            "confounder": ties.confounders | self.needed,
            "mediator": effect.causal_nodes,
            "collider": self._colliders | harmful & ~effect.data.selected,
            "instrument": ties.to_treatments & ~ties.around_treatments & others,
            "outcome-predictor": ties.to_outcomes & ~ties.to_treatments & others,
            "descendant-of-mediator": effect.forbidden & ~effect.causal_nodes & ~below_outcomes,
            "descendant-of-outcome": below_outcomes,
        }
        return roles | {"neutral": effect.dag.nodes & ~reduce(or_, roles.values())}


def _admits(effect: Effect, adjust: Nodes) -> bool:
    check_time()
    return is_admissible(effect, adjust)


def _needed_members(effect: Effect, admissible: Nodes) -> Nodes:
    """A member that the floods from both ends touch is needed. Only the others are tried one by one."""
    graph, given, certain = effect.backdoor_graph, admissible | effect.data.selected, admissible
    within = graph.ancestors(effect.treatments | effect.outcomes | effect.data.selected)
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
