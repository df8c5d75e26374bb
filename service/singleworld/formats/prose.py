"""A document for people, in no particular markup. Every string in it is plain text, which a renderer must escape."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, attempt
from singleworld.core.shapes import Struct
from singleworld.formats.equations import Formula

_QUOTED = regex("`([^`]+)`")
_UNDRAWN = {
    "too-large": "The drawing is left out, because the graph is larger than this service draws.",
    "layout-failed": "The drawing is left out, because Graphviz failed. Tell whoever runs this service.",
}


class Code(Struct, frozen=True):
    """A name, a path or a hash."""

    text: str


class Name(Code, frozen=True):
    """A variable, for a writer that can set its time as a subscript."""

    stem: str
    index: str = ""


class Blank(Struct, frozen=True):
    """What only a study's authors know."""

    wanted: str

    @property
    def text(self) -> str:
        return f"[Authors to complete: {self.wanted}]"


Span: TypeAlias = str | Code | Blank
Line: TypeAlias = Sequence[Span]  # a bare string is a line too


class Paragraph(Struct, frozen=True):
    line: Line


class Bullets(Struct, frozen=True):
    items: Sequence[Line]


class Table(Struct, frozen=True):
    headings: Sequence[str]
    rows: Sequence[Sequence[Line]]
    caption: str = ""
    names_rows: bool = False  # whether the first column holds headings


class Equation(Struct, frozen=True):
    formula: Formula
    selected: Sequence[str] = ()  # those of its query, on which every probability is conditional


class Figure(Struct, frozen=True):
    draw: Callable[[], list[str]]  # gives SVG for each page that it takes
    caption: str
    in_markdown: bool = True

    def parts(self) -> list[tuple[str, str]] | Paragraph:
        """Each with its caption, or else what is printed in their place."""
        if isinstance(found := attempt(self.draw), Problem):
            return Paragraph(_UNDRAWN.get(found.code, "The drawing is left out, because it took too long to lay out."))
        if len(found) == 1:
            return [(found[0], self.caption)]
        return [(svg, f"{self.caption} Part {number} of {len(found)}.") for number, svg in enumerate(found, 1)]


class Section(Struct, frozen=True):
    title: Line
    blocks: Sequence["Block"]


Block: TypeAlias = Paragraph | Bullets | Table | Equation | Figure | Section


def each_span(line: Line) -> Sequence[Span]:
    return [line] if isinstance(line, str) else line


def words(line: Line) -> str:
    return "".join(span if isinstance(span, str) else span.text for span in each_span(line))


def sentence(message: str) -> list[Span]:
    """One of the engine's messages, which have names between backticks."""
    return [Code(part) if index % 2 else part for index, part in enumerate(_QUOTED.split(message))]


def codes(names: Iterable[str]) -> list[Span]:
    spans: list[Span] = [span for name in names for span in (", ", Code(name))]
    return spans[1:]
