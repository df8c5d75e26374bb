"""Finding `dag { … }` or `digraph { … }` under a title or inside a string of some code, and telling several apart."""

import re
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.formats.readers.common.statements import StatementParser
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.formats.readers.common.tokens import COMMENT, NAME, STRING

_KINDS = "dag|pdag|cpdag|mpdag|mag|pag|graph|digraph"
_HEADER = regex(rf"{COMMENT}|(?<![\w.])({_KINDS})\b\s*+({NAME}|{STRING}|'[^'\n]*')?\s*+\{{", re.I | re.S)
_COMMENT = regex(COMMENT, re.S)
# What might be part of the graph is never passed over. R's `<-` before a call is not an arrow.
_GRAPH_LIKE = regex(r"[\[{→←↔]|->|--|<-(?!\s*+[\w.:]++\s*+\(|\s*+[\"'])")
_CLOSING = regex(rf"(?:[\s;)\"'`]++|{COMMENT})*+\Z", re.S)
_STRING_END = regex(r"\s*+[\"']{1,3}+[ \t]*+[,)\n]")
_MORE_GRAPH = regex(
    r"->|[{→←↔]|\b(?:dagify|dagitty|setVariableStatus|dag_saturate|dag_prune|(?:add|delete|remove)_\w++)\s*+\("
    r"|\b(?:control|adjust)_for\s*+\("
    r"|\b(?:latents|exposures|outcomes|adjustedNodes)\s*+\([^()]*+\)\s*+(?:<-|=)"
)
_BRACE = regex(rf"{STRING}|(?<!\w)(?:{COMMENT})|/\*.*|\".*|([{{}}])", re.S)
_ASSIGNED = regex(r"(?<![\w.])([\w.]++)\s*+(?:=|<-)[^=\n]*+\s*+\Z")
_LONGEST_PREAMBLE = 20_000


class Header(NamedTuple):
    kind: str
    name: str
    start: int
    end: int  # just past the opening brace


class Block(NamedTuple):
    names: tuple[str, ...]
    start: int
    end: int


def find_header(text: str, start: int = 0) -> Header | None:
    for found in _HEADER.finditer(text, start, start + _LONGEST_PREAMBLE if "{" in text else 0):
        if found[1]:
            preamble = _COMMENT.sub("", text[start : found.start()])
            header = Header(found[1].lower(), (found[2] or "").strip("\"'"), *found.span())
            return None if _GRAPH_LIKE.search(preamble) else header
    return None


def is_bare(text: str) -> bool:
    """Whether the text is a graph in braces, with at most comments before it."""
    header = find_header(text)
    return header is not None and _COMMENT.sub("", text[: header.start]).strip().lower() in ("", "strict")


def blocks(text: str) -> list[Block]:
    """The graphs in braces that follow one another. The last takes the rest of the text, for its reader to judge."""
    found, start, header = [], 0, find_header(text)
    while header:
        check_time()
        assigned = _ASSIGNED.search(text[start : header.start][-200:])
        names = tuple(dict.fromkeys(filter(None, (assigned and assigned[1], header.name))))
        start = _closing(text, header.end) if text.find("{", header.end) > 0 else len(text)
        following = find_header(text, start)
        if following and _MORE_GRAPH.search(_COMMENT.sub("", text[start : following.start])):
            following = None
        found.append(Block(names, header.start, start if following else len(text)))
        header = following
    return found


def _closing(text: str, start: int) -> int:
    depth = 1
    for found in _BRACE.finditer(text, start):
        depth += (found[1] == "{") - (found[1] == "}")
        if not depth:
            return found.end()
    return len(text)


def read_body(parser: StatementParser) -> None:
    """The parser starts just past the opening brace."""
    parser.statements("}")
    text, end = parser.text, parser.place.end()
    if _CLOSING.match(text, end):
        return
    if not _STRING_END.match(text, end):
        parser.advance()
        raise parser.unexpected("nothing after the graph's closing `}`")
    if more := _MORE_GRAPH.search(text, end):
        message = "this code may change the graph or start another, and is not run. Say it all inside the braces."
        raise syntax_error_at(message, text, more.start())
    parser.draft.warn("ignored-code", "The code after the graph's closing `}` was not run.")
