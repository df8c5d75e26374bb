"""Why a set is not admissible and which set is, in words that a study author can paste into a review."""

from collections.abc import Callable, Iterator

from singleworld.causal.adjustment.repair import nearest_set
from singleworld.causal.adjustment.selection import best_weights, tied_to_both
from singleworld.causal.classes.amenability import ClassEffect
from singleworld.causal.classes.drawn import as_drawn, common_path, is_always_causal
from singleworld.causal.paths import Path, directed_path, open_path
from singleworld.causal.separation import region
from singleworld.causal.study import Effect
from singleworld.core.budget import check_time
from singleworld.core.problems import quoted
from singleworld.core.shapes import UNSET, replace
from singleworld.graph.nodes import NOTHING, Node, Nodes, first, has, members, only
from singleworld.questions.framework import parts
from singleworld.questions.framework.effects import odds_ratio_remedy
from singleworld.questions.framework.parts import Reason, ReasonCode, Suggestion
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.classes import unsettled_reasons

MOST_OPEN_PATHS = 5
# Each path may be as long as the graph, so past either of these the forbidden members are named together.
MOST_FORBIDDEN_PATHS = 100
MOST_FORBIDDEN_STEPS = 20_000


def reason(query: Query, code: ReasonCode, message: str, variables: Nodes, path: Path | None = None) -> Reason:
    return Reason(code, message, query.graph.named(variables), query.path(path))


def spelled(query: Query, path: Path) -> str:
    return parts.Path.of(as_drawn(query.graph, path), query.graph.names.__getitem__).brief


def reasons_against(query: Query, effect: Effect, adjust: Nodes) -> list[Reason]:
    if unsettled := [*unsettled_reasons(query, effect)]:
        return [*unsettled, *_unusable(query, effect, adjust)]
    covariates = adjust & ~(effect.treatments | effect.outcomes)
    return [
        *_unusable(query, effect, adjust),
        *_forbidden(query, effect, covariates & effect.forbidden),
        *_open_paths(query, effect, covariates),
        *selection_below(query, effect, covariates),
        *_selection_ties(query, effect, covariates),
    ]


def suggestion(
    query: Query, effect: Effect, adjust: Nodes, search: Callable[[Effect, Nodes], Nodes | None] = nearest_set
) -> Suggestion | None:
    if (nearest := search(effect, adjust)) is None:
        return None
    named = query.graph.named
    return Suggestion(named(nearest), add=named(nearest & ~adjust), remove=named(adjust & ~nearest))


def _unusable(query: Query, effect: Effect, adjust: Nodes) -> Iterator[Reason]:
    for node in members(adjust & (effect.treatments | effect.outcomes)):
        role = "a treatment" if has(effect.treatments, node) else "an outcome"
        message = f"{quoted(query.graph.names[node])} is {role}, so it cannot also be a covariate; drop it."
        yield reason(query, "treatment-or-outcome", message, only(node))
    for node in members(adjust & effect.data.latent):
        message = f"{quoted(query.graph.names[node])} is unmeasured, so it cannot be adjusted for; drop it."
        yield reason(query, "unmeasured", message, only(node))


def _forbidden(query: Query, effect: Effect, forbidden: Nodes) -> Iterator[Reason]:
    further: dict[ReasonCode, Nodes] = {}
    steps = 0
    for count, node in enumerate(members(forbidden)):
        code = _forbidden_role(effect, node)
        if count >= MOST_FORBIDDEN_PATHS or steps >= MOST_FORBIDDEN_STEPS:
            further[code] = further.get(code, NOTHING) | only(node)
            continue
        check_time()
        path, where = _place(query, effect, node)
        steps += len(path.edges)
        harm = "removes part of the effect" if code == "mediator" else "distorts the effect"
        if isinstance(effect, ClassEffect) and not is_always_causal(effect.graphs.shared, path):
            where, harm = f"{where}, if the open edges point that way", "distorts the effect whichever way they point"
        message = f"{quoted(query.graph.names[node])} {where}. Adjusting for it {harm}; drop it."
        yield reason(query, code, message, only(node), path)
    for code, nodes in further.items():
        yield reason(query, code, f"{query.listed(nodes)} lie on or below a causal path too; drop them.", nodes)


def _forbidden_role(effect: Effect, node: Node) -> ReasonCode:
    if has(effect.causal_nodes, node):
        return "mediator"
    below_outcome = effect.dag.ancestors(only(node)) & effect.outcomes & effect.causal_nodes
    return "descendant-of-outcome" if below_outcome else "descendant-of-mediator"


def _place(query: Query, effect: Effect, node: Node) -> tuple[Path, str]:
    """How a forbidden node hangs from a causal path, as a path from a treatment and in words."""
    dag, role = effect.dag, _forbidden_role(effect, node)
    if role == "mediator":
        onward = directed_path(dag, only(node), effect.outcomes, effect.causal_nodes)
    else:
        outcome = role == "descendant-of-outcome"
        sources = effect.causal_nodes & effect.outcomes if outcome else effect.causal_nodes
        onward = directed_path(dag, sources, only(node))
    start = onward.nodes[0]
    path = directed_path(dag, effect.treatments, only(start), effect.causal_nodes).then(onward)
    if role == "mediator":
        return path, f"lies on the causal path {spelled(query, path)}"
    source = f"{role.removeprefix('descendant-of-')} {quoted(query.graph.names[start])}"
    return path, f"descends from the {source} by {spelled(query, path)}"


def _open_paths(query: Query, effect: Effect, covariates: Nodes) -> Iterator[Reason]:
    """The shortest open path through each of a few first edges."""
    graph = effect.backdoor_graph
    for _ in range(MOST_OPEN_PATHS):
        path = open_path(graph, effect.treatments, effect.outcomes, covariates | effect.conditioned)
        if path and isinstance(effect, ClassEffect):
            is_only_reason = graph is effect.backdoor_graph and not covariates & effect.forbidden
            common = common_path(effect.graphs.shared, graph, effect.treatments, effect.outcomes, covariates)
            path = common or (path if is_only_reason else None)
        if path is None:
            return
        yield _open_path_reason(query, effect, covariates, path)
        start, second = only(path.nodes[0]), only(path.nodes[1])
        match path.edges[0]:
            case "->":
                graph = graph.without_arrows(start, second)
            case "<-":
                graph = graph.without_arrows(second, start)
            case _:
                graph = graph.without_bidirected(start, second)


def _open_path_reason(query: Query, effect: Effect, covariates: Nodes, path: Path) -> Reason:
    dag, text = effect.dag, spelled(query, path)
    block = f"adjusting for {blocker} would block it" if (blocker := _blocker(query, effect, path)) else ""
    if by_selection := path.colliders & ~dag.ancestors(covariates):
        openers = dag.descendants(by_selection) & effect.conditioned
        message = f"Selecting on {query.listed(openers)} opens the non-causal path {text}; "
        return reason(query, "selection", f"{message}{block or 'no usable covariate blocks it'}.", openers, path)
    if openers := dag.descendants(path.colliders) & covariates:
        message = (
            f"Adjusting for {query.listed(openers)} opens the non-causal path {text} at the "
            f"collider{'s' * (path.colliders.bit_count() > 1)} {query.listed(path.colliders)}; "
        )
        if effect.direct and openers & effect.affected & dag.ancestors(effect.outcomes):  # a mediator may have to stay
            return reason(query, "open-path", f"{message}{block or 'no usable covariate blocks it'}.", openers, path)
        message += f"dropping {'it' if openers.bit_count() == 1 else 'them'} would close it"
        return reason(query, "open-path", f"{message}{block and ', and ' + block}.", openers, path)
    if effect.direct and {*path.edges} == {"->"}:
        message = f"The indirect path {text} is open, so its part of the effect would count as direct; "
        return reason(query, "indirect-path", f"{message}{block or 'no usable covariate blocks it'}.", path.inner, path)
    message = f"The non-causal path {text} is open; {block or 'no usable covariate blocks it'}."
    return reason(query, "open-path", message, path.inner, path)


def selection_below(query: Query, effect: Effect, covariates: Nodes) -> Iterator[Reason]:
    """Selection on what lies on or below a causal path."""
    below = members(effect.conditioned & effect.forbidden)[:MOST_OPEN_PATHS]
    remedy = odds_ratio_remedy(query, effect, covariates) if below else None
    for node in below:
        descent, where = _place(query, effect, node)
        message = f"The sample is selected on {quoted(query.graph.names[node])}, which {where}. "
        if remedy:
            message += f"No adjustment undoes that for risks. {remedy}"
        else:
            message += "No adjustment undoes that; it takes unselected data or a model of the selection."
        yield reason(query, "selection", message, only(node), descent)


def _selection_ties(query: Query, effect: Effect, covariates: Nodes) -> Iterator[Reason]:
    if effect.selects_on_forbidden or not effect.data.generalises:
        return
    if found := (_tie_to_both if effect.data.odds_ratio else tie_to_outcome)(query, effect, covariates):
        yield found


def tie_to_outcome(query: Query, effect: Effect, covariates: Nodes) -> Reason | None:
    path = open_path(effect.backdoor_graph, effect.outcomes, effect.data.selected, best_weights(effect, covariates))
    if not path:
        return None
    selected = only(path.nodes[-1])
    way_out = "ask for the effect among the selected with `target: selected`"
    if blocker := _blocker(query, effect, path):
        way_out = f"adjust for {blocker} and name it in `population_data` if that is known, or {way_out}"
    message = (
        f"Selection on {query.listed(selected)} is tied to the outcome by {spelled(query, path)}, so the "
        f"sample's effect need not be the population's. To go on, {way_out}."
    )
    return replace(reason(query, "selection", message, selected), selection_path=query.path(path) or UNSET)


def _tie_to_both(query: Query, effect: Effect, covariates: Nodes) -> Reason | None:
    if not (tied := tied_to_both(effect, covariates)):
        return None
    dag, treatments, outcomes = effect.dag, effect.treatments, effect.outcomes
    held = treatments | outcomes | covariates
    tied &= region(dag, only(first(tied)), held, dag.ancestors(held | effect.data.selected))
    one = open_path(dag, treatments, tied, outcomes | covariates)
    other = open_path(dag, outcomes, tied, treatments | covariates)
    assert one
    assert other
    selected = only(one.nodes[-1]) | only(other.nodes[-1])
    blocks = [
        f"adjusting for {blocker} would block the {which}"
        for which, path in (("first", one), ("second", other))
        if (blocker := _blocker(query, effect, path))
    ]
    message = (
        f"Selection on {query.listed(selected)} is tied to the treatment by {spelled(query, one)}, and to the outcome "
        f"by {spelled(query, other)}. An odds ratio survives either tie, but not both; "
        f"{', and '.join(blocks) or 'no usable covariate blocks either'}."
    )
    return replace(reason(query, "selection", message, selected, one), selection_path=query.path(other) or UNSET)


def _blocker(query: Query, effect: Effect, path: Path) -> str | None:
    blockers = path.inner & ~path.colliders & effect.candidates
    return quoted(query.graph.names[first(blockers)]) if blockers else None
