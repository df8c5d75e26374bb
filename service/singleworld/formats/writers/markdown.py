"""Prose as CommonMark with GitHub's tables."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator

from singleworld.causal.formula.notation import LATEX
from singleworld.core.patterns import regex
from singleworld.core.shapes import replace
from singleworld.formats.control_characters import running, visible
from singleworld.formats.equations import Formula, left_side
from singleworld.formats.prose import (
    Blank,
    Block,
    Bullets,
    Equation,
    Figure,
    Line,
    Paragraph,
    Section,
    Span,
    Table,
    each_span,
)

# Beside CommonMark's own: what GitHub and pandoc read as maths, a citation, an attribute or a bare link.
_MARKUP = regex(
    r"""
    [\\`*\[\]\#~$^@{] | :(?=//) | (?<=www)\.
    | (?<![^\W_])_ | _(?![^\W_])  # inside a word, it is no emphasis
    | <(?!(?:->?|=)?[ ]) | (?<![ -])> | &(?![ ])  # an arrow or a sign with a space is no tag, link or entity
    """,
    re.IGNORECASE | re.VERBOSE,
)
# pandoc also numbers a list as `a.`, `iv)` or `(1)`, and opens a verse with a bar, and a caption with `Table:`.
_OPENS_A_BLOCK = regex(r"^(\(?(?:\d+|[a-z]|[ivxlcdm]+)(?=[.)](?: |$))|table(?=:)|(?=[-+=:>|]))", re.IGNORECASE)
_FACTOR_TO_A_ROW = replace(
    LATEX,
    times=" \\\\\n&\\quad \\times ",
    brackets=r"\Big[{}\Big]",
    sum=lambda over, term: LATEX.sum(over, f"\\\\\n&\\quad {term}"),
)


def markdown(document: Section) -> str:
    images = list[str]()  # they come last, out of a reader's way
    return "\n\n".join([*_blocks(document, 1, Counter(), images), *images]) + "\n"


def _blocks(block: Block, depth: int, numbers: Counter[str], images: list[str]) -> Iterator[str]:
    match block:
        case Section(title, blocks):
            yield f"{'#' * depth} {_inline(title)}"
            for inner in blocks:
                yield from _blocks(inner, depth + 1, numbers, images)
        case Paragraph(line):
            yield _opening(line)
        case Bullets(items):
            yield "\n".join(f"- {_opening(item)}" for item in items)
        case Table(headings, rows, caption):
            if caption:
                yield _caption("Table", caption, numbers)
            yield "\n".join(map(_row, [headings, ["---"] * len(headings), *rows]))
        case Equation(formula):
            yield _equation(formula)
        case Figure(in_markdown=True):
            if isinstance(parts := block.parts(), Paragraph):
                yield _opening(parts.line)
                return
            for svg, caption in parts:
                label = f"figure-{len(images) + 1}"
                images.append(f"[{label}]: data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}")
                yield from (f"![][{label}]", _caption("Figure", caption, numbers))


def _caption(kind: str, caption: str, numbers: Counter[str]) -> str:
    numbers[kind] += 1
    return f"**{kind} {numbers[kind]}.** {_inline(caption)}"


def _equation(formula: Formula) -> str:
    """Overbars and products need typesetting. Any other formula reads well as text."""
    language, text = "text", visible(f"{formula.estimand} = {formula.text}")
    if formula.folded:
        rows = f"&{left_side(formula.estimand, LATEX)} = {formula.written(_FACTOR_TO_A_ROW)}"
        language, text = "math", f"\\begin{{aligned}}\n{rows}\n\\end{{aligned}}"
    fence = _fence(text, 3)
    return f"{fence}{language}\n{text}\n{fence}"


def _row(cells: Iterable[Line]) -> str:
    return "| " + " | ".join(_inline(cell).replace("|", r"\|") for cell in cells) + " |"


def _opening(line: Line) -> str:
    return _OPENS_A_BLOCK.sub(r"\1\\", _inline(line))


def _inline(line: Line) -> str:
    return "".join(map(_span, each_span(line))).strip()


def _span(span: Span) -> str:
    if isinstance(span, Blank):
        return f"**{_span(span.text)}**"
    if isinstance(span, str):
        return _MARKUP.sub(r"\\\g<0>", running(span))
    text = visible(span.text)
    fence, pad = _fence(text, 1), " " * (text != text.strip("` "))
    return f"{fence}{pad}{text}{pad}{fence}"


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
