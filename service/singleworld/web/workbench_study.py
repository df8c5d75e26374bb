"""A study is a graph's text, the question on show, and each question's own fields. Here they are kept in step."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import msgspec

from singleworld.core.problems import Problem, attempt, invalid, quoted
from singleworld.core.shapes import JsonObject
from singleworld.core.validation import instance
from singleworld.formats.editing import Edit, edited
from singleworld.formats.prose import Span
from singleworld.graph import EVENT_MARKS, CompiledGraph
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.certainty import Verdict
from singleworld.questions.framework.query import Variables
from singleworld.questions.wording.api_terms import said, title_of
from singleworld.web.renaming import mentions, renamed


def _in_causal_order(graph: CompiledGraph, marked: Sequence[str]) -> list[str]:
    return sorted(marked, key=graph.numbers.__getitem__)


def _by_series(graph: CompiledGraph, marked: Sequence[str]) -> list[str]:
    """A whole series goes by its name, so that members which come too late are passed over."""
    names = {*marked}
    whole = {series: {*timed.values()} for series, timed in graph.series.items() if names >= {*timed.values()}}
    return sorted(names.difference(*whole.values()) | whole.keys())


# The fields that do not read a mark themselves: the mark that the workbench gives each, and how it is listed.
_IMPLIED = {
    "sequential": [("treatments", "treatments", _in_causal_order)],
    "target-trial": [("covariates", "adjust", _by_series)],
}


class Asked(NamedTuple):
    question: str
    fields: JsonObject
    answer: Answer | Problem | None = None  # None while it is not asked

    @property
    def holds(self) -> bool | None:
        """None also where it depends on a dispute."""
        depends = isinstance(self.answer, Verdict) and self.answer.certainty == "depends"
        return self.answer.holds if isinstance(self.answer, Answer) and not depends else None

    @property
    def headline(self) -> str:
        return str(next(self.answer.lines()) if isinstance(self.answer, Answer) else self.answer or "")

    def in_words(self, graph: CompiledGraph) -> list[Span]:
        """The headline, with the page's words for any field that it names."""
        return said(self.headline, graph, self.question) if self.question in QUESTIONS else [self.headline]

    def answered(self, graph: CompiledGraph, data: Mapping[str, object] | None = None) -> "Asked":
        return self._replace(answer=attempt(QUESTIONS[self.question].ask, graph, {**self.fields, **(data or {})}))


def usual_question(graph: CompiledGraph) -> str:
    """A class of graphs has no trial, so its series are asked about as plain variables."""
    is_over_time = (graph.series and not graph.graph_class) or any(graph.marks[mark] for mark in EVENT_MARKS)
    return "target-trial" if is_over_time else "admissibility"


def implied_fields(graph: CompiledGraph, question: str) -> JsonObject:
    """A mark that nothing has implies no field, so a trial searches for its covariates until some are marked."""
    implied = _IMPLIED.get(question, ())
    return {key: listing(graph, graph.marks[mark]) for key, mark, listing in implied if graph.marks[mark]}


def edited_text(text: str, edits: Sequence[JsonObject]) -> tuple[str, list[str]]:
    """With what the user should be told of it."""
    if not edits:
        return text, []
    try:
        done = edited(text, msgspec.convert(edits, list[Edit]))
    except msgspec.ValidationError as error:
        raise invalid(f"That change cannot be made: {error}.") from None
    return done.text, [notice.message for notice in done.notices]


@cache
def marks_behind(question: str) -> dict[str, str]:
    """For each field that defaults to a mark of the graph, that mark."""
    declared = instance(QUESTIONS[question].request).fields
    own = {key: field.mark for key, field in declared.items() if isinstance(field, Variables) and field.mark}
    return own | {key: mark for key, mark, _ in _IMPLIED.get(question, ())}


def following_marks(fields: JsonObject, before: CompiledGraph, after: CompiledGraph) -> JsonObject:
    """A field that stood in for a mark gives way when that mark changes, so that drawing and answer agree."""
    changed = {mark: [*names] for mark, names in after.marks.items() if {*names} != {*before.marks[mark]}}

    def kept(question: str, own: JsonObject) -> JsonObject:
        marks = {key: changed[mark] for key, mark in marks_behind(question).items() if mark in changed}
        # One that names the marked variables only gives their order.
        return {key: it for key, it in own.items() if key not in marks or _are_the_same(it, marks[key])}

    return {question: kept(question, own) for question, own in fields.items()}


def _are_the_same(value: object, names: list[str]) -> bool:
    return isinstance(value, list) and len(names) > 1 and {*map(str, value)} == {*names}


def following_names(fields: JsonObject, before: CompiledGraph, edits: Sequence[JsonObject]) -> JsonObject:
    """A variable that is renamed in the graph is renamed in the questions too."""
    for edit in edits:
        if edit["op"] == "rename":
            fields = {name: _renamed(name, own, before, edit["name"], edit["to"]) for name, own in fields.items()}
    return fields


def _renamed(question: str, own: JsonObject, before: CompiledGraph, old: str, new: str) -> JsonObject:
    if old != new and all(mentions(question, own, before, name) for name in (old, new)):
        raise invalid(
            f"{quoted(new)} has left the graph, but the question “{title_of(question)}” still names it beside "
            f"{quoted(old)}, and the two would be merged. Remove it from that question, or choose another name."
        )
    return renamed(question, own, before, old, new)
