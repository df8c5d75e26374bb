"""Node-link JSON: the graph document, and what other tools write in its shape.

GML, GraphML and networkx objects are put in this shape too, so their attributes are understood here alone.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import orjson

from singleworld.core import strict_json
from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, invalid, quoted
from singleworld.core.series import parts
from singleworld.formats.readers.common.appearance import DASHED, Appearance, html_text, members
from singleworld.formats.readers.common.disputed import dispute_of, may_mean_disputed
from singleworld.formats.readers.common.signs import (
    CATEGORIES,
    STATED_WORDS,
    TRUTH,
    UNSAID,
    EdgeLook,
    Sign,
    attribute_sign,
    draws_dashes,
    look_of_edge,
    only_edges_are_disputed,
    says_confounding,
    spelling,
    text_signs,
    whole_meaning,
    word_of,
)
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.formats.readers.common.tokens import edge_written
from singleworld.graph import ALL_MARKS, Draft, EdgeKind
from singleworld.graph.class_rules import not_a_dag
from singleworld.graph.document import FOREIGN_KEYS, is_canonical, read_document
from singleworld.graph.missing import needs_indicator
from singleworld.graph.shapes import IS_ARROW, KINDS_OF

Attributes: TypeAlias = dict[str, Any]

_START = regex(r'\s*\{\s*"[^"]*"\s*:')
_OWN_NODE_KEYS = ("id", "label", "rationale", "pos")
_CAPTIONS = ("name", "title", "xlabel", "description")
_NESTS = ("metadata", "data", "attributes", "properties")
_OWN_EDGE_KEYS = {"source", "target", "kind", "label", "rationale", "disputed", "dispute"}
_TWO_HEADS = ("bidirected", "bidirectional", "both", "<->", "↔")
_OPEN = {kind.value: kind.arrow for kind in EdgeKind if kind not in KINDS_OF[None]} | {
    arrow: arrow for arrow in ("--", "---", "o-o", "o->", "<-o", "@-@", "@->", "<-@", "o--", "--o", "@--", "--@")
}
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


def read_mapping(document: Mapping[str, object], groups: Iterable[tuple[str, Iterable[str]]] = ()) -> Draft:
    """`groups` are the titled boxes of a drawing, each with the names in it."""
    if is_canonical(document):  # it states everything, so it always reads back to itself
        return read_document(document)
    foreign = any(key in document for key in FOREIGN_KEYS)
    plain = dict(document)
    nodes, edges = [], []
    if isinstance(given := document.get("nodes"), list | tuple):
        plain["nodes"] = nodes = [_node(node, foreign) if isinstance(node, Mapping) else node for node in given]
    key = "links" if "links" in document else "edges"
    if isinstance(links := document.get(key), list | tuple):
        plain[key] = edges = [_edge(edge) if isinstance(edge, Mapping) else edge for edge in links]
    by_place = foreign and _name_ends(given, nodes, edges)
    signs = [(node, _take_stated(node), [*_take_hints(node)]) for node in nodes if isinstance(node, dict)]
    looks = list(map(_take_look, edges))

    appearance = Appearance.of_document(plain)
    _refuse_lists_of_signs(document, appearance.draft)
    for node, stated, hints in signs:
        for sign in stated:
            appearance.state(str(node["id"]), sign)
        appearance.suggest(str(node["id"]), *hints)
    for title, names in groups:
        appearance.group(title, names)
    for edge, look in zip(edges, looks, strict=True) if any(map(any, looks)) else ():
        if not isinstance(edge, dict):
            appearance.arrow(str(edge[0]), str(edge[1]), look)
        elif IS_ARROW[edge.get("kind", EdgeKind.DIRECTED)]:
            appearance.arrow(str(edge["source"]), str(edge["target"]), look)
    if by_place:
        appearance.draft.warn(
            "numbered-ends", "The numbers in each edge were read as places in `nodes`, counted from 0."
        )
    return appearance.settle()


def read_parts(
    nodes: Iterable[tuple[Hashable, str | None, Attributes]],
    edges: Iterable[tuple[Hashable, Hashable, Attributes]],
    graph: Attributes,
) -> Draft:
    """Read nodes as (id, name, attributes) and edges as (id, id, attributes).

    A group of nodes has no name. Its attributes are its `titles`, and the ids of its `contents`.
    """
    names: dict[Hashable, str | None] = {}
    titles: list[tuple[str, Hashable]] = []
    contents: dict[Hashable, list[Hashable]] = {}
    listed_nodes, links = [], []
    for identifier, name, attributes in nodes:
        check_time()
        if identifier in names:
            raise invalid(f"Two nodes have the id {quoted(identifier)}. Give each its own.")
        names[identifier] = name
        if name is not None:
            listed_nodes.append(attributes | {"id": name})
        else:
            titles += ((title, identifier) for title in attributes["titles"])
            contents[identifier] = attributes["contents"]
    for source, target, attributes in edges:
        check_time()
        for end in (source, target):
            if end not in names:
                raise invalid(f"An edge ends at {quoted(end)}, which is the id of no node. Declare it, or mend the id.")
            if names[end] is None:
                raise invalid(f"An edge ends at the group {quoted(end)}. Draw it to each variable that is meant.")
        links.append(attributes | {"source": names[source], "target": names[target]})
    groups = ((title, (str(names[key]) for key in members(group, contents))) for title, group in titles)
    return read_mapping({"nodes": listed_nodes, "links": links, "graph": graph}, groups)


def drawn_text(label: str) -> str:
    """What yEd shows for a label, on one line."""
    return html_text(label) if label.lstrip().lower().startswith("<html") else label.replace("\n", " ")


def drawn_direction(at_source: object, at_target: object) -> str:
    """DOT's `dir` for an edge that yEd drew with these two ends."""
    for head in (at_source, at_target):
        if head != "none" and head not in _ARROWHEADS:
            raise not_a_dag(f"An edge ends in the shape {quoted(head)} in place of an arrowhead, as in a PAG", "pag")
    if at_source == "none":
        return "none" if at_target == "none" else "forward"
    return "back" if at_target == "none" else "both"


def _refuse_lists_of_signs(document: Mapping[str, object], draft: Draft) -> None:
    """A list such as `unmeasured: [U]` among the graph's attributes must not be passed over with the rest."""
    for place in ("graph", "metadata"):
        attributes = document.get(place)
        for key, value in attributes.items() if isinstance(attributes, Mapping) else ():
            if may_mean_disputed(key) and value:
                raise only_edges_are_disputed(f"the whole graph, as {quoted(key)} in `{place}` has it")
            if spelling(key) == "missing" and value:
                raise needs_indicator(f"in `{place}`")
            items = value if isinstance(value, list | tuple | set) else [value]
            named = {name.strip() for part in items if isinstance(part, str) for name in (part, *part.split(","))}
            word = STATED_WORDS.get(whole_meaning(str(key)) or "")
            if word and (place != "graph" or key not in ALL_MARKS) and draft.nodes.keys() & named:
                raise ambiguous(
                    f"{quoted(key)} in `{place}` names variables, and may say that they are {word}. "
                    f"If so, give each of these nodes the attribute `{word}: true`. Then remove {quoted(key)}."
                )


def _take_flag(item: Attributes, key: str) -> bool:
    return word_of(item.get(key)) in TRUTH and TRUTH[word_of(item.pop(key))]


def _with_texts(item: Mapping[str, object]) -> Attributes:
    numbers = {key: item[key] for key in ("label", "rationale", "missing") if isinstance(item.get(key), int | float)}
    return {**item, **{key: None if word_of(value) == "nan" else str(value) for key, value in numbers.items()}}


def _flat(item: Mapping[str, object]) -> Attributes:
    """Some tools keep an item's attributes one level down."""
    check_time()
    nests = {key: nest for key in _NESTS if isinstance(nest := item.get(key), Mapping)}
    inner = {key: value for nest in nests.values() for key, value in nest.items()}
    return inner | {key: value for key, value in item.items() if key not in nests}


def _node(given: Mapping[str, object], foreign: bool) -> Attributes:
    if not foreign:
        return _flat(given)
    node = _with_texts(_flat(given))
    if "id" not in node:
        node["id"] = node.pop("name", None)
    if node.get("label") == node["id"]:
        node.pop("label", None)
    if "latent" in node:
        sign = attribute_sign(_owner(node), "latent", node["latent"])
        node["latent"] = sign and sign.holds
    if "series" in node:
        series, time = node.pop("series"), node.pop("time", None)
        found = parts(str(node["id"]))
        if found and found[0] == str(series) and word_of(time) in (f"{found[1]}", f"{found[1]}.0"):
            node["series"], node["time"] = found
        elif word_of(series) not in UNSAID:
            node["series (without a time that fits the name)"] = series  # a warning: other tools have their own
    if "pos" not in node and "x" in node and "y" in node:
        node["pos"] = [node.pop("x"), node.pop("y")]
    if (position := node.get("pos")) is not None:
        coordinates = position.strip('"()[]!').split(",") if isinstance(position, str) else position
        try:
            x, y = map(float, coordinates)
            node["pos"] = [x, y]
        except (TypeError, ValueError, OverflowError):
            node["pos (not two numbers)"] = node.pop("pos")  # a warning: a layout decides no verdict
    return node


def _owner(node: Attributes) -> str:
    return name if isinstance(name := node.get("id"), str) else word_of(name)


def _take_stated(node: Attributes) -> list[Sign]:
    """Take out the attributes that state what a node is, but for the document's own `latent`."""
    signs, said = [], {}
    for key, value in list(node.items()):
        if key not in _OWN_NODE_KEYS and (sign := attribute_sign(_owner(node), str(key), value)):
            signs.append(sign)
            if sign.meaning == "latent":
                said[sign.holds] = f"its {quoted(key)} is {quoted(word_of(value))}"
            if key != "latent":
                del node[key]
    if len(said) > 1:
        raise invalid(f"At the node {quoted(_owner(node))}, {said[True]} but {said[False]}. Remove one.")
    return signs


def _take_hints(node: Attributes) -> Iterator[Sign]:
    for key, value in list(node.items()):
        if key not in _OWN_NODE_KEYS and draws_dashes(key, value):
            del node[key]
            yield DASHED
        elif key in _CAPTIONS and isinstance(value, str):
            yield from text_signs(value, key)


def _take_look(edge: object) -> EdgeLook:
    """Take out the attributes that say how an edge is drawn. Its label stays."""
    if not isinstance(edge, dict):
        return EdgeLook()
    said = {key: value for key, value in edge.items() if key not in ("source", "target", "rationale")}
    look = look_of_edge(said)
    for key in said.keys() - _OWN_EDGE_KEYS if any(look) else ():
        if any(look_of_edge({key: said[key]})):
            del edge[key]
    if says_confounding(edge.get("kind")):
        del edge["kind"]
    return look


def _edge(given: Mapping[str, object]) -> Attributes:
    if given.keys() == {"source", "target"}:
        return dict(given)
    edge = _with_texts(_flat(given))
    direction = word_of(edge.pop("dir", "") or "")
    if direction not in ("", "forward", "back", "both", "none"):
        raise invalid(f"An edge has the direction {quoted(direction)}. Use `forward`, `back` or `both`.")
    if word_of(edge.get("kind")) in UNSAID:
        edge.pop("kind", None)
    words = {word_of(edge[key]) for key in edge if spelling(key) in CATEGORIES}
    if direction == "back" and "source" in edge and "target" in edge:
        edge["source"], edge["target"] = edge["target"], edge["source"]
    undirected = TRUTH.get(word_of(edge.pop("directed", None))) is False or direction == "none"
    if _take_flag(edge, "bidirected") or direction == "both" or words.intersection(_TWO_HEADS):
        edge["kind"] = EdgeKind.BIDIRECTED
    elif (found := words.intersection(_OPEN)) and "source" in edge and "target" in edge:
        edge["source"], edge["target"], edge["kind"] = edge_written(edge["source"], _OPEN[max(found)], edge["target"])
    elif undirected:
        edge["kind"] = EdgeKind.UNDIRECTED
    return _with_dispute(edge)


def _with_dispute(edge: Attributes) -> Attributes:
    disputed, dispute = dispute_of(edge)
    rest = {key: value for key, value in edge.items() if not may_mean_disputed(key)}
    return rest | ({"disputed": disputed} if disputed else {}) | ({"dispute": dispute} if dispute else {})


def _name_ends(given: Any, nodes: list[Any], edges: list[Any]) -> bool:
    """d3 and early networkx give an edge's ends as places in `nodes`. Name them, and say whether it was so."""
    if not (nodes and edges and all(isinstance(item, dict) for item in (*nodes, *edges))):
        return False
    if any("id" in node and word_of(node["id"]).isdigit() for node in given):
        return False
    ends = [(edge, end) for edge in edges for end in ("source", "target")]
    if not all(type(edge.get(end)) is int and 0 <= edge[end] < len(nodes) for edge, end in ends):
        return False
    for edge, end in ends:
        edge[end] = nodes[edge[end]]["id"]
    return True
