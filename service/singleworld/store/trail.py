"""What a piece of work has read from the database, so that one can tell later whether it would read the same."""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any, NamedTuple, Self, TypeAlias

from sqlalchemy import Select

Statement: TypeAlias = Select[*tuple[Any, ...]]
Row: TypeAlias = tuple[Any, ...]


class Lookup(NamedTuple):
    """At most one row, of plain text and numbers, whose first column is never null."""

    statement: Statement  # built once, as its SQL is kept
    values: Mapping[str, object]


class Trail:
    """A `with` block that notes each lookup and what it found."""

    def __init__(self) -> None:
        self.found: list[tuple[Lookup, Row | None]] = []
        self.is_whole = True  # the database was used for nothing else

    def __enter__(self) -> Self:
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_current: ContextVar[Trail | None] = ContextVar("trail", default=None)


def note_lookup(lookup: Lookup, row: Row | None) -> None:
    if trail := _current.get():
        trail.found.append((lookup, row))


def note_other_use() -> None:
    if trail := _current.get():
        trail.is_whole = False
