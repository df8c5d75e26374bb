"""A prepared check on CPDAGs and PAGs beside ciflypy, and the time to read such a graph and find a member."""

import random
from collections.abc import Callable, Iterator
from functools import partial

import ciflypy
import networkx as nx

from benchmarks.graphs import as_text, sparse_edges
from benchmarks.studies import EFFECTS, named
from benchmarks.timing import heading, processor_seconds, row, shown
from singleworld import Effect, read_graph
from singleworld.causal.classes.marks import Marks
from singleworld.causal.classes.meek import cpdag_of
from singleworld.causal.classes.zhang import pag_of
from singleworld.formats import reading
from singleworld.graph.nodes import has, members

Edges = dict[str, list[tuple[int, int]]]
SETS = 200  # of each verdict, for each effect
_WRITTEN = {"-->": "->", "<->": "<->", "---": "--", "o->": "@->", "o-o": "@-@"}
_TYPES = {"pdag": "--> <--, ---", "pag": "--> <--, <->, o-> <-o, o-o"}
_ONWARD = {"pdag": "-->, ---", "pag": "-->, o->, o-o"}
_BACKWARD = {"pdag": "<--, ---", "pag": "<--, <-o, o-o"}
# Walks of definite status that Z leaves open. The first rule that matches decides.
_OPEN = {
    "pdag": "--> | <-- | current in Z\n--> | --- | false\n--- | <-- | false\n... | ... | current not in Z",
    "pag": "-->, <->, o-> | <--, <->, <-o | current in Z\n-->, <->, o-> | o->, o-o | false\n"
    "<-o, o-o | <--, <->, <-o | false\n... | ... | current not in Z",
}


def table(kind: str, rules: str) -> ciflypy.Ruletable:
    text = f"EDGES {_TYPES[kind]}\nSETS X, Z\nSTART <-- AT X\nOUTPUT ...\n\n{rules}\n"
    return ciflypy.Ruletable(text, table_as_string=True)


def class_edges(kind: str, size: int, rng: random.Random) -> Edges:
    """Of a sparse DAG with two parents a node on average. In a PAG, up to a fifth of nodes share hidden causes."""
    arrows = [edge for edge in sparse_edges(size, rng) if rng.random() < 2 / 3]
    text = as_text(arrows).removesuffix("}") + "\n".join(named([*range(size)]))
    if kind == "pag":
        dag, ends = nx.DiGraph(arrows), rng.sample(range(size), size // 5)
        dag.add_nodes_from(ends)
        pairs = map(sorted, zip(ends[::2], ends[1::2], strict=True))
        text += "".join(f"\nV{one} <-> V{other}" for one, other in pairs if not nx.has_path(dag, one, other))
    graph = reading.read_graph(text + "}")
    marks = (pag_of if kind == "pag" else cpdag_of)(Marks.of(graph))
    edges: Edges = {edge: [] for edge in _WRITTEN if edge in _TYPES[kind]}
    for node in range(size):
        for other in members(marks.adjacent[node]):
            near = "<" if has(marks.heads_from[node], other) else "-" if has(marks.children[node], other) else "o"
            far = ">" if has(marks.heads_to[node], other) else "o"
            edge = f"{near}-{far}".replace("o-o", "---" if kind == "pdag" else "o-o")
            if edge in edges and (node < other or edge in ("-->", "o->")):
                edges[edge].append((int(graph.names[node][1:]), int(graph.names[other][1:])))
    return edges


class Cifly:
    """An amenable effect, with its forbidden nodes and back-door graph prepared, so that a set takes one traversal."""

    def __init__(self, kind: str, edges: Edges, size: int, x: int, y: int) -> None:
        def reached(steps: str, starts: set[int]) -> set[int]:
            rules = table(kind, f"... | {steps} | next not in Z")
            return {*ciflypy.reach(edges, {"X": [*starts], "Z": [x]}, rules)}

        causal = (reached(_ONWARD[kind], {x}) & reached(_BACKWARD[kind], {y})) - {x}
        self.barred = reached(_ONWARD[kind], causal) | {x, y}
        arrows = [(tail, head) for tail, head in edges["-->"] if tail != x or head not in causal]
        self._open = table(kind, _OPEN[kind])
        self._backdoor = ciflypy.Graph(edges | {"-->": arrows}, self._open)
        self._numbers, self._x, self._y = {f"V{node}": node for node in range(size)}, x, y

    def admissible(self, names: list[str]) -> bool:
        nodes = [self._numbers[name] for name in names]
        if not self.barred.isdisjoint(nodes):
            return False
        return self._y not in ciflypy.reach(self._backdoor, {"X": self._x, "Z": nodes}, self._open)


def checks(kind: str, edges: Edges, text: str, size: int, rng: random.Random) -> Iterator[tuple[float, float]]:
    """For amenable effects of a late node, the time of each side on as many admissible sets as others."""
    graph, arrows = read_graph(text), nx.DiGraph(edges["-->"])
    while True:
        x = rng.choice([tail for tail, _ in edges["-->"] if tail > size // 2])
        y = rng.choice(sorted(nx.descendants(arrows, x)))
        if (ours := Effect(graph, f"V{x}", f"V{y}")).warnings:
            continue
        peer = Cifly(kind, edges, size, x, y)
        candidates = sorted({*range(size)} - peer.barred)
        causes = sorted({tail for pairs in edges.values() for tail, head in pairs if head == x} - peer.barred)
        drawn = [
            named(sorted({*rng.sample(candidates, 5), *(it for it in causes if rng.random() < 0.6)}))
            for _ in range(10 * SETS)
        ]
        verdicts = [*map(peer.admissible, drawn)]
        assert [*map(ours.admissible, drawn)] == verdicts
        yes, no = (
            [it for it, verdict in zip(drawn, verdicts, strict=True) if verdict is side] for side in (True, False)
        )
        if min(len(yes), len(no)) >= SETS:
            sets = yes[:SETS] + no[:SETS]
            yield each(ours.admissible, sets), each(peer.admissible, sets)


def each(check: Callable[[list[str]], bool], sets: list[list[str]]) -> float:
    return processor_seconds(lambda: [*map(check, sets)]) / len(sets)


def run(seed: int = 1) -> None:
    heading("A prepared check on a class", ["Graph", "Open edges", "Reading", "singleworld", "ciflypy", "Ratio"])
    for kind, title in (("pdag", "CPDAG"), ("pag", "PAG")):
        for size in (300, 3000):
            rng = random.Random(f"{kind} {size} {seed}")
            edges = class_edges(kind, size, rng)
            lines = [f"V{one} {_WRITTEN[edge]} V{other}" for edge, pairs in edges.items() for one, other in pairs]
            text = "\n".join([f"{kind} {{", *named([*range(size)]), *lines, "}"])
            timed = checks(kind, edges, text, size, rng)
            ours, theirs = (sum(times) / EFFECTS for times in zip(*(next(timed) for _ in range(EFFECTS)), strict=True))
            left_open = sum(len(edges.get(edge, ())) for edge in ("---", "o->", "o-o"))
            read = processor_seconds(partial(read_graph, text))
            row(
                f"{title} {size:,}",
                f"{left_open:,} of {len(lines):,}",
                *map(shown, (read, ours, theirs)),
                f"{theirs / ours:.1f}×",
            )
