"""A graph for networkx, which has no bidirected edges. `readers/networkx_graph.py` reads it back unchanged."""

from itertools import count
from typing import assert_never

import networkx as nx

from singleworld.formats.readers.networkx_graph import STANDS_FOR_EDGE
from singleworld.graph import MARKS, CompiledGraph, EdgeKind


def write_networkx(graph: CompiledGraph) -> "nx.DiGraph[str]":
    written: nx.DiGraph[str] = nx.DiGraph()
    written.graph.update({mark: [*names] for mark, names in graph.marks.items() if names or mark in MARKS})
    if graph.time_unit:
        written.graph["time_unit"] = graph.time_unit
    if graph.graph_class:
        written.graph["class"] = graph.graph_class
    written.add_nodes_from((name, {"latent": False, **graph.node_notes[name]}) for name in graph.names)
    free_names = (name for number in count(1) if (name := f"U{number}") not in graph.numbers)
    for source, target, kind in sorted(graph.edges):
        notes = graph.edges[source, target, kind] or {}
        match kind:
            case EdgeKind.DIRECTED:
                written.add_edge(source, target, **notes)
            case EdgeKind.BIDIRECTED:
                written.add_node(cause := next(free_names), latent=True, **{STANDS_FOR_EDGE: True}, **notes)
                written.add_edges_from([(cause, source), (cause, target)])
            case EdgeKind.CIRCLE_ARROW:
                written.add_edge(source, target, kind=kind.value, **notes)
            case EdgeKind.UNDIRECTED | EdgeKind.CIRCLE_CIRCLE:
                written.add_edges_from([(source, target), (target, source)], kind=kind.value, **notes)
            case _:
                assert_never(kind)
    return written
