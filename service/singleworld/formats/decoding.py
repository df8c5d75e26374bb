"""Bytes to text."""

import charset_normalizer

from singleworld.problems import Problem

# Short files hold too little evidence to choose among all code pages, so only the usual ones are tried.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(content: bytes) -> str:
    match = charset_normalizer.from_bytes(
        content, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=10.0
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise Problem("malformed-body", "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text
