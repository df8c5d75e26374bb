"""Edge lists: one edge a row."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, listed, quoted
from singleworld.formats.readers.common.disputed import dispute_of, may_mean_disputed
from singleworld.formats.readers.common.signs import CATEGORIES, infer_latent
from singleworld.formats.readers.common.syntax_errors import ambiguity, syntax_error
from singleworld.formats.readers.common.tokens import edge_written
from singleworld.formats.readers.csv.doubts import ARROW, MISSING, check_column, check_names, check_remarks
from singleworld.formats.readers.csv.matrix import entry
from singleworld.formats.table import NUMBER, Row, Table
from singleworld.graph.draft import Draft
from singleworld.graph.shapes import EVENT_MARKS

# Pairs of headers, the surest first. The later ones could as well be the variables of a first edge.
_SURE_ENDS = [("from", "to"), ("source", "target"), ("cause", "effect"), ("name", "to")]
_ENDS = _SURE_ENDS + [
    (source, target)
    for sources, targets in (
        ("from source src origin", "to target destination dest dst tgt sink"),
        ("parent", "child"),
        ("parents", "children"),
        ("causes", "effects"),
        ("tail", "head"),
        ("start", "end"),
        ("v", "w"),
        ("von", "nach"),
        ("ursache", "wirkung"),
        ("causa", "efecto"),
    )
    for source in sources.split()
    for target in targets.split()
]
_FILLER = regex(r"[\W_]|(?<=.)(?:node|variable|var|name|id)$|^(?:node|edge)(?=.)")
_KIND_COLUMNS = {"kind", "type", "direction", "dir", "e", "edge", "arrow", "interaction", "relation", "relationship"}
_WEIGHT_COLUMNS = {"weight", "score", "value", "strength", "coef", "coefficient", "present", "include", "freq"}
_NOTE_COLUMNS = {"label": "label"} | dict.fromkeys(
    ("rationale", "reason", "justification", "note", "notes", "comment", "description"), "rationale"
)
_LAYOUT_COLUMNS = {"id", "index", "x", "y", "xend", "yend", "circular"}
# What ggdag's table says of the variable under `name`, by column and cell.
_GGDAG_ROLES = {
    "status": {"exposure": "treatments", "outcome": "outcomes", "latent": "latent"} | {it: it for it in EVENT_MARKS},
    "adjusted": {"adjusted": "adjust", "unadjusted": ""},
    "latent": {"true": "latent", "false": ""},
}
_PLACEHOLDER = regex(r"[-\u2013\u2014?.*\"]+|[Nn]one|n/a|n\.a\.|#N/A|#[A-Z/0]+[!?]")
_KINDS = {
    word: kind
    for kind, words in {
        "->": "-> --> → ⟶ directed forward causal causes positive negative +",
        "<-": "<- <-- ← ⟵ back backward reverse reversed",
        "<->": "<-> <--> ↔ ⟷ bidirected bi-directed bidirectional both",
        "--": "-- --- — undirected none",
        "@->": "@-> o-> circle-arrow",
        "<-@": "<-@ <-o",
        "@-@": "@-@ o-o circle-circle",
        "@--": "@-- o--",
        "--@": "--@ --o",
    }.items()
    for word in words.split()
}


class _Columns(NamedTuple):
    source: int
    target: int
    kinds: list[int]
    weights: list[int]
    notes: dict[str, int]
    others: list[int]
    roles: dict[int, dict[str, str]]
    disputes: dict[str, int]
    labels_nodes: bool = False


def find_header(rows: list[Row]) -> Row | None:
    return next(filter(find_ends, rows), None)


def holds_edge(header: Row, row: Row) -> bool:
    ends = find_ends(header) or ()
    return not any(ARROW.search(cell) for end in ends for cell in row.cells[end : end + 1])


def find_ends(header: Row) -> tuple[int, int] | None:
    """The columns of the causes and of the effects, if this row names them."""
    words = _words(header)
    return next(((words.index(a), words.index(b)) for a, b in _ENDS if a in words and b in words), None)


def read(table: Table, draft: Draft) -> None:
    if ends := find_ends(table.header):
        columns, rows = _named_columns(table, ends, draft), table.rows
    else:
        columns, rows = _unnamed_columns(table, draft), [table.header, *table.rows]
    for row in rows:
        check_time()
        _read_row(row, columns, draft)
    infer_latent(draft)
    _check_variables(rows, columns, draft)
    for index in [*columns.weights, *columns.notes.values(), *columns.others]:
        check_column(table, index, (columns.source, columns.target), draft)


def _words(header: Row) -> list[str]:
    return [_FILLER.sub("", cell.lower()) for cell in header.cells]


def _variables(rows: Iterable[Row], ends: tuple[int, int]) -> set[str]:
    return {cell for row in rows for end in ends for cell in row.cells[end : end + 1]} - {""}


def _named_columns(table: Table, ends: tuple[int, int], draft: Draft) -> _Columns:
    header, words = table.header, _words(table.header)
    pair = (words[ends[0]], words[ends[1]])
    _check_header(table, ends, pair in _SURE_ENDS, draft)
    columns = _Columns(*ends, [], [], {}, [], {}, {}, labels_nodes=pair == ("name", "to"))
    ignored = []
    for index, word in enumerate(words):
        check_time()
        if index in ends:
            continue
        cells = {row.cells[index].lower() for row in table.rows}
        if header.cells[index] in (header.cells[end] for end in ends):
            raise syntax_error(f"The column {quoted(header.cells[index])} is repeated. Keep one.", header.line)
        filled = {row.cells[index].lower() for row in table.rows if row.cells[index] not in MISSING}
        if columns.labels_nodes and word in _GGDAG_ROLES and filled <= _GGDAG_ROLES[word].keys():
            columns.roles[index] = _GGDAG_ROLES[word]
        elif may_mean_disputed(word) or (word in CATEGORIES and "disputed" in filled and word not in _KIND_COLUMNS):
            columns.disputes[word] = index
            columns.others.extend([index] * (word in CATEGORIES))
        elif word == "direction" and "strength" in words and all(map(NUMBER.fullmatch, filled)):
            _check_support(table.rows, words.index("strength"), index)
        elif word in _NOTE_COLUMNS and _NOTE_COLUMNS[word] not in columns.notes and not _all_kinds(cells):
            columns.notes[_NOTE_COLUMNS[word]] = index
        elif word in _WEIGHT_COLUMNS:
            columns.weights.append(index)
        elif word in _KIND_COLUMNS or any(_KINDS.get(cell, "->") != "->" for cell in cells - {"none", "both"}):
            columns.kinds.append(index)
        elif word or (index and any(cells)):  # A first column without a name numbers the rows.
            ignored.append(header.cells[index] or f"column {index + 1}")
            if word not in _LAYOUT_COLUMNS:
                columns.others.append(index)
    if ignored:
        draft.warn("ignored-columns", f"Each row was read as an edge, whatever it holds under {listed(ignored)}.")
    return columns


def _check_support(rows: list[Row], strength: int, direction: int) -> None:
    """bnlearn's `boot.strength` lists every possible arrow, with how often it was found and how often this way."""
    for line, cells in rows:
        if _share(cells[strength]) < 0.5 or _share(cells[direction]) <= 0.5:
            raise ambiguity(
                f"With a strength of {quoted(cells[strength])} and a direction of {quoted(cells[direction])}, this "
                "row may be only a candidate for an edge. Keep the rows that you accept and remove `direction`, or "
                "send the `arcs()` of bnlearn's `averaged.network()`.",
                line,
            )


def _share(cell: str) -> float:
    """0 for anything but a number from 0 to 1."""
    share = float(cell.replace(",", ".")) if NUMBER.fullmatch(cell) and cell.isascii() else 0
    return share if share <= 1 else 0


def _all_kinds(cells: set[str]) -> bool:
    return any(cells) and all(cell in _KINDS for cell in cells if cell)


def _check_header(table: Table, ends: tuple[int, int], sure: bool, draft: Draft) -> None:
    """`parent,child` may be a header or an edge."""
    header = table.header
    names = [header.cells[end] for end in ends]
    used = _variables(table.rows, ends) | _variables((row for row in table.titles if row.filled > 1), ends)
    if names != ["from", "to"] and (names[0] in used or (names[1] in used and not sure)):
        raise syntax_error(
            f"{listed(names)} could be a header or an edge, as other rows use them. Start the file with the "
            "header `from,to`.",
            header.line,
        )
    variables = _variables(table.rows, ends)
    if stray := next((row for row in table.titles if row.filled > 1 and _variables([row], ends) & variables), None):
        raise ambiguity("This row above the header may be an edge. Move it below the header, or remove it.", stray.line)
    if repeated := next((row for row in table.rows if row.cells == header.cells), None):
        raise syntax_error("The header is repeated. Remove this row.", repeated.line)
    if not sure:
        draft.warn(
            "table-header",
            f"Line {header.line} was read as the header, with arrows from {quoted(names[0])} to {quoted(names[1])}. "
            "If it is an edge, start the file with the header `from,to`.",
        )


def _unnamed_columns(table: Table, draft: Draft) -> _Columns:
    """Without a header, the first row must show itself to be an edge."""
    line, cells = table.header
    kinds = [index for index, cell in enumerate(cells) if index and cell.lower() in _KINDS][:1]
    weights = [2] if len(cells) == 3 and not kinds and entry(cells[2]) is not None else []
    weights = [index for index in weights if all(entry(row.cells[index]) is not None for row in table.rows)]
    ends = (0, 2) if kinds == [1] else (0, 1)
    if (
        len(cells) != 2 + len(kinds) + len(weights)
        or len(cells) <= ends[1]
        or any(row.filled > 1 for row in table.titles)
        or not (kinds or _variables([table.header], ends) & _variables(table.rows, ends))
    ):
        raise syntax_error(
            f"It is not clear whether {listed(cells, most=4)} is a header or an edge. An edge list needs the header "
            "`from,to`, and a matrix needs one row of 0s and 1s for each name in its header.",
            line,
        )
    draft.warn(
        "table-header",
        f"The table has no header such as `from,to`, so line {line} was read as an edge between "
        f"{listed(cells[end] for end in ends)}, and the first column as the causes.",
    )
    return _Columns(*ends, kinds, weights, {}, [], {}, {})


def _read_row(row: Row, columns: _Columns, draft: Draft) -> None:
    source, target = row.cells[columns.source], row.cells[columns.target]
    notes = {note: row.cells[index] for note, index in columns.notes.items() if row.cells[index] not in MISSING}
    if not source:
        raise syntax_error("The row names no cause. Fill it in; a variable without edges stands there alone.", row.line)
    if columns.labels_nodes and target in MISSING:  # ggdag's way to say that a variable has no effects
        target = ""
    for name in filter(None, (source, target)):
        if name in MISSING or _PLACEHOLDER.fullmatch(name):
            raise ambiguity(
                f"{quoted(name)} may be a variable, or a name that is missing. If it is a variable, rename it. "
                "Otherwise fill in the name, or leave the effect empty for a variable that stands alone.",
                row.line,
            )
    if columns.labels_nodes:
        _describe(source, notes.pop("label", ""), row, columns, draft)
    if not target:
        _read_lone_variable(row, columns, draft)
        return
    if any(row.cells[index] and not entry(row.cells[index]) for index in columns.weights):
        raise syntax_error(
            f"The weight of {quoted(f'{source} -> {target}')} is 0 or not a number, which may mean no edge. Remove "
            "the row if so, and otherwise the weight.",
            row.line,
        )
    edge = edge_written(source, _kind(row, columns), target)
    draft.edge(*edge, notes.get("label"), notes.get("rationale"), *_dispute(row, columns))


def _dispute(row: Row, columns: _Columns) -> tuple[bool | str, str | None]:
    cells = {word: row.cells[index] for word, index in columns.disputes.items() if row.cells[index] not in MISSING}
    if (flag := entry(cells.get("disputed", "-"))) is not None:  # a spreadsheet's ticks, and its words for true
        cells["disputed"] = str(flag)
    return dispute_of(cells)


def _describe(name: str, label: str, row: Row, columns: _Columns, draft: Draft) -> None:
    """ggdag's rows describe the variable under `name`."""
    roles = {meanings.get(row.cells[index].lower(), "") for index, meanings in columns.roles.items()}
    draft.note(name, label=label, latent="latent" in roles or None)
    for mark in roles - {"", "latent"}:
        draft.mark(name, mark)


def _read_lone_variable(row: Row, columns: _Columns, draft: Draft) -> None:
    name = row.cells[columns.source]
    if any(row.cells[index] not in MISSING for index in columns.kinds) or _dispute(row, columns)[0]:
        raise _no_effect(name, row.line)
    draft.declare(name)


def _no_effect(name: str, line: int) -> Problem:
    return syntax_error(f"{quoted(name)} has no effect beside it. Put each end of an edge in its column.", line)


def _kind(row: Row, columns: _Columns) -> str:
    cells = [row.cells[index] for index in columns.kinds if row.cells[index] not in MISSING]
    kinds = {_KINDS.get(cell.lower().lstrip("'"), "") for cell in cells}
    if "" in kinds or len(kinds) > 1:
        raise syntax_error(f"{listed(cells)} is not a kind of edge. Write `->`, `<-` or `<->`.", row.line)
    return kinds.pop() if kinds else "->"


def _check_variables(rows: list[Row], columns: _Columns, draft: Draft) -> None:
    """A footnote, an edge in one cell or a list in one cell would each pass for a variable."""
    ends = (columns.source, columns.target)
    lines = {row.cells[end]: row.line for row in reversed(rows) for end in ends if row.cells[end] in draft.nodes}
    joined = {name for edge in draft.edges for name in edge[:2]}
    alone = sorted(lines.keys() - joined)
    check_remarks((Row(lines[name], [name]) for name in alone), draft)
    for name in alone:
        if ARROW.search(name) or re.search(r"[,;|\t]", name):
            raise _no_effect(name, lines[name])
    check_names(lines, settled=draft.declared & joined)
    if alone and not columns.labels_nodes:
        draft.warn("isolated-variables", f"These were read as variables without edges: {listed(alone)}.")
