"""Whether the graphs of a history are in canonical form: whether each reads back to itself.

Building every graph would take most of an import's time. But most of a graph is bare arrows, which read back if they
are sorted, join listed nodes and close no cycle; and the rest seldom changes from one version to the next.
"""

from copy import copy
from itertools import filterfalse
from operator import lt
from typing import cast

import orjson

from singleworld.causal.classes.members import members_of_class
from singleworld.core.budget import limits
from singleworld.core.shapes import JsonObject
from singleworld.graph import CompiledGraph, Draft, EdgeKind, GraphDocument
from singleworld.graph.document import read_document
from singleworld.graph.shapes import Edge
from singleworld.versioning.allowed import has_causal_order
from singleworld.versioning.provenance import edges_of
from singleworld.versioning.unchecked import exactly

_ARROW = EdgeKind.DIRECTED.value
_KINDS = {kind.value: kind for kind in EdgeKind}


class CanonicalGraphs:
    def __init__(self) -> None:
        self._known_rest = b""  # the last graph without its bare arrows, as text, in which 1 is not `true`

    def includes(self, document: object) -> bool:
        """Raises `ValidationError` or a `Problem` for what is no graph."""
        return self._is_plainly_canonical(cast(JsonObject, document)) or _reads_back(document)

    def _is_plainly_canonical(self, document: JsonObject) -> bool:
        try:
            edges = edges_of(cast(GraphDocument, document))
            noted = _noted_edges(document)
            names = [node["id"] for node in document["nodes"]]
            arrows_fit = (
                "class" not in document  # whether a class has a member turns on all of its edges
                and isinstance(document["edges"], list)
                and len(edges) <= limits().max_edges
                and all(map(lt, edges, edges[1:]))
                and _is_acyclic(
                    names, edges, {(it["source"], it["target"], it["kind"]) for it in noted if "disputed" in it}
                )
            )
        except (KeyError, TypeError):
            return False
        if not arrows_fit:
            return False
        if (text := orjson.dumps(rest := document | {"edges": noted})) != self._known_rest and not _reads_back(rest):
            return False
        self._known_rest = text
        return True


class CanonicalBuilder:
    """Builds graphs that are known to be canonical, and reads the rest only when it changes."""

    def __init__(self) -> None:
        self._rest: JsonObject = {}
        self._draft = Draft()

    def build(self, document: JsonObject) -> CompiledGraph:
        if (rest := document | {"edges": _noted_edges(document)}) != self._rest:
            self._draft, self._rest = read_document(rest), rest
        draft = copy(self._draft)
        draft.edges = {(it["source"], it["target"], _KINDS[it["kind"]]): None for it in document["edges"]}
        draft.edges |= self._draft.edges
        return draft.build()


def _noted_edges(document: JsonObject) -> list[JsonObject]:
    return [edge for edge in document["edges"] if len(edge) > 3 or edge["kind"] != _ARROW]


def _reads_back(value: object) -> bool:
    document = exactly(GraphDocument, value)
    if (graph := read_document(document).build()).graph_class:
        members_of_class(graph)  # which refuses one that has none
    return graph.document() == document


def _is_acyclic(names: list[str], edges: list[Edge], disputed: set[Edge]) -> bool:
    """Without the disputed edges. Raises `KeyError` for an end that is not among the names."""
    children: dict[str, list[str]] = {name: [] for name in names}
    waiting = dict.fromkeys(names, 0)
    for source, target, kind in filterfalse(disputed.__contains__, edges) if disputed else edges:
        if kind == _ARROW:
            children[source].append(target)
            waiting[target] += 1
    return has_causal_order(children, waiting)
