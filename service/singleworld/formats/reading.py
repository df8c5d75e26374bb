"""Find the graphs in what was sent, and read the one that is meant."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path

from singleworld.core.budget import Budget
from singleworld.core.names import checked_text
from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, listed
from singleworld.formats.decoding import decode
from singleworld.formats.readers import networkx_graph, node_link, r
from singleworld.formats.readers.common.syntax_errors import syntax_error
from singleworld.formats.readers.finding import fences, wrapping
from singleworld.formats.readers.finding.foreign import refuse_foreign_text
from singleworld.formats.readers.finding.picking import FoundGraph, Lines, picked
from singleworld.formats.readers.finding.recognition import TEXT_FORMATS, read_text
from singleworld.graph import CompiledGraph

GRAPH_FORMATS = (*TEXT_FORMATS, "dagify")
_IN_BRACES = (None, "dagitty", "dot")
_IN_R = (*_IN_BRACES, "dagify", "bnlearn", "lavaan", "mermaid")
_LINK = regex(r"\s*+(?:https?://|(?:www\.)?dagitty\.net/)\S++[ \t]*+(?=\n)")
_JSON_OR_XML = regex(r'\s*+(?:\{\s*+"|<\?xml|<graphml)')


def read_graph(source: object, graph_format: str | None = None, graph_pick: str | int | None = None) -> CompiledGraph:
    """Read text, a file's bytes, a `Path`, the document or a networkx graph.

    `graph_format` overrides recognition. `graph_pick` is the name or the number of one graph among several.
    """
    if isinstance(source, CompiledGraph):
        return source if graph_pick is None else picked([FoundGraph(lambda: source)], graph_pick).read()
    if graph_format is not None and graph_format not in GRAPH_FORMATS:
        raise invalid(f"`graph_format` must be one of {listed(GRAPH_FORMATS, most=99)}.")
    with Budget():
        graph = picked(_choices(source, graph_format), graph_pick).read()
        if graph.graph_class:
            from singleworld.causal.classes.members import members_of_class

            members_of_class(graph)  # which refuses one that has none
        return graph


def _choices(source: object, graph_format: str | None) -> list[FoundGraph]:
    if isinstance(source, PathLike):
        source = Path(source).read_bytes()
    if isinstance(source, bytes):
        source = decode(source)
    if isinstance(source, Mapping):
        return [FoundGraph(node_link.read_mapping(source).build)]
    if networkx_graph.is_graph(source):
        return [FoundGraph(networkx_graph.read(source).build)]
    if not isinstance(source, str):
        raise invalid("`graph` must be text, such as `L -> A -> Y; L -> Y`, or a graph document.")
    text = checked_text(source).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if link := _LINK.match(text):  # pasted from the address bar; its line stays, so that numbers are right
        text = "\n" * link[0].count("\n") + text[link.end() :]
    if _JSON_OR_XML.match(text) or wrapping.is_bare(text):  # its labels may hold what looks like a fence or code
        return _in_text(text, graph_format)
    if fenced := fences.find(markdown := fences.unquoted(text)):
        return _in_markdown(markdown, fenced, graph_format)
    in_script = graph_format in _IN_R and r.may_hold_graph(text) and r.choices(text, [r.Code(0, len(text))])
    return in_script or _in_text(text, graph_format)


def _in_markdown(text: str, fenced: list[fences.Fence], graph_format: str | None) -> list[FoundGraph]:
    """The R chunks are one script, and any other fence is a text of its own."""
    code = [r.Code(fence.start, fence.end, fence.runs) for fence in fenced if fence.is_r]
    others = [fence for fence in fenced if not fence.is_r]
    found = r.choices(text, code) if code else []
    graphs = [fence for fence in others if fence.holds_graph()]
    if not found and not graphs:
        refuse_foreign_text(text)
        if len(fenced) > 1 or code:
            raise syntax_error("no code fence holds a graph, or R code that calls `dagitty()` or `dagify()`.", 1)
        graphs = others  # its reader will say what is wrong
    if not code:
        fences.check_prose(text, fenced)
    for fence in graphs:
        found += _in_text(fence.body, graph_format, fence.line, fence.names)
    return sorted(found, key=lambda choice: (choice.derived, choice.line)) if graphs else found


def _in_text(text: str, graph_format: str | None, line: int = 1, names: tuple[str, ...] = ()) -> list[FoundGraph]:
    """`line` is where the text starts in the user's file."""
    blocks = wrapping.blocks(text) if graph_format in _IN_BRACES and not _JSON_OR_XML.match(text) else []
    if len(blocks) < 2:
        names = tuple(dict.fromkeys(names + (blocks[0].names if blocks else ())))
        return [FoundGraph(partial(_read, text, graph_format, line, 1), names, line)]
    lines, found = Lines(text), []
    for block in blocks:
        down, column = lines.place(block.start)
        read = partial(_read, text[block.start : block.end], graph_format, line + down - 1, column)
        found.append(FoundGraph(read, block.names, line + down - 1))
    return found


def _read(text: str, graph_format: str | None, line: int, column: int) -> CompiledGraph:
    if graph_format == "dagify":
        raise syntax_error("expected a call such as `dagify(y ~ x + z, x ~ z)`.", line)
    return read_text("\n" * (line - 1) + " " * (column - 1) + text, graph_format).build()
