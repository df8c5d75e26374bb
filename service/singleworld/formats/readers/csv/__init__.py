"""Graphs saved from a spreadsheet: tell an edge list from an adjacency matrix, and both from other text."""

import re
from typing import NamedTuple

from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous
from singleworld.formats.readers.common.classes import STATED, Stated, agreed, join_opposite_arrows
from singleworld.formats.readers.common.signs import infer_latent, infer_marks
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.formats.readers.csv import edges, matrix, spaced
from singleworld.formats.readers.csv.codings import PCALG_HEADING, Coding, named_in
from singleworld.formats.readers.csv.doubts import ARROW, check_remarks
from singleworld.formats.table import NUMBER, Row, Table, first_rows, likely_header, read_table
from singleworld.graph import Draft

_ARROW_CELL = regex(r"""[,;|] *["']?[-<>o@→←↔]{1,4}"?(?= *(?:[,;|]|$))|\t"?[-<>o@→←↔]{1,4}"?$""", re.MULTILINE)
_MARKDOWN_RULE = regex(":?-{3,}:?")
_ONE_COLUMN = regex("from|to|id|(?:source|target|cause|effect|edge|name|node|variable)s?", re.IGNORECASE)
_BRACKET = regex(r"[\[{]")


class _Stated(NamedTuple):
    """The reader for a `graph_format` that says which way a matrix runs."""

    coding: Coding

    def read(self, text: str, stated: Stated) -> Draft:
        return read(text, stated, self.coding)


MATRIX, PCALG, CAUSAL_LEARN = _Stated(Coding.ROWS), _Stated(Coding.PCALG), _Stated(Coding.CAUSAL_LEARN)


def recognises(text: str) -> bool:
    return spaced.recognises(text) or _is_delimited(text)


def _is_delimited(text: str) -> bool:
    rows = first_rows(text)
    if _lacks_edges(rows):
        return not ARROW.search(text)
    if not any(row.filled > 1 for row in rows) or len(rows) < 2:
        return False
    header = edges.find_header(rows)
    start = header or likely_header(rows)
    body = [row for row in rows if row.line > start.line and not _is_rule(row)]
    firsts = [row.cells[0] for row in (body[:1] if header else body)]
    names = firsts if len(firsts) > 1 and firsts == start.cells[1 : len(firsts) + 1] else [*start.cells, *firsts]
    if body and not ARROW.search("".join(names)):  # The corner of a matrix may hold an arrow.
        split = [row for row in body if row.filled > 1]
        if split and (edges.holds_edge(header, split[0]) if header else all(map(matrix.is_numeric, split))):
            return True
    # Read as dagitty, rows of names would be variables without edges.
    rest = _ARROW_CELL.sub("", text)
    return not ARROW.search(rest) and not _BRACKET.search(rest)


def _lacks_edges(rows: list[Row]) -> bool:
    """A header alone, or one column. As dagitty, it would be a graph in which nothing confounds anything."""
    if len(rows) == 1:
        return bool(edges.find_ends(rows[0]) or (rows[0].filled > 1 and named_in(rows[0].cells[0])[0]))
    one_word_a_row = all(len(" ".join(row.cells).split()) == 1 for row in rows)
    return bool(rows and one_word_a_row and _ONE_COLUMN.fullmatch(rows[0].cells[0]))


def read(text: str, stated: Stated = None, coding: Coding | None = None) -> Draft:
    if heading := PCALG_HEADING.search(text):
        if coding not in (None, Coding.PCALG):
            raise ambiguous("The heading says that this matrix is from pcalg. Leave out `graph_format`.")
        coding, text = Coding.PCALG, text[: heading.start()] + text[heading.end() :]
        # pcalg prints a MAG as a `pag` too.
        stated = stated if (stated, heading[1]) == ("mag", "pag") else agreed(stated, STATED[heading[1]])
    if _lacks_edges(rows := first_rows(text)):
        message = "This table has no edges. Give it the header `from,to`, and one row for each edge."
        raise syntax_error(message, rows[0].line)
    table = _table(normal(text))  # Row names must match column names however their accents are composed.
    if matrix.lacks_names(table):
        raise syntax_error("This looks like a matrix without names. Put a row of names above it.", table.header.line)
    draft = Draft()
    if coding not in (None, Coding.BNLEARN) or _is_matrix(table):
        stated = matrix.read(table, draft, coding, stated)
        infer_latent(draft)
    else:
        edges.read(table, draft)
        join_opposite_arrows(draft, stated := stated or ("pdag" if coding else None))
    draft.graph_class = None if stated == "dag" else stated
    infer_marks(draft, draft.nodes)
    check_remarks(table.titles, draft)
    if table.titles:
        draft.warn("table-title", f"The text above line {table.header.line} was read as a title, and left out.")
    return draft


def _table(text: str) -> Table:
    if spaced.recognises(text):
        return spaced.read_table(text)
    header = edges.find_header(first_rows(text))
    table = read_table(text, header.line if header else None)
    if table.rows and _is_rule(table.rows[0]):
        del table.rows[0]
    return table


def _is_rule(row: Row) -> bool:
    return all(map(_MARKDOWN_RULE.fullmatch, filter(None, row.cells)))


def _is_matrix(table: Table) -> bool:
    """Variables may be called `source` and `target`, or 1 and 2, so the shape counts before the words."""
    if matrix.is_square(table):
        return True
    if edges.find_ends(table.header):
        return matrix.has_row_names(table) and all(map(matrix.is_numeric, table.rows))
    if matrix.has_row_names(table):
        return True
    names = table.header.cells
    could_be_edge = len(names) == 2 or (len(names) == 3 and "" not in names and len(set(names[:2])) == 2)
    if could_be_edge and NUMBER.fullmatch(names[-1]):
        return False
    return bool(table.rows) and len(names) > 1 and matrix.is_numeric(table.rows[0]) and table.rows[0].filled > 1
