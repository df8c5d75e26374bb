"""dagitty's older form: a block of variables, then a block of adjacency lists or a 0/1 matrix."""

import re
from collections.abc import Iterator
from typing import TypeAlias
from urllib.parse import unquote

from singleworld.core.budget import check_time
from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import quoted
from singleworld.formats.readers.common.signs import infer_latent
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.graph import Draft
from singleworld.graph.shapes import EdgeKind

Line: TypeAlias = tuple[int, list[str]]  # its number and its words

_MARKS = {"E": "treatments", "O": "outcomes", "A": "adjust", "S": "selected"}
_STATUS = regex(r"[EOAUS]+|[0-9]+")
_NUMBER = r"-?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]++)?"
_POSITION = regex(rf"@({_NUMBER}),({_NUMBER})")
_PLACED = regex(rf"\S[ \t]++(?:{_STATUS.pattern})[ \t]++{_POSITION.pattern}[ \t]*+$", re.M)
_UNPLACED = regex(rf"\s*+(?:[^\s,;]++[ \t]++(?:{_STATUS.pattern})[ \t]*+\n){{2,}}+[ \t]*+\n\s*+\S")
_MOST_WORDS_IN_A_NAME = 12


def recognises(text: str) -> bool:
    return not re.search("->|<-", text) and (
        _is_placed(text) or bool(_UNPLACED.match(text) and not re.search(r"[{\[]", text))
    )


def read(text: str) -> Draft:
    lines = [(number, words) for number, line in enumerate(text.split("\n"), start=1) if (words := line.split())]
    if _is_placed(text):
        lines = _below_title(lines)
    draft, count = Draft(), 0
    while count < len(lines) and _declare(draft, lines[count], after_gap=lines[count][0] > lines[count - 1][0] + 1):
        count += 1
    rest = lines[count:]
    if rest and all(set(words) <= {"0", "1"} and len(words) == count for _, words in rest) and len(rest) == count:
        _read_matrix(draft, rest)
    else:
        _read_lists(draft, rest)
    return infer_latent(draft)


def _is_placed(text: str) -> bool:
    """Looks at the start only, but at whole lines: `$` would also match where a line was cut."""
    end = text.find("\n", 5000)
    return bool(_PLACED.search(text if end < 0 else text[:end]))


def _below_title(lines: list[Line]) -> list[Line]:
    """A lost variable cannot pass for a title unnoticed: its edges would then name an unknown one."""
    start = next(place for place, (_, words) in enumerate(lines) if _POSITION.fullmatch(words[-1]))
    while start and len(lines[start - 1][1]) == 2 and _STATUS.fullmatch(lines[start - 1][1][1]):
        start -= 1
    return lines[start:]


def _declare(draft: Draft, line: Line, after_gap: bool) -> bool:
    """False when the line belongs to the second block, which names only variables that are known."""
    words = line[1]
    position = _POSITION.fullmatch(words[-1])
    *parts, status = words[:-1] if position and len(words) > 1 else words
    if not parts or not _STATUS.fullmatch(status) or (not position and (after_gap or len(parts) > 1)):
        return False
    name = normal(unquote(" ".join(parts)))
    if name in draft.nodes or (len(parts) > 1 and {normal(unquote(parts[0])), status} <= draft.nodes.keys()):
        return False
    draft.note(draft.declare(name), pos=position and position.groups())
    if "U" in status:
        draft.note(name, latent=True)
    for letter in _MARKS.keys() & set(status):
        draft.mark(name, _MARKS[letter])
    return True


def _read_matrix(draft: Draft, rows: list[Line]) -> None:
    names = list(draft.nodes)
    for source, (_, cells) in zip(names, rows, strict=True):
        for target, cell in zip(names, cells, strict=True):
            if cell == "1":
                draft.edge(source, target)
    draft.warn("matrix-direction", "The matrix was read as dagitty writes it: each row causes its columns.")


def _read_lists(draft: Draft, lines: list[Line]) -> None:
    pairs: set[tuple[str, str]] = set()
    for line in lines:
        check_time()
        source, *targets = _names(draft, line)
        pairs.update((source, target) for target in targets)
    for source, target in pairs:
        if source != target and (target, source) in pairs:
            draft.edge(source, target, EdgeKind.BIDIRECTED)
            draft.warn(
                "mutual-arrows",
                f"{quoted(min(source, target))} and {quoted(max(source, target))} list each other, which this "
                "form of dagitty text uses for a bidirected edge.",
            )
        else:
            draft.edge(source, target)


def _names(draft: Draft, line: Line) -> Iterator[str]:
    """A name may hold spaces, so the longest known one is taken. `@x,y` only bends an arrow."""
    number, words = line[0], [word for word in line[1] if not _POSITION.fullmatch(word)] or line[1]
    start = 0
    while start < len(words):
        for end in range(min(len(words), start + _MOST_WORDS_IN_A_NAME), start, -1):
            if (name := normal(unquote(" ".join(words[start:end])))) in draft.nodes:
                break
        else:
            raise syntax_error(
                f"{quoted(words[start])} is not in the list of variables above. If this block is a matrix, it "
                f"needs {len(draft.nodes)} rows of {len(draft.nodes)} zeros and ones.",
                number,
            )
        yield name
        start = end
