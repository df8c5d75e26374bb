"""A verdict with 40 disputed edges on 300 nodes, beside the same verdict with those edges drawn as certain."""

import random
from collections import defaultdict
from functools import partial
from statistics import mean

import networkx as nx

from benchmarks.graphs import layered_edges, sparse_edges
from benchmarks.timing import heading, processor_seconds, row, shown
from benchmarks.workloads import named
from singleworld import CausalGraph, ask, read_graph

Arrow = tuple[int, int]
SIZE, DISPUTED, EFFECTS = 300, 40, 12


def written(edges: list[Arrow], disputed: list[Arrow]) -> CausalGraph:
    return read_graph("\n".join(f"V{a} -> V{b}" + " [disputed]" * ((a, b) in disputed) for a, b in {*edges, *disputed}))


def timed(graph: CausalGraph, calls: int, **fields: object) -> float:
    work = partial(ask, graph, "admissibility", **fields)
    return processor_seconds(lambda: [work() for _ in range(calls)]) / calls


def compare(shape: str, edges: list[Arrow], both_ways: bool, rng: random.Random) -> None:
    """Two of the disputes are at the treatment, so that every kind of verdict occurs."""
    whole, plain, times = nx.DiGraph(edges), written(edges, []), defaultdict(list)
    for x in rng.sample([it for it in range(SIZE // 3, SIZE // 2) if whole.out_degree(it)], EFFECTS):
        near = rng.sample(sorted(whole.in_edges(x)), 2)
        disputed = near + rng.sample(sorted({*edges} - {*near}), DISPUTED // (1 + both_ways) - 2)
        graph = written(edges, disputed + [(b, a) for a, b in disputed if both_ways])
        effect = {"treatments": named([x]), "outcomes": named([max(nx.descendants(whole, x))])}
        parents = {*whole.pred[x]}
        for adjust in (parents, parents - {near[0][0]}, parents - {it for it, _ in near}, set()):
            fields = effect | {"adjust": named(adjust)}
            certainty = ask(graph, "admissibility", **fields)["certainty"]
            assert ask(plain, "admissibility", **fields)["admissible"] or certainty != "always"
            bare = (timed(it, 10, **fields, explain=False) for it in (plain, graph))
            times[certainty].append((*bare, timed(graph, 1, **fields)))
    for certainty, cases in sorted(times.items()):
        certain, disputed_time, explained = map(mean, zip(*cases, strict=True))
        kind = "20 open directions" if both_ways else "40 edges"
        ratio = f"{disputed_time / certain:.1f}×"
        row(
            f"{shape}, {kind}",
            f"`{certainty}`",
            len(cases),
            *map(shown, (certain, disputed_time)),
            ratio,
            shown(explained),
        )


def run(seed: int = 1) -> None:
    heading("Disputed edges", ["Graph", "Verdict", "Cases", "Plain", "Disputed", "Ratio", "With hinges and reasons"])
    for both_ways in (False, True):
        for shape, edges_of in (("sparse", sparse_edges), ("layered", layered_edges)):
            rng = random.Random(seed)
            compare(shape, edges_of(SIZE, rng), both_ways, rng)
