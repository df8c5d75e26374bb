"""Hashes that an outsider can recompute."""

import hashlib
from typing import Any

import rfc8785


def digest(value: Any) -> str:
    """The SHA-256, in hex, of the RFC 8785 form of a JSON value."""
    return hashlib.sha256(rfc8785.dumps(value)).hexdigest()
