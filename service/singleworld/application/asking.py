"""Answering a question or a batch, through the caches. The API and the pages both ask here."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Literal, NamedTuple, TypeAlias

import orjson

from singleworld.application.lru import LruCache
from singleworld.core.budget import check_answer_size, limits, out_of_time
from singleworld.core.lazy import lazy
from singleworld.core.problems import Problem, attempt, invalid
from singleworld.core.settings import Settings
from singleworld.core.shapes import UNSET, JsonObject, to_json
from singleworld.core.validation import private_fields
from singleworld.core.version import engine
from singleworld.formats import read_graph
from singleworld.formats.documents import content_type
from singleworld.graph import CompiledGraph
from singleworld.questions import QUESTIONS, question_named
from singleworld.questions.framework.parts import VersionReference
from singleworld.questions.framework.question import Question
from singleworld.store.answers import Body, SharedCache

_PRIVATE = {key for question in QUESTIONS.values() for key in private_fields(question.request)}


@dataclass(frozen=True)
class Sent:
    """A graph as a request holds it."""

    graph: object
    graph_format: str | None = None
    graph_pick: str | None = None


Subject: TypeAlias = Sent | VersionReference


class Cached:
    def __init__(self, body: Body) -> None:
        self.body = body

    @lazy
    def etag(self) -> str:
        return hashlib.blake2b(self.body.content, digest_size=16).hexdigest()


class Answered(NamedTuple):
    cached: Cached
    cache: Literal["hit", "miss", "bypass"]


class Caches:
    """One process's, for all projects. Every key holds the project, so that a hit tells nothing of another."""

    def __init__(self, settings: Settings, shared: SharedCache) -> None:
        self.engine = engine()  # now, before an upgrade can replace the files under a running process
        self.shared, self.worth_sharing = shared, settings.shared_cache_seconds
        self.room_for_replies = settings.answer_cache_bytes // 8  # whole replies, which the API keeps
        room = settings.answer_cache_bytes - self.room_for_replies
        self.answers = LruCache[Cached](room, lambda kept: len(kept.body.content) + 600)
        self.graphs = LruCache[CompiledGraph](settings.graph_cache_bytes, lambda graph: graph.weight)


class Asking:
    def __init__(self, caches: Caches, project: str, stored_graph: Callable[[VersionReference], CompiledGraph]) -> None:
        self._caches, self._project, self._stored_graph = caches, project, stored_graph

    def graph(self, subject: Subject) -> CompiledGraph:
        graphs = self._caches.graphs
        if graph := graphs.get(key := _fingerprint([self._project, subject])):
            return graph
        if isinstance(subject, Sent):
            return graphs.keep(key, read_graph(subject.graph, subject.graph_format, subject.graph_pick))
        return graphs.keep(key, self._stored_graph(subject))

    def ask(self, subject: Subject, question: Question, fields: Mapping[str, object]) -> Answered:
        return self._through_caches(subject, question.name, fields, partial(_one, subject, question, fields))

    def ask_batch(self, subject: Subject, entries: object) -> Answered:
        """Each entry holds `question` and that question's fields."""
        return self._through_caches(subject, "batch", {"questions": entries}, partial(_batch, subject, entries))

    def _through_caches(
        self, subject: Subject, name: str, fields: Mapping[str, object], answer: Callable[[CompiledGraph], Body]
    ) -> Answered:
        """Only an answer about a stored version may reach the database."""
        if holds_data(fields):
            return Answered(Cached(self._computed(subject, answer)), "bypass")
        caches, is_stored = self._caches, not isinstance(subject, Sent)
        key = _fingerprint([caches.engine, self._project, name, subject, fields])
        if cached := caches.answers.get(key):
            return Answered(cached, "hit")
        if is_stored and (shared := caches.shared.get(key)):
            return Answered(caches.answers.keep(key, Cached(shared)), "hit")
        start = monotonic()
        body = self._computed(subject, answer)
        if out_of_time():  # what the deadline cut short may well be finished next time
            return Answered(Cached(body), "miss")
        if is_stored and monotonic() - start >= caches.worth_sharing:
            caches.shared.keep(key, body)
        return Answered(caches.answers.keep(key, Cached(body)), "miss")

    def _computed(self, subject: Subject, answer: Callable[[CompiledGraph], Body]) -> Body:
        body = answer(self.graph(subject))
        check_answer_size(len(body.content))
        return body


def holds_data(fields: Mapping[str, object]) -> bool:
    batch = entries if isinstance(entries := fields.get("questions"), list) else []
    return any(isinstance(entry, dict) and not _PRIVATE.isdisjoint(entry) for entry in [fields, *batch])


def _one(subject: Subject, question: Question, fields: Mapping[str, object], graph: CompiledGraph) -> Body:
    answer = question.ask(graph, fields, _stored(subject))
    if answer.content is not UNSET:
        return Body(answer.content_bytes, content_type(str(answer.media_type)))
    return Body(orjson.dumps(answer.as_dict() | _about(subject)))


def _stored(subject: Subject) -> VersionReference | None:
    return None if isinstance(subject, Sent) else subject


def _about(subject: Subject) -> JsonObject:
    return {} if isinstance(subject, Sent) else {"model": to_json(subject)}


def _batch(subject: Subject, entries: object, graph: CompiledGraph) -> Body:
    if not isinstance(entries, list):
        raise invalid('`questions` must be a list, such as `[{"question": "swig", "treatments": ["A"]}]`.')
    if len(entries) > (most := limits().max_batch):
        raise Problem("too-large", f"A batch holds at most {most:,} questions. Split it.")
    results, size, about = [], 0, _about(subject)
    for entry in entries:
        answer = attempt(_entry, subject, graph, entry)
        result = {"problem": answer.document()} if isinstance(answer, Problem) else {"answer": answer | about}
        results.append(orjson.dumps(result))
        check_answer_size(size := size + len(results[-1]))
    return Body(b'{"results":[%b]}' % b",".join(results))


def _entry(subject: Subject, graph: CompiledGraph, entry: object) -> JsonObject:
    if not isinstance(entry, dict) or "question" not in entry:
        raise invalid("Each entry of `questions` must be an object that names its `question`.")
    fields = dict(entry)
    return question_named(fields.pop("question")).ask(graph, fields, _stored(subject)).as_dict()


def _fingerprint(value: object) -> bytes:
    try:
        return hashlib.blake2b(orjson.dumps(value, option=orjson.OPT_SORT_KEYS), digest_size=32).digest()
    except orjson.JSONEncodeError:
        raise Problem("malformed-body", "The body is nested too deeply.") from None
