"""The time, as it is stored."""

from datetime import UTC, datetime

_FORM = "%Y-%m-%dT%H:%M:%S.%fZ"


def now() -> str:
    return datetime.now(UTC).strftime(_FORM)


def stamp(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).strftime(_FORM)
