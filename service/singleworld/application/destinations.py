"""Where webhooks may be sent. A URL is read by the parser that will send to it, so the two cannot disagree."""

import re
from contextlib import suppress
from typing import TypeAlias

import httpx

from singleworld.core.problems import invalid, quoted

_Origin: TypeAlias = tuple[str, bytes, int]  # scheme, host and port

_PORTS = {"https": 443, "http": 80}
_HOST = re.compile(rb"[a-z0-9_.-]+|[0-9a-fA-F:.]+")


class Destinations:
    def __init__(self, setting: str) -> None:
        self._allowed = {_allowed_by(entry) for entry in setting.replace(",", " ").split()}

    def __bool__(self) -> bool:
        return bool(self._allowed)

    def checked(self, text: str) -> httpx.URL:
        if not (url := _parsed(text)):
            raise invalid("`url` must be like https://hooks.example.org/path, with no user, password or `#`.")
        if _origin(url) not in self._allowed:
            entry = f"{url.scheme}://{url.netloc.decode()}"
            raise invalid(
                f"Webhooks may not be sent to {quoted(entry)}. Whoever runs the service can add that to "
                "SINGLEWORLD_WEBHOOK_HOSTS."
            )
        return url


def checked_proxy(setting: str) -> httpx.Proxy | None:
    with suppress(ValueError, httpx.InvalidURL):
        proxy = httpx.Proxy(setting) if setting else None
        if not proxy or _parsed(str(proxy.url)):
            return proxy
    raise invalid("SINGLEWORLD_WEBHOOK_PROXY must be like http://proxy.example.org:3128.")


def _allowed_by(entry: str) -> _Origin:
    url = _parsed(entry if "://" in entry else f"https://{entry}")
    if not url or url.raw_path != b"/":
        raise invalid(
            f"SINGLEWORLD_WEBHOOK_HOSTS has {quoted(entry)}, but takes exact hosts with no path or `*`, such as "
            "hooks.example.org or http://127.0.0.1:9000."
        )
    return _origin(url)


def _parsed(text: str) -> httpx.URL | None:
    try:
        url = httpx.URL(text)
    except (httpx.InvalidURL, ValueError):
        return None
    is_plain = url.scheme in _PORTS and _HOST.fullmatch(url.raw_host) and not (url.userinfo or url.fragment)
    return url if is_plain and (url.port is None or 0 < url.port < 2**16) else None


def _origin(url: httpx.URL) -> _Origin:
    return url.scheme, url.raw_host, url.port or _PORTS[url.scheme]
