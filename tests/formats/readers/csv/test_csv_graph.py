import pytest

from singleworld.core.problems import Problem
from singleworld.formats.readers import csv as csv_reader

CHAIN = {("A", "B", "directed"), ("B", "C", "directed")}


def read(text):
    assert csv_reader.recognises(text)
    return csv_reader.read(text).build()


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("from,to\nA,B\nB,C", []),
        ("Target Node;Source Node;Weight\nB;A;0,5\nC;B;-2", []),
        ('"","from","to"\n"1","A","B"\n"2","B","C"', []),
        ("from\tto\n1\tA\tB\n2\tB\tC", []),
        ("cause,effect,kind,rationale\nA,B,->,as X -> Y\nC,B,<-,", []),
        ("name,direction,to\nA,->,B\nB,->,C\nC,NA,NA", []),
        ("v,w,e,x\nA,B,->,NA\nB,C,->,NA", ["ignored-columns", "table-header"]),
        ("Study, A -> C\n\nfrom,to\nA,B\nB,C", ["table-title"]),
        ("from,to\nA,B\nB,C\nD,", ["isolated-variables"]),
        ("A,B\nB,C", ["table-header"]),
        ("A,B,0.5\nB,C,2", ["table-header"]),
        ("A,->,B\nC,<-,B", ["table-header"]),
        ("A,B,C\n0,1,0\n0,0,1\n0,0,0", ["matrix-direction"]),
        (",A,B,C\nC,,,\nA,,x,\nB,,,x", ["matrix-direction"]),
        (",A,B,C\n0,0,1,0\n1,0,0,1\n2,0,0,0", ["matrix-direction"]),
        ("A,B,C\nA,0,1,0\nB,0,0,1\nC,0,0,0", ["matrix-direction"]),
        ("node;A;B;C\nA;-;0,5;0,0\nB;0;-;-1e-3\nC;0;0;-", ["matrix-direction"]),
        ("A,B,C\nFALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nFALSE,FALSE,FALSE", ["matrix-direction"]),
        ("to/from,A,B,C\nA,0,0,0\nB,1,0,0\nC,0,1,0", []),
    ],
)
def test_a_chain_is_read(text, warnings):
    graph = read(text)
    assert set(graph.edges) == CHAIN
    assert [warning.code for warning in graph.warnings] == warnings


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("from,to,weight\n1,2,1\n2,3,1\n1,3,1", {"12", "23", "13"}),
        ("1,2\n2,3\n1,3", {"12", "23", "13"}),
        ("u,v,w\n0,1,0\n0,0,1\n0,0,0", {"uv", "vw"}),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,0,0,0", {"01", "12"}),
        (",\xe9,B\ne\u0301,0,1\nB,0,0", {"\xe9B"}),
        ("Z,X\nX,Y\nZ,Y", {"ZX", "XY", "ZY"}),
    ],
)
def test_names_do_not_confuse_lists_and_matrices(text, edges):
    assert {source + target for source, target, _ in read(text).edges} == edges


def test_kinds_notes_and_latent_names_are_kept():
    graph = read("from,to,type,label\nB,A,Bidirected,genes\nunmeasured U,A,,")
    assert graph.edges["A", "B", "bidirected"] == {"label": "genes"}
    assert graph.node_notes["unmeasured U"] == {"latent": True}


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("first,second\nA,B\nB,C", "syntax", "header or an edge"),
        ("parent,child\nchild,school", "syntax", "header or an edge"),
        ("genes,parent\nparent,child\nA,B", "syntax", "header or an edge"),
        ("from,to\nA,B\nfrom,to", "syntax", "repeated"),
        ("from,to,weight\nA,B,1\nB,C,0.0", "syntax", "Line 3"),
        ("from,to,kind\nA,B,maybe", "syntax", "`maybe`"),
        ("from,to\nA,B\n,C", "syntax", "no cause"),
        ("from,to\nA,B\nB,C\nC;D", "syntax", "Line 4"),
        ("from,to,bidirected\nA,B,TRUE", "ambiguous", "`bidirected`"),
        ("from,to,mark\nA,B,o->", "not-a-dag", "`class: pag`"),
        ("A,B\n0,1\n1,0", "ambiguous", "CPDAG"),
        ("A,B\n0,-1\n-1,0", "ambiguous", "causal-learn"),
        ("A,B\n0,2\n3,0", "ambiguous", "pcalg"),
        ("A,B\n1,1\n0,0", "cycle", "A -> A"),
        ("A,B,C\n0,1,0\n0,0,1", "syntax", "3 columns but 2 rows"),
        ("0,1,0\n0,0,1\n0,0,0", "syntax", "matrix"),
        (",A,B\nA,0,1\nb,0,0", "syntax", "`b`"),
        (",A,B\nA,0,?\nB,0,0", "syntax", "`?`"),
        (",A,B\nA,0,\uff10\nB,0,0", "syntax", "Write 1"),
    ],
)
def test_doubtful_tables_are_refused(text, code, words):
    with pytest.raises(Problem) as caught:
        read(text)
    assert caught.value.code == code
    assert words in caught.value.detail


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A, B",
        "A;\nB;",
        "A -> B, C -> D",
        "A; B; A -> B",
        "A, B\nC, D\nA -> B",
        "cause; effect\ncause -> effect; A -> B",
        'A [pos="1,2"]\nB [pos="3,4"]',
        "1, 2\n3, 4\n1 -> 2",
        "A\t->\tB\nB\t->\tC",
    ],
)
def test_arrow_text_is_left_alone(text):
    assert not csv_reader.recognises(text)


@pytest.mark.parametrize("text", ["from,to", "Source;Target;Weight\n", "from\nage\nstatin", "Edges\nL-A\nA-Y"])
def test_a_header_alone_or_one_column_is_no_graph(text):
    with pytest.raises(Problem, match="has no edges"):
        read(text)
