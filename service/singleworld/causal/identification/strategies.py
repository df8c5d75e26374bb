"""Choosing the simplest way to identify an effect.

The general algorithm (Shpitser and Pearl 2006) would always do for one full sample, but its formulas can be hard to
read and to estimate. So the familiar ones are tried first: adjustment, then the g-formula, then the front door.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice, permutations
from math import inf
from typing import Literal, TypeAlias

from singleworld.causal.adjustment.criterion import adjustment_formula, find_minimal_set
from singleworld.causal.formula.algebra import FormulaTooLarge
from singleworld.causal.formula.expressions import Expression, probabilities, rewritten
from singleworld.causal.identification.districts import Hedge
from singleworld.causal.identification.factors import Factors
from singleworld.causal.identification.front_door import find_mediators, front_door_formula
from singleworld.causal.identification.general import FactorisedEffect
from singleworld.causal.identification.proofs import Proof, across_worlds, unrecorded, unrecoverable, unsupplied
from singleworld.causal.identification.reweighting import Reweighting
from singleworld.causal.identification.selection import EffectAmongSelected
from singleworld.causal.identification.standardisation import standardised
from singleworld.causal.longitudinal.carrying import Evidence, carry
from singleworld.causal.longitudinal.g_formula import g_formula, stages, until_outcomes
from singleworld.causal.longitudinal.sequential import Obstacle, Plan, find_blocks
from singleworld.causal.projection import project
from singleworld.causal.separation import separates
from singleworld.causal.study import DataAtHand, Effect
from singleworld.core.shapes import Struct, replace
from singleworld.graph.nodes import NOTHING, Node, Nodes, members

Strategy: TypeAlias = Literal["adjustment", "sequential", "front-door", "id"]

_MOST_ORDERS = 24


class Identified(Struct):
    strategy: Strategy
    expression: Expression | None  # None when it is too large to write
    sets: Sequence[Nodes] = ()  # the adjustment set, the covariate blocks or the mediators
    order: Sequence[Node] = ()  # of the treatments, for the g-formula
    averaged: bool = False  # the outermost sum is over variables whose values do not matter, as in the napkin graph
    ones: Mapping[Node, Node] | None = None  # with missing values: the copies that stand for an indicator at 1


class NotIdentified(Struct):
    proof: Proof
    target: FactorisedEffect

    @property
    def hedge(self) -> Hedge | None:
        return self.proof if isinstance(self.proof, Hedge) else None


def identify(effect: Effect, given: Nodes = NOTHING) -> Identified | NotIdentified | None:
    """None means unknown, which never happens with one full sample."""
    if effect.data.sources:
        factors = factors_of(effect, given)
        target = FactorisedEffect(factors.dag, effect.treatments, effect.outcomes, given)
        general = _from_factors(effect, factors, target)
        if given or isinstance(general, NotIdentified):
            return general
        plain = standardised(factors, effect.treatments, effect.outcomes) if general else None
        return _shorter(_carried(effect), general, Identified("id", plain) if plain else None)
    if adjusted := by_adjustment(effect, given):
        return adjusted
    if not effect.data.selected:
        return _beyond_adjustment(effect, given)
    return _from_selected(effect, given) if effect.data.generalises else _among_selected(effect, given)


def is_identified(effect: Effect) -> bool:
    """The verdict of `identify`. With one full sample, it needs no strategy and no formula: only a hedge can say no."""
    if effect.data.sources or effect.data.selected:
        return isinstance(identify(effect), Identified)
    return _factorised(effect, NOTHING).hedge() is None


def _factorised(effect: Effect, given: Nodes) -> FactorisedEffect:
    return FactorisedEffect(project(effect.dag, effect.data.latent), effect.treatments, effect.outcomes, given)


def factors_of(effect: Effect, given: Nodes) -> Factors:
    return Factors(effect.dag, effect.data, effect.treatments | effect.outcomes | given)


def by_adjustment(effect: Effect, given: Nodes) -> Identified | None:
    if given & effect.widest.affected or effect.data.sources:
        return None
    if given and effect.data.generalises:
        # A condition needs no weights, but the weights of other covariates are then needed within it.
        known = given if given & ~effect.data.population_data else effect.data.population_data
        effect = effect.from_data(replace(effect.data, population_data=known, must_weight=given))
    if (adjust := find_minimal_set(effect, include=given)) is None:
        return None
    return Identified("adjustment", adjustment_formula(effect, adjust, given), [adjust & ~given])


def _beyond_adjustment(effect: Effect, given: Nodes) -> Identified | NotIdentified:
    target = _factorised(effect, given)
    if hedge := target.hedge():
        return NotIdentified(hedge, target)
    if not given:
        treatments = members(effect.treatments)
        for order in islice(permutations(treatments), _MOST_ORDERS if len(treatments) > 1 else 0):
            if (blocks := find_blocks(effect.dag, order, effect.outcomes, effect.data.latent)) is not None:
                course = until_outcomes(
                    stages(Plan(effect.dag, order, effect.outcomes, effect.data.latent), blocks), effect.outcomes
                )
                return Identified("sequential", g_formula(course, effect.outcomes, 0).expression, blocks, order)
        if mediators := find_mediators(effect):
            return Identified("front-door", front_door_formula(effect, mediators), [mediators])
    return _written(target.formula)


def _written(formula: Callable[[], tuple[Expression, bool]]) -> Identified:
    try:
        expression, averaged = formula()
    except FormulaTooLarge:
        return Identified("id", None)
    return Identified("id", expression, averaged=averaged)


def _from_factors(effect: Effect, factors: Factors, target: FactorisedEffect) -> Identified | NotIdentified | None:
    if factors.gives(target.relevant, target.kept):
        return _written(lambda: target.finished(factors.algebra, factors.factor(target.relevant, target.kept)))
    proof: Proof | None = unrecorded(factors, target) or unsupplied(factors, target)
    if not proof and not target.given:
        proof = unrecoverable(factors, target.intervened, target.outcomes, effect.data.population_data)
    return NotIdentified(proof, target) if proof else None


def _from_selected(effect: Effect, given: Nodes) -> Identified | NotIdentified | None:
    factors = factors_of(effect, given)
    # What full data on everyone could not identify, selected data cannot either.
    everyone = FactorisedEffect(factors.dag, effect.treatments, effect.outcomes, given)
    if hedge := everyone.hedge():
        return NotIdentified(hedge, everyone)
    if isinstance(general := _from_factors(effect, factors, everyone), NotIdentified):
        return general
    return _shorter(_term_by_term(effect, given, factors), general)


def _shorter(*found: Identified | None) -> Identified | None:
    return min(filter(None, found), key=lambda it: it.expression.size if it.expression else inf, default=None)


def _carried(effect: Effect) -> Identified | None:
    """The g-formula for several treatments, with each term from a source that can give it."""
    order = members(effect.treatments)
    if len(order) < 2 or effect.data.missing:
        return None
    plan = Plan(effect.dag, order, effect.outcomes, effect.data.latent)
    if not plan.in_order or not (found := carry(plan, Evidence(effect.data))).holds:
        return None
    assert not isinstance(found.blocks, Obstacle)
    expression = g_formula(until_outcomes(found.course, effect.outcomes), effect.outcomes, 0).expression
    return Identified("sequential", expression, found.blocks, order)


def _term_by_term(effect: Effect, given: Nodes, factors: Factors) -> Identified | None:
    """The formula for unselected data, which is often the shorter, if each of its terms can be had."""
    found = identify(effect.from_data(DataAtHand(latent=effect.data.latent | effect.data.selected)), given)
    if not isinstance(found, Identified) or not found.expression:
        return None
    sample, *others = factors.samples
    weights = Reweighting(factors.dag, sample, others)
    if not all(map(weights.restores, probabilities(found.expression))):
        return None
    expression = rewritten(found.expression, lambda term, _: weights.restored(term))
    # The set is not admissible in the sample, so this is no adjustment there.
    return Identified("id", expression) if found.strategy == "adjustment" else replace(found, expression=expression)


def _among_selected(effect: Effect, given: Nodes) -> Identified | NotIdentified | None:
    target = EffectAmongSelected(effect, given)
    if not target.is_identified():
        if not (proof := across_worlds(target.dag, effect, given)):
            return None
        everyone = FactorisedEffect(target.dag, effect.treatments, effect.outcomes, given)
        return NotIdentified(everyone.hedge() or proof, everyone)
    dag, selected = effect.dag, effect.data.selected
    causes = dag.ancestors(effect.outcomes | given)
    if not causes & selected and separates(dag, causes, selected, NOTHING):  # then it is the population's effect
        population = effect.from_data(replace(effect.data, among_selected=False, population_data=NOTHING))
        if isinstance(found := identify(population, given), Identified):
            return found
    return _written(target.formula)
