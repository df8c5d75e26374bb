"""The routes of models, versions and history."""

from functools import partial

from flask import Response
from marshmallow import Schema, validate

from singleworld.api.asking import GRAPH_PROBLEMS, VERSION_PATH, SentGraph
from singleworld.api.operation import Call, Routes, json_reply
from singleworld.api.paging import NumberedPageRequest, PageRequest, page_of, page_reply
from singleworld.questions.answers import GraphDocument, Notice, boolean, integer, many, mapping, one, string
from singleworld.questions.question import EXAMPLE_GRAPH
from singleworld.store.models import NAME, Change, VersionKey
from singleworld.validation import Count, Flag, Text

routes = Routes("Models")


class Authored(Schema):
    author = Text("Who makes the change.", longest=200)


class ChangeRequest(SentGraph, Authored):
    message = Text("Why the graph is as it is, or why it changed.", load_default="")


class NewModel(ChangeRequest):
    name = Text(
        "Letters, digits, `.`, `_` and `-`. `import` is reserved.",
        longest=100,
        required=True,
        validate=[
            validate.Regexp(
                f"^{NAME.pattern}$(?!\\n)",
                error="Start with a letter or digit, then use only those, `.`, `_` and `-`.",
            ),
            validate.NoneOf(["import"], error="`import` is reserved."),
        ],
    )
    description = Text("What the study is about.", load_default="")


class NewVersion(ChangeRequest):
    parent = Count("The version that was edited. The write is refused if it is no longer the latest.")


class ModelsRequest(PageRequest):
    after = Text("Start after this name.", load_default="")
    archived = Flag("List the archived models instead.", default=False)


class Model(Schema):
    name = string("Its name in URLs.")
    description = string("What the study is about.")
    created_at = string("In UTC, as RFC 3339.")
    archived = boolean("An archived model answers, but takes no writes.")
    latest = integer("The number of its latest version.")


class VersionSummary(Schema):
    name = string("The model's name.")
    version = integer("Counted from 1, without gaps.")
    digest = string("The SHA-256 of the RFC 8785 form of `graph`.")
    message = string("Why it was made.")
    author = string("Who made it.", allow_none=True)
    created_at = string("In UTC, as RFC 3339.")


class Version(VersionSummary):
    graph = one(GraphDocument, "The graph.")
    source = string("The text as it was sent; null if a document was.", allow_none=True)


class SavedVersion(Version):
    warnings = many(Notice, "From reading the graph.")


class Event(Schema):
    sequence = integer("Counted from 1, without gaps.")
    type = string("What happened.")
    author = string("Who did it.", allow_none=True)
    at = string("In UTC, as RFC 3339.")
    payload = mapping("All that the write stored, or its digest.")
    previous = string("The hash of the event before.", allow_none=True)
    hash = string("The SHA-256 of the RFC 8785 form of the event without this field.")


def _change(call: Call) -> Change:
    source = call.fields["graph"]
    graph = call.service.sent_graph(source, call.fields.get("graph_format"))
    return Change(graph, source if isinstance(source, str) else None, call.fields["message"], call.fields.get("author"))


def _saved(call: Call, key: VersionKey, change: Change, is_new: bool) -> Response:
    version = call.service.models.version(key)
    version["warnings"] = [warning._asdict() for warning in change.graph.warnings]
    location = f"{call.request.script_root}/v1/models/{key.name}/versions/{key.version}"
    return json_reply(version, 201 if is_new else 200, {"Location": location})


@routes.add(
    "POST",
    "/v1/models",
    request=NewModel,
    example={"name": "example", "graph": EXAMPLE_GRAPH, "message": "As in the protocol"},
    answer=SavedVersion,
    statuses={201: "Version 1."},
    problems=(*GRAPH_PROBLEMS, "name-taken"),
)
def create_model(call: Call) -> Response:
    """Create a model.

    Stores the graph as version 1, and starts the model's history.
    """
    change = _change(call)
    key = call.service.models.create(call.fields["name"], call.fields["description"], change)
    return _saved(call, key, change, is_new=True)


@routes.add("GET", "/v1/models", request=ModelsRequest, example={"limit": 20}, answer=page_of(Model))
def list_models(call: Call) -> Response:
    """List models.

    By name, a page at a time.
    """
    return page_reply(call, "name", partial(call.service.models.page, archived=call.fields["archived"]))


@routes.add("GET", "/v1/models/{name}", answer=Model)
def get_model(call: Call) -> Response:
    """Read a model.

    Its description, its state and the number of its latest version.
    """
    return json_reply(call.service.models.get(call.path["name"]))


@routes.add("DELETE", "/v1/models/{name}", request=Authored, answer=Model)
def archive_model(call: Call) -> Response:
    """Archive a model.

    It takes no more writes and leaves the list, but still answers. Nothing is erased.
    """
    return json_reply(call.service.models.set_archived(call.path["name"], True, call.fields.get("author")))


@routes.add("POST", "/v1/models/{name}/restore", request=Authored, answer=Model)
def restore_model(call: Call) -> Response:
    """Restore a model.

    An archived model takes writes again.
    """
    return json_reply(call.service.models.set_archived(call.path["name"], False, call.fields.get("author")))


@routes.add(
    "POST",
    "/v1/models/{name}/versions",
    request=NewVersion,
    example={"graph": f"{EXAMPLE_GRAPH}; A -> Y", "message": "Allow a direct effect", "parent": 1},
    answer=SavedVersion,
    statuses={201: "The new version.", 200: "Nothing changed; the latest version."},
    problems=(*GRAPH_PROBLEMS, "stale-parent", "archived"),
)
def add_version(call: Call) -> Response:
    """Add a version.

    A version never changes. Sending the latest graph again stores nothing, however it is written.
    """
    change = _change(call)
    key, is_new = call.service.models.add_version(call.path["name"], change, call.fields.get("parent"))
    return _saved(call, key, change, is_new)


@routes.add("GET", "/v1/models/{name}/versions", request=NumberedPageRequest, answer=page_of(VersionSummary))
def list_versions(call: Call) -> Response:
    """List versions.

    Oldest first, a page at a time, without their graphs.
    """
    return page_reply(call, "version", partial(call.service.models.versions, call.path["name"]))


@routes.add("GET", VERSION_PATH, answer=Version)
def get_version(call: Call) -> Response:
    """Read a version.

    Its graph, the text that it was read from, and who made it when and why.
    """
    models = call.service.models
    return json_reply(models.version(models.resolve(call.path["name"], call.path["version"])))


@routes.add("GET", "/v1/models/{name}/history", request=NumberedPageRequest, answer=page_of(Event))
def list_history(call: Call) -> Response:
    """List a model's events.

    Every write, oldest first, each chained to the one before by its hash.
    """
    return page_reply(call, "sequence", partial(call.service.models.events, call.path["name"]))
