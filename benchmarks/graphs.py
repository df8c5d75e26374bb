"""Seeded graphs for the benchmarks."""

import random


def sparse_edges(size: int, rng: random.Random) -> list[tuple[int, int]]:
    """Each node takes up to three parents from those before it."""
    return [(parent, child) for child in range(1, size) for parent in rng.sample(range(child), min(child, 3))]


def as_text(edges: list[tuple[int, int]]) -> str:
    return "dag {\n" + "".join(f"V{source} -> V{target}\n" for source, target in edges) + "}"


def layered_edges(size: int, rng: random.Random, width: int = 10) -> list[tuple[int, int]]:
    """Each node takes three parents from the layer before, so that paths are long and very many."""
    return [
        (child // width * width - width + place, child)
        for child in range(width, size)
        for place in rng.sample(range(width), 3)
    ]


def visit_edges(visits: int) -> list[tuple[int, int]]:
    """Two covariates and a treatment at each visit, which affect those of the next two; then an outcome."""
    outcome = 3 * visits
    near = [(tail, head) for head in range(outcome) for tail in range(max(0, head - head % 3 - 6), head)]
    return near + [(tail, outcome) for tail in range(outcome)]
