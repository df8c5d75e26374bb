"""A picture on printed pages: as it is if that fits, or else packed down the page, or else in parts."""

from collections.abc import Iterator, Sequence

from singleworld.core.budget import Budget
from singleworld.core.shapes import replace
from singleworld.formats.data_signs import with_data_signs
from singleworld.formats.drawing import paper
from singleworld.formats.drawing.layout import Drawing, check_size, draw
from singleworld.formats.drawing.ranking import rows
from singleworld.formats.picture import Picture
from singleworld.graph.shapes import IS_ARROW, GraphEdge

_MOST_LOOSE = 30  # with more variables, a drawing that is not packed is too large unless its author placed them
_MOST_PACKED = 50  # variables on one page
_MOST_PARTED = 300  # pairs of joined variables; more would take dozens of pages, and too long
_PART = "This is one part of the graph. Each edge is in one part, and a variable may be in several."

_Bundle = tuple[str, str]  # the edges between two variables or series, or twice one that has none


def sheets(picture: Picture) -> list[Drawing]:
    """A `window` is the reader's own choice of size."""
    with Budget():
        if picture.window:
            return [draw(picture)]
        parts = _Parts(picture)
        if len(parts.bundles) > _MOST_PARTED:
            return [draw(picture)]
        if not parts.has_series:
            check_size(parts.picture, "")
        return [*parts.drawn(parts.bundles)]


class _Parts:
    def __init__(self, picture: Picture) -> None:
        self.whole = picture
        self.picture = picture = with_data_signs(picture)  # a part may lack what a note names
        nodes = picture.document["nodes"]
        self.has_series = any("series" in it for it in nodes)
        self.rows = {it["id"]: it.get("series", it["id"]) for it in nodes}
        self.rows |= {fixed: self.rows[random] for random, fixed in picture.halves.items()}
        joined = dict.fromkeys(map(self._bundle, picture.document["edges"]))
        alone = {*self.rows.values()}.difference(*joined)
        names = [*dict.fromkeys(self.rows.values())]
        numbers = {name: number for number, name in enumerate(names)}
        arrows = {self._bundle(it) for it in picture.document["edges"] if IS_ARROW[it["kind"]]}
        pairs = [(numbers[one], numbers[other]) for one, other in arrows if one != other]
        order = {names[it]: at for at, row in enumerate(rows([0] * len(names), pairs, float("inf"))) for it in row}
        # By their effects, from the first, so that the causes of a variable stay together.
        self.bundles = sorted([*joined, *((it, it) for it in alone)], key=lambda it: (order[it[1]], it[::-1]))

    def _bundle(self, edge: GraphEdge) -> _Bundle:
        return self.rows[edge["source"]], self.rows[edge["target"]]

    def drawn(self, bundles: Sequence[_Bundle]) -> Iterator[Drawing]:
        if len({name for bundle in bundles for name in bundle}) <= _MOST_PACKED:
            for drawing in self._tries(self._part(bundles)):
                if paper.fits(drawing.frame) or len(bundles) <= 1:
                    yield drawing
                    return
        # The causes of a variable are parted only when they fill a page by themselves.
        cuts = [at for at in range(1, len(bundles)) if bundles[at - 1][1] != bundles[at][1]]
        cut = min(cuts or [len(bundles) // 2], key=lambda at: abs(2 * at - len(bundles)))
        yield from self.drawn(bundles[:cut])
        yield from self.drawn(bundles[cut:])

    def _tries(self, part: Picture) -> Iterator[Drawing]:
        nodes = part.document["nodes"]
        is_placed = all("pos" in it for it in nodes)
        if self.has_series or (part is self.whole and (len(nodes) <= _MOST_LOOSE or is_placed)):
            yield draw(part)
        if not any("series" in it for it in nodes):
            # Graphviz leaves gaps in a row, so a second try asks for less.
            yield from (draw(part, paper.WIDTH * share) for share in (0.94, 0.8))

    def _part(self, bundles: Sequence[_Bundle]) -> Picture:
        if len(bundles) == len(self.bundles):
            return self.whole
        chosen, shown = {*bundles}, {name for bundle in bundles for name in bundle}
        document = self.picture.document.copy()
        document["edges"] = [it for it in document["edges"] if self._bundle(it) in chosen]
        document["nodes"] = [it.copy() for it in document["nodes"] if self.rows[it["id"]] in shown]
        for node in document["nodes"]:
            node.pop("missing", None)
        halves = {random: fixed for random, fixed in self.picture.halves.items() if self.rows[random] in shown}
        return replace(self.picture, document=document, halves=halves, sources=(), notes=[*self.picture.notes, _PART])
