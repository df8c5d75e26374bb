"""One JSON object a line, on standard error. Nothing that a caller sent is logged, except a plain request id."""

import logging
import os
import random
import re
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from flask import has_request_context, request

_ID = "singleworld.request_id"
_PLAIN_ID = re.compile(r"[A-Za-z0-9.:=-]{1,128}")  # every key has a `_`, so none passes for an id
_STANDARD_ERROR = 2


def name_request(environ: WSGIEnvironment) -> str:
    sent = environ.get("HTTP_X_REQUEST_ID")
    request_id = environ[_ID] = sent if sent and _PLAIN_ID.fullmatch(sent) else random.randbytes(12).hex()
    return request_id


def write(level: str, event: str, **fields: Any) -> None:
    """In one system call, so that the lines of workers do not mix. `logging` takes several times as long."""
    line = {"time": datetime.now(UTC), "level": level, "event": event, **fields}
    with suppress(OSError):  # a full disk must not fail the request
        os.write(_STANDARD_ERROR, orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z))


def capture_logging() -> None:
    """Send what the service and its libraries log, and their warnings, the same way."""
    logging.basicConfig(handlers=[JsonHandler()], force=True)
    logging.captureWarnings(True)


class JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        fields: dict[str, Any] = {"logger": record.name, "pid": record.process}
        if has_request_context():
            fields["request_id"] = request.environ.get(_ID)
        if record.exc_info:
            fields["exceptions"] = _exceptions(record.exc_info[1])
        write(record.levelname.lower(), _event(record).encode(errors="replace").decode(), **fields)


def _event(record: logging.LogRecord) -> str:
    if record.exc_info:  # gunicorn's arguments are the method and the URL
        return str(record.msg).replace(" %s", "")
    message = record.getMessage()
    if record.name == "py.warnings":  # keep the place and the category
        return ": ".join(message.split(": ")[:2])
    if message.startswith("Invalid request from"):  # gunicorn goes on to quote it
        return message.partition(": ")[0]
    return message


def _exceptions(error: BaseException | None) -> list[dict[str, Any]]:
    """The error and its causes, without their messages, which may quote a graph or data."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return [
        {
            "type": type(link).__name__,
            "frames": [f"{it.filename}:{it.lineno} in {it.name}" for it in traceback.extract_tb(link.__traceback__)],
        }
        for link in chain
    ]
