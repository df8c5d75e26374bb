"""Who may call. Until there is a key: only this machine, and never a page from another site. After: keys."""

import ipaddress
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from flask import g, request

from singleworld.api.bodies import received_body
from singleworld.application.access import Scope, authorize
from singleworld.application.lane import Visit
from singleworld.application.service import Project, Service
from singleworld.core.budget import Budget
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.store.keys import Keys
from singleworld.store.rights import DEFAULT_PROJECT, Caller, Role

# As WSGI spells them. gunicorn obeys SCRIPT_NAME, and drops other names with an underscore before we can see them.
_PROXY_HEADER = re.compile(
    r"HTTP_(.*(FORWARD|PROXY|PROXIED|CLIENT_?IP|CONNECTING_IP|REAL_IP|REMOTE_(ADDR|IP|USER)|SCRIPT_NAME).*"
    r"|VIA|CDN_LOOP|PATH_INFO|FRONT_END_HTTPS|X_(HOST|SCHEME|URL_SCHEME|VARNISH)|(X_ORIGINAL|X_ENVOY|CF|TAILSCALE)_.*)"
)


def _identify(keys: Keys) -> Caller | None:
    """Who is calling. None is this machine while there are no keys, and may do anything."""
    if not keys.exist():
        _require_local()
        return None
    scheme, _, key = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Problem("unauthorized", "Send a key as `Authorization: Bearer KEY`. `singleworld keys create` makes one.")
    if holder := keys.holder(key.strip()):
        return holder
    raise Problem("unauthorized", "The key is unknown or revoked. `singleworld keys create` makes a new one.")


def guard_path(keys: Keys) -> None:
    """Runs before all else, and goes by the path, so that no route under /v1 can be left open."""
    if request.path == "/v1" or request.path.startswith("/v1/"):
        g.caller = _identify(keys)
        return
    try:
        _require_local()
    except Problem:
        # Liveness must not wait on the database.
        if not (keys.known_to_exist if request.path.rstrip("/") == "/healthz" else keys.exist()):
            raise


@contextmanager
def admitted(
    service: Service, least: Role | None, scope: Scope, whole_history: bool = False, takes_data: bool = False
) -> Iterator[Project]:
    """Every route and page runs inside this: for a caller who has the role, and within the limits and the deadline."""
    if least and "caller" not in g:
        g.caller = _identify(service.keys)
    caller = g.get("caller")
    g.project = project = authorize(caller, least, scope, named_project()) if least else DEFAULT_PROJECT
    settings = service.settings.for_whole_histories if whole_history else service.settings
    name = caller.name if caller else None
    # What needs no role is cheap, and a health check must not queue.
    visit = Visit(service.lane, name, writes=least != "reader") if least else None
    uploads_data = takes_data and request.mimetype == "multipart/form-data"
    most_bytes = settings.max_body_bytes + settings.max_data_bytes * uploads_data
    # The body comes first, so that a slow upload uses up neither the time nor a turn. Queueing does use up the time.
    with received_body(most_bytes, service.uploads, name), Budget(settings, visit), visit or nullcontext():
        yield service.project(project)


def named_project() -> str | None:
    named = request.args.getlist("project") if request.query_string else []
    if len(named) > 1:
        raise invalid("`project` is in the URL more than once. Name one.")
    return named[0] if named else None


@lru_cache(256)
def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


@lru_cache(256)
def _names_loopback(host_header: str) -> bool:
    try:
        return "@" not in host_header and is_loopback(urlsplit(f"//{host_header}").hostname or "")
    except ValueError:
        return False


@lru_cache(256)
def _is_proxy_header(key: str) -> bool:
    return bool(_PROXY_HEADER.fullmatch(key))


def _sign_of_proxy(environ: WSGIEnvironment) -> str | None:
    if environ.get("SERVER_PROTOCOL") == "HTTP/1.0":  # all that nginx's plain `proxy_pass` gives away
        return "HTTP/1.0"
    if key := next(filter(_is_proxy_header, environ), None):
        return f"the header {quoted(key.removeprefix('HTTP_').replace('_', '-').title())}"
    return None


def _require_local() -> None:
    environ = request.environ
    host = environ.get("HTTP_HOST", "")
    if not is_loopback(environ.get("REMOTE_ADDR", "")):
        raise Problem("forbidden", "The service has no keys, so it answers only direct requests from its own machine.")
    if sign := _sign_of_proxy(environ):
        raise Problem(
            "forbidden",
            f"The service has no keys, so it refuses a request with {sign}, which is a sign of a proxy. "
            "Call it directly, or make a key with `singleworld keys create`.",
        )
    # A page can point its own domain at 127.0.0.1, and then only the Host header gives it away.
    if not _names_loopback(host):
        raise Problem("forbidden", "The Host header is not the service's own. Call it as localhost or 127.0.0.1.")
    if environ.get("HTTP_ORIGIN") not in (None, f"{request.scheme}://{host}"):
        raise Problem(
            "forbidden",
            "The service has no keys, so it refuses a page of another origin, even one in SINGLEWORLD_CORS_ORIGINS. "
            "Make a key with `singleworld keys create`.",
        )
