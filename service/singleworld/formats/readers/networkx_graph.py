"""A networkx graph held in memory."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, TypeGuard, TypeVar

from singleworld.formats.readers.node_link import Attributes, read_parts
from singleworld.graph import ALL_MARKS, Draft
from singleworld.graph.class_rules import not_a_dag

if TYPE_CHECKING:
    from networkx import DiGraph

Key = TypeVar("Key")
STANDS_FOR_EDGE = "bidirected"  # the attribute of a latent node that `to_networkx` wrote for a bidirected edge


def is_graph(source: object) -> TypeGuard["DiGraph[Hashable]"]:
    """Without importing networkx, which is slow. `read` refuses one that is undirected."""
    return hasattr(source, "is_multigraph")


def read(graph: "DiGraph[Hashable]") -> Draft:
    if not graph.is_directed():
        raise not_a_dag("The networkx graph is undirected (a `DiGraph` is needed)")
    own = _attributes(graph.graph)
    for mark in own.keys() & set(ALL_MARKS):
        marked = own[mark]
        several = isinstance(marked, list | tuple | set | frozenset) and marked not in graph
        own[mark] = list(map(_name, marked if several else [marked]))
    nodes = {node: _attributes(data) for node, data in graph.nodes(data=True)}
    edges = [(source, target, _attributes(data)) for source, target, data in graph.edges(data=True)]
    stand_ins = {
        node: nodes.pop(node)
        for node, data in [*nodes.items()]
        if data.get(STANDS_FOR_EDGE) is True and (graph.in_degree(node), len(graph[node])) == (0, 2)
    }
    edges = [edge for edge in edges if edge[0] not in stand_ins]
    for node, data in stand_ins.items():
        one, other = graph[node]
        edges.append((one, other, {key: value for key, value in data.items() if key != "latent"}))
    return read_parts(((node, _name(node), data) for node, data in nodes.items()), edges, own)


def _plain(value: object) -> object:
    """numpy's scalars and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _name(node: object) -> str:
    return str(tuple(map(_plain, node)) if isinstance(node, tuple) else node)


def _attributes(data: Mapping[Key, object]) -> Attributes:
    return {str(key): _plain(value) for key, value in data.items()}
