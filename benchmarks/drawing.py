"""A drawing from a graph's text to SVG, beside Graphviz alone on the same graph.

Graphviz is given the same names and arrows, `rankdir=LR` and its defaults. It is called in two ways: the library that
singleworld installs, in this process, as `pygraphviz.AGraph(string=source).draw(format="svg", prog="dot")`; and the
system's `dot -Tsvg`, which may be another version. For a SWIG it is given the SWIG, with each half as a node.
"""

import random
import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import mean

import pygraphviz

from benchmarks.graphs import as_text, layered_edges, sparse_edges
from benchmarks.timing import heading, row, seconds, shown, skipped
from singleworld import ask

GRAPHS = 5
SHAPES = {"sparse": sparse_edges, "layered": layered_edges}
PICTURES = {"DAG": "graph", "SWIG": "swig"}


def as_dot(document: dict[str, list[dict[str, str]]]) -> str:
    nodes = (f'"{it["id"]}"' for it in document["nodes"])
    edges = (f'"{it["source"]}" -> "{it["target"]}"' for it in document["edges"])
    return "\n".join(["digraph { rankdir=LR", *nodes, *edges, "}"])


def ways(shape: str, question: str, size: int, seed: int) -> list[Callable[[], object]]:
    fields = {"treatments": [f"V{size // 3}", f"V{size // 2}"]} if question == "swig" else {}
    call = partial(ask, as_text(SHAPES[shape](size, random.Random(seed))), question, **fields)
    source = as_dot(call()[question])
    command = partial(subprocess.check_output, ["dot", "-Tsvg"], input=source.encode())
    return [
        partial(call, format="svg"),
        lambda: pygraphviz.AGraph(string=source).draw(format="svg", prog="dot"),
        *([command] if shutil.which("dot") else []),
    ]


def run() -> None:
    if not shutil.which("dot"):
        skipped("The command `dot`", "it is not installed")
    columns = ["Graph", "Picture", "Nodes", "singleworld", "Graphviz", "Times as long", "`dot -Tsvg`"]
    heading("From text to SVG", columns)
    for shape, (label, question), size in product(SHAPES, PICTURES.items(), (30, 100)):
        times = [[seconds(way, repeat=3) for way in ways(shape, question, size, seed)] for seed in range(GRAPHS)]
        ours, library, *command = map(mean, zip(*times, strict=True))
        row(shape, label, size, shown(ours), shown(library), f"{ours / library:.1f}", "".join(map(shown, command)))
