"""Recognise a graph's format from its content, and read it."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from singleworld.budget import Budget
from singleworld.formats import dagitty, node_link
from singleworld.formats.decoding import decode
from singleworld.graph import CausalGraph, Draft
from singleworld.graph.document import read_document
from singleworld.graph.names import checked_text
from singleworld.problems import invalid, listed


class Reader(NamedTuple):
    recognises: Callable[[str], bool]
    read: Callable[[str], Draft]


# Tried in this order.
_READERS = {
    "json": Reader(node_link.recognises, node_link.read),
    "dagitty": Reader(lambda _: True, dagitty.read),
}
GRAPH_FORMATS = tuple(_READERS)


def read_graph(source: Any, graph_format: str | None = None) -> CausalGraph:
    """Read text, a file's bytes, a `Path` or the graph document. `graph_format` overrides recognition."""
    if isinstance(source, CausalGraph):
        return source
    if graph_format is not None and graph_format not in GRAPH_FORMATS:
        raise invalid(f"`graph_format` must be one of {listed(GRAPH_FORMATS, most=99)}.")
    with Budget():
        return _draft(source, graph_format).build()


def _draft(source: Any, graph_format: str | None) -> Draft:
    if isinstance(source, PathLike):
        source = Path(source).read_bytes()
    if isinstance(source, bytes):
        source = decode(source)
    if isinstance(source, Mapping):
        return read_document(source)
    if not isinstance(source, str):
        raise invalid("`graph` must be text, such as `L -> A -> Y; L -> Y`, or a graph document.")
    text = checked_text(source).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    name = graph_format or next(name for name, reader in _READERS.items() if reader.recognises(text))
    return _READERS[name].read(text)
