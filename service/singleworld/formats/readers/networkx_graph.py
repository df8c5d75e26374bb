"""A networkx graph held in memory."""

from collections.abc import Mapping
from typing import Any

from singleworld.formats.readers.node_link import Attributes, read_parts
from singleworld.graph import MARKS, Draft
from singleworld.graph.draft import not_a_dag


def read(graph: Any) -> Draft:
    if not graph.is_directed():
        raise not_a_dag("The networkx graph is undirected (a `DiGraph` is needed)")
    own = _attributes(graph.graph)
    for mark in own.keys() & set(MARKS):
        marked = own[mark]
        several = isinstance(marked, list | tuple | set | frozenset) and marked not in graph
        own[mark] = list(map(_name, marked if several else [marked]))
    return read_parts(
        ((node, _name(node), _attributes(data)) for node, data in graph.nodes(data=True)),
        ((source, target, _attributes(data)) for source, target, data in graph.edges(data=True)),
        own,
    )


def _plain(value: Any) -> Any:
    """numpy's scalars and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _name(node: Any) -> str:
    return str(tuple(map(_plain, node)) if isinstance(node, tuple) else node)


def _attributes(data: Mapping[Any, Any]) -> Attributes:
    return {str(key): _plain(value) for key, value in data.items()}
