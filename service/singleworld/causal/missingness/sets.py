"""Adjustment sets whose formula can be filled in from what is recorded (after Mohan and Pearl 2021).

Each probability of the formula is taken in the rows that record its own variables, with the fully recorded ones
first: Σ P(y | a, age, bmi, R=1) P(bmi | age, R=1) P(age). A set is usable when it is admissible and every such term
is the same in those rows as in the whole sample.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf

from singleworld.causal.adjustment.cheapest import cheapest_set, total_cost
from singleworld.causal.adjustment.criterion import adjustment_formula, find_minimal_set, find_set, is_admissible
from singleworld.causal.adjustment.listing import Part, all_sets, lacking_a_member, minimal_sets, search_parts
from singleworld.causal.adjustment.optimal import Optimal, optimal_set
from singleworld.causal.adjustment.repair import nearest_set
from singleworld.causal.classes.amenability import ClassEffect
from singleworld.causal.formula.algebra import Algebra
from singleworld.causal.formula.expressions import Expression, Prob, probabilities, product, rewritten
from singleworld.causal.missingness.rows import (
    Tie,
    indicators,
    is_of_sample,
    partly_recorded,
    regression_tie,
    tie,
    variables_used,
)
from singleworld.causal.paths import Path
from singleworld.causal.separation import minimal_separator
from singleworld.causal.study import Effect
from singleworld.core.budget import check_time
from singleworld.core.shapes import replace
from singleworld.graph.nodes import EVERYTHING, NOTHING, Node, Nodes, first, gather, members, only

_MOST_TRIED = 200  # sets, for a suggestion, which must not cost the verdict its time


def lacks_values(effect: Effect, adjust: Nodes) -> bool:
    return bool(effect.data.missing and indicators(effect.data, variables_used(effect, adjust)))


def can_judge(effect: Effect) -> bool:
    """Not where directions are open, as what an indicator depends on is then open too; nor for an odds ratio."""
    return not (effect.rivals or isinstance(effect, ClassEffect) or effect.data.odds_ratio)


def recorded_formula(effect: Effect, adjust: Nodes) -> tuple[Expression, dict[Node, Node]]:
    """The formula of a usable set, and the copies in it that stand for an indicator at 1."""
    data, algebra = effect.data, Algebra(effect.dag)
    ones = {node: algebra.copy(node) for node in members(indicators(data, variables_used(effect, adjust)))}

    def recorded(term: Prob, _: Nodes) -> Prob:
        held = members(indicators(data, term.free)) if is_of_sample(term, data) else []
        return replace(term, given=term.given | gather(ones[node] for node in held))

    formula = rewritten(_split_formula(effect, adjust), recorded) if ones else adjustment_formula(effect, adjust)
    return formula, algebra.copies


def _split_formula(effect: Effect, adjust: Nodes) -> Expression:
    """The adjustment formula, with no term that would drop more rows than it must."""
    partial = partly_recorded(effect.data)

    def split(term: Prob, _: Nodes) -> Expression:
        if not is_of_sample(term, effect.data):
            return term
        full = term.of & ~partial
        return product(replace(term, of=term.of & partial, given=term.given | full), replace(term, of=full))

    return rewritten(adjustment_formula(effect, adjust), split)


def formula_tie(effect: Effect, adjust: Nodes) -> Tie | None:
    """For an admissible set. None if the recorded rows give every term of its formula."""
    if not lacks_values(effect, adjust):
        return None
    if effect.direct:  # a coefficient is not averaged
        return regression_tie(effect, adjust)
    dag, data = effect.dag, effect.data
    terms = (it for it in probabilities(_split_formula(effect, adjust)) if is_of_sample(it, data))
    return next(filter(None, (tie(dag, data, it.of, it.given, indicators(data, it.free)) for it in terms)), None)


def is_usable(effect: Effect, adjust: Nodes) -> bool:
    return is_admissible(effect, adjust) and not (effect.data.missing and formula_tie(effect, adjust))


def minimal_usable_sets(effect: Effect, include: Nodes, allowed: Nodes) -> Iterator[Nodes]:
    """The usable sets that hold `include` and need each further member."""
    if not effect.data.missing:
        yield from minimal_sets(effect, include, allowed)
        return

    def solve(part: Part) -> Nodes | None:
        found = _usable_set(effect, *part)
        return None if found is None else _shrunk(effect, include, found)

    seen = set[Nodes]()
    for adjust in search_parts((include, _promising(effect, include, allowed)), solve, lacking_a_member):
        if adjust not in seen:
            seen.add(adjust)
            yield adjust


def find_usable_set(effect: Effect, include: Nodes = NOTHING, allowed: Nodes = EVERYTHING) -> Nodes | None:
    if not effect.data.missing:
        return find_set(effect, include, allowed)
    return next(minimal_usable_sets(effect, include, allowed), None)


def all_usable_sets(effect: Effect, include: Nodes, allowed: Nodes) -> Iterator[Nodes]:
    if not effect.data.missing:
        yield from all_sets(effect, include, allowed)
    elif find_usable_set(effect, include, allowed) is not None:
        found = all_sets(effect, include, _promising(effect, include, allowed))
        yield from (adjust for adjust in found if not formula_tie(effect, adjust))


def cheapest_usable_set(effect: Effect, include: Nodes, allowed: Nodes, costs: Mapping[Node, Fraction]) -> Nodes | None:
    if (cheapest := cheapest_set(effect, include, allowed, costs)) is None or not formula_tie(effect, cheapest):
        return cheapest
    return min(
        minimal_usable_sets(effect, include, allowed), key=lambda adjust: total_cost(adjust, costs), default=None
    )


def precise_usable_set(effect: Effect, include: Nodes, allowed: Nodes) -> Optimal | None:
    """The optimal set, or that of the fully recorded variables, or any. Lost rows cost precision, so none is sure."""
    if (optimal := optimal_set(effect, include, allowed)) is None or not lacks_values(effect, optimal.adjust):
        return optimal
    for found in (optimal, optimal_set(effect, include, allowed & ~partly_recorded(effect.data))):
        if found and not formula_tie(effect, found.adjust):
            return Optimal(found.adjust, guaranteed=False)
    adjust = find_usable_set(effect, include, allowed)
    return None if adjust is None else Optimal(adjust, guaranteed=False)


def nearest_usable_set(effect: Effect, adjust: Nodes) -> Nodes | None:
    """The nearest admissible set if that is usable. Otherwise one that keeps it, its recorded part, or neither."""
    if (nearest := nearest_set(effect, adjust)) is None or not lacks_values(effect, nearest):
        return nearest
    if not can_judge(effect):
        return find_minimal_set(effect, allowed=~partly_recorded(effect.data))
    if not formula_tie(effect, nearest):
        return nearest
    kept = (nearest, nearest & adjust & ~partly_recorded(effect.data), NOTHING)
    found = (_usable_set(effect, it, _promising(effect, it, EVERYTHING), _MOST_TRIED) for it in kept)
    return next((it for it in found if it is not None), None)


def _usable_set(effect: Effect, include: Nodes, allowed: Nodes, most_tried: float = inf) -> Nodes | None:
    """Depth first, and the sets that lack no value before the others."""
    pending, tried = [*dict.fromkeys([(include, allowed), (include, allowed & ~partly_recorded(effect.data))])], 0
    while pending and tried < most_tried:
        check_time()
        part = pending.pop()
        if (adjust := find_minimal_set(effect, *part)) is None or _is_hopeless(effect, *part):
            continue
        if not (found := formula_tie(effect, adjust)):
            return adjust
        tried += 1
        pending += _other_parts(effect, part, adjust, found.path)
    return None


def _other_parts(effect: Effect, part: Part, adjust: Nodes, path: Path) -> Iterator[Part]:
    """They share out the usable sets of a part in which `adjust` is tied by `path`. The most promising is last."""
    required, allowed = part
    blockers = path.inner & ~path.colliders & effect.candidates & allowed
    # A partly recorded member brings its indicator, so settling those first shows a hopeless part soonest.
    if unsettled := (adjust | blockers) & partly_recorded(effect.data) & ~required:
        node = only(first(unsettled))
        yield from ((required | node, allowed), (required, allowed & ~node))
        return
    yield from lacking_a_member(part, adjust)
    # A larger set can mend the tie only by holding a node that blocks its path.
    allowed &= ~blockers
    for blocker in map(only, members(blockers)):
        allowed |= blocker
        yield adjust | blocker, allowed


def _shrunk(effect: Effect, include: Nodes, adjust: Nodes) -> Nodes:
    """A member that no usable subset can spare is held from then on."""
    while doubtful := adjust & ~include:
        member = only(first(doubtful))
        if (smaller := _usable_set(effect, include, adjust & ~member)) is None:
            include |= member
        else:
            adjust = smaller
    return adjust


def _is_hopeless(effect: Effect, include: Nodes, allowed: Nodes) -> bool:
    """Whether a tie stays whatever else is adjusted for. It spares trying every set."""
    dag, data, used = effect.dag, effect.data, variables_used(effect, include)
    if not (held := indicators(data, used)):
        return False
    spare = allowed & effect.candidates
    if effect.outcomes.bit_count() == 1:  # of several, the fully recorded ones have a term with more rows
        given = used & ~effect.outcomes | data.selected
        if held & used or minimal_separator(dag, effect.outcomes, held, given, spare) is None:
            return True
    if effect.direct or data.population_data or not (partial := include & partly_recorded(data)):
        return False
    held, given = indicators(data, partial), include & ~partial | data.selected
    return bool(held & include) or minimal_separator(dag, partial, held, given, spare & ~partly_recorded(data)) is None


def _promising(effect: Effect, include: Nodes, allowed: Nodes) -> Nodes:
    if include & effect.barred:
        return NOTHING
    doubtful = members(partly_recorded(effect.data) & effect.candidates & allowed)
    return allowed & ~gather(node for node in doubtful if _is_hopeless(effect, include | only(node), allowed))
