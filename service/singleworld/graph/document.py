"""Reading the graph document, which is networkx's node-link form."""

from collections.abc import Mapping, Sequence
from typing import Any

from singleworld.core.names import checked_name, normal, similar, unknown_variable
from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.series import member
from singleworld.graph.class_rules import CLASS_NAMES, not_a_dag
from singleworld.graph.draft import Draft
from singleworld.graph.shapes import ALL_MARKS, EVENT_MARKS, GRAPH_CLASSES, MARKS, EdgeKind, GraphClass

FOREIGN_KEYS = ("links", "multigraph", "graph")  # networkx writes these, and the canonical document never does
_OPTIONAL_KEYS = (*EVENT_MARKS, "time_unit", "class")
_KEYS = ("directed", "nodes", "edges", *MARKS, *_OPTIONAL_KEYS, *FOREIGN_KEYS, "metadata")
_NODE_NOTES = {
    "latent": "true or false",
    "missing": "the name of the variable that is 1 where it is recorded",
    "label": "text",
    "rationale": "text",
    "pos": "two numbers",
    "series": "text",
    "time": "a whole number",
}
_EDGE_NOTES = {"label": "text", "rationale": "text", "disputed": "true, false or text", "dispute": "text"}
TIME_UNIT = regex(r"[^\W\d_]{1,30}")
_KINDS = {kind.value: kind for kind in EdgeKind}
_OPEN_KINDS = ("partially-directed", "nondirected", "circle")


def is_canonical(document: Mapping[str, object]) -> bool:
    """Whether it has the shape that `CompiledGraph.document` gives: every key, and no attribute but our own."""
    if document.keys() - {*_OPTIONAL_KEYS} != {"directed", "nodes", "edges", *MARKS}:
        return False
    return all(
        isinstance(items, list) and all(isinstance(item, dict) and item.keys() <= own for item in items)
        for items, own in (
            (document["nodes"], {"id", *_NODE_NOTES}),
            (document["edges"], {"source", "target", "kind", *_EDGE_NOTES}),
        )
    )


def read_document(document: Mapping[str, object]) -> Draft:
    if unknown := sorted(map(str, document.keys() - set(_KEYS))):
        hint = f"Did you mean {listed(close[:1])}? " if (close := similar(unknown[0], _KEYS)) else ""
        raise invalid(f"The graph document has no key {listed(unknown)}. {hint}Its keys are {listed(_KEYS, most=99)}.")
    if document.get("directed", True) is False:
        raise not_a_dag("The document says that the graph is not directed")
    if document.get("directed", True) is not True:
        raise invalid("`directed` must be true.")
    if "edges" in document and "links" in document:
        raise invalid("The graph document has both `edges` and `links`. Put every edge in one of them.")
    draft = Draft()
    draft.graph_class = _class(document)
    if document.get("class") is not None and not draft.graph_class:
        raise invalid(f"`class` must be one of {listed(GRAPH_CLASSES)}. Leave it out for a DAG.")
    for place in ("graph", "metadata"):
        draft.graph_class = draft.graph_class or _class(document.get(place))
    for node in _items(document, "nodes"):
        _read_node(draft, node)
    for edge in _items(document, "links" if "links" in document else "edges"):
        _read_edge(draft, edge, closed="nodes" in document)
    _read_marks(draft, document)
    return draft


def _class(attributes: object) -> GraphClass | None:
    stated = attributes.get("class") if isinstance(attributes, Mapping) else None
    return CLASS_NAMES.get(stated.lower()) if isinstance(stated, str) else None


def _items(document: Mapping[str, object], key: str) -> Sequence[object]:
    items = document.get(key, [])
    if isinstance(items, list | tuple):
        return items
    if key in ALL_MARKS:
        return [items]
    raise invalid(f"`{key}` in the graph document must be a list.")


def _name(value: object, where: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int) and not isinstance(value, bool):  # networkx often numbers its nodes
        return str(value)
    raise invalid(f"{where} must be a name, written as text.")


def _listed_name(draft: Draft, value: object, where: str) -> str:
    name = _name(value, where)
    if name not in draft.nodes and normal(name) not in draft.nodes:
        raise unknown_variable(name, draft.nodes, where)
    return name


def _read_node(draft: Draft, node: object) -> None:
    fields = node if isinstance(node, Mapping) else {"id": node}
    name = _name(fields.get("id"), "Each node's `id`")
    if checked_name(name) in draft.nodes:
        raise invalid(f"The node {quoted(name)} is listed twice. List it once, or give each node its own name.")
    name = draft.declare(name)
    if fields.get("series") is None and "time" in fields:  # other tools' files have a `time` of their own
        draft.warn("unknown-attribute", "The node attribute `time` was ignored, as it counts only beside `series`.")
        fields = {key: value for key, value in fields.items() if key != "time"}
    notes = _notes(draft, fields, _NODE_NOTES, {"id"}, "node")
    if (series := notes.pop("series", None)) is not None:
        if "time" not in notes or name != member(normal(series), notes["time"]):
            raise invalid(f"{quoted(name)} has a `series`, so it needs a `time`, and its name must be `series_time`.")
        draft.member(series, notes.pop("time"))
    draft.note(name, **notes)


def _read_edge(draft: Draft, edge: object, closed: bool) -> None:
    if type(edge) is dict and len(edge) == 3 and edge.get("kind") == "directed":  # most of a stored graph
        source, target = edge.get("source"), edge.get("target")
        if type(source) is type(target) is str and source in draft.nodes and target in draft.nodes:
            draft.edge(source, target)
            return
    if isinstance(edge, list | tuple) and len(edge) == 2:
        edge = {"source": edge[0], "target": edge[1]}
    if not isinstance(edge, Mapping) or "source" not in edge or "target" not in edge:
        raise invalid("Each edge must be a `[source, target]` pair, or an object with `source` and `target`.")
    source, target = (
        _listed_name(draft, end, "An edge") if closed else _name(end, "Each end of an edge")
        for end in (edge["source"], edge["target"])
    )
    kind = edge.get("kind", EdgeKind.DIRECTED)
    if kind in _OPEN_KINDS and not draft.graph_class:
        raise not_a_dag(f"The edge between {quoted(source)} and {quoted(target)} is {kind}, as in a PAG", "pag")
    if not isinstance(kind, str) or kind not in _KINDS:
        raise invalid(f"The `kind` of the edge from {quoted(source)} must be {' or '.join(map(quoted, _KINDS))}.")
    draft.edge(
        source, target, _KINDS[kind], **_notes(draft, edge, _EDGE_NOTES, {"source", "target", "kind", "key"}, "edge")
    )


def _notes(
    draft: Draft, item: Mapping[str, object], known: dict[str, str], read: set[str], what: str
) -> dict[str, Any]:
    """The known attributes, each checked to be of its type."""
    notes = {}
    for key in item.keys() - read:
        if key not in known:
            draft.warn(
                "unknown-attribute",
                f"The {what} attribute {quoted(key)} was ignored. The known ones are {listed(known)}.",
            )
        elif item[key] is not None:
            if not _is(known[key], item[key]):
                owner = quoted(item.get("id", item.get("source")))
                raise invalid(f"The {what} attribute `{key}` at {owner} must be {known[key]}.")
            notes[key] = item[key]
    return notes


def _is(expected: str, value: object) -> bool:
    if expected == "true, false or text":
        return type(value) is bool or (isinstance(value, str) and value != "")
    if expected == "two numbers":
        return isinstance(value, list | tuple) and [isinstance(part, int | float) for part in value] == [True] * 2
    exact = {"a whole number": int, "true or false": bool}.get(expected)
    return type(value) is exact if exact else isinstance(value, str)


def marked(document: Mapping[str, object], mark: str) -> Sequence[object]:
    nested = document.get("graph")
    return _items(nested if mark not in document and isinstance(nested, Mapping) else document, mark)


def _read_marks(draft: Draft, document: Mapping[str, object]) -> None:
    # networkx keeps a graph's own attributes under `graph`.
    nested = document.get("graph", {})
    if not isinstance(nested, Mapping):
        raise invalid("`graph` inside the graph document must be an object of attributes, as networkx writes it.")
    if "latent" in nested:
        raise invalid("`latent` is an attribute of each node, not of the graph. Set it on the unmeasured nodes.")
    for key in nested.keys() - {*ALL_MARKS, "name", "time_unit", *["class"] * bool(_class(nested))}:
        draft.warn("unknown-attribute", f"The graph attribute {quoted(key)} was ignored.")
    for mark in ALL_MARKS:
        for name in marked(document, mark):
            draft.mark(_listed_name(draft, name, f"`{mark}`"), mark)
    if (unit := document.get("time_unit", nested.get("time_unit"))) is not None:
        if not isinstance(unit, str) or not TIME_UNIT.fullmatch(unit):
            raise invalid("`time_unit` must be one word, such as `month`.")
        draft.time_unit = unit
