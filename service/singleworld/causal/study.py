"""What a study asks and what it has: an effect, and the data at hand."""

from dataclasses import dataclass

from singleworld.core.lazy import lazy
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Nodes, flood, union


@dataclass(frozen=True)
class DataAtHand:
    """What was measured, and on whom."""

    latent: Nodes = NOTHING
    selected: Nodes = NOTHING  # every unit of the sample has these equal to 1
    population_data: Nodes = NOTHING  # their distribution is known for everyone
    among_selected: bool = False  # whether the effect is wanted for the sample itself

    @lazy
    def generalises(self) -> bool:
        """Whether the effect in the whole population must be recovered from selected units."""
        return bool(self.selected) and not self.among_selected


class Effect:
    """The effect of treatments on outcomes, prepared once so that each candidate set costs one separation.

    A `direct` effect runs along the arrows from the treatments to one outcome, and every other path must be blocked.
    The adjustment criterion is then Pearl's single-door criterion, which gives a linear model's coefficients.
    """

    def __init__(self, dag: Dag, treatments: Nodes, outcomes: Nodes, data: DataAtHand, direct: bool = False) -> None:
        self.dag = dag
        self.treatments = treatments
        self.outcomes = outcomes
        self.data = data
        self.direct = direct
        self.affected = dag.descendants(treatments) & ~treatments
        # The nodes, treatments apart, on proper causal paths.
        self.causal_nodes = (
            outcomes & union(dag.children, treatments)
            if direct
            else flood(dag.parents, outcomes & self.affected, within=self.affected)
        )
        self.forbidden = dag.descendants(self.causal_nodes)
        self.backdoor_graph = dag.without_arrows(treatments, self.causal_nodes)
        self.barred = self.forbidden | treatments | outcomes | data.latent | data.selected
        self.candidates = dag.nodes & ~self.barred
        self.selects_on_forbidden = bool(data.selected & self.forbidden)
        self.hopeless = self.selects_on_forbidden  # no set is admissible, whatever it separates

    def from_data(self, data: DataAtHand) -> "Effect":
        """The same effect, in another study."""
        return Effect(self.dag, self.treatments, self.outcomes, data, self.direct)
