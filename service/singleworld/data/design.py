"""What a row stands for: one unit, several, or one of several records of a unit. A likely sign is never passed over."""

import re
from collections.abc import Collection
from math import prod
from typing import Literal, TypeAlias, get_args

from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, ambiguous, quoted
from singleworld.data.sources import Cells, Source

Part: TypeAlias = Literal["counts", "weights", "cluster"]
PARTS: tuple[Part, ...] = get_args(Part)

_LARGEST_GRID = 1000
_PEOPLE = "(?:people|persons?|patients?|subjects?|participants?|individuals?|respondents?|units?|obs|observations)"
_HEADINGS: dict[Part, re.Pattern[str]] = {
    "counts": regex(
        rf"n|nn|num|number|(?:row )?counts?|freq|frequency|fw(?:eight|gt)?|total|size|"
        rf"(?:n|num|no|number) ?(?:of )?{_PEOPLE}"
    ),
    "weights": regex(
        r"(?:(?:sampl(?:e|ing)|samp|survey|svy|design|final|fnl|case|person|per|pop|analysis|norm|ip|ipt|[pasi]) ?)?"
        r"(?:w|wt|wts|wgt|weights?)|wt(?:mec|int)\w+|wtss\w*|pspwght|dweight"
    ),
    "cluster": regex(
        rf"(?:.+ )?id|id .+|(?:p|u|sub|subj|usubj|pat|hh|study) ?id|"
        rf"{_PEOPLE} ?(?:id|no|nr|number)?|cluster|psu|seqn|mrn"
    ),
}
_WORD_ENDS = regex(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_DOUBTS: dict[Part, str] = {
    "counts": "may say how many units each row stands for",
    "weights": "may hold sampling weights",
    "cluster": "has repeated ids, so the rows may not be independent",
}


def doubt(part: Part, heading: str) -> Problem:
    name = quoted(heading)
    return ambiguous(
        f'The column {name} of `data` {_DOUBTS[part]}. If so, name it in `{part}`. If not, use `{part}: ""`.',
    )


def named_like(part: Part, heading: str) -> bool:
    return bool(_HEADINGS[part].fullmatch(_WORD_ENDS.sub(" ", heading[:100]).strip().lower()))


def would_matter(part: Part, cells: Cells) -> bool:
    """Whether the answer would differ, were this column that part of the design."""
    distinct = cells.unique()
    if part == "cluster":
        return 1 < len(distinct) < len(cells)
    some = {str(cell).strip() for cell in distinct[:100].to_pylist()}
    return any(cell[:1].isdecimal() for cell in some) and (
        len(some) > 1 or (part == "counts" and not some & {"1", "1.0"})
    )


def beside_a_grid(source: Source, rows: int, spare: Collection[int]) -> int | None:
    """In any language, a frequency table is a column of whole numbers beside each combination of the rest, once."""
    if not spare or not 4 <= rows <= _LARGEST_GRID or len(source.headings) > 20:
        return None
    read = source.read(range(len(source.headings)))
    columns = [[str(cell).strip().removesuffix(".0") for cell in cells.to_pylist()] for cells in read]
    numbered = [*map(str, range(1, rows + 1))]
    serial = {place for place in spare if columns[place] == numbered or not source.headings[place]}
    for place in sorted({*spare} - serial):
        others = [cells for at, cells in enumerate(columns) if at != place and at not in serial]
        is_grid = len({*zip(*others, strict=True)}) == rows >= prod(len({*cells}) for cells in others) / 2
        counts = all(map(str.isdecimal, columns[place])) and {*columns[place]} - {"0", "1"}
        if is_grid and counts and not named_like("cluster", source.headings[place]):
            return place
    return None
