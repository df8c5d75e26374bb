"""An export's bytes, taken apart so that only one event, review or version is parsed at a time."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from io import BytesIO

import msgspec
import orjson
from msgspec import Raw, ValidationError

from singleworld.core import strict_json
from singleworld.core.budget import check_time, limits
from singleworld.core.problems import Problem
from singleworld.core.settings import MEGABYTE

LISTS = ("reviews", "events", "versions", "seals")  # the keys whose values grow with a history

_DEEPER = 4  # a diff sets a claim this much deeper than its version does
_MOST_KEYS = 100


class _Key:
    """Equal only to itself, so that one which is given twice stays twice."""

    def __init__(self, name: str) -> None:
        self.name = name


def top_level(content: bytes) -> dict[str, Raw]:
    """Empty for JSON that is nothing like an export. The values are views of the file, not copies."""
    keys: list[_Key] = []

    def key(_: type, name: str) -> _Key:
        if len(keys) == _MOST_KEYS:
            raise ValidationError
        keys.append(_Key(name))
        return keys[-1]

    try:
        found = msgspec.json.decode(_as_utf8(content), type=dict[_Key, Raw], dec_hook=key)
    except ValidationError:
        return {}
    except (msgspec.DecodeError, RecursionError) as error:
        raise _not_json(error) from None
    strict_json.loads(b"{%b}" % b",".join(orjson.dumps(key.name) + b":0" for key in keys))
    return {key.name: value for key, value in found.items()}


def _as_utf8(content: bytes) -> memoryview:
    """A shell or an editor may have saved the file in another encoding. A wrong guess would fail the hashes."""
    detected = json.detect_encoding(content)
    for encoding in (detected, "cp1252"):
        texts = codecs.iterdecode(_pieces(content), encoding)
        try:
            if encoding.startswith("utf-8"):
                sum(map(len, texts))
                return memoryview(content)[len(codecs.BOM_UTF8) * (encoding == "utf-8-sig") :]
            recoded = BytesIO()
            recoded.writelines(map(str.encode, texts))
            return memoryview(recoded.getvalue())
        except UnicodeError:
            continue
    raise Problem("malformed-body", "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _pieces(content: bytes) -> Iterator[bytes]:
    return (content[start : start + MEGABYTE] for start in range(0, len(content), MEGABYTE))


def items(listed: Raw) -> list[Raw]:
    """Raises `ValidationError` unless it is a list."""
    return msgspec.json.decode(listed, type=list[Raw])


def parsed(part: Raw) -> object:
    """Raises `ValidationError` for what could not be written again."""
    check_time()
    text = bytes(part)
    strict_json.check_brackets(text, limits().max_history_bytes)
    try:
        wrapped = value = orjson.loads(text)
        for _ in range(_DEEPER):
            wrapped = [wrapped]
        written = orjson.dumps(wrapped)
        # A repeated key is lost with its quotation marks, so the slow search for one is seldom needed.
        is_whole = written[_DEEPER:-_DEEPER] == text or (
            written.count(b'"') == text.count(b'"') and rb"\u0022" not in text
        )
        return value if is_whole else strict_json.loads(text)
    except orjson.JSONDecodeError as error:
        raise _not_json(error) from None
    except orjson.JSONEncodeError:
        raise ValidationError("It is nested too deeply") from None


def fingerprint(content: bytes) -> str:
    """The same for one export however it is spaced, ordered or encoded."""
    whole = hashlib.sha256()
    try:
        for key, value in sorted(top_level(content).items()):
            for part in items(value) if key in LISTS else [value]:
                whole.update(orjson.dumps([key, parsed(part)], option=orjson.OPT_SORT_KEYS))
    except ValidationError:  # the audit will say what is wrong
        whole.update(content)
    return whole.hexdigest()


def _not_json(error: Exception) -> Problem:
    return Problem("malformed-body", f"The file is not JSON, or is cut short: {error}.")
