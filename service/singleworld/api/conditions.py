"""The headers `ETag`, `If-Match`, `If-None-Match` and `Idempotency-Key`, for reading and writing what is stored."""

import re
from collections.abc import Callable
from dataclasses import replace

from flask import Request, Response

from singleworld.api.operation import Call
from singleworld.application.conditions import ANY, Conditions, represented
from singleworld.core.hashing import digest
from singleworld.core.problems import Problem
from singleworld.core.shapes import to_json
from singleworld.store.idempotency import Idempotency, Outcome

LONGEST_KEY = 255
# The IETF draft puts a key in quotes, and most clients send it bare.
_KEY = re.compile(rf'("?)((?:[ !#-~]|\\"){{1,{LONGEST_KEY}}})\1')


def preconditions(request: Request) -> Conditions:
    """A weak tag counts only in `If-None-Match`."""
    match, none_match = request.if_match, request.if_none_match
    wanted = frozenset([ANY] if match.star_tag else match.as_set() - {ANY})
    unwanted = frozenset([ANY] if none_match.star_tag else none_match.as_set(include_weak=True))
    return Conditions(wanted if "If-Match" in request.headers else None, unwanted)


def read_reply(call: Call, thing: object) -> Response:
    found, sent = represented(thing), preconditions(call.request)
    current = {ANY, found.etag}
    if sent.match is not None and sent.match.isdisjoint(current):
        raise Problem("precondition-failed", "`If-Match` does not name the current `ETag`. Leave it out to read that.")
    headers = {"ETag": f'"{found.etag}"', "Cache-Control": "private, no-cache"}
    if sent.none_match & current:
        return Response(status=304, headers=headers)
    return Response(found.content, headers=headers, content_type="application/json")


def write_reply(
    call: Call, write: Callable[[Conditions], Outcome], content: Callable[[], str] | None = None
) -> Response:
    """A retry is known by its route and fields. `content` gives a digest to use in place of the fields."""
    conditions, first = preconditions(call.request), None
    if (key := _key(call.request)) is not None:
        asked = [
            call.request.endpoint,
            call.project.name,
            {**call.path},
            content() if content else to_json(call.fields),
        ]
        sent = Idempotency(digest([call.caller and call.caller.name, key]), digest(asked))
        conditions = replace(conditions, idempotency=sent)
        # This spares a retry the slow work, which could fail by now. The write looks again, under its lock.
        first = call.project.editor.first_outcome(sent)
    outcome = first or write(conditions)
    headers = {"ETag": f'"{outcome.etag}"'}
    if outcome.location:
        within = f"?project={call.project.name}" * ("project" in call.request.args)
        headers["Location"] = f"{call.request.script_root}/v1/models/{outcome.location}{within}"
    return Response(outcome.content, 201 if outcome.created else 200, headers, content_type="application/json")


def _key(request: Request) -> str | None:
    if (sent := request.headers.get("Idempotency-Key")) is None:
        return None
    if not (key := _KEY.fullmatch(sent)):
        raise Problem(
            "bad-request", f"`Idempotency-Key` must be one key of 1 to {LONGEST_KEY} ASCII characters. A UUID will do."
        )
    return key[2]
