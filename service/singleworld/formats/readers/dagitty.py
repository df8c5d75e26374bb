"""dagitty's language, and plain arrows such as `L -> A -> Y; L -> Y`, which are that without `dag { }`.

An attribute is read, or known to be only for show, or refused: a misspelt `latent` that was passed over would make
an unmeasured confounder measured.
"""

import re
from collections.abc import Callable
from typing import ClassVar

from singleworld.core.names import normal, similar
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, quoted
from singleworld.formats.readers.common.appearance import DASHED
from singleworld.formats.readers.common.attributes import FLAGS, set_attribute
from singleworld.formats.readers.common.signs import TRUTH, draws_dashes, infer_latent, infer_marks, look_of_edge, obey
from singleworld.formats.readers.common.statements import Attributes, Place, StatementParser
from singleworld.formats.readers.common.time_ranges import find_opening, index_at, is_used
from singleworld.formats.readers.common.tokens import BACKWARD, END, FORWARD, TIME_INDEX
from singleworld.formats.readers.finding.wrapping import find_header, read_body
from singleworld.graph import Draft
from singleworld.graph.class_rules import CLASS_NAMES

_WORD = r'(?:[\w.]++|"[^"\\\n]++")'
_RUN = regex(rf'(?:{_WORD} *+-> *+{_WORD} *+[\n;][\s;]*+(?=[\w"}}]|\Z)){{1,10000}}')
_RUN_WORD = regex(r'"([^"]++)"|([\w.]++)')
_DEFAULTS = regex(r"(?:graph|node|edge) *+\[")

_MARKS = [flag for flag in FLAGS if len(flag) > 1]
_LOOKS = {"color", "colour", "fillcolor", "fontcolor", "fontname", "fontsize", "penwidth", "size", "width", "height"}
# `beta` and `eps` are the coefficients and variances that dagitty simulates with.
_NODE_LOOKS = _LOOKS | {"shape", "eps"}
_EDGE_LOOKS = _LOOKS | {"pos", "beta", "weight", "arrowsize", "minlen", "constraint"}
_GRAPH_LOOKS = _NODE_LOOKS | {"bb", "layout", "rank", "rankdir", "ranksep", "nodesep", "splines", "bgcolor", "title"}
_DISPUTE = ("disputed", "dispute")
_EDGE_NOTES = ("label", "rationale", *_DISPUTE)
_PLAIN_STYLES = {"solid", "bold", "filled", "rounded"}


def recognises(text: str) -> bool:
    return find_header(text) is not None or bool((opening := find_opening(text)) and is_used(opening["letter"], text))


def template_opening(text: str, start: int) -> re.Match[str] | None:
    """The `for` line of a graph whose statements begin at `start`. A title may start with "For"."""
    opening = find_opening(text)
    return opening if opening and (opening.start() >= start or is_used(opening["letter"], text)) else None


def read(text: str) -> Draft:
    header = find_header(text)
    start = header.end if header else 0
    if opening := template_opening(text, start):
        from singleworld.formats.readers.template import Template  # it extends the parser below

        parser: Dagitty = Template(text, start, opening.start())
    else:
        parser = Dagitty(text, start)
    if header:
        parser.draft.graph_class = CLASS_NAMES.get(header.kind)
        read_body(parser)
    else:
        parser.statements(END)
        parser.doubt_prose()
    return parser.settled()


def _is_plain_style(key: str, value: str) -> bool:
    return key == "style" and _PLAIN_STYLES.issuperset(value.lower().replace(",", " ").split())


class Dagitty(StatementParser):
    TAKES_RUNS: ClassVar[bool] = True

    def __init__(self, text: str, start: int) -> None:
        super().__init__(text, start)
        self._was_edge = False
        # What can be judged only once the whole graph is known.
        self._dashed_nodes: set[str] = set()
        self._marks_stated: set[str] = set()  # said to be selected or adjusted for, or not to be
        self._dashed_arrows: list[tuple[list[str], Place]] = []
        self._assigned: list[tuple[str, str, Place]] = []

    def doubt_prose(self) -> None:
        """Any text is a list of names, and the full stop of a sentence would pass for part of one."""
        if not self.draft.edges and not re.search(r"[;\[]", self.text):
            self.draft.warn("no-edges", "The text was read as variables without any edge. An edge is `A -> Y`.")
        if odd := {name for name in self.draft.nodes if name[-1] == "."}:
            for name in odd.intersection(match[1] for match in self.TOKENS.finditer(self.text)):
                self.draft.warn(
                    "punctuated-name",
                    f"{quoted(name)} was read as one name, with its full stop. Only `;` or a new line ends an edge.",
                )

    def refuse_index(self) -> None:
        start = self.place.start(1)
        found = TIME_INDEX.match(self.text, start)
        if end := found.end() if found else (index := index_at(self.text, start)) and index[1]:
            raise self.doubt(
                f"`{self.text[start:end]}` looks like a time index, but no line says which times there are. Start with "
                'one such as `for t in 0..23`. If it is part of the name, put the name in "quotes", or use `_`, as in '
                "`L_0`."
            )

    def rename(self, members: Callable[[str], list[str]]) -> None:
        """Carry what is still to be judged over to the variables that each name stands for."""
        self._dashed_nodes = {it for name in self._dashed_nodes for it in members(name)}
        self._marks_stated = {it for name in self._marks_stated for it in members(name)}
        self._dashed_arrows = [
            ([it for name in names for it in members(name)], at) for names, at in self._dashed_arrows
        ]
        self._assigned = [(mark, it, at) for mark, name, at in self._assigned for it in members(name)]

    def settled(self) -> Draft:
        draft = self.draft
        for mark, name, place in self._assigned:
            if name not in draft.nodes or mark in draft.nodes:
                raise self._not_one_mark(mark, place)
            self.set_node(name, {mark.lower(): "true"})
        for name in self._dashed_nodes - draft.declared_measured:
            if "latent" not in draft.nodes[name]:
                obey(draft, name, DASHED)
        infer_latent(draft)
        infer_marks(draft, (name for name in draft.nodes if name not in self._marks_stated))
        for causes, place in self._dashed_arrows:
            if not all("latent" in draft.nodes[name] for name in causes):
                raise self.doubt(
                    "a dashed or dotted arrow could be a cause, a hidden common cause, or start at an unmeasured "
                    "variable. Write a plain `->`, or `<->`, or mark its start `[latent]`.",
                    place,
                )
        return draft

    def set_node(self, name: str, attributes: Attributes) -> None:
        for key, value in attributes.items():
            if FLAGS.get(key) in ("selected", "adjust"):
                self._marks_stated.add(normal(name))
            if key in _NODE_LOOKS or _is_plain_style(key, value) or set_attribute(self, name, key, value):
                continue
            if draws_dashes(key, value):
                self._dashed_nodes.add(name)
            elif key not in FLAGS or value.lower() not in TRUTH:
                if value == "true" and (close := similar(key, [*_MARKS, "missing"])):
                    raise self.error(f"{quoted(key)} is not a mark. Did you mean `{close[0]}`?", self.statement_start)
                raise self._unknown(
                    key,
                    value,
                    "The marks are `exposure`, `outcome`, `adjusted`, `selected`, `latent`, `measured`, `censoring`, "
                    "`competing` and `missing=R`",
                )

    def add_edges(self, left: list[str], arrow: str, right: list[str], attributes: Attributes) -> None:
        if attributes.get("disputed") == "":  # a note that is yet to be written
            attributes["disputed"] = "true"
        for key, value in attributes.items():
            if key in FLAGS or key == "missing":
                mark = key if key in FLAGS else "missing=R"
                raise self.error(
                    f"`{key}` marks a variable, not an edge. Write it apart, as in `U [{mark}]; U -> Y`.",
                    self.statement_start,
                )
            if key in ("dir", "arrowhead", "arrowtail"):
                raise self.error("this edge is in DOT. Put `digraph { }` around the graph.", self.statement_start)
            if draws_dashes(key, value):
                if arrow in FORWARD or arrow in BACKWARD:
                    self._dashed_arrows.append((left if arrow in FORWARD else right, self.statement_start))
            elif look_of_edge({key: value}).confounded:
                super().add_edges(left, "<->", right, {it: attributes[it] for it in _DISPUTE if it in attributes})
            elif not (key in _EDGE_NOTES or key in _EDGE_LOOKS or _is_plain_style(key, value)):
                raise self._unknown(
                    key,
                    value,
                    "An edge is `->` for a cause or `<->` for a hidden common cause, and may be `[disputed]`",
                )
        super().add_edges(left, arrow, right, attributes)

    def set_option(self, key: str, value: str) -> None:
        """`latent = U` is another way to write `U [latent]`."""
        if key.lower() in _MARKS:
            if not (self.after_line_end or self.token in (";", "}", END)):
                raise self._not_one_mark(key, self.place)
            self._assigned.append((key, normal(value), self.statement_start))
        elif key.lower() not in _GRAPH_LOOKS and (key.lower() != "label" or self.depth):
            raise self.doubt(
                f"{quoted(f'{key} = {value}')} is not understood, and could change the graph. Write an edge as "
                '`A -> Y`, a mark as `U [latent]` and a label as `A [label="…"]`. Start a note with `#`.',
                self.statement_start,
            )

    def _unknown(self, key: str, value: str, advice: str) -> Problem:
        written = key if value == "true" else f"{key}={value}"
        return self.doubt(
            f"{quoted(written)} is not understood, and could change the graph. {advice}. Remove it, or keep it as a "
            'note with `rationale="…"`.',
            self.statement_start,
        )

    def _not_one_mark(self, mark: str, place: Place) -> Problem:
        return self.doubt(
            f"it is not clear which variables `{mark} = …` means. Mark each, as in `U [{mark.lower()}]`.", place
        )

    def statement(self) -> list[list[str]]:
        self.statement_start = self.place
        may_run = self.TAKES_RUNS and not self.depth and self.previous != ","
        if may_run and (run := _RUN.match(self.text, self.place.start(1))):
            return self._take_run(run)
        if _DEFAULTS.match(self.text, self.place.start(1)):
            return self._pass_defaults()
        after_comma = self.previous == "," and not self.depth
        operands = super().statement()
        if after_comma and (len(operands) > 1) != self._was_edge:
            raise self.error(
                "a comma here could end a statement or continue a list. Write `;` between statements, "
                "and a list as `{A B} -> C`.",
                self.statement_start,
            )
        self._was_edge = len(operands) > 1
        return operands

    def _take_run(self, run: re.Match[str]) -> list[list[str]]:
        """Most of a large file is plain `A -> B` lines, which are taken many at a time. The first is returned."""
        if '"' in run[0]:
            words = [string or bare for string, bare in _RUN_WORD.findall(run[0])]
        else:
            words = run[0].replace("->", " ").replace(";", " ").split()
        self.draft.arrows(words[::2], words[1::2])
        self.skip_to(run.end())
        self.joins.separated |= len(words) > 2 or self.token not in ("}", END)
        return [[normal(words[0])], []]

    def _pass_defaults(self) -> list[list[str]]:
        """dagitty takes `graph [bb="…"]` for the drawing's options, as DOT does."""
        keyword = self.advance()
        if not self.attributes().keys() <= _GRAPH_LOOKS:
            raise self.doubt(
                f'`{keyword}` could be a variable or set defaults, as in DOT. Write "{keyword}" in quotes for a '
                "variable, or put `digraph { }` around the graph.",
                self.statement_start,
            )
        return [[]]

    def between_statements(self, earlier: list[list[str]]) -> None:
        if self.token == "{" and len(earlier) == 1 and self.previous.lower() in ("dag", "digraph", *CLASS_NAMES):
            raise self.error("there are statements before the graph starts. Move them inside its braces.")
        super().between_statements(earlier)
