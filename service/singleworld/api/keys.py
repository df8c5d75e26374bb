"""The routes of rights: who is calling, which projects they have, and the keys that an admin manages."""

from dataclasses import dataclass
from typing import Annotated

from flask import Response
from marshmallow import Schema, fields

from singleworld.api.operation import Call, Routes, json_reply
from singleworld.api.paging import NumberedPageRequest, Page, PageRequest, page_reply
from singleworld.application.access import admin, default_project, roles_by_project
from singleworld.core.shapes import doc
from singleworld.core.validation import Choice, Text, about
from singleworld.store.key_log import KeyChange
from singleworld.store.keys import KeyRecord
from singleworld.store.rights import ROLES, Role

routes = Routes("Keys and projects")

_KEY_PATH = "/v1/keys/{key_name}"
_PRIVATE = {"Cache-Control": "no-store"}


class KeyRights(Schema):
    role = Choice("What the key may do.", ROLES, required=True)
    projects = fields.List(
        fields.String(),
        required=True,
        allow_none=True,
        metadata=about("Where it holds, or null for all, also those yet to come."),
    )


class NewKey(KeyRights):
    name = Text(
        "The author of its writes. An admin of only some projects starts it with one of the key's, and a `:`.",
        longest=201,
        required=True,
    )


class KeysRequest(PageRequest):
    after = Text("Start after this name.", load_default="")


@dataclass(frozen=True)
class Identity:
    name: Annotated[str | None, doc("The author of the caller's writes. Null while there are no keys.")]
    everywhere: Annotated[Role | None, doc("The role that holds in every project, if any.")]
    roles: Annotated[dict[str, Role], doc("The roles that were given in single projects.")]
    default_project: Annotated[str | None, doc("That of a request which names none. Null if it must name one.")]


@dataclass(frozen=True)
class ProjectRole:
    name: Annotated[str, doc("For `?project=`.")]
    role: Annotated[Role, doc("The caller's, in this project.")]


@dataclass(frozen=True)
class ProjectList:
    items: Annotated[list[ProjectRole], doc("By name.")]


@dataclass(frozen=True, kw_only=True)
class CreatedKey(KeyRecord):
    key: Annotated[str, doc("The secret. It cannot be shown again.")]


class KeyPage(Page[KeyRecord]):
    pass


class KeyChangePage(Page[KeyChange]):
    pass


@routes.add("GET", "/v1/whoami", "reader", scope="any", answer=Identity)
def get_identity(call: Call) -> Response:
    """Who is calling?

    The caller's name and roles.
    """
    caller = call.caller
    name, everywhere, roles = (caller.name, caller.everywhere, {**caller.roles}) if caller else (None, ROLES[-1], {})
    return json_reply(Identity(name, everywhere, roles, default_project(caller)), headers=_PRIVATE)


@routes.add("GET", "/v1/projects", "reader", scope="any", answer=ProjectList)
def list_projects(call: Call) -> Response:
    """List the caller's projects.

    For a role that holds everywhere, those are `default` and each that holds anything, or that a key or a group names.
    """
    roles = roles_by_project(call.caller, call.service.project_names)
    return json_reply(ProjectList([ProjectRole(*it) for it in roles.items()]), headers=_PRIVATE)


@routes.add("GET", "/v1/keys", "admin", scope="any", request=KeysRequest, answer=KeyPage, conditional=True)
def list_keys(call: Call) -> Response:
    """List keys.

    Those that hold only where the caller is an admin, revoked ones too, by name.
    """

    def fetch(after: str, limit: int) -> list[KeyRecord]:
        records = call.service.keys.all(admin(call.caller))
        return [it for it in records if (it.name.lower(), it.name) > (after.lower(), after)][:limit]

    return page_reply(call, "name", fetch)


@routes.add(
    "POST",
    "/v1/keys",
    "admin",
    scope="any",
    request=NewKey,
    example={"name": "cardiology:pipeline", "role": "editor", "projects": ["cardiology"]},
    answer=CreatedKey,
    statuses={201: "The key, with its secret."},
    problems=("name-taken",),
)
def create_key(call: Call) -> Response:
    """Create a key.

    Only for projects of which the caller is an admin. The very first key is made with `singleworld keys create`.
    """
    sent = call.fields
    record, key = call.service.keys.issue(sent["name"], sent["role"], sent["projects"], admin(call.caller))
    return json_reply(CreatedKey(**vars(record), key=key), 201, _PRIVATE)


@routes.add(
    "PUT",
    _KEY_PATH,
    "admin",
    scope="any",
    request=KeyRights,
    example={"role": "reader", "projects": ["cardiology"]},
    answer=KeyRecord,
)
def change_key(call: Call) -> Response:
    """Change a key's role and projects.

    It takes effect at once, and the secret stays the same.
    """
    sent = call.fields
    return json_reply(
        call.service.keys.change(call.path["key_name"], sent["role"], sent["projects"], admin(call.caller))
    )


@routes.add("DELETE", _KEY_PATH, "admin", scope="any", answer=KeyRecord)
def revoke_key(call: Call) -> Response:
    """Revoke a key.

    It is refused from now on, for good, and its name is never reused.
    """
    return json_reply(call.service.keys.revoke(call.path["key_name"], admin(call.caller)))


@routes.add(
    "GET", "/v1/key-changes", "admin", scope="any", request=NumberedPageRequest, answer=KeyChangePage, conditional=True
)
def list_key_changes(call: Call) -> Response:
    """List the changes to keys.

    Who created, changed or revoked which key, oldest first. Only changes that left a key within the caller's projects.
    """
    changes = call.service.keys.changes(admin(call.caller))
    return page_reply(call, "number", lambda after, limit: changes[int(after) :][:limit])
