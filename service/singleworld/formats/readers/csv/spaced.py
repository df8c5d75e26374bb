"""Tables split by spaces, as R and pandas print them and as `write.table` saves them."""

import re

from singleworld.core.patterns import regex
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.formats.readers.csv import edges, matrix
from singleworld.formats.readers.csv.doubts import ARROW
from singleworld.formats.table import SAMPLE_CHARACTERS, SAMPLE_ROWS, Row, Table, all_rows, first_rows

_OUTPUT_PREFIX = regex(r"^(?:##|#>) ", re.MULTILINE)  # of knitr and reprex
_POSITION = regex(r"\[(?:(\d+),|,(\d+))\]")  # what R prints for a row or column without a name
_QUOTED = regex(r'"[^"\n]*+"')
_OTHER_SYNTAX = regex(r"[,;|\t{=]")


def recognises(text: str) -> bool:
    start = _plain(text[:SAMPLE_CHARACTERS])
    rows = first_rows(start, " ")
    header = edges.find_header(rows)
    body = [row for row in rows if row.line > header.line] if header else [*filter(_ends_in_entries, rows)]
    if len(body) < (1 if header else 2):
        return False
    lines = start.split("\n")[(header or body[0]).line - 1 : body[-1].line]
    bare = _QUOTED.sub("", "\n".join(lines))
    if header:
        return not _OTHER_SYNTAX.search(bare) and edges.holds_edge(header, _unnumbered(header, body)[0])
    return not _OTHER_SYNTAX.search(bare) and not ARROW.search(text)


def read_table(text: str) -> Table:
    """Spaces cannot show an empty cell, so every row must be full."""
    rows = all_rows(_plain(text), " ")
    header = edges.find_header(rows[:SAMPLE_ROWS]) or _matrix_header(rows)
    titles, body = [row for row in rows if row.line < header.line], [row for row in rows if row.line > header.line]
    if body and len(body[0].cells) == len(header.cells) + 1 and _has_row_names(header, body):
        header.cells.insert(0, "")
    if uneven := [*filter(_ends_in_entries, titles), *(row for row in body if len(row.cells) != len(header.cells))]:
        raise syntax_error(
            "This row does not fit the header of a table split by spaces. Put quotes around a name that holds a "
            "space. If the table was printed in blocks or in part, save it as CSV.",
            uneven[0].line,
        )
    return Table(titles, header, body)


def _plain(text: str) -> str:
    return _POSITION.sub(r"\1\2", _OUTPUT_PREFIX.sub("", text)).replace("\xa0", " ")


def _ends_in_entries(row: Row) -> bool:
    return len(row.cells) > 1 and matrix.is_numeric(Row(row.line, ["", *row.cells[-2:]]))


def _matrix_header(rows: list[Row]) -> Row:
    """The row above the first entries, unless the names are numbers themselves."""
    first = next(place for place, row in enumerate(rows) if _ends_in_entries(row))
    cells = rows[first].cells
    counts = cells in ([str(start + step) for step in range(len(cells))] for start in (0, 1))
    return rows[first] if not first or (counts and len(rows) - first > len(cells)) else rows[first - 1]


def _is_numbered(rows: list[Row]) -> bool:
    return all(row.cells[0].isdecimal() for row in rows)


def _has_row_names(header: Row, rows: list[Row]) -> bool:
    return _is_numbered(rows) or {row.cells[0] for row in rows} == {*header.cells}


def _unnumbered(header: Row, rows: list[Row]) -> list[Row]:
    longer = len(rows[0].cells) > len(header.cells) and _is_numbered(rows)
    return [Row(line, cells[1:]) for line, cells in rows] if longer else rows
