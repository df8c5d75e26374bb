"""The changes that an editor asks for. Where a field names a variable, it may name a series, or `LDL[0..5]`."""

from typing import Literal, TypeAlias

from singleworld.core.shapes import UNSET, Struct, UnsetType
from singleworld.graph.shapes import EdgeKind

Role: TypeAlias = Literal["treatments", "outcomes", "adjust", "selected", "latent", "censoring", "competing"]
Position: TypeAlias = tuple[float, float]


class _Edit(Struct, frozen=True, tag_field="op", forbid_unknown_fields=True):
    pass


class AddVariable(_Edit, frozen=True, tag="add-variable"):
    """In a template, the name `LDL[t]` adds a series. The template's own letter may stand for `t`."""

    name: str
    pos: Position | None = None


class Rename(_Edit, frozen=True, tag="rename"):
    name: str
    to: str


class RemoveVariable(_Edit, frozen=True, tag="remove-variable"):
    name: str


class Move(_Edit, frozen=True, tag="move"):
    positions: dict[str, Position]


class ForgetPositions(_Edit, frozen=True, tag="forget-positions"):
    pass


class SetMark(_Edit, frozen=True, tag="mark"):
    name: str
    mark: Role
    on: bool


class NoteVariable(_Edit, frozen=True, tag="note-variable"):
    """An empty text removes the note."""

    name: str
    label: str | UnsetType = UNSET
    rationale: str | UnsetType = UNSET
    missing: str | UnsetType = UNSET


class EdgeEdit(_Edit, frozen=True):
    """An end may have an index, as `LDL[t-1]` has. A bare series is `[t]` in a new edge, and otherwise every time."""

    source: str
    target: str
    kind: EdgeKind = EdgeKind.DIRECTED


class AddEdge(EdgeEdit, frozen=True, tag="add-edge"):
    pass


class RemoveEdge(EdgeEdit, frozen=True, tag="remove-edge"):
    pass


class Reverse(EdgeEdit, frozen=True, tag="reverse"):
    pass


class NoteEdge(EdgeEdit, frozen=True, tag="note-edge"):
    """An empty text removes the note."""

    label: str | UnsetType = UNSET
    rationale: str | UnsetType = UNSET
    disputed: bool | str | UnsetType = UNSET


class ConfirmDirection(_Edit, frozen=True, tag="confirm-direction"):
    """The arrows of a matrix that does not say which way they run are right as they were read."""


Edit: TypeAlias = (
    AddVariable
    | Rename
    | RemoveVariable
    | Move
    | ForgetPositions
    | SetMark
    | NoteVariable
    | AddEdge
    | RemoveEdge
    | Reverse
    | NoteEdge
    | ConfirmDirection
)
