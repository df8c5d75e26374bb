"""Who may call. The service answers only this machine, and never a page from another site."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from flask import Request

from singleworld.problems import Problem

_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_HOST", "HTTP_X_REAL_IP")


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


def require_local(request: Request) -> None:
    environ = request.environ
    host = environ.get("HTTP_HOST", "")
    if not is_loopback(environ.get("REMOTE_ADDR", "")) or not environ.keys().isdisjoint(_PROXY_HEADERS):
        raise Problem("forbidden", "The service answers only direct requests from its own machine.")
    # A page can point its own domain at 127.0.0.1, and then only the Host header gives it away.
    if not _names_loopback(host):
        raise Problem("forbidden", "The Host header is not the service's own. Call it as localhost or 127.0.0.1.")
    if environ.get("HTTP_ORIGIN") not in (None, f"{request.scheme}://{host}"):
        raise Problem("forbidden", "The request comes from a page of another origin, which is not allowed.")
