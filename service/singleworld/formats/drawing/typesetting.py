"""Names as lines of type: `a1` is an italic letter with an index, and words are upright."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple, TypeAlias

from singleworld.core.latex import LETTER
from singleworld.formats.control_characters import running
from singleworld.formats.picture import Symbol

SIZE = 15.0
LEADING = 18.0
INDEX_SCALE = 0.7
_COLUMNS, _FEW_COLUMNS = 20, 13
_MOST_LINES = 10
_BLOCK = 80
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Run(NamedTuple):
    text: str
    italic: bool = False
    lowered: bool = False
    barred: bool = False


Line: TypeAlias = list[Run]


def printable(text: str) -> str:
    return _NOT_XML.sub(" ", running(text))


def xml_text(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))


def typeset(name: str | Symbol, under: Sequence[str | Symbol] = (), narrow: bool = False) -> list[Line]:
    """`name(under)`, wrapped. What is too long for any picture ends in an ellipsis."""
    columns = _FEW_COLUMNS if narrow else _COLUMNS
    lines = _set(name, columns)
    for number, argument in enumerate(under):
        parts = _set(argument, columns)
        if number == 0:
            parts[0].insert(0, Run("("))
        parts[-1].append(Run(")" if number == len(under) - 1 else ","))
        if width(lines[-1] + parts[0]) <= columns * SIZE * 0.55:
            lines[-1] += [Run(" ")] * (number > 0) + parts.pop(0)
        lines += parts
        if len(lines) > _MOST_LINES:
            return [*lines[: _MOST_LINES - 1], [Run("…)")]]
    return lines


def typeset_list(names: Sequence[str]) -> list[Line]:
    """Several names in a narrow block, none left out."""
    lines: list[Line] = []
    for number, name in enumerate(names, 1):
        parts = _set(name)
        parts[-1] += [Run(",")] * (number < len(names))
        if lines and width(lines[-1] + parts[0]) <= _BLOCK:
            lines[-1] += [Run(" "), *parts.pop(0)]
        lines += parts
    return lines


def _set(symbol: str | Symbol, columns: int = _COLUMNS) -> list[Line]:
    name, subscript, barred = Symbol(symbol) if isinstance(symbol, str) else symbol
    lines = [[run._replace(barred=barred and not run.lowered) for run in line] for line in _wrapped(name, columns)]
    if subscript and lines[-1][-1].lowered:  # `A1` at time 3
        subscript = f"{lines[-1].pop().text},{subscript}"
    lines[-1] += [Run(subscript, lowered=True)] * bool(subscript)
    return lines


def _wrapped(name: str, columns: int) -> Iterator[Line]:
    stem = name.rstrip("'⁺")
    if len(name) <= _COLUMNS and (letter := LETTER.fullmatch(stem)):
        marks = letter[3] + name[len(stem) :].replace("'", "′")
        runs = [Run(letter[1], italic=True), Run(letter[2] or "", lowered=True), Run(marks)]
        yield [run for run in runs if run.text]
        return
    words = printable(name[: 2 * _COLUMNS * _MOST_LINES])
    # A name without spaces is broken only when it is far too long.
    columns = max(columns, min(max(map(len, words.split(" "))), _COLUMNS)) if " " in words else _COLUMNS * 3 // 2
    if len(words) > columns * _MOST_LINES // 2:  # so narrow a name would be cut short
        columns = max(columns, _COLUMNS)
    for line in textwrap.wrap(words, columns, max_lines=_MOST_LINES - 2, placeholder="…") or [" "]:
        yield [Run(line)]


def width(line: Line) -> float:
    """An estimate for a Times-like face, since the reader's fonts are not known."""
    return SIZE * sum(sum(map(_ems, run.text)) * (INDEX_SCALE if run.lowered else 1) for run in line)


@lru_cache
def _ems(character: str) -> float:
    if character in " ,.:;'′!|()[]-fijlrtI":
        return 0.33
    if character in "MW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    if character in "mw&" or character.isupper():
        return 0.74
    return 0.51 if character.isascii() else 0.6
