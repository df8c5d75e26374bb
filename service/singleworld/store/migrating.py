"""Telling our database from any other, and bringing its tables up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Text, column, exc, inspect, select, table, text

from singleworld.core.problems import Problem, invalid, listed
from singleworld.store import sqlite
from singleworld.store.database import Database
from singleworld.store.tables import VERSION_TABLE, metadata
from singleworld.store.waiting import patience

_LOCK = 0x53574947  # any number that no other program uses
_SECONDS = 300  # another process may be migrating a large database
_COMMON_VERSION_TABLE = "alembic_version"  # 0.1.0 used it, as any other Alembic application may
_FIRST_TABLES = {"models", "versions", "events", "aliases", "reviews", "keys"}
_CHAIN_COLUMNS = {"model", "sequence", "previous", "hash", "payload"}
_FOREIGN_FUNCTION = text(
    "SELECT proname FROM pg_proc WHERE oid = to_regprocedure('refuse_change()') AND strpos(prosrc, :ours) = 0"
).bindparams(ours="TG_TABLE_NAME || ' is append-only'")


def migrate(database: Database) -> None:
    config, known = _config(), _revisions()
    with _opening(database, create=True), patience(_SECONDS):
        with database.reading() as connection:  # a database that is read-only for now can still be served
            is_current = _revision_in(connection, VERSION_TABLE) == known[0]
        if not is_current:
            with database.writing() as connection:
                if not database.is_sqlite:  # several processes may start at once
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")
                config.attributes["connection"] = connection
                _prepare(database, connection, config, known)
                command.upgrade(config, "head")
        if database.is_sqlite:  # only now, as it changes the file, which might not have been ours
            with database.reading() as connection:
                sqlite.use_write_ahead_log(connection)


def require_ours(database: Database) -> None:
    """Of this release or an earlier one. Nothing is changed."""
    with _opening(database, create=False), database.reading() as connection:
        if not (revision := _revision_in(connection, VERSION_TABLE) or _common_revision(connection)):
            raise _not_ours(database)
        _require_known(database, revision, _revisions())


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(_migrations()).replace("%", "%%"))
    return config


@cache
def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _require_known(database: Database, revision: str, known: list[str]) -> None:
    if revision not in known:
        raise invalid(f"{database.location} was written by a newer release of singleworld. Upgrade this one.")


def _prepare(database: Database, connection: Connection, config: Config, known: list[str]) -> None:
    """Refuse what must not be migrated, and move a revision of ours out of the common table."""
    if revision := _revision_in(connection, VERSION_TABLE):
        _require_known(database, revision, known)
    elif (revision := _common_revision(connection)) and revision in known:
        command.stamp(config, revision)
        # 0.1.0 now fails as it tries to create its first table, and so changes nothing.
        connection.exec_driver_sql(f"DROP TABLE {_COMMON_VERSION_TABLE}")
    elif taken := _taken_names(connection):
        own = "file" if database.is_sqlite else "database or schema"
        raise invalid(
            f"{database.location} already holds {listed(taken)}, and singleworld needs the same names. Nothing was "
            f"changed. Point SINGLEWORLD_DATABASE_URL at a {own} of its own."
        )


@contextmanager
def _opening(database: Database, create: bool) -> Iterator[None]:
    """Whoever runs a command is told the cause of a failure, unlike a caller of the service."""
    try:
        if database.file and not database.file.exists():
            if not create:
                raise _not_ours(database)
            sqlite.create_file(database.file)
        yield
    except (Problem, exc.DBAPIError, sqlite3.Error, OSError) as error:
        if cause := error.__cause__ if isinstance(error, Problem) else error:
            reason = " ".join(str(getattr(cause, "orig", cause)).split())
            raise Problem("unavailable", f"The database {database.location} cannot be opened: {reason}") from None
        raise


def _not_ours(database: Database) -> Problem:
    return invalid(
        f"There is no singleworld database at {database.location}. Run this in the server's folder, or with its "
        "SINGLEWORLD_DATABASE_URL. To start a new one, use `singleworld serve` or `singleworld keys create --init`."
    )


def _revision_in(connection: Connection, name: str) -> str | None:
    if not inspect(connection).has_table(name):
        return None
    revisions = connection.scalars(select(column("version_num", Text)).select_from(table(name))).all()
    return str(revisions[0]) if len(revisions) == 1 else None


def _common_revision(connection: Connection) -> str | None:
    """It is ours only beside our tables, since another application may number its revisions as we do."""
    found = inspect(connection)
    if _FIRST_TABLES.issubset(found.get_table_names()) and _CHAIN_COLUMNS.issubset(
        it["name"] for it in found.get_columns("events")
    ):
        return _revision_in(connection, _COMMON_VERSION_TABLE)
    return None


def _taken_names(connection: Connection) -> list[str]:
    taken = [*filter(inspect(connection).has_table, sorted(metadata.tables))]
    if connection.dialect.name == "postgresql":  # the first migration would replace it without a word
        taken += connection.scalars(_FOREIGN_FUNCTION)
    return taken


def _migrations() -> Path:
    """A wheel has them inside the package, and a checkout at its top."""
    package = Path(__file__).resolve().parents[1]
    return packed if (packed := package / "migrations").is_dir() else package.parents[1] / "migrations"
