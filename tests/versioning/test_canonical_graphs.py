import copy
import json
import random
from collections import Counter
from itertools import combinations

from msgspec import ValidationError

from singleworld.core.problems import Problem
from singleworld.graph import GraphDocument
from singleworld.graph.document import read_document
from singleworld.versioning.canonical_graphs import CanonicalBuilder, CanonicalGraphs
from singleworld.versioning.unchecked import exactly

ODD = [None, 1, True, "", "A", "E", "Z", "A\u0302", "directed", "bidirected", [], {}, ["A", "B"], [1, 2], {"id": "A"}]
ODD += ["pdag", "undirected"]
KEYS = ["id", "source", "target", "kind", "label", "latent", "pos", "edges", "nodes", "adjust", "directed", "other"]
KEYS += ["disputed", "dispute", "class"]


def random_graph(rng):
    edges = [
        {"source": source, "target": target, "kind": rng.choice(["directed"] * 5 + ["bidirected"])}
        | ({"label": "x"} if rng.random() < 0.1 else {})
        for source, target in combinations(rng.sample("ABCDE", 5), 2)
        if rng.random() < 0.5
    ]
    if edges and rng.random() < 0.3:  # which often closes a cycle
        edges.append({"source": edges[-1]["target"], "target": edges[0]["source"], "disputed": True})
    document = {"nodes": [*"ABCD", {"id": "E", "latent": True}], "edges": edges, "treatments": ["A"]}
    return json.loads(read_document(document).build().canonical)


def spoil(graph, rng):
    edges = graph["edges"]
    if rng.random() < 0.4:
        edges.append({"source": rng.choice("ABCDEZ"), "target": rng.choice("ABCDEZ"), "kind": "directed"})
        edges.sort(key=lambda edge: (edge["source"], edge["target"], edge["kind"]))
        return
    part = rng.choice([graph, edges, graph["nodes"], graph["treatments"], *edges, *graph["nodes"]])
    if part and rng.random() < 0.3:
        part.pop(rng.choice(list(part)) if isinstance(part, dict) else 0)
    elif isinstance(part, dict):
        part[rng.choice(KEYS)] = rng.choice(ODD)
    else:
        rng.choice([part.reverse, lambda: part.append(rng.choice(ODD + part))])()


def reads_back(graph):
    return read_document(exactly(GraphDocument, graph)).build().document() == graph


def passes(check, graph):
    try:
        return check(graph)
    except (Problem, ValidationError):
        return False


def test_the_quick_build_agrees_with_reading_every_graph():
    rng, builder = random.Random(2), CanonicalBuilder()
    for _ in range(500):
        quick, read = builder.build(graph := random_graph(rng)), read_document(graph).build()
        assert (quick.document(), quick.names, quick.latent) == (graph, read.names, read.latent)


def test_the_quick_check_agrees_with_building_every_graph():
    rng, graphs, verdicts = random.Random(1), CanonicalGraphs(), Counter()
    for _ in range(3000):
        graph = random_graph(rng)
        assert graphs.includes(graph)
        spoil(spoilt := copy.deepcopy(graph), rng)
        verdicts[verdict := passes(reads_back, spoilt)] += 1
        assert passes(graphs.includes, spoilt) == verdict, spoilt
    assert min(verdicts[True], verdicts[False]) > 200
