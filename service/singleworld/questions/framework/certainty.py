"""What an answer says of disputed edges: how certain its verdict is, and which of them it hinges on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from singleworld.core.problems import joined, quoted
from singleworld.core.shapes import UNSET, JsonObject, UnsetType, doc
from singleworld.graph.shapes import Edge, EdgeKind
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.lines import Detail, Line, Point

Certainty: TypeAlias = Literal["always", "depends", "never"]
IF_REAL = " if some of the disputed edges are real"  # ends the headline of a no that depends


def certainty_of(holds: bool) -> Certainty:
    """In a graph without disputed edges."""
    return "always" if holds else "never"


@dataclass(frozen=True)
class DisputedEdge:
    source: str
    target: str
    kind: EdgeKind
    note: Annotated[str | UnsetType, doc("Why it is disputed.")] = UNSET
    dispute: Annotated[str | UnsetType, doc("The statement of edges that stand or fall together.")] = UNSET

    def __str__(self) -> str:
        return f"{self.source} {self.kind.arrow} {self.target}"


@dataclass(frozen=True, kw_only=True)
class Verdict(Answer):
    """A yes or a no, which is yes only when it holds whichever disputed edges are real."""

    certainty: Annotated[Certainty | UnsetType, doc("In how many variants it is yes.")] = UNSET
    hinges: Annotated[list[list[DisputedEdge]], doc("Each smallest set of edges that makes it no.")] = field(
        default_factory=list
    )
    more_hinges: Annotated[bool | UnsetType, doc("True if some may be unlisted.")] = UNSET

    @property
    def hinging(self) -> set[Edge]:
        return {(edge.source, edge.target, edge.kind) for hinge in self.hinges for edge in hinge}

    @property
    def is_disputed(self) -> bool:
        """Whether the graph has disputed edges."""
        return self.certainty == "depends" or ("_asked" in vars(self) and bool(self.asked.graph.disputes))

    @property
    def proviso(self) -> str:
        """What ends the headline."""
        return IF_REAL * (self.certainty == "depends")

    def dispute_lines(self) -> Iterator[Line]:
        """What to say after the headline. Without disputed edges, nothing."""
        if self.certainty == "depends":
            yield from hinge_lines(self.hinges, bool(self.more_hinges))
        elif self.is_disputed:
            yield "That holds whichever of the disputed edges are real."

    def as_dict(self) -> JsonObject:
        """The verdict itself comes first."""
        document = super().as_dict()
        verdict = next(key for key in document if key not in ("certainty", "hinges", "more_hinges"))
        return {verdict: document[verdict]} | document


def hinge_lines(hinges: list[list[DisputedEdge]], cut_short: bool) -> Iterator[Line]:
    disputes = [_by_dispute(hinge) for hinge in hinges]
    notes = {name: note for hinge in disputes for name, note in hinge.items() if note}
    if not hinges:
        yield "That depends on the disputed edges: it would be a yes without them."
    elif len(hinges) > 1 or cut_short:
        yield "That depends on the disputed edges. Any one of these makes it a no:"
        for hinge in disputes:
            own = {name: notes.pop(name) for name in hinge if name in notes}
            if len(hinge) == 1 and own:
                yield from map(Point, _noted(own))
            else:
                yield Point(joined([*hinge]) + " together" * (len(hinge) > 1))
                yield from map(Detail, _noted(own))
        if cut_short:
            yield "The list is cut short, and there may be more."
    elif len(disputes[0]) == 1:
        yield f"Only the dispute over {joined([*disputes[0]])} matters."
    else:
        yield f"Only the disputes over {joined([*disputes[0]])} matter: it is a yes if any one of them is absent."
    yield from map(Detail, _noted(notes))


def _noted(notes: dict[str, str]) -> Iterator[str]:
    return (f"{name} is disputed: {' '.join(note.split())}" for name, note in notes.items())


def _by_dispute(hinge: list[DisputedEdge]) -> dict[str, str | UnsetType]:
    """The name of each dispute, with its note."""
    return {quoted(edge.dispute or edge): edge.note for edge in hinge}
