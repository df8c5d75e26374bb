"""SVG that can be inlined under a strict content security policy: no styles, scripts, links or ids."""

from functools import cache

from singleworld.formats.drawing.figures import COLOURS, RARE_COLOURS, Mark, Outline, Pen, Polygon, Stroke, Text
from singleworld.formats.drawing.geometry import Box
from singleworld.formats.drawing.layout import Drawing, draw
from singleworld.formats.drawing.sheets import sheets
from singleworld.formats.drawing.typesetting import INDEX_SCALE, SIZE, printable, xml_text
from singleworld.formats.picture import Picture, edge_of

_FONTS = "'Times New Roman', Times, 'Liberation Serif', 'Nimbus Roman', serif"
_DROP = 3.5  # of an index below the baseline


def write(picture: Picture) -> str:
    return _svg(draw(picture))


def printed(picture: Picture) -> list[str]:
    return [*map(_svg, sheets(picture))]


def _svg(drawing: Drawing) -> str:
    frame, edges, nodes, _, backdrop, picture = drawing
    corner, _ = frame.corners()
    size = f'width="{frame.width:.1f}" height="{frame.height:.1f}"'
    description = " ".join([picture.description or f"{len(nodes)} variables and {len(edges)} edges.", *picture.notes])
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {size} '
        f'viewBox="{_points(corner, complex(frame.width, frame.height))}" '
        f'font-family="{_FONTS}" font-size="{SIZE:g}" text-anchor="middle">',
        f"<title>{xml_text(printable(picture.title))}</title>",
        f"<desc>{xml_text(printable(description))}</desc>",
        f'<rect x="{corner.real:.1f}" y="{corner.imag:.1f}" {size} fill="{_colour("paper")}"/>',
    ]
    if backdrop:
        lines.append(_group("backdrop", {}, backdrop))
    disputed = {edge_of(it): it["disputed"] for it in picture.document["edges"] if it.get("disputed")}
    for edge, marks in edges.items():
        facts = {"source": edge[0], "target": edge[1], "kind": edge[2], "emphasis": picture.edge_emphasis.get(edge)}
        tooltip = ""
        if note := disputed.get(edge):
            facts["disputed"] = "hinge" if edge in picture.hinges else "true"
            tooltip = "Disputed" if note is True else f"Disputed: {note}"
        lines.append(_group("edge", facts, marks, tooltip))
    for id_, marks in nodes.items():
        variable, _ = picture.variables.get(id_, (id_, ()))
        lines.append(_group("node", {"variable": variable, "emphasis": picture.node_emphasis.get(id_)}, marks))
    return "\n".join([*lines, "</svg>", ""])


def _group(kind: str, facts: dict[str, str | None], marks: list[Mark], tooltip: str = "") -> str:
    data = "".join(f' data-{key}="{xml_text(value)}"' for key, value in facts.items() if value)
    title = tooltip and f"<title>{xml_text(printable(tooltip))}</title>"
    return f'<g class="{kind}"{data}>{title}{"".join(map(_mark, marks))}</g>'


def _mark(mark: Mark) -> str:
    match mark:
        case Outline(box, pen):
            return f'<path d="{_outline(box)}" {_pen(pen)}/>'
        case Stroke(curve, pen):
            return f'<path d="M{_points(curve[0])}C{_points(*curve[1:])}" {_pen(pen)}/>'
        case Polygon(corners, colour):
            return f'<polygon points="{_points(*corners)}" fill="{_colour(colour)}"/>'
        case Text():
            return _line(mark)


def _outline(box: Box) -> str:
    start, end = box.corners()
    left, right = box.left, box.right

    def turn(radius: float, by: complex) -> str:
        return f"a{radius:g} {radius:g} 0 0 1 {_points(by * radius)}" if radius else ""

    return (
        f"M{_points(start + left)}H{end.real - right:.1f}{turn(right, 1 + 1j)}V{end.imag - right:.1f}"
        f"{turn(right, -1 + 1j)}H{start.real + left:.1f}{turn(left, -1 - 1j)}V{start.imag + left:.1f}"
        f"{turn(left, 1 - 1j)}Z"
    )


def _line(text: Text) -> str:
    spans, lowered = [], False
    for run in text.line:
        looks = ' font-style="italic"' * run.italic + ' text-decoration="overline"' * run.barred
        if run.lowered:
            looks += f' font-size="{SIZE * INDEX_SCALE * text.scale:g}"'
        if run.lowered != lowered:  # Firefox has no baseline-shift
            looks += f' dy="{_DROP if run.lowered else -_DROP}"'
        lowered = run.lowered
        spans.append(f"<tspan{looks}>{xml_text(run.text)}</tspan>" if looks else xml_text(run.text))
    size = f' font-size="{SIZE * text.scale:g}"' * (text.scale != 1) + ' text-anchor="start"' * (not text.centred)
    place = f'x="{text.baseline.real:.1f}" y="{text.baseline.imag:.1f}"'
    return f'<text {place} fill="{_colour(text.colour)}"{size}>{"".join(spans)}</text>'


@cache
def _pen(pen: Pen) -> str:
    dashes = f' stroke-dasharray="{pen.dashes[0]:g} {pen.dashes[1]:g}"' if pen.dashes else ""
    return f'fill="{_colour(pen.fill)}" stroke="{_colour(pen.colour)}" stroke-width="{pen.width:g}"{dashes}'


def _colour(name: str | None) -> str:
    return f"#{COLOURS.get(name) or RARE_COLOURS[name]}" if name else "none"


def _points(*points: complex) -> str:
    return " ".join([f"{point.real:.1f} {point.imag:.1f}" for point in points])
