"""From a query to the effect that it asks about."""

from collections.abc import Iterator

from singleworld.causal.adjustment.criterion import find_minimal_set, find_set, is_admissible
from singleworld.causal.disputes.effects import effect_among
from singleworld.causal.study import Effect
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Nodes
from singleworld.questions.framework.at_hand import data_at_hand
from singleworld.questions.framework.classes import class_effect
from singleworld.questions.framework.query import Query


def effect_of(query: Query, direct: bool = False) -> Effect:
    """Check the roles, and warn of what makes the effect other than it seems."""
    query.require_disjoint("treatments", "outcomes", "selected")
    query.require_measured("treatments", "outcomes")
    if "adjust" in query.fields:
        query.require_disjoint("adjust", "selected")
    data = data_at_hand(query)
    if query.graph.graph_class:
        effect: Effect = class_effect(query, data)
    elif query.graph.disputes:
        effect = effect_among(query.graph.variants, query.graph.variants.every, *query.effect, data, direct)
    else:
        effect = Effect(query.graph.dag, query.nodes("treatments"), query.nodes("outcomes"), data, direct)
    if unaffected := effect.outcomes & ~effect.affected:
        warn_of_no_effect(query, effect.treatments, unaffected)
    elif direct and not effect.widest.causal_nodes:
        query.warn(
            "no-direct-effect",
            f"No arrow leads from {query.listed(effect.treatments)} to {query.listed(effect.outcomes)}, "
            "so the graph already assumes that the direct effect is zero.",
        )
    warn_of_late_selection(query, effect.widest.affected)
    return effect


def turns_on_formula(query: Query) -> bool:
    """Whether the effect counts as identified only once a formula is found."""
    return bool(query.graph.disputes or query.graph.graph_class or query.missing)


def warn_of_late_selection(query: Query, affected: Nodes) -> None:
    if query.among_selected and (late := query.nodes("selected") & affected):
        query.warn(
            "selection-after-treatment",
            f"Treatment affects {query.listed(late)}. This is the effect among those who were in fact "
            "selected, not among those who would be under any treatment (the survivor average effect).",
        )


def as_if_complete(effect: Effect) -> Effect:
    return effect.from_data(replace(effect.data, missing=())) if effect.data.missing else effect


def warn_of_no_effect(query: Query, treatments: Nodes, outcomes: Nodes) -> None:
    """Only of those outcomes that no disputed edge could connect either."""
    if (whole := query.whole).disputes:
        reached = whole.variants.widest.descendants(whole.nodes(query.graph.named(treatments)))
        if not (outcomes := outcomes & ~query.graph.nodes(whole.named(reached))):
            return
    query.warn(
        "no-causal-path",
        f"No causal path leads from {query.listed(treatments)} to {query.listed(outcomes)}, "
        "so the graph already assumes that this effect is zero.",
    )


def selection_remedies(query: Query, effect: Effect) -> Iterator[str]:
    """Where no set is admissible for the population, what other data, target or measure would give one."""
    if not effect.data.generalises:
        return
    risks = replace(effect.data, odds_ratio=False)
    informed = effect.from_data(replace(risks, population_data=effect.dag.nodes))
    if effect.data.odds_ratio and find_set(effect.from_data(risks)) is not None:
        yield "Risks are identified by adjustment: ask with `measure: risk`."
    elif (adjust := find_minimal_set(informed)) is not None:
        what = "risks, with `measure: risk`" if effect.data.odds_ratio else "the effect"
        yield f"`population_data` on {query.listed(adjust)} would identify {what}."
    if find_set(effect.from_data(replace(effect.data, among_selected=True))) is not None:
        yield "The effect among the selected is identified: ask with `target: selected`."
    if remedy := odds_ratio_remedy(query, effect):
        yield remedy


def odds_ratio_remedy(query: Query, effect: Effect, preferred: Nodes = NOTHING) -> str | None:
    """Where risks were asked for, a set that gives the population's odds ratio; `preferred`, if it does."""
    if effect.data.odds_ratio or not effect.data.generalises or effect.data.missing or effect.data.sources:
        return None
    if (effect.treatments, effect.outcomes) != query.effect or effect.outcomes & ~effect.affected:
        return None
    data, graph = replace(effect.data, odds_ratio=True), query.graph
    if graph is not query.whole:  # one variant cannot speak for the others
        return None
    odds = (
        effect_among(graph.variants, graph.variants.every, effect.treatments, effect.outcomes, data, direct=False)
        if graph.disputes
        else effect.from_data(data)
    )
    if (adjust := preferred if is_admissible(odds, preferred) else find_minimal_set(odds)) is None:
        return None
    strata = f" within strata of {query.listed(adjust)}" if adjust else ""
    return f"The odds ratio{strata} survives the selection: ask `admissibility` with `measure: odds-ratio`."
