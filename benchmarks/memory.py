"""The peak memory of one worker after a thousand different large graphs. Linux only."""

import random
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.graphs import as_text, sparse_edges
from tests.helpers import Server

GRAPHS = 1000


def run(usual: int = 10_000, largest: int = 10_000) -> None:
    """Every twentieth graph has `largest` nodes. Each has about three edges a node."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), database_url=f"sqlite:///{folder}/db", workers=1, time_budget=50).wait()
        texts = {size: as_text(sparse_edges(size - 1, random.Random(0))) for size in (usual, largest)}

        def ask(number: int) -> None:
            effect = {"treatments": ["V10"], "outcomes": [f"Y{number}"]}
            graph = texts[usual if number % 20 else largest].replace("}", f"V99 -> Y{number}\n}}")
            questions = [{"question": "graph"}, {"question": "screening", "sets": [["V0"]], **effect}]
            reply = server.call("POST", "/v1/batch", {"graph": graph, "questions": questions})
            assert reply.content.count(b'{"answer":') == 2, reply.content[:300]

        try:
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(ask, range(GRAPHS)))
            status = Path(f"/proc/{server.workers()[0]}/status").read_text()
        finally:
            server.kill()
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024
    print(f"memory  {GRAPHS:,} graphs of {usual:,} to {largest:,} nodes  peak of the worker {peak} MB")
    assert peak < 500
