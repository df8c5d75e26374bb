"""Is the effect identified, and by what formula?"""

from collections.abc import Iterator
from dataclasses import dataclass

from singleworld.causal.classes.amenability import ClassEffect
from singleworld.causal.identification.strategies import is_identified
from singleworld.core.shapes import UNSET
from singleworld.questions.framework.at_hand import SourcesField
from singleworld.questions.framework.certainty import Verdict, certainty_of
from singleworld.questions.framework.disputed_effects import disputed_finding
from singleworld.questions.framework.effects import effect_of, turns_on_formula
from singleworld.questions.framework.lines import Line
from singleworld.questions.framework.pictures import PICTURE_TYPES, Drawable
from singleworld.questions.framework.prompts import Topic, always, never, prompted
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.requests import SelectionRequest
from singleworld.questions.wording import findings
from singleworld.questions.wording.class_findings import class_finding
from singleworld.questions.wording.effect_findings import effect_finding
from singleworld.questions.wording.recovery_findings import recovery_finding


class IdentificationRequest(SelectionRequest, Drawable):
    given = prompted(
        Variables("A condition under the intervention: the answer is then `P(Y(a) | Z(a))`."),
        "Within levels of",
        "The effect among units with given values of these, under the intervention.",
        first=never,
    )
    sources = SourcesField(first=always)


@dataclass(frozen=True, kw_only=True)
class IdentificationAnswer(findings.Finding, Verdict):
    def lines(self) -> Iterator[Line]:
        headline, *rest = self.described("The effect")
        if self.status == "not-identified":
            headline = f"The effect is not identified{self.proviso}."
        yield from (headline, *(self.dispute_lines() if self.certainty else ()), *rest)


def solve(query: Query) -> IdentificationAnswer:
    effect = effect_of(query)
    query.require_disjoint("treatments", "outcomes", "given", "selected")
    query.require_measured("given")
    if query.graph.disputes and not query.missing:
        finding, fields = disputed_finding(query)
        return IdentificationAnswer(**vars(finding), **fields)
    if isinstance(effect, ClassEffect) and not query.missing:
        finding = class_finding(query, effect, query.nodes("given"))
        return IdentificationAnswer(**vars(finding), certainty="always" if finding.holds else UNSET)
    finding = (recovery_finding if query.missing else effect_finding)(query, effect, query.nodes("given"))
    certainty = UNSET if finding.status == "unknown" else certainty_of(finding.holds)
    return IdentificationAnswer(**vars(finding), certainty=certainty)


def decide(query: Query) -> bool:
    return solve(query).holds is True if query["given"] or turns_on_formula(query) else is_identified(effect_of(query))


QUESTION = Question(
    name="identification",
    summary="Is the effect identified?",
    title="Is there any way to learn the effect?",
    topic=Topic.IDENTIFYING,
    description=(
        "From one sample, selected or not, or from several `sources`. Gives the simplest strategy that works, its "
        "formula and its assumptions; or the proof that there is none, and what would help."
    ),
    request=IdentificationRequest,
    answer=IdentificationAnswer,
    solve=solve,
    decide=decide,
    media_types=PICTURE_TYPES,
    example={"treatments": ["A"], "outcomes": ["Y"], "latent": ["L"]},
    claimable=True,
    allows_for_missing=True,
    allows_for_classes=True,
    allows_for_disputes=True,
)
