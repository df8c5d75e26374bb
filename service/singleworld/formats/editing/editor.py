"""Apply edits to a text. What comes back has been read again, and is exactly the graph that the edits mean."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import NamedTuple, cast

import msgspec

from singleworld.core.budget import Budget
from singleworld.core.names import checked_text
from singleworld.core.problems import Problem, ambiguous, attempt, invalid, quoted
from singleworld.formats.editing.converting import as_comment, converted, foreign_comments
from singleworld.formats.editing.edge_lines import PartOfLineError
from singleworld.formats.editing.edits import ConfirmDirection, EdgeEdit, Edit, RemoveVariable, Rename
from singleworld.formats.editing.meaning import apply, checked, renaming
from singleworld.formats.editing.outline import Outline, comments_in, outline_of
from singleworld.formats.editing.rewriting import renamed, rewritten
from singleworld.formats.editing.sketch import Sketch
from singleworld.formats.editing.spelling import is_suggestive
from singleworld.formats.editing.variable_lines import PartOfSeriesError
from singleworld.formats.readers.common.tokens import END
from singleworld.formats.readers.dagitty import Dagitty
from singleworld.formats.readers.finding.recognition import recognised
from singleworld.formats.reading import read_graph
from singleworld.graph import CompiledGraph
from singleworld.graph.class_rules import CLASS_NAMES
from singleworld.graph.shapes import Notice

_EMPTY = "dag {\n}\n"
_CONVERTED = Notice(
    "converted",
    "To take this change, the graph was rewritten as arrow text. Its variables, edges, marks, notes and comments are "
    "kept. Colours, code and any text around it are not. Undo brings the original back.",
)
_LAID_OUT = Notice(
    "rewritten",
    "To take this change, the text was written anew, with one statement to a line. Its marks, notes and comments are "
    "kept, but no other attribute, such as a colour. Undo brings the original back.",
)


class Edited(NamedTuple):
    text: str
    notices: list[Notice]


def is_blank(text: str) -> bool:
    """Whether it has no variable yet. It may have comments, and `dag { }`."""
    tokens = (found[1] for found in Dagitty.TOKENS.finditer(text.removeprefix("\ufeff")))
    first = [*islice((token for token in tokens if token not in ("\n", ";", END)), 4)]
    return not first or (first[0] in ("dag", *CLASS_NAMES) and first[1:] == ["{", "}"])


def edited(text: str, edits: Sequence[Edit]) -> Edited:
    """All of the edits, or a `Problem` and none."""
    if not edits:
        return Edited(text, [])
    line_end = "\r\n" if "\r\n" in text else "\n"
    plain = checked_text(text).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    with Budget():
        editor = _Editor(plain, edits)
        for is_renaming, run in groupby(edits, lambda edit: isinstance(edit, Rename)):
            for batch in ([it] for it in run) if is_renaming else [[*run]]:
                editor.take(batch)
    new = "" if editor.text == _EMPTY else editor.text
    return Edited(new.replace("\n", line_end), [*dict.fromkeys(editor.notices)])


class _Editor:
    def __init__(self, text: str, edits: Sequence[Edit]) -> None:
        self.text, self.notices, self._sketch, self._edits = text, list[Notice](), Sketch(), edits
        self._outline: Outline | None = None
        if is_blank(text):
            self.text = text if outline_of(text).header else f"{text.rstrip()}\n{_EMPTY}".lstrip()
            return
        graph = read_graph(text)
        if graph.direction_assumed and ConfirmDirection() not in edits:
            raise _unconfirmed(graph, edits)
        self._sketch = Sketch.of(graph)
        self._open(graph)

    def _open(self, graph: CompiledGraph) -> None:
        """Arrow text stays as it is. Inside code or a document, it is cut out. Anything else is converted."""
        text = self.text
        outline = attempt(_arrow_text, text, self._sketch)
        if not isinstance(outline, Outline):
            self.text = converted(self._sketch, text, foreign_comments(text))
        elif outline.header and not is_blank(text[outline.end + 1 :]):
            start, end = outline.header.start, outline.end + 1
            outside = (text[slice(*span)] for span in foreign_comments(text) if not start <= span.start < end)
            self.text = "\n".join([*(line for it in outside for line in as_comment(it)), text[start:end], ""])
        else:
            self._outline = outline
            return
        _require(self.text, self._sketch)
        self.notices += _CONVERTED, *graph.warnings  # the new text will not raise them again

    def take(self, edits: list[Edit]) -> None:
        outline, before = self._outline or outline_of(self.text), self._sketch
        if outline.times:
            before = replace(before, times=outline.times.times, letter=outline.times.letter)
        sketch = replace(before.copy(), graph_class=outline.header and CLASS_NAMES.get(outline.header.kind))
        self.notices += [notice for edit in edits for notice in apply(sketch, edit)]
        built = Sketch.of(checked(sketch)) if sketch.nodes else Sketch()
        after = replace(built, times=before.times)
        rewrite: Callable[[], str] = partial(rewritten, outline, before, after)
        if isinstance(edits[0], Rename):
            names = renaming(before, edits[0])
            members = [(old, new) for old, new in names.items() if old in before.nodes]
            suggestive = {new for old, new in members if is_suggestive(before, old) or is_suggestive(after, new)}
            rewrite = partial(renamed, outline, names, after, suggestive)
        try:
            text = attempt(lambda: _require(rewrite(), built))
        except PartOfLineError as part:
            raise _one_of_a_line(part, before, self._edits) from None
        except PartOfSeriesError as part:
            raise _one_of_a_series(part.series, before, self._edits) from None
        if isinstance(text, Problem):
            text = _require(converted(built, self.text, [*comments_in(self.text)]), built)
            self.notices.append(_LAID_OUT)
        self.text, self._sketch, self._outline = text, built, None


def _arrow_text(text: str, sketch: Sketch) -> Outline | None:
    if recognised(text) not in (None, "dagitty"):
        return None
    outline = outline_of(text)
    return outline if Sketch.of(outline.draft().build()) == sketch else None


def _require(text: str, sketch: Sketch) -> str:
    if (Sketch() if is_blank(text) else Sketch.of(read_graph(text))) != sketch:
        raise invalid(
            "Arrow text cannot say exactly this graph, so nothing was changed. Try a name without brackets or unusual "
            "characters."
        )
    return text


def _offering(problem: Problem, offer: str, edits: list[Edit]) -> Problem:
    problem.extra |= {"offer": offer, "instead": msgspec.to_builtins(edits)}
    return problem


def _unconfirmed(graph: CompiledGraph, edits: Sequence[Edit]) -> Problem:
    """Arrow text would state as a fact what the matrix leaves open."""
    source, target, _ = min(graph.edges)
    problem = ambiguous(
        f"The matrix does not say which way its arrows run, and was read so that {quoted(source)} causes "
        f"{quoted(target)}. Confirm that before you change the graph. If it is the other way round, write `to/from` "
        "in the matrix's corner cell, above the row names."
    )
    return _offering(problem, "The arrows run the right way", [ConfirmDirection(), *edits])


def _one_of_a_line(part: PartOfLineError, sketch: Sketch, edits: Sequence[Edit]) -> Problem:
    problem = invalid(
        f"This arrow repeats over time: {quoted(part.written)} draws it {len(part.edges):,} times. Change it at every "
        "time. To make one time differ, replace that line in the text with a line for each time."
    )

    def widened(edit: EdgeEdit) -> EdgeEdit:
        meant = attempt(sketch.edges_meant, edit.source, edit.target, edit.kind)  # an end may be new
        if isinstance(meant, Problem) or {*part.edges}.isdisjoint(meant):
            return edit
        return msgspec.structs.replace(edit, source=part.ends[0], target=part.ends[1])

    instead = [cast(Edit, widened(it)) if isinstance(it, EdgeEdit) else it for it in edits]
    return problem if instead == [*edits] else _offering(problem, "Change it at every time", instead)


def _one_of_a_series(series: str, sketch: Sketch, edits: Sequence[Edit]) -> Problem:
    problem = invalid(
        f"{quoted(series)} repeats over time, and one of its times cannot be removed alone. Remove it at every time, "
        "or mark this time as unmeasured. For a shorter follow-up, change the `for` line in the text."
    )
    members = {*sketch.meant(series)}
    others = (it for it in edits if not (isinstance(it, RemoveVariable) and it.name in members))
    return _offering(problem, "Remove it at every time", [*others, RemoveVariable(series)])
