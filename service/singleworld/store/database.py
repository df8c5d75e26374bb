"""Connections and transactions."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Connection, create_engine, exc, func, select

from singleworld.core.problems import Problem, invalid
from singleworld.store import address, sqlite
from singleworld.store.tables import models
from singleworld.store.trail import note_other_use
from singleworld.store.waiting import holding, milliseconds_to_wait, patience

_SPARE_CONNECTIONS = 2  # a thread that holds one may need another
_COMMIT_SECONDS = 30  # giving up on a commit leaves its outcome unknown, so the budget does not cut it short


class Database:
    """Connections are in autocommit, so a lone read costs one statement; transactions are opened by hand."""

    def __init__(self, url: str, connections: int = 8) -> None:
        self.url = address.parse(url)
        self.file, self.location = address.sqlite_file(self.url), address.location(self.url)
        self.is_sqlite = self.file is not None
        try:
            self.engine = create_engine(
                self.url, isolation_level="AUTOCOMMIT", pool_size=connections, max_overflow=-1, hide_parameters=True
            )
        except ImportError:
            raise invalid(
                'PostgreSQL needs its driver. Install the `postgres` extra: pip install ".[postgres]".'
            ) from None
        # The pool's own limit has one timeout for all, not a deadline for each.
        self._places = threading.Semaphore(connections + _SPARE_CONNECTIONS)
        # SQLite's own waiting is a poll, which starves threads; a lock queues them fairly.
        self._turn = threading.Lock()
        if self.is_sqlite:
            sqlite.configure(self.engine)
        else:
            from singleworld.store import postgres  # its driver is optional

            postgres.configure(self.engine)

    def reading(self) -> AbstractContextManager[Connection]:
        return self._connected(outages=(exc.DBAPIError,))

    @contextmanager
    def _connected(self, outages: tuple[type[Exception], ...]) -> Iterator[Connection]:
        note_other_use()
        try:
            with holding(self._places), self.engine.connect() as connection:
                yield connection
        except outages as error:
            raise _unavailable() from error

    def first(self, sql: str, values: Sequence[object] | Mapping[str, object]) -> tuple[Any, ...] | None:
        """A lone read in the driver's own terms."""
        try:
            with holding(self._places):
                connection = self.engine.raw_connection()
                try:
                    rows = connection.execute(sql, values).fetchall()
                except BaseException:
                    connection.invalidate()
                    raise
                connection.close()
        except self.engine.dialect.loaded_dbapi.Error as error:
            raise _unavailable() from exc.DBAPIError(None, None, error)
        return rows[0] if rows else None

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For reads that must agree with each other."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else _begin("REPEATABLE READ READ ONLY"))
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction. An exception rolls it back when the connection returns to the pool."""
        # A write may also be refused for what it holds. A PostgreSQL that has become read-only raises InternalError.
        outages = exc.OperationalError, exc.InterfaceError, exc.InternalError
        with holding(self._turn) if self.is_sqlite else nullcontext(), self._connected(outages) as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else _begin("READ COMMITTED"))
            yield connection
            with patience(_COMMIT_SECONDS):
                connection.exec_driver_sql("COMMIT")

    def probe(self) -> None:
        """Refuses unless a table can be read."""
        with self.reading() as connection:
            connection.execute(select(models.c.name).limit(1)).all()

    def lock(self, connection: Connection, subject: str) -> None:
        """Until the transaction ends, for what has no row to lock yet. A write to SQLite is alone already."""
        if not self.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(f"singleworld {subject}"))))

    def migrate(self) -> None:
        """Create the tables, or bring them up to date."""
        from singleworld.store.migrating import migrate  # only a start needs Alembic

        migrate(self)

    def close(self) -> None:
        self.engine.dispose()


def _unavailable() -> Problem:
    return Problem("unavailable", "The database is busy, or cannot be reached or written. Try again shortly.")


def _begin(isolation: str) -> str:
    return f"BEGIN ISOLATION LEVEL {isolation}; SET LOCAL lock_timeout = {milliseconds_to_wait()}"
