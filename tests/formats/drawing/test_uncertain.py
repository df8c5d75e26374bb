"""Disputed edges, and the edges of CPDAGs, MAGs and PAGs."""

from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest

from singleworld.core.shapes import replace
from singleworld.formats import read_graph
from singleworld.formats.comparison import comparison
from singleworld.formats.drawing.figures import Outline, Polygon, Text
from singleworld.formats.drawing.geometry import middle, samples
from singleworld.formats.drawing.layout import draw
from singleworld.formats.drawing.ranking import forwards
from singleworld.formats.writing import write
from tests.formats.pictures import plain
from tests.oracles.graphs import seeds

VISITS = "for t in 0..23\nL[t] -> A[t] -> Y[t]; A[t-1] -> L[t]\n"


def words(marks):
    return ["".join(run.text for run in mark.line) for mark in marks if isinstance(mark, Text)]


def questioned(drawing):
    return {edge[:2] for edge, marks in drawing.edges.items() if "?" in words(marks)}


def end_at(drawing, edge, name):
    near = drawing.boxes[name].grown(8)
    for mark in drawing.edges[edge]:
        if isinstance(mark, Polygon) and near.holds(mark.corners[0]):
            return "head"
        if isinstance(mark, Outline) and near.holds(mark.box.centre):
            return "circle"
    return "tail"


@pytest.mark.parametrize(
    ("text", "ends", "key"),
    [
        ("pdag { A -- B }", ("tail", "tail"), ["direction unknown"]),
        ("pag { A @-@ B }", ("circle", "circle"), ["circle: arrowhead or tail"]),
        ("pag { A <-@ B; B @-> C; D @-> A; D @-> C }", ("head", "circle"), ["circle: arrowhead or tail"]),
        ("mag { A <-> B }", ("head", "head"), ["neither causes the other"]),
        ("mag { A -> B }", ("tail", "head"), ["from cause to effect"]),
    ],
)
def test_an_edge_of_a_class_is_a_solid_line_with_a_mark_at_each_end(text, ends, key):
    drawing = draw(plain(text))
    edge = next(edge for edge in drawing.edges if {*edge[:2]} == {"A", "B"})
    assert tuple(end_at(drawing, edge, name) for name in "AB") == ends
    assert not drawing.edges[edge][0].pen.dashes
    assert words(drawing.backdrop) == key


def test_a_dispute_shows_without_colour_and_leaves_the_kind_as_it_is():
    drawing = draw(plain("A -> Y; L -> A [disputed]; L <-> Y [disputed]; A <-> Y"))
    assert questioned(drawing) == {("L", "A"), ("L", "Y")}
    assert {edge[2] for edge, marks in drawing.edges.items() if marks[0].pen.dashes} == {"bidirected"}
    assert words(drawing.backdrop) == ["from cause to effect", "hidden common cause", "?", "disputed: may be absent"]


def test_the_note_is_a_tooltip_and_stays_text():
    svg = ElementTree.fromstring(write(plain('A -> Y; L -> A [disputed="<b>R&D</b>"]; L -> Y [disputed]'), "svg"))
    tips = {
        (it.get("data-source"), it.get("data-target")): it.findtext("{*}title") for it in svg if it.get("data-kind")
    }
    assert tips == {("A", "Y"): None, ("L", "A"): "Disputed: <b>R&D</b>", ("L", "Y"): "Disputed"}


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("A -> B [disputed]; B -> A [disputed]", "A", "B"),
        ("A -> B; B -> A [disputed]", "A", "B"),
        ("A -> M -> B; A -> B [disputed]; B -> A [disputed]", "A", "B"),
        ('dag { A [pos="0,0"]; B [pos="0,1"]; A -> B [disputed]; B -> A [disputed] }', "A", "B"),
        (VISITS + "W[t] -> L[t] [disputed]\nL[t] -> W[t] [disputed]", "W_0", "L_0"),
        (VISITS + "A[t] -> L[t] [disputed]", "A_0", "L_0"),
    ],
)
def test_opposite_arrows_are_both_seen(text, one, other):
    edges = draw(plain(text)).edges
    there, back = (middle(edges[*pair, "directed"][0].curve) for pair in ((one, other), (other, one)))
    assert abs(there - back) > 20


def test_with_cycles_certain_arrows_run_forwards_and_no_edge_touches_another_node():
    for chance in seeds(4):
        pairs = chance.sample([*combinations(range(10), 2)], 18)
        firm, loose = pairs[:12], [*(pair[::-1] for pair in pairs[10:]), *pairs[16:]]
        text = "\n".join([*(f"V{i} -> V{j}" for i, j in firm), *(f"V{i} -> V{j} [disputed]" for i, j in loose)])
        drawing = draw(plain(text))
        assert questioned(drawing) == {(f"V{i}", f"V{j}") for i, j in loose}
        assert all(drawing.boxes[f"V{i}"].centre.real < drawing.boxes[f"V{j}"].centre.real for i, j in firm)
        for edge, (stroke, *_) in drawing.edges.items():
            assert end_at(drawing, edge, edge[1]) == "head"
            assert drawing.boxes[edge[0]].grown(2).holds(stroke.curve[0])
            others = [box for id_, box in drawing.boxes.items() if id_ not in edge[:2]]
            assert not any(box.holds(point) for point in samples(stroke.curve, 8) for box in others)


def test_edges_are_turned_until_no_cycle_is_left():
    for chance in seeds(30):
        pairs = chance.sample([*combinations(range(8), 2)], 18)
        loose = [tuple(chance.sample(pair, 2)) for pair in pairs[6:]]
        turned = forwards(pairs[:6], loose[:6], loose[6:])
        assert [*map(set, turned)] == [*map(set, loose)]
        assert nx.is_directed_acyclic_graph(nx.DiGraph(pairs[:6] + turned))


def test_a_folded_figure_shows_a_dispute_at_a_single_visit():
    assert questioned(draw(plain(VISITS + "L[11] -> Y[12] [disputed]"))) == {("L_11", "Y_12")}


def test_a_row_has_one_arrow_for_one_dispute_and_variables_with_their_own_share_no_shape():
    picture = plain(VISITS + "{Age Sex} -> {L[t] Y[t]}\nAge -> A[t] [disputed]\nSex -> A[t] [disputed]")
    drawing = draw(replace(picture, hinges={("Sex", f"A_{time}", "directed") for time in range(24)}))
    assert questioned(drawing) == {("Age", "A[t]"), ("Sex", "A[t]")}
    assert drawing.picture.hinges == {("Sex", "A[t]", "directed")}


def test_a_circle_stays_at_its_end_of_a_folded_row():
    nodes = [{"id": f"{name}_{time}", "series": name, "time": time} for name in "ABC" for time in range(9)]
    edges = [{"source": node["id"], "target": "Y", "kind": "circle-arrow"} for node in nodes]
    drawing = draw(plain({"class": "pag", "nodes": [*nodes, {"id": "Y"}], "edges": edges}))
    assert [end_at(drawing, edge, "Y") for edge in drawing.edges] == ["head"] * 3


@pytest.mark.parametrize(
    ("before", "after", "changes", "key"),
    [
        ("A -> B", "A -> B [disputed]", {"A -> B": "opened"}, "now disputed"),
        ("A -> B [disputed]", "A -> B", {"A -> B": "settled"}, "settled as present"),
        ("A -> B [disputed]", "A; B", {"A -> B": "removed"}, "removed"),
        ("A; B", "A -> B [disputed]", {"A -> B": "added"}, "added"),
        ("A -> B [disputed]", 'A -> B [disputed="why"]', {"A -> B": None}, "disputed: may be absent"),
        ("pdag { A -- B }", "B -> A", {"B -> A": "oriented"}, "newly oriented"),
        ("pag { A @-@ B }", "mag { A <-> B }", {"A <-> B": "oriented"}, "newly oriented"),
        ("pdag { A -- B }", "A <-> B", {"A <-> B": "added", "A -- B": "removed"}, "removed"),
        ("B -> A", "pdag { A -- B }", {"A -- B": "added", "B -> A": "removed"}, "removed"),
    ],
)
def test_a_comparison_shows_what_became_of_each_edge(before, after, changes, key):
    picture = comparison(read_graph(before).document(), read_graph(after).document(), "Changes", "")
    drawing = draw(picture)
    assert {f"{it[0]} {it[2].arrow} {it[1]}": picture.edge_emphasis.get(it) for it in drawing.edges} == changes
    assert words(drawing.backdrop)[-1] == key


def test_no_sign_on_a_short_arrow_is_hidden_by_a_node():
    before, after = (read_graph(text).document() for text in (VISITS, f"{VISITS}A[t] -> L[t] [disputed]"))
    drawing = draw(comparison(before, after, "Changes", ""))
    signs = [mark for mark in drawing.edges["A_0", "L_0", "directed"] if isinstance(mark, Text)]
    assert words(signs) == ["?", "+"]
    assert not any(box.grown(4).holds(sign.baseline - 4j) for sign in signs for box in drawing.boxes.values())


@pytest.mark.parametrize(
    ("before", "after", "is_of_a_mag"), [("A <-> B", "pdag { A -- C; B }", False), ("mag { A <-> B }", "A; B", True)]
)
def test_a_removed_bidirected_edge_keeps_the_meaning_that_it_had(before, after, is_of_a_mag):
    drawing = draw(comparison(read_graph(before).document(), read_graph(after).document(), "Changes", ""))
    assert ("neither causes the other" in words(drawing.backdrop)) == is_of_a_mag
