"""The shortcuts of the geometry, against walking along each curve in tiny steps."""

import random

import pytest

from singleworld.formats.drawing.geometry import Box, arc, extremes, leaving, samples
from singleworld.formats.drawing.obstacles import Obstacles, obstacle


def point(rng, reach=300):
    return complex(rng.uniform(-reach, reach), rng.uniform(-reach, reach))


def box(rng, centre):
    return Box(centre, rng.uniform(38, 160), rng.uniform(38, 60), rng.choice([0, 19]), rng.choice([0, 19]))


def curves(rng):
    for _ in range(60):
        start, end = point(rng), point(rng)
        yield arc(start, end, 0, 0)
        yield arc(start, end, rng.uniform(-140, 140), rng.uniform(-140, 140))
        yield [point(rng) for _ in range(7)]
        yield [start, point(rng), point(rng), start]


def test_a_curve_hits_the_boxes_that_it_enters_and_no_others():
    rng, seen = random.Random(0), set()
    for curve in curves(rng):
        walk = [*samples(curve, 3)]
        for it in (box(rng, rng.choice(walk) + point(rng, 90)) for _ in range(3)):
            if abs(nearest := min(map(it.distance, walk))) > 4:
                assert any(Obstacles([obstacle(it)]).hits(curve)) == (nearest < 0)
                seen.add(nearest < 0)
    assert seen == {True, False}


def test_the_clearest_curve_enters_the_fewest_boxes():
    boxes = [Box(at, 40, 40) for at in (200 + 0j, 300 + 0j, 400 + 0j, 300 + 150j, 300 - 150j)]
    straight, left, right = (arc(0j, 600 + 0j, bow, bow) for bow in (0, 200, -200))
    assert Obstacles(map(obstacle, boxes)).clearest([straight, left, right]) == left


def test_the_extremes_have_the_frame_of_the_whole_curve():
    def frame(points):
        xs, ys = zip(*((it.real, it.imag) for it in points), strict=True)
        return min(xs), max(xs), min(ys), max(ys)

    for curve in curves(random.Random(1)):
        assert frame(extremes(curve)) == pytest.approx(frame(samples(curve, 3)), abs=0.1)


def test_what_leaves_a_box_starts_on_its_outline():
    rng = random.Random(2)
    for curve in curves(rng):
        if not (it := box(rng, curve[0])).holds(curve[-1]):
            rest = leaving(curve, it)
            assert (it.grown(0.1).holds(rest[0]), it.grown(-0.1).holds(rest[0]), rest[-1]) == (True, False, curve[-1])
