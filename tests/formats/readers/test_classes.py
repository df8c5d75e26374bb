"""Each tool's way of writing one CPDAG and one PAG. The codings are those of pcalg's `amatType` and causal-learn."""

import pytest

from singleworld.formats import read_graph
from tests.helpers import refusal

CPDAG = "pdag { A -- B; B -> D; C -> D }"
PAG = "pag { A @-@ B; B @-> D; C @-> D; D -> E }"
ARCS = '     from to \n[1,] "A"  "B"\n[2,] "B"  "A"\n[3,] "B"  "D"\n[4,] "C"  "D"\n'
AMAT = "  A B C D\nA 0 1 0 0\nB 1 0 0 1\nC 0 0 0 1\nD 0 0 0 0\n"
AMAT_CPDAG = "  A B C D\nA . 1 . .\nB 1 . . .\nC . . . .\nD . 1 1 .\n"
AMAT_PAG = "  A B C D E\nA . 1 . . .\nB 1 . . 2 .\nC . . . 2 .\nD . 1 1 . 2\nE . . . 3 .\n"
SUMMARY = """
  Bayesian network learned via Constraint-based methods

  model:
    [partially directed graph]
  nodes:                                 4
  arcs:                                  3
    undirected arcs:                     1

  learning algorithm:                    PC (Stable)

"""


def tetrad(nodes, *lines):
    return f"Graph Nodes:\n{';'.join(nodes)}\n\nGraph Edges:\n" + "".join(f"{n}. {it}\n" for n, it in enumerate(lines))


TETRAD_CPDAG = tetrad("ABCD", "A --- B", "B --> D", "C --> D")


@pytest.mark.parametrize(
    ("text", "graph_format", "meant"),
    [
        (TETRAD_CPDAG, None, CPDAG),
        (TETRAD_CPDAG + "\nAmbiguous triples (i.e. …):\n<A, B, D>", None, CPDAG),  # its arrow decides it
        (tetrad("ABCDE", "A o-o B", "B o-> D", "D <-o C", "D --> E dd nl"), None, PAG),
        (tetrad("ABC", "A --> B", "B <-> C"), None, "mag { A -> B <-> C }"),
        (tetrad("AB", "A --> B pd pl"), None, "mag { A -> B }"),
        (tetrad("AB", "A --> B", "A <-> B"), None, "A -> B; A <-> B"),
        ("class: dag\n" + tetrad("ABC", "A --> B", "B <-> C"), None, "A -> B <-> C"),
        ("Class: MAG\n" + tetrad("AB", "A --> B"), None, "mag { A -> B }"),
        (ARCS, "bnlearn", CPDAG),
        (AMAT, "bnlearn", CPDAG),
        (SUMMARY + "> arcs(fit)\n" + ARCS, None, CPDAG),
        (SUMMARY + AMAT, None, CPDAG),
        ("class: cpdag\n" + ARCS, None, CPDAG),
        ("class: pdag\n" + AMAT, "matrix", CPDAG),
        (AMAT_CPDAG, "pcalg", CPDAG),
        ("Adjacency Matrix 'amat' (4 x 4) of type \u2018cpdag\u2019:\n" + AMAT_CPDAG, None, CPDAG),
        (AMAT_PAG, "pcalg", PAG),
        ("Adjacency Matrix 'amat' (5 x 5) of type 'pag':\n".replace(" ", "\xa0") + AMAT_PAG, None, PAG),
        ("Adjacency Matrix 'amat' (5 x 5) of type 'pag':\n" + AMAT_PAG, None, PAG),
        (",A,B\nA,0,2\nB,3,0", "pcalg", "mag { A -> B }"),
        (",A,B,C,D\nA,0,-1,0,0\nB,-1,0,0,-1\nC,0,0,0,-1\nD,0,1,1,0", "causal-learn", CPDAG),
        ("causal-learn,A,B,C,D,E\nA,0,2,0,0,0\nB,2,0,0,2,0\nC,0,0,0,2,0\nD,0,1,1,0,-1\nE,0,0,0,1,0", None, PAG),
        (",A,B\nA,0,1\nB,1,0", "causal-learn", "mag { A <-> B }"),
        ("class: pag,,\nfrom,to,kind\nA,B,o-o\nB,D,o->\nD,C,<-o\nD,E,-->", None, PAG),
        ("pag { B @-@ A  B @-> D D <-@ C  D -> E }", None, PAG),
        (f'library(dagitty)\ng <- dagitty("{PAG}")\nplot(g)', None, PAG),
        ("digraph { class=cpdag; A -> B [dir=none]; {B C} -> D }", None, CPDAG),
    ],
)
def test_a_class_is_read_as_its_tool_writes_it(text, graph_format, meant):
    assert read_graph(text, graph_format).document() == read_graph(meant).document()


def test_arrow_text_puts_the_circle_at_the_source():
    graph = read_graph("pag { A <-@ B }")
    assert (graph.graph_class, [*graph.edges]) == ("pag", [("B", "A", "circle-arrow")])


def test_tetrad_text_of_only_arrows_stays_a_dag_and_says_so():
    graph = read_graph(tetrad("AB", "A --> B"))
    assert (graph.graph_class, [it.code for it in graph.warnings]) == (None, ["assumed-dag"])


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        (ARCS, "ambiguous", "`class: pdag`"),
        ("class: pdag\n" + AMAT, "ambiguous", "which way"),
        (AMAT_PAG, "ambiguous", "`pcalg`"),
        ("pcalg pag,A,B", "syntax", "no edges"),
        (SUMMARY, "not-a-dag", "`arcs()`"),
        (SUMMARY + ARCS.rpartition("[4,]")[0], "ambiguous", "3 arcs"),
        (tetrad("ABC", "A --> B", "B --> C", "A <-> C"), "ambiguous", "`class: dag`"),
        (tetrad("ABC", "A --- B", "B --- C") + "\nAmbiguous triples:\n<A, B, C>", "not-a-dag", "into `B`"),
        (tetrad("ABC", "A o-> B", "B o-o C") + "\nAmbiguous triples:\n<A, B, C>", "not-a-dag", "into `B`"),
        (tetrad("AB", "A --> B") + "class: mag", "syntax", "first line"),
        (tetrad("AB", "A --o B"), "not-a-dag", "selection"),
        ("mag { A -- B }", "not-a-dag", "selection"),
        ("pag { A @-- B }", "not-a-dag", "selection"),
        ("class: pga\n" + tetrad("AB", "A --> B"), "syntax", "`pga`"),
        ("class: dag\n" + PAG, "ambiguous", "both"),
        ("class: dag\n" + TETRAD_CPDAG, "not-a-dag", "`A -- B`"),
    ],
)
def test_a_doubtful_class_is_refused(text, code, said):
    assert said in refusal(code, read_graph, text).detail
