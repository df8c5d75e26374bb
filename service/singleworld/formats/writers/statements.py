"""A picture as dagitty text or DOT. Both read back to the same graph."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from singleworld.formats.hidden import sounds_latent
from singleworld.formats.picture import Picture, edge_of

_FLAGS = {"treatments": "exposure", "outcomes": "outcome", "adjust": "adjusted", "selected": "selected"}
_BARE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_KEYWORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict", "dag", "pdag", "cpdag", "mag", "pag"}
_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\"} | {chr(code): f"\\u{code:04x}" for code in range(32)})
_LABEL_ESCAPES = _ESCAPES | str.maketrans({"\n": "\\n", "&": "&amp;"})


def _string(text: str, escapes: Mapping[int, str] = _ESCAPES) -> str:
    return f'"{text.translate(escapes)}"'


def _name(name: str) -> str:
    return name if _BARE.fullmatch(name) and name.lower() not in _KEYWORDS else _string(name)


def _notes(item: Mapping[str, Any], label_escapes: Mapping[int, str] = _ESCAPES) -> Iterator[str]:
    if "label" in item:
        yield f"label={_string(item['label'], label_escapes)}"
    if "rationale" in item:
        yield f"rationale={_string(item['rationale'])}"
    if "pos" in item:
        yield 'pos="{},{}"'.format(*item["pos"])


def _flags(picture: Picture) -> dict[str, list[str]]:
    flags = {node["id"]: ["latent"] * bool(node.get("latent")) for node in picture.document["nodes"]}
    for mark, flag in _FLAGS.items():
        for name in picture.document.get(mark, ()):
            flags[name].append(flag)
    return flags


def _line(subject: str, attributes: list[str]) -> str:
    return f"  {subject} [{', '.join(attributes)}]\n" if attributes else f"  {subject}\n"


def write_dagitty(picture: Picture) -> str:
    flags = _flags(picture)
    lines = [_line(_name(node["id"]), [*flags[node["id"]], *_notes(node)]) for node in picture.document["nodes"]]
    for edge in picture.document["edges"]:
        arrow = "->" if edge["kind"] == "directed" else "<->"
        lines.append(_line(f"{_name(edge['source'])} {arrow} {_name(edge['target'])}", [*_notes(edge)]))
    return f"dag {{\n{''.join(lines)}}}\n"


def write_dot(picture: Picture) -> str:
    flags, fixed = _flags(picture), set(picture.halves.values())
    lines = ["  rankdir=LR\n"]
    for node in picture.document["nodes"]:
        name = node["id"]
        attributes = [*(f"{flag}=true" for flag in flags[name]), *_notes(node, _LABEL_ESCAPES)]
        if node.get("latent"):
            attributes.append("style=dashed")
        elif sounds_latent(node):
            attributes.append("latent=false")
        if "adjusted" in flags[name]:
            attributes.append("shape=box")
        if name in fixed:
            attributes += "color=firebrick", "fontcolor=firebrick", "shape=plaintext"
        lines.append(_line(_name(name), attributes))
    lines += (f"  {{ rank=same; {_name(random)}; {_name(half)} }}\n" for random, half in picture.halves.items())
    for edge in picture.document["edges"]:
        attributes = [*_notes(edge, _LABEL_ESCAPES)]
        if edge["kind"] == "bidirected":
            attributes += "dir=both", "style=dashed", "constraint=false"
        if edge_of(edge) in picture.edge_emphasis:
            attributes += "color=firebrick", "penwidth=2.5"
        lines.append(_line(f"{_name(edge['source'])} -> {_name(edge['target'])}", attributes))
    return f"digraph {{\n{''.join(lines)}}}\n"
