"""The field `window`: the visits that a drawing of a graph with series shows."""

from marshmallow import ValidationError

from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.core.series import spans
from singleworld.core.validation import Names, item_list
from singleworld.questions.framework.query import Query

_STRETCH = regex(r"all|(?:[0-9]{1,9}|last)(?:\.\.(?:[0-9]{1,9}|last))?")
_MOST_STRETCHES = 300
_SHAPE = 'Must list visits or ranges of them, such as [0, 1, 23] or "0..3, last", or be "all".'


class Window(Names):
    """It is `Names` so that a command or a query string may give it in several words."""

    def __init__(self) -> None:
        super().__init__(
            "The visits that SVG and TikZ show of a graph with series, such as `[0, 1, 23]`, `0..3, last` or `all`. "
            "By default the first few and the last, or those of an open path."
        )
        self.metadata = {
            **self.metadata,
            "type": ["array", "string", "integer"],
            "items": {"type": ["integer", "string"]},
        }

    def _deserialize(self, value: object, *_: object, **__: object) -> list[str]:
        items = [value] if isinstance(value, str | int) else item_list(value, _SHAPE)
        words = " ".join(map(str, items)).strip("[] ").replace(",", " ").split()
        if not 0 < len(words) <= _MOST_STRETCHES or not all(map(_STRETCH.fullmatch, words)):
            raise ValidationError(_SHAPE)
        return words


def visits(query: Query) -> set[int] | None:
    if "window" not in query.fields:
        return None
    times = {time for timed in query.graph.series.values() for time in timed}
    if not times:
        raise invalid("`window` chooses visits, but the graph has no series. Leave it out.")
    chosen: set[int] = set()
    for word in query["window"]:
        ends = word.replace("all", "0..last").replace("last", str(max(times))).split("..")
        if not (found := {*filter(range(int(ends[0]), int(ends[-1]) + 1).__contains__, times)}):
            raise invalid(f"`window` has {quoted(word)}, but the graph's times are {spans(times)}.")
        chosen |= found
    return chosen
