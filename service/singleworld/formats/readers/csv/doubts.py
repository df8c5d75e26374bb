"""What a table may say besides its edges. It cannot be read with certainty, so it must not be passed over."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

from singleworld.core.budget import check_time
from singleworld.core.names import folded
from singleworld.core.patterns import regex
from singleworld.core.problems import quoted
from singleworld.formats.readers.common.signs import CATEGORIES, HIDDEN, SEEN, STATED_WORDS, says_latent, spelling
from singleworld.formats.readers.common.syntax_errors import ambiguity
from singleworld.formats.readers.csv.matrix import entry
from singleworld.formats.table import NUMBER, Row, Table
from singleworld.graph import EVENT_MARKS, Draft, EdgeKind

ARROW = regex(r"->|<-|--|[→←↔⟶⟵⟷]")
MISSING = {"", "NA", "N/A", "<NA>", "NaN", "nan", "NULL", "null"}

_HOW_TO_MARK = (
    "Put `unmeasured` in the name of a variable that is not measured, and give a hidden common cause a row with "
    "`<->` under `kind`."
)
_SIGN_IN_HEADER = regex("|".join((*HIDDEN, *SEEN, *STATED_WORDS.values(), "confound|directed|dashed|^lag$|^via$")))
# These two add to `says_latent`: a remark on an edge may also speak of confounding.
_SIGN_IN_PROSE = regex(
    r"\b(?:confounded|(?:is|are) (?:latent|hidden)|"
    r"(?:latent|hidden)(?::| (?:common cause|cause|confound|variable)))",
    re.IGNORECASE,
)
_HIDDEN_CELLS = {"confounding", "correlated", "covariance", "~~", "dashed", "dotted"}
_ROLE_CELLS = {"adjusted", "controlled", "conditioned", "selected", "selection", *EVENT_MARKS}
_ABSENT_CELLS = {"absent", "no edge", "no effect", "rejected", "removed", "deleted", "excluded", "forbidden"}
_BRACKETED = regex(r"(?<=.)(?<!^c)[(\[{][^()\[\]{}]*+[)\]}]")  # as in `Y(a,m)`, but not R's `c(A, Y)`
_SEPARATOR = regex(r"[;|\n\t\uff0c\u3001]|(?<!\d),|,(?!\d)|^[\d,]+,\d+$")  # `1,25-OH D` is one name
_CONJUNCTION = regex(r"\s(?:and|or|[&+/])\s", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 8
_WORD = regex(r"[^\s,/&+]+")


def check_remarks(remarks: Iterable[Row], draft: Draft) -> None:
    """A title or a footnote may say which variables are not measured."""
    measured = {_words(name): name for name, notes in draft.nodes.items() if "latent" not in notes}
    for line, cells in remarks:
        check_time()
        if not _says_hidden(text := " ".join(cells)):
            continue
        for phrase in _phrases(_words(text)):
            if (name := measured.get(phrase, text)) != text:
                raise ambiguity(
                    f"This line may say that {quoted(name)} is unmeasured or confounded. {_HOW_TO_MARK} Then remove "
                    "the line.",
                    line,
                )


def check_column(table: Table, index: int, ends: tuple[int, int], draft: Draft) -> None:
    """A further column of an edge list may mark variables, name more of them, or rule rows out."""
    title = table.header.cells[index] or f"column {index + 1}"
    cells = {row.cells[index] for row in table.rows}
    filled = cells - MISSING
    flags = all(entry(cell) is not None and (not NUMBER.fullmatch(cell) or cell in ("0", "1")) for cell in filled)
    measures = not flags and all(map(NUMBER.fullmatch, filled)) and title.lower() != "lag"
    if filled and not measures and spelling(title) == "missing":
        raise ambiguity(
            f"The column {quoted(title)} may say that a variable is partly recorded, which a table of edges cannot "
            'hold. Remove the column, and send `missing` with the question: `{"BMI": "R"}`.',
            table.header.line,
        )
    if filled and not measures and _SIGN_IN_HEADER.search(title.lower()):
        raise ambiguity(
            f"The column {quoted(title)} may change what a row means. {_HOW_TO_MARK} Then remove the column.",
            table.header.line,
        )
    mixed = flags and len({bool(entry(cell)) for cell in cells}) > 1
    for row in table.rows:
        check_time()
        cell, pair = row.cells[index], sorted(row.cells[end] for end in ends)
        said = f"{quoted(cell)} under {quoted(title)}" if cell else f"The empty cell under {quoted(title)}"
        if (mixed and not entry(cell)) or cell.lower() in _ABSENT_CELLS:
            raise ambiguity(
                f"{said} may mean that this row is no edge. Remove the rows that are not edges, and then the column.",
                row.line,
            )
        if _says_hidden(cell) and not _shows_hidden(pair, draft):
            raise ambiguity(
                f"{said} may speak of either variable, or of a hidden common cause. {_HOW_TO_MARK} If none is meant, "
                "reword the cell.",
                row.line,
            )
        if cell.lower() == "disputed" and spelling(title) not in CATEGORIES:
            raise ambiguity(f"{said} may mean that the edge is disputed. Say so in a column `disputed`.", row.line)
        if cell.lower() in _ROLE_CELLS:
            raise ambiguity(
                f"{said} may speak of either variable. Remove it, and name the variable in `adjust`, `selected`, "
                "`censoring` or `competing`.",
                row.line,
            )
        names_another = cell in draft.nodes and cell not in pair and not NUMBER.fullmatch(cell)
        if names_another and not (flags and "" not in cells):
            raise ambiguity(
                f"{said} is a variable, so this row may hold a second edge. Give each edge a row of its own, or "
                "remove the cell.",
                row.line,
            )


def check_names(lines: Mapping[str, int], settled: Collection[str]) -> None:
    """A cell may hold several names. `lines` says where each cell's text first occurs."""
    known = {*map(folded, lines)}
    parts = Counter(part for name in lines for part in _parts(name))
    for name, line in lines.items():
        check_time()
        words = [folded(word.strip("{}'\"")) for word in _WORD.findall(name)]
        if name not in settled and (
            ARROW.search(name)
            or _SEPARATOR.search(_BRACKETED.sub("", name))
            or (len(words) > 1 and known.issuperset(words))
            or (len(own := _parts(name)) > 1 and any(parts[part] > 1 for part in own))
        ):
            raise ambiguity(
                f"{quoted(name)} may be one variable or several. Write one row for each edge. If it is one variable, "
                "add a row with that name as the cause and no effect.",
                line,
            )


def _parts(name: str) -> set[str]:
    return {*map(folded, _CONJUNCTION.split(name))}


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text))


def _phrases(words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for start in range(len(words)):
        check_time()
        yield from (words[start : start + length] for length in range(1, _MOST_WORDS_IN_A_NAME + 1))


def _says_hidden(text: str) -> bool:
    return text.lower() in _HIDDEN_CELLS or says_latent(text) or bool(_SIGN_IN_PROSE.search(text))


def _shows_hidden(pair: list[str], draft: Draft) -> bool:
    confounded = (pair[0], pair[1], EdgeKind.BIDIRECTED) in draft.edges
    return confounded or any("latent" in draft.nodes.get(name, ()) for name in pair)
