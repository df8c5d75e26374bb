"""Seeded graphs for the benchmarks."""

import random


def sparse_edges(size: int, rng: random.Random) -> list[tuple[int, int]]:
    """Each node takes up to three parents from those before it."""
    return [(parent, child) for child in range(1, size) for parent in rng.sample(range(child), min(child, 3))]


def as_text(edges: list[tuple[int, int]]) -> str:
    return "dag {\n" + "".join(f"V{source} -> V{target}\n" for source, target in edges) + "}"
