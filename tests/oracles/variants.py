"""Disputed edges by their definition: try every subset of the disputes that closes no cycle."""

from dataclasses import dataclass, replace
from itertools import permutations

from tests.oracles.graphs import Graph, subsets


@dataclass
class Disputed:
    firm: Graph
    disputes: list  # each a set of edges (source, target, kind), which stand or fall together

    def document(self):
        document = self.firm.document()
        for number, dispute in enumerate(self.disputes):
            shared = {"disputed": True, "dispute": f"d{number}"}
            document["edges"] += [
                {"source": source, "target": target, "kind": kind} | shared for source, target, kind in sorted(dispute)
            ]
        return document

    def variants(self):
        """Each set of disputed edges that can be real together, with its graph."""
        found = {}
        for chosen in subsets(range(len(self.disputes))):
            edges = frozenset(edge for number in chosen for edge in self.disputes[number])
            arrows = self.firm.arrows | {edge[:2] for edge in edges if edge[2] == "directed"}
            bidirected = self.firm.bidirected | {edge[:2] for edge in edges if edge[2] == "bidirected"}
            graph = Graph(self.firm.nodes, arrows, bidirected, self.firm.latent)
            if not any(tail in graph.descendants({head}) for tail, head in arrows):
                found[edges] = replace(graph, nodes=sorted(graph.nodes, key=lambda it: len(graph.ancestors({it}))))
        return found


def dispute(rng, graph, most=5, turned=0.4):
    """Put some edges of a graph in doubt, and add some that run the other way or are new."""
    edges = [(*arrow, "directed") for arrow in sorted(graph.arrows)]
    edges += [(*sorted(pair), "bidirected") for pair in sorted(graph.bidirected)]
    doubted = rng.sample(edges, min(len(edges), rng.randint(1, most - 1)))
    further = [(head, tail, kind) for tail, head, kind in doubted if kind == "directed" and rng.random() < turned]
    if rng.random() < turned or not doubted:
        further.append((*rng.choice(list(permutations(graph.nodes, 2))), "directed"))
    disputes = [{edge} for edge in dict.fromkeys(doubted + further) if edge in doubted or edge not in edges]
    rng.shuffle(disputes)
    while len(disputes) > most or (len(disputes) > 1 and rng.random() < 0.15):
        disputes[0] |= disputes.pop()
    arrows = {arrow for arrow in graph.arrows if (*arrow, "directed") not in doubted}
    bidirected = {pair for pair in graph.bidirected if (*sorted(pair), "bidirected") not in doubted}
    return Disputed(Graph(graph.nodes, arrows, bidirected, graph.latent), disputes)


def weighed(verdicts):
    """The certainty and the hinges, from the verdict in each variant."""
    failing = [edges for edges, holds in verdicts.items() if not holds]
    if len(failing) in (0, len(verdicts)):
        return ("never" if failing else "always"), set()
    return "depends", {edges for edges in failing if not any(other < edges for other in failing)}


def reported(answer):
    """The same, as an answer has it."""
    hinges = [frozenset((it["source"], it["target"], it["kind"]) for it in hinge) for hinge in answer["hinges"]]
    assert len(set(hinges)) == len(hinges)
    assert not answer.get("more_hinges")
    return answer["certainty"], set(hinges)
