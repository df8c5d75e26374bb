import pytest

from singleworld.formats import read_graph
from tests.helpers import edges, refusal

HEAD = "Graph Nodes:\nA;(U);Y\n\nGraph Edges:\n"


def test_latent_nodes_remarks_and_reports():
    text = HEAD + "1. A --> Y dd nl\n\n2. U <-> Y [U <-> Y]:0.9;[no edge]:0.1;\n3. A <-- U\nGraph Attributes:\nBIC: -1"
    assert edges(text) == {"A -> Y", "U <-> Y", "U -> A"}
    assert read_graph(text).document()["nodes"][1] == {"id": "U", "latent": True}


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        ("1. A --- Y\n2. U <-> Y", "not-a-dag", "a CPDAG"),
        ("1. A --- Y\n2. U o-> Y", "not-a-dag", "selection"),
        ("1. A --> Z", "unknown-variable", "line 5"),
        ("1. A => Y", "syntax", "Line 5"),
        ("Graph Attributes:\n1. A --> Y", "syntax", "Line 6"),
        (HEAD, "syntax", "second graph"),
    ],
)
def test_faults_are_named(body, code, said):
    assert said in refusal(code, read_graph, HEAD + body).detail


@pytest.mark.parametrize(
    ("edge", "expected"),
    [("A --> Y pd pl", {"A -> Y", "A <-> Y"}), ("Y <-- A dd pl", {"A -> Y", "A <-> Y"}), ("A --> Y pd nl", {"A -> Y"})],
)
def test_an_edge_that_may_hide_a_common_cause_gets_one(edge, expected):
    assert edges(f"{HEAD}1. {edge}") == expected


@pytest.mark.parametrize(
    "footer", ["End search: Mon, May 4, 10:15", "-----\nElapsed: 2 s", "=== Done ===\nA has 1 child"]
)
def test_a_footer_is_passed_over(footer):
    assert edges(f"{HEAD}1. A --> Y\n\n{footer}\n") == {"A -> Y"}


@pytest.mark.parametrize(
    ("footer", "code"),
    [
        ("Done\n2. U --> Y", "syntax"),
        ("Done\n--- U --> Y", "syntax"),
        ("U causes Y", "syntax"),
        ("Latent variables: U, A", "ambiguous"),
    ],
)
def test_a_footer_hides_no_edge_and_no_latent_variable(footer, code):
    refusal(code, read_graph, f"{HEAD}1. A --> Y\n\n{footer}\n")
