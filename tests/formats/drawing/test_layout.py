from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

from singleworld.core.budget import Budget
from singleworld.core.settings import Settings
from singleworld.formats.drawing.figures import Polygon
from singleworld.formats.drawing.geometry import middle, samples
from singleworld.formats.drawing.layout import MOST_EDGES, draw
from singleworld.formats.drawing.placement import place
from singleworld.formats.drawing.typesetting import Run, typeset
from tests.formats.pictures import plain, scattered, swig
from tests.helpers import refusal


@pytest.mark.parametrize(
    ("nodes", "edges", "seed", "room"),
    [*((12, 22, seed, None) for seed in range(15)), (40, 80, 0, None), (40, 80, 1, 600), (30, 70, 2, 400)],
)
def test_arrows_join_their_ends_and_touch_no_other_node(nodes, edges, seed, room):
    drawing = draw(scattered(nodes, edges, seed), room)
    assert (len(drawing.nodes), len(drawing.edges)) == (nodes, edges)
    for one, other in combinations(drawing.boxes.values(), 2):
        assert not any(map(one.holds, other.corners()))
    for (source, target, _), (stroke, head) in drawing.edges.items():
        assert drawing.boxes[source].grown(2).holds(stroke.curve[0])
        assert drawing.boxes[target].grown(3).holds(head.corners[0])
        others = [box for id_, box in drawing.boxes.items() if id_ not in (source, target)]
        for point in samples(stroke.curve, 8):
            assert drawing.frame.holds(point)
            assert not any(box.holds(point) for box in others)


def test_a_split_node_is_one_shape_whose_halves_keep_their_own_edges():
    drawing = draw(swig())
    random, fixed = drawing.boxes["A1"], drawing.boxes["a1"]
    assert (random.right, fixed.left, random.centre.imag) == (0, 0, fixed.centre.imag)
    assert 0 < fixed.corners()[0].real - random.corners()[1].real < 8
    assert random.grown(3).holds(drawing.edges["U", "A1", "directed"][1].corners[0])
    assert fixed.grown(1).holds(drawing.edges["a1", "Y(a1)", "directed"][0].curve[0])
    assert not any(map(fixed.holds, samples(drawing.edges["A1", "Y(a1)", "bidirected"][0].curve, 2)))


def test_a_bidirected_edge_differs_from_a_parallel_arrow():
    edges = draw(plain("dag { A -> Y; A <-> Y }")).edges
    (arrow, _), (bow, *heads) = edges["A", "Y", "directed"], edges["A", "Y", "bidirected"]
    assert [type(head) for head in heads] == [Polygon, Polygon]
    assert bow.pen.dashes
    assert not arrow.pen.dashes
    assert abs(middle(arrow.curve) - middle(bow.curve)) > 20


@pytest.mark.parametrize(("y", "kept"), [([0, 1], True), ([0, 0], False), ([0, 1e-320], False)])
def test_positions_are_followed_when_they_set_the_nodes_apart(y, kept):
    nodes = [{"id": "A", "pos": [0, 0]}, {"id": "Y", "pos": y}]
    boxes = draw(plain({"nodes": nodes, "edges": [["A", "Y"]]})).boxes
    step = boxes["Y"].centre - boxes["A"].centre
    assert (step.imag if kept else step.real) > 60
    assert (step.real if kept else step.imag) == pytest.approx(0, abs=1)


def test_symbols_are_italic_and_words_are_upright_and_wrapped():
    assert typeset("Y", ["a1"]) == [[Run("Y", True), Run("("), Run("a", True), Run("1", lowered=True), Run(")")]]
    assert typeset("Socioeconomic status in childhood") == [[Run("Socioeconomic status")], [Run("in childhood")]]
    assert len(typeset("word " * 10_000, ["treatment"] * 300)) <= 10


def test_threads_get_the_same_drawing():
    picture = scattered(12, 22, 0)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, [picture] * 8)) == [draw(picture)] * 8


def test_too_many_edges_are_refused():
    assert "format=dot" in refusal("too-large", draw, scattered(100, MOST_EDGES + 1, 0)).detail


def test_graphviz_is_stopped_when_the_time_is_up():
    with Budget(Settings(time_budget=0.2)):
        refusal("too-complex", place, [40 + 40j] * 100, list(combinations(range(100), 2)), (), 40)
