"""A stored model, over HTTP."""

import os
import re
import time
import uuid
from dataclasses import dataclass

import httpx

from singleworld.core.problems import CODES, Problem, invalid, quoted
from singleworld.core.shapes import JsonObject
from singleworld.versioning.model import NAME

_PAUSES = (0.5, 2.0)  # seconds before each further try
_TRANSIENT = (429, 502, 503, 504)
_HINTS = {
    "unauthorized": " This command takes its key from SINGLEWORLD_KEY.",
    "forbidden": " This command takes its key from SINGLEWORLD_KEY, and its project from `--project`.",
}


@dataclass(frozen=True)
class Remote:
    client: httpx.Client
    model: str

    def project(self) -> str | None:
        """The one that requests work in."""
        named: str | None = self.client.params.get("project")
        return named or self._send("GET", "v1/whoami", expected="default_project")["default_project"]

    def version(self, reference: int | str) -> JsonObject | None:
        try:
            return self._send("GET", f"v1/models/{self.model}/versions/{reference}")
        except Problem as problem:
            if problem.code == "not-found":
                return None
            raise

    def create(self, body: JsonObject) -> JsonObject:
        return self._send("POST", "v1/models", {"name": self.model, **body})

    def dry_run(self, body: JsonObject) -> JsonObject:
        return self._send("POST", f"v1/models/{self.model}/dry-run", body)

    def add_version(self, body: JsonObject) -> JsonObject:
        return self._send("POST", f"v1/models/{self.model}/versions", body)

    def _send(self, method: str, path: str, body: JsonObject | None = None, expected: str = "claims") -> JsonObject:
        """Every try has the same idempotency key, so a write whose reply was lost is stored once."""
        request = self.client.build_request(method, path, json=body, headers={"Idempotency-Key": str(uuid.uuid4())})
        pauses = iter(_PAUSES)
        while True:
            pause = next(pauses, None)
            try:
                reply = self.client.send(request)
                if pause is None or reply.status_code not in _TRANSIENT:
                    return _content(reply, expected)
            except httpx.RequestError as error:
                if pause is None:
                    raise Problem(
                        "unavailable", f"{self.client.base_url} did not answer: {error}. It is safe to run this again."
                    ) from None
            time.sleep(pause)


def connect(server: str | None, project: str | None, model: str) -> Remote:
    """The server is never taken from a file, since whoever edits that could then have the key sent anywhere."""
    if not NAME.fullmatch(model):
        raise invalid(
            f"{quoted(model)} cannot name a model. Give `--model` a name of letters, digits, `.`, `_` and `-`."
        )
    key = os.environ.get("SINGLEWORLD_KEY", "").strip()
    if not re.fullmatch(r"[!-~]*", key):
        raise invalid("SINGLEWORLD_KEY holds a space or a character that no key has. Set it to the key alone.")
    client = httpx.Client(
        base_url=_address(server or os.environ.get("SINGLEWORLD_URL", "")),
        params={"project": project} if project else None,
        headers={"Authorization": f"Bearer {key}"} if key else None,
        timeout=httpx.Timeout(120, connect=10),
        follow_redirects=False,
    )
    return Remote(client, model)


def _address(server: str) -> httpx.URL:
    wanted = "Set SINGLEWORLD_URL, or give `--server`, as in https://causal.example.org or http://localhost:8000."
    try:
        url = httpx.URL(server.strip())
    except httpx.InvalidURL:
        raise invalid(wanted) from None
    if url.scheme not in ("http", "https") or not url.host or url.query:
        raise invalid(wanted)
    if url.userinfo:
        raise invalid("Leave the user and password out of the server's address. Put the key in SINGLEWORLD_KEY.")
    return url


def _content(reply: httpx.Response, expected: str) -> JsonObject:
    """`expected` is a field by which to know the service's own reply."""
    if reply.is_redirect:
        raise invalid(
            f"The server redirects to {quoted(reply.headers.get('Location'))}. That is not followed, since the key "
            "would go with it. If you trust the address, set SINGLEWORLD_URL to the service's root there."
        )
    try:
        found = reply.json()
    except ValueError:
        found = None
    if isinstance(found, dict):
        if reply.is_success and expected in found:
            return found
        if reply.is_error and "code" in found and "detail" in found:
            raise refusal(found)
    raise invalid(f"{reply.url} answered {reply.status_code}, but not as singleworld does. Check the server's address.")


def refusal(document: JsonObject) -> Problem:
    code = document["code"] if document["code"] in CODES else "internal"  # a later release may know more codes
    return Problem(code, document["detail"] + _HINTS.get(code, ""), broken=document.get("broken", []))
