"""The settings of sign-on, checked at start, so that half of them never pass for none."""

import json
import logging
from collections.abc import Collection, Mapping
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from singleworld.core.addresses import is_loopback
from singleworld.core.problems import Problem, attempt, invalid, listed, quoted
from singleworld.core.settings import Settings
from singleworld.store.projects import refuse_typos
from singleworld.store.rights import DEFAULT_PROJECT, ROLES, Caller, Role, checked_name

Grants: TypeAlias = Mapping[str, Mapping[str, Role]]  # by group, then by project

_EVERY_PROJECT = "*"
_SHORTEST_SECRET = 16
_EXAMPLE = '{"epi-team": {"cardio": "editor"}, "it": {"*": "admin"}}'
_NEEDS = {
    "oidc_issuer": ["oidc_roles"],
    "oidc_roles": ["oidc_issuer"],
    "oidc_audience": ["oidc_issuer"],
    "oidc_client_secret": ["oidc_client_id"],
    "oidc_client_id": ["oidc_issuer", "oidc_client_secret", "public_url"],
}

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)


def read_grants(settings: Settings) -> Grants | None:
    """What each group may do, or None with sign-on off. Refuses settings that could not work."""
    for name, needed in _NEEDS.items():
        if getattr(settings, name) and (missing := [it for it in needed if not getattr(settings, it)]):
            raise invalid(f"{_variable(name)} is set, so {' and '.join(map(_variable, missing))} must be too.")
    if not settings.oidc_issuer:
        return None
    _check_url("oidc_issuer", settings.oidc_issuer)
    if settings.oidc_client_id:
        _check_login(settings)
    elif not settings.oidc_audience:
        raise invalid("Set SINGLEWORLD_OIDC_AUDIENCE for tokens, SINGLEWORLD_OIDC_CLIENT_ID for a login, or both.")
    return _grants(settings.oidc_roles)


def log_grants(settings: Settings, grants: Grants) -> None:
    log.info("Sign-on: %s, with groups from the claim %s", settings.oidc_issuer, settings.oidc_groups_claim)
    for group, roles in grants.items():
        held = (f"{role} in {'every project' if it == _EVERY_PROJECT else it}" for it, role in roles.items())
        log.info("Sign-on: the group %s is %s", group, ", ".join(held))


def granted(grants: Grants, name: str, groups: Collection[str]) -> Caller:
    """In each project, the highest role that any of the groups has."""
    held = [pair for group in groups for pair in grants.get(group, {}).items()]
    roles = dict(sorted(held, key=lambda pair: ROLES.index(pair[1])))
    return Caller(name, roles.pop(_EVERY_PROJECT, None), roles)


def granted_projects(grants: Grants) -> list[str]:
    return [project for roles in grants.values() for project in roles if project != _EVERY_PROJECT]


def is_protected(url: str) -> bool:
    """Whether what travels to this address is safe from the network."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port  # a port that is no number raises
    except ValueError:
        return False
    return bool(host) and (parts.scheme == "https" or (parts.scheme == "http" and is_loopback(host or "")))


def _variable(name: str) -> str:
    return f"SINGLEWORLD_{name.upper()}"


def _check_url(name: str, url: str) -> None:
    if not is_protected(url) or not url.isascii() or any(sign in "?#@" or sign.isspace() for sign in url):
        raise invalid(f"{_variable(name)} must be a plain https:// address. Only loopback may use http://.")


def _check_login(settings: Settings) -> None:
    _check_url("public_url", settings.public_url)
    if urlsplit(settings.public_url).path.strip("/") != settings.path_prefix.strip("/"):
        raise invalid("The path of SINGLEWORLD_PUBLIC_URL must be SINGLEWORLD_PATH_PREFIX, or both must have none.")
    if len(settings.oidc_client_secret) < _SHORTEST_SECRET:
        raise invalid(
            f"SINGLEWORLD_OIDC_CLIENT_SECRET also protects sessions, so it needs {_SHORTEST_SECRET} random characters "
            "or more. Have the provider make a new one."
        )
    if "openid" not in settings.oidc_scopes.split():
        raise invalid("SINGLEWORLD_OIDC_SCOPES must hold `openid`. Separate scopes with spaces.")
    if settings.session_seconds < 1:
        raise invalid("SINGLEWORLD_SESSION_SECONDS must be at least 1.")


def _grants(text: str) -> Grants:
    try:
        grants = json.loads(text, object_pairs_hook=_unrepeated)
    except ValueError:
        grants = None
    if not (grants and isinstance(grants, dict) and all(it and isinstance(it, dict) for it in grants.values())):
        raise invalid(f"SINGLEWORLD_OIDC_ROLES must be JSON that gives each group its roles by project: {_EXAMPLE}.")
    for group, roles in grants.items():
        for project, role in roles.items():
            if project != _EVERY_PROJECT:
                checked_name(project, "project in SINGLEWORLD_OIDC_ROLES")
            if role not in ROLES:
                raise invalid(
                    f"SINGLEWORLD_OIDC_ROLES gives {quoted(group)} the role {quoted(role)}. "
                    f"The roles are {listed(ROLES)}."
                )
    if isinstance(typo := attempt(refuse_typos, granted_projects(grants), [DEFAULT_PROJECT]), Problem):
        raise invalid(f"In SINGLEWORLD_OIDC_ROLES, {typo}")
    return grants


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    names = [name for name, _ in pairs]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise invalid(f"SINGLEWORLD_OIDC_ROLES has {quoted(repeated[0])} twice in one place. Join the two.")
    return dict(pairs)
