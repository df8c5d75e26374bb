"""Whether one formula identifies an effect, whichever of the disputed edges are real."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from singleworld.causal.disputes.effects import effect_among
from singleworld.causal.disputes.hinges import largest_choices
from singleworld.causal.identification.strategies import Identified, NotIdentified, by_adjustment, identify
from singleworld.core.shapes import replace, to_json
from singleworld.graph.nodes import unite
from singleworld.graph.variants import Choice
from singleworld.questions.framework.at_hand import sources_of
from singleworld.questions.framework.effects import effect_of
from singleworld.questions.framework.parts import Assumptions
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.rivals import agree, named, rivals_of
from singleworld.questions.framework.weighing import VerdictFields
from singleworld.questions.wording import findings
from singleworld.questions.wording.effect_findings import finding_of
from singleworld.questions.wording.other_data import proof_in_words

_MOST_FORMULAS = 4


class Weighed(NamedTuple):
    finding: findings.Finding
    fields: VerdictFields


def disputed_finding(query: Query) -> Weighed:
    about = unite(map(query.nodes, ("treatments", "outcomes", "given", "selected")))
    about |= unite(it.selected for it in sources_of(query))
    weighing, among, finding, clash = agree(query, _shared, lambda it: isinstance(_result(it), Identified), about)
    if finding:
        return Weighed(finding, weighing.fields)
    if clash:
        return Weighed(_no_one_formula(query, clash), weighing.fields)
    shown = query.in_variant(weighing.shown)
    is_proven = isinstance(_result(shown), NotIdentified)
    # Without a hedge, the firm graph was only beyond our methods, which does not show that the answer is never yes.
    fields = weighing.fields if is_proven or weighing.certainty != "never" else {}
    return Weighed(_failure(shown, rivals_of(query, among)), fields)


def _result(variant: Query) -> Identified | NotIdentified | None:
    return identify(effect_of(variant), variant.nodes("given"))


def _finding(variant: Query, result: Identified | NotIdentified | None) -> findings.Finding:
    given = variant.nodes("given")
    offer_bounds = not given and not variant.whole.has_cycle
    return finding_of(variant, effect_of(variant), result, given, offer_bounds=offer_bounds)


def _failure(shown: Query, rivals: Iterator[Query]) -> findings.Finding:
    """A hedge in any variant is a proof, and that in `shown` takes the fewest disputed edges."""
    lead, *others = islice(rivals, 2)
    variants = chain([shown, lead], others, rivals)
    proofs = ((it, result) for it in variants if isinstance(result := _result(it), NotIdentified))
    witness, proof = next(proofs, (shown, None))
    if others and proof:  # a remedy for one rival may fail in another
        return findings.not_identified(witness, proof.hedge, [proof_in_words(witness, proof.proof)])
    if others:
        return findings.unknown(witness)
    largest = _result(lead)
    if proof and isinstance(largest, NotIdentified) and witness.graph.names == lead.graph.names:
        largest = replace(largest, proof=proof.proof)
    return _finding(lead, largest)


def _shared(query: Query, among: Choice) -> findings.Finding | None:
    """A set that is admissible in every variant, or else a formula that they all arrive at."""
    variants, given = query.graph.variants, query.nodes("given")
    if variants.cycle(among):
        effect = effect_among(variants, among, *query.effect, effect_of(query).data, direct=False)
        if adjusted := by_adjustment(effect, given):
            return finding_of(query, effect, adjusted, given, offer_bounds=False)
    lead = None
    for rival in rivals_of(query, among):
        if not isinstance(result := _result(rival), Identified):
            return None
        finding = _finding(rival, result)
        if lead is None:
            lead = finding
        elif not lead.formula or _essence(finding) != _essence(lead):
            return None
    return lead


def _essence(finding: findings.Finding) -> object:
    """The strategy and the formula, whatever the order of its factors and terms."""

    def unordered(value: object) -> object:
        if isinstance(value, dict):
            return sorted((key, unordered(part)) for key, part in value.items())
        return sorted(map(unordered, value), key=repr) if isinstance(value, list) else value

    formula = finding.formula
    return finding.strategy, formula and unordered(to_json([formula.tree, formula.free]))


def _no_one_formula(query: Query, clash: Choice) -> findings.Finding:
    steps = [
        f"Each graph that the disputes allow identifies the effect, but no one formula was found that is right in all "
        f"of them. Settle the direction: {named(query.graph, clash)} cannot all be real."
    ]
    for choice in islice(largest_choices(query.graph.variants, clash), _MOST_FORMULAS):
        side = query.in_variant(choice)
        if formula := _finding(side, _result(side)).formula:
            steps.append(f"With {named(query.graph, choice) or 'none'} and no other disputed edge, {formula}.")
    return findings.Finding(status="unknown", assumptions=Assumptions(), next_steps=steps)
