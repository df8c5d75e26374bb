"""Text in, text and pictures out. One format a file."""

from singleworld.formats.reading import GRAPH_FORMATS, read_graph

__all__ = ["GRAPH_FORMATS", "read_graph"]
