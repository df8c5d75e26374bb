"""The rows that nearly every request reads: a key, and a version.

Such a statement is compiled once and goes straight to the driver, which takes a fraction of the time.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from sqlalchemy import Dialect, FromClause, literal_column, select, true

from singleworld.store.database import Database
from singleworld.store.trail import Lookup, Row, Statement, Trail, note_lookup


def find_row(database: Database, lookup: Lookup) -> Row | None:
    note_lookup(lookup, row := database.first(*_for_driver(database, *lookup)))
    return row


class Recheck:
    """Repeats a trail's lookups in one statement. Their values must have different names."""

    def __init__(self, database: Database, trail: Trail) -> None:
        values: dict[str, object] = {}
        self._database, self._found = database, Row()
        for lookup, row in trail.found:
            values = dict(**values, **lookup.values)
            self._found += row or (None,) * len(lookup.statement.selected_columns)
        self._query = _for_driver(database, _side_by_side(*(lookup.statement for lookup, _ in trail.found)), values)

    def finds_the_same(self) -> bool:
        return self._database.first(*self._query) == self._found


def _for_driver(
    database: Database, statement: Statement, given: Mapping[str, object]
) -> tuple[str, Sequence[object] | Mapping[str, object]]:
    sql, constants, order = _compiled(statement, database.engine.dialect)
    values = {**constants, **given}
    return sql, values if order is None else [values[key] for key in order]


@lru_cache(64)
def _compiled(statement: Statement, dialect: Dialect) -> tuple[str, dict[str, object], list[str] | None]:
    compiled = statement.compile(dialect=dialect)
    return compiled.string, compiled.params, compiled.positiontup


@cache
def _side_by_side(*statements: Statement) -> Statement:
    """Always one row, with nulls for what was not found."""
    parts = [statement.subquery() for statement in statements]
    joined: FromClause = select(literal_column("1")).subquery()
    for part in parts:
        joined = joined.outerjoin(part, true())
    return select(*parts).select_from(joined)
