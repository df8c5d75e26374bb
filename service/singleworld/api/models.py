"""The routes of models and their versions."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from flask import Response
from marshmallow import Schema, fields, validate

from singleworld.api.asking import GRAPH_PROBLEMS, VERSION_PATH, SentGraph
from singleworld.api.conditions import preconditions, read_reply, write_reply
from singleworld.api.errors import ProblemDocument
from singleworld.api.operation import Call, Routes, json_reply
from singleworld.api.paging import NumberedPageRequest, Page, PageRequest, page_reply
from singleworld.application.asking import Sent
from singleworld.application.models import ModelFilter
from singleworld.application.proposals import Proposal
from singleworld.core.shapes import JsonObject, doc, from_json
from singleworld.core.validation import Count, Flag, Names, Text, about
from singleworld.graph import Notice
from singleworld.questions.framework.question import EXAMPLE_GRAPH
from singleworld.versioning.checking import ClaimChecker
from singleworld.versioning.claims import MOST_CLAIMS, BrokenClaim, Claim, NewClaim
from singleworld.versioning.conflicts import conflicts
from singleworld.versioning.model import NAME, NAME_RULE, RESERVED_NAME, Conflicts, Model, Version, VersionSummary

routes = Routes("Models")

_SAVING_PROBLEMS = (*GRAPH_PROBLEMS, "cross-world")


class Authored(Schema):
    author = Text("Who makes the change. Only while there are no keys and no sign-on.", longest=200)


class ChangeRequest(SentGraph, Authored):
    message = Text("Why the graph is as it is, or why it changed.", load_default="")
    claims = fields.List(
        fields.Nested(NewClaim),
        metadata=about("What the study depends on. A version that omits this inherits the claims."),
        validate=validate.Length(max=MOST_CLAIMS),
    )


class NewModel(ChangeRequest):
    name = Text(
        f"Letters, digits, `.`, `_` and `-`. `{RESERVED_NAME}` is reserved.",
        longest=100,
        required=True,
        validate=[
            validate.Regexp(f"^{NAME.pattern}$(?!\\n)", error=NAME_RULE),
            validate.NoneOf([RESERVED_NAME], error="`{input}` is reserved."),
        ],
    )
    description = Text("What the study is about.", load_default="")


class NewVersion(ChangeRequest):
    parent = Count("The version that was edited, which must be the latest. Going back to an earlier graph needs it.")
    accept_broken = Names("The claims that this version may break. The acceptance is recorded.")


class ModelsRequest(PageRequest):
    after = Text("Start after this name.", load_default="")
    search = Text("Only names that hold this text, in any case.", longest=100, load_default="")
    broken = Flag("Only models with, or without, a claim that does not hold or was dropped.")
    archived = Flag("List the archived models instead.", default=False)


class ModelPage(Page[Model]):
    pass


class VersionSummaryPage(Page[VersionSummary]):
    pass


@dataclass(frozen=True, kw_only=True)
class DryRun:
    accepted: Annotated[bool, doc("Whether the same request would be taken as a write.")]
    changed: Annotated[bool, doc("Whether it would make a new version.")]
    parent: Annotated[int, doc("The latest version, against which it was tried.")]
    claims: Annotated[list[Claim], doc("As the new version would have them.")]
    broken: Annotated[list[BrokenClaim], doc("Every claim that it breaks, accepted or not.")]
    problem: Annotated[ProblemDocument | None, doc("The refusal that the write would get.")]
    warnings: Annotated[list[Notice], doc("From reading the graph.")]
    conflicts: Conflicts


def model_filter(sent: JsonObject) -> ModelFilter:
    return ModelFilter(sent["archived"], sent["search"], sent.get("broken"))


def _proposal(call: Call) -> Proposal:
    sent, source = call.fields, call.fields["graph"]
    graph = call.project.asking.graph(Sent(source, sent.get("graph_format"), sent.get("graph_pick")))
    return Proposal(
        graph,
        ClaimChecker(graph, sent.get("claims")),
        source if isinstance(source, str) else None,
        sent["message"],
        call.writer,
        sent.get("parent"),
        sent.get("accept_broken", ()),
    )


_CLAIM = {"name": "primary", "question": "admissibility", "query": {"treatments": "A", "outcomes": "Y", "adjust": "L"}}
_EDIT = {"graph": f"{EXAMPLE_GRAPH}; A -> Y", "message": "Allow a direct effect", "parent": 1}


@routes.add(
    "POST",
    "/v1/models",
    "editor",
    request=NewModel,
    example={"name": "example", "graph": EXAMPLE_GRAPH, "message": "As in the protocol", "claims": [_CLAIM]},
    answer=Version,
    conditional=True,
    statuses={201: "Version 1."},
    problems=(*_SAVING_PROBLEMS, "name-taken"),
)
def create_model(call: Call) -> Response:
    """Create a model.

    Stores the graph as version 1, and starts the model's history.
    """
    name, description, editor = call.fields["name"], call.fields["description"], call.project.editor
    return write_reply(call, lambda conditions: editor.create(name, description, _proposal(call), conditions))


@routes.add(
    "GET", "/v1/models", "reader", request=ModelsRequest, example={"limit": 20}, answer=ModelPage, conditional=True
)
def list_models(call: Call) -> Response:
    """List models.

    By name, a page at a time.
    """
    return page_reply(call, "name", partial(call.project.models.page, model_filter(call.fields)))


@routes.add("GET", "/v1/models/{name}", "reader", answer=Model, conditional=True)
def get_model(call: Call) -> Response:
    """Read a model.

    Its state, its aliases, and whether its latest claims hold.
    """
    return read_reply(call, call.project.models.get(call.path["name"]))


@routes.add("DELETE", "/v1/models/{name}", "admin", request=Authored, answer=Model, conditional=True)
def archive_model(call: Call) -> Response:
    """Archive a model.

    It takes no more writes and leaves the list, but still answers. Nothing is erased.
    """
    return write_reply(call, partial(call.project.editor.set_archived, call.path["name"], True, call.writer))


@routes.add("POST", "/v1/models/{name}/restore", "admin", request=Authored, answer=Model, conditional=True)
def restore_model(call: Call) -> Response:
    """Restore a model.

    An archived model takes writes again.
    """
    return write_reply(call, partial(call.project.editor.set_archived, call.path["name"], False, call.writer))


@routes.add(
    "POST",
    "/v1/models/{name}/versions",
    "editor",
    request=NewVersion,
    example=_EDIT,
    answer=Version,
    conditional=True,
    statuses={201: "The new version.", 200: "Nothing changed; the latest version."},
    problems=(*_SAVING_PROBLEMS, "stale-parent", "name-taken", "claim-broken", "archived"),
)
def add_version(call: Call) -> Response:
    """Add a version.

    Every claim is asked again. The latest graph and claims with no new message store nothing.
    """
    name, editor = call.path["name"], call.project.editor
    return write_reply(call, lambda conditions: editor.add_version(name, _proposal(call), conditions))


@routes.add(
    "POST",
    "/v1/models/{name}/dry-run",
    "reader",
    request=NewVersion,
    example=_EDIT,
    answer=DryRun,
    problems=_SAVING_PROBLEMS,
)
def try_version(call: Call) -> Response:
    """Would this edit break anything?

    Takes the body of a new version, and stores nothing.
    """
    proposal = _proposal(call)
    found = call.project.editor.dry_run(call.path["name"], proposal, preconditions(call.request))
    return json_reply(
        DryRun(
            accepted=found.refusal is None,
            changed=found.is_new,
            parent=found.latest.version,
            claims=found.claims,
            broken=found.broken,
            problem=from_json(ProblemDocument, found.refusal.document()) if found.refusal else None,
            warnings=[*proposal.graph.warnings],
            conflicts=conflicts(proposal.graph.marks, found.claims),
        )
    )


@routes.add(
    "GET",
    "/v1/models/{name}/versions",
    "reader",
    request=NumberedPageRequest,
    answer=VersionSummaryPage,
    conditional=True,
)
def list_versions(call: Call) -> Response:
    """List versions.

    Oldest first, a page at a time, without their graphs.
    """
    return page_reply(call, "version", partial(call.project.models.versions, call.path["name"]))


@routes.add("GET", VERSION_PATH, "reader", answer=Version, conditional=True)
def get_version(call: Call) -> Response:
    """Read a version.

    Its graph, the text that it was read from, its claims, and who made it when and why.
    """
    models = call.project.models
    return read_reply(call, models.version(models.resolve(call.path["name"], call.path["version"])))
