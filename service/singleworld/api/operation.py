"""The declaration of a route, from which both the route and its OpenAPI entry are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import orjson
from flask import Request, Response
from marshmallow import Schema

from singleworld.application.access import Scope
from singleworld.application.service import Project, Service
from singleworld.core.shapes import JsonObject, to_json
from singleworld.store.rights import Caller, Role
from singleworld.versioning.seals import Author


class Call(NamedTuple):
    service: Service
    project: Project
    request: Request
    fields: JsonObject  # from the body and the query string
    path: Mapping[str, str]
    author: str | None  # the caller's name or, with no caller, what a write states
    caller: Caller | None

    @property
    def writer(self) -> Author:
        return Author(self.author, authenticated=self.caller is not None)


View: TypeAlias = Callable[[Call], Response]


class Nothing(Schema):
    """The request of a call that takes no fields."""


@dataclass(frozen=True, kw_only=True)
class Operation:
    method: str
    path: str  # as OpenAPI writes it: /v1/models/{name}
    id: str
    tag: str
    summary: str
    description: str
    view: View
    role: Role | None  # the least that may call it; None for what holds nothing stored and lies outside /v1
    scope: Scope = "project"  # where that role is needed
    request: type[Schema] = Nothing
    example: Mapping[str, object] = field(default_factory=dict)
    answer: type | None = None
    media_types: tuple[str, ...] = ()  # of replies that are not `answer`
    statuses: Mapping[int, str] = field(default_factory=lambda: {200: "Done."})
    problems: tuple[str, ...] = ()  # codes beyond those that any call can meet
    cached: bool = False
    conditional: bool = False  # it answers with `read_reply` or, unless it is a GET, `write_reply`
    in_reference: bool = True  # whether the OpenAPI document lists it
    validates_itself: bool = False  # the view gets its fields as they were sent
    whole_history: bool = False  # its work grows with a history, so it has that size limit and time budget
    body: type | None = None  # in place of `request`: the shape of a file, which the view reads itself

    @property
    def has_body(self) -> bool:
        return self.method in ("POST", "PUT")

    @property
    def writes(self) -> bool:
        return self.conditional and self.method != "GET"


class Routes(list[Operation]):
    """The operations of one tag."""

    def __init__(self, tag: str) -> None:
        self.tag = tag

    def add(self, method: str, path: str, role: Role | None, **options: Any) -> Callable[[View], View]:
        """The view's name is the id; its docstring is the summary, a blank line and the description."""

        def declare(view: View) -> View:
            summary, _, description = (view.__doc__ or "").partition("\n\n")
            words: dict[str, Any] = {"summary": summary.rstrip("."), "description": " ".join(description.split())}
            self.append(
                Operation(
                    method=method, path=path, id=view.__name__, tag=self.tag, role=role, view=view, **options | words
                )
            )
            return view

        return declare


def json_reply(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(orjson.dumps(to_json(value)), status, headers, content_type="application/json")
