import networkx as nx
import pytest

from singleworld.cli import main
from singleworld.formats import read_graph
from tests.helpers import refusal

MEANT = 'A -> B; B -> C [disputed]; C -> D [disputed="one cohort"]'


def network(absent):
    values = {"AB": absent, "BC": "True", "CD": "one cohort"}
    return nx.DiGraph([(*ends, {"disputed": value}) for ends, value in values.items()])


@pytest.mark.parametrize(
    "source",
    [
        'A -> B [disputed=no]; B -> C [Disputed=""]; C -> D [disputed="one cohort"]',
        'digraph { A -> B [disputed=""]; edge [disputed=true]; B -> C; C -> D [disputed="one cohort"] }',
        'digraph { A -> B; B -> C [class=disputed]; C -> D [is_disputed="one cohort"] }',
        "from,to,Disputed?\nA,B,\nB,C,x\nC,D,one cohort",
        "from;to;disputed\nA;B;FALSCH\nB;C;WAHR\nC;D;one cohort",
        "from,to,status,disputed\nA,B,agreed,NA\nB,C,disputed,NA\nC,D,open,one cohort",
        network(float("nan")),
        nx.node_link_data(network(False), edges="links"),
        "\n".join(nx.generate_gml(network(0))),
        "\n".join(nx.generate_graphml(network("no"))),
    ],
)
def test_a_dispute_is_read_from_each_format(source):
    assert read_graph(source).edges == read_graph(MEANT).edges
    assert [dispute.note for dispute in read_graph(source).disputes] == [None, "one cohort"]


@pytest.mark.parametrize(
    ("source", "count"),
    [
        ("graph LR\nA -->|disputed| B\nB -- weak (disputed) --> C\nC -->|undisputed| D", 2),
        ("A -> Y [confounded, disputed]", 2),
        ("from,to,disputed\nA,B,1\nB,A,1", 2),
        ("digraph { A -> Y; Y -> A [type=confounding, disputed=true] }", 1),
    ],
)
def test_no_disputed_edge_becomes_certain(source, count):
    assert len(read_graph(source).disputes) == count


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("U [disputed]; U -> A", "invalid-request"),
        ('U -> A [dispute="why"]', "invalid-request"),
        ("pag { A @-@ B [disputed] }", "invalid-request"),
        ("digraph { U [disputed=true]; U -> A }", "invalid-request"),
        ("digraph { subgraph s { disputed=true; U -> A } }", "invalid-request"),
        ("digraph { U -> A [dipsuted=true] }", "ambiguous"),
        ("graph LR\nU:::disputed --> A", "invalid-request"),
        ("from,to,uncertain\nU,A,yes", "ambiguous"),
        ("from,to,note\nU,A,disputed", "ambiguous"),
        ({"edges": [{"source": "U", "target": "A", "disputd": True}]}, "ambiguous"),
        ({"edges": [["U", "A"]], "metadata": {"disputed": [["U", "A"]]}}, "invalid-request"),
    ],
)
def test_a_dispute_that_is_misplaced_or_misspelt_is_refused(source, code):
    assert "disputed" in refusal(code, read_graph, source).detail


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("A -> B [disputed]; B -> C", ["A -> B [disputed]", "B -> C"]),
        ("for t in 0..3\nA[t-1] -> A[t] [disputed]; L -> A[t]", ["A[t-1] -> A[t] [disputed]", "L -> A[t]"]),
        ("mag { A -> B }", ["class: mag", "A -> B"]),
    ],
)
def test_the_reading_that_is_shown_has_the_disputes_and_the_class(tmp_path, capsys, text, lines):
    (path := tmp_path / "study.dag").write_text(text)
    assert main(["ask", "graph", str(path)]) == 0
    assert capsys.readouterr().out.splitlines()[-2:] == lines
