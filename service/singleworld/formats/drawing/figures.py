"""How a node looks, in marks that SVG and TikZ both draw. Colour never speaks alone."""

from collections.abc import Collection
from typing import NamedTuple, TypeAlias

from singleworld.formats.drawing import typesetting
from singleworld.formats.drawing.geometry import Box, Curve, arc
from singleworld.formats.drawing.typesetting import LEADING, Line, Run
from singleworld.formats.picture import OF_PATHS, Emphasis

COLOURS = {
    "ink": "1F2328",
    "paper": "FFFFFF",
    "fixed": "B3261E",
    "fixedfill": "FDECEA",
    "treatmentfill": "E6F4EA",
    "outcomefill": "E7F0FB",
    "adjustfill": "EEEEEE",
    "eventfill": "FFF6DD",
    "band": "F2F4F6",
    "faint": "8C959F",
    "path": "C25400",
    "added": "1A7F37",
    "removed": "B3261E",
}
# TikZ declares these only where they are used.
RARE_COLOURS = {"disputed": "7B2FA8", **dict.fromkeys(["causal", "opened", "settled", "oriented", "recast"], "0B5CAD")}
SIGNS = {"added": "+", "removed": "×", "opened": "!", "settled": "=", "oriented": "Δ", "recast": "≠"}
DASHED = (5.0, 3.5)
SMALL = 0.8
_FILLS = {
    "fixed": "fixedfill",
    "treatments": "treatmentfill",
    "outcomes": "outcomefill",
    "censoring": "eventfill",
    "competing": "eventfill",
    "adjust": "adjustfill",
}
_STROKES = {"competing": [(-6j, 6j), (-3.5 - 2j, 3.5 - 2j)], "indicator": [(-4, -1 + 4.3j), (-1.6 + 4.3j, 4 - 5j)]}
_BADGED = ("treatments", "randomized", "censoring", "competing", "missing", "indicator")


class Pen(NamedTuple):
    colour: str | None = "ink"
    width: float = 1.1
    dashes: tuple[float, float] | None = None
    fill: str | None = None


class Outline(NamedTuple):
    box: Box
    pen: Pen


class Stroke(NamedTuple):
    curve: Curve
    pen: Pen


class Polygon(NamedTuple):
    corners: list[complex]
    colour: str


class Text(NamedTuple):
    line: Line
    baseline: complex  # its middle, or if it is not centred its start
    colour: str = "ink"
    scale: float = 1
    centred: bool = True


Mark: TypeAlias = Outline | Stroke | Polygon | Text


def node_box(lines: list[Line], roles: Collection[str], compact: bool = False) -> Box:
    """A circle, stretched to hold its text. The halves of a split node are cut square where they meet."""
    if "row end" in roles:
        return Box(0j, 2, 2)
    if "gap" in roles:
        return Box(0j, typesetting.width(lines[0]) + 10, LEADING * len(lines), 9, 9)
    if "differs" in roles:
        return Box(0j, max(typesetting.width(lines[0]) + 10, 22), 22)
    height = (10 if compact else 20) + LEADING * len(lines)
    padding = (19 if {"random", "fixed"} & {*roles} else 24) - 5 * compact + 6 * (len(lines) > 1)
    padding += (12 + 4 * compact) * sum(role in roles for role in _BADGED)
    width = max(max(map(typesetting.width, lines)) + padding, 32 if {"random", "fixed"} & {*roles} else 38)
    radius = 0 if "adjust" in roles else 14 if compact else 19
    return Box(0j, width, height, 0 if "fixed" in roles else radius, 0 if "random" in roles else radius)


def reach(box: Box, roles: Collection[str], emphasis: Emphasis | None) -> Box:
    """A node with all that is drawn round it."""
    return box.grown(3 * ("selected" in roles) + 0.5 * bool(emphasis))


def node_marks(box: Box, lines: list[Line], roles: Collection[str], emphasis: Emphasis | None) -> list[Mark]:
    if "gap" in roles:
        return lettering(lines, box.centre, emphasis or "ink", 1)
    if "differs" in roles:
        return [Outline(box, Pen(fill="ink")), *lettering(lines, box.centre, "paper", 1)]
    ink = "fixed" if "fixed" in roles else "ink"
    pen = Pen(
        emphasis or ink,
        1.1 + 1.3 * ("outcomes" in roles) + 0.6 * (emphasis in OF_PATHS),
        DASHED if "latent" in roles else None,
        next((fill for role, fill in _FILLS.items() if role in roles), "paper"),
    )
    marks: list[Mark] = [Outline(box, pen)]
    if "selected" in roles:
        marks.insert(0, Outline(box.grown(3.2), pen._replace(width=1.1, fill="paper")))
    centre = box.centre + (box.left - box.right) / 12
    for number, role in enumerate(role for role in _BADGED if role in roles):
        marks += _badge(role, box.centre - box.width / 2 + 12 * (number + 1))
        centre += 6
    marks += lettering(lines, centre, ink, 1)
    if emphasis in SIGNS:
        marks += sign(emphasis, box.centre - box.height / 2 * 1j - 2j)
    return marks


def _badge(role: str, at: complex) -> list[Mark]:
    """A triangle for a treatment, a ring for censoring and a dagger for a competing event.

    A die is for what was randomized, a half-filled disc for what is partly recorded, and a tick for its indicator.
    """
    if role == "treatments":
        return [Polygon([at + 4, at - 3 - 4j, at - 3 + 4j], "ink")]
    if role == "censoring":
        return [Outline(disc(at, 3.5), Pen(fill="paper"))]
    if role == "randomized":
        pips = (Outline(disc(at + step * (2.4 - 2.4j), 1), Pen(None, fill="ink")) for step in (-1, 0, 1))
        return [Outline(Box(at, 10, 10, 1.5, 1.5), Pen(width=0.9, fill="paper")), *pips]
    if role == "missing":
        half = [at + 4.5j * 1j ** (step / 6) for step in range(13)]
        return [Outline(disc(at, 4.5), Pen(fill="paper")), Polygon(half, "ink")]
    return [Stroke(arc(at + start, at + end, 0, 0), Pen(width=1.3)) for start, end in _STROKES[role]]


def lettering(lines: list[Line], centre: complex, colour: str, scale: float) -> list[Mark]:
    first = 4.6 - LEADING * (len(lines) - 1) / 2
    return [Text(line, centre + (first + row * LEADING) * scale * 1j, colour, scale) for row, line in enumerate(lines)]


def sign(emphasis: str, centre: complex) -> list[Mark]:
    ring = Outline(disc(centre, 6.5), Pen(emphasis, fill="paper"))
    return [ring, Text([Run(SIGNS[emphasis])], centre + 4j, emphasis, SMALL)]


def disc(centre: complex, radius: float) -> Box:
    return Box(centre, 2 * radius, 2 * radius, radius, radius)
