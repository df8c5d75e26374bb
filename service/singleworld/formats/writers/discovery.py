"""A graph for the discovery tools: Tetrad's text, and the matrices of pcalg, causal-learn and bnlearn.

They hold variables and edges, and each says its class. Notes, series and the marks of a question are left out.
"""

import csv
import io
import re
from typing import cast

from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.formats.control_characters import visible
from singleworld.formats.picture import Picture
from singleworld.formats.readers.csv.codings import ENDS, Coding
from singleworld.graph.shapes import EdgeKind, GraphDocument

_ENDS = {  # at the source, and at the target
    EdgeKind.DIRECTED: "->",
    EdgeKind.BIDIRECTED: ">>",
    EdgeKind.UNDIRECTED: "--",
    EdgeKind.CIRCLE_ARROW: "o>",
    EdgeKind.CIRCLE_CIRCLE: "oo",
}
_IN_TETRAD = regex(r"(?!o-o)\w++(?:[.:-]\w++)*+")
_IN_MATRIX = regex(r"\w++(?:[ .:-]\w++)*+")  # and so nothing that a spreadsheet would run


def write_tetrad(picture: Picture) -> str:
    document = _checked(picture.document, "Tetrad text", _IN_TETRAD)
    nodes = ";".join(f"({node['id']})" if node.get("latent") else node["id"] for node in document["nodes"])
    lines = [f"class: {document.get('class', 'dag')}", "", "Graph Nodes:", nodes, "", "Graph Edges:"]
    for number, edge in enumerate(document["edges"], 1):
        ends = _ENDS[edge["kind"]]
        lines.append(f"{number}. {edge['source']} {ends[0].replace('>', '<')}-{ends[1]} {edge['target']}")
    return "\n".join(lines) + "\n"


def write_pcalg(picture: Picture) -> str:
    return _matrix(picture.document, Coding.PCALG)


def write_causal_learn(picture: Picture) -> str:
    return _matrix(picture.document, Coding.CAUSAL_LEARN)


def write_bnlearn(picture: Picture) -> str:
    if (graph_class := picture.document.get("class")) in ("mag", "pag"):
        raise _cannot("A matrix for bnlearn", f"hold a `{graph_class}`")
    return _matrix(picture.document, Coding.BNLEARN)


def _matrix(document: GraphDocument, coding: Coding) -> str:
    what, graph_class = f"A matrix for {coding.value}", document.get("class", "dag")
    names = [node["id"] for node in _checked(document, what, _IN_MATRIX)["nodes"]]
    if latent := [node["id"] for node in document["nodes"] if node.get("latent")]:
        raise _cannot(what, f"say that {quoted(latent[0])} is latent")
    marks_columns = coding is Coding.PCALG and graph_class in ("mag", "pag")
    codes = {end: number for number, end in ENDS.get(coding, {}).items()}
    entries = {}
    for edge in document["edges"]:
        pair, ends = (edge["source"], edge["target"]), _ENDS[edge["kind"]]
        if graph_class == "dag" and edge["kind"] == EdgeKind.BIDIRECTED:
            raise _cannot(what, f"hold {quoted(' <-> '.join(pair))} in a DAG")
        if coding is Coding.BNLEARN:
            entries[pair], entries[pair[::-1]] = 1, int(ends == "--")
        elif coding is Coding.PCALG and not marks_columns:
            entries[pair], entries[pair[::-1]] = int(ends == "--"), 1
        else:
            entries[pair], entries[pair[::-1]] = (codes[end] for end in (ends[::-1] if marks_columns else ends))
    rows = [[row, *(entries.get((row, column), 0) for column in names)] for row in names]
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([[f"{coding.value} {graph_class}", *names], *rows])
    return text.getvalue()


def _checked(document: GraphDocument, what: str, usable: re.Pattern[str]) -> GraphDocument:
    """To leave out any of these would change the answers."""
    for node in document["nodes"]:
        if not usable.fullmatch(node["id"]):
            raise _cannot(what, f"hold the name {quoted(visible(node['id']))}")
        if "missing" in node:
            raise _cannot(what, f"mark {quoted(node['id'])} as `missing`")
    for edge in document["edges"]:
        if "disputed" in edge:
            shown = f"{edge['source']} {edge['kind'].arrow} {edge['target']}"
            raise _cannot(what, f"say that {quoted(shown)} is disputed")
    for mark in ("selected", "censoring", "competing"):
        if names := cast("list[str]", document.get(mark)):
            raise _cannot(what, f"mark {quoted(names[0])} as `{mark}`")
    return document


def _cannot(what: str, do: str) -> Problem:
    return invalid(f"{what} cannot {do}. Ask for `dagitty` or `dot`.")
