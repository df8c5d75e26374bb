"""Does adjusting for this set give the effect?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from singleworld.causal.missingness.sets import nearest_usable_set, recorded_formula
from singleworld.causal.study import Effect
from singleworld.core.problems import listed
from singleworld.core.shapes import UNSET, doc
from singleworld.core.validation import Flag
from singleworld.graph.nodes import Nodes
from singleworld.questions.framework.certainty import Verdict
from singleworld.questions.framework.disputed_sets import effect_shown, may_descend, weigh_set
from singleworld.questions.framework.formulas import effect_formula
from singleworld.questions.framework.lines import Line, assuming, reason_points
from singleworld.questions.framework.measures import (
    MeasureAssumptions,
    Measured,
    measure_assumptions,
    measure_name,
    measured_effect,
    odds_ratio_formula,
)
from singleworld.questions.framework.missing import require_judgeable
from singleworld.questions.framework.parts import Formula, Path, Reason, Suggestion
from singleworld.questions.framework.pictures import PICTURE_TYPES, Drawable
from singleworld.questions.framework.prompts import Topic, never, prompted
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.requests import AdjustedRequest
from singleworld.questions.wording.missing import ASK_MISSINGNESS, TERM_BY_TERM, formula_reasons
from singleworld.questions.wording.reasons import reasons_against, suggestion


class AdmissibilityRequest(AdjustedRequest, Measured, Drawable):
    explain = prompted(
        Flag("False gives only the verdict: no reasons, formula or suggestion.", default=True),
        "Give the reasons",
        when=never,
    )


@dataclass(frozen=True)
class AdmissibilityAnswer(Verdict):
    admissible: Annotated[bool, doc("Whether adjusting for the set gives the effect in every model of the graph.")]
    backdoor: Annotated[bool, doc("Whether it is admissible and no member descends from a treatment.")]
    reasons: Annotated[list[Reason], doc("Why not.")]
    formula: Annotated[Formula | None, doc("The adjustment formula, if the set is admissible for a total effect.")]
    suggestion: Annotated[Suggestion | None, doc("Null if the set is admissible, or if no measured set is.")]
    assumptions: MeasureAssumptions = UNSET

    @property
    def holds(self) -> bool:
        return self.admissible

    @property
    def paths(self) -> list[Path]:
        return [reason.witness for reason in self.reasons if reason.witness]

    def lines(self) -> Iterator[Line]:
        query = self.query
        yield (
            f"Adjusting for {listed(query['adjust']) or 'nothing'} is {'' if self.admissible else 'not '}"
            f"admissible for the {measure_name(query)} of {listed(query['treatments'])} on {listed(query['outcomes'])}"
            f"{self.proviso}."
        )
        yield from self.dispute_lines()
        yield from reason_points(self.reasons)
        if self.formula:
            yield self.formula
            yield from [TERM_BY_TERM] * any(it.value is not UNSET for it in self.formula.free)
        elif self.suggestion and self.certainty == "depends":
            yield _settling(self.suggestion)
        elif self.suggestion:
            yield f"Adjust for {listed(self.suggestion.adjust, most=999) or 'nothing'} instead."
        elif query["explain"] and not self.admissible:
            where = " for all sides of the disputes" * self.is_disputed
            if any(reason.code == "not-amenable" for reason in self.reasons):
                where = " in every graph that this one stands for"
            if query.get("missing"):  # the search is then bounded
                yield f"No set was found that is admissible{where} with these missing values. {ASK_MISSINGNESS}."
            else:
                yield f"No set of measured variables is admissible{where}."
        if self.admissible or query["measure"] == "risk":
            yield from assuming(self.assumptions or ())


def _settling(suggestion: Suggestion) -> str:
    if not suggestion.remove:
        return f"Adjusting for {listed(suggestion.add, most=999)} as well would settle it."
    return f"Adjusting for {listed(suggestion.adjust, most=999) or 'nothing'} instead would settle it."


def _judged(query: Query) -> tuple[Effect, Nodes]:
    effect, adjust = measured_effect(query), query.nodes("adjust")
    require_judgeable(query, effect, adjust)
    return effect, adjust


def decide(query: Query) -> bool:
    return weigh_set(query.graph, *_judged(query), explain=False).holds


def solve(query: Query) -> AdmissibilityAnswer:
    effect, adjust = _judged(query)
    weighing = weigh_set(query.graph, effect, adjust, query["explain"])
    admissible = weighing.holds
    explains_yes, explains_no = query["explain"] and admissible, query["explain"] and not admissible
    return AdmissibilityAnswer(
        admissible=admissible,
        backdoor=admissible and not may_descend(query.graph, effect, adjust),
        reasons=_reasons(query, effect_shown(weighing, effect, adjust), adjust) if explains_no else [],
        formula=_formula(query, effect, adjust) if explains_yes else None,
        suggestion=suggestion(query, effect, adjust, nearest_usable_set) if explains_no else None,
        assumptions=measure_assumptions(query),
        **weighing.fields,
    )


def _reasons(query: Query, effect: Effect, adjust: Nodes) -> list[Reason]:
    return formula_reasons(query, effect, adjust) or reasons_against(query, effect, adjust)


def _formula(query: Query, effect: Effect, adjust: Nodes) -> Formula | None:
    if effect.data.odds_ratio:
        return odds_ratio_formula(query, effect, adjust)
    if effect.direct:
        return None
    expression, ones = recorded_formula(effect, adjust)
    return effect_formula(query, expression, ones=ones)


QUESTION = Question(
    name="admissibility",
    summary="Is this adjustment set admissible?",
    title="Is my adjustment set enough?",
    topic=Topic.ADJUSTING,
    description=(
        "Applies the complete adjustment criterion. A yes comes with its formula. A no is not an error, and "
        "comes with its reasons, their paths and the nearest admissible set."
    ),
    request=AdmissibilityRequest,
    answer=AdmissibilityAnswer,
    solve=solve,
    decide=decide,
    media_types=PICTURE_TYPES,
    example={"treatments": ["A"], "outcomes": ["Y"], "adjust": ["L"]},
    claimable=True,
    allows_for_missing=True,
    allows_for_classes=True,
    allows_for_disputes=True,
)
