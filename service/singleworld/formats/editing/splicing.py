"""Replacing, removing and adding statements in the manner of the text around them, and never losing a comment."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from singleworld.formats.editing.outline import Outline, Span, Statement, comments_in

GONE = "\0"  # stands for what was removed, until its separator has gone too; no text holds it
_GAP = r"[ \t]*+"
_SEPARATOR = rf"{_GAP}[;,]?{_GAP}"
_TIDYING = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (rf"\0(?:{_SEPARATOR}\0)++", GONE),
        (rf"^{_GAP}\0{_SEPARATOR}\n", ""),
        (rf"\n{_GAP}\0{_SEPARATOR}\Z", ""),
        (rf"(?<=\S){_SEPARATOR}\0(?={_GAP}(?:$|[;}}\]#]|//))", ""),  # the last of its line or list
        (rf"\0{_SEPARATOR}", ""),
    ]
]
_REST_OF_LINE = re.compile(rf"{_GAP}([;,]?){_GAP}(?:/\*.*?\*/{_GAP})?(?:(?:#|//).*+)?$", re.MULTILINE)
_COMMENTED = re.compile(rf"{_SEPARATOR}(?:#|//|/\*)")
_WIDTH = 100


def spliced(text: str, changes: Iterable[tuple[Span, str]], within: Span | None = None) -> str:
    at, end = within or (0, len(text))
    parts: list[str] = []
    for span, new in sorted(changes, key=lambda change: change[0]):
        parts += text[at : span.start], new
        at = span.end
    return "".join([*parts, text[at:end]])


def tidied(text: str) -> str:
    for pattern, replacement in _TIDYING if GONE in text else ():
        text = pattern.sub(replacement, text)
    return text


def with_attributes(subject: str, attributes: Sequence[str]) -> str:
    return f"{subject} [{', '.join(attributes)}]" if attributes else subject


class Splices:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._text = outline, outline.text
        self._changes: list[tuple[Span, str]] = []

    def text(self) -> str:
        return tidied(spliced(self._text, self._changes))

    def has_comment(self, statement: Statement) -> bool:
        return bool(_COMMENTED.match(self._text, statement.span.end))

    def replace(self, span: Span, statements: Sequence[str]) -> None:
        """A comment inside the span that has lost its place goes above. One after it stays on its line."""
        old, line = self._outline[span], self._line_start(span.start)
        new_line = "\n" + self._indent(span.start)
        rest = _REST_OF_LINE.match(self._text, span.end)
        is_alone = rest and not self._text[line : span.start].strip()
        new = (rest[1] + new_line if rest and is_alone else "; ").join(statements)
        lost = _comments(old) - _comments(new)
        self._changes.append((span, "".join(it + new_line for it in lost.elements()) + (new or GONE)))

    def add(self, statements: Sequence[str], after: Statement | None = None) -> None:
        """On lines of their own, below the line of `after` or below everything."""
        if not statements:
            return
        everything = self._outline.statements
        place = next((at for at, it in enumerate(everything) if it is after), len(everything) - 1)
        for statement in everything[place:]:
            if rest := _REST_OF_LINE.match(self._text, statement.span.end):
                indent = self._indent(statement.span.start)
                self._insert(rest.end(), "".join(f"\n{indent}{it}{rest[1]}" for it in statements))
                return
        end = len(self._text[: self._outline.end].rstrip())
        inline = "".join(f"; {it}" for it in statements)
        if everything and end == everything[-1].span.end and end - self._line_start(end) + len(inline) < _WIDTH:
            self._insert(end, inline)  # as in `dag { A -> Y }`
            return
        lines = "".join(f"\n{'  ' * bool(self._outline.header)}{it}" for it in statements)
        self._insert(end, lines[not end :] + "\n" * ("\n" not in self._text[end : self._outline.end]))

    def _insert(self, at: int, text: str) -> None:
        self._changes.append((Span(at, at), text))

    def _line_start(self, at: int) -> int:
        return self._text.rfind("\n", 0, at) + 1

    def _indent(self, at: int) -> str:
        line = self._text[self._line_start(at) : at]
        return line[: len(line) - len(line.lstrip(" \t"))]


def _comments(text: str) -> Counter[str]:
    return Counter(text[start:end] for start, end in comments_in(text))


def reattributed(outline: Outline, statement: Statement, changed: dict[int, str], added: Sequence[str]) -> str:
    """What follows the last name, with the attributes at some places rewritten or, if empty, removed."""
    tail, attributes = Span(statement.operands[-1].span.end, statement.span.end), statement.attributes
    texts = [changed.get(place, outline[it.span]) for place, it in enumerate(attributes)]
    kept = [place for place, text in enumerate(texts) if text]
    if not kept:
        return with_attributes("", added)
    comma = "," if attributes[1:] and outline[Span(attributes[0].span.end, attributes[1].span.start)] == "," else ", "
    last = kept[-1]  # a position stays last, as it is the least worth reading
    texts[last] = comma.join([*added, texts[last]] if attributes[last].key == "pos" else [texts[last], *added])
    changes = [(it.span, text or GONE) for it, text in zip(attributes, texts, strict=True)]
    return tidied(spliced(outline.text, changes, tail).replace(f"[{GONE}]", ""))
