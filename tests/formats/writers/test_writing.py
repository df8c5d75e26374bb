from itertools import product
from xml.etree import ElementTree

import pygraphviz
import pytest

from singleworld import ask
from singleworld.cli import main
from singleworld.core.problems import Problem
from singleworld.formats import read_graph
from singleworld.formats.picture import Picture
from singleworld.formats.writers.dagitty_and_dot import write_dagitty
from singleworld.formats.writers.networkx_graph import write_networkx
from singleworld.formats.writing import WRITERS, write
from singleworld.graph.shapes import GRAPH_CLASSES, KINDS_OF
from tests.helpers import edges, refusal
from tests.oracles.graphs import random_graph, seeds, some

PIECES = [*"aoxN\"'\\<>&{}[]#%;,= \n\r\t|é→😀", "->", "\\n", "node", "end", "dag", "unobserved", "&lt;", "/*", "//"]


def awkward(rng):
    return "".join(rng.choices(PIECES, k=rng.randint(1, 4)))


def awkward_document(rng):
    document = random_graph(rng).document()
    names = {}
    for node in document["nodes"]:
        while not (name := awkward(rng)).strip() or name in names.values():
            pass
        names[node["id"]] = node["id"] = name
        node["latent"] = rng.random() < 0.2
        node |= {key: awkward(rng) for key in some(rng, ["label", "rationale"])}
        node |= {"pos": [rng.uniform(-9, 9), 1e-7]} if rng.random() < 0.3 else {}
    for place, edge in enumerate(document["edges"]):
        edge = edge if isinstance(edge, dict) else dict(zip(["source", "target"], edge, strict=True))
        notes = {key: awkward(rng) for key in some(rng, ["label", "rationale"], 0.2)}
        document["edges"][place] = edge | {end: names[edge[end]] for end in ("source", "target")} | notes
    return document | {mark: [*some(rng, names.values(), 0.2)] for mark in ("treatments", "adjust", "selected")}


@pytest.mark.parametrize("format_name", ["dagitty", "dot", "mermaid"])
def test_graph_text_reads_back_to_the_same_graph(format_name):
    for rng in seeds(400, quick=200):
        graph = read_graph(awkward_document(rng))
        picture = Picture(graph.document(), "")
        # `write` refuses the names that dagitty itself cannot load, which our own editor still holds.
        text = write_dagitty(picture) if format_name == "dagitty" else write(picture, format_name)
        assert read_graph(text).document() == graph.document()


def uncertain_document(rng, graph_class):
    """Disputes, alone and shared, or else the edges of a class. Half are over time, with edges that repeat."""
    timed = rng.random() < 0.5
    names = [f"{it}_{time}" for time in range(4) for it in "BA"] if timed else ["o", "pag", "x y", "B", "A"]
    nodes = [{"id": it} | ({"series": it[0], "time": int(it[2])} if timed else {}) for it in names]
    listed = []
    for first, step in rng.sample([*product(range(2), range(1, 4))], 2 if graph_class else 6):
        shared = {"kind": rng.choice(KINDS_OF[graph_class])}
        if not graph_class:
            shared |= rng.choice([{}, {"disputed": True}, {"disputed": awkward(rng)}])
            shared |= {"dispute": rng.choice("pq")} if "disputed" in shared and rng.random() < 0.6 else {}
        shared |= {"label": rng.choice(["disputed", "a (disputed)", awkward(rng)])} if rng.random() < 0.2 else {}
        backward = ("disputed" in shared or shared["kind"] != "directed") and rng.random() < 0.3
        for ends in zip(names[first::2], names[first + step :: 2], strict=False):
            if rng.random() < 0.9:
                listed.append({"source": ends[backward], "target": ends[not backward]} | shared)
    return {"nodes": nodes, "edges": listed, "class": graph_class}


def uncertain_graph(rng):
    graph_class = rng.choice([None, None, None, *GRAPH_CLASSES])
    while True:
        try:
            return read_graph(uncertain_document(rng, graph_class))
        except Problem as problem:
            if not graph_class or problem.code != "not-a-dag":  # which says that it has no member
                raise


@pytest.mark.parametrize("format_name", ["tetrad", "pcalg", "causal-learn"])
def test_a_class_reads_back_from_the_formats_of_discovery_tools(format_name):
    for rng in seeds(60):
        if not (graph := uncertain_graph(rng)).disputes and "x y" not in graph.names:
            bare = [{key: edge[key] for key in ("source", "target", "kind")} for edge in graph.document()["edges"]]
            if graph.graph_class or all(edge["kind"] == "directed" for edge in bare):
                document = read_graph({"nodes": graph.names, "edges": bare, "class": graph.graph_class}).document()
                assert read_graph(write(Picture(document, ""), format_name)).document() == document


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("pdag { A -- B; B -> D; C -> D }", "bnlearn pdag,A,B,C,D\nA,0,1,0,0\nB,1,0,0,1\nC,0,0,0,1\nD,0,0,0,0\n"),
        ("B -> A; C", "bnlearn dag,A,B,C\nA,0,0,0\nB,1,0,0\nC,0,0,0\n"),
    ],
)
def test_bnlearn_gets_the_matrix_that_amat_takes(text, written):
    assert ask(text, "graph", format="bnlearn")["content"] == written
    assert read_graph(written).digest == read_graph(text).digest


@pytest.mark.parametrize(
    ("text", "format_name", "said"),
    [
        ("mag { A -> Y }", "bnlearn", "`mag`"),
        ("A -> Y [disputed]", "tetrad", "`A -> Y` is disputed"),
        ("A -> Y [disputed]", "pcalg", "`A -> Y` is disputed"),
        ("A <-> Y", "causal-learn", "`A <-> Y`"),
        ("U [latent]; U -> Y", "pcalg", "`U` is latent"),
        ("S [selected]; Y -> S", "tetrad", "`selected`"),
        ('"lung cancer" -> Y', "tetrad", "`lung cancer`"),
        ('"=1+1" -> Y', "pcalg", "`=1+1`"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_by_name(text, format_name, said):
    assert said in refusal("invalid-request", ask, text, "graph", format=format_name).detail


@pytest.mark.parametrize("format_name", ["dagitty", "dot", "mermaid", "networkx"])
def test_disputes_and_classes_read_back_to_the_same_graph(format_name):
    for rng in seeds(100):
        graph = uncertain_graph(rng)
        picture = Picture(graph.document(), "")
        if format_name == "mermaid" and any(kind == "circle-arrow" for *_, kind in graph.edges):
            assert "@->" in refusal("invalid-request", write, picture, format_name).detail
            continue
        written = write_networkx(graph) if format_name == "networkx" else write(picture, format_name)
        assert read_graph(written).document() == graph.document()


def test_a_dispute_of_one_statement_is_written_as_one():
    text = 'for t in 0..5\nA[t-1] -> {A[t] L[t]} [disputed="why"]\nL[t] -> A[t] [disputed]'
    lines = write_dagitty(Picture(read_graph(text).document(), "")).splitlines()
    assert lines[-3:-1] == ['  A[t-1] -> {A[t] L[t]} [disputed="why"]', "  L[t] -> A[t] [disputed=true]"]


def test_graphviz_reads_our_dot_as_we_do():
    for rng in seeds(100):
        graph = read_graph(awkward_document(rng))
        theirs = pygraphviz.AGraph(string=ask(graph, "graph", format="dot")["content"])
        assert (theirs.number_of_nodes(), theirs.to_string().count(" -> ")) == (len(graph.names), len(graph.edges))


def test_a_swig_is_written_with_its_halves():
    text = ask("L -> A -> Y; L -> Y", "swig", treatments="A", format="dagitty")["content"]
    assert edges(text) == {"L -> A", "L -> Y(a)", "a -> Y(a)"}


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("admissibility", {"treatments": "A", "outcomes": "Y", "adjust": "M"}),
        ("independence", {"x": "Y(a)", "y": "A", "given": "M"}),
    ],
)
def test_the_open_path_is_highlighted_and_the_condition_boxed(question, fields):
    lines = ask("A <-> M <- U -> Y; A -> Y", question, format="dot", **fields)["content"].splitlines()
    assert len([line for line in lines if "penwidth" in line]) == 3
    assert [line.split()[0] for line in lines if "shape=box" in line] == ["M"]


@pytest.mark.parametrize("format_name", WRITERS)
def test_a_format_comes_with_its_own_media_type(client, format_name):
    plain = format_name in ("tetrad", "pcalg", "causal-learn", "bnlearn")  # they have no names such as `Y(a)`
    question, fields = ("graph", {}) if plain else ("swig", {"treatments": "A"})
    reply = client.post(f"/v1/{question}?format={format_name}", json={"graph": "A -> Y", **fields})
    assert reply.mimetype == WRITERS[format_name].media_type
    assert reply.text == ask("A -> Y", question, **fields, format=format_name)["content"]


def test_the_command_prints_the_drawing_alone(tmp_path, capsys):
    (path := tmp_path / "study.dag").write_text("A -> Y")
    assert main(["ask", "graph", str(path), "--format", "svg"]) == 0
    assert ElementTree.fromstring(capsys.readouterr().out).tag.endswith("svg")


def test_a_drawing_past_the_limit_is_refused():
    refusal("too-large", ask, {"nodes": [f"V{number}" for number in range(301)]}, "graph", format="svg")
