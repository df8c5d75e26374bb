"""Tables as spreadsheets save them. Cells may be confidential, so no message here quotes one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice, pairwise
from typing import TYPE_CHECKING, NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.names import folded, normal
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem
from singleworld.formats.readers.common.syntax_errors import syntax_error

if TYPE_CHECKING:
    from _csv import Reader

# The comma is last, and so loses a tie: it also occurs in decimals and in prose.
_DELIMITERS = "\t;|,"
_DECLARED_DELIMITER = regex(r'"?sep=([,;|\t])"?[,;|\t ]*(?=[\r\n])', re.IGNORECASE)
SAMPLE_ROWS = 60
_CELLS_AT_ONCE = 50_000
SAMPLE_CHARACTERS = 200_000
# Short rows are padded, so a small text could otherwise fill the memory.
_MOST_CELLS = 20_000_000
NUMBER = regex(r"[-+\u2212]?(\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?", re.ASCII)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Table(NamedTuple):
    """Every row has as many cells as the header. `titles` are the rows above the header."""

    titles: list[Row]
    header: Row
    rows: list[Row]


def read_table(text: str, header_line: int | None = None) -> Table:
    """`header_line` is for a caller that knows its header among the `first_rows`."""
    rows = all_rows(text, _delimiter(text))
    header_line = header_line or likely_header(rows[:SAMPLE_ROWS]).line
    start = next(index for index, row in enumerate(rows) if row.line >= header_line)
    header, body = rows[start], rows[start + 1 :]
    if _lacks_corner(header, body):
        header.cells.insert(0, "")
    _pad(body, len(header.cells))
    _drop_margin([header, *body])
    return Table(rows[:start], header, body)


class LongTable:
    """A table too long to hold row by row. Its header is the first row that has the most of `names`."""

    def __init__(self, text: str, names: Collection[str]) -> None:
        self._text = text.removeprefix("\ufeff")
        self.delimiter = _delimiter(self._text)
        rows = [*islice(_rows(self._text[: SAMPLE_CHARACTERS * 10], self.delimiter), SAMPLE_ROWS)] or [Row(1, [])]
        wanted = set(map(folded, names))
        self.header = max(rows, key=lambda row: len(wanted & {folded(normal(cell)) for cell in row.cells}))
        if _lacks_corner(self.header, [row for row in rows if row.line > self.header.line]):
            self.header.cells.insert(0, "")

    def columns(self) -> Iterator[list[tuple[str, ...]]]:
        """Every column, some rows at a time, with its cells not trimmed. Only blank rows are left out."""
        reader, width = _reader(self._text, self.delimiter), len(self.header.cells)
        try:
            while reader.line_num < self.header.line and next(reader, None) is not None:
                pass
            while records := [*islice(reader, max(_CELLS_AT_ONCE // width, 1))]:
                check_time()
                plain = (it if len(it) == width and it[0].strip() else self._fitted(it) for it in records)
                if columns := [*zip(*filter(None, plain), strict=True)]:
                    yield columns
        except csv.Error:
            raise _bad_quotes(reader.line_num) from None

    def _fitted(self, record: list[str]) -> list[str]:
        cells, width = _trimmed(record), len(self.header.cells)
        if len(cells) > width:
            _pad([next(row for row in self._body() if len(row.cells) > width)], width)
        return cells and cells + [""] * (width - len(cells))

    def line_of(self, row: int) -> int:
        return next(islice(self._body(), row, None)).line

    def _body(self) -> Iterator[Row]:
        return (row for row in _rows(self._text, self.delimiter) if row.line > self.header.line)


def all_rows(text: str, delimiter: str) -> list[Row]:
    """The rows that hold anything. They are not padded."""
    if not (rows := list(_rows(text, delimiter))):
        raise syntax_error("The table is empty. Give it a header and rows.", 1)
    return rows


def heading(name: str) -> str:
    """A name as `simulate` writes it: a spreadsheet would run a cell that starts like a formula."""
    return "'" * name.lstrip().startswith(("=", "+", "-", "@")) + name


def first_rows(text: str, delimiter: str | None = None) -> list[Row]:
    """A cheap look at the start of any text. Rows are not padded."""
    return _sample(text, delimiter or _delimiter(text))


def likely_header(rows: list[Row]) -> Row:
    """The first row that spans the table, or that has numbers right below it."""
    widths = Counter(len(row.cells) for row in reversed(rows))
    width = max(widths, key=lambda width: (widths[width], width > 1))
    for row, below in pairwise([*rows, Row(0, [])]):
        spans = len(row.cells) >= width or any(map(NUMBER.fullmatch, below.cells))
        if spans and row.filled >= min(width, 2):
            return row
    return rows[0]


def _delimiter(text: str) -> str:
    if declared := _DECLARED_DELIMITER.match(text):
        return declared[1]
    return max(_DELIMITERS, key=lambda delimiter: _fit(_sample(text, delimiter)))


def _fit(rows: list[Row]) -> int:
    """The longest run of rows that the delimiter splits. One that splits only titles does not fit."""
    if not any(len(row.cells) > 1 for row in rows[len(rows) // 2 :]):
        return 0
    return max(len(list(run)) for split, run in groupby(len(row.cells) > 1 for row in rows) if split)


def _sample(text: str, delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(Problem):  # The sample may end inside quotes, and the delimiter may be the wrong one.
        rows.extend(islice(_rows(text[:SAMPLE_CHARACTERS], delimiter), SAMPLE_ROWS))
    return rows


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold anything."""
    reader, line = _reader(text, delimiter), 1
    try:
        for count, record in enumerate(reader):
            if not count % 1024:
                check_time()
            if cells := _trimmed(record):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise _bad_quotes(line) from None


def _reader(text: str, delimiter: str) -> "Reader":
    if declared := _DECLARED_DELIMITER.match(text):
        text = text[declared.end() :]
    # Strict mode notices a quote that would swallow the rows below it, but allows no padding after a quote.
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text)
    return csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)


def _lines(text: str) -> Iterator[str]:
    """A piece at a time, since a `StringIO` takes four times the memory of its text."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + SAMPLE_CHARACTERS) + 1 or len(text)
        yield from io.StringIO(text[start:end], newline="")
        start = end


def _trimmed(record: Iterable[str]) -> list[str]:
    cells = list(map(str.strip, record))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _bad_quotes(line: int) -> Problem:
    return syntax_error(
        "A cell is too long, or its quotes do not pair up. Put quotes around the whole cell, and double "
        "each quote inside it.",
        line,
    )


def _lacks_corner(header: Row, rows: list[Row]) -> bool:
    """R's `write.table` writes no header cell above the row names."""
    if not rows or any(len(row.cells) != len(header.cells) + 1 for row in rows):
        return False
    names = [row.cells[0] for row in rows]
    return names == header.cells or all(name == str(number) for number, name in enumerate(names, 1))


def _pad(rows: list[Row], width: int) -> None:
    if width * len(rows) > _MOST_CELLS:
        raise Problem("too-large", f"The table has more than {_MOST_CELLS:,} cells. Remove rows or columns.")
    for line, cells in rows:
        if len(cells) > width:
            raise syntax_error(
                f"This row has {len(cells):,} cells, but the header has {width:,}. Name every column, and put "
                "quotes around a cell that holds the separator.",
                line,
            )
        if len(cells) < width:
            cells += [""] * (width - len(cells))


def _drop_margin(rows: list[Row]) -> None:
    """Remove the empty columns to the left of the table."""
    if not any(row.cells[0] for row in rows):
        margin = min(next(index for index, cell in enumerate(row.cells) if cell) for row in rows)
        for row in rows:
            del row.cells[:margin]
