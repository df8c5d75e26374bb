"""The routes of every question: on a graph that is sent, on a stored version, and in a batch."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Annotated, TypeAlias

from flask import Response, after_this_request, g
from marshmallow import Schema, fields
from werkzeug.http import dump_options_header

from singleworld.api.errors import ProblemDocument
from singleworld.api.operation import Call, Operation
from singleworld.api.repeats import REPEATABLE
from singleworld.application.asking import Answered, Asking, Sent, Subject, holds_data
from singleworld.core.problems import invalid
from singleworld.core.shapes import UNSET, JsonObject, UnsetType, doc
from singleworld.core.validation import Choice, Pick, Source, about, instance, load, private_fields
from singleworld.formats import GRAPH_FORMATS
from singleworld.formats.documents import DOCUMENT_TYPES, WORD_TYPE
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH, Question

VERSION_PATH = "/v1/models/{name}/versions/{version}"
GRAPH_PROBLEMS = ("syntax", "ambiguous", "cycle", "not-a-dag", "unknown-variable", "too-complex")
_QUESTION_PROBLEMS = ("unknown-variable", "cross-world", "too-complex")
_CACHE_STATUSES = {"hit": "singleworld; hit", "miss": "singleworld; fwd=miss", "bypass": "singleworld; fwd=bypass"}
TAGS = {
    "Questions": "The body may also be a multipart form, with `graph` as a file.",
    "Questions on stored versions": "A question that needs no data also answers a `GET` of its path, with the same "
    "fields in the URL, and gives an `ETag`. A list repeats its parameter, and `adjust=` is the empty list.",
}


class SentGraph(Schema):
    graph = Source(
        required=True,
        metadata=about("Text in any known format, or the node-link document.", type=["string", "object"]),
    )
    graph_format = Choice("Overrides recognition of the text's format.", GRAPH_FORMATS, required=False)
    graph_pick = Pick("Which graph of a file that holds several: the name it is assigned to, or its number from 1.")


class BatchRequest(Schema):
    questions = fields.Raw(
        required=True,
        metadata=about("Each holds `question` and that question's fields.", type="array", items={"type": "object"}),
    )


@dataclass(frozen=True)
class BatchResult:
    answer: Annotated[JsonObject | UnsetType, doc("What the question would answer alone.")] = UNSET
    problem: Annotated[ProblemDocument | UnsetType, doc("Why it was refused.")] = UNSET


@dataclass(frozen=True)
class BatchAnswer:
    results: Annotated[list[BatchResult], doc("One for each question, in order.")]


Asker: TypeAlias = Callable[[Asking, Subject, JsonObject], Answered]


def _one(question: Question, asking: Asking, subject: Subject, fields: JsonObject) -> Answered:
    return asking.ask(subject, question, fields)


def _drawing(question: Question, asking: Asking, subject: Subject, fields: JsonObject) -> Answered:
    if fields.get("format") == "json":
        raise invalid("A drawing is not JSON. Leave `format` out for SVG, or leave `/drawing` off the path.")
    return asking.ask(subject, question, {"format": "svg"} | fields)


def _batch(asking: Asking, subject: Subject, fields: JsonObject) -> Answered:
    return asking.ask_batch(subject, load(BatchRequest, fields)["questions"])


def _on_sent_graph(ask: Asker, call: Call) -> Response:
    fields = dict(call.fields)
    if "graph" not in fields:
        raise invalid('`graph` is missing. Send one, such as `"graph": "L -> A -> Y; L -> Y"`.')
    sent = Sent(**{key: fields.pop(key) for key in instance(SentGraph).fields if key in fields})
    return _reply(ask, call, sent, fields)


def _on_stored_graph(ask: Asker, call: Call) -> Response:
    version = call.project.models.resolve(call.path["name"], call.path["version"])
    return _reply(ask, call, version, call.fields)


def _forbid_storing(reply: Response) -> Response:
    reply.headers.update({"Cache-Control": "no-store", "Cache-Status": _CACHE_STATUSES["bypass"]})
    return reply


def file_headers(content_type: str, name: str) -> list[tuple[str, str]]:
    """For what holds users' text and is not JSON. `name` is that under which a Word file is saved."""
    styles = "; style-src 'unsafe-inline'" * content_type.startswith(DOCUMENT_TYPES["html"])
    headers = [("X-Content-Type-Options", "nosniff"), ("Content-Security-Policy", f"default-src 'none'{styles}")]
    if content_type == WORD_TYPE:
        headers.append(("Content-Disposition", dump_options_header("attachment", {"filename": f"{name}.docx"})))
    return headers


def _reply(ask: Asker, call: Call, subject: Subject, fields: JsonObject) -> Response:
    if holds_data(fields):
        after_this_request(_forbid_storing)  # a refusal too
    cached, cache = ask(call.project.asking, subject, fields)
    if cache == "hit" and (not call.caller or "key" in g):  # a token or a session runs out with time
        call.request.environ[REPEATABLE] = True
    headers = [("Cache-Status", _CACHE_STATUSES[cache])]
    if cached.body.media_type != "application/json":
        headers += file_headers(cached.body.media_type, "appendix")
    if call.request.method != "POST":
        # `no-cache` lets a client keep the answer, but makes it ask whether `latest` has moved.
        headers += [("ETag", f'"{cached.etag}"'), ("Cache-Control", "private, no-cache")]
        if "HTTP_IF_NONE_MATCH" in call.request.environ and call.request.if_none_match.contains_weak(cached.etag):
            return Response(status=304, headers=headers)
    return Response(cached.body.content, headers=headers, content_type=cached.body.media_type)


@cache
def _with_graph(request: type[Schema]) -> type[Schema]:
    return type(f"{request.__name__}WithGraph", (request, SentGraph), {"parts": (SentGraph, request)})


def _operations(on_sent: Operation, ask: Asker, by_get: bool) -> Iterator[Operation]:
    """`on_sent` is declared without its graph, and the same on a stored version follows from it."""
    on_stored = replace(
        on_sent,
        path=VERSION_PATH + on_sent.path.removeprefix("/v1"),
        id=on_sent.id.replace("_", "_stored_", 1),
        tag="Questions on stored versions",
        description=f"As `POST {on_sent.path}`, about a stored version.",
        view=partial(_on_stored_graph, ask),
    )
    yield replace(
        on_sent,
        scope="any",
        request=_with_graph(on_sent.request),
        example={"graph": EXAMPLE_GRAPH, **on_sent.example},
        problems=(*GRAPH_PROBLEMS, *on_sent.problems),
    )
    yield on_stored
    if by_get:
        # A generated client would drop an empty list from the URL, and so ask another question.
        yield replace(on_stored, method="GET", id=f"get_{on_stored.id}", in_reference=False)


def operations() -> Iterator[Operation]:
    declare = partial(
        Operation,
        method="POST",
        tag="Questions",
        role="reader",
        cached=True,
        validates_itself=True,
        statuses={200: "The answer."},
        problems=_QUESTION_PROBLEMS,
    )
    for question in QUESTIONS.values():
        word, ask = question.name.replace("-", "_"), partial(_one, question)
        plain = declare(
            path=f"/v1/{question.name}",
            id=f"ask_{word}",
            summary=question.summary,
            description=question.description,
            view=partial(_on_sent_graph, ask),
            request=question.request,
            example=question.example,
            answer=question.answer,
            media_types=tuple(question.media_types.values()),
        )
        needs_data = any(instance(question.request).fields[key].required for key in private_fields(question.request))
        yield from _operations(plain, ask, by_get=not needs_data)
        if question.media_types:
            drawing = replace(
                plain,
                path=f"{plain.path}/drawing",
                id=f"draw_{word}",
                summary=f"Draw the answer to `{question.name}`",
                description="SVG, or another `format`. It is never JSON, so a generated client returns it as text.",
                view=partial(_on_sent_graph, draw := partial(_drawing, question)),
                answer=None,
                media_types=tuple(it for it in plain.media_types if it != WORD_TYPE),
            )
            yield from _operations(drawing, draw, by_get=False)
    batch = declare(
        path="/v1/batch",
        id="ask_batch",
        summary="Ask several questions about one graph",
        description="A refused question gives a `problem` in its place. All share one time budget.",
        view=partial(_on_sent_graph, _batch),
        request=BatchRequest,
        example={"questions": [{"question": name, **QUESTIONS[name].example} for name in ("swig", "admissibility")]},
        answer=BatchAnswer,
    )
    yield from _operations(batch, _batch, by_get=False)
