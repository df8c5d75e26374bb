import pytest

from singleworld.formats import read_graph
from tests.helpers import edges, refusal
from tests.oracles.graphs import seeds


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("L -> A -> Y; L -> Y", {"L -> A", "A -> Y", "L -> Y"}),
        ("A<-U->Y", {"U -> A", "U -> Y"}),
        ("A -> B-C->D", {"A -> B-C", "B-C -> D"}),
        ("A → B ↔ C ← D", {"A -> B", "B <-> C", "D -> C"}),
        ("A -> B, C -> D", {"A -> B", "C -> D"}),
        ("x->y z->w", {"x -> y", "z -> w"}),
        ("o->Y; A -> o", {"o -> Y", "A -> o"}),
        ("A ->\n  B # why\n// more\n/* and\nmore */", {"A -> B"}),
        ("DAG study { {K, L} -> {A -> Y} }", {"K -> A", "K -> Y", "L -> A", "L -> Y", "A -> Y"}),
        ('dag { bb="0,0,1,1" "a \\"b\\"" -> "c -> d" [pos="1,2"] }', {'a "b" -> c -> d'}),
        ("dag -> graph -> node", {"dag -> graph", "graph -> node"}),
        ("A -> B\rB -> C", {"A -> B", "B -> C"}),
    ],
)
def test_edges_are_read(text, expected):
    assert edges(text) == expected


def test_marks_labels_and_positions_are_kept():
    text = 'dag { A [e,pos="1,-2.5"] Y [Outcome] {K L} [adjusted] U [unobserved label="Frailty"] S [selected] }'
    document = read_graph(text).document()
    assert [document[mark] for mark in ("treatments", "outcomes", "adjust", "selected")] == [
        ["A"],
        ["Y"],
        ["K", "L"],
        ["S"],
    ]
    assert {"id": "A", "pos": [1.0, -2.5]} in document["nodes"]
    assert {"id": "U", "label": "Frailty", "latent": True} in document["nodes"]


@pytest.mark.parametrize(
    ("text", "line", "column", "words"),
    [
        ("L -> A\nA -> ;", 2, 6, "a variable after the arrow"),
        ("A ->\n", 1, 5, "the end of the text"),
        ("dag { A -> B", 1, 13, "`}`"),
        ("dag { A -> B } C -> D", 1, 16, "nothing after"),
        ('A -> "B', 1, 6, "never closed"),
        ("A => B", 1, 4, "Arrows are"),
        ("A -> B /* C -> D", 1, 8, "found"),
        ("A -> {}", 1, 1, "empty group"),
        ("K, L -> A", 1, 4, "comma"),
        ("A -> K, L", 1, 9, "comma"),
        ("U [latnet]; U -> A", 1, 1, "Did you mean `latent`?"),
        ("A -> B [dir=back]", 1, 1, "DOT"),
        ("A -> U [latent]", 1, 1, "not an edge"),
        ('A [pos="left"]', 1, 1, "two numbers"),
    ],
)
def test_a_syntax_error_has_its_place(text, line, column, words):
    problem = refusal("syntax", read_graph, text)
    assert (problem.extra["line"], problem.extra["column"]) == (line, column)
    assert words in problem.detail


@pytest.mark.parametrize(
    ("text", "line", "column"),
    [("A -> lung cancer -> Y", 1, 11), ("age -> Y\nmaternal age -> A", 2, 10), ("dag { parental income -> Y }", 1, 16)],
)
def test_an_unquoted_space_has_its_place(text, line, column):
    problem = refusal("ambiguous", read_graph, text)
    assert (problem.extra["line"], problem.extra["column"]) == (line, column)


@pytest.mark.parametrize("text", ["dag { A -- B }", "A -- B", "A @-@ B", "A @-> B", "A o-> B"])
def test_open_directions_are_refused_by_name(text):
    assert "not a DAG" in refusal("not-a-dag", read_graph, text).detail


def test_deep_nesting_is_refused():
    refusal("too-large", read_graph, "{" * 100_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "Âge", "Größe", "Educação", "niño", "år"])
def test_a_file_reads_the_same_in_any_usual_encoding(encoding, name):
    assert edges(f"{name} -> Y\r\n".encode(encoding)) == {f"{name} -> Y"}


def test_plain_lines_read_the_same_alone_and_in_a_run():
    pieces = ["A", "B", "C.1", '"D e"', '"é"', '"e\u0301"', "F-G"]
    ends = ["\n", ";", " ;\n", " ->\n Z\n", '\n[label="x"]\n', ", A -> Z\n"]
    for rng in seeds(300):
        text = "".join(f"{rng.choice(pieces)} -> Y{rng.randrange(3)}{rng.choice(ends)}" for _ in range(6))
        assert read_graph(text).document() == read_graph(text.replace("->", "→")).document()
