"""Prometheus metrics. Every label comes from a fixed set, so a caller can neither add series nor be named in one."""

import os
from contextlib import suppress
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, values
from prometheus_client.multiprocess import MultiProcessCollector

_SECONDS = (0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60)
_registry = CollectorRegistry()
_requests = Counter(
    "singleworld_requests", "Requests answered.", ["method", "route", "status", "cache"], registry=_registry
)
_durations = Histogram(
    "singleworld_request_duration_seconds",
    "Time until the reply starts.",
    ["method", "route"],
    buckets=_SECONDS,
    registry=_registry,
)


def share_between_workers(folder: str) -> None:
    """Call before forking. Each worker counts in files of its own, which outlive it, and a scrape adds them up."""
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
    # The library chose how to keep its values when it was imported, before there was a folder.
    values.ValueClass = values.MultiProcessValue()  # type: ignore[no-untyped-call]
    _registry.unregister(_requests)
    _registry.unregister(_durations)
    MultiProcessCollector(_registry)  # type: ignore[no-untyped-call]


def count(method: str, route: str, status: int, cached: str, seconds: float) -> None:
    with suppress(OSError):  # files that cannot grow must not fail the request
        requests, durations = _series(method, route, status, cached)
        requests.inc()
        durations.observe(seconds)


def exposition() -> bytes:
    return generate_latest(_registry)


@cache
def _series(method: str, route: str, status: int, cached: str) -> tuple[Counter, Histogram]:
    return _requests.labels(method, route, status, cached), _durations.labels(method, route)
