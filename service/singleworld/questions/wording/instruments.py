"""What selection does to instruments: whose effect they speak of, and the paths that spoil them."""

from collections.abc import Iterator
from itertools import islice

from singleworld.causal.instruments import find_instruments, needed_for_population
from singleworld.causal.paths import open_path
from singleworld.causal.study import DataAtHand, Effect
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Nodes, gather, has, only
from singleworld.questions.framework.parts import Assumption, Reason
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.reasons import MOST_OPEN_PATHS, reason, selection_below, spelled, tie_to_outcome


def selection_assumption(query: Query, effect: Effect) -> Iterator[Assumption]:
    if not (selected := effect.data.selected):
        return
    whose = "The instruments speak of the effect among them, which need not be the population's."
    if effect.data.generalises:
        weighted = ", once the strata are weighted by the population data" * (needed_for_population(effect) != NOTHING)
        whose = (
            f"Their average effect is the population's{weighted}. The effect among compliers is that among the "
            "sample's compliers."
        )
    yield Assumption(
        "selection", f"Selection: the sample holds the units with {query.listed(selected)} equal to 1. {whose}"
    )


def selection_reasons(query: Query, effect: Effect, given: Nodes | None) -> list[Reason]:
    """Why variables that would be instruments in unselected data are not listed."""
    if effect.selects_on_forbidden:
        return [*selection_below(query, effect, NOTHING)]
    in_sample = effect.from_data(replace(effect.data, among_selected=True))
    covariates = needed_for_population(effect) if given is None else given
    usable = effect.candidates & ~effect.affected
    tie = effect.data.generalises and tie_to_outcome(query, effect, usable if covariates is None else covariates)
    ties = [tie] if tie and any(find_instruments(in_sample, given)) else []
    return [*ties, *islice(_spoiled(query, in_sample, given), MOST_OPEN_PATHS)]


def _spoiled(query: Query, effect: Effect, given: Nodes | None) -> Iterator[Reason]:
    selected, graph = effect.data.selected, effect.backdoor_graph
    unselected = effect.from_data(DataAtHand(latent=effect.data.latent | selected))
    kept = gather(node for node, _ in find_instruments(effect, given))
    for node, needs in find_instruments(unselected, given):
        if has(kept, node) or not (path := open_path(graph, only(node), effect.outcomes, needs | selected)):
            continue
        openers = graph.descendants(path.colliders) & selected
        message = (
            f"{query.listed(only(node))} would be an instrument in unselected data, but selecting on "
            f"{query.listed(openers)} opens the path {spelled(query, path)}."
        )
        yield reason(query, "selection", message, only(node), path)
