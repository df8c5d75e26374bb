"""Finding `dag { … }` or `digraph { … }` under a title, in a code fence or inside an R or Python string."""

import re
from typing import NamedTuple

from singleworld.formats.readers.statements import COMMENT, NAME, STRING, StatementParser
from singleworld.formats.syntax import syntax_error_at

_KINDS = "dag|pdag|cpdag|mag|pag|graph|digraph"
_HEADER = re.compile(rf"{COMMENT}|(?<![\w.])({_KINDS})\b\s*+(?:{NAME}|{STRING}|'[^'\n]*')?\s*+\{{", re.I | re.S)
_COMMENT = re.compile(COMMENT, re.S)
# What might be part of the graph is never passed over. R's `<-` before a call is not an arrow.
_GRAPH_LIKE = re.compile(r"[\[{→←↔]|->|--|<-(?!\s*+[\w.:]++\s*+\(|\s*+[\"'])")
_CLOSING = re.compile(rf"(?:[\s;)\"'`]++|{COMMENT})*+\Z", re.S)
_STRING_END = re.compile(r"\s*+[\"']{1,3}+[ \t]*+[,)\n]")
_MORE_GRAPH = re.compile(
    r"->|[{→←↔]|\b(?:dagify|dagitty|setVariableStatus|dag_saturate|dag_prune|(?:add|delete|remove)_\w++)\s*+\("
    r"|\b(?:latents|exposures|outcomes|adjustedNodes)\s*+\([^()]*+\)\s*+(?:<-|=)"
)
_LONGEST_PREAMBLE = 20_000


class Header(NamedTuple):
    kind: str
    end: int  # just past the opening brace


def find_header(text: str) -> Header | None:
    for found in _HEADER.finditer(text, 0, _LONGEST_PREAMBLE if "{" in text else 0):
        if found[1]:
            preamble = _COMMENT.sub("", text[: found.start()]).replace("```{", "")
            return None if _GRAPH_LIKE.search(preamble) else Header(found[1].lower(), found.end())
    return None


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
