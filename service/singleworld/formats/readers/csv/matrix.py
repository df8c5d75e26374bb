"""Adjacency matrices. Tools disagree on whether the entry in row A and column B is A -> B or B -> A."""

from singleworld.core.budget import check_time
from singleworld.core.names import folded
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, listed, quoted
from singleworld.formats.readers.common.classes import Stated, agreed, class_of_marks, join_opposite_arrows
from singleworld.formats.readers.common.syntax_errors import ambiguity, syntax_error
from singleworld.formats.readers.csv.codings import Coding, Entries, marked_pair, named_in, read_marks
from singleworld.formats.table import NUMBER, Row, Table
from singleworld.graph.draft import Draft

_WORDS = {
    **dict.fromkeys(("", ".", "0", "false", "f", "no", "n", "falsch", "faux", "falso"), False),
    **dict.fromkeys(("1", "true", "t", "yes", "y", "x", "wahr", "vrai", "verdadero"), True),
}
_DIAGONAL_FILLERS = {"-", "\u2013", "\u2014", "NA", "NaN", "nan"}
_CAUSES, _EFFECTS = "(?:from|sources?|causes?|parents?)", "(?:to|targets?|effects?|child|children)"
_DOWN, _ACROSS = r"(?:↓|\(rows?\))?", r"(?:→|\(col(?:umn)?s?\))?"
# A corner cell, folded. It names the rows first. `effect` alone may be the title of a table of effect sizes.
_ROWS_ARE_CAUSES = regex(rf"{_CAUSES}{_DOWN}(?:(?:[\\/|_.-]*|->|→){_EFFECTS}{_ACROSS})?")
_ROWS_ARE_EFFECTS = regex(rf"(?!effects?$){_EFFECTS}{_DOWN}(?:(?:[\\/|_.-]*|<-|←){_CAUSES}{_ACROSS})?")


def entry(cell: str) -> bool | None:
    """Whether a cell states an edge, or None if it is no entry of a matrix."""
    if (word := cell.lower()) in _WORDS:
        return _WORDS[word]
    number = NUMBER.fullmatch(cell)
    return bool(number[1].strip("0.,")) if number else None


def is_numeric(row: Row) -> bool:
    """Whether a row is made of entries, but for its name. Single letters are more likely to be variables."""
    cells = [cell for cell in row.cells[1:] if cell not in _DIAGONAL_FILLERS]
    return all(entry(cell) is not None and not (len(cell) == 1 and cell.isalpha()) for cell in cells)


def has_row_names(table: Table) -> bool:
    names = table.header.cells[1:]
    return len(names) > 1 and {row.cells[0] for row in table.rows} == set(names)


def lacks_names(table: Table) -> bool:
    """Whether the header is itself the first row of entries."""
    rows = [table.header, *table.rows]
    return len(rows) == len(table.header.cells) and all(
        all(map(NUMBER.fullmatch, row.cells)) and not entry(row.cells[place]) for place, row in enumerate(rows)
    )


def is_square(table: Table) -> bool:
    """Whether the rows are entries, one row for each name, with an empty diagonal."""
    names, rows = _split(table)
    return len(rows) == len(names) and all(
        is_numeric(row) and (entry(row.cells[index]) is False or row.cells[index] in _DIAGONAL_FILLERS)
        for index, row in enumerate(rows)
    )


def read(table: Table, draft: Draft, coding: Coding | None, stated: Stated) -> Stated:
    """Returns the class of the graph."""
    names, rows = _split(table)
    _check_shape(table.header.line, names, rows)
    labelled = len(names) < len(table.header.cells)
    for name in names:
        draft.declare(name)
    entries = _entries(names, _row_names(table, names) if labelled else names, rows)
    corner = table.header.cells[0] if labelled else ""
    named, named_class = named_in(corner)
    coding, stated = coding or named, agreed(stated, named_class)
    rows_cause = _direction(corner, coding, entries, table.header.line)
    marked = marked_pair(entries)
    if coding is Coding.CAUSAL_LEARN or (coding is Coding.PCALG and (marked or stated in ("mag", "pag"))):
        read_marks(entries, coding, draft)
        return stated or class_of_marks(draft, may_hide_causes=coding is Coding.PCALG)
    if marked:
        raise ambiguous(
            f"The matrix joins {listed(marked)} both ways, with {listed((entries[marked], entries[marked[::-1]]))}. "
            "That is a cycle, or the marks at the two ends of an edge, on which tools disagree. If it is from one, "
            "write `pcalg` or `causal-learn` in the corner cell, above the row names, or send it as `graph_format`."
        )
    for row, column in entries:
        draft.edge(*((column, row) if rows_cause is False else (row, column)))
    stated = stated or ("pdag" if coding in (Coding.PCALG, Coding.BNLEARN) else None)
    join_opposite_arrows(draft, stated)
    if rows_cause is None and stated not in (None, "dag") and any(pair[::-1] not in entries for pair in entries):
        raise ambiguous(
            "The matrix does not say which way its arrows run. In the corner cell, above the row names, write "
            "`from/to` if the rows are the causes, as in bnlearn, or `to/from` if they are the effects, as in pcalg."
        )
    if rows_cause is None and entries and stated in (None, "dag"):
        draft.direction_assumed = True
        draft.warn(
            "matrix-direction",
            "The matrix does not say which way its arrows run. Each row was read as causing its columns, as in "
            f"{quoted(' -> '.join(min(entries)))}. To settle it, write `from/to` in the corner cell above the row "
            "names, or `to/from` if the rows are the effects.",
        )
    return stated


def _entries(names: list[str], row_names: list[str], rows: list[Row]) -> Entries:
    entries = {}
    for row_name, row in zip(row_names, rows, strict=True):
        check_time()
        for name, cell in zip(names, row.cells, strict=True):
            if (present := entry(cell)) is False or (name == row_name and cell in _DIAGONAL_FILLERS):
                continue
            if present is None:
                raise syntax_error(
                    f"The entry for {quoted(row_name)} and {quoted(name)} is {quoted(cell)}. Write 1 for an arrow "
                    "and 0 for none.",
                    row.line,
                )
            entries[row_name, name] = cell
    return entries


def _direction(corner: str, coding: Coding | None, entries: Entries, line: int) -> bool | None:
    """Whether the rows are the causes, if the corner cell or the coding says."""
    word = folded(corner)
    said = True if _ROWS_ARE_CAUSES.fullmatch(word) else False if _ROWS_ARE_EFFECTS.fullmatch(word) else None
    if coding is None:
        return said
    rows_cause = coding in (Coding.ROWS, Coding.BNLEARN)
    if said not in (None, rows_cause) or named_in(corner)[0] not in (None, coding):
        raise ambiguity(
            f"The corner cell {quoted(corner)} and the `graph_format` {quoted(coding.value)} disagree on whether the "
            "rows are the causes. Remove the one that is wrong.",
            line,
        )
    if said is None and coding is Coding.PCALG and not all(map(NUMBER.fullmatch, entries.values())):
        raise ambiguity(
            "pcalg's matrices of numbers have their causes in the columns, but those of TRUE and FALSE, from its "
            "LiNGAM, have them in the rows. In place of `graph_format`, write `from/to` in the corner cell if the "
            "rows are the causes, or `to/from` if they are the effects.",
            line,
        )
    return rows_cause


def _split(table: Table) -> tuple[list[str], list[Row]]:
    """The column names and the entries, without any first column of row names."""
    header = table.header.cells
    labels = {row.cells[0] for row in table.rows if entry(row.cells[0]) is None} - _DIAGONAL_FILLERS
    named = labels.intersection(header) or (labels and len(table.rows) != len(header))
    if not header[0] or has_row_names(table) or named:
        return header[1:], [Row(line, cells[1:]) for line, cells in table.rows]
    return header, table.rows


def _check_shape(line: int, names: list[str], rows: list[Row]) -> None:
    if "" in names or len(set(names)) < len(names):
        raise syntax_error("The first row of a matrix must give each column a name of its own.", line)
    if len(rows) != len(names):
        raise syntax_error(
            f"The matrix has {len(names):,} columns but {len(rows):,} rows. Give each variable one row, with 0 "
            "for no arrow. If this is an edge list, name its columns `from` and `to`.",
            line,
        )


def _row_names(table: Table, names: list[str]) -> list[str]:
    labels = [row.cells[0] for row in table.rows]
    waiting = set(names)
    counted = any(labels == [str(first + index) for index in range(len(labels))] for first in (0, 1))
    if counted and set(labels) != waiting:
        return names
    for row, label in zip(table.rows, labels, strict=True):
        if label not in waiting:
            raise syntax_error(
                f"The row {quoted(label)} is repeated, or no column has its name. Name rows and columns alike.",
                row.line,
            )
        waiting.remove(label)
    return labels
