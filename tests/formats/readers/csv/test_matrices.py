"""Which way a matrix runs, and the forms in which R and pandas print one."""

import random

import networkx as nx
import pytest

from singleworld import Problem, ask
from singleworld.formats import read_graph
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH

TRIANGLE = {("L", "A", "directed"), ("L", "Y", "directed"), ("A", "Y", "directed")}
ROWS = ",L,A,Y\nL,0,1,1\nA,0,0,1\nY,0,0,0"
COLUMNS = ",L,A,Y\nL,0,0,0\nA,1,0,0\nY,1,1,0"
BOTH_ENDS = ",L,A,Y\nL,0,-1,-1\nA,1,0,-1\nY,1,1,0"
EFFECT = {"treatments": ["A"], "outcomes": ["Y"]}


def matrix(names, edges):
    rows = [[name, *(str(int((name, other) in edges)) for other in names)] for name in names]
    return "\n".join(map(",".join, [["", *names], *rows]))


def refusal(call, *arguments, **fields):
    with pytest.raises(Problem) as caught:
        call(*arguments, **fields)
    return caught.value


@pytest.mark.parametrize(
    ("text", "graph_format"),
    [
        *((corner + ROWS, None) for corner in ("from", "from/to", "From \\ To", "cause -> effect", "From ↓ / To →")),
        *((corner + COLUMNS, None) for corner in ("to", "to/from", "to\\from", "Effect (rows) / Cause (columns)")),
        ("    to\nfrom L A Y\n   L 0 1 1\n   A 0 0 1\n   Y 0 0 0", None),
        (ROWS, "matrix"),
        ("from" + ROWS, "matrix"),
        ("L,A,Y\n0,1,1\n0,0,1\n0,0,0", "matrix"),
        (COLUMNS, "pcalg"),
        ("Adjacency Matrix 'amat' (3 x 3) of type 'cpdag':\n  L A Y\nL . . .\nA 1 . .\nY 1 1 .", "pcalg"),
        (BOTH_ENDS, "causal-learn"),
        (BOTH_ENDS.replace("1", "1.000e+00"), "causal-learn"),
    ],
)
def test_a_stated_direction_is_followed(text, graph_format):
    graph = read_graph(text, graph_format)
    assert (set(graph.edges), graph.direction_assumed) == (TRIANGLE, False)


@pytest.mark.parametrize(
    "start", ["", "To do", "total", "Effect", "effect size", "Target trial", "child health", "To →", "to/from\n"]
)
def test_other_words_state_no_direction(start):
    graph = read_graph(start + ROWS)
    assert (set(graph.edges), graph.direction_assumed) == (TRIANGLE, True)


@pytest.mark.parametrize(
    "text",
    [
        '"L" "A" "Y"\n"L" 0 1 1\n"A" 0 0 1\n"Y" 0 0 0\n',
        '"L" "A" "Y"\n"1" 0 1 1\n"2" 0 0 1\n"3" 0 0 0\n',
        "L A Y\n0 1 1\n0 0 1\n0 0 0",
        "> amat\n  L A Y\nL 0 1 1\nA 0 0 1\nY 0 0 0",
        "L A Y\nL 0 1 1\nA 0 0 1\nY 0 0 0",
        "     L A Y\n[1,] 0 1 1\n[2,] 0 0 1\n[3,] 0 0 0",
        "##   L A Y\n## L 0 1 1\n## A 0 0 1\n## Y 0 0 0",
        '3 x 3 sparse Matrix of class "dgCMatrix"\n  L A Y\nL . 1 1\nA . . 1\nY . . .',
        "      L     A     Y\nL FALSE  TRUE  TRUE\nA FALSE FALSE  TRUE\nY FALSE FALSE FALSE",
        "     L    A    Y\n0  0.0  0.4 -1.2\n1  0.0  0.0  2.0\n2  0.0  0.0  0.0",
    ],
)
def test_a_matrix_may_be_split_by_spaces(text):
    graph = read_graph(text)
    assert (set(graph.edges), graph.direction_assumed) == (TRIANGLE, True)


@pytest.mark.parametrize(
    ("text", "edge"),
    [
        ("     [,1] [,2]\n[1,]    0    1\n[2,]    0    0", ("1", "2")),
        ('"a, b" "c d"\n"a, b" 0 1\n"c d" 0 0', ("a, b", "c d")),
    ],
)
def test_names_are_those_that_r_shows(text, edge):
    assert list(read_graph(text).edges) == [(*edge, "directed")]


@pytest.mark.parametrize(
    ("text", "graph_format", "code", "words"),
    [
        ("to/from" + COLUMNS, "matrix", "ambiguous", "disagree"),
        ("from/to" + ROWS, "pcalg", "ambiguous", "disagree"),
        ("from/to" + BOTH_ENDS, "causal-learn", "ambiguous", "disagree"),
        (BOTH_ENDS, None, "ambiguous", "`causal-learn`"),
        (COLUMNS, "causal-learn", "ambiguous", "both ends"),
        (",A,B\nA,FALSE,TRUE\nB,FALSE,FALSE", "pcalg", "ambiguous", "LiNGAM"),
        (",A,B\nA,0,1\nB,1,0", "matrix", "ambiguous", "feedback"),
        (",A,B\nA,0,3\nB,3,0", "pcalg", "not-a-dag", "selection"),
        (",A,B\nA,0,-1\nB,1,0", "pcalg", "ambiguous", "which tool"),
        (",A,B\nA,0,2\nB,-1,0", "causal-learn", "not-a-dag", "selection"),
        (",A,B\nA,0,4\nB,5,0", "causal-learn", "ambiguous", "which tool"),
        ("pcalg,A,B\nA,0,1\nB,1,0", "causal-learn", "ambiguous", "disagree"),
        ("0 -1\n1 0", "causal-learn", "syntax", "without names"),
        ("from,to\nA,B\nB,C\nC,D", "matrix", "syntax", "edge list"),
        (f"from/to{ROWS}\nTotal,0,1,2", None, "syntax", "3 columns but 4 rows"),
        ("A -> B", "pcalg", "syntax", "matrix"),
        ("     A b c\nA    0   1\nb c  0   0", None, "syntax", "quotes"),
        ("  L A\nL 0 1\nA 0 0\nY 0 0\n  Y\nL 1\nA 1\nY 0", None, "syntax", "blocks"),
        ("L is unmeasured\n" + ROWS, None, "ambiguous", "`L`"),
    ],
)
def test_a_doubtful_matrix_is_refused(text, graph_format, code, words):
    problem = refusal(read_graph, text, graph_format)
    assert (problem.code, words in problem.detail) == (code, True), problem.detail


def test_a_matrix_without_arrows_has_no_direction_to_state():
    assert not read_graph(",A,B\nA,0,0\nB,0,0").direction_assumed


def test_the_reading_is_always_shown():
    answer = ask(COLUMNS, "graph")
    assert {(edge["target"], edge["source"], edge["kind"]) for edge in answer["graph"]["edges"]} == TRIANGLE
    assert [warning["code"] for warning in answer["warnings"]] == ["matrix-direction"]


@pytest.mark.parametrize("name", sorted(QUESTIONS.keys() - {"graph"}))
def test_no_question_answers_about_a_reversed_matrix(name):
    graph = read_graph(EXAMPLE_GRAPH)
    text = matrix(graph.names, {(target, source) for source, target, _ in graph.edges})
    problem = refusal(ask, text, name, **QUESTIONS[name].example)
    assert (problem.code, "`to/from`" in problem.detail) == ("ambiguous", True)


def test_a_question_without_an_effect_cannot_confirm_the_direction():
    assert ask(ROWS, "adjustment-sets", **EFFECT)["sets"] == [["L"]]
    assert refusal(ask, ROWS, "implications").code == "ambiguous"


@pytest.mark.parametrize("seed", range(60))
def test_an_effect_confirms_a_reading_when_it_exists_in_that_one_alone(seed):
    chance, names = random.Random(seed), list("ABCDEF")
    dag = nx.DiGraph([(a, b) for a in names for b in names if a < b and chance.random() < 0.4] + [("A", "F")])
    dag.add_nodes_from(names)
    chosen = chance.sample(names, 4)
    treatments, outcomes = chosen[: chance.randint(1, 2)], chosen[-chance.randint(1, 2) :]
    exists = [any(nx.has_path(way, a, y) for a in treatments for y in outcomes) for way in (dag, dag.reverse())]
    try:
        answered = bool(ask(matrix(names, dag.edges), "identification", treatments=treatments, outcomes=outcomes))
    except Problem as problem:
        answered = problem.code != "ambiguous"
    assert answered == (exists == [True, False])
