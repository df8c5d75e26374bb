"""Tetrad's text form, which causal-learn prints too: `Graph Nodes:`, `Graph Edges:`, and reports after them."""

import re

from singleworld.core.budget import check_time
from singleworld.core.names import normal, unknown_variable
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, listed, quoted
from singleworld.formats.readers.common.classes import CLASS_LINE, Stated, can_only_be_dag, class_of_marks
from singleworld.formats.readers.common.signs import infer_latent, text_signs
from singleworld.formats.readers.common.syntax_errors import ambiguity, syntax_error
from singleworld.formats.readers.common.tokens import edge_written
from singleworld.graph import Draft
from singleworld.graph.shapes import IS_ARROW, IS_SYMMETRIC, Edge, EdgeKind

_START = regex(r"^[ \t]*+Graph Nodes:", re.MULTILINE | re.IGNORECASE)
_HEADING = regex(r"Graph (Nodes|Edges):", re.IGNORECASE)
_REPORT = regex(r"(?:Graph (?:Node )?Attributes|(?:Ambiguous|Underline|Dotted underline) triples)\b", re.I)
_ARROW = regex(r"(?<=\s)([<o-]-[>o-])(?=\s)", re.IGNORECASE)
_ANY_ARROW = regex(r"->|<-|--|o-o|=>|[→←↔]")
_WORD = regex(r"[^\s,;:()\[\]]++")
_POSSIBLY_LATENT = regex(r"\bpl\b")
_OF_A_PAG = regex(r"\b(?:dd|nl|pd|pl)\b")
_TRIPLE = regex(r"<([^<>,]++),([^<>,]++),([^<>,]++)>")
_NUMBER = regex(r"[0-9]++\.\s++")
# After an edge: its properties, and the probability of each orientation in a bootstrap.
_REMARKS = regex(r"(?:\s*+(?:(?:dd|nl|pd|pl)\b|\[[^\[\]]*+\]:\s*+[0-9.,Ee-]++|;))*+")
_TARGET_END = regex(r"(?<=\S)\s++(?=\[|(?:dd|nl|pd|pl)\b)|\Z")


def recognises(text: str) -> bool:
    return bool(_START.search(text))


def read(text: str, stated: Stated = None) -> Draft:
    draft = Draft()
    sections = ["title"]
    remarks: dict[Edge, str] = {}
    report = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        check_time()
        if heading := _HEADING.match(line):
            if heading[1].lower() in sections:
                raise syntax_error("a second graph starts here. Send one at a time.", number)
            sections.append(heading[1].lower())
            line = line[heading.end() :].strip()
        elif _REPORT.match(line) or (sections[-1] == "edges" and line and not _may_be_edge(draft, line)):
            sections.append("report")
        if not line:
            continue
        if CLASS_LINE.match(line):
            raise syntax_error("the class is stated on the first line. Move it there.", number)
        if sections[-1] == "edges":
            _read_edge(draft, line, number, remarks)
        elif _has_arrow(line):
            raise syntax_error("this edge stands outside `Graph Edges:`. Move it there.", number)
        elif sections[-1] == "nodes":
            _read_nodes(draft, line)
        elif sections[-1] == "report":
            report = line if _REPORT.match(line) else report
            _refuse_signs(draft, line, number)
            if report.lower().startswith("ambiguous"):
                _refuse_open_triples(draft, line, number)
    if "edges" not in sections:
        raise syntax_error("Tetrad text needs the heading `Graph Edges:` after its nodes.", number)
    stated = stated or class_of_marks(draft, may_hide_causes=any(map(_OF_A_PAG.search, remarks.values())))
    if stated in (None, "dag"):
        _add_hidden_causes(draft, remarks)
    else:
        draft.graph_class = stated
    if not stated and draft.edges and not can_only_be_dag(draft):
        draft.warn(
            "assumed-dag",
            "The graph has only arrows, and was read as a DAG with no hidden causes. If it is a MAG, or from a search "
            "such as FCI, start the file with the line `class: mag`. If not, `class: dag` ends this warning.",
        )
    return infer_latent(draft)


def _add_hidden_causes(draft: Draft, remarks: dict[Edge, str]) -> None:
    for (source, target, kind), remark in remarks.items():
        if IS_ARROW[kind] and _POSSIBLY_LATENT.search(remark):
            draft.edge(source, target, EdgeKind.BIDIRECTED)
            draft.warn(
                "inferred-confounding",
                f"{quoted(source)} and {quoted(target)} were given a hidden common cause as well as an arrow, because "
                "`pl` says that they may have one. If they have none, write `nl`.",
            )


def _refuse_open_triples(draft: Draft, line: str, number: int) -> None:
    """A conservative search lists where it could not tell a collider. A CPDAG or PAG would rule that collider out."""
    for triple in _TRIPLE.findall(normal(line)):
        check_time()
        one, middle, other = map(str.strip, triple)
        if {_end_at(draft, middle, one), _end_at(draft, middle, other)} in ({"open"}, {"open", "head"}):
            raise Problem(
                "not-a-dag",
                f"Line {number} says that the search could not tell whether {listed((one, other))} both point into "
                f"{quoted(middle)}. No CPDAG or PAG can leave that open. Direct both edges into it, or remove the "
                "triple if they do not both point there.",
            )


def _end_at(draft: Draft, name: str, neighbour: str) -> str:
    ends = {"<--": "head", "<->": "head", "<-o": "head", "---": "open", "o-o": "open", "o->": "open"}
    for arrow, end in ends.items():
        source, target, kind = edge_written(name, arrow, neighbour)
        if (source, target, kind) in draft.edges or (IS_SYMMETRIC[kind] and (target, source, kind) in draft.edges):
            return end
    return "tail"


def _has_arrow(line: str) -> bool:
    return bool(_ANY_ARROW.search(line.strip("-= ")))  # a rule, or one around a heading, is none


def _may_be_edge(draft: Draft, line: str) -> bool:
    """Any other line after the edges starts a footer."""
    return bool(_NUMBER.match(line) or _has_arrow(line) or normal(line.split()[0]) in draft.nodes)


def _refuse_signs(draft: Draft, line: str, number: int) -> None:
    """A footer is passed over, unless it calls a variable latent."""
    words = _WORD.findall(normal(line))
    names = [word for word in words if word in draft.nodes and "latent" not in draft.nodes[word]]
    rest = " ".join(word for word in words if word not in draft.nodes)
    if names and any(sign.meaning == "latent" for sign in text_signs(rest, "footer")):
        raise ambiguity(
            f"this may say that {quoted(names[0])} is latent. If so, write it as {quoted(f'({names[0]})')} under "
            "`Graph Nodes:`. If not, remove the line.",
            number,
        )


def _read_nodes(draft: Draft, line: str) -> None:
    """Tetrad has put semicolons, commas and spaces between the names."""
    separator = next((sign for sign in ";," if sign in line), None)
    for name in filter(None, map(str.strip, line.split(separator))):
        if name[0] + name[-1] == "()":
            draft.note(draft.declare(name[1:-1]), latent=True)
        else:
            draft.declare(name)


def _read_edge(draft: Draft, line: str, number: int, remarks: dict[Edge, str]) -> None:
    numbered = _NUMBER.match(line)
    parts = _ARROW.split(line[numbered.end() :] if numbered else line, maxsplit=1)
    if len(parts) < 3:
        raise syntax_error(f"expected an edge such as `1. X --> Y`, and found {quoted(line)}.", number)
    arrow, rest = parts[1].lower(), parts[2].strip()
    end = next(_TARGET_END.finditer(rest))
    if not _REMARKS.fullmatch(rest, end.end()):
        raise syntax_error(f"{quoted(rest[end.end() :])} after the edge is not understood. Remove it.", number)
    source, target = (_declared(draft, name, number) for name in (parts[0].strip(), rest[: end.start()]))
    draft.edge(*(edge := edge_written(source, arrow, target)))
    if end.end() < len(rest):
        remarks[edge] = rest[end.end() :]


def _declared(draft: Draft, name: str, number: int) -> str:
    if name[:1] + name[-1:] == "()" and draft.nodes.get(normal(name[1:-1]), {}).get("latent"):
        name = name[1:-1]
    if normal(name) not in draft.nodes:
        raise unknown_variable(name, draft.nodes, f"The edge on line {number}")
    return name
