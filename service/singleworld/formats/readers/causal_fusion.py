"""Causal Fusion's text: `<NODES>`, `<EDGES>` and `<TASK>`. Here `--` is bidirected, and `-` is undirected."""

import re

from singleworld.core.budget import check_time
from singleworld.core.names import normal, unknown_variable
from singleworld.core.patterns import regex
from singleworld.core.problems import quoted
from singleworld.formats.readers.common.signs import MEANINGS, infer_latent
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.graph import ALL_MARKS, Draft
from singleworld.graph.class_rules import not_a_dag
from singleworld.graph.shapes import EdgeKind

_START = regex(r"^[ \t]*+<NODES>[ \t]*+$", re.MULTILINE | re.IGNORECASE)
_TAG = regex(r"<([A-Za-z_]++)>")
_NUMBER = r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
_NAME = r'(?:[^\s"<>,;-]|-(?![->\s]))++'
_LABEL = r'(?:\s++"(?P<label>[^"]*+)")?'
_NODE = regex(
    rf"(?P<name>{_NAME}){_LABEL}(?:\s++(?P<type>[A-Za-z_]++))?(?:\s++(?P<x>{_NUMBER})\s*+,\s*+(?P<y>{_NUMBER}))?"
)
# The number after an edge is its curvature.
_EDGE = regex(rf"({_NAME})\s*+(<->|->|<-|--|-)\s*+({_NAME}){_LABEL}(?:\s++{_NUMBER})?")


def recognises(text: str) -> bool:
    return bool(_START.search(text)) and "</" not in text


def read(text: str) -> Draft:
    draft = Draft()
    readers = {"NODES": _read_node, "EDGES": _read_edge, "TASK": _read_role}
    sections: dict[str, list[tuple[str, int]]] = {}
    lines = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        check_time()
        if tag := _TAG.fullmatch(line):
            if tag[1].upper() in sections:
                raise syntax_error(f"{quoted(line)} comes twice. Send one graph at a time.", number)
            lines = sections[tag[1].upper()] = []
        elif line and lines is None:
            raise syntax_error("Causal Fusion text starts with `<NODES>`. Remove what stands above it.", number)
        elif line and lines is not None:
            lines.append((line, number))
    for name, lines in sections.items():
        if lines and name not in readers:
            message = f"the section {quoted(f'<{name}>')} is not supported. Keep `<NODES>`, `<EDGES>` and `<TASK>`."
            raise syntax_error(message, lines[0][1])
    for name, read_line in readers.items():
        for line, number in sections.get(name, ()):
            check_time()
            read_line(draft, line, number)
    return infer_latent(draft)


def _read_node(draft: Draft, line: str, number: int) -> None:
    if not (node := _NODE.fullmatch(line)):
        raise syntax_error(f'expected a node such as `U "Label" latent 10,20`, and found {quoted(line)}.', number)
    kind = (node["type"] or "basic").lower()
    if kind not in ("basic", "latent"):
        message = f"{quoted(node['name'])} has the type {quoted(kind)}. Only `basic` and `latent` are supported."
        raise syntax_error(message, number)
    latent = kind == "latent" if node["type"] else None
    position = node["x"] and (node["x"], node["y"])
    draft.note(draft.declare(node["name"]), label=node["label"], latent=latent, pos=position)


def _read_edge(draft: Draft, line: str, number: int) -> None:
    if not (edge := _EDGE.fullmatch(line)):
        raise syntax_error(f"expected an edge such as `X -> Y` or `X -- Y`, and found {quoted(line)}.", number)
    source, arrow, target = _declared(draft, edge[1], number), edge[2], _declared(draft, edge[3], number)
    if arrow == "-":
        raise not_a_dag(f"On line {number}, the edge {quoted(line)} is undirected, as in a CPDAG")
    if arrow == "<-":
        source, target = target, source
    draft.edge(
        source, target, EdgeKind.BIDIRECTED if arrow in ("--", "<->") else EdgeKind.DIRECTED, label=edge["label"]
    )


def _read_role(draft: Draft, line: str, number: int) -> None:
    role, _, names = line.partition(":")
    if (mark := MEANINGS.get(role.strip().lower(), "")) not in ALL_MARKS:
        raise syntax_error(f"expected `treatment:`, `outcome:` or `adjusted:`, and found {quoted(line)}.", number)
    for name in names.replace(",", " ").split():
        draft.mark(_declared(draft, name, number), mark)


def _declared(draft: Draft, name: str, number: int) -> str:
    if normal(name) not in draft.nodes:
        raise unknown_variable(name, draft.nodes, f"Line {number}")
    return name
