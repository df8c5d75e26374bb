from singleworld.formats.drawing.detours import Detours
from singleworld.formats.drawing.geometry import Box, middle, samples
from singleworld.formats.drawing.obstacles import Obstacles, obstacle

START, END = 0j, 600 + 0j
NO_ROOM_TO_BOW = Box(300 + 0j, 600, 10)


def detour(detours, boxes):
    return next(detours.between(START, END, Obstacles(map(obstacle, boxes))), None)


def is_clear(curve, boxes):
    return (curve[0], curve[-1]) == (START, END) and not any(
        box.grown(-1).holds(point) for box in boxes for point in samples(curve, 2)
    )


def test_a_bow_turns_away_from_the_middle_of_the_picture():
    boxes = [Box(300 + 0j, 60, 240)]
    for side in (1, -1):
        curve = detour(Detours(Box(300 + 50j * side, 600, 600)), boxes)
        assert (is_clear(curve, boxes), len(curve), middle(curve).imag * side < -120) == (True, 4, True)


def test_an_edge_threads_its_way_through_staggered_gaps():
    gaps = {150: 70, 300: -70, 450: 70}
    boxes = [Box(complex(x, y + side * 180), 40, 300, 19, 19) for x, y in gaps.items() for side in (1, -1)]
    curve = detour(Detours(NO_ROOM_TO_BOW), boxes)
    assert is_clear(curve, boxes)
    assert max(abs(point.imag) for point in samples(curve, 2)) < 100


def test_two_edges_round_one_box_keep_apart():
    detours, boxes = Detours(NO_ROOM_TO_BOW), [Box(300 + 30j, 40, 100)]
    first, second = detour(detours, boxes), detour(detours, boxes)
    assert (is_clear(first, boxes), is_clear(second, boxes)) == (True, True)
    assert abs(middle(first) - middle(second)) > 5


def test_the_search_ends_where_there_is_no_way():
    assert detour(Detours(NO_ROOM_TO_BOW), [Box(END, 40, 40)]) is None
