"""Between the tables' columns and JSON values."""

from collections.abc import Mapping

import orjson
from sqlalchemy import RowMapping

from singleworld.core.shapes import to_json
from singleworld.versioning.unchecked import Unchecked, is_writable

_JSON_COLUMNS = {
    "payload",
    "claims",
    "accepted_broken",
    "warnings",
    "dropped_claims",
    "marks",
    "added",
    "since",
    "imports",
}
_DEEPEST_PLACE = 5  # of a column's value in any reply


def from_columns(row: RowMapping) -> Unchecked:
    """Whatever tampering left in the row, this gives JSON, since `verify` and `export` must live to show it."""
    # SQLAlchemy's column names are a subclass of `str`, which orjson refuses as keys.
    # SQLite lets any column hold bytes.
    found = {str(key): repr(value) if type(value) is bytes else value for key, value in row.items()}
    return found | {key: _parsed(found[key]) for key in _JSON_COLUMNS & found.keys()}


def _parsed(text: str) -> object:
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
    return value if is_writable(value, _DEEPEST_PLACE) else None


def to_columns(value: object) -> Mapping[str, object]:
    fields: Unchecked = to_json(value)
    return fields | {key: orjson.dumps(fields[key]).decode() for key in _JSON_COLUMNS & fields.keys()}
