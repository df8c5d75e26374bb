"""Models and their immutable versions."""

import hashlib
import re
from dataclasses import dataclass
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, exc, insert, select, update

from singleworld.graph import CausalGraph
from singleworld.problems import Problem, quoted
from singleworld.store import history
from singleworld.store.database import Database
from singleworld.store.history import Record, record
from singleworld.store.tables import models, versions

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_SUMMARY = [versions.c[key] for key in ("version", "digest", "message", "author", "created_at")]

_OF_MODEL = select(versions.c.version, versions.c.digest).where(versions.c.model == bindparam("name"))
_NUMBERED = _OF_MODEL.where(versions.c.version == bindparam("number"))
_LATEST = _OF_MODEL.order_by(versions.c.version.desc()).limit(1)


class VersionKey(NamedTuple):
    name: str
    version: int
    digest: str


@dataclass(frozen=True)
class Change:
    """A proposed version."""

    graph: CausalGraph
    source: str | None
    message: str
    author: str | None


class Models:
    def __init__(self, database: Database) -> None:
        self.database = database

    def create(self, name: str, description: str, change: Change) -> VersionKey:
        content = _content(change)
        with self.database.writing() as connection:
            at = history.now()
            model = {"name": name, "description": description}
            try:
                connection.execute(insert(models), model | {"created_at": at, "archived": False, "latest": 1})
            except exc.IntegrityError:
                raise Problem(
                    "name-taken",
                    f"A model called {quoted(name)} exists. Choose another name, or add a version to it.",
                ) from None
            payload = _store_version(connection, name, 1, at, content)
            history.append(connection, name, "model-created", change.author, at, model | payload)
        return VersionKey(name, 1, change.graph.digest)

    def add_version(self, name: str, change: Change, parent: int | None) -> tuple[VersionKey, bool]:
        """The latest version afterwards, and whether it is new."""
        content = _content(change)
        with self.database.writing() as connection:
            number = writable(connection, name)["latest"]
            latest = resolve(connection, name, "latest")
            # A write that is sent again, because its reply was lost, names the parent of the latest.
            if latest.digest == change.graph.digest and parent in (None, number, number - 1):
                return latest, False
            if parent not in (None, number):
                raise Problem(
                    "stale-parent",
                    f"The change is based on version {parent}, but the latest is {number}. Read that one, and "
                    "make the change again.",
                    latest=number,
                )
            at = history.now()
            payload = _store_version(connection, name, number + 1, at, content)
            connection.execute(update(models).where(models.c.name == name).values(latest=number + 1))
            history.append(connection, name, "version-added", change.author, at, payload)
        return VersionKey(name, number + 1, change.graph.digest), True

    def set_archived(self, name: str, archived: bool, author: str | None) -> Record:
        with self.database.writing() as connection:
            model = find(connection, name, lock=True)
            if model["archived"] != archived:
                connection.execute(update(models).where(models.c.name == name).values(archived=archived))
                kind = "model-archived" if archived else "model-restored"
                history.append(connection, name, kind, author, history.now(), {})
        return model | {"archived": archived}

    def get(self, name: str) -> Record:
        with self.database.reading() as connection:
            return find(connection, name)

    def page(self, after: str, limit: int, archived: bool) -> list[Record]:
        chosen = select(models).where(models.c.name > after, models.c.archived == archived)
        with self.database.reading() as connection:
            return [record(row) for row in connection.execute(chosen.order_by(models.c.name).limit(limit))]

    def resolve(self, name: str, reference: str) -> VersionKey:
        with self.database.reading() as connection:
            return resolve(connection, name, reference)

    def version(self, key: VersionKey) -> Record:
        chosen = select(*_SUMMARY, versions.c.graph, versions.c.source)
        with self.database.reading() as connection:
            row = connection.execute(
                chosen.where(versions.c.model == key.name, versions.c.version == key.version)
            ).one()
        return {"name": key.name, **record(row), "graph": orjson.loads(row.graph)}

    def versions(self, name: str, after: int, limit: int) -> list[Record]:
        chosen = select(*_SUMMARY).where(versions.c.model == name, versions.c.version > after)
        with self.database.reading() as connection:
            find(connection, name)
            rows = connection.execute(chosen.order_by(versions.c.version).limit(limit))
            return [{"name": name, **record(row)} for row in rows]

    def events(self, name: str, after: int, limit: int) -> list[Record]:
        with self.database.reading() as connection:
            find(connection, name)
            return history.page(connection, name, after, limit)


def find(connection: Connection, name: str, lock: bool = False) -> Record:
    chosen = select(models).where(models.c.name == name)
    row = connection.execute(chosen.with_for_update() if lock else chosen).first() if NAME.fullmatch(name) else None
    if row is None:
        raise Problem("not-found", f"There is no model {quoted(name)}. GET /v1/models lists them.")
    return record(row)


def writable(connection: Connection, name: str) -> Record:
    """The model, locked until the transaction ends."""
    model = find(connection, name, lock=True)
    if model["archived"]:
        raise Problem("archived", f"{quoted(name)} is archived. POST /v1/models/{name}/restore to write again.")
    return model


def resolve(connection: Connection, name: str, reference: str) -> VersionKey:
    """Looked up on every request, so that no process ever answers from a stale `latest`."""
    row = None
    if NAME.fullmatch(name) and reference == "latest":
        row = connection.execute(_LATEST, {"name": name}).first()
    elif NAME.fullmatch(name) and _NUMBER.fullmatch(reference):
        row = connection.execute(_NUMBERED, {"name": name, "number": int(reference)}).first()
    if row is None:
        latest = find(connection, name)["latest"]
        raise Problem("not-found", f"{quoted(name)} has no version {quoted(reference)}. Its latest is {latest}.")
    return VersionKey(name, *row)


def _content(change: Change) -> Record:
    """Worked out before the lock is taken."""
    return {
        "digest": change.graph.digest,
        "graph": orjson.dumps(change.graph.document()).decode(),
        "source": change.source,
        "message": change.message,
        "author": change.author,
    }


def _store_version(connection: Connection, name: str, number: int, at: str, content: Record) -> Record:
    """Insert the version, and return what its event says of it."""
    connection.execute(insert(versions), {"model": name, "version": number, "created_at": at, **content})
    source = content["source"]
    return {
        "version": number,
        "digest": content["digest"],
        "source_digest": None if source is None else hashlib.sha256(source.encode()).hexdigest(),
        "message": content["message"],
    }
