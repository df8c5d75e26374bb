"""Write a picture as a Mermaid flowchart that reads back to the same graph."""

import json
import re
from collections.abc import Iterator, Mapping

from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.formats.data_signs import data_notes
from singleworld.formats.picture import Picture, edge_of
from singleworld.formats.readers.common.signs import sounds_latent
from singleworld.formats.readers.mermaid.flowchart import DISPUTED, NOTE
from singleworld.formats.writers.dagitty_and_dot import JAVASCRIPT_MEMBERS
from singleworld.graph import ALL_MARKS, EdgeKind
from singleworld.graph.shapes import indicators_in

# Keywords, the letters that Mermaid takes for arrowheads, and the shape of the ids made here.
_RESERVED = (
    r"(?:end|graph|subgraph|flowchart|swimlane|style|linkStyle|class|classDef|click|call|href|default|interpolate"
    rf"|accTitle|accDescr|{JAVASCRIPT_MEMBERS}|root|[oxv]|(?:node|split)_\d+|\w*direction)\Z"
)
_USABLE_ID = regex(rf"(?!(?i:{_RESERVED}))[A-Za-z][A-Za-z0-9_]*", re.ASCII)
# All that could be Mermaid, Markdown or HTML. Mermaid finds `direction LR` even between quotes.
_SPECIAL = regex(r"(?<=direction) |(?!(?<=[^\W_])[._-](?=[^\W_])|(?<=\S) (?=\S))(?:[^\w,()]|_)")
_LINKS = {
    EdgeKind.DIRECTED: "-->",
    EdgeKind.BIDIRECTED: "<-.->",
    EdgeKind.UNDIRECTED: "---",
    EdgeKind.CIRCLE_ARROW: None,  # Mermaid draws the start of a link only if it is like the end
    EdgeKind.CIRCLE_CIRCLE: "o--o",
}
_STYLES = {
    "latent": "stroke-dasharray:5 4",
    "adjusted": "stroke-width:3px",
    "partial": "fill:#c8c8c8",
    "fixed": "color:#b2182b,stroke:#b2182b",
    "path": "stroke:#d55e00,stroke-width:3px",
    "causal": "stroke:#0b5cad,stroke-width:5px",
    "both": "stroke:#d55e00,stroke-width:5px",
    "added": "stroke:#007a5a,stroke-width:3px",
    "removed": "stroke:#b2182b,stroke-width:3px,stroke-dasharray:2 4",
}


def write(picture: Picture) -> str:
    ids = {
        node["id"]: node["id"] if _USABLE_ID.fullmatch(node["id"]) else f"node_{number}"
        for number, node in enumerate(picture.document["nodes"], 1)
    }
    texts = {"accTitle": picture.title, "accDescr": picture.description}
    lines = [f"{key}: {_escaped(' '.join(text.split()))}" for key, text in texts.items() if text.strip()]
    if unit := picture.document.get("time_unit"):
        lines.append(_note({"time_unit": unit}))
    if graph_class := picture.document.get("class"):
        lines.append(_note({"class": graph_class}))
    lines += [*_nodes(picture, ids), *_splits(picture, ids), *_edges(picture, ids), *_classes(picture, ids)]
    return _title(picture) + "flowchart LR\n" + "".join(f"    {line}\n" for line in lines)


def _title(picture: Picture) -> str:
    """The key to the data at hand. Any other text in a flowchart would be read back as a variable."""
    notes = ["A shaded variable is partly recorded."] * bool(indicators_in(picture.document)) + [*data_notes(picture)]
    return f"---\ntitle: {_json(' '.join(notes))}\n---\n" if notes else ""


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: "<br/>" if found[0] == "\n" else f"#{ord(found[0])};", text)


def _note(note: Mapping[str, object]) -> str:
    return NOTE + _json(note)


def _json(value: object) -> str:
    """Mermaid obeys `%%{...}%%` even inside a comment, and a page may hold the chart as HTML."""
    return re.sub("[%<`]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value))


def _nodes(picture: Picture, ids: Mapping[str, str]) -> Iterator[str]:
    marked = {mark: set(picture.document.get(mark, [])) for mark in ALL_MARKS}
    indicators = {*indicators_in(picture.document).values()}
    for node in picture.document["nodes"]:
        name = node["id"]
        text = name if picture.halves else node.get("label", name)
        shape = '["{}"]' if name in marked["adjust"] else '{{{{"{}"}}}}' if name in indicators else '(["{}"])'
        yield ids[name] + shape.format(_escaped(text))
        note: dict[str, object] = {
            key: node.get(key) for key in ("latent", "missing", "rationale", "pos") if key in node
        }
        note |= {mark: True for mark in ALL_MARKS if name in marked[mark]}
        if "series" in node and not picture.halves:
            note |= {"series": node["series"], "time": node["time"]}
        if ids[name] != name:
            note["id"] = name
        if text == name and "label" in node:
            note["label"] = node["label"]
        if note:
            yield _note({"node": ids[name], **note})


def _splits(picture: Picture, ids: Mapping[str, str]) -> Iterator[str]:
    for number, (random, fixed) in enumerate(picture.halves.items(), 1):
        yield from (f'subgraph split_{number} [" "]', f"    {ids[random]}", f"    {ids[fixed]}", "end")


def _edges(picture: Picture, ids: Mapping[str, str]) -> Iterator[str]:
    for number, edge in enumerate(picture.document["edges"]):
        source, target, kind = ids[edge["source"]], ids[edge["target"]], edge["kind"]
        if not _LINKS[kind]:
            shown = quoted(f"{edge['source']} {kind.arrow} {edge['target']}")
            raise invalid(f"Mermaid has no link with a circle and an arrowhead, for {shown}. Ask for `dot` or `svg`.")
        text = edge.get("label", "")
        note: dict[str, object] = {key: edge.get(key) for key in ("rationale", "disputed", "dispute") if key in edge}
        if "disputed" in edge:
            text = f"{text} (disputed)" if text else "disputed"
        elif DISPUTED.search(text):
            note["disputed"] = False
        label = f'|"{_escaped(text)}"|' if text else ""
        yield f"{source} {_LINKS[kind]}{label} {target}"
        if note and note != {"disputed": True}:
            yield _note({"edge": [source, target, kind], **note})
        if emphasis := picture.edge_emphasis.get(edge_of(edge)):
            yield f"linkStyle {number} {_STYLES[emphasis]}"
        elif edge_of(edge) in picture.dashed:
            yield f"linkStyle {number} stroke-dasharray:5 4"


def _classes(picture: Picture, ids: Mapping[str, str]) -> Iterator[str]:
    classes = {
        "latent": [node["id"] for node in picture.document["nodes"] if node.get("latent")],
        "adjusted": list(picture.document["adjust"]),
        "partial": list(indicators_in(picture.document)),
        "fixed": list(picture.halves.values()),
    }
    for name, emphasis in sorted(picture.node_emphasis.items()):
        classes.setdefault(emphasis, []).append(name)
    for style, names in classes.items():
        if names:
            yield f"classDef is_{style} {_STYLES[style]}"
            yield f"class {','.join(ids[name] for name in names)} is_{style}"
    # Its words, or the dashes of a removed node, would otherwise make a node latent.
    if measured := [
        ids[node["id"]]
        for node in picture.document["nodes"]
        if not node.get("latent") and (sounds_latent(node) or picture.node_emphasis.get(node["id"]) == "removed")
    ]:
        yield f"class {','.join(measured)} measured"
