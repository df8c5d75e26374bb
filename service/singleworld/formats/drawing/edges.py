"""How an edge looks. Its ends and dashes show its kind, and signs on its line show a dispute or a change."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from singleworld.formats.drawing import figures, typesetting
from singleworld.formats.drawing.figures import DASHED, SIGNS, SMALL, Mark, Outline, Pen, Polygon, Stroke, Text
from singleworld.formats.drawing.geometry import Box, Curve, leaving, middle
from singleworld.formats.drawing.typesetting import LEADING, Run
from singleworld.formats.picture import Emphasis
from singleworld.graph.shapes import EdgeKind

_End: TypeAlias = Literal["tail", "head", "circle"]
_ENDS: dict[EdgeKind, tuple[_End, _End]] = {
    EdgeKind.DIRECTED: ("tail", "head"),
    EdgeKind.BIDIRECTED: ("head", "head"),
    EdgeKind.UNDIRECTED: ("tail", "tail"),
    EdgeKind.CIRCLE_ARROW: ("circle", "head"),
    EdgeKind.CIRCLE_CIRCLE: ("circle", "circle"),
}
_CORES: dict[Emphasis | None, Pen] = {"causal": Pen("paper", 1.4), "both": Pen("path", 1.8)}  # within a double line
_DOTTED = (1.5, 3.0)
_CIRCLE = 3.6  # its radius
_DIAMOND = 9  # from its centre to a corner


class Look(NamedTuple):
    kind: EdgeKind = EdgeKind.DIRECTED
    emphasis: Emphasis | None = None
    label: str = ""
    disputed: bool = False
    hinge: bool = False
    faint: bool = False  # it has an end among the visits that are left out
    planned: bool = False  # from what a plan's rule reads
    compact: bool = False
    in_class: bool = False

    @property
    def is_hidden_cause(self) -> bool:
        """Drawn as a dashed bow. In a MAG or PAG a bidirected edge is an edge like any other."""
        return self.kind is EdgeKind.BIDIRECTED and not self.in_class

    @property
    def is_about_doubt(self) -> bool:
        return self.disputed or self.emphasis in ("settled", "oriented")

    @property
    def pen(self) -> Pen:
        colour = "faint" if self.faint else "disputed" if self.disputed else "fixed" if self.planned else "ink"
        width = 2.6 if self.emphasis not in (None, "removed") else 0.9 if self.compact else 1.1
        dotted = self.emphasis == "removed" and not self.is_hidden_cause
        dashes = _DOTTED if dotted else DASHED if self.planned or self.is_hidden_cause else None
        if self.emphasis in _CORES:
            return Pen("causal", 3.6, dashes)
        return Pen(self.emphasis or colour, width, dashes)


def edge_marks(
    curve: Curve, ends: tuple[Box, Box], look: Look, clear: Callable[[Curve], complex] | None = None
) -> list[Mark]:
    """`clear` finds a point of the curve at which a sign of doubt is on no other edge."""
    pen, tips = look.pen, list[Mark]()
    for box, end in zip(ends, _ENDS[look.kind], strict=True):
        curve = leaving(curve, box if end == "tail" else box.grown(1.5))
        if end != "tail":
            tip, length = curve[0], 2 * _CIRCLE if end == "circle" else (7 if pen.width > 1 else 6) + 1.6 * pen.width
            curve = leaving(curve, figures.disc(tip, length))
            tips.append(_circle(tip, curve[0], pen) if end == "circle" else _head(tip, curve[0], pen))
        curve = curve[::-1]
    marks: list[Mark] = [Stroke(curve, pen), *tips]
    if core := _CORES.get(look.emphasis):
        marks.append(Stroke(curve, core))
    centre, signed = middle(curve), look.emphasis in SIGNS
    if clear and look.is_about_doubt:
        centre = clear(curve)
    if look.disputed:
        marks += _diamond(centre, look.hinge)
    if look.emphasis and signed:
        marks += figures.sign(look.emphasis, _next_to(centre, curve) if look.disputed else centre)
    if look.label:
        lines = typesetting.typeset(look.label)
        height = len(lines) * LEADING
        centre -= (height / 2 + 8 + 4 * look.disputed) * 1j * (signed or look.disputed)
        marks.append(Outline(Box(centre, label_width(look.label), height), Pen(None, fill="paper")))
        marks += figures.lettering(lines, centre, "ink", 1)
    return marks


def label_width(label: str) -> float:
    return max(map(typesetting.width, typesetting.typeset(label))) + 4


def _next_to(diamond: complex, curve: Curve) -> complex:
    """The place of a second sign: on the line if there is room, or else at its left."""
    way = max(curve[0] - diamond, curve[-1] - diamond, key=abs)
    if abs(way) < _DIAMOND + 13:
        left = (curve[-1] - curve[0]) * -1j
        way = left.real if abs(left.real) > 3 else left  # a short arrow between two rows has room only at its sides
    return diamond + (_DIAMOND + 6) * way / (abs(way) or 1)


def _head(tip: complex, base: complex, pen: Pen) -> Mark:
    across = (base - tip) * 0.38j
    return Polygon([tip, base + across, base - across], pen.colour or "ink")


def _circle(tip: complex, base: complex, pen: Pen) -> Mark:
    return Outline(figures.disc((tip + base) / 2, _CIRCLE), Pen(pen.colour, min(pen.width, 1.6), fill="paper"))


def _diamond(centre: complex, hinge: bool) -> list[Mark]:
    """With a question mark. That of a hinge is larger, and filled."""
    rings = [(_DIAMOND + 3, "disputed")] if hinge else [(_DIAMOND, "disputed"), (_DIAMOND - 1.5, "paper")]
    return [
        *(Polygon([centre + size * corner for corner in (1, 1j, -1, -1j)], colour) for size, colour in rings),
        Text([Run("?")], centre + (5j if hinge else 4j), "paper" if hinge else "disputed", 1 if hinge else SMALL),
    ]
