"""From a request's query string and body to its fields."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from flask import g, request
from marshmallow import Schema
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser
from werkzeug.wsgi import get_content_length

from singleworld.application.shares import Busy, CallerName, Shares
from singleworld.core import strict_json
from singleworld.core.budget import limits
from singleworld.core.problems import Problem, invalid, listed
from singleworld.core.scratch import scratch_space
from singleworld.core.settings import MEGABYTE
from singleworld.core.shapes import JsonObject
from singleworld.core.validation import from_text, private_fields
from singleworld.formats.decoding import decode

_MOST_DISCARDED_MEGABYTES = 256
_PIECE = 2**16  # bytes; the first of a body is not counted, so that a small request always has room


@contextmanager
def received_body(most_bytes: int, uploads: Shares, caller: CallerName) -> Iterator[None]:
    """Keeps it for `read_fields`. It is charged as it arrives, so an upload that stalls holds only what it sent."""
    if (length := body_length(request.environ)) == 0:
        yield
        return
    charged = 0

    def charge(size: int) -> None:
        nonlocal charged
        if (more := min(size, uploads.largest) - charged) > 0:
            uploads.take(caller, more)
            charged += more

    try:
        g.body = _receive(length or 0, most_bytes, charge)
        yield
    finally:
        g.pop("body", None)
        if charged:
            uploads.give_back(caller, charged)


def _receive(promised: int, most_bytes: int, charge: Callable[[int], None]) -> bytes:
    # Werkzeug cuts a chunked body off at its limit without a word, so that is set one byte higher.
    request.max_content_length = most_bytes + 1
    with BytesIO() as buffer:
        try:
            if promised > most_bytes:
                raise RequestEntityTooLarge
            while piece := request.stream.read(_PIECE):
                buffer.write(piece)
                if buffer.tell() > most_bytes:
                    raise RequestEntityTooLarge
                charge(buffer.tell() - _PIECE)
        except (RequestEntityTooLarge, Busy):
            buffer.close()
            _discard_body()
            raise
        if buffer.tell() < promised:  # gunicorn takes a hang-up for the end of the body
            raise ClientDisconnected
        return buffer.getvalue()


def body_length(environ: WSGIEnvironment) -> int | None:
    """None for one that comes in chunks."""
    return get_content_length(environ) or (None if "HTTP_TRANSFER_ENCODING" in environ else 0)


def _parameters() -> dict[str, list[str]]:
    """All but `project`, which every route takes."""
    return {key: values for key, values in request.args.lists() if key != "project"}


def read_fields(schema: type[Schema]) -> JsonObject:
    fields = from_text(schema, _parameters()) if request.query_string else {}
    if exposed := fields.keys() & private_fields(schema):
        raise invalid(f"Send {listed(exposed)} in the body, not in the URL, which proxies may log.")
    if (content := g.pop("body", None)) is None:
        return fields
    if request.mimetype == "multipart/form-data":
        body = _form(content, schema)
    else:
        strict_json.check_brackets(content, limits().max_body_bytes)
        body = _json(content)
    if twice := fields.keys() & body.keys():
        raise invalid(f"{listed(sorted(twice))} is in both the URL and the body. Send it once.")
    return fields | body


def read_file() -> bytes:
    """The body, or the only part of a form, unparsed. It can be read once."""
    form: MultiDict[str, str] = MultiDict()
    if request.mimetype != "multipart/form-data":
        found: list[bytes] = [g.pop("body", b"")]
    else:
        parser = FormDataParser(max_form_parts=request.max_form_parts)
        # By way of the disk, so that the form and its file are never both in memory.
        with scratch_space(), BytesIO(g.pop("body", b"")) as body:
            _, form, files = parser.parse(body, request.mimetype, None, request.mimetype_params)
        found = [_emptied(file) for _, file in files.items(multi=True)]
    if len(found) != 1 or form or _parameters():
        raise invalid("Send one file, with no other field: as the body, or as in `curl -F export=@study.json`.")
    return found[0]


def _emptied(file: FileStorage) -> bytes:
    with closing(file):
        return bytes(file.stream.read())


def _discard_body() -> None:
    """Most clients read no reply until they have sent everything, and would see only a broken connection."""
    if (request.content_length or 0) <= _MOST_DISCARDED_MEGABYTES * MEGABYTE:
        for _ in range(_MOST_DISCARDED_MEGABYTES):
            if not request.input_stream.read(MEGABYTE):
                return


def _json(content: bytes) -> JsonObject:
    """Whatever the Content-Type says, since `curl -d` calls everything a form."""
    try:
        body = strict_json.loads(content.removeprefix(b"\xef\xbb\xbf") or b"{}")
    except orjson.JSONDecodeError as error:
        raise Problem(
            "malformed-body",
            f"The body is not JSON: {error}. Send a JSON object, or a multipart form such as "
            "`curl -F graph=@study.dag`.",
        ) from None
    if not isinstance(body, dict):
        raise Problem("malformed-body", "The body must be a JSON object.")
    return body


def _form(content: bytes, schema: type[Schema]) -> JsonObject:
    # Flask's own parser would spool a large upload to disk.
    parser = FormDataParser(stream_factory=lambda *_, **__: BytesIO(), max_form_parts=request.max_form_parts)
    _, form, files = parser.parse(BytesIO(content), request.mimetype, len(content), request.mimetype_params)
    values: dict[str, list[Any]] = form.to_dict(flat=False)
    if any("\ufffd" in value for texts in values.values() for value in texts):
        raise Problem("malformed-body", "A form field is not UTF-8. Send it as a file: `-F graph=@study.dag`.")
    private, uploaded = private_fields(schema), [(key, _emptied(file)) for key, file in files.items(multi=True)]
    rest = [it for key, it in uploaded if key not in private]
    rest += (it.encode() for key, texts in values.items() if key not in private for it in texts)
    if sum(map(len, rest)) > (most := limits().max_body_bytes):
        raise Problem(
            "too-large",
            f"Apart from its data, the form is larger than {most:,} bytes. Raise SINGLEWORLD_MAX_BODY_BYTES.",
        )
    strict_json.check_brackets(b"".join(rest), limits().max_body_bytes)
    for key, file_content in uploaded:
        values.setdefault(key, []).append(file_content if key in private else decode(file_content))
    if not values:
        raise Problem("malformed-body", "The multipart form is empty or damaged. Check its boundary.")
    return from_text(schema, values)
