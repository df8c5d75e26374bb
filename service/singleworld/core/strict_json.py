"""JSON from users. A key that is given twice is refused, since keeping the last could drop a confounder."""

import json
from collections import Counter

import orjson

from singleworld.core.budget import check_time
from singleworld.core.problems import Problem, invalid, quoted

_MOST_BRACKETS = 2**19


def check_brackets(content: bytes, most_bytes: int) -> None:
    """Parsed, a text of tiny lists takes thirty times its size."""
    most = max(_MOST_BRACKETS, most_bytes // 32)
    if len(content) > most and content.count(b"[") + content.count(b"{") > most:
        raise Problem("too-large", f"The body opens more than {most:,} lists and objects. Send less at once.")


def loads(content: str | bytes) -> object:
    """Raises `JSONDecodeError` for what is not JSON."""
    value = orjson.loads(content)
    try:
        # orjson is the stricter parser, but it has no hook for keys.
        _KEY_CHECKER.decode(content if isinstance(content, str) else content.decode())
    except RecursionError:
        raise orjson.JSONDecodeError("it is nested too deeply", "", 0) from None
    return value


def _refuse_repeated_key(pairs: list[tuple[str, object]]) -> None:
    check_time()
    if len(dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise invalid(f"A JSON object has the key {quoted(key)} more than once. Merge the values, or remove one.")


_KEY_CHECKER = json.JSONDecoder(object_pairs_hook=_refuse_repeated_key)
