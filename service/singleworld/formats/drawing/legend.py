"""The key and the notes under a figure."""

from collections.abc import Collection, Iterator, Mapping

from singleworld.formats.drawing import figures
from singleworld.formats.drawing.edges import Look, edge_marks
from singleworld.formats.drawing.figures import Mark, Pen, Stroke, Text
from singleworld.formats.drawing.geometry import Box, arc
from singleworld.formats.drawing.typesetting import LEADING, Run, printable, width
from singleworld.formats.picture import Emphasis
from singleworld.graph.shapes import EdgeKind

_NARROWEST = 420
_SHAPES = {
    "treatments": "treatment",
    "outcomes": "outcome",
    "random": "treatment as it would arise",
    "fixed": "treatment as it is set",
    "censoring": "censoring",
    "competing": "competing event",
    "adjust": "adjusted for",
    "selected": "selected on",
    "latent": "unmeasured",
    "missing": "partly recorded",
    "indicator": "indicator: 1 where recorded",
    "randomized": "randomized in a source",
    "differs": "may differ in these sources",
    "tagged": "measured in these sources",
    "added": "variable added",
    "removed": "variable removed",
    "recast": "role changed",
}
_CHANGES: dict[Emphasis, str] = {
    "added": "added",
    "removed": "removed",
    "opened": "now disputed",
    "settled": "settled as present",
    "oriented": "newly oriented",
}
_NODE_CHANGES: tuple[Emphasis, ...] = ("added", "removed", "recast")
_SAMPLE, _EDGE_SAMPLE = 30, 60
_SLACK = 1.2  # a reader who lacks Times may get a face that is this much wider


def _edge_entries(looks: Collection[Look]) -> dict[str, Look]:
    kinds, emphases = {it.kind for it in looks}, {it.emphasis for it in looks}
    entries = {}
    if EdgeKind.DIRECTED in kinds:
        entries["from cause to effect"] = Look()
    if any(it.is_hidden_cause for it in looks):
        entries["hidden common cause"] = Look(EdgeKind.BIDIRECTED)
    if any(it.planned for it in looks):
        entries["read by the plan's rule"] = Look(planned=True)
    if EdgeKind.UNDIRECTED in kinds:
        entries["direction unknown"] = Look(EdgeKind.UNDIRECTED)
    if kinds & {EdgeKind.CIRCLE_ARROW, EdgeKind.CIRCLE_CIRCLE}:
        entries["circle: arrowhead or tail"] = Look(EdgeKind.CIRCLE_ARROW)
    if any(it.in_class and it.kind is EdgeKind.BIDIRECTED for it in looks):
        entries["neither causes the other"] = Look(EdgeKind.BIDIRECTED, in_class=True)
    if any(it.disputed and not it.hinge for it in looks):
        entries["disputed: may be absent"] = Look(disputed=True)
    if any(it.hinge for it in looks):
        entries["disputed, and the verdict hinges on it"] = Look(disputed=True, hinge=True)
    return entries | {
        words: Look(emphasis=it, disputed=it == "opened") for it, words in _CHANGES.items() if it in emphases
    }


def key(roles: Collection[str], looks: Collection[Look]) -> dict[str, str | Look]:
    """The words for each sign in use. `roles` are those of the nodes, with their emphases."""
    entries: dict[str, str | Look] = {words: role for role, words in _SHAPES.items() if role in roles}
    emphases = {it.emphasis for it in looks}
    if is_causal := bool(emphases & {"causal", "both"}):
        entries["causal path that meets an adjusted variable"] = Look(emphasis="causal")
    if emphases & {"path", "both"}:
        entries["other " * is_causal + "path behind the verdict"] = "path"
    if "both" in emphases:
        entries["on both paths"] = Look(emphasis="both")
    return entries | _edge_entries(looks)


def legend(entries: Mapping[str, str | Look], notes: Collection[str], frame: Box) -> Iterator[Mark]:
    """Under `frame`."""
    (corner, end), room = frame.corners(), max(frame.width, _NARROWEST)
    x, y = 0.0, end.imag + 28
    for words, shown in entries.items():
        sample = _EDGE_SAMPLE if isinstance(shown, Look) else _SAMPLE
        breadth = sample + 6 + width([Run(words)]) * _SLACK
        if x and x + breadth > room:
            x, y = 0, y + 28
        start = complex(corner.real + x, y)
        if isinstance(shown, Look):
            ends = Box(start, 0, 0), Box(start + sample, 0, 0)
            yield from edge_marks(arc(start, start + sample, 0, 0), ends, shown)
        elif shown == "path":
            yield Stroke(arc(start, start + _SAMPLE, 0, 0), Pen("path", 2.6))
        elif shown == "differs":
            yield from figures.node_marks(Box(start + _SAMPLE - 9, 18, 18), [[Run("1")]], {shown}, None)
        else:
            left, right = (0 if shown in ("adjust", cut) else 9 for cut in ("fixed", "random"))
            emphasis = next((it for it in _NODE_CHANGES if it == shown), None)
            yield from figures.node_marks(Box(start + _SAMPLE / 2, _SAMPLE, 18, left, right), [], {shown}, emphasis)
            if shown == "tagged":
                yield Text([Run("1", lowered=True)], start + _SAMPLE / 2 + 1j)
        yield Text([Run(words)], start + sample + 6 + 4.6j, centred=False)
        x += breadth + 12
    y += 30 if entries else 0
    for number, line in enumerate(_filled(printable(" ".join(notes)), room / _SLACK)):
        yield Text([Run(line)], complex(corner.real, y + number * LEADING), centred=False)


def _filled(text: str, room: float) -> Iterator[str]:
    line = ""
    for word in text.split():
        if line and width([Run(f"{line} {word}")]) > room:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    if line:
        yield line
