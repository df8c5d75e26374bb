"""The graph document as JSON text."""

import re

import orjson

from singleworld.formats.syntax import syntax_error
from singleworld.graph import Draft
from singleworld.graph.document import read_document

_START = re.compile(r'\s*\{\s*"[^"]*"\s*:')


def recognises(text: str) -> bool:
    return bool(_START.match(text))


def read(text: str) -> Draft:
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise syntax_error(f"this is not valid JSON: {error.msg}.", error.lineno, error.colno) from None
    if not isinstance(document, dict):
        raise syntax_error("a graph in JSON is an object with `nodes` and `edges`.", 1)
    return read_document(document)
