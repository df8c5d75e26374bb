"""Ed25519 signatures, as compact JWS (RFC 7515, with the algorithm's name from RFC 9864)."""

import base64
import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal, Self, TypeVar

import msgspec
from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import OKPKey

from singleworld.core.problems import invalid, quoted
from singleworld.core.shapes import doc, to_json

Content = TypeVar("Content")

_RULES = jws.JWSRegistry(algorithms=["Ed25519"])
_RULES.max_payload_length = 2**24  # an import's seal may name many claims


@dataclass(frozen=True, kw_only=True)
class PublicKey:
    kty: Annotated[Literal["OKP"], doc("The type of key.")]
    crv: Annotated[Literal["Ed25519"], doc("Its curve.")]
    x: Annotated[str, doc("The key, in base64url.")]
    kid: Annotated[str, doc("Its RFC 7638 thumbprint, by which a signature names it.")]

    @classmethod
    def of(cls, key: OKPKey) -> Self:
        return cls(kty="OKP", crv="Ed25519", x=str(key.as_dict(private=False)["x"]), kid=key.thumbprint())

    def imported(self) -> OKPKey:
        with suppress(JoseError, ValueError):
            if self.of(key := OKPKey.import_key(to_json(self))) == self:
                return key
        raise invalid(f"The signing key {quoted(self.kid)} is damaged.")


@dataclass(frozen=True)
class KeySet:
    keys: Annotated[list[PublicKey], doc("The key that signs now, and then those that did.")]


class Unproven(Exception):
    """Why a signature proves nothing. It completes a sentence about the signed thing."""


class UnknownKey(Unproven):
    pass


class TrustedKeys:
    def __init__(self, keys: Iterable[PublicKey]) -> None:
        self._keys = {key.kid: key.imported() for key in keys}

    @classmethod
    def read(cls, *files: bytes) -> Self:
        try:
            return cls(key for file in files for key in msgspec.convert(json.loads(file), KeySet).keys)
        except (ValueError, RecursionError):
            raise invalid("That is not a set of signing keys. Save one from GET /v1/signing-keys.") from None

    def __contains__(self, key_id: object) -> bool:
        return key_id in self._keys

    def published(self) -> KeySet:
        return KeySet([*map(PublicKey.of, self._keys.values())])

    def opened(self, shape: type[Content], token: object) -> Content:
        """What the token says, if one of these keys signed it as a thing of that shape."""
        header = _part(_Header, token, 0)
        if header.typ != _type_of(shape):
            raise Unproven("is a signature on something else")
        if header.kid not in self:
            raise UnknownKey(f"names the signing key {quoted(header.kid)}, which is not among the trusted keys")
        try:
            jws.deserialize_compact(str(token), self._keys[header.kid], registry=_RULES)
        except (JoseError, ValueError):
            raise Unproven("has a false signature") from None
        return claimed(shape, token)


def signed(content: object, key: OKPKey) -> str:
    header = {"alg": "Ed25519", "typ": _type_of(type(content)), "kid": key.thumbprint()}
    return jws.serialize_compact(header, msgspec.json.encode(content), key, registry=_RULES)


def claimed(shape: type[Content], token: object) -> Content:
    """What the token says, whoever made it."""
    return _part(shape, token, 1)


@dataclass(frozen=True)
class _Header:
    typ: str
    kid: str


def _type_of(shape: type) -> str:
    return f"singleworld-{shape.__name__.lower()}"


def _part(shape: type[Content], token: object, index: int) -> Content:
    if not isinstance(token, str) or not token.isascii() or len(parts := token.split(".")) != 3:
        raise Unproven("cannot be read")
    try:
        return msgspec.json.decode(base64.urlsafe_b64decode(parts[index] + "=="), type=shape)
    except (ValueError, RecursionError):
        raise Unproven("cannot be read") from None
