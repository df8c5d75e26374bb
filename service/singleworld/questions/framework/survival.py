"""Whether an adjustment set stays admissible in every DAG of an equivalence class."""

from dataclasses import dataclass
from typing import Annotated, Self

from singleworld.causal.adjustment.criterion import is_admissible
from singleworld.causal.classes.amenability import ClassEffect
from singleworld.causal.classes.equivalence import Arrow, deciding_arrows, failing_member, reversible_arrows
from singleworld.causal.classes.marks import Marks
from singleworld.causal.classes.members import Members
from singleworld.causal.study import Effect
from singleworld.core.shapes import doc
from singleworld.graph.nodes import has
from singleworld.questions.framework.effects import effect_of
from singleworld.questions.framework.parts import Reason, Suggestion
from singleworld.questions.framework.query import Query
from singleworld.questions.wording.reasons import reasons_against, suggestion


@dataclass(frozen=True)
class DrawnArrow:
    source: str
    target: str

    @classmethod
    def of(cls, query: Query, arrow: Arrow) -> Self:
        return cls(*(query.graph.names[end] for end in arrow))

    def __str__(self) -> str:
        return f"{self.source} -> {self.target}"


@dataclass(frozen=True)
class Failure:
    turned: Annotated[list[DrawnArrow], doc("Turn these, and the set fails. Empty if it fails as drawn.")]
    reasons: Annotated[list[Reason], doc("Why it then fails.")]
    settled_by: Annotated[list[DrawnArrow], doc("It survives if these are `certain`. Empty if it fails as drawn.")]
    suggestion: Annotated[Suggestion | None, doc("A set that survives, if any does.")]


def failure_of(query: Query, as_drawn: Marks, shared: Marks) -> Failure | None:
    """None if the query's set survives."""
    drawn, adjust = effect_of(query), query.nodes("adjust")

    def in_class(narrowed: Marks) -> Effect:
        return ClassEffect(Members(narrowed, as_drawn, drawn.dag, hides_causes=False), *query.effect, drawn.data)

    def survives(narrowed: Marks) -> bool:
        return is_admissible(in_class(narrowed), adjust)

    if survives(shared):
        return None
    repair = suggestion(query, in_class(shared), adjust)
    if not is_admissible(drawn, adjust):
        return Failure([], reasons_against(query, drawn, adjust), [], repair)
    member = failing_member(shared, survives)
    turned = [(tail, head) for tail, head in reversible_arrows(shared) if has(member.parents[tail], head)]
    settling = deciding_arrows(shared, drawn.treatments, survives)  # with all of those, the effect is amenable
    return Failure(
        turned=[DrawnArrow.of(query, it) for it in turned],
        reasons=reasons_against(query, Effect(member, *query.effect, drawn.data), adjust),
        settled_by=[DrawnArrow.of(query, it) for it in settling],
        suggestion=repair,
    )
