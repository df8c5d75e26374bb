"""From what the provider says of someone to a `Caller`."""

import hashlib
import re
from collections.abc import Collection
from typing import Any, NamedTuple

import orjson
from joserfc import jwt
from joserfc.errors import ClaimError, ExpiredTokenError

from singleworld.application.sign_on.options import Grants, granted
from singleworld.application.sign_on.provider import Provider
from singleworld.core.problems import Problem, quoted
from singleworld.core.settings import Settings
from singleworld.core.shapes import JsonObject
from singleworld.store.people import People
from singleworld.store.rights import Caller

LEEWAY = 30  # seconds by which clocks may differ


class Member(NamedTuple):
    name: str
    groups: list[str]  # only those that have a role


class Callers:
    def __init__(self, settings: Settings, grants: Grants, people: People) -> None:
        self._settings, self._grants, self._people = settings, grants, people
        self.provider = Provider(settings.oidc_issuer)

    def bearer(self, token: str) -> Caller:
        if not self._settings.oidc_audience:
            raise Problem("unauthorized", "This service takes no tokens, as it has no SINGLEWORLD_OIDC_AUDIENCE.")
        return self.caller(self.member(self.verified(token, self._settings.oidc_audience).claims))

    def verified(self, token: str, audience: str) -> jwt.Token:
        found, wanted = self.provider.signed(token), {"iss": self._settings.oidc_issuer, "aud": audience}
        rules = jwt.JWTClaimsRegistry(
            leeway=LEEWAY,
            iss={"essential": True, "value": wanted["iss"]},
            aud={"essential": True, "value": wanted["aud"]},
            sub={"essential": True},
            exp={"essential": True},
        )
        try:
            rules.validate(found.claims)
        except ExpiredTokenError:
            raise Problem("unauthorized", "The token has expired. Get a new one.") from None
        except ClaimError as error:
            fault = f"must be {quoted(wanted[error.claim])}" if error.claim in wanted else "is missing or not valid now"
            raise Problem("unauthorized", f"The token's claim {quoted(error.claim)} {fault}.") from None
        return found

    def groups(self, claims: JsonObject) -> list[str] | None:
        """None if the claim is missing. Dots lead into an object, unless a claim has that very name."""
        name = self._settings.oidc_groups_claim
        found: Any = claims
        for step in [name] if name in claims else name.split("."):
            found = found.get(step) if isinstance(found, dict) else None
        if found is None:
            return None
        return [it for it in (found if isinstance(found, list) else [found]) if isinstance(it, str)]

    def member(self, claims: JsonObject) -> Member:
        groups, label = self.groups(claims), _label(claims)
        if groups is None:
            raise Problem(
                "forbidden",
                f"The provider names no groups for {quoted(label)}, so there is no role to give. Ask an administrator "
                f"for a group, or to have the provider send the claim {quoted(self._settings.oidc_groups_claim)}.",
            )
        groups = self._mapped(label, groups)
        # Only the issuer and the subject identify someone (OpenID Connect Core, 5.7). No key's name has a space.
        identity = hashlib.sha256(orjson.dumps([claims["iss"], ascii(claims["sub"])])).hexdigest()
        return Member(f"{self._people.label(identity, label)} #{identity[:12]}", groups)

    def caller(self, member: Member) -> Caller:
        return granted(self._grants, member.name, self._mapped(*member))

    def _mapped(self, name: str, groups: Collection[str]) -> list[str]:
        if mapped := sorted(self._grants.keys() & groups):
            return mapped
        raise Problem(
            "forbidden",
            f"{quoted(name)} is in no group that has a role here. Ask an administrator to add you to one, "
            "or to give yours a role in SINGLEWORLD_OIDC_ROLES.",
        )


def _label(claims: JsonObject) -> str:
    """The readable part of a name. It has an `@` only if it is an address that the provider verified."""
    email = claims.get("email") if claims.get("email_verified") is True else None
    stated = [claims.get(name) for name in ("preferred_username", "name", "client_id", "sub")]
    choices = [email, *(it.partition("@")[0] for it in stated if isinstance(it, str))]
    plain = (re.sub(r"[^\w@.+' -]+", "_", it)[:100].strip() for it in choices if isinstance(it, str))
    return next(filter(None, plain), "someone")
