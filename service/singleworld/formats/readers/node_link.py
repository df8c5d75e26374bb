"""Node-link JSON: the graph document, and what other tools write in its shape.

GML, GraphML and networkx objects are put in this shape too, so their attributes are understood here alone.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import orjson

from singleworld import strict_json
from singleworld.budget import check_time
from singleworld.formats.hidden import CLASSES, HIDDEN, SEEN, infer_latent, mark_latent
from singleworld.formats.syntax import syntax_error
from singleworld.graph import Draft
from singleworld.graph.document import FOREIGN_KEYS, read_document
from singleworld.graph.draft import not_a_dag
from singleworld.problems import invalid, quoted

Attributes: TypeAlias = dict[str, Any]

_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')
_TRUTH = dict.fromkeys(("true", "yes", "1", "1.0"), True) | dict.fromkeys(("false", "no", "0", "0.0"), False)
_UNSAID = ("", "nan", "na", "none")  # igraph and pandas fill the gaps of an attribute with these
_ROLES = {"exposure": "treatments", "treatment": "treatments", "outcome": "outcomes", "adjusted": "adjust"}
_OWN_EDGE_KEYS = {"source", "target", "kind", "label", "rationale"}
_TWO_HEADS = ("bidirected", "bidirectional", "both", "<->", "↔")
_OPEN = ("undirected", "--", "---", "o-o", "o->", "<-o")
_ARROWHEADS = ("standard", "delta", "white_delta", "plain", "concave", "convex", "short")


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Draft:
    try:
        document = strict_json.loads(text)
    except orjson.JSONDecodeError as error:
        raise syntax_error(f"this is not valid JSON: {error.msg}.", error.lineno, error.colno) from None
    if not isinstance(document, dict):
        raise syntax_error("a graph in JSON is an object with `nodes` and `edges`.", 1)
    return read_mapping(document)


def read_mapping(document: Mapping[str, Any]) -> Draft:
    """Names are searched for latent words only in a foreign document, so ours always reads back to itself."""
    foreign = any(key in document for key in FOREIGN_KEYS)
    plain = dict(document)
    nodes = document.get("nodes")
    if isinstance(nodes, list | tuple):
        plain["nodes"] = nodes = [_node(node, foreign) if isinstance(node, Mapping) else node for node in nodes]
    else:
        nodes = []
    key = "links" if "links" in document else "edges"
    by_place = False
    if isinstance(edges := document.get(key), list | tuple):
        plain[key] = edges = [
            _edge(edge) if isinstance(edge, Mapping) and (foreign or edge.keys() - _OWN_EDGE_KEYS) else edge
            for edge in edges
        ]
        by_place = foreign and _name_ends(document.get("nodes"), nodes, edges)
    described = [node for node in nodes if isinstance(node, dict)]
    evidence = [_take_latent(node) for node in described]
    roles = [[mark for role, mark in _ROLES.items() if foreign and _take_flag(node, role)] for node in described]

    draft = read_document(plain)
    for node, reason, marks in zip(described, evidence, roles, strict=True):
        if reason:
            mark_latent(draft, str(node["id"]), reason)
        for mark in marks:
            draft.mark(str(node["id"]), mark)
    if by_place:
        draft.warn("numbered-ends", "The numbers in each edge were read as places in `nodes`, counted from 0.")
    return infer_latent(draft) if foreign else draft


def read_parts(
    nodes: Iterable[tuple[Any, str | None, Attributes]], edges: Iterable[tuple[Any, Any, Attributes]], graph: Attributes
) -> Draft:
    """Read nodes as (id, name, attributes) and edges as (id, id, attributes). A group of nodes has no name."""
    names: dict[Any, str | None] = {}
    listed_nodes, links = [], []
    for identifier, name, attributes in nodes:
        check_time()
        if identifier in names:
            raise invalid(f"Two nodes have the id {quoted(identifier)}. Give each its own.")
        names[identifier] = name
        if name is not None:
            listed_nodes.append(attributes | {"id": name})
    for source, target, attributes in edges:
        check_time()
        for end in (source, target):
            if end not in names:
                raise invalid(f"An edge ends at {quoted(end)}, which is the id of no node. Declare it, or mend the id.")
            if names[end] is None:
                raise invalid(f"An edge ends at the group {quoted(end)}. Draw it to each variable that is meant.")
        links.append(attributes | {"source": names[source], "target": names[target]})
    return read_mapping({"nodes": listed_nodes, "links": links, "graph": graph})


def drawn_direction(at_source: object, at_target: object) -> str:
    """DOT's `dir` for an edge that yEd drew with these two ends."""
    for head in (at_source, at_target):
        if head != "none" and head not in _ARROWHEADS:
            raise not_a_dag(f"An edge ends in the shape {quoted(head)} in place of an arrowhead, as in a PAG")
    if at_source == "none":
        return "none" if at_target == "none" else "forward"
    return "back" if at_target == "none" else "both"


def _word(value: object) -> str:
    """A plain value as lower-case text. Anything nested is no word, and is never walked."""
    return str(value).strip(' "').lower() if isinstance(value, str | int | float | None) else "..."


def _shown(name: object) -> str:
    return quoted(name if isinstance(name, str) else _word(name))


def _spelling(key: object) -> str:
    return re.sub(r"[\W_]", "", _word(key)).removeprefix("is")


def _truth(value: object, key: object, owner: object) -> bool | None:
    word = _word(value)
    if word not in _TRUTH and word not in _UNSAID:
        raise invalid(f"The attribute {quoted(key)} at {_shown(owner)} must be true or false, or yes or no.")
    return _TRUTH.get(word)


def _take_flag(item: Attributes, key: str) -> bool:
    return _word(item.get(key)) in _TRUTH and _TRUTH[_word(item.pop(key))]


def _with_texts(item: Mapping[str, Any]) -> Attributes:
    check_time()
    numbers = {key: item[key] for key in ("label", "rationale") if isinstance(item.get(key), int | float)}
    return {**item, **{key: None if _word(value) == "nan" else str(value) for key, value in numbers.items()}}


def _node(given: Mapping[str, Any], foreign: bool) -> Attributes:
    if not foreign:
        return dict(given)
    node = _with_texts(given)
    if "id" not in node:
        node["id"] = node.pop("name", None)
    if node.get("label") == node["id"]:
        node.pop("label", None)
    if "latent" in node:
        node["latent"] = _truth(node["latent"], "latent", node["id"])
    if "pos" not in node and "x" in node and "y" in node:
        node["pos"] = [node.pop("x"), node.pop("y")]
    if (position := node.get("pos")) is not None:
        parts = position.strip('"()[]!').split(",") if isinstance(position, str) else position
        try:
            x, y = map(float, parts)
            node["pos"] = [x, y]
        except (TypeError, ValueError, OverflowError):
            node["pos (not two numbers)"] = node.pop("pos")  # a warning: a layout decides no verdict
    return node


def _take_latent(node: Attributes) -> str | None:
    """Take out every other spelling of `latent`, and say which of them makes the node latent."""
    check_time()
    said: dict[bool, str] = {}
    for key in [key for key in node if key not in ("id", "latent", "label", "rationale", "pos")]:
        spelling, word = _spelling(key), _word(node[key])
        if spelling in HIDDEN or spelling in SEEN:
            truth = _truth(node.pop(key), key, node.get("id"))
            # To a drawing tool, `hidden: false` says only that the node is shown.
            if truth is not None and (truth or spelling != "hidden"):
                said[truth == (spelling in HIDDEN)] = f"its {quoted(key)} is {quoted(word)}"
        elif spelling in CLASSES and word in HIDDEN:
            del node[key]
            said[True] = f"its {quoted(key)} is {quoted(word)}"
    if isinstance(stated := node.get("latent"), bool):
        said[stated] = f"its `latent` is {quoted(_word(stated))}"
    if len(said) > 1:
        raise invalid(f"At the node {_shown(node.get('id'))}, {said[True]} but {said[False]}. Remove one.")
    if stated is not None:
        return None
    if False in said:
        node["latent"] = False
    return said.get(True)


def _edge(given: Mapping[str, Any]) -> Attributes:
    edge = _with_texts(given)
    direction = _word(edge.pop("dir", "") or "")
    if direction not in ("", "forward", "back", "both", "none"):
        raise invalid(f"An edge has the direction {quoted(direction)}. Use `forward`, `back` or `both`.")
    if _word(edge.get("kind")) in _UNSAID:
        edge.pop("kind", None)
    words = {_word(edge[key]) for key in edge if _spelling(key) in CLASSES}
    if direction == "back" and "source" in edge and "target" in edge:
        edge["source"], edge["target"] = edge["target"], edge["source"]
    undirected = _TRUTH.get(_word(edge.pop("directed", None))) is False or direction == "none"
    if _take_flag(edge, "bidirected") or direction == "both" or words.intersection(_TWO_HEADS):
        edge["kind"] = "bidirected"
    elif undirected or words.intersection(_OPEN):
        edge["kind"] = "undirected"
    return edge


def _name_ends(given: Any, nodes: list[Any], edges: list[Any]) -> bool:
    """d3 and early networkx give an edge's ends as places in `nodes`. Name them, and say whether it was so."""
    if not (nodes and edges and all(isinstance(item, dict) for item in (*nodes, *edges))):
        return False
    if any("id" in node and _word(node["id"]).isdigit() for node in given):
        return False
    ends = [(edge, end) for edge in edges for end in ("source", "target")]
    if not all(type(edge.get(end)) is int and 0 <= edge[end] < len(nodes) for edge, end in ends):
        return False
    for edge, end in ends:
        edge[end] = nodes[edge[end]]["id"]
    return True
