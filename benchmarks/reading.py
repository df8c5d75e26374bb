"""Reading 9,000 edges of dagitty text, beside pgmpy."""

import random

from pgmpy.base import DAG

from benchmarks.graphs import as_text, sparse_edges
from benchmarks.timing import seconds
from singleworld import read_graph


def run() -> None:
    text = as_text(sparse_edges(3002, random.Random(0)))
    read = []
    peer = seconds(lambda: read.append(DAG.from_dagitty(text)), repeat=1)
    assert set(read[0].edges) == {edge[:2] for edge in read_graph(text).edges}
    mine = seconds(lambda: read_graph(text))
    print(f"reading  singleworld {mine * 1e3:.1f} ms  pgmpy {peer * 1e3:.0f} ms  {peer / mine:.0f}x")
