"""One drawing of a picture, which the SVG and TikZ writers only have to spell out."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from math import inf
from typing import NamedTuple

from singleworld.core.budget import Budget, check_time, limits
from singleworld.core.problems import Problem
from singleworld.formats.data_signs import with_data_signs
from singleworld.formats.drawing import figures, paper
from singleworld.formats.drawing.detours import Detours
from singleworld.formats.drawing.edges import Look, edge_marks, label_width
from singleworld.formats.drawing.excerpt import Excerpt
from singleworld.formats.drawing.figures import Mark, Outline, Polygon, Stroke, Text
from singleworld.formats.drawing.geometry import Box, Curve, corners, extremes, frame_of
from singleworld.formats.drawing.gutters import Gutters
from singleworld.formats.drawing.legend import key, legend
from singleworld.formats.drawing.placement import place
from singleworld.formats.drawing.ranking import forwards
from singleworld.formats.drawing.routing import Router, Spots
from singleworld.formats.drawing.timetable import Timetable
from singleworld.formats.drawing.typesetting import LEADING, SIZE, Line, Run, typeset, typeset_list, width
from singleworld.formats.picture import Picture, Symbol, edge_of
from singleworld.graph.shapes import ALL_MARKS, IS_ARROW, IS_SYMMETRIC, Edge, GraphEdge, GraphNode

MOST_EDGES = 1500
_CUT = 5  # between the halves of a split node
_GAP, _ROW_GAP = 46, 24
_SIGN = 18  # more of a gap, for the sign of a dispute
_MARGIN = 10
_PLAIN_CURVE, _MOST_WINDING = 7, 3  # a curve with more points had to wind its way between the nodes
_FEW_ROWS = 5  # with more, a fourth visit would crowd the arrows
_LEEWAY = 1.15  # detours may make a drawing this many times as wide or as tall as its nodes
_WIDEST = 1400  # of a drawing that follows its author's positions


class Drawing(NamedTuple):
    frame: Box
    edges: dict[Edge, list[Mark]]
    nodes: dict[str, list[Mark]]  # both halves of a split node, under the id of the random one
    boxes: dict[str, Box]  # of each node and half
    backdrop: list[Mark]  # headings, shading and the legend, which lie under the rest
    picture: Picture  # what was drawn: of one with series, an excerpt


def draw(picture: Picture, room: float | None = None) -> Drawing:
    """With `room`, a picture with no series is packed into rows about that wide, and runs down the page."""
    with Budget():
        picture = with_data_signs(picture)
        if not (series := {node["series"] for node in picture.document["nodes"] if "series" in node}):
            check_size(picture, "")
            return _Layout(picture, None, room).drawing()
        # By default, as many visits as can be read across a page.
        for room in (4, 3, 2) if len(series) <= _FEW_ROWS and not picture.halves else (3, 2):
            excerpt = Excerpt(picture, room)
            check_size(excerpt.picture, "Choose fewer visits in `window`. ")
            drawing = _Layout(excerpt.picture, excerpt).drawing()
            if picture.window or _is_legible(drawing):
                break
        return drawing


def _is_legible(drawing: Drawing) -> bool:
    winding = sum(
        isinstance(it, Stroke) and len(it.curve) > _PLAIN_CURVE for marks in drawing.edges.values() for it in marks
    )
    return paper.fits(drawing.frame) and winding <= _MOST_WINDING


def check_size(picture: Picture, hint: str) -> None:
    if len(picture.document["nodes"]) - len(picture.halves) > (most := limits().max_drawn_nodes):
        raise Problem(
            "too-large",
            f"A drawing holds at most {most:,} variables. {hint}Ask for `dot` and lay it out yourself, or raise "
            "SINGLEWORLD_MAX_DRAWN_NODES.",
        )
    if (count := len(picture.document["edges"])) > MOST_EDGES:
        raise Problem(
            "too-large",
            f"A drawing holds at most {MOST_EDGES:,} edges, and this one has {count:,}. {hint}"
            "Draw a part of the graph, or use `format=dot` and lay it out yourself.",
        )


class _Layout:
    def __init__(self, picture: Picture, excerpt: Excerpt | None, room: float | None = None) -> None:
        self.picture, self.excerpt, self.room = picture, excerpt, room
        self.is_compact = bool(excerpt or room)
        self.marked = {mark: {*picture.document.get(mark, [])} for mark in ALL_MARKS}
        self.nodes = {node["id"]: node for node in picture.document["nodes"]}
        self.fixed = {*picture.halves.values()}
        self.roles = {id_: self._roles(node) for id_, node in self.nodes.items()}
        self.looks = {edge_of(edge): self._look(edge) for edge in picture.document["edges"]}
        self.gap = _GAP + max((label_width(it.label) for it in self.looks.values() if it.label), default=0)
        if room:
            self.gap = _ROW_GAP + LEADING * any(it.label for it in self.looks.values())
        self.gap += _SIGN / (2 if room else 1) * any(it.disputed for it in self.looks.values())
        self.lines = {id_: self._lines(node) + self._tag(id_) for id_, node in self.nodes.items()}
        self.wholes = {id_: self._parts(id_) for id_ in self.nodes if id_ not in self.fixed}
        self.sizes = {id_: frame_of(corners(parts.values())) for id_, parts in self.wholes.items()}

    def _look(self, record: GraphEdge) -> Look:
        edge, picture = edge_of(record), self.picture
        return Look(
            edge[2],
            picture.edge_emphasis.get(edge),
            record.get("label", ""),
            disputed=bool(record.get("disputed")),
            hinge=edge in picture.hinges,
            faint="gap" in self.roles[edge[0]] | self.roles[edge[1]],
            planned=edge in picture.dashed,
            compact=self.is_compact,
            in_class=picture.is_in_class(edge),
        )

    def _lines(self, node: GraphNode) -> list[Line]:
        check_time()
        id_, excerpt = node["id"], self.excerpt
        if excerpt and id_ in excerpt.ellipses:
            series = excerpt.cells[id_].series
            named = any(cell.series == series for it, cell in excerpt.cells.items() if it not in excerpt.ellipses)
            return [[Run("· · ·")]] if named else typeset(Symbol(series, "..."))
        if excerpt and id_ in excerpt.shared:
            return typeset_list(excerpt.shared[id_])
        if symbols := self.picture.symbols.get(id_):
            return typeset(symbols[0], symbols[1:], bool(self.room))
        if "series" in node:
            return typeset(Symbol(node.get("label") or node["series"], str(node["time"])))
        variable, under = self.picture.variables.get(id_, (id_, ()))
        return typeset(id_ if id_ in self.fixed else node.get("label") or variable, under, bool(self.room))

    def _tag(self, id_: str) -> list[Line]:
        return [[Run(tag, lowered=True)]] if (tag := self.picture.tags.get(id_)) else []

    def _roles(self, node: GraphNode) -> set[str]:
        if self.excerpt and node["id"] in self.excerpt.ellipses:
            return {"gap"}
        if self.excerpt and node["id"] in self.excerpt.row_ends:
            return {"row end"}
        if node["id"] in self.fixed:
            return {"fixed"}
        roles: set[str] = {mark for mark, names in self.marked.items() if node["id"] in names}
        roles.update(self.picture.roles.get(node["id"], ()))
        if node.get("latent"):
            roles.add("latent")
        return roles - {"treatments"} | {"random"} if node["id"] in self.picture.halves else roles

    def _parts(self, id_: str) -> dict[str, Box]:
        """A node or its two halves, centred on the origin."""
        box = figures.node_box(self.lines[id_], self.roles[id_], self.is_compact)
        if (fixed := self.picture.halves.get(id_)) is None:
            return {id_: box}
        other = figures.node_box(self.lines[fixed], self.roles[fixed], self.is_compact)
        height = max(box.height, other.height)
        return {
            id_: box._replace(centre=complex(-(other.width + _CUT) / 2), height=height),
            fixed: other._replace(centre=complex((box.width + _CUT) / 2), height=height),
        }

    def drawing(self) -> Drawing:
        table = self.excerpt and Timetable(self.excerpt, self.sizes, self.roles)
        boxes, curves = self._in_columns(table) if table else self._as_authored() or self._in_ranks()
        emphasis = self.picture.node_emphasis.get
        reach = {id_: figures.reach(box, self.roles[id_], emphasis(id_)) for id_, box in boxes.items()}
        edges, looks = {}, self.looks
        has_signs = any(it.is_about_doubt for it in looks.values())
        spots = Spots(curves, reach.values()) if has_signs else Spots({}, ())
        # Disputed and emphasised edges come last, so they lie on top.
        for edge in sorted(curves, key=lambda it: (looks[it].disputed, bool(looks[it].emphasis), not looks[it].faint)):
            check_time()
            ends = reach[edge[0]], reach[edge[1]]
            edges[edge] = edge_marks(curves[edge], ends, looks[edge], partial(spots.clearest, edge))
        nodes = {
            whole: [
                mark
                for id_ in parts
                for mark in figures.node_marks(boxes[id_], self.lines[id_], self.roles[id_], emphasis(id_))
            ]
            for whole, parts in self.wholes.items()
            if "row end" not in self.roles[whole]
        }
        body = frame_of([point for marks in (*edges.values(), *nodes.values()) for point in _extent(marks)])
        backdrop = [*table.backdrop(body.corners()[0].imag)] if table else []
        backdrop += self._legend(frame_of([*body.corners(), *_extent(backdrop, lettering=True)]))
        frame = frame_of([*body.corners(), *_extent(backdrop, lettering=True)]).grown(_MARGIN)
        return Drawing(frame, edges, nodes, boxes, backdrop, self.picture)

    def _legend(self, frame: Box) -> Iterator[Mark]:
        roles = {role for roles in self.roles.values() for role in roles}
        roles.update(["tagged"] * bool(self.picture.tags))
        roles.update(it for id_, it in self.picture.node_emphasis.items() if id_ in self.nodes)
        return legend(key(roles, self.looks.values()) if self.picture.has_legend else {}, self.picture.notes, frame)

    def _in_columns(self, table: Timetable) -> tuple[dict[str, Box], dict[Edge, Curve]]:
        router = Router(self._boxes(table.centres), self.picture.halves, clearance=4)
        return dict(router.boxes), router.route_all(self.looks, table.sweeps(router.boxes))

    def _boxes(self, centres: Mapping[str, complex]) -> dict[str, Box]:
        return {id_: box.moved(centres[whole]) for whole, parts in self.wholes.items() for id_, box in parts.items()}

    def _as_authored(self) -> tuple[dict[str, Box], dict[Edge, Curve]] | None:
        """The author's positions, scaled until the nodes stand apart, if that gives a clean picture."""
        if self.room or not self.wholes or not all("pos" in self.nodes[id_] for id_ in self.wholes):
            return None
        spots = {id_: complex(*self.nodes[id_]["pos"]) for id_ in self.wholes}
        scale = 0.0
        for one, other in combinations(spots, 2):
            step, first, second = spots[one] - spots[other], self.sizes[one], self.sizes[other]
            apart = max(
                abs(step.real) / ((first.width + second.width) / 2 + self.gap),
                abs(step.imag) / ((first.height + second.height) / 2 + _GAP * 0.7),
            )
            if not apart:
                return None
            scale = max(scale, 1 / apart)
        origin = next(iter(spots.values()))
        centres = {id_: (spot - origin) * scale for id_, spot in spots.items()}
        if not all(abs(centre.real) + abs(centre.imag) <= _WIDEST for centre in centres.values()):
            return None
        router = Router(self._boxes(centres), self.picture.halves)
        curves = router.route_all(self.looks)
        return (dict(router.boxes), curves) if router.clean else None

    def _in_ranks(self) -> tuple[dict[str, Box], dict[Edge, Curve]]:
        numbers = {id_: number for number, parts in enumerate(self.wholes.values()) for id_ in parts}
        arrows = self._ranked(numbers)
        centres, found = place(
            [complex(box.width + 8, box.height + 8) for box in self.sizes.values()],
            [(tail, head) for tail, head in arrows.values() if tail != head],
            {numbers[id_] for id_ in self.picture.halves},
            self.gap,
            self.room,
        )
        boxes = self._boxes(dict(zip(self.wholes, centres, strict=True)))
        routes = {
            edge: found[pair][-1][:] if pair[0] == numbers[edge[0]] else found[pair][0][::-1]
            for edge, pair in arrows.items()
            # Graphviz ends an arrow at the random half, which is not where a dashed one belongs.
            if pair in found and edge[1] not in self.fixed
        }
        if self.room:  # Graphviz aims at the middle of a split node, and an arrow belongs to one half
            aside = {id_: box.centre for parts in self.wholes.values() for id_, box in parts.items()}
            for (tail, head, _), curve in routes.items():
                curve[0], curve[-1] = curve[0] + aside[tail], curve[-1] + aside[head]
        detours = Detours(self._leeway(frame_of(corners(boxes.values()))))
        gutters = None if self.room else Gutters(map(Box.moved, self.sizes.values(), centres))
        router = Router(boxes, self.picture.halves, 4 if self.room else 8, detours, routes, gutters)
        return boxes, router.route_all(self.looks)

    def _leeway(self, frame: Box) -> Box:
        widest = paper.WIDTH - 2 * _MARGIN if self.room else inf
        return Box(frame.centre, min(frame.width * _LEEWAY, widest), frame.height * _LEEWAY)

    def _ranked(self, numbers: Mapping[str, int]) -> dict[Edge, tuple[int, int]]:
        """The edges that decide the ranks, each from its left end to its right."""
        pairs = {it: (numbers[it[0]], numbers[it[1]]) for it, look in self.looks.items() if not look.is_hidden_cause}
        firm = {it: pair for it, pair in pairs.items() if IS_ARROW[it[2]] and not self.looks[it].disputed}
        leaning = [it for it in pairs if it not in firm and not IS_SYMMETRIC[it[2]]]
        level = [it for it in pairs if IS_SYMMETRIC[it[2]]]
        turned = forwards(firm.values(), [pairs[it] for it in leaning], [pairs[it] for it in level])
        return firm | dict(zip(leaning + level, turned, strict=True))


def _extent(marks: list[Mark], lettering: bool = False) -> Iterator[complex]:
    for mark in marks:
        if isinstance(mark, Outline):
            yield from mark.box.corners()
        elif isinstance(mark, Stroke):
            yield from extremes(mark.curve)
        elif isinstance(mark, Polygon):
            yield from mark.corners
        elif isinstance(mark, Text) and lettering:
            start = mark.baseline - width(mark.line) / 2 * mark.centred
            yield from (start - 0.8j * SIZE, start + width(mark.line) + 0.2j * SIZE)
