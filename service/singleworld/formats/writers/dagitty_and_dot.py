"""A picture as dagitty text or DOT. Both read back to the same graph, here and in the tool whose language it is.

The exception is a template, which dagitty lacks. `write_expanded` is for that.
"""

import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import starmap
from typing import cast

from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.formats.control_characters import visible
from singleworld.formats.data_signs import data_notes
from singleworld.formats.picture import Picture, edge_of
from singleworld.formats.readers.common.signs import sounds_latent
from singleworld.formats.writers import template
from singleworld.graph.class_rules import CLASS_NAMES
from singleworld.graph.folding import Folding, Term
from singleworld.graph.shapes import EdgeKind, EventMark, GraphEdge, GraphNode, Mark, indicators_in

FLAGS: dict[Mark | EventMark, str] = {
    "treatments": "exposure",
    "outcomes": "outcome",
    "adjust": "adjusted",
    "selected": "selected",
    "censoring": "censoring",
    "competing": "competing",
}
_DOT_DOUBLED = {"causal": '"royalblue:invis:royalblue"', "both": '"royalblue:firebrick:royalblue"'}
_DOT_STYLES = {
    EdgeKind.DIRECTED: [],
    EdgeKind.BIDIRECTED: ["dir=both", "style=dashed", "constraint=false"],
    EdgeKind.UNDIRECTED: ["dir=none"],
    EdgeKind.CIRCLE_ARROW: ["dir=both", "arrowtail=odot"],
    EdgeKind.CIRCLE_CIRCLE: ["dir=both", "arrowtail=odot", "arrowhead=odot"],
}
_BARE = regex(r"[A-Za-z_][A-Za-z0-9_]*")
_SPECIAL_IN_TEMPLATE = regex(r"for|.+_t", re.IGNORECASE)
_KEYWORDS = {"node", "edge", "graph", "digraph", "subgraph", "strict", "dag", *CLASS_NAMES}
_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\"} | {chr(code): f"\\u{code:04x}" for code in range(32)})
_LABEL_ESCAPES = _ESCAPES | str.maketrans({"\n": "\\n", "&": "&amp;", "\t": "&#9;", "\r": "&#13;"})
_CONTINUED = "\\\n"  # inside a string, every reader passes over this

_LONGEST_RUN = 2000  # characters; Graphviz 2 stops at 16,384 bytes
# Graphviz numbers the names that start with `%`, and draws `&amp;` as `&`.
_MISDRAWN = regex(r"\A%|&#?\w+;|[\x00-\x1f]")

# dagitty's only escape is `\"`. It keeps `\\` as it is, and allows no control character.
_UNSPELLABLE = r'[\x00-\x1f\x7f]|\\(?=[\\"\x00-\x1f]|u00[01][0-9a-f]|\Z)'
_DAGITTY_ESCAPED = regex(f'"|{_UNSPELLABLE}')
# A tool that keeps its nodes in a JavaScript object finds these there already.
JAVASCRIPT_MEMBERS = (
    "constructor|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|valueOf|to(?:Locale)?String|__proto__"
    "|__(?:define|lookup)[GS]etter__"
)
_NOT_IN_DAGITTY = regex(rf"{_UNSPELLABLE}|\A(?:node|graph|{JAVASCRIPT_MEMBERS})\Z")  # even in quotes


def check_dagitty(picture: Picture) -> None:
    for node in picture.document["nodes"]:
        if _NOT_IN_DAGITTY.search(node["id"]):
            raise invalid(
                f"dagitty cannot load a variable named {quoted(visible(node['id']))}. Rename it and keep this name "
                "as its `label`, or ask for `dot` or `mermaid`."
            )


def dagitty_string(text: str) -> str:
    escaped = _DAGITTY_ESCAPED.sub(lambda found: found[0].translate(_ESCAPES), text).replace("\x7f", "[U+007F]")
    return f'"{escaped}{_CONTINUED}"' if text.endswith("\\") else f'"{escaped}"'


def _dot_string(text: str, escapes: Mapping[int, str] = _ESCAPES) -> str:
    runs = (text[start : start + _LONGEST_RUN].translate(escapes) for start in range(0, len(text), _LONGEST_RUN))
    return f'"{_CONTINUED.join(runs)}"'


def _dot_label(text: str) -> str:
    return _dot_string(text, _LABEL_ESCAPES)


def _name(name: str, string: Callable[[str], str] = _dot_string) -> str:
    return name if _BARE.fullmatch(name) and name.lower() not in _KEYWORDS else string(name)


def dagitty_name(name: str, in_template: bool) -> str:
    return dagitty_string(name) if in_template and _SPECIAL_IN_TEMPLATE.fullmatch(name) else _name(name, dagitty_string)


def position_note(position: Sequence[float]) -> str:
    """With no exponent: dagitty reads `1e-07` as -7."""
    return 'pos="{:f},{:f}"'.format(*(Decimal(str(number)) for number in position))


def _notes(item: GraphNode | GraphEdge, string: Callable[[str], str], label: Callable[[str], str]) -> Iterator[str]:
    if "label" in item:
        yield f"label={label(item['label'])}"
    if "rationale" in item:
        yield f"rationale={string(item['rationale'])}"
    if disputed := item.get("disputed"):
        yield f"disputed={string(disputed) if isinstance(disputed, str) else 'true'}"
    if isinstance(dispute := item.get("dispute"), str):
        yield f"{template.SHARED}{string(dispute)}"
    if isinstance(position := item.get("pos"), list):
        yield position_note(position)


def _indicator(node: GraphNode, string: Callable[[str], str], folding: Folding | None = None) -> list[str]:
    if "missing" not in node:
        return []
    term = folding.beside(node["id"], node["missing"]) if folding else Term(node["missing"])
    return [f"missing={_name(term.name, string)}{term.index}"]


def _flags(picture: Picture) -> dict[str, list[str]]:
    """Never `latent=false`, which dagitty reads as latent."""
    flags = {
        node["id"]: ["latent"] if node.get("latent") else ["measured"] * sounds_latent(node)
        for node in picture.document["nodes"]
    }
    for mark, flag in FLAGS.items():
        for name in cast("list[str]", picture.document.get(mark, [])):
            flags[name].append(flag)
    return flags


def _line(subject: str, attributes: Sequence[str]) -> str:
    return f"  {subject} [{', '.join(attributes)}]\n" if attributes else f"  {subject}\n"


def write_dagitty(picture: Picture) -> str:
    """A graph with series is folded into a template."""
    document, flags, string = picture.document, _flags(picture), dagitty_string
    if picture.halves or not template.can_fold(folding := Folding.of(document), flags):
        return write_expanded(picture)
    statements = template.statements(
        folding,
        {
            node["id"]: (*flags[node["id"]], *_indicator(node, string, folding), *_notes(node, string, string))
            for node in document["nodes"]
        },
        {edge_of(edge): (*_notes(edge, string, string),) for edge in document["edges"]},
        {edge_of(edge): edge.get("dispute", edge_of(edge)) for edge in document["edges"] if "disputed" in edge},
        lambda term: dagitty_name(term.name, in_template=True) + term.index,
    )
    lines = [_line(template.for_line(folding.times, document.get("time_unit")), ()), *starmap(_line, statements)]
    return _wrapped(picture, lines)


def write_expanded(picture: Picture) -> str:
    flags, string = _flags(picture), dagitty_string
    names = {name: _name(name, string) for name in flags}
    lines = [
        _line(names[node["id"]], [*flags[node["id"]], *_indicator(node, string), *_notes(node, string, string)])
        for node in picture.document["nodes"]
    ]
    for edge in picture.document["edges"]:
        arrow = edge["kind"].arrow
        lines.append(_line(f"{names[edge['source']]} {arrow} {names[edge['target']]}", [*_notes(edge, string, string)]))
    return _wrapped(picture, lines)


def _wrapped(picture: Picture, lines: list[str]) -> str:
    return f"{picture.document.get('class', 'dag')} {{\n{''.join(lines)}}}\n"


def _key(picture: Picture, notes: list[str]) -> str:
    """In words: a node more, such as the square of a selection diagram, would be read back as a variable."""
    shading = ["A half-shaded variable is partly recorded."] * bool(indicators_in(picture.document))
    return "\n".join(line for note in shading + notes for line in textwrap.wrap(note, 90))


def write_dot(picture: Picture) -> str:
    flags, fixed = _flags(picture), set(picture.halves.values())
    lines = ["  rankdir=LR\n"]
    if graph_class := picture.document.get("class"):
        lines.append(f"  class={graph_class}\n")
    if unit := picture.document.get("time_unit"):
        lines.append(f"  time_unit={_dot_string(unit)}\n")
    if notes := [*data_notes(picture)]:
        lines.append(f"  label={_dot_label(_key(picture, notes))}\n")
    indicators = {*indicators_in(picture.document).values()}
    for node in picture.document["nodes"]:
        name = node["id"]
        attributes = [*(f"{flag}=true" for flag in flags[name]), *_indicator(node, _dot_string)]
        attributes += _notes(node, _dot_string, _dot_label)
        if "series" in node and not picture.halves:
            attributes += f"series={_dot_string(node['series'])}", f"time={node['time']}"
        if "label" not in node and _MISDRAWN.search(name):
            # Graphviz draws `label` and knows no `Label`. Our reader takes the later, and so adds no label.
            attributes += f"label={_dot_label(name)}", 'Label=""'
        if node.get("latent"):
            attributes.append("style=dashed")
        if "missing" in node:
            attributes += "style=filled", 'fillcolor="gray75;0.5:white"'
        if "adjusted" in flags[name]:
            attributes.append("shape=box")
        elif name in indicators:
            attributes.append("shape=hexagon")
        if name in fixed:
            attributes += "color=firebrick", "fontcolor=firebrick", "shape=plaintext"
        lines.append(_line(_name(name), attributes))
    lines += (f"  {{ rank=same; {_name(random)}; {_name(half)} }}\n" for random, half in picture.halves.items())
    for edge in picture.document["edges"]:
        attributes = [*_notes(edge, _dot_string, _dot_label), *_DOT_STYLES[edge["kind"]]]
        if "disputed" in edge:  # not dashed, which could be taken for a sign of something unmeasured
            attributes += "color=gray50", 'xlabel="?"'
        if edge_of(edge) in picture.dashed:
            attributes.append("style=dashed")
        if emphasis := picture.edge_emphasis.get(edge_of(edge)):
            attributes += f"color={_DOT_DOUBLED.get(emphasis, 'firebrick')}", "penwidth=2.5"
        lines.append(_line(f"{_name(edge['source'])} -> {_name(edge['target'])}", attributes))
    return f"digraph {{\n{''.join(lines)}}}\n"
