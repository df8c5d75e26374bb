"""An answer for people is a list of lines. Each has a type, so that a command, a report and a page can each set it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from singleworld.core.shapes import Struct
from singleworld.questions.framework.parts import Assumption, Formula, Path, Reason


class Worded(Struct, frozen=True):
    text: str

    def __str__(self) -> str:
        return self.text


class Point(Worded, frozen=True):
    """An item of a list."""

    path: Path | None = None  # that it speaks of, in the graph as drawn
    adjust: Sequence[str] | None = None  # an admissible set that it names


class Detail(Point, frozen=True):
    """It belongs to the line above."""


class Heading(Worded, frozen=True):
    """It says what the lines below are."""


class Verbatim(Worded, frozen=True):
    """A line of a script or of a graph's text."""


class ForPrograms(Worded, frozen=True):
    """It speaks of the JSON, so pages and reports leave it out."""


class Row(Struct, frozen=True):
    """A run of rows is a table, where there are tables."""

    line: str | Point  # where there are none
    cells: Mapping[str, str]  # by the column's heading
    note: str = ""  # what `line` says beyond them

    def __str__(self) -> str:
        return str(self.line)


Line: TypeAlias = str | Worded | Row | Assumption | Formula  # `str(line)` gives its words alone
ASSUMES = Heading("This assumes:")


def reason_points(reasons: Iterable[Reason]) -> Iterator[Point]:
    return (Point(reason.message, reason.witness) for reason in reasons)


def assuming(assumptions: Sequence[Assumption]) -> list[Line]:
    """Under a heading, or they would read as findings."""
    return [ASSUMES, *assumptions] if assumptions else []


def plain(line: Line) -> str:
    """As a terminal shows it."""
    if isinstance(line, Row):
        return plain(line.line)
    if isinstance(line, Detail):
        return f"  {line}"
    return f"- {line}" if isinstance(line, Point | Assumption) else str(line)
