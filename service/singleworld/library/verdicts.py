"""The verdicts that programs ask for by the million, without reasons or an answer around them."""

from collections.abc import Mapping
from typing import Literal

from marshmallow import ValidationError

from singleworld.causal.identification.strategies import is_identified
from singleworld.causal.missingness.sets import is_usable
from singleworld.causal.separation import separates
from singleworld.core.budget import Budget
from singleworld.core.problems import invalid, listed
from singleworld.core.validation import name_list
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import NOTHING, Nodes
from singleworld.library.graph import GraphSource, Names, compiled
from singleworld.questions import question_named
from singleworld.questions.framework.classes import dag_for_separation
from singleworld.questions.framework.direction import require_confirmed
from singleworld.questions.framework.effects import turns_on_formula
from singleworld.questions.framework.measures import Measured, measured_effect
from singleworld.questions.framework.missing import require_judgeable
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.requests import Request, SelectionRequest
from singleworld.questions.framework.uncertainty import naming_open_directions
from singleworld.questions.framework.weighing import weigh_paths
from singleworld.questions.wording.classes import warn_if_unsettled


def separated(graph: GraphSource, x: Names, y: Names, given: Names = ()) -> bool:
    """Whether `given` d-separates `x` from `y`. It is about the whole population: selected marks are not applied.

    With disputed edges, it is true only if that is so whichever of them are real.
    """
    read = compiled(graph)
    if read.direction_assumed:
        require_confirmed(read, NOTHING, NOTHING)
    if read.marks["censoring"] or read.marks["competing"]:
        Query(read, Request, {}).refuse_events()
    one, other, held = _nodes(read, x, "`x`"), _nodes(read, y, "`y`"), _nodes(read, given, "`given`")
    if not (one and other):
        raise invalid("`x` and `y` must each name at least one variable.")
    if shared := one & other | (one | other) & held:
        raise invalid(f"{listed(read.named(shared))} is in two of `x`, `y` and `given`. Keep it in one.")
    if read.has_cycle:
        with Budget(), naming_open_directions(read):
            return weigh_paths(read, lambda dag: separates(dag, one, other, held), explain=False).holds
    return separates(dag_for_separation(read), one, other, held)


class _EffectRequest(SelectionRequest, Measured):
    pass


class Effect:
    """An effect, prepared once for verdicts, such as those on many sets. The arguments are those of `admissibility`."""

    def __init__(
        self,
        graph: GraphSource,
        treatments: Names | None = None,
        outcomes: Names | None = None,
        *,
        latent: Names | None = None,
        selected: Names | None = None,
        censoring: Names | None = None,
        competing: Names | None = None,
        missing: Mapping[str, str] | None = None,
        population_data: Names | None = None,
        target: Literal["population", "selected"] = "population",
        effect: Literal["total", "direct"] = "total",
        measure: Literal["risk", "odds-ratio"] = "risk",
    ) -> None:
        fields = {
            "treatments": treatments,
            "outcomes": outcomes,
            "effect": effect,
            "measure": measure,
            "latent": latent,
            "missing": missing,
            "selected": selected,
        }
        fields |= {"censoring": censoring, "competing": competing, "population_data": population_data, "target": target}
        with Budget():
            self._graph = compiled(graph)
            query = Query(self._graph, _EffectRequest, {key: it for key, it in fields.items() if it is not None})
            if self._graph.direction_assumed:
                require_confirmed(self._graph, *query.effect)
            query.refuse_events()
            self._effect = measured_effect(query)
            require_judgeable(query, self._effect)
            warn_if_unsettled(query, self._effect)
        self._query, self.warnings = query, tuple(query.warnings)

    def admissible(self, adjust: Names) -> bool:
        """Whether adjusting for exactly these variables gives the effect, whichever disputed edges are real."""
        nodes = _nodes(self._graph, adjust, "`adjust`")
        if selected := nodes & self._effect.data.selected:
            raise invalid(f"{listed(self._graph.named(selected))} cannot be in both `adjust` and `selected`.")
        if self._effect.rivals:
            with Budget(), naming_open_directions(self._graph):
                return is_usable(self._effect, nodes)
        return is_usable(self._effect, nodes)

    def identified(self) -> bool:
        """Whether some formula is known to give the effect, by adjustment or otherwise: `identification(...).holds`."""
        if self._effect.direct or self._effect.data.odds_ratio:
            raise invalid(
                "`identified` is about the total effect on risks or means. Leave out `effect` and `measure`, or ask "
                "`adjustment_sets` whether any set gives this one."
            )
        graph, query = self._graph, self._query
        with Budget():
            if turns_on_formula(query):
                fields = {key: query[key] for key in query.stated - {"effect", "measure"}}
                return bool(question_named("identification").ask(graph, fields).holds)
            return is_identified(self._effect)

    def __repr__(self) -> str:
        named = self._graph.named
        return f"<Effect of {', '.join(named(self._effect.treatments))} on {', '.join(named(self._effect.outcomes))}>"


def _nodes(graph: CompiledGraph, names: Names, where: str) -> Nodes:
    plain = [names] if isinstance(names, str) else names
    if isinstance(plain, (list, tuple)) and (known := graph.known_nodes(plain)) is not None:
        return known
    try:
        return graph.nodes(name_list(names), where)
    except ValidationError:
        raise invalid(f"{where} must be a name or a list of names.") from None
