"""Sentences on data other than one full sample: what each source is taken to be, why they fail, and what would help."""

from collections.abc import Iterator, Sequence

from singleworld.causal.formula.expressions import Expression, probabilities
from singleworld.causal.identification.districts import Hedge
from singleworld.causal.identification.proofs import AcrossWorlds, Proof, Unrecorded, Unrecoverable, Unsupplied
from singleworld.causal.identification.remedies import Remedies, Remedy
from singleworld.causal.identification.selection import EffectAmongSelected
from singleworld.causal.identification.strategies import by_adjustment
from singleworld.causal.study import Effect, Source
from singleworld.core.problems import quoted
from singleworld.core.shapes import replace
from singleworld.graph.nodes import Nodes, has, only
from singleworld.questions.framework.at_hand import sources_of
from singleworld.questions.framework.effects import odds_ratio_remedy
from singleworld.questions.framework.parts import Assumption
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.findings import hedge_in_words


def source_assumptions(query: Query, sources: Sequence[Source], expression: Expression | None) -> Iterator[Assumption]:
    """For those that the formula reads."""
    used = {it.source for it in probabilities(expression)} if expression else {it.name for it in sources}
    for source in (it for it in sources if it.name in used):
        name, altered = quoted(source.name), source.differs | source.randomized
        but = f" but {query.listed(altered)}" if altered else ""
        yield Assumption(
            "transport", f"In {name}, every variable{but} arises from its causes as it does in the target population."
        )
        if source.randomized:
            yield Assumption(
                "randomization", f"In {name}, {query.listed(source.randomized)} came from a lottery and nothing else."
            )
        if source.selected:
            yield Assumption(
                "selection",
                f"Selection: {name} holds the units with {query.listed(source.selected)} equal to 1, and no others.",
            )
    if len(used) > 1:
        yield Assumption(
            "same-measures",
            "The sources define and measure each variable in the same way, and each covers all the values at which "
            "the formula reads it.",
        )


def proof_in_words(query: Query, proof: Proof) -> str:
    disagree = "Models that fit the same data disagree on the effect."
    match proof:
        case Hedge():
            return hedge_in_words(query, proof, "the effect")
        case AcrossWorlds(obstacle):
            if isinstance(obstacle, Hedge):
                return hedge_in_words(query, obstacle, "the effect among the selected")
            return (
                f"Who is selected depends on the treatment that they got. The effect among them needs "
                f"{query.listed(obstacle.district)} under that treatment and under another at once, which no data "
                f"show. {disagree}"
            )
        case Unrecorded(nodes):
            return f"No source records {query.listed(nodes)}. {disagree}"
        case Unsupplied(district):
            reasons = [_why_not(query, it, proof) for it in sources_of(query)]
            return (
                f"The effect depends on how {_arising(query, district)} in the target population, and no source "
                f"shows that: {'; '.join(reasons)}. {disagree}"
            )
        case Unrecoverable(nodes, selection):
            name = query.listed(only(selection))
            if has(nodes, selection):
                return f"{name} affects the outcome, and the data never show what happens where it is not 1. {disagree}"
            return (
                f"The effect depends on how {_arising(query, nodes)} in the whole population, and selection on "
                f"{name} distorts that in a way that the data cannot undo. {disagree}"
            )


def _arising(query: Query, nodes: Nodes) -> str:
    return f"{query.listed(nodes)} arise{'s' * (nodes.bit_count() == 1)}"


def _why_not(query: Query, source: Source, proof: Unsupplied) -> str:
    name = quoted(source.name)
    if hedge := proof.hedges.get(source.name):
        tied = query.listed(hedge.within & ~hedge.district)
        return f"in {name}, hidden causes tie {query.listed(hedge.district)} to {tied}"
    if assigned := source.randomized & proof.district:
        return f"{name} randomized {query.listed(assigned)}"
    if differs := source.differs & proof.district:
        return f"in {name}, {query.listed(differs)} may arise differently"
    return f"in {name}, an unrecorded cause of {query.listed(proof.district)} may arise differently"


def remedies(query: Query, effect: Effect, given: Nodes, name_the_gap: bool = False) -> Iterator[str]:
    """`name_the_gap` is for where no proof has said what the sources lack."""
    if effect.data.sources:
        search = Remedies(effect, given)
        if name_the_gap and search.lacking:
            yield f"What is lacking is how {_arising(query, search.lacking)} in the target population."
        yield from (_remedy(query, it) for it in search.for_sources())
    elif effect.data.generalises:
        yield from _against_selection(query, effect, given)


def _remedy(query: Query, remedy: Remedy) -> str:
    measured = query.listed(remedy.measure & ~remedy.randomize)
    if remedy.source:
        return f"Measuring {measured} in {quoted(remedy.source)} too would identify it."
    if remedy.randomize:
        return (
            f"A trial in the target population that randomizes {query.listed(remedy.randomize)} and measures "
            f"{measured} would identify it."
        )
    return f"A sample of the target population that measures {measured} would identify it."


def _against_selection(query: Query, effect: Effect, given: Nodes) -> Iterator[str]:
    if more := Remedies(effect, given).population_data():
        yield f"`population_data` on {query.listed(more | effect.data.population_data)} would identify the effect."
    among = effect.from_data(replace(effect.data, among_selected=True))
    if by_adjustment(among, given) or EffectAmongSelected(among, given).is_identified():
        yield "The effect among the selected is identified: ask with `target: selected`."
    if not given and (remedy := odds_ratio_remedy(query, effect)):
        yield remedy
