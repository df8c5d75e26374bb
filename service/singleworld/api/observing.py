"""Gives each request an id, a log line and a count. It wraps WSGI, which costs far less than Flask's hooks."""

from collections.abc import Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from singleworld.api import logs, metrics

ROUTE = "singleworld.route"  # in the environ of a request that does not reach Flask
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS"})
_CACHE_STATUSES = {"singleworld; hit": "hit", "singleworld; fwd=miss": "miss"}


def observed(app: WSGIApplication) -> WSGIApplication:
    def call(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, request_id = perf_counter(), logs.name_request(environ)

        def start(status: str, headers: list[tuple[str, str]], failure: Any = None, /) -> Any:
            _record(environ, request_id, int(status[:3]), dict(headers), perf_counter() - began)
            return start_response(status, [*headers, ("X-Request-Id", request_id)], failure)

        return app(environ, start)

    return call


def route_of(environ: WSGIEnvironment) -> str:
    """Flask knows it until the reply has started."""
    rule = environ["werkzeug.request"].url_rule
    return str(rule.rule) if rule else "unmatched"


def _record(environ: WSGIEnvironment, request_id: str, status: int, headers: dict[str, str], seconds: float) -> None:
    route = environ.get(ROUTE) or route_of(environ)
    method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
    cache = _CACHE_STATUSES.get(headers.get("Cache-Status", ""), "none")
    metrics.count(method, route, status, cache, seconds)
    logs.log_request(
        request_id=request_id,
        method=method,
        route=route,
        status=status,
        cache=cache,
        microseconds=int(seconds * 1e6),
    )
