"""The code fences of Markdown, R Markdown and Quarto. The prose around them is not read."""

import re
from typing import NamedTuple

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.formats.readers import r
from singleworld.formats.readers.common.syntax_errors import ambiguity, place_of
from singleworld.formats.readers.finding.recognition import recognised
from singleworld.formats.readers.finding.wrapping import find_header

# Editors and chat windows may leave the closing fence at the end of the last line.
_MARK = regex(r"^[ \t]*+(`{3,}+|~{3,}+)([^`\n]*+)$|(?<=[^`\s])[ \t]*+(```)(?=\s*+\Z)", re.MULTILINE)
_QUOTE = regex(r"(?:^[ \t]*+>.*+\n?)++", re.MULTILINE)
_QUOTE_SIGNS = regex(r"^[ \t>]++", re.MULTILINE)
_INFO = regex(r"\s*+\{*+\s*+\.?([\w=+-]*+)(?:[\s,]++#?([\w.-]++)(?!\s*+=))?")
_LABEL = regex(r"""(?:\blabel *+=|^[ \t]*+(?:#|//|%%)\| *+label:) *+["']?([\w.-]++)""", re.MULTILINE)
_NOT_RUN = regex(r"\beval *+= *+(?!T\b|TRUE\b)\S|^[ \t]*+#\| *+eval: *+(?!true\b)", re.MULTILINE)
_GRAPH_LANGUAGES = {"dot", "graphviz", "gv", "dagitty", "dag", "lavaan", "gml", "graphml"}
_PLAIN = {"", "text", "txt", "plain", "plaintext", "csv", "tsv"}
_ARROW = r"(?:<?-{1,2}>|<-|[→←↔])"
_ARROW_LINE = regex(rf"^[^#\n]*?{_ARROW}", re.MULTILINE)
_ONLY_ARROWS = regex(
    rf"^[ \t]*+(?:(?:\w++[ \t]*+{_ARROW}[ \t]*+)++\w++[ \t]*+(?:;|$)|\w++ *+\[latent\]|(?:dag|digraph) *+\{{)",
    re.MULTILINE,
)


class Fence(NamedTuple):
    info: str  # what follows the opening backticks
    body: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.body)

    @property
    def language(self) -> str:
        return next(_INFO.finditer(self.info))[1].lower()

    @property
    def names(self) -> tuple[str, ...]:
        label = _LABEL.search(self.info) or _LABEL.match(self.body)
        name = label[1] if label else next(_INFO.finditer(self.info))[2]
        return (name,) if name else ()

    @property
    def is_r(self) -> bool:
        unnamed = self.language in _PLAIN and (r.may_hold_graph(self.body) or r.may_change_graph(self.body))
        return unnamed or self.language in ("r", "rscript", "splus", "webr", "webr-r")

    @property
    def runs(self) -> bool:
        return not _NOT_RUN.search(self.info) and not _NOT_RUN.search(self.body[:1000].partition("\n\n")[0])

    def holds_graph(self) -> bool:
        check_time()
        if self.language in _GRAPH_LANGUAGES or find_header(self.body):
            return True
        graph_format = recognised(self.body)
        if graph_format == "json":
            return '"edges"' in self.body or '"links"' in self.body
        if self.language in _PLAIN:
            return bool(graph_format or _ARROW_LINE.search(self.body))
        return graph_format in ("mermaid", "graphml")


def unquoted(text: str) -> str:
    """knitr runs a chunk in a block quote too. Spaces stand in for each `>`, so that places stay right."""

    def opened(quote: re.Match[str]) -> str:
        check_time()
        return _QUOTE_SIGNS.sub(lambda signs: " " * len(signs[0]), quote[0]) if "```" in quote[0] else quote[0]

    return _QUOTE.sub(opened, text) if "```" in text else text


def find(text: str) -> list[Fence]:
    if "```" not in text and "~~~" not in text:
        return []
    fences, opening, line, counted = [], None, 1, 0
    for mark in [*_MARK.finditer(text), None]:
        check_time()
        if opening is None:
            opening = mark if mark and mark[1] else None
        elif mark is None or ((mark[1] or mark[3]).startswith(opening[1]) and not (mark[2] or "").strip()):
            start = opening.end() + 1
            line, counted = line + text.count("\n", counted, start), start
            fences.append(Fence(opening[2], text[start : mark.start() if mark else len(text)], start, line))
            opening = None
    return fences


def check_prose(text: str, fences: list[Fence]) -> None:
    """A line of nothing but arrows is no prose. It may have slipped out of the fence."""
    for start, end in zip([0, *(it.end for it in fences)], [*(it.start for it in fences), len(text)], strict=True):
        if stray := _ONLY_ARROWS.search(text, start, end):
            message = "this line looks like part of a graph, but is outside the code fences. Move it in, or remove it."
            raise ambiguity(message, *place_of(text, stray.start()))
