"""The syntax of a Mermaid flowchart: its nodes, links and subgraphs, as they are written."""

import html
import re
from collections import defaultdict
from typing import NamedTuple

import orjson

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, quoted
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.formats.readers.mermaid.styles import Styles
from singleworld.graph.class_rules import not_a_dag
from singleworld.graph.shapes import KINDS_OF, EdgeKind

# A comment that starts so holds, as JSON, what Mermaid cannot say of one node or edge.
NOTE = "%% singleworld "
DISPUTED = regex(r"(?:\Adisputed|(?:\A| )\(disputed\))\Z", re.IGNORECASE)  # how the text of a link says so

_KINDS = {
    ("", ">"): EdgeKind.DIRECTED,
    ("<", ">"): EdgeKind.BIDIRECTED,
    ("", ""): EdgeKind.UNDIRECTED,
    ("o", "o"): EdgeKind.CIRCLE_CIRCLE,
}
_COMMENT = r"%%\{(?:(?!%%)(?s:.))*+%%|%%.*+"
_GAP = regex(rf"(?:[\s;]++|{_COMMENT})*+")
_FRONT_MATTER = regex(r"\s*+---[ \t]*+\n(?:(?![ \t]*+---).*+\n)*+[ \t]*+---")
# `fences.py` opens only the outermost fence, and none of colons.
_FENCE = regex(r"^[ \t]*+(?:`{3,}+|~{3,}+|:{3,}+)[ \t]*+\{?mermaid\b.*+\n", re.MULTILINE | re.IGNORECASE)
_FENCE_END = regex(r"^[ \t]*+(?:`{3,}+|~{3,}+|:{3,}+)[ \t]*+$", re.MULTILINE)
_HEADER = regex(
    r"^[ \t]*+(?:flowchart(?:-elk)?|graph)(?:[ \t]++(?P<direction>TB|TD|BT|LR|RL)\b|(?=[ \t]*+$))(?!\s*+\{)",
    re.MULTILINE | re.IGNORECASE,
)
_OTHER_LANGUAGE = regex(r"\s*+(?:(?:strict\s++)?(?:dag|digraph)\b[^{\n]*+\s*+)?\{")

_ID = r"(?:[\w.'$*+?!/\\#]|[^\x00-\x7f\s←-⇿⟵-⟿–—]|-(?![->.])|(?<=\w)&(?=\w))++"
_NODE = regex(rf"[ \t]*+({_ID})")
_CLASS = regex(rf":::({_ID})")
_DATA = regex(r'@\{((?:"[^"]*+"|[^"{}])*+)\}')
_DATA_LABEL = regex(r"""\blabel\s*+:\s*+("[^"]*+"|'[^']*+'|[^,\n]*+)""")
_OPENING = regex(r"[ \t]*+(\({1,3}(?!\[)|\(\[|\[[\[(/\\]?|\{\{?|>)")
_SHAPES = {
    opening: regex(rf'((?:"[^"]*+"|(?!{closing})[^"{brackets}])*+){closing}')
    for brackets, closings in {
        r"\[\]": {"[": r"\]", ">": r"\]", "[[": r"\]\]", "[(": r"\)\]", "([": r"\]\)"}
        | dict.fromkeys(("[/", "[\\"), r"[/\\]\]"),
        "()": {"(": r"\)", "((": r"\)\)", "(((": r"\)\)\)"},
        "{}": {"{": r"\}", "{{": r"\}\}"},
    }.items()
    for opening, closing in closings.items()
}
_AND = regex(r"[ \t]*+&")
_LINK = regex(
    rf"""\s*+(?:(?P<id>{_ID})@)?(?P<tail>[<xo]?)
    (?: (?P<invisible>~{{3,}}+)
      | (?:-{{2,}}+|={{2,}}+)(?=[>xo]) | -{{3,}}+ | ={{3,}}+ | (?P<dots>-?\.++-)
      | --(?P<thin>(?:"[^"]*+"|(?!--|->)[^"\n])++)(?:-{{2,}}+(?=[>xo])|-{{3,}}+)
      | ==(?P<thick>(?:"[^"]*+"|(?!==|->)[^"\n])++)(?:={{2,}}+(?=[>xo])|={{3,}}+)
      | -\.(?P<dotted>(?:"[^"]*+"|(?!->)[^".\n]|\.++(?!-))++)\.++-
    )(?P<head>[>xo]?)\s*+(?:\|(?P<piped>(?:"[^"]*+"|[^"|\n])*+)\|\s*+)?""",
    re.VERBOSE,
)
_ENDS = r"(?=[ \t]*+(?:[;\n]|%%|\Z))"
_STATEMENT_END = regex(_ENDS)
_REST = r'(?:"[^"]*+"|(?!--[->]|==[=>]|\.->)[^";\n])*+'  # stops at a link, so that none is passed over
_APPEARANCE = regex(
    rf"(?:style|classDef|class|linkStyle|click)[ \t]++\w{_REST}|direction[ \t]++(?:TB|TD|BT|LR|RL)"
    r"|acc(?:Title|Descr)[ \t]*+:.*+|accDescr\s*+\{[^{}]*+\}"
)
_SUBGRAPH = regex(rf"subgraph(?![^\s;])({_REST})")
_END = regex(rf"end{_ENDS}")
_BREAK = regex(r"</?br\s*+/?>|\\n", re.IGNORECASE)
_TAG = regex(r"</?(?:b|i|u|em|strong|small|sub|sup|span|div|p|font|center|code)(?:\s[^<>]*+)?>")
_ENTITY = regex(r"&?#([0-9]{1,7});|[#&](\w{1,32});")


def recognises(text: str) -> bool:
    header = _HEADER.search(text)
    return bool(header and (header["direction"] or "-->" in text) and not _OTHER_LANGUAGE.match(text))


def _plain(text: str) -> str:
    """What a reader of the drawing sees."""
    text = text.strip()
    for quote in '"`':
        if len(text) > 1 and text[0] == text[-1] == quote:
            text = text[1:-1].strip()
    return _ENTITY.sub(_character, _TAG.sub("", _BREAK.sub("\n", text)))


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return chr(min(int(entity[1]), 0x10FFFF))
    return html.unescape(f"&{entity[2]};")


class Link(NamedTuple):
    sources: list[str]
    targets: list[str]
    kind: EdgeKind
    label: str
    dotted: bool
    id: str
    number: int  # of its first edge, as `linkStyle` counts them
    offset: int


class Flowchart:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.labels: dict[str, str] = {}  # by id, for every id that is used
        self.links: list[Link] = []
        self.edge_count = 0
        self.listed: set[str] = set()  # the ids that have a statement of their own
        self.mentions: list[list[str]] = [[]]  # the ids used in the chart, and in each subgraph that is open
        self.titles: dict[str, str] = {}
        self.contents: defaultdict[str, list[str]] = defaultdict(list)
        self.placed: set[str] = set()
        self.styles = Styles()
        self.not_nodes: set[str] = set()  # the ids of subgraphs and of edges
        self.of_graph: dict[str, object] = {}
        self.notes: dict[object, dict[str, object]] = {}

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def expected(self, what: str) -> Problem:
        rest = self.text[self.at : self.at + 40].partition("\n")[0].strip()
        found = quoted(rest) if rest else "the end of the line"
        return syntax_error_at(f"expected {what} in this Mermaid flowchart, and found {found}.", self.text, self.at)

    def parse(self) -> None:
        self._open()
        subgraphs: list[str] = []
        while self._next_statement():
            if subgraph := self.take(_SUBGRAPH):
                subgraphs.append(self._open_subgraph(subgraph[1]))
            elif subgraphs and self.take(_END):
                self._close_subgraph(subgraphs.pop())
            elif _END.match(self.text, self.at):
                raise self.expected("a `subgraph` before `end`")
            elif appearance := self.take(_APPEARANCE):
                self.styles.read(appearance[0])
            else:
                self._chain()
            if not self.take(_STATEMENT_END):
                raise self.expected("an arrow such as `-->`, or a new line,")
        if subgraphs:
            raise self.expected("the `end` of a subgraph")

    def _open_subgraph(self, heading: str) -> str:
        key, _, title = heading.partition("[")
        key = key.strip(' \t"')
        self.not_nodes.add(key)
        self.titles[key] = _plain(title.rstrip().removesuffix("]"))
        self.mentions[-1].append(key)
        self.mentions.append([])
        return key

    def _close_subgraph(self, key: str) -> None:
        """Mermaid draws a node in the first subgraph to close that mentions it."""
        inside = [other for other in dict.fromkeys(self.mentions.pop()) if other not in self.placed]
        self.contents[key] += inside
        self.placed.update(inside)

    def _open(self) -> None:
        """Move past the header, and cut off the Markdown after a fenced chart."""
        headers = _HEADER.finditer(self.text)
        first = next(headers, None)
        if second := next(headers, None):
            raise syntax_error_at("a second flowchart starts here. Send one at a time.", self.text, second.start())
        if first and (fences := list(_FENCE.finditer(self.text, 0, first.start()))):
            self.at = fences[-1].end()
            if end := _FENCE_END.search(self.text, first.end()):
                self.text = self.text[: end.start()]
        self.take(_FRONT_MATTER)
        self._next_statement()
        if not first or not first.start() <= self.at < first.end():
            raise self.expected("the first line to be `flowchart LR` or the like (a comment starts with `%%`)")
        self.at = first.end()

    def _next_statement(self) -> bool:
        check_time()
        start = self.at
        self.take(_GAP)
        for line in self.text[start : self.at].split("\n"):
            if line.lstrip().startswith(NOTE + "{"):
                self._note(line.lstrip().removeprefix(NOTE), start)
            start += len(line) + 1
        return self.at < len(self.text)

    def _note(self, json: str, offset: int) -> None:
        try:
            note = orjson.loads(json)
            if "time_unit" in note or "class" in note:
                self.of_graph |= {key: note[key] for key in ("time_unit", "class") if key in note}
            else:
                self.notes[note.pop("node") if "node" in note else tuple(note.pop("edge"))] = note
        except (orjson.JSONDecodeError, KeyError, TypeError):
            message = "this comment must hold a JSON object with `node` or `edge`. Mend it or remove it."
            raise syntax_error_at(message, self.text, offset) from None

    def _chain(self) -> None:
        sources = first = self._group()
        while link := self.take(_LINK):
            targets = self._group()
            if link["id"]:
                self.not_nodes.add(link["id"])
            if not link["invisible"]:
                kind = self._kind(link, sources[0], targets[0])
                label = _plain(link["piped"] or link["thin"] or link["thick"] or link["dotted"] or "")
                dotted = bool(link["dots"] or link["dotted"])
                self.links.append(
                    Link(sources, targets, kind, label, dotted, link["id"] or "", self.edge_count, link.start())
                )
            self.edge_count += len(sources) * len(targets)
            sources = targets
        if sources is first:
            self.listed.update(first)

    def _kind(self, link: re.Match[str], source: str, target: str) -> EdgeKind:
        kind = _KINDS.get((link["tail"], link["head"]))
        if not kind or (kind not in KINDS_OF[None] and "class" not in self.of_graph):
            line = self.text.count("\n", 0, link.start()) + 1
            raise not_a_dag(
                f"On line {line}, the link {quoted(link[0].strip())} between {quoted(source)} and {quoted(target)} "
                "is neither `-->` nor `<-->`. The graph leaves a direction open, as a CPDAG or PAG does"
            )
        return kind

    def _group(self) -> list[str]:
        group = [self._node()]
        while self.take(_AND):
            group.append(self._node())
        return group

    def _node(self) -> str:
        check_time()
        if not (node := self.take(_NODE)):
            raise self.expected("a node's id")
        self.labels.setdefault(node[1], "")
        self.mentions[-1].append(node[1])
        if opening := self.take(_OPENING):
            if not (shape := self.take(_SHAPES[opening[1]])):
                raise self.expected(f"text that closes {quoted(opening[1])} (put brackets inside double quotes)")
            self.labels[node[1]] = _plain(shape[1])
        if given := self.take(_CLASS):
            self.styles.classes[node[1]].append(given[1])
        if (data := self.take(_DATA)) and (label := _DATA_LABEL.search(data[1])):
            self.labels[node[1]] = _plain(label[1].strip("'"))
        return node[1]
