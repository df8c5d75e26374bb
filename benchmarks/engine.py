"""One separation, one admissibility check, one minimal set and the optimal set, beside the peers.

Every side has its graph and its effect prepared. The public call and the cold start, from text, stand beside that.
"""

import logging
import signal
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Any

import ciflypy
import networkx as nx
from antecedent import _native
from pgmpy.base import DAG

from benchmarks.cifly import CONNECTED, Cifly
from benchmarks.studies import SHAPES, Study, named, studies
from benchmarks.timing import heading, row, seconds_each, shown
from singleworld import ask
from singleworld.causal.adjustment import Effect, find_minimal_set, is_admissible
from singleworld.causal.optimal import optimal_set
from singleworld.causal.separation import separates
from singleworld.graph.nodes import EVERYTHING, NOTHING

SETS = 10
PATIENCE = 1  # seconds, after which a peer is not asked about that shape again
PEERS = ("ciflypy", "antecedent", "networkx", "pgmpy")

# The work, how many items a call does, our public question with its fields, and each side's call.
Task = tuple[str, int, tuple[str, dict[str, Any]], dict[str, Callable[[], Any]]]


def tasks(study: Study) -> Iterator[Task]:
    graph, cifly, sets = study.graph, Cifly(study), study.sets(SETS)
    (x_name,), (y_name,) = study.roles.values()
    x, y = graph.nodes([x_name]), graph.nodes([y_name])
    effect, names = Effect(graph.dag, x, y), [*map(named, sets)]
    masks, prepared = [*map(graph.nodes, names)], [*map(cifly.given, sets)]

    def peers(edges: list[tuple[int, int]], compiled: ciflypy.Graph) -> dict[str, Callable[[], list[bool]]]:
        pairs, everyone = [(f"V{tail}", f"V{head}") for tail, head in edges], named([*range(study.size)])
        rust, plain, bayes = _native.Dag.from_edges(everyone, pairs), nx.DiGraph(pairs), DAG(pairs)
        for python in (plain, bayes):
            python.add_nodes_from(everyone)
        return {
            "ciflypy": lambda: [study.y not in ciflypy.reach(compiled, it, CONNECTED) for it in prepared],
            "antecedent": lambda: [rust.d_separated(x_name, y_name, it) for it in names],
            "networkx": lambda: [nx.is_d_separator(plain, x_name, y_name, {*it}) for it in names],
            "pgmpy": lambda: [not bayes.is_dconnected(x_name, y_name, it) for it in names],
        }

    def as_nodes(found: set[int]) -> int:
        return graph.nodes(named([*found]))

    ours = {"engine": lambda: [separates(graph.dag, x, y, it) for it in masks]}
    question = ("independence", {"x": x_name, "y": y_name, "given": names[0]})
    yield "d-separation", SETS, question, ours | peers(study.edges, cifly.graph)
    ours = {"engine": lambda: [is_admissible(effect, it) for it in masks]}
    question = ("admissibility", study.roles | {"adjust": names[0], "explain": False})
    yield "admissibility", SETS, question, ours | peers(study.backdoor_edges, cifly.backdoor)
    assert find_minimal_set(effect) == as_nodes(cifly.minimal_set())
    question = ("adjustment-sets", study.roles | {"limit": 1})
    yield "minimal set", 1, question, {"engine": lambda: find_minimal_set(effect), "ciflypy": cifly.minimal_set}
    assert optimal_set(effect, NOTHING, EVERYTHING).adjust == as_nodes(cifly.optimal_set())
    question = ("adjustment-sets", study.roles | {"kind": "optimal"})
    sides = {"engine": lambda: optimal_set(effect, NOTHING, EVERYTHING), "ciflypy": cifly.optimal_set}
    yield "optimal set", 1, question, sides


def _give_up(*_: object) -> None:
    raise TimeoutError


def _within_patience(call: Callable[[], Any]) -> Any:
    """networkx takes exponential time on layered graphs."""
    signal.signal(signal.SIGALRM, _give_up)
    signal.alarm(PATIENCE)
    try:
        return call()
    finally:
        signal.alarm(0)


def compare(shape: str, seed: int) -> None:
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    too_slow = set()
    for study in studies(shape, seed):
        for work, items, (question, fields), sides in tasks(study):
            for side, call in sides.items():
                if side not in too_slow:
                    try:
                        answer = _within_patience(call)
                    except TimeoutError:
                        too_slow.add(side)
                        continue
                    assert items == 1 or answer == sides["engine"](), f"{side} disagrees on {work}"
                    times[work][side].append(seconds_each(call) / items)
            for side, source in (("public", study.graph), ("cold", study.text)):
                times[work][side].append(seconds_each(lambda: ask(source, question, **fields)))  # noqa: B023
    for work, taken in times.items():
        means = {side: fmean(each) for side, each in taken.items() if side not in too_slow}
        cells = [
            shown(means[side]) if side in means else "gave up" if side in too_slow and "set" not in work else ""
            for side in PEERS
        ]
        fastest = min(means[side] for side in PEERS if side in means)
        ours = (shown(means[side]) for side in ("engine", "public", "cold"))
        row(work, shape, f"{fastest / means['engine']:.1f}×", *ours, *cells)


def run(seed: int = 1) -> None:
    logging.disable(logging.WARNING)
    heading("The engine", ["Work", "Graph", "Against the fastest", "Engine", "Public call", "Cold start", *PEERS])
    for shape in SHAPES:
        compare(shape, seed)
