"""Plain graphs for the oracles, and seeded random ones."""

import os
import random
from dataclasses import dataclass, field
from itertools import chain, combinations

# `make test-deep` multiplies every property test's cases by this.
DEPTH = int(os.environ.get("SINGLEWORLD_TEST_DEPTH", "1"))


def seeds(count, quick=None):
    """One generator a case, so that a failure can be replayed from its seed alone.

    Where the first `quick` cases hold every kind, the others are left to the deep run.
    """
    for seed in range(quick if quick and DEPTH == 1 else count * DEPTH):
        print("seed", seed)
        yield random.Random(seed)


def subsets(items):
    items = sorted(items)
    return map(set, chain.from_iterable(combinations(items, size) for size in range(len(items) + 1)))


def some(rng, items, chance=0.4):
    return {item for item in sorted(items) if rng.random() < chance}


@dataclass
class Graph:
    nodes: list  # in topological order
    arrows: set
    bidirected: set = field(default_factory=set)
    latent: set = field(default_factory=set)

    @property
    def measured(self):
        return set(self.nodes) - self.latent

    def parents(self, node):
        return [parent for parent in self.nodes if (parent, node) in self.arrows]

    def descendants(self, nodes):
        found = set(nodes)
        while more := {head for tail, head in self.arrows if tail in found} - found:
            found |= more
        return found

    def ancestors(self, nodes):
        found = set(nodes) & set(self.nodes)
        while more := {tail for tail, head in self.arrows if head in found} - found:
            found |= more
        return found

    def document(self):
        return {
            "nodes": [{"id": node, "latent": node in self.latent} for node in self.nodes],
            "edges": [list(arrow) for arrow in sorted(self.arrows)]
            + [{"source": one, "target": other, "kind": "bidirected"} for one, other in sorted(self.bidirected)],
        }


def random_graph(rng, smallest=3, largest=7, most_bidirected=3, density=(0.25, 0.6)):
    nodes = rng.sample("ABCDEFGHIJKLMNOPQRSTVWXYZ", rng.randint(smallest, largest))
    pairs, chance = list(combinations(nodes, 2)), rng.uniform(*density)
    bidirected = rng.sample(pairs, min(len(pairs), rng.randint(0, most_bidirected)))
    return Graph(nodes, {pair for pair in pairs if rng.random() < chance}, set(bidirected))


@dataclass
class Study:
    graph: Graph
    treatments: set
    outcomes: set
    selected: set = field(default_factory=set)
    population_data: set = field(default_factory=set)
    target: str = "population"

    @property
    def covariates(self):
        return set(self.graph.nodes) - self.treatments - self.outcomes - self.selected

    def fields(self):
        lists = ("treatments", "outcomes", "selected", "population_data")
        return {key: sorted(getattr(self, key)) for key in lists} | {"target": self.target}


def random_study(rng, selection=0.35, several=0.25, **sizes):
    """Treatments mostly come before outcomes, so that there is an effect to get wrong."""
    graph = random_graph(rng, **sizes)
    counts = [1 + (len(graph.nodes) > 4 and rng.random() < several) for _ in range(2)]
    chosen = rng.sample(graph.nodes, sum(counts))
    if rng.random() < 0.85:
        chosen.sort(key=graph.nodes.index)
    study = Study(graph, set(chosen[: counts[0]]), set(chosen[counts[0] :]))
    if study.covariates and rng.random() < selection:
        study.selected = {rng.choice(sorted(study.covariates))} | some(rng, study.covariates, 0.1)
        study.population_data = some(rng, study.covariates, 0.6)
        study.target = rng.choice(["population", "population", "selected"])
    graph.latent = some(rng, study.covariates, 0.15)
    return study
