"""The estimand where the rows do not show the population as it is: cells are missing, or cases were sought out."""

from collections.abc import Iterator
from itertools import islice

from singleworld.causal.adjustment.criterion import find_minimal_set, find_set, is_admissible
from singleworld.causal.adjustment.listing import minimal_sets
from singleworld.causal.missingness.remedies import best_predictors, imputation_tie
from singleworld.causal.missingness.rows import Tie, averaging_tie, partly_recorded, regression_tie, variables_used
from singleworld.causal.missingness.standardising import Remedy, by_weights, find_remedy, remedied_formula
from singleworld.causal.separation import separates
from singleworld.causal.study import DataAtHand, Effect
from singleworld.core.problems import invalid
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Nodes, members
from singleworld.questions.framework import estimands
from singleworld.questions.framework.effects import as_if_complete
from singleworld.questions.framework.estimands import Estimand
from singleworld.questions.framework.formulas import effect_formula
from singleworld.questions.framework.parts import Assumption, Assumptions
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.reasons import spelled
from singleworld.questions.wording.recovery_findings import recovery_finding

_MOST_SETS = 50
_AS_DRAWN = Assumption("missingness", "Missing values: whether a value is recorded has only the causes in the graph.")
_SAMPLED = Assumption(
    "population-data",
    "Prevalence: the rows are weighted to `prevalence`, which is taken as exact for their population.",
)


def with_missing(query: Query, effect: Effect, whole: Estimand, is_chosen: bool, at_hand: Nodes) -> Estimand:
    """`whole` is the estimand had every value been recorded."""
    data, adjust = effect.data, whole.covariates
    if not (whole.finding.holds and (partial := whole.variables(query) & partly_recorded(data))):
        return whole
    if query["censoring"]:
        raise invalid(
            f"An estimate cannot allow for both censoring and the missing values of {query.listed(partial)}. If loss "
            "to follow-up only hides the outcome, drop `[censoring]` and mark the outcome as in `Y [missing=R]`."
        )
    at_hand |= data.indicators(at_hand)  # the empty cells tell
    modelled, hindrance = None, ""
    if adjust is not None and whole.front_door:
        used = variables_used(effect, adjust) | whole.later
        remedy = by_weights(effect.dag, replace(data, latent=_unseen(effect, at_hand)), used)
        modelled = replace(whole, remedy=remedy) if remedy else None
        tie = _lasting_tie(effect, used)
        hindrance = f"No weights were found for the complete rows: {spelled(query, tie.path)} is open." if tie else ""
    elif adjust is not None:
        sets = [it for it in (adjust, *_other_sets(effect, at_hand)) if not it & ~at_hand] if is_chosen else [adjust]
        modelled = next(_remedied(query, effect, sets, at_hand), None)
        hindrance = "" if modelled else _hindrance(query, effect, adjust, at_hand)
    if not is_chosen and not whole.front_door:
        if not modelled:
            raise invalid(f"{hindrance} Omit `adjust` and any terms to search for another formula.")
        return modelled
    if modelled and query.graph.disputes and not whole.front_door:  # what is right with every edge is right with any
        return modelled
    finding = recovery_finding(query, effect)
    if modelled and whole.front_door:
        modelled = replace(modelled, finding=finding) if finding.holds else None
    exact = Estimand(finding, modelled=modelled, hindrance=hindrance)
    is_evaluable = finding.holds and not exact.variables(query) & ~at_hand
    return exact if is_evaluable or not modelled else modelled


def of_known_prevalence(query: Query, effect: Effect) -> Nodes:
    if "prevalence" not in query.fields:
        return NOTHING
    if not effect.data.generalises or effect.data.population_data.bit_count() != 1:
        raise invalid(
            "`prevalence` carries a selected sample to its population. Mark the selection in the graph, leave `target` "
            "as `population`, and name in `population_data` the one variable whose prevalence it is."
        )
    return effect.data.population_data


def with_prevalence(query: Query, effect: Effect, adjust: Nodes | None, at_hand: Nodes) -> Estimand | None:
    """By adjustment, in rows that are weighted to the population. None if that does not undo the selection."""
    data, known = effect.data, effect.data.population_data
    everyone = effect.from_data(DataAtHand(latent=data.latent | data.selected))
    adjust = find_minimal_set(everyone, allowed=at_hand) if adjust is None else adjust
    if adjust is None or data.indicators(used := variables_used(effect, adjust) | known):
        return None
    if not separates(effect.dag, used & ~known, data.selected, known):
        return None
    return _estimand(query, effect, estimands.adjusted(query, everyone, adjust), Remedy(sampled_on=known))


def _unseen(effect: Effect, at_hand: Nodes) -> Nodes:
    return effect.data.latent | effect.dag.nodes & ~(at_hand | effect.data.selected)


def _other_sets(effect: Effect, at_hand: Nodes) -> Iterator[Nodes]:
    """A cause of both the outcome and the gaps may help, though it confounds nothing."""
    whole = as_if_complete(effect)
    yield from islice(minimal_sets(whole, NOTHING, at_hand), _MOST_SETS)
    for allowed in (at_hand & ~partly_recorded(effect.data), at_hand):
        if (widest := find_set(whole, NOTHING, allowed & ~effect.data.indicators(at_hand))) is not None:
            yield widest


def _remedied(query: Query, effect: Effect, sets: list[Nodes], at_hand: Nodes) -> Iterator[Estimand]:
    """The rows of the sample are all that a remedy has, so it takes no population data."""
    seen = effect.from_data(replace(effect.data, latent=_unseen(effect, at_hand), population_data=NOTHING))
    whole = as_if_complete(effect.from_data(replace(effect.data, population_data=NOTHING)))
    for adjust in sets:
        if is_admissible(whole, adjust) and (remedy := find_remedy(seen, adjust)):
            yield _estimand(query, effect, estimands.adjusted(query, whole, adjust), remedy)


def _estimand(query: Query, effect: Effect, adjusted: Estimand, remedy: Remedy) -> Estimand:
    ones = {node: node for node in members(remedy.kept | remedy.predicted)}
    formula = effect_formula(query, remedied_formula(effect, adjusted.covariates or NOTHING, remedy), ones=ones)
    assumptions = Assumptions([*adjusted.finding.assumptions, _SAMPLED if remedy.sampled_on else _AS_DRAWN])
    return replace(adjusted, finding=replace(adjusted.finding, formula=formula, assumptions=assumptions), remedy=remedy)


def _lasting_tie(effect: Effect, used: Nodes) -> Tie | None:
    return imputation_tie(effect.dag, effect.data, used | best_predictors(effect.dag, effect.data, used))


def _hindrance(query: Query, effect: Effect, adjust: Nodes, at_hand: Nodes) -> str:
    """Why neither the complete rows nor weights will do for this set."""
    used, adjusting = variables_used(effect, adjust), f"Adjusting for {query.listed(adjust) or 'nothing'}"
    tie = regression_tie(effect, adjust) or averaging_tie(effect, adjust)
    if not tie:
        return f"{adjusting} needs both population data and partly recorded variables."
    biased = f"{adjusting} in the complete rows is biased, as the path {spelled(query, tie.path)} is open."
    remedy = by_weights(effect.dag, effect.data, used)
    if remedy and (absent := remedy.variables & ~at_hand):
        return f"{biased} Weights would undo that, but `data` has no column for {query.listed(absent)}."
    lasting = _lasting_tie(effect, used)
    why = f": no fully recorded variable blocks {spelled(query, lasting.path)}" if lasting else ""
    return f"{biased} No weights were found that undo it{why}."
