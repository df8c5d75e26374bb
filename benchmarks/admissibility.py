"""One admissibility check beside ciflypy, each side with its graph and its effect prepared."""

import random

import ciflypy

from benchmarks.graphs import as_text, sparse_edges
from benchmarks.timing import seconds
from singleworld import read_graph
from singleworld.causal.adjustment import Effect, is_admissible

CONNECTED = ciflypy.Ruletable(
    """EDGES --> <--
SETS X, Z
START <-- AT X
OUTPUT ...

--> | <-- | current in Z
... | ... | current not in Z
""",
    table_as_string=True,
)


def compare(size: int, rng: random.Random) -> None:
    edges = sparse_edges(size, rng)
    graph = read_graph(as_text(edges))
    x, y = rng.choice([edge for edge in edges if edge[0] > size // 2])
    effect = Effect(graph.dag, graph.nodes([f"V{x}"]), graph.nodes([f"V{y}"]))
    causal, forbidden = ({int(name[1:]) for name in graph.named(it)} for it in (effect.causal_nodes, effect.forbidden))
    pool = [node for node in range(size) if node != x and node not in forbidden]
    parents = [source for source, target in edges if target == x]
    sets = [list({*rng.sample(pool, 5), *parents[: rng.randint(2, 3)]}) for _ in range(500)]
    masks = [graph.nodes(f"V{node}" for node in adjust) for adjust in sets]
    backdoor = ciflypy.Graph({"-->": [edge for edge in edges if edge[0] != x or edge[1] not in causal]}, CONNECTED)
    prepared = [ciflypy.Sets({"X": [x], "Z": adjust}, CONNECTED) for adjust in sets]

    def ours() -> list[bool]:
        return [is_admissible(effect, adjust) for adjust in masks]

    def theirs() -> list[bool]:
        return [y not in ciflypy.reach(backdoor, adjust, CONNECTED) for adjust in prepared]

    assert ours() == theirs()
    mine, peer = seconds(ours) / len(sets), seconds(theirs) / len(sets)
    print(f"{size:>6} nodes  singleworld {mine * 1e6:7.1f} µs  ciflypy {peer * 1e6:7.1f} µs  {peer / mine:5.1f}x")


def run() -> None:
    for nodes in (30, 300, 3000):
        compare(nodes, random.Random(nodes))
