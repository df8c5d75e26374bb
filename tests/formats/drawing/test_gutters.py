import pytest

from singleworld.formats.drawing.geometry import Box, samples
from singleworld.formats.drawing.gutters import Gutters


def rank(x, rows=range(8)):
    return [Box(complex(x, 68 * row), 46, 38, 19, 19) for row in rows]


@pytest.mark.parametrize(("start", "end"), [(0j, 100 + 476j), (476j, 100 + 0j), (100 + 476j, 0j)])
def test_a_steep_arrow_keeps_to_the_gutter(start, end):
    boxes = rank(0) + rank(100)
    curves = [*Gutters(boxes).across(start, end)]
    others = [box for box in boxes if box.centre not in (start, end)]
    assert [(curve[0], curve[-1]) for curve in curves] == [(start, end)] * 3
    assert min(box.distance(point) for curve in curves for point in samples(curve, 2) for box in others) > 6


@pytest.mark.parametrize(
    ("boxes", "end"),
    [
        (rank(0) + rank(100), 100 + 136j),
        (rank(0) + rank(100, [7]), 100 + 476j),
        (rank(0) + rank(100) + rank(200), 200 + 476j),
    ],
    ids=["not steep", "room to bow", "a rank between"],
)
def test_other_arrows_are_left_to_the_bows(boxes, end):
    assert [*Gutters(boxes).across(0j, end)] == []
