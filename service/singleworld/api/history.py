"""The routes of a model's history: aliases, reviews, events, and its proof."""

from functools import partial
from importlib import resources

import orjson
from flask import Response
from marshmallow import Schema

from singleworld.api.asking import VERSION_PATH
from singleworld.api.bodies import read_file
from singleworld.api.conditions import read_reply, write_reply
from singleworld.api.models import Authored
from singleworld.api.operation import Call, Routes, json_reply
from singleworld.api.paging import NumberedPageRequest, Page, page_reply
from singleworld.core.validation import Choice, Count, Flag, Text
from singleworld.versioning.audit import Verification
from singleworld.versioning.events import Event
from singleworld.versioning.export import Export
from singleworld.versioning.export_file import fingerprint
from singleworld.versioning.model import VERDICTS, Model, NamedAlias, Review
from singleworld.versioning.signatures import KeySet

routes = Routes("History")


class AliasRequest(Authored):
    version = Count("The version that the alias names.", required=True)
    locked = Flag("A locked alias never moves again.", default=False)


class ReviewRequest(Authored):
    verdict = Choice("The reviewer's verdict.", VERDICTS, required=True)
    comment = Text("The reviewer's words.", load_default="")


class VerifyRequest(Schema):
    head = Text("A cited hash that must be in the chain.", longest=64)
    receipt = Text("A write's receipt, whose event must be in the chain.", longest=2000)


class ReviewPage(Page[Review]):
    pass


class EventPage(Page[Event]):
    pass


@routes.add(
    "PUT",
    "/v1/models/{name}/aliases/{alias}",
    "editor",
    request=AliasRequest,
    example={"version": 1, "locked": True},
    answer=NamedAlias,
    conditional=True,
    problems=("alias-locked", "name-taken", "archived"),
)
def set_alias(call: Call) -> Response:
    """Set an alias.

    An alias stands for a version wherever a number can. A moved one shows at once in every process.
    """
    wanted = NamedAlias(alias=call.path["alias"], version=call.fields["version"], locked=call.fields["locked"])
    return write_reply(call, partial(call.project.editor.set_alias, call.path["name"], wanted, call.writer))


@routes.add("GET", "/v1/models/{name}/aliases/{alias}", "reader", answer=NamedAlias, conditional=True)
def get_alias(call: Call) -> Response:
    """Read an alias.

    Send its `ETag` as `If-Match` to move it only if nobody else has.
    """
    return read_reply(call, call.project.models.alias(call.path["name"], call.path["alias"]))


@routes.add(
    "POST",
    f"{VERSION_PATH}/reviews",
    "editor",
    request=ReviewRequest,
    example={"verdict": "approve", "comment": "L is recorded before treatment."},
    answer=Review,
    conditional=True,
    statuses={201: "The review."},
    problems=("archived",),
)
def add_review(call: Call) -> Response:
    """Review a version.

    A review is an event in the chain, and cannot be withdrawn.
    """
    name, version, sent = call.path["name"], call.path["version"], call.fields
    write = partial(call.project.editor.add_review, name, version, sent["verdict"], sent["comment"], call.writer)
    return write_reply(call, write)


@routes.add(
    "GET", f"{VERSION_PATH}/reviews", "reader", request=NumberedPageRequest, answer=ReviewPage, conditional=True
)
def list_reviews(call: Call) -> Response:
    """List a version's reviews.

    Oldest first, a page at a time.
    """
    models = call.project.models
    return page_reply(
        call, "sequence", partial(models.reviews, models.resolve(call.path["name"], call.path["version"]))
    )


@routes.add(
    "GET", "/v1/models/{name}/history", "reader", request=NumberedPageRequest, answer=EventPage, conditional=True
)
def list_history(call: Call) -> Response:
    """List a model's events.

    Every write, oldest first, each chained to the one before by its hash.
    """
    return page_reply(call, "sequence", partial(call.project.models.events, call.path["name"]))


@routes.add("GET", "/v1/models/{name}/verify", "reader", request=VerifyRequest, answer=Verification, whole_history=True)
def verify_history(call: Call) -> Response:
    """Verify a model's history.

    Recomputes the chain, holds every stored row against it, and checks its seals. Only a `receipt` or a cited
    `head` can expose a chain that was cut short.
    """
    sent = call.fields
    return json_reply(call.project.histories.verify(call.path["name"], sent.get("head"), sent.get("receipt")))


@routes.add("GET", "/v1/signing-keys", "reader", scope="any", answer=KeySet)
def list_signing_keys(call: Call) -> Response:
    """List the public signing keys.

    A JWKS, with which anyone can check receipts and the seals of an export.
    """
    return json_reply(call.service.keyring.trusted.published())


@routes.add("GET", "/v1/models/{name}/export", "reader", answer=Export, whole_history=True)
def export_history(call: Call) -> Response:
    """Export a model.

    Its whole history as one file, which `singleworld verify` checks offline.
    """
    content = call.project.histories.export(name := call.path["name"])
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return Response(content, headers=headers, content_type="application/json")


@routes.add(
    "POST",
    "/v1/models/import",
    "admin",
    body=Export,
    example=orjson.loads(resources.files(__package__).joinpath("example_export.json").read_bytes()),
    answer=Model,
    conditional=True,
    statuses={201: "The model, with the hashes that it had."},
    problems=("damaged-history", "name-taken"),
    validates_itself=True,
    whole_history=True,
)
def import_history(call: Call) -> Response:
    """Import a model.

    The body is an export, or a form with one as its only file. Its graphs and hashes are checked, and it is stored
    whole or not at all. Its times are checked and its claims asked again; `imports` records what was found.
    """
    export = read_file()
    return write_reply(
        call, partial(call.project.histories.import_export, export, call.writer), partial(fingerprint, export)
    )
