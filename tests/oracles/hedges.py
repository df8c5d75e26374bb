"""Latent projections and hedges, from their definitions."""

from itertools import combinations, permutations

from tests.oracles.graphs import Graph
from tests.oracles.paths import is_causal, is_open, proper_paths


def projection(graph):
    """An edge for each path that has only latent non-colliders inside."""
    arrows, bidirected = set(), set()
    for one, other in permutations(graph.measured, 2):
        for path in proper_paths(graph, {one}, {other}):
            if set(path[0][1:-1]) <= graph.latent and is_open(graph, path, ()):
                if is_causal(path):
                    arrows.add((one, other))
                elif path[1][0].startswith("<") and path[1][-1].endswith(">"):
                    bidirected.add(tuple(sorted((one, other))))
    return Graph([node for node in graph.nodes if node in graph.measured], arrows, bidirected)


def subgraph(graph, nodes):
    arrows, bidirected = ({it for it in edges if set(it) <= set(nodes)} for edges in (graph.arrows, graph.bidirected))
    return Graph([node for node in graph.nodes if node in nodes], arrows, bidirected)


def is_district(graph, nodes):
    hidden = Graph(list(nodes), set(), subgraph(graph, nodes).bidirected)
    return all(any(proper_paths(hidden, {one}, {other})) for one, other in combinations(nodes, 2))


def is_hedge(graph, treatments, outcomes, district, within):
    """Shpitser and Pearl (2006), definition 6, in a graph without latent nodes."""
    return (
        district < within
        and bool(district and within & treatments)
        and district <= subgraph(graph, set(graph.nodes) - treatments).ancestors(outcomes)
        and subgraph(graph, within).ancestors(district) == within
        and is_district(graph, district)
        and is_district(graph, within)
    )
