"""The declaration of a question, from which its routes, reference, command and Python function are made."""

from base64 import b64encode
from collections.abc import Callable, Mapping

from marshmallow import Schema
from msgspec import field

from singleworld.core.budget import allow_for_data, check_time
from singleworld.core.shapes import JsonObject, Struct
from singleworld.core.validation import private_fields
from singleworld.formats.documents import WORD_TYPE
from singleworld.graph import EVENT_MARKS, CompiledGraph
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.direction import require_confirmed
from singleworld.questions.framework.parts import VersionReference
from singleworld.questions.framework.prompts import Topic
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.uncertainty import naming_open_directions, refuse_classes, refuse_disputes

EXAMPLE_GRAPH = "Z -> A -> M -> Y; L -> A; L -> Y"


class Question(Struct, frozen=True, kw_only=True):
    name: str  # that of its file, with `-` for `_`
    summary: str
    description: str
    request: type[Schema]
    answer: type[Answer]
    solve: Callable[[Query], Answer]
    example: JsonObject  # fields that make sense for `EXAMPLE_GRAPH`
    title: str | None = None  # in plain words, for a page, where the summary will not do
    topic: Topic = Topic.OTHER
    slow: bool = False  # whether a page waits for a button before it asks
    claimable: bool = False  # whether a version can keep it as a claim
    decide: Callable[[Query], bool] | None = None  # the verdict alone, where that is much quicker than the answer
    searched: str | None = None  # a field that a search fills in when it is left out, and that a claim then freezes
    media_types: Mapping[str, str] = field(default_factory=dict)  # for each `format` but `json`
    shows_reading: bool = False  # whether it only shows the graph, so that a doubtful reading can be checked
    allows_for_events: bool = False  # whether it takes censoring and competing events into account
    allows_for_missing: bool = False  # whether it takes partly recorded variables into account
    allows_for_disputes: bool = False  # whether it takes disputed edges into account
    allows_for_classes: bool = False  # whether it takes a `pdag`, `mag` or `pag`

    def _query(self, graph: CompiledGraph, fields: Mapping[str, object], stored: VersionReference | None) -> Query:
        check_time()
        query = Query(graph, self.request, fields, stored)
        if not self.allows_for_disputes:
            refuse_disputes(graph)
        if not self.allows_for_classes:
            refuse_classes(graph)
        if graph.direction_assumed and not self.shows_reading:
            require_confirmed(graph, *query.effect)
        if not self.allows_for_events:
            query.refuse_events()
        if not self.allows_for_missing:
            query.refuse_missing()
        return query

    def holds(self, graph: CompiledGraph, fields: Mapping[str, object]) -> bool:
        """Whether `ask` would say yes."""
        if self.decide:
            return self.decide(self._query(graph, fields, None))
        return self.ask(graph, fields).holds is True

    def ask(self, graph: CompiledGraph, fields: Mapping[str, object], stored: VersionReference | None = None) -> Answer:
        query = self._query(graph, fields, stored)
        if private := private_fields(self.request) & query.fields.keys():
            allow_for_data()
        if graph.has_cycle and not private:
            with naming_open_directions(graph):
                answer = self.solve(query)
        else:
            answer = self.solve(query)
        # The answer is frozen for its readers, and has none yet. A copy would cost more than many a verdict.
        common = vars(answer)
        common["query"] = {key: value for key, value in query.fields.items() if key not in private}
        for mark in EVENT_MARKS:  # echoed only where they say something
            if not query[mark] and mark not in query.stated:
                del common["query"][mark]
        if query.missing:
            common["query"]["missing"] = dict(query.missing)
        common["warnings"] = query.warnings
        if self.media_types and (format_name := query["format"]) != "json":
            common |= _as_content(answer.file(query, format_name), self.media_types[format_name])
        for key in private:  # what is kept for a notebook's drawing holds no data
            del query.fields[key]
        common["_asked"] = query
        return answer


def _as_content(file: bytes, media_type: str) -> JsonObject:
    if media_type == WORD_TYPE:
        return {"content": b64encode(file).decode(), "media_type": media_type, "content_encoding": "base64"}
    return {"content": file.decode(), "media_type": media_type}
