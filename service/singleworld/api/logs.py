"""One JSON object a line, on standard error.

Nothing that a caller sent is logged, except a plain request id and the names in a change to a key or webhook.
"""

import io
import logging
import random
import re
import traceback
from contextlib import suppress
from datetime import UTC, datetime
from wsgiref.types import WSGIEnvironment

import orjson
import structlog
from flask import has_request_context, request
from structlog import processors
from structlog.typing import EventDict, Processor

REQUEST_ID = "singleworld.request_id"
_PLAIN_ID = re.compile(r"[A-Za-z0-9.:=-]{1,128}")  # every key has a `_`, so none passes for an id


def name_request(environ: WSGIEnvironment) -> str:
    sent = environ.get("HTTP_X_REQUEST_ID")
    request_id = environ[REQUEST_ID] = sent if sent and _PLAIN_ID.fullmatch(sent) else random.randbytes(12).hex()
    return request_id


def _add_context(_: object, __: str, line: EventDict) -> EventDict:
    """For what libraries log, which may quote a request."""
    record: logging.LogRecord = line["_record"]
    kept = {key: line[key] for key in ("_record", "_from_structlog")}
    kept |= {
        "event": _event(record, line).encode(errors="replace").decode(),
        "logger": record.name,
        "pid": record.process,
    }
    if has_request_context():
        kept["request_id"] = request.environ.get(REQUEST_ID)
    if "exc_info" in line:
        kept["exceptions"] = _exceptions(line["exc_info"][1])
    return kept


_STAMPS: list[Processor] = [processors.add_log_level, processors.TimeStamper("iso", key="time")]
# Unbuffered, each line is one system call, and so the lines of workers do not mix.
_standard_error = io.TextIOWrapper(io.FileIO(2, "w", closefd=False), "utf-8", write_through=True)


def log_request(**fields: object) -> None:
    """The same stamps as on any line, without the logger's lock, at which every request would queue."""
    line = {**fields, "event": "request", "level": "info", "time": datetime.now(UTC)}
    with suppress(OSError):  # a full disk must not fail the request
        _standard_error.buffer.write(orjson.dumps(line, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE))


def json_handler() -> logging.Handler:
    handler, formatter = logging.StreamHandler(_standard_error), structlog.stdlib.ProcessorFormatter
    steps: list[Processor] = [formatter.remove_processors_meta, processors.JSONRenderer()]
    handler.setFormatter(formatter(processors=steps, foreign_pre_chain=[_add_context, *_STAMPS]))
    return handler


def capture_logging() -> None:
    """Send what the service and its libraries log, and their warnings, the same way."""
    logging.basicConfig(handlers=[json_handler()], force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # or a line that cannot be written is printed with its arguments


def _event(record: logging.LogRecord, line: EventDict) -> str:
    if "exc_info" in line:  # gunicorn's arguments are the method and the URL
        return str(record.msg).replace(" %s", "")
    message: str = line["event"]
    if record.name == "py.warnings":  # keep the place and the category
        return ": ".join(message.split(": ")[:2])
    if message.startswith("Invalid request from"):  # gunicorn goes on to quote it
        return message.partition(": ")[0]
    return message


def _exceptions(error: BaseException | None) -> list[dict[str, object]]:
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
