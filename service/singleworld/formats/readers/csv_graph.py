"""Graphs saved from a spreadsheet: tell an edge list from an adjacency matrix, and both from other text."""

import re

from singleworld.formats.hidden import infer_latent
from singleworld.formats.readers import csv_edges, csv_matrix
from singleworld.formats.syntax import syntax_error
from singleworld.formats.table import NUMBER, Row, Table, first_rows, likely_header, read_table
from singleworld.graph import Draft
from singleworld.graph.names import normal

_ARROW_CELL = re.compile(r"""[,;|] *["']?[-<>o@→←↔]{1,4}"?(?= *(?:[,;|]|$))|\t"?[-<>o@→←↔]{1,4}"?$""", re.MULTILINE)
_MARKDOWN_RULE = re.compile(":?-{3,}:?")
_BRACKET = re.compile(r"[\[{]")


def recognises(text: str) -> bool:
    rows = first_rows(text)
    if not any(row.filled > 1 for row in rows) or len(rows) < 2:
        return False
    header = _edge_header(rows)
    start = header or likely_header(rows)
    body = [row for row in rows if row.line > start.line and not _is_rule(row)]
    firsts = [row.cells[0] for row in (body[:1] if header else body)]
    if body and not csv_edges.ARROW.search("".join([*start.cells, *firsts])):
        split = [row for row in body if row.filled > 1]
        if split and (_holds_edge(header, split[0]) if header else all(map(csv_matrix.is_numeric, split))):
            return True
    # Read as dagitty, rows of names would be variables without edges.
    rest = _ARROW_CELL.sub("", text)
    return not csv_edges.ARROW.search(rest) and not _BRACKET.search(rest)


def read(text: str) -> Draft:
    text = normal(text)  # Row names must match column names however their accents are composed.
    header = _edge_header(first_rows(text))
    table = read_table(text, header.line if header else None)
    if table.rows and _is_rule(table.rows[0]):
        del table.rows[0]
    if set(table.header.cells) <= {"0", "1"} and len(table.header.cells) == len(table.rows) + 1:
        raise syntax_error("This looks like a matrix without names. Put a row of names above it.", table.header.line)
    draft = Draft()
    (csv_matrix.read if _is_matrix(table) else csv_edges.read)(table, draft)
    if table.titles:
        draft.warn("table-title", f"The text above line {table.header.line} was read as a title, and left out.")
    return infer_latent(draft)


def _is_rule(row: Row) -> bool:
    return all(map(_MARKDOWN_RULE.fullmatch, filter(None, row.cells)))


def _edge_header(rows: list[Row]) -> Row | None:
    return next(filter(csv_edges.find_ends, rows), None)


def _holds_edge(header: Row, row: Row) -> bool:
    ends = csv_edges.find_ends(header) or ()
    return not any(csv_edges.ARROW.search(cell) for end in ends for cell in row.cells[end : end + 1])


def _is_matrix(table: Table) -> bool:
    """Variables may be called `source` and `target`, or 1 and 2, so the shape counts before the words."""
    if csv_matrix.is_square(table):
        return True
    if csv_edges.find_ends(table.header):
        return csv_matrix.has_row_names(table) and all(map(csv_matrix.is_numeric, table.rows))
    if csv_matrix.has_row_names(table):
        return True
    names = table.header.cells
    could_be_edge = len(names) == 2 or (len(names) == 3 and "" not in names and len(set(names[:2])) == 2)
    if could_be_edge and NUMBER.fullmatch(names[-1]):
        return False
    return bool(table.rows) and len(names) > 1 and csv_matrix.is_numeric(table.rows[0]) and table.rows[0].filled > 1
