"""GML, as DoWhy, networkx, igraph and yEd write it.

networkx's parser refuses DoWhy's repeated edges and nodes without a label, and recurses with the nesting.
"""

import html
from collections import defaultdict
from typing import TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.formats.readers.common.signs import draws_dashes
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.formats.readers.node_link import Attributes, drawn_direction, drawn_text, read_parts
from singleworld.graph import ALL_MARKS, Draft
from singleworld.graph.class_rules import not_a_dag

Block: TypeAlias = dict[str, list["str | Block"]]  # a key may come many times

_GAP = r"(?:\s++|#[^\n]*+)*+"
_KEY = r"[^\W\d][\w.]*+"
_VALUE = rf'"[^"]*+"|[+-]?(?:\d++\.?\d*+|\.\d++)(?:[Ee][+-]?\d++)?|[+-]?{_KEY}'
# DOT's `graph [rankdir=LR]` has `=` after its first key.
_START = regex(rf"(?:{_GAP}(?!graph\b){_KEY}{_GAP}(?>{_VALUE})){{0,9}}{_GAP}graph{_GAP}\[{_GAP}{_KEY}{_GAP}[^=,\]]")
_ITEM = regex(rf"{_GAP}(?:(?P<key>{_KEY}){_GAP}(?P<value>\[|{_VALUE})?|(?P<close>\])|(?P<end>\Z))?")
_ENTITY = regex(r"&#?\w{1,10};")
_ARROWS = {"last": "forward", "first": "back"}
_LAYOUT = ("graphics", "LabelGraphics", "edgeAnchor", "hierarchic", "multigraph", "id")
_EMPTY_LISTS = ("_networkx_list_start", "[]", "()")
_DEEPEST = 50


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Draft:
    file = _parse(text)
    if len(graphs := _blocks(file, "graph")) != 1:
        raise invalid(f"The GML text holds {len(graphs)} graphs. Send exactly one `graph [ ... ]`.")
    graph, creator = graphs[0], _text(file, "Creator").lower()
    if _text(graph, "directed") != "1":
        raise not_a_dag("The GML graph does not say `directed 1`")
    contents: defaultdict[str, list[str]] = defaultdict(list)  # by group
    nodes = [_node(node, "igraph" in creator, contents) for node in _blocks(graph, "node")]
    edges = [_edge(edge, "yfiles" in creator) for edge in _blocks(graph, "edge")]
    marks = {mark: [name for name in graph.pop(mark, []) if name not in _EMPTY_LISTS] for mark in ALL_MARKS}
    graph.pop("label", None)
    return read_parts(nodes, edges, _attributes(graph) | marks)


def _parse(text: str) -> Block:
    stack: list[tuple[str, Block]] = [("", {})]
    for item in _ITEM.finditer(text):
        check_time()
        key, value = item["key"], item["value"]
        if item["end"] is not None:
            break
        if item["close"] and len(stack) > 1:
            stack.pop()
            continue
        if not value:
            expected = f"a value after {quoted(key)}" if key else "a key, such as `node` or `edge`"
            raise syntax_error_at(f"GML needs {expected} here. Check the quotes and brackets.", text, item.end())
        parent, block = stack[-1]
        if value != "[":
            block.setdefault(key, []).append(_ENTITY.sub(lambda entity: html.unescape(entity[0]), value.strip('"')))
            continue
        if key.lower() in ("node", "edge") and parent != "graph":
            raise syntax_error_at(f"this {key} is not directly in the graph. Check the brackets.", text, item.end())
        if len(stack) > _DEEPEST:
            raise syntax_error_at(f"the brackets are nested more than {_DEEPEST} deep.", text, item.end())
        stack.append((key, {}))
        block.setdefault(key, []).append(stack[-1][1])
    if len(stack) > 1:
        raise syntax_error_at(f"the text ends before the `]` of {quoted(stack[-1][0])}.", text, len(text))
    return stack[0][1]


def _blocks(block: Block, key: str) -> list[Block]:
    """Take out the blocks under `key`."""
    values = block.pop(key, [])
    blocks = [value for value in values if isinstance(value, dict)]
    if len(blocks) < len(values):
        raise invalid(f"In GML, `{key}` is followed by `[ ... ]`.")
    return blocks


def _text(block: Block, key: str, default: str = "") -> str:
    """Take out the one value of `key`."""
    values = block.pop(key, [default])
    if len(values) > 1 or not isinstance(values[0], str):
        raise invalid(f"In GML, `{key}` takes one number or one quoted text, once.")
    return values[0]


def _attributes(block: Block) -> Attributes:
    for key, values in block.items():
        if any(isinstance(value, dict) and {"source", "target"} <= value.keys() for value in values):
            raise invalid(f"{quoted(key)} has a source and a target, like an edge. In GML, write `edge`.")
    return {key: values[0] if len(values) == 1 else values for key, values in block.items() if key not in _LAYOUT}


def _graphics(block: Block) -> Block:
    return next(iter(_blocks(block, "graphics")), {})


def _node(node: Block, by_igraph: bool, contents: defaultdict[str, list[str]]) -> tuple[str, str | None, Attributes]:
    if not (identifier := _text(node, "id")):
        raise invalid("A GML node has no `id`. Give it one, for edges to refer to.")
    contents[_text(node, "gid")].append(identifier)
    if _text(node, "isGroup") == "1":
        return identifier, None, {"titles": [drawn_text(_text(node, "label"))], "contents": contents[identifier]}
    # networkx and yEd put the name in `label`; igraph has `name` beside it.
    keys = ("name", "label") if by_igraph else ("label", "name")
    name = _text(node, keys[0]) or _text(node, keys[1]) or identifier
    graphics = _graphics(node)
    position = {axis: graphics[axis][0] for axis in "xy" if axis in graphics}
    return identifier, drawn_text(name), position | _dashes(graphics) | _attributes(node)


def _dashes(graphics: Block) -> Attributes:
    return {key: values[0] for key, values in graphics.items() if draws_dashes(key, values[0])}


def _edge(edge: Block, by_yed: bool) -> tuple[str, str, Attributes]:
    source, target = _text(edge, "source"), _text(edge, "target")
    if not (source and target):
        raise invalid("A GML edge needs both `source` and `target`.")
    graphics = _graphics(edge)
    drawn = _dashes(graphics)
    if arrow := _text(graphics, "arrow"):
        drawn["dir"] = _ARROWS.get(arrow, arrow)
    elif (by_yed and graphics) or graphics.keys() & {"sourceArrow", "targetArrow"}:
        drawn["dir"] = drawn_direction(_text(graphics, "sourceArrow", "none"), _text(graphics, "targetArrow", "none"))
    return source, target, _attributes(edge) | drawn
