"""What should I adjust for?"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from marshmallow import fields, validate

from singleworld.causal.adjustment.cheapest import total_cost
from singleworld.causal.adjustment.criterion import find_set
from singleworld.causal.missingness.sets import (
    all_usable_sets,
    cheapest_usable_set,
    minimal_usable_sets,
    precise_usable_set,
)
from singleworld.causal.study import Effect
from singleworld.core.problems import invalid, listed
from singleworld.core.shapes import UNSET, UnsetType, doc, replace
from singleworld.core.validation import Choice, about
from singleworld.graph.nodes import Nodes
from singleworld.questions.framework.certainty import Verdict
from singleworld.questions.framework.disputed_sets import weigh_search
from singleworld.questions.framework.effects import selection_remedies
from singleworld.questions.framework.lines import Line, Point, assuming, reason_points
from singleworld.questions.framework.listing import limit_on, up_to
from singleworld.questions.framework.measures import MeasureAssumptions, Measured, measure_assumptions, measured_effect
from singleworld.questions.framework.missing import require_judgeable
from singleworld.questions.framework.parts import Reason
from singleworld.questions.framework.prompts import Box, Entries, Menu, Topic, chosen, prompted
from singleworld.questions.framework.query import Query, Variables, by_member
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.requests import SelectionRequest
from singleworld.questions.framework.weighing import Weighing
from singleworld.questions.wording.classes import unsettled_reasons, what_to_settle
from singleworld.questions.wording.missing import TERM_BY_TERM, why_none_is_usable


class AdjustmentSetsRequest(SelectionRequest, Measured):
    kind = prompted(
        Choice(
            "Sets that need every member, every set, the one of least variance, or the cheapest.",
            ["minimal", "all", "optimal", "min-cost"],
        ),
        "Which sets",
        control=Menu(
            {
                "minimal": "Those that need every member",
                "all": "All of them",
                "optimal": "The most precise",
                "min-cost": "The cheapest",
            }
        ),
    )
    include = prompted(Variables("Variables that every set must hold."), "Must hold")
    exclude = prompted(Variables("Variables that no set may hold."), "Must not hold")  # type: ignore[assignment]
    costs = prompted(
        fields.Dict(
            fields.String(),
            fields.Float(validate=validate.Range(0, 1e15)),
            load_default=dict,
            metadata=about("For `min-cost`: what each variable costs to measure. The others cost 1."),
        ),
        "Cost of measuring",
        "A variable with no cost here costs 1.",
        Entries(Box("number", "1")),
        when=chosen("kind", "min-cost"),
    )
    limit = limit_on("sets")


@dataclass(frozen=True)
class AdjustmentSetsAnswer(Verdict):
    complete: Annotated[bool, doc("False when the list was cut short, by `limit` or by the time budget.")]
    sets: Annotated[list[list[str]], doc("Smallest first. `[]`: no set is admissible. `[[]]`: adjust for nothing.")]
    summary: Annotated[str, doc("Which of these it is, in words.")]
    guaranteed: Annotated[bool | UnsetType, doc("`optimal`: whether no allowed set has a smaller variance.")] = UNSET
    cost: Annotated[float | UnsetType, doc("`min-cost`: the total cost of the set.")] = UNSET
    reasons: Annotated[list[Reason] | UnsetType, doc("The edges to settle, if a class admits no set.")] = UNSET
    assumptions: MeasureAssumptions = UNSET

    @property
    def holds(self) -> bool:
        return bool(self.sets)

    def lines(self) -> Iterator[Line]:
        yield self.summary
        if not self.sets:
            yield from self.dispute_lines()
        elif self.is_disputed:
            yield "Only a set that is admissible whichever disputed edges are real is counted."
        yield from (Point(listed(names, most=len(names)) or "(nothing)", adjust=names) for names in self.sets)
        used = {*self.query["treatments"], *self.query["outcomes"]}.union(*self.sets)
        if self.sets and self.query["effect"] == "total" and not used.isdisjoint(self.query.get("missing", ())):
            yield TERM_BY_TERM
        yield from reason_points(self.reasons or ())
        if self.sets or self.query["measure"] == "risk":
            yield from assuming(self.assumptions or ())


def solve(query: Query) -> AdjustmentSetsAnswer:
    effect = measured_effect(query)
    require_judgeable(query, effect, ~query.nodes("exclude"))
    query.require_disjoint("include", "exclude")
    query.require_disjoint("include", "selected")
    if query["costs"] and query["kind"] != "min-cost":
        raise invalid("`costs` count only with `kind: min-cost`. Add that, or leave them out.")
    if effect.data.odds_ratio and query["kind"] == "optimal":
        raise invalid(
            "No set is optimal for `measure: odds-ratio`: each has an odds ratio of its own, so their variances "
            "cannot be compared. Ask for `kind: minimal`."
        )
    search = {"minimal": _listed, "all": _listed, "optimal": _optimal, "min-cost": _cheapest}[query["kind"]]
    include, allowed = query.nodes("include"), ~query.nodes("exclude")
    found = search(query, effect, include, allowed)
    weighing = weigh_search(query.graph, effect, include, allowed, found is not None)
    if found is None:
        guaranteed = False if query["kind"] == "optimal" else UNSET
        summary, reasons = _why_none(query, effect, weighing), [*unsettled_reasons(query, effect)] or UNSET
        found = AdjustmentSetsAnswer(complete=True, sets=[], summary=summary, guaranteed=guaranteed, reasons=reasons)
    elif not found.sets[0]:
        found = replace(found, summary=f"Adjust for nothing: the empty set is admissible. {found.summary}")
    return replace(found, assumptions=measure_assumptions(query), **weighing.fields)


def _listed(query: Query, effect: Effect, include: Nodes, allowed: Nodes) -> AdjustmentSetsAnswer | None:
    search, noun = (
        (minimal_usable_sets, "minimal admissible set")
        if query["kind"] == "minimal"
        else (all_usable_sets, "admissible set")
    )
    sets, cut = up_to(query["limit"], map(query.graph.named, search(effect, include, allowed)))
    if not sets:
        return None
    sets.sort(key=lambda names: (len(names), names))
    whole = f"There is one {noun}." if len(sets) == 1 else f"There are {len(sets):,} {noun}s, and all are listed."
    return AdjustmentSetsAnswer(complete=not cut, sets=sets, summary=cut or whole)


def _optimal(query: Query, effect: Effect, include: Nodes, allowed: Nodes) -> AdjustmentSetsAnswer | None:
    if (optimal := precise_usable_set(effect, include, allowed)) is None:
        return None
    assurance = "and no other gives" if optimal.guaranteed else "but it is not guaranteed that no other gives"
    return AdjustmentSetsAnswer(
        complete=True,
        sets=[query.graph.named(optimal.adjust)],
        summary=f"This set is admissible, {assurance} a smaller asymptotic variance.",
        guaranteed=optimal.guaranteed,
    )


def _cheapest(query: Query, effect: Effect, include: Nodes, allowed: Nodes) -> AdjustmentSetsAnswer | None:
    query.fields["costs"] = dict(sorted(query["costs"].items()))
    stated = by_member(query.graph, query["costs"], "`costs`")
    costs = {query.graph.numbers[name]: Fraction(str(cost)) for name, cost in stated.items()}
    if (cheapest := cheapest_usable_set(effect, include, allowed, costs)) is None:
        return None
    cost = float(total_cost(cheapest, costs))
    summary = f"This is the cheapest admissible set; it costs {cost:,.15g}."
    return AdjustmentSetsAnswer(complete=True, sets=[query.graph.named(cheapest)], summary=summary, cost=cost)


def _why_none(query: Query, effect: Effect, weighing: Weighing) -> str:
    if advice := what_to_settle(query, effect) or why_none_is_usable(query, effect):
        return advice
    if find_set(effect) is None:
        none = "No admissible set exists" + " for all sides of the disputes" * (weighing.certainty == "depends")
        none += ": whichever measured variables are adjusted for, bias can remain."
        return " ".join([none, *selection_remedies(query, effect)])
    if barred := query.nodes("include") & (effect.barred | (effect.rivals or effect).forbidden):
        return f"No admissible set holds {query.listed(barred)}, though other sets exist. Take it out of `include`."
    return "No admissible set meets `include` and `exclude`, though other sets exist."


QUESTION = Question(
    name="adjustment-sets",
    summary="Which sets can be adjusted for?",
    topic=Topic.ADJUSTING,
    description="Lists minimal or all admissible sets lazily, or finds the optimal or the cheapest one.",
    request=AdjustmentSetsRequest,
    answer=AdjustmentSetsAnswer,
    solve=solve,
    example={"treatments": ["A"], "outcomes": ["Y"], "kind": "minimal"},
    allows_for_missing=True,
    allows_for_classes=True,
    allows_for_disputes=True,
)
