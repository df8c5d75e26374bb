"""R's tokens and string literals."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex

_TOKEN = regex(
    r"""(?P<gap>(?:\s++|(?:\#|//)[^\n]*+)*+)
    (?: (?P<string>"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'
          |[rR](?P<quote>["'])(?P<dashes>-*+)(?:\(.*?\)|\[.*?\]|\{.*?\})(?P=dashes)(?P=quote))
      | (?P<unclosed>(?:[rR](?=["']-*+[(\[{]))?["'].*)
      | (?P<number>(?:0[xX][0-9a-fA-F]++|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)[Li]?(?![\w.]))
      | (?P<name>[\w.\u0300-\u036f]++|`[^`\n]++`)
      | (?P<sign><<-|->>|<-|->|:::?|:=|\|>|[<>=!]=|&&|\|\||\*\*|%[^%\n]{0,40}%|\S)
      | (?P<end>\Z))""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = regex(r"\\(?:[uU]\{([0-9a-fA-F]{1,8})\}|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8})|(.))", re.DOTALL)
_LINE_END = regex(r"\\?\n|\\.")


class Token(NamedTuple):
    kind: str  # a sign is its own kind
    text: str
    offset: int
    starts_line: bool


class Text(NamedTuple):
    """A string's value, and where in the file each of its lines starts."""

    value: str
    starts: tuple[int, ...]


def tokens(text: str, start: int, end: int) -> Iterator[Token]:
    for found in _TOKEN.finditer(text, start, end):
        check_time()
        kind = str(found.lastgroup)
        yield Token(found[kind] if kind == "sign" else kind, found[kind], found.end("gap"), "\n" in found["gap"])


def literal(written: str, offset: int) -> Text:
    """The value of a string, or of a name in backticks."""
    raw = written[0] in "rR"
    inset = len(written) - len(written[2:].lstrip("-")) + 1 if raw else 1
    body = written[inset : 1 - inset if raw else -1]
    ends = re.finditer("\n", body) if raw else (end for end in _LINE_END.finditer(body) if end[0][-1] in "n\n")
    starts = (offset + inset, *(offset + inset + end.end() for end in ends))
    return Text(body if raw else _ESCAPE.sub(_unescaped, body), starts)


def _unescaped(escape: re.Match[str]) -> str:
    if escape[4]:
        return {"n": "\n", "t": "\t", "r": " "}.get(escape[4], escape[4])
    code = int(escape[1] or escape[2] or escape[3], 16)
    return chr(code) if code <= 0x10FFFF and code != 10 else " "
