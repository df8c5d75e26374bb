"""What a set must do, beyond blocking the non-causal paths, for a selected sample to speak for the population.

If older people enrol more often, the effect at each age may be right while the sample's mix of ages is wrong. Weighting
by the population's ages mends that. No adjustment mends the risks if the outcome itself decides who enrols.

For risks, some of its members with population data must separate the outcomes from the selection. They then weight the
formula (Correa, Tian and Bareinboim 2018). For the odds ratio within its strata, the chance of being selected must be
a factor that ignores the treatments times one that ignores the outcomes, since both cancel. A case-control study has
only the first (Didelez, Kreiner and Keiding 2010).
"""

from singleworld.causal.separation import region, separates
from singleworld.causal.study import Effect
from singleworld.core.shapes import replace
from singleworld.graph.nodes import Nodes


def undoes_selection(effect: Effect, adjust: Nodes) -> bool:
    """In the effect's own graph, whatever its rivals say."""
    if effect.data.odds_ratio:
        return not tied_to_both(effect, adjust)
    return separates(effect.backdoor_graph, effect.outcomes, effect.data.selected, best_weights(effect, adjust))


def best_weights(effect: Effect, adjust: Nodes) -> Nodes:
    """If any of the members with population data separate the outcomes from the selection, these do."""
    data = effect.data
    causes = effect.backdoor_graph.ancestors(effect.outcomes | data.selected | adjust & data.must_weight)
    return adjust & data.population_data & causes


def weighted_by(effect: Effect, weights: Nodes) -> Effect:
    """The same effect, with no choice left of what weights the formula."""
    return effect.from_data(replace(effect.data, population_data=weights, must_weight=weights))


def tied_to_both(effect: Effect, adjust: Nodes) -> Nodes:
    """The selected nodes that depend on the treatments given the outcomes, and on the outcomes given the treatments.

    Those that depend on each other count as one.
    """
    dag, treatments, outcomes, tied = effect.dag, effect.treatments, effect.outcomes, effect.data.selected
    within = dag.ancestors(treatments | outcomes | tied | adjust)
    for start, other in ((treatments, outcomes), (outcomes, treatments)):
        tied &= region(dag, start, other | adjust, within)
    return tied
