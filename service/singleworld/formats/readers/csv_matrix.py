"""Adjacency matrices: the entry in row A and column B is the arrow A -> B."""

import re

from singleworld.budget import check_time
from singleworld.formats.syntax import syntax_error
from singleworld.formats.table import NUMBER, Row, Table
from singleworld.graph.draft import Draft, not_a_dag
from singleworld.problems import Problem, quoted

_WORDS = {
    **dict.fromkeys(("", "0", "false", "f", "no", "n", "falsch", "faux", "falso"), False),
    **dict.fromkeys(("1", "true", "t", "yes", "y", "x", "wahr", "vrai", "verdadero"), True),
}
_DIAGONAL_FILLERS = {"-", "\u2013", "\u2014", "NA", "NaN", "nan"}
_ROWS_ARE_EFFECTS = re.compile(r"(to|target|effect|child)s?(?![a-z])", re.IGNORECASE)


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


def is_square(table: Table) -> bool:
    """Whether the rows are entries, one row for each name, with an empty diagonal."""
    names, rows = _split(table)
    return len(rows) == len(names) and all(
        is_numeric(row) and (entry(row.cells[index]) is False or row.cells[index] in _DIAGONAL_FILLERS)
        for index, row in enumerate(rows)
    )


def read(table: Table, draft: Draft) -> None:
    names, rows = _split(table)
    _check_shape(table.header.line, names, rows)
    labelled = len(names) < len(table.header.cells)
    row_names = _row_names(table, names) if labelled else names
    transposed = labelled and bool(_ROWS_ARE_EFFECTS.match(table.header.cells[0]))
    for name in names:
        draft.node(name)
    seen: dict[tuple[str, str], str] = {}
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
            if (name, row_name) in seen:
                raise _both_ways(name, row_name, seen[name, row_name], cell)
            seen[row_name, name] = cell
            source, target = (name, row_name) if transposed else (row_name, name)
            draft.edge(source, target)
    _say_direction(draft, transposed)


def _split(table: Table) -> tuple[list[str], list[Row]]:
    """The column names and the entries, without any first column of row names."""
    header = table.header.cells
    named = any(entry(row.cells[0]) is None and row.cells[0] not in _DIAGONAL_FILLERS for row in table.rows)
    if not header[0] or has_row_names(table) or (named and len(table.rows) != len(header)):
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


def _both_ways(first: str, second: str, forth: str, back: str) -> Problem:
    marks = {forth.removesuffix(".0"), back.removesuffix(".0")}
    if "-1" in marks and marks <= {"-1", "1", "2"}:
        coding = "causal-learn's edge marks for a CPDAG or PAG"
    elif marks != {"1"} and marks <= {"1", "2", "3"}:
        coding = "pcalg's edge marks for a PAG"
    else:
        coding = "an undirected edge of a CPDAG, or a cycle"
    return not_a_dag(
        f"The matrix joins {quoted(first)} and {quoted(second)} both ways, with {quoted(forth)} and "
        f"{quoted(back)}. That reads as {coding}"
    )


def _say_direction(draft: Draft, transposed: bool) -> None:
    cause, effect = ("column", "row") if transposed else ("row", "column")
    example = next((f", as in {quoted(f'{source} -> {target}')}" for source, target, _ in draft.edges), "")
    draft.warn(
        "matrix-direction",
        f"The matrix was read as {cause} causes {effect}: each entry other than 0 is an arrow{example}. If it "
        "runs the other way, transpose it. Matrices from pcalg and LiNGAM have their causes in the columns.",
    )
