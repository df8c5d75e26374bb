"""Graphviz's DOT, and DiagrammeR's dialect of it. An edge means what its arrowheads show."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, quoted
from singleworld.core.series import parts
from singleworld.formats.readers.common.appearance import DASHED, Appearance, html_text
from singleworld.formats.readers.common.attributes import FLAGS, NOTES, node_sign, set_attribute
from singleworld.formats.readers.common.signs import (
    STATED_WORDS,
    Sign,
    draws_dashes,
    look_of_edge,
    only_edges_are_disputed,
    text_signs,
)
from singleworld.formats.readers.common.statements import Attributes, StatementParser
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.formats.readers.common.tokens import BACKWARD, FORWARD, KINDS, STRING, single_unquoted, tokenizer
from singleworld.formats.readers.finding.wrapping import find_header, read_body
from singleworld.graph import Draft
from singleworld.graph.class_rules import CLASS_NAMES
from singleworld.graph.document import TIME_UNIT
from singleworld.graph.missing import needs_indicator
from singleworld.graph.shapes import IS_ARROW

_HTML = r"<(?!-)(?:[^<>]++|<[^<>]*+>)*+>"
_ENDS = {"none": "-", "odot": "@"}
_LABEL_ESCAPE = regex(r"\\(?:([nlr])|.)", re.S)


def recognises(text: str) -> bool:
    return (header := find_header(text)) is not None and header.kind in ("digraph", "graph")


def read(text: str) -> Draft:
    if (header := find_header(text)) is None:
        raise syntax_error("DOT starts with `digraph {`.", 1)
    parser = _Dot(text, header.end)
    read_body(parser)
    return parser.finish()


@dataclass
class _Subgraph:
    """It may be opened again, and then goes on with its nodes and its defaults."""

    defaults: dict[str, Attributes] = field(default_factory=lambda: {"node": {}, "edge": {}})
    nodes: dict[str, None] = field(default_factory=dict)
    inner: dict[str, "_Subgraph"] = field(default_factory=dict)
    options: Attributes = field(default_factory=dict)


def _whole(ends: list[str], cluster: dict[str, None], other_ends: list[str]) -> list[str]:
    """An edge that is cut off at a cluster holds for all in it. Graphviz cuts only those that leave the cluster."""
    check_time()
    return ends if cluster.keys() & other_ends else list(dict.fromkeys(ends) | cluster)


class _Dot(StatementParser):
    TOKENS = tokenizer(STRING, r"'(?:[^'\\]++|\\.)*+'", _HTML)

    def __init__(self, text: str, start: int) -> None:
        super().__init__(text, start)
        self._appearance = Appearance(self.draft)
        self._scope = _Subgraph()
        self._defaults = self._scope.defaults  # those of every open subgraph, the innermost winning
        self._subgraphs: list[tuple[str, _Subgraph]] = []
        self._looks: defaultdict[str, Attributes] = defaultdict(dict)  # a later value replaces a default
        self._cluster_edges: list[tuple[list[str], str, list[str], Attributes]] = []

    def finish(self) -> Draft:
        for name, attributes in self._looks.items():
            self._read_look(name, attributes)
        clusters: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for name, subgraph in self._subgraphs:
            clusters[name] |= subgraph.nodes
            self._read_subgraph(name, subgraph)
        for left, arrow, right, attributes in self._cluster_edges:
            tails, heads = (clusters.get(attributes.get(end, ""), {}) for end in ("ltail", "lhead"))
            self._join(_whole(left, tails, right), arrow, _whole(right, heads, left), attributes)
        return self._appearance.settle()

    def _read_look(self, name: str, attributes: Attributes) -> None:
        check_time()
        if (found := parts(name)) and (found[0], str(found[1])) == (attributes.get("series"), attributes.get("time")):
            self.draft.member(*found)
        for key, value in attributes.items():
            if key == "missing":
                self.draft.note(name, missing=value)
            elif sign := node_sign(name, key, value):
                self._appearance.state(name, sign)
            elif draws_dashes(key, value):
                self._appearance.suggest(name, DASHED)
            elif key == "xlabel":
                self._appearance.suggest(name, *text_signs(value, "label"))
            elif (key, value) == ("shape", "point"):
                self._appearance.suggest(name, Sign("latent", "it is drawn as a bare point"))

    def _read_subgraph(self, name: str, subgraph: _Subgraph) -> None:
        check_time()
        if name in self.draft.nodes and name not in subgraph.nodes:
            raise ambiguous(
                f"{quoted(name)} names both a subgraph and a node. For an arrow from each variable in the subgraph, "
                "write `{A B} -> C`. If the node is a variable of its own, rename one of them."
            )
        self._appearance.group(subgraph.options.get("label", ""), subgraph.nodes)
        self._appearance.group(name, subgraph.nodes)
        for key, value in subgraph.options.items():
            if (sign := node_sign(name, key, value)) and sign.holds:
                for node in subgraph.nodes:
                    self._appearance.suggest(node, sign)

    def unquoted(self, token: str) -> str | None:
        if len(token) > 1 and token[0] == token[-1] == "'":  # in DiagrammeR it may run over several lines
            return single_unquoted(token)
        if len(token) > 1 and token[0] == "<" and token[1] != "-" and token[-1] == ">":
            return html_text(token[1:-1])
        return super().unquoted(token)

    def word(self, wanted: str) -> str:
        word = super().word(wanted)
        while self.token == "+":
            self.advance()
            word += super().word("a quoted string")
        return word

    def value(self, key: str) -> str:
        if key not in ("label", "xlabel") or not self.token.startswith(('"', "'")):
            return super().value(key)
        if self.token[1:-1] == r"\N":  # the default: show the name
            self.advance()
            return ""
        # Only in a label do `\n`, `\l` and `\r` end a line.
        lines = _LABEL_ESCAPE.sub(lambda escape: "\n" if escape[1] else escape[0], self.token)
        if self.unquoted(lines) is not None:
            self.token = lines
        return html.unescape(super().value(key))

    def set_option(self, key: str, value: str) -> None:
        if not self.depth and key.lower() in FLAGS and FLAGS[key.lower()] in STATED_WORDS:
            raise self.error(f"{quoted(key)} marks a variable, not the graph. Write it as `U [{key}=true]`.")
        if not self.depth and key == "time_unit" and TIME_UNIT.fullmatch(value):
            self.draft.time_unit = value
        if not self.depth and key.lower() == "class":
            self.draft.graph_class = CLASS_NAMES.get(value.lower())
        if key.lower() == "disputed":
            raise only_edges_are_disputed("a graph or a subgraph")
        if key.lower() == "missing":
            raise needs_indicator("on a graph or a subgraph")
        self._scope.options[key.lower()] = value

    def statement(self) -> list[list[str]]:
        if (kind := self.token.lower()) not in ("node", "edge", "graph"):
            return super().statement()
        self.advance()
        if self.token != "[":
            raise self.unexpected(f"`[` after the keyword `{kind}` (a variable of that name needs quotes)")
        attributes = self.attributes()
        if kind == "graph":
            for key, value in attributes.items():
                self.set_option(key, value)
        else:
            self._scope.defaults[kind] |= attributes
            self._defaults[kind] |= attributes
        return [[]]

    def operand(self, starts: bool) -> list[str]:
        if self.token.lower() == "subgraph":
            return self._subgraph()
        if self.token == "{":
            return self.group()
        names = self._node(starts)
        while self.token == "," and names:
            self.advance()
            if self.token not in ("}", ";"):
                names += self._node(starts=False)
        return names

    def _node(self, starts: bool) -> list[str]:
        known = len(self.draft.nodes)
        names = super().operand(starts)
        if len(self.draft.nodes) > known:
            self.set_node(names[0], self._defaults["node"])
        while self.token == ":":  # a port says only where the line meets the shape
            self.advance()
            self.word("a port")
        return names

    def _subgraph(self) -> list[str]:
        self.advance()
        if self.token == "{":
            return self.group()
        name = self.word("the subgraph's name")
        if name not in self._scope.inner:
            self._subgraphs.append((name, self._scope.inner.setdefault(name, _Subgraph())))
        subgraph = self._scope.inner[name]
        return self._enter(subgraph) if self.token == "{" else list(subgraph.nodes)

    def group(self) -> list[str]:
        names = self._enter(subgraph := _Subgraph())
        if subgraph.options:
            self._subgraphs.append(("", subgraph))
        return names

    def _enter(self, subgraph: _Subgraph) -> list[str]:
        outer = self._scope, self._defaults
        self._scope = subgraph
        self._defaults = {kind: self._defaults[kind] | own for kind, own in subgraph.defaults.items()}
        subgraph.nodes |= dict.fromkeys(super().group())
        self._scope, self._defaults = outer
        return list(subgraph.nodes)

    def set_node(self, name: str, attributes: Attributes) -> None:
        for key, value in attributes.items():
            if key in NOTES:
                set_attribute(self, name, key, value)
            elif len(key) > 1 or value == "true":
                self._looks[name][key] = value
        if attributes.get("xlabel") and not attributes.get("label"):
            self.draft.note(name, label=attributes["xlabel"])
        if "x" in attributes and "y" in attributes:
            set_attribute(self, name, "pos", f"{attributes['x']},{attributes['y']}")

    def add_edges(self, left: list[str], arrow: str, right: list[str], attributes: Attributes) -> None:
        attributes = self._defaults["edge"] | attributes
        if "missing" in attributes:
            raise needs_indicator("on an edge")
        if "invis" in attributes.get("style", "").lower():
            self.draft.warn(
                "invisible-edge", f"The invisible edge from {quoted(left[0])} to {quoted(right[0])} was left out."
            )
            return
        if arrow in FORWARD or (arrow == "--" and "dir" in attributes):
            arrow = self._drawn_arrow(left[0], right[0], attributes)
        if "ltail" in attributes or "lhead" in attributes:  # the cluster may not be complete yet
            self._cluster_edges.append((left, arrow, right, attributes))
        else:
            self._join(left, arrow, right, attributes)

    def _join(self, left: list[str], arrow: str, right: list[str], attributes: Attributes) -> None:
        super().add_edges(left, arrow, right, attributes)
        if IS_ARROW[KINDS[arrow]]:
            check_time()
            look = look_of_edge(attributes)
            for source, target in product(right, left) if arrow in BACKWARD else product(left, right):
                self._appearance.arrow(source, target, look)

    def _drawn_arrow(self, left: str, right: str, attributes: Attributes) -> str:
        direction = attributes.get("dir", "").lower() or "forward"
        if direction not in ("forward", "back", "both", "none"):
            raise self.error("`dir` is `forward`, `back`, `both` or `none`.", self.statement_start)
        tail = attributes.get("arrowtail", "normal").lower() if direction in ("back", "both") else "none"
        head = attributes.get("arrowhead", "normal").lower() if direction in ("forward", "both") else "none"
        # Without `dir`, Graphviz does not draw the tail that was asked for.
        undrawn = "none" if "dir" in attributes else attributes.get("arrowtail", "none").lower()
        if undrawn == "odot":  # nobody asks for a circle by accident
            tail, undrawn = undrawn, "none"
        if undrawn != "none":
            self.draft.warn(
                "undrawn-arrowtail",
                f"The edge {quoted(f'{left} -> {right}')} was read as one arrow, as Graphviz draws it. Its "
                "`arrowtail` makes it bidirected only with `dir=both`.",
            )
        return _ENDS.get(tail, "<") + "-" + _ENDS.get(head, ">")
