"""Sends a reply again when the same request comes again, without going through Flask.

A cached answer depends on nothing but the request, and the rows read for it: the caller's key, and the version that
the path names. So if those rows are unchanged, every check would pass as it did before, and give the same reply. They
are read afresh each time. If anything differs, the request goes the usual way.
"""

import hashlib
from collections.abc import Iterable
from contextlib import closing
from io import BytesIO
from typing import Any, NamedTuple, cast
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import ClosingIterator

from singleworld.api.bodies import body_length
from singleworld.api.logs import REQUEST_ID
from singleworld.api.observing import ROUTE, route_of
from singleworld.application.lru import LruCache
from singleworld.application.service import Service
from singleworld.core.problems import Problem
from singleworld.store.rows import Recheck
from singleworld.store.trail import Trail
from singleworld.store.waiting import patience

REPEATABLE = "singleworld.repeatable"  # a view puts it in the environ if its reply depends on nothing else
FAILURE = "singleworld.failure"  # what went wrong here, for the app to report in its usual way
_NEW_EACH_TIME = frozenset({REQUEST_ID, "REMOTE_PORT", "HTTP_X_REQUEST_ID", "HTTP_TRACEPARENT", "HTTP_TRACESTATE"})
_LONGEST_BODY = 16_384  # bytes; it is read before the caller is known
_OVERHEAD = 2000  # bytes a reply


class _Reply(NamedTuple):
    rows: Recheck
    route: str
    status: str
    headers: list[tuple[str, str]]
    content: bytes


class Repeating:
    def __init__(self, app: WSGIApplication, service: Service) -> None:
        self._app, self._service = app, service
        self._replies = LruCache[_Reply](service.caches.room_for_replies, lambda reply: len(reply.content) + _OVERHEAD)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (body := _short_body(environ)) is None:
            return self._app(environ, start_response)
        key = self._service.keys.known_to_exist, _fingerprint(environ, body)
        if (reply := self._replies.get(key)) and self._stands(reply, environ):
            environ[ROUTE] = reply.route
            start_response(reply.status, reply.headers)
            return [reply.content]
        started = []

        def start(status: str, headers: list[tuple[str, str]], failure: Any = None, /) -> Any:
            started.append((route_of(environ), status, headers))
            return start_response(status, headers, failure)

        with Trail() as trail:
            chunks = self._app(environ, start)
        if REPEATABLE not in environ or not trail.is_whole:
            return chunks
        with closing(cast(ClosingIterator, chunks)):
            reply = _Reply(Recheck(self._service.database, trail), *started[0], b"".join(chunks))
        return [self._replies.keep(key, reply).content]

    def _stands(self, reply: _Reply, environ: WSGIEnvironment) -> bool:
        try:
            with patience(self._service.settings.time_budget):
                return reply.rows.finds_the_same()
        except Problem as outage:
            environ[FAILURE] = outage  # or it would wait for the database a second time
            return False


def _short_body(environ: WSGIEnvironment) -> bytes | None:
    """It is put back for the app. None if it may be long, or broke off."""
    if (length := body_length(environ)) is None or length > _LONGEST_BODY:
        return None
    try:
        body: bytes = environ["wsgi.input"].read(length) if length else b""
    except OSError:
        environ[FAILURE] = ClientDisconnected()
        return None
    environ["wsgi.input"] = BytesIO(body)
    return body


def _fingerprint(environ: WSGIEnvironment, body: bytes) -> bytes:
    """A hash, so that no key, and nothing else that was sent, stays in memory."""
    texts = [item for item in environ.items() if type(item[1]) is str and item[0] not in _NEW_EACH_TIME]
    return hashlib.blake2b(orjson.dumps(texts) + body, digest_size=32).digest()
