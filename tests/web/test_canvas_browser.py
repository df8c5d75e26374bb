"""Drawing with a real mouse and keyboard."""

from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from singleworld.formats.reading import read_graph
from tests.helpers import ForkedServer
from tests.web.bench import press, settle, text_of, visit, write
from tests.web.canvas import boxes, centre, drag, on_board, study

CONFOUNDED = "A [exposure]\nY [outcome]\nU [latent]\nU -> A -> Y\nU -> Y\n"
# The line of each edge as the library will paint it.
LINES = """cy.edges().map(it => ({ends: [it.source(), it.target()].map(end => end.data('node').id),
  points: [it.renderedSourceEndpoint(),
  ...(it.controlPoints() ? it.renderedControlPoints() : it.segmentPoints() ? it.renderedSegmentPoints() : []),
  it.renderedTargetEndpoint()], bowed: it.style('curve-style') === 'unbundled-bezier'}))"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Drawing stores nothing, so one serves all."""
    folder = tmp_path_factory.mktemp("canvas")
    server = ForkedServer(folder, database_url=f"sqlite:///{folder}/canvas.db", workers=1)
    yield server.wait()
    server.kill()


@pytest.fixture
def bench(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    visit(page)
    return page


def graph_of(page):
    return read_graph(text_of(page))


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)
        settle(page)


def typed(page, words):
    page.keyboard.insert_text(words)
    keys(page, "Enter")


def assert_unmoved(page, before):
    now = boxes(page)
    for name, (left, top, right, bottom) in before.items():
        assert now[name][0] + now[name][2] == pytest.approx(left + right, abs=3), name
        assert now[name][1] + now[name][3] == pytest.approx(top + bottom, abs=3), name


def test_a_study_is_drawn_from_nothing_with_the_mouse(bench):
    write(bench, "")
    spots = {"Coffee": (200, 520), "Sleep": (650, 520), "Stress level": (420, 280)}
    for name, spot in spots.items():
        bench.mouse.dblclick(*spot)
        typed(bench, name)
    for name, spot in spots.items():
        assert centre(bench, name) == pytest.approx(spot, abs=3)
    for cause, effect in [("Coffee", "Sleep"), ("Coffee", "Stress level")]:
        bench.mouse.move(*spots[cause], steps=2)
        handle = bench.locator(".canvas-handle").bounding_box()
        drag(bench, (handle["x"] + 11, handle["y"] + 11), spots[effect])
        settle(bench)
    for tool, ends in [("Arrow", ("Stress level", "Sleep")), ("Hidden common cause", ("Coffee", "Sleep"))]:
        bench.locator(".canvas-tools").get_by_role("button", name=tool).click()
        for name in ends:
            bench.mouse.click(*spots[name])
        settle(bench)
    middles = on_board(bench, 'cy.edges(\'[source *= "Coffee"][target *= "Sleep"]\').map(it => it.midpoint().y)')
    assert abs(middles[0] - middles[1]) > 25

    bench.mouse.click(310, 400)
    press(bench, "Reverse")
    settle(bench)
    inspector = bench.get_by_role("form", name="The selected")
    inspector.get_by_label("Disputed").click()
    inspector.get_by_label("Rationale").fill("Deadlines <b>call</b> for coffee")
    for name, role in [("Coffee", "Treatment"), ("Sleep", "Outcome")]:
        bench.mouse.click(*spots[name])  # which sends the rationale to the edge, and not to this variable
        inspector.get_by_label(role).click()
    graph = graph_of(bench)
    assert graph.edges == {
        ("Coffee", "Sleep", "directed"): None,
        ("Coffee", "Sleep", "bidirected"): None,
        ("Stress level", "Sleep", "directed"): None,
        ("Stress level", "Coffee", "directed"): {"disputed": True, "rationale": "Deadlines <b>call</b> for coffee"},
    }
    assert (graph.marks["treatments"], graph.marks["outcomes"]) == (("Coffee",), ("Sleep",))

    bench.mouse.click(*spots["Stress level"])
    inspector.get_by_label("Name").fill("Stress")
    keys(bench, "Tab")
    expect(inspector.get_by_role("textbox", name="Label")).to_be_focused()
    inspector.get_by_label("Recorded").select_option("Sleep")
    assert graph_of(bench).missing == {"Stress": "Sleep"}
    inspector.get_by_role("button", name="Delete").click()
    assert graph_of(bench).names == ("Coffee", "Sleep")
    assert centre(bench, "Sleep") == pytest.approx(spots["Sleep"], abs=3)


def test_a_study_is_drawn_with_keys_alone(bench):
    write(bench, "")
    spoken = bench.locator(".canvas-spoken")
    bench.get_by_role("application").focus()
    for name, role in [("A", "t"), ("Y", "o")]:
        keys(bench, "n")
        typed(bench, name)
        keys(bench, role)
    keys(bench, "c", "ArrowLeft", "Enter", "e", "r", "d", "Enter")
    typed(bench, "A trial showed it")
    assert graph_of(bench).edges == {("A", "Y", "directed"): {"disputed": True, "rationale": "A trial showed it"}}
    keys(bench, "/")
    typed(bench, "y")
    expect(spoken).to_have_text("Y, outcome. Caused by A.")
    keys(bench, "c", "ArrowLeft", "Escape", "F2")
    typed(bench, "Y")
    expect(bench.locator(".canvas-said.bad")).to_contain_text("Y")
    before = centre(bench, "A")
    keys(bench, "Shift+ArrowDown")
    assert centre(bench, "A")[1] > before[1] + 8
    expect(spoken).to_have_text("Moved A.")
    zoom = on_board(bench, "cy.zoom()")
    keys(bench, "+", *"llllllll")
    assert on_board(bench, "cy.zoom()") > zoom
    assert centre(bench, "A")[0] < 0
    keys(bench, "f")
    assert centre(bench, "A")[0] > 0
    keys(bench, "?")
    expect(bench.get_by_role("dialog", name="How to draw")).to_be_visible()
    keys(bench, "Escape", "e", "Delete")
    assert not graph_of(bench).edges


def test_measuring_takes_a_word_and_a_drag_moves_one_variable(bench):
    write(bench, CONFOUNDED)
    before = boxes(bench)
    bench.mouse.click(*centre(bench, "U"))
    inspector = bench.get_by_role("form", name="The selected variable")
    inspector.get_by_label("Unmeasured").click()
    assert graph_of(bench).latent
    press(bench, "No, keep it unmeasured")
    inspector.get_by_label("Adjusted for").click()
    assert graph_of(bench).latent
    inspector.get_by_label("Unmeasured").click()
    press(bench, "Yes, it is measured")
    assert not graph_of(bench).latent
    assert_unmoved(bench, before)

    x, y = centre(bench, "A")
    drag(bench, (x, y), (x + 40, 420))
    settle(bench)
    assert centre(bench, "A") == pytest.approx((x + 40, 420), abs=3)
    assert_unmoved(bench, {name: before[name] for name in "UY"})
    assert all("pos" in notes for notes in graph_of(bench).node_notes.values())
    press(bench, "Undo")
    settle(bench)
    assert centre(bench, "A") == pytest.approx((x, y), abs=6)

    write(bench, CONFOUNDED)
    bench.get_by_role("tab", name="SWIG").click()
    settle(bench)
    assert {*on_board(bench, "cy.nodes('.lit').map(it => it.data('label'))")} == {"A", "U", "Y(a)"}
    assert 0 < boxes(bench)["a"][0] - boxes(bench)["A"][2] < 8


def test_an_edge_of_a_series_is_offered_at_every_visit(bench):
    write(bench, "for t in 0..2\nA[t] [exposure]\nY [outcome]\nL[t] -> A[t] -> Y")
    bench.mouse.click(*centre(bench, "A_0"))
    keys(bench, "c")
    bench.mouse.click(*centre(bench, "L_1"))
    press(bench, "Add it at every visit")
    assert ("A_1", "L_2", "directed") in graph_of(bench).edges
    keys(bench, "e", "Delete")
    assert len(graph_of(bench).edges) in (5, 6)  # of 8, since one edge goes at every visit


def painted(line):
    points = [complex(it["x"], it["y"]) for it in line["points"]]
    steps = [step / 40 for step in range(41)]
    if line["bowed"]:
        return [(1 - t) ** 2 * points[0] + 2 * t * (1 - t) * points[1] + t * t * points[2] for t in steps]
    return [one + (other - one) * t for one, other in pairwise(points) for t in steps]


def assert_legible(bench):
    stage, shown = bench.locator(".canvas-board").bounding_box(), boxes(bench)
    assert on_board(bench, "cy.nodes()[0].numericStyle('font-size') * cy.zoom()") >= 11
    for left, top, right, bottom in shown.values():
        assert stage["x"] <= left < right <= stage["x"] + stage["width"]
        assert stage["y"] <= top < bottom <= min(stage["y"] + stage["height"], 800)
    for one, other in combinations(shown.values(), 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
    for line in on_board(bench, LINES):
        points = [(it.real + stage["x"], it.imag + stage["y"]) for it in painted(line)]
        for name in shown.keys() - line["ends"]:
            left, top, right, bottom = shown[name]
            assert not any(left < x < right and top < y < bottom for x, y in points), (line["ends"], name)


def test_graphs_of_real_size_open_legible_and_whole(bench):
    for size, positions in [(17, "cramped"), (36, "cramped"), (36, "partial"), (40, "none")]:
        write(bench, "")
        write(bench, study(size, positions))
        assert len(boxes(bench)) == size
        assert_legible(bench)


def test_a_causal_path_through_an_adjusted_variable_is_a_double_blue_line(bench):
    def lines():
        ends = "it.source().data('node').name + it.target().data('node').name"
        outline = "it.numericStyle('line-outline-width') ? it.style('line-outline-color') : null"
        return dict(on_board(bench, f"cy.edges('.lit').map(it => [{ends}, [it.style('line-color'), {outline}]])"))

    def legend():
        return bench.locator(".canvas-legend li:visible", has_text="path").all_inner_texts()

    orange, blue, white = "rgb(194,84,0)", "rgb(11,92,173)", "rgb(255,255,255)"
    write(bench, "A [exposure]\nY [outcome]\nM [adjusted]\nA -> {L M}\nL -> {M Y}")
    assert lines() == {"AL": [white, blue], "LM": [orange, blue], "AM": [orange, None], "LY": [orange, None]}
    assert legend() == ["causal path that meets an adjusted variable", "path behind the verdict", "on both paths"]
    press(bench, "Show the path A -> L -> M")
    assert lines() == {"AL": [white, blue], "LM": [white, blue]}
    assert legend() == ["causal path that meets an adjusted variable"]
    press(bench, "Show the path A -> M <- L -> Y")
    assert lines() == {"AM": [orange, None], "LM": [orange, None], "LY": [orange, None]}


def test_one_path_is_lit_on_request_and_tidy_forgets_positions(bench):
    write(bench, CONFOUNDED + 'L -> {A Y}\nA [pos="0,0"]\nY [pos="0,1"]')
    lit = "cy.nodes('.lit').map(it => it.data('node').name)"
    assert {*on_board(bench, lit)} == {*"AYUL"}
    bench.get_by_role("button", name="Show the path").first.click()
    assert {*on_board(bench, lit)} in ({*"AYU"}, {*"AYL"})
    press(bench, "Tidy")
    assert "pos=" not in text_of(bench)
    assert centre(bench, "L")[0] < centre(bench, "A")[0] < centre(bench, "Y")[0]
