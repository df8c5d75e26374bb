"""Ten times the graph, batch or data should take at most 20 times as long, unless the answer grows as fast."""

import random
import time
import timeit
from collections.abc import Callable
from functools import partial

import orjson

from benchmarks.graphs import layered_edges, sparse_edges
from benchmarks.history import fresh_client
from benchmarks.timing import heading, row, shown
from benchmarks.workloads import NO_CACHES, Request, answer, coin_flips, requests

MOST_GROWTH = 20


def compare(label: str, work: Callable[[Request], object], *bodies: Request) -> None:
    """In processor time, which other work on the machine disturbs least."""
    sizes = [len(orjson.dumps(work(body))) for body in bodies]
    small, large = (
        min(timeit.repeat(partial(work, body), timer=time.process_time, number=1, repeat=2)) for body in bodies
    )
    growth, answer_growth = large / small, sizes[1] / sizes[0]
    flag = "**too slow**" if growth > max(MOST_GROWTH, answer_growth) else ""
    row(label, shown(small), shown(large), f"{growth:.1f}×", f"{answer_growth:.1f}×", flag)


def _heading(title: str) -> None:
    heading(title, ["Work", "Small", "Ten times", "Time", "Answer", f"Over {MOST_GROWTH}×"])


def run(seed: int = 0) -> None:
    rng = random.Random(seed)
    for shape, edges in {"Sparse": sparse_edges, "Layered": layered_edges}.items():
        _heading(f"{shape} graphs of 300 and 3,000 nodes, from text (`sequential`: 5 and 50 time points)")
        small, large = (requests(edges(size, rng), rng, size // 60) for size in (300, 3000))
        for label, (question, body) in small.items():
            compare(label, partial(answer, question), body, large[label][1])

    _heading("Batches and data, on 30 nodes")
    bodies = {label: body for label, (_, body) in requests(sparse_edges(30, rng), rng, 5).items()}
    screening, estimate = bodies["screening"], bodies["estimate"]
    sets, columns = screening["sets"], estimate["data"].partition("\n")[0].split(",")
    compare("screening, 1,000 sets", partial(answer, "screening"), screening, screening | {"sets": sets * 10})
    files = (estimate | {"data": coin_flips(columns, rows, rng)} for rows in (50_000, 500_000))
    compare("estimate, 50,000 rows", partial(answer, "estimate"), *files)
    runs = (bodies["simulate"] | {"rows": rows} for rows in (30_000, 300_000))
    compare("simulate, 30,000 rows", partial(answer, "simulate"), *runs)
    effect = {"question": "admissibility"} | {key: screening[key] for key in ("treatments", "outcomes")}
    questions = [effect | {"adjust": adjust} for adjust in sets]
    batches = ({"graph": screening["graph"], "questions": questions[:count]} for count in (100, 1000))
    with fresh_client(**NO_CACHES) as client:
        compare("batch, 100 questions", lambda body: client.post("/v1/batch", json=body).json["results"], *batches)
