"""How each tool writes edges into a matrix, and how a file can say which tool it is from."""

import re
from enum import Enum
from typing import TypeAlias

from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, listed, quoted
from singleworld.formats.readers.common.classes import STATED, Stated
from singleworld.formats.readers.common.tokens import edge_written
from singleworld.formats.table import NUMBER
from singleworld.graph import Draft

Entries: TypeAlias = dict[tuple[str, str], str]  # the cells other than 0, by row and column


class Coding(Enum):
    """How a matrix writes A -> B. The value is its `graph_format`."""

    ROWS = "matrix"  # [A, B] is not 0
    BNLEARN = "bnlearn"  # the same, in `amat()`; an undirected edge has both entries
    PCALG = "pcalg"  # `amat.cpdag` is bnlearn's transposed; in `amat.pag`, [A, B] is 2 and [B, A] is 3
    CAUSAL_LEARN = "causal-learn"  # [B, A] is 1 and [A, B] is -1: `G.graph`


# The number for a tail, an arrowhead and a circle. pcalg means the end at the column, and causal-learn that at the row.
ENDS = {Coding.PCALG: {3: "-", 2: ">", 1: "o"}, Coding.CAUSAL_LEARN: {-1: "-", 1: ">", 2: "o"}}
PCALG_HEADING = regex(
    r"^.{0,9}Adjacency\sMatrix\s.amat.\s\(\d++\sx\s\d++\)\sof\stype\s.(cpdag|pag).:[^\S\n]*+$", re.MULTILINE
)
_CORNER = regex(rf"(bnlearn|pcalg|causal-learn)(?: ({'|'.join(STATED)}))?")


def named_in(corner: str) -> tuple[Coding | None, Stated]:
    """A corner cell such as `pcalg pag`."""
    found = _CORNER.fullmatch(corner.lower())
    return (Coding(found[1]), STATED.get(found[2])) if found else (None, None)


def numbers(*cells: str) -> set[float]:
    written = (cell.replace(",", ".").replace("\u2212", "-") if NUMBER.fullmatch(cell) else "1" for cell in cells)
    return {*map(float, written)}


def marked_pair(entries: Entries) -> tuple[str, str] | None:
    """Two variables with an entry each way, other than the two 1s of an undirected edge."""
    mutual = (pair for pair in entries if pair[0] != pair[1] and pair[::-1] in entries)
    return next((pair for pair in mutual if numbers(entries[pair], entries[pair[::-1]]) != {1}), None)


def read_marks(entries: Entries, coding: Coding, draft: Draft) -> None:
    ends: dict[float, str] = {float(number): end for number, end in ENDS[coding].items()}
    for (row, column), cell in entries.items():
        if (column, row) not in entries or row == column:
            raise ambiguous(
                f"{coding.value} marks both ends of an edge here, but {quoted(row)} and {quoted(column)} have one "
                "entry. If this is a matrix of coefficients, as from a LiNGAM, write just `to/from` in the corner "
                "cell, and send no `graph_format`."
            )
        here, there = (ends.get(numbers(it).pop()) for it in (cell, entries[column, row]))
        if not (here and there):
            raise ambiguous(
                f"The entries for {listed((row, column))} are {listed((cell, entries[column, row]))}, but "
                f"{coding.value} marks a tail, an arrowhead and a circle with {listed(map(str, ENDS[coding]))}. Check "
                "which tool wrote the matrix."
            )
        at_row, at_column = (there, here) if coding is Coding.PCALG else (here, there)
        draft.edge(*edge_written(row, f"{at_row.replace('>', '<')}-{at_column}", column))
