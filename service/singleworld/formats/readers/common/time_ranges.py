"""The line `for t in 0..23 months`, which makes a text a template, and the indices that follow names in one."""

import re
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import quoted
from singleworld.core.series import LAST_TIME
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.formats.readers.common.tokens import COMMENT, STRING
from singleworld.graph.document import TIME_UNIT
from singleworld.graph.indices import INDEX

_GAP = r"[^\S\n]*+"
_OPENING = rf"for(?![\w.]){_GAP}\(?{_GAP}(?:each |all )?(?P<letter>[^\W\d]\w*+){_GAP}(?:(?:in|from)\b|[=∈])"
_TIME = r"[0-9]{1,30}+"
_LINE = regex(
    rf"{_OPENING}{_GAP}\[?(?P<first>{_TIME}){_GAP}(?:,? ?(?:\.{{2,3}}|…),?|[-–:]|to|through){_GAP}(?P<last>{_TIME})"
    rf'[\])]?{_GAP}(?:(?!do\b)(?P<unit>{TIME_UNIT.pattern})|"(?P<exact>{TIME_UNIT.pattern})")?{_GAP}'
    r"(?::|do\b|(?=[\n;{}#]|//|/\*|\Z))",
    re.I,
)
_OUTSIDE_NOTES = regex(rf'(?:^|[;{{]){_GAP}(?P<line>{_OPENING})|{COMMENT}|{STRING}|/\*.*|".*', re.I | re.M | re.S)
_BRACKET = regex(r"\[[^\[\]\n]{1,60}+\]")
_SIGNS = str.maketrans({"−": "-", "–": "-", "≤": "<=", "≥": ">=", ":": "..", "\xa0": "", " ": ""})

OPENING_LINE = regex(_OPENING, re.I)


class TimeRange(NamedTuple):
    letter: str
    times: range
    unit: str | None


def find_opening(text: str) -> re.Match[str] | None:
    """The start of the first `for` line."""
    for found in _OUTSIDE_NOTES.finditer(text) if "for" in text.lower() else ():
        check_time()
        if found["line"] and (len(found["letter"]) == 1 or is_used(found["letter"], text)):
            return OPENING_LINE.match(text, found.start("line"))
    return None


def is_used(letter: str, text: str) -> bool:
    return bool(re.search(rf"\[[ <>=≤≥]*+(?:{letter}\b|[0-9])", text, re.I))


def read_range(text: str, start: int) -> tuple[TimeRange, int]:
    """The range that starts here, and where it ends."""
    if not (found := _LINE.match(text, start)):
        raise syntax_error_at(
            "a `for` line gives the first and the last time as whole numbers from 0, and may add a unit. Write it on "
            "a line of its own, as in `for t in 0..23` or `for t in 0..23 months`.",
            text,
            start,
        )
    first, last = int(found["first"]), int(found["last"])
    if first > last:
        message = f"the times run backwards. Write {quoted(f'{last}..{first}')}."
        raise syntax_error_at(message, text, found.start("first"))
    if first > LAST_TIME:
        raise syntax_error_at(f"times run from 0 to {LAST_TIME:,}.", text, found.start("first"))
    unit = found["exact"] or (found["unit"] and singular(found["unit"]))
    return TimeRange(found["letter"].lower(), range(first, min(last, 2 * LAST_TIME) + 1), unit), found.end()


def singular(unit: str) -> str:
    return re.sub(r"(?<=..[^su])s$", "", re.sub(r"(?<=..)ies$", "y", unit.lower()))


def index_at(text: str, start: int, letter: str = "t") -> tuple[str, int] | None:
    """The index that starts here, spelt as `Index.of` takes it, and where it ends."""
    if not (found := _BRACKET.match(text, start)):
        return None
    index = re.sub(r"[^\W\d]\w*+", lambda word: "t" if word[0].lower() == letter else "?", found[0]).translate(_SIGNS)
    return (index, found.end()) if re.fullmatch(INDEX, index) else None
