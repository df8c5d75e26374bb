"""An effect from data with missing values (after Mohan and Pearl 2021).

First find a formula as if nothing were missing. Then *recover* each of its terms: rewrite it so that it reads a
variable only in rows that record it (`recorded_terms.py`). One formula may fail where another works, so several are
tried.
"""

from collections.abc import Iterator
from operator import itemgetter

from singleworld.causal.adjustment.criterion import adjustment_formula, find_minimal_set, is_admissible
from singleworld.causal.formula.algebra import FormulaTooLarge
from singleworld.causal.formula.expressions import Prob
from singleworld.causal.identification.general import FactorisedEffect
from singleworld.causal.identification.recorded_terms import Lost, RecordedTerms
from singleworld.causal.identification.strategies import Identified, NotIdentified, identify
from singleworld.causal.paths import Path, open_path
from singleworld.causal.projection import project
from singleworld.causal.separation import minimal_separator
from singleworld.causal.study import DataAtHand, Effect
from singleworld.core.budget import check_time
from singleworld.core.shapes import Struct, replace
from singleworld.graph.nodes import NOTHING, Node, Nodes, flood, grow, has, only, union


class SelfMasked(Struct):
    """A proof: where nothing else depends on anything, the unrecorded values of this outcome could be any."""

    outcome: Node
    indicator: Node


def recover(effect: Effect, given: Nodes = NOTHING) -> Identified | NotIdentified | SelfMasked | Lost:
    if failure := _self_masked(effect):
        return failure
    if isinstance(full := identify(with_full_data(effect), given), NotIdentified):
        return full
    terms, obstacle = RecordedTerms(effect.dag, effect.data), None
    asked = effect.treatments | effect.outcomes | given
    for alike in _candidates(effect, given, terms):
        recovered = []
        for found in alike:
            expression = found.expression
            result = terms.rewritten(expression, expression.free & ~asked) if expression else Lost(None)
            if isinstance(result, Lost):
                obstacle = obstacle or result.term
            else:
                recovered.append((result.size, replace(found, expression=result, ones=terms.algebra.copies)))
        if recovered:
            return min(recovered, key=itemgetter(0))[1]
    return Lost(obstacle)


def with_full_data(effect: Effect) -> Effect:
    return effect.from_data(replace(effect.data, missing=()))


def _self_masked(effect: Effect) -> SelfMasked | None:
    dag, data = effect.dag, effect.data
    for variable, indicator in data.missing:
        if has(effect.outcomes & ~data.population_data, variable) and not has(data.selected, indicator):
            one, other = (flood(dag.parents, only(it), data.latent) for it in (variable, indicator))
            if one & (other | union(dag.siblings, other)) or has(union(dag.parents, other), variable):
                return SelfMasked(variable, indicator)
    return None


def _candidates(effect: Effect, given: Nodes, terms: RecordedTerms) -> Iterator[list[Identified]]:
    """Formulas for the full data, in groups of one strategy. Those that avoid the most gaps come first."""
    data = effect.data
    spare = ~(effect.treatments | effect.outcomes | given | data.selected)
    avoided = (terms.partial | terms.indicators, terms.masked | terms.indicators, terms.partial, terms.masked, NOTHING)
    for hidden in dict.fromkeys(it & spare for it in avoided):
        known = data.population_data & ~hidden
        attempt = effect.from_data(replace(data, latent=data.latent | hidden, population_data=known, missing=()))
        if not isinstance(found := identify(attempt, given), Identified):
            continue
        others = _other_sets(attempt, data, given, found.sets[0] | given) if found.strategy == "adjustment" else ()
        yield [
            found,
            *(Identified("adjustment", adjustment_formula(attempt, it, given), [it & ~given]) for it in others),
        ]
        if not data.selected and (general := _general(attempt, given, terms.indicators & spare & ~hidden)):
            yield [general]


def _other_sets(effect: Effect, data: DataAtHand, given: Nodes, adjust: Nodes) -> Iterator[Nodes]:
    """The set nearest the treatments, and one that makes the outcome's regression right in the complete rows."""
    if data.selected:
        return
    near = find_minimal_set(effect, include=given, near_treatments=True)
    if near is not None and near != adjust:
        yield near
    held = start = adjust | effect.treatments
    while (indicators := data.indicators(held | effect.outcomes)) and not indicators & (held | effect.outcomes):
        check_time()
        wider = minimal_separator(effect.dag, indicators, effect.outcomes, held, effect.candidates)
        if wider is None:
            return
        if wider == held:
            break
        held = wider
    if held != start and is_admissible(effect, held & ~effect.treatments):
        yield held & ~effect.treatments


def _general(effect: Effect, given: Nodes, indicators: Nodes) -> Identified | None:
    """It mentions no treatment that has no effect. Indicators that act only through the treatments are set too.

    That changes no outcome, and leaves them free in the formula, which may then be read where they are 1.
    """
    dag, treatments, outcomes = effect.dag, effect.treatments, effect.outcomes
    idle = indicators & dag.ancestors(treatments) & ~flood(dag.parents, outcomes | given, ~treatments)
    target = FactorisedEffect(project(dag, effect.data.latent), treatments | idle, outcomes, given)
    if target.hedge():
        return None
    try:
        expression, averaged = target.formula()
    except FormulaTooLarge:
        return None
    return Identified("id", expression, averaged=averaged)


def obstruction(effect: Effect, term: Prob) -> Path | None:
    """A path that makes the term another in the rows that record it. That of a variable to its own indicator first."""
    dag, data = effect.dag, effect.data
    held = term.given | data.selected
    needed = data.indicators(term.free) & ~(term.free | data.selected)
    own = [(only(it.variable), only(it.indicator)) for it in data.missing if has(term.of, it.variable)]
    paths = (open_path(dag, *ends, held) for ends in (*own, (term.of, needed)) if ends[1] & needed)
    return min(filter(None, paths), key=lambda path: len(path.nodes), default=None)


def to_record(effect: Effect, given: Nodes) -> Nodes:
    """For an effect that is not recovered: a few variables without whose gaps it is. Empty if none will do."""
    data = effect.data

    def works(recorded: Nodes) -> bool:
        missing = tuple(it for it in data.missing if not has(recorded, it.variable))
        return bool(recorded) and _is_recovered(effect.from_data(replace(data, missing=missing)), given)

    terms = RecordedTerms(effect.dag, data)
    enough = next(filter(works, (terms.masked, terms.partial)), NOTHING)
    return enough and enough & ~grow(enough, lambda spare: works(enough & ~spare))


def to_measure(effect: Effect, given: Nodes) -> Nodes:
    """Likewise, a few latent variables."""
    latent = effect.data.latent

    def works(hidden: Nodes) -> bool:
        return hidden != latent and _is_recovered(effect.from_data(replace(effect.data, latent=hidden)), given)

    return latent & ~grow(latent, works) if works(NOTHING) else NOTHING


def _is_recovered(effect: Effect, given: Nodes) -> bool:
    return isinstance(recover(effect, given), Identified)
