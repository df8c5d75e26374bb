import pytest

from singleworld import read_graph
from tests.helpers import edges, refusal

HEAD = "Graph Nodes:\nA;(U);Y\n\nGraph Edges:\n"


def test_latent_nodes_remarks_and_reports():
    text = HEAD + "1. A --> Y dd nl\n\n2. U <-> Y [U <-> Y]:0.9;[no edge]:0.1;\n3. A <-- U\nGraph Attributes:\nBIC: -1"
    assert edges(text) == {"A -> Y", "U <-> Y", "U -> A"}
    assert read_graph(text).document()["nodes"][1] == {"id": "U", "latent": True}


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        ("1. A --- Y", "not-a-dag", "a CPDAG"),
        ("1. A --- Y\n2. U o-> Y", "not-a-dag", "a PAG"),
        ("1. A --> Z", "unknown-variable", "line 5"),
        ("1. A => Y", "syntax", "Line 5"),
        ("Graph Attributes:\n1. A --> Y", "syntax", "Line 6"),
        (HEAD, "syntax", "second graph"),
    ],
)
def test_faults_are_named(body, code, said):
    assert said in refusal(code, read_graph, HEAD + body).detail
