"""What the provider publishes, which is its endpoints and its keys, and whether it signed a token."""

import logging
import threading
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

import requests
from joserfc import jwk, jws, jwt
from joserfc.errors import JoseError

from singleworld.application.sign_on.options import is_protected
from singleworld.core.problems import Problem, quoted
from singleworld.core.shapes import JsonObject

# In seconds.
TIMEOUT = 5
_FRESH = 300  # after which a key that was withdrawn stops working
_USABLE = 3600  # while the provider is down
_PAUSE = 5  # between two fetches, whatever tokens come

# With a symmetric one, anybody could sign with the published key.
_ALGORITHMS = [*(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA", "Ed25519"]
_REGISTRY = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)  # providers add headers of their own
_REGISTRY.max_header_length = 8192  # some put a certificate there
_ENDPOINTS = ("jwks_uri", "authorization_endpoint", "token_endpoint", "userinfo_endpoint", "end_session_endpoint")
_UNREADABLE = (JoseError, ValueError, TypeError, KeyError, RecursionError)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Published:
    metadata: JsonObject
    keys: list[jwk.Key]
    at: float


class Provider:
    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._known = Published({}, [], -inf)
        self._asked_at = -inf
        self._is_down = False
        self._asking = threading.Lock()

    def published(self) -> Published:
        age = monotonic() - self._known.at
        if age > _FRESH:
            self._refresh(wait=age > _USABLE)
            if monotonic() - self._known.at > _USABLE:
                raise unavailable()
        return self._known

    def signed(self, token: str) -> jwt.Token:
        """The token's contents, if one of the provider's keys signed it. Its claims are yet to be checked."""
        key_id = _key_id(token)
        if found := _opened(token, key_id, self.published()):
            return found
        self._refresh(wait=True)  # the key may be new
        if found := _opened(token, key_id, self._known):
            return found
        if self._is_down:
            raise unavailable()
        raise Problem("unauthorized", f"The token is not signed by a key of {quoted(self._issuer)}. Get one there.")

    def _refresh(self, wait: bool) -> None:
        """One thread asks. The others wait for it only if they must, and never for a provider known to be down."""
        if not self._asking.acquire(timeout=TIMEOUT if wait and not self._is_down else 0):
            self._is_down |= wait
            return
        try:
            if monotonic() - self._asked_at >= _PAUSE:
                self._ask()
        finally:
            self._asking.release()

    def _ask(self) -> None:
        try:
            self._known, self._is_down = _fetch(self._issuer), False
        except (requests.RequestException, ValueError) as error:
            self._is_down = True
            log.error("sign-on provider unavailable: %s", error)
        self._asked_at = monotonic()


def unavailable() -> Problem:
    return Problem(
        "provider-unavailable",
        "The sign-on provider gave no usable answer, so nobody can tell who you are. Try again soon, or use a key. "
        "The service's log has the cause.",
    )


def get_object(url: str, headers: dict[str, str] | None = None) -> JsonObject:
    reply = requests.get(url, headers=headers, timeout=TIMEOUT, allow_redirects=False)
    if reply.status_code == 200:
        with suppress(ValueError):
            if isinstance(document := reply.json(), dict):
                return document
    raise ValueError(f"{url} answered {reply.status_code}, where 200 and a JSON object were expected")


def _fetch(issuer: str) -> Published:
    metadata = get_object(f"{issuer.rstrip('/')}/.well-known/openid-configuration")
    if metadata.get("issuer") != issuer:
        raise ValueError(f"it calls itself {metadata.get('issuer')!r}, but SINGLEWORLD_OIDC_ISSUER is {issuer!r}")
    for name in _ENDPOINTS:
        if (name == "jwks_uri" or metadata.get(name)) and not is_protected(str(metadata.get(name))):
            raise ValueError(f"its {name} is not an https:// address")
    return Published(metadata, _public_keys(get_object(metadata["jwks_uri"]).get("keys")), monotonic())


def _public_keys(listed: Any) -> list[jwk.Key]:
    if not isinstance(listed, list):
        raise ValueError("its jwks_uri lists no keys")
    keys = []
    for entry in listed:
        with suppress(*_UNREADABLE):  # one key of an unknown kind must not spoil the rest
            if entry["kty"] != "oct":
                keys.append(jwk.JWKRegistry.import_key(entry))
    return keys


def _key_id(token: str) -> object:
    try:
        header = jws.extract_compact(token.encode(), registry=_REGISTRY).headers()
        algorithm = header["alg"]
    except _UNREADABLE:
        raise Problem("unauthorized", "This is neither a key nor a signed token (a JWT). Send one of those.") from None
    if algorithm not in _ALGORITHMS:
        raise Problem(
            "unauthorized", f"The token's algorithm is {quoted(algorithm)}. It needs an asymmetric one, such as RS256."
        )
    return header.get("kid")


def _opened(token: str, key_id: object, published: Published) -> jwt.Token | None:
    for key in published.keys:
        if key_id in (None, key.kid) or not key.kid:
            with suppress(*_UNREADABLE):
                return jwt.decode(token, key, registry=_REGISTRY)
    return None
