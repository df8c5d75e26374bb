"""Hashes that an outsider can recompute."""

import hashlib
import json
from typing import Any

import orjson
import rfc8785

from singleworld.core.patterns import regex
from singleworld.core.problems import invalid

_AS_JSON_ONLY = orjson.OPT_SORT_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_DATETIME
_NUMBER_STARTS = bytes.maketrans(b"-123456789[,", b"0000000000::")  # so that every number in a list or object is `:0`
# All up to the next number that is not a short integer, and that number.
_TO_ODD_NUMBER = regex(rb'((?:"[^"\\]*+(?:\\.[^"\\]*+)*+"|[^"\d-]++|-?\d{1,15}+(?![\d.e]))*+)([\d.e+-]*+)')


def canonical(value: Any) -> str:
    """The RFC 8785 form of a JSON value."""
    try:
        return (_by_orjson(value) or rfc8785.dumps(value)).decode()
    except (rfc8785.CanonicalizationError, UnicodeEncodeError, RecursionError):
        raise invalid("A number is too large, or a value nested too deeply, to be recorded exactly.") from None


def _by_orjson(value: object) -> bytes | None:
    """The same bytes, many times sooner; None where they might differ. Odd numbers are left to `rfc8785`."""
    try:
        text = orjson.dumps(value, option=_AS_JSON_ONLY)
    except orjson.JSONEncodeError:
        return None
    if b"null" in text and orjson.loads(text) != value:  # it may stand for NaN
        return None
    # Keys sort by UTF-16, which differs from UTF-8 only between U+E000 to U+FFFF and the characters past them.
    if b"\xee" in text or b"\xef" in text:
        return None
    if text.startswith(b"{") and b":0" not in text.translate(_NUMBER_STARTS):
        return text
    return _TO_ODD_NUMBER.sub(lambda found: found[1] + (found[2] and rfc8785.dumps(json.loads(found[2]))), text)


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def digest(value: Any) -> str:
    return text_digest(canonical(value))
