"""Whether one formula identifies an effect, whichever of the disputed edges are real."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from singleworld.causal.adjustment.criterion import adjustment_formula, find_minimal_set, is_admissible
from singleworld.causal.disputes.hinges import largest_choices
from singleworld.causal.identification.strategies import Identified, NotIdentified, identify
from singleworld.causal.study import Effect
from singleworld.core.shapes import to_json
from singleworld.graph.nodes import Nodes, grow, unite
from singleworld.questions.framework.effects import effect_of
from singleworld.questions.framework.parts import Assumptions
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.rivals import agree, dags_of, named
from singleworld.questions.framework.weighing import VerdictFields
from singleworld.questions.wording import findings
from singleworld.questions.wording.effect_findings import finding_of

_MOST_FORMULAS = 4


class Weighed(NamedTuple):
    finding: findings.Finding
    fields: VerdictFields


def disputed_finding(query: Query) -> Weighed:
    about = unite(map(query.nodes, ("treatments", "outcomes", "given", "selected")))
    weighing, rivals, finding, clash = agree(query, _shared, lambda it: isinstance(_result(it), Identified), about)
    if finding:
        return Weighed(finding, weighing.fields)
    if clash:
        return Weighed(_no_one_formula(query, clash), weighing.fields)
    shown = query.in_variant(weighing.shown)
    is_proven = isinstance(_result(shown), NotIdentified)
    # Without a hedge, the firm graph was only beyond our methods, which does not show that the answer is never yes.
    fields = weighing.fields if is_proven or weighing.certainty != "never" else {}
    return Weighed(_failure([shown, *rivals]), fields)


def _result(variant: Query) -> Identified | NotIdentified | None:
    return identify(effect_of(variant), variant.nodes("given"))


def _finding(variant: Query, result: Identified | NotIdentified | None) -> findings.Finding:
    given = variant.nodes("given")
    offer_bounds = not given and not variant.whole.has_cycle
    return finding_of(variant, effect_of(variant), result, given, offer_bounds=offer_bounds)


def _failure(variants: list[Query]) -> findings.Finding:
    """A hedge in any variant is a proof. The first variant has the fewest edges, and the rest are the largest."""
    shown, lead, *others = variants
    proofs = ((it, result) for it in variants if isinstance(result := _result(it), NotIdentified))
    witness, proof = next(proofs, (shown, None))
    if others:  # a remedy for one of them may fail in another
        if proof:
            return findings.not_identified(
                witness, proof.hedge, [findings.hedge_in_words(witness, proof.hedge, "the effect")]
            )
        return findings.unknown(witness)
    largest = _result(lead)
    if proof and isinstance(largest, NotIdentified) and witness.graph.names is lead.graph.names:
        largest = replace(largest, hedge=proof.hedge)
    return _finding(lead, largest)


def _shared(rivals: list[Query]) -> findings.Finding | None:
    results = [*map(_result, rivals)]
    if not all(isinstance(it, Identified) for it in results):
        return None
    if rivals[1:] and (adjusted := _shared_adjustment(rivals)):
        return _finding(rivals[0], adjusted)
    lead, *others = map(_finding, rivals, results)
    return lead if all(lead.formula and _essence(it) == _essence(lead) for it in others) else None


def _shared_adjustment(rivals: list[Query]) -> Identified | None:
    """Add to one set what each rival needs, from what all of them allow, until none needs more."""
    lead, given = effect_of(rivals[0]), rivals[0].nodes("given")
    effects = [Effect(dag, lead.treatments, lead.outcomes, lead.data) for dag in dags_of(rivals)]
    if any(given & it.affected for it in effects) or (lead.data.generalises and given & ~lead.data.population_data):
        return None
    allowed = ~unite(it.barred for it in effects)

    def fails_in(adjust: Nodes) -> Effect | None:
        return next((it for it in effects if not is_admissible(it, adjust)), None)

    adjust = given
    while effect := fails_in(adjust):
        if (larger := find_minimal_set(effect, adjust, allowed)) is None:
            return None
        adjust = larger
    adjust &= ~grow(adjust & ~given, lambda spare: not fails_in(adjust & ~spare))
    return Identified("adjustment", adjustment_formula(lead, adjust, given), [adjust & ~given])


def _essence(finding: findings.Finding) -> object:
    """The strategy and the formula, whatever the order of its factors and terms."""

    def unordered(value: object) -> object:
        if isinstance(value, dict):
            return sorted((key, unordered(part)) for key, part in value.items())
        return sorted(map(unordered, value), key=repr) if isinstance(value, list) else value

    formula = finding.formula
    return finding.strategy, formula and unordered(to_json([formula.tree, formula.free]))


def _no_one_formula(query: Query, clash: Nodes) -> findings.Finding:
    steps = [
        f"Each graph that the disputes allow identifies the effect, but no one formula was found that is right in all "
        f"of them. Settle the direction: {named(query.graph, clash)} cannot all be real."
    ]
    for choice in islice(largest_choices(query.graph.variants, clash), _MOST_FORMULAS):
        side = query.in_variant(choice)
        if formula := _finding(side, _result(side)).formula:
            steps.append(f"With {named(query.graph, choice) or 'none'} and no other disputed edge, {formula}.")
    return findings.Finding(status="unknown", assumptions=Assumptions(), next_steps=steps)
