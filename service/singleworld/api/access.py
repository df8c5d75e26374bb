"""Who is calling: a key, a token or a session.

With no keys and no sign-on, only this machine may call, and never a page from another site.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from wsgiref.types import WSGIEnvironment

from flask import Response, g, request

from singleworld.api.bodies import received_body
from singleworld.api.repeats import FAILURE
from singleworld.application.access import Scope, authorize
from singleworld.application.lane import Visit
from singleworld.application.service import Project, Service
from singleworld.core.addresses import is_loopback
from singleworld.core.budget import Budget
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.store.rights import DEFAULT_PROJECT, Caller, Role
from singleworld.store.waiting import patience

if TYPE_CHECKING:
    from singleworld.application.sign_on.login import Login

# As WSGI spells them. gunicorn obeys SCRIPT_NAME, and drops other names with an underscore before we can see them.
_PROXY_HEADER = re.compile(
    r"HTTP_(.*(FORWARD|PROXY|PROXIED|CLIENT_?IP|CONNECTING_IP|REAL_IP|REMOTE_(ADDR|IP|USER)|SCRIPT_NAME).*"
    r"|VIA|CDN_LOOP|PATH_INFO|FRONT_END_HTTPS|X_(HOST|SCHEME|URL_SCHEME|VARNISH)|(X_ORIGINAL|X_ENVOY|CF|TAILSCALE)_.*)"
)


def _identify(service: Service) -> Caller | None:
    """Who is calling. None is this machine while there are no keys and no sign-on, and may do anything."""
    sign_on, login = service.sign_on, service.login
    if not sign_on and not service.keys.exist():
        _require_local()
        return None
    scheme, _, secret = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() == "bearer":
        secret = secret.strip()
        if sign_on and not secret.startswith("sw_"):
            return sign_on.bearer(secret)
        if holder := service.keys.holder(secret):
            g.key = secret
            return holder
        raise Problem("unauthorized", "The key is unknown or revoked. `singleworld keys create` makes a new one.")
    if login and (cookie := request.cookies.get(login.session.name)):
        if request.method not in ("GET", "HEAD"):
            require_own_page(login)
        g.has_session = True
        return login.caller(cookie)
    if login:
        raise Problem(
            "unauthorized", "Sign in; another tab will do. A program sends `Authorization: Bearer KEY_OR_TOKEN`."
        )
    if sign_on:
        raise Problem("unauthorized", "Send a key or a token as `Authorization: Bearer KEY_OR_TOKEN`.")
    raise Problem("unauthorized", "Send a key as `Authorization: Bearer KEY`. `singleworld keys create` makes one.")


def require_own_page(login: "Login") -> None:
    """SameSite is not enough, since a neighbouring subdomain counts as the same site."""
    if request.origin != login.origin:
        raise Problem(
            "forbidden",
            f"A session works only from the pages at {quoted(login.url)}. A program sends a key or a token.",
        )


def keep_private(reply: Response) -> Response:
    """Unlike `Authorization`, a cookie does not stop a proxy from giving one person's reply to the next."""
    if "has_session" in g:
        reply.headers.setdefault("Cache-Control", "private, no-cache")
    return reply


def guard_path(service: Service) -> None:
    """Runs before all else, and goes by the path, so that no route under /v1 can be left open."""
    if failure := request.environ.get(FAILURE):
        raise failure
    if f"{request.path}/".startswith("/v1/"):
        with patience(service.settings.time_budget):  # the request's own budget has not started
            g.caller = _identify(service)
        return
    if service.sign_on:
        return
    try:
        _require_local()
    except Problem:
        # Liveness must not wait on the database.
        if not (service.keys.known_to_exist if request.path.rstrip("/") == "/healthz" else service.keys.exist()):
            raise


@contextmanager
def admitted(
    service: Service, least: Role | None, scope: Scope, whole_history: bool = False, takes_data: bool = False
) -> Iterator[Project]:
    """Every route and page runs inside this: for a caller who has the role, and within the limits and the deadline."""
    if least and "caller" not in g:
        g.caller = _identify(service)
    caller = g.get("caller")
    g.project = project = authorize(caller, least, scope, named_project()) if least else DEFAULT_PROJECT
    if least not in (None, "reader") and request.method not in ("GET", "HEAD"):
        if not caller:
            service.keys.require_none_removed()
        elif "key" in g:
            service.keys.require_bound(g.key, caller)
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
