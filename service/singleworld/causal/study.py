"""What a study asks and what it has: an effect, and the data at hand.

A graph alone does not settle whether an effect can be found. That also depends on what was measured, who entered the
sample, which values are missing and what was randomized. These types carry those facts to the algorithms.
"""

from typing import NamedTuple, Protocol

from singleworld.core.lazy import lazy
from singleworld.core.shapes import Struct
from singleworld.graph import Dag
from singleworld.graph.nodes import NOTHING, Node, Nodes, flood, gather, has, union


class Source(NamedTuple):
    """One data set, of the target population or of another."""

    name: str
    measured: Nodes
    randomized: Nodes = NOTHING  # assigned by lot
    differs: Nodes = NOTHING  # their mechanisms may differ from the target's
    selected: Nodes = NOTHING


class Partial(NamedTuple):
    """A variable that is recorded only where its indicator is 1."""

    variable: Node
    indicator: Node


class DataAtHand(Struct, frozen=True, dict=True):
    """What was measured, and on whom."""

    latent: Nodes = NOTHING
    selected: Nodes = NOTHING  # every unit of the sample has these equal to 1
    population_data: Nodes = NOTHING  # their distribution is known for everyone
    among_selected: bool = False  # whether the effect is wanted for the sample itself
    sources: tuple[Source, ...] = ()  # in place of the one sample
    missing: tuple[Partial, ...] = ()
    must_weight: Nodes = NOTHING  # the part of `population_data` that an adjustment formula may not pass over
    odds_ratio: bool = False  # whether only the odds ratio within strata of the covariates is wanted

    def indicators(self, nodes: Nodes) -> Nodes:
        """Those that are 1 in every row that records all of `nodes`."""
        return gather(it.indicator for it in self.missing if has(nodes, it.variable))

    @lazy
    def generalises(self) -> bool:
        """Whether the effect in the whole population must be recovered from selected units."""
        return bool(self.selected) and not self.among_selected


class Rivals(Protocol):
    """The other graphs in which a set must be admissible too, where disputed arrows leave a direction open."""

    @property
    def widest(self) -> "Effect":
        """With the edges of them all, cycles included. What it admits, they all do."""

    @property
    def contested(self) -> Nodes:
        """The nodes among whose ancestors a rival may have a further edge."""

    @property
    def forbidden(self) -> Nodes:
        """In any of them."""

    def against(self, adjust: Nodes) -> "Effect | None":
        """One that does not admit the set."""

    def from_data(self, data: DataAtHand) -> "Rivals": ...


class Effect:
    """The effect of treatments on outcomes, prepared once so that each candidate set costs one separation.

    A `direct` effect runs along the arrows from the treatments to one outcome, and every other path must be blocked.
    The adjustment criterion is then Pearl's single-door criterion, which gives a linear model's coefficients.
    """

    rivals: Rivals | None = None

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
        # The selected nodes that open and block paths. The population's odds ratio is freed of them beforehand.
        self.conditioned = NOTHING if data.odds_ratio and data.generalises else data.selected
        self.selects_on_forbidden = bool(self.conditioned & self.forbidden)
        self.hopeless = self.selects_on_forbidden  # no set is admissible, whatever it separates

    def from_data(self, data: DataAtHand) -> "Effect":
        """The same effect, in another study."""
        effect = Effect(self.dag, self.treatments, self.outcomes, data, self.direct)
        effect.rivals = self.rivals and self.rivals.from_data(data)
        return effect

    def in_graph(self, dag: Dag) -> "Effect":
        """The same effect in another graph of the same nodes, and in that graph alone."""
        return Effect(dag, self.treatments, self.outcomes, self.data, self.direct)

    @property
    def widest(self) -> "Effect":
        return self.rivals.widest if self.rivals else self

    def is_contested(self, include: Nodes) -> bool:
        """Whether the rivals can bear on the minimal sets that hold `include`."""
        ends = self.treatments | self.outcomes | self.data.selected | include
        return bool(self.rivals and self.rivals.contested & ends)
