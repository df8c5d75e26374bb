"""Keys. Only their hashes are stored, and no row is ever removed, so a name in a history means one key."""

import hashlib
import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, func, insert, select, update

from singleworld.core.clock import now
from singleworld.core.problems import Problem, invalid, listed, quoted, require_own_case
from singleworld.store.database import Database
from singleworld.store.ordering import alphabetical
from singleworld.store.rights import ROLES, Caller, checked_name
from singleworld.store.tables import keys
from singleworld.versioning.model import NAME

# Built once, because every request runs one of them.
_ANY = select(keys.c.name).limit(1)
_HOLDER = select(keys.c.name, keys.c.role, keys.c.projects).where(
    keys.c.hash == bindparam("hash"), keys.c.revoked_at.is_(None)
)

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)


class KeyRecord(NamedTuple):
    name: str
    role: str
    created_at: str
    revoked_at: str | None


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.known_to_exist = False  # all that a process remembers, since it never becomes false again

    def exist(self) -> bool:
        """Whether a key was ever created, even if it is now revoked."""
        if not self.known_to_exist:
            with self._database.reading() as connection:
                if connection.execute(_ANY).first():
                    self.known_to_exist = True
        return self.known_to_exist

    def holder(self, key: str) -> Caller | None:
        with self._database.reading() as connection:
            row = connection.execute(_HOLDER, {"hash": _hash(key)}).first()
        if row is None or row.role not in ROLES:
            return None
        name, role, projects = row
        return (
            Caller(name, role) if projects is None else Caller(name, None, dict.fromkeys(orjson.loads(projects), role))
        )

    def create(self, name: str, role: str, projects: Sequence[str] | None = None) -> str:
        """Without `projects`, the role holds in all."""
        with self._creating() as connection:
            return _add(connection, name, role, projects)

    def create_first(self, name: str, role: str) -> str | None:
        """None if a key was ever created. Of several processes that try at once, one gets a key."""
        if self.exist():  # so a database that is read-only for now is no error
            return None
        with self._creating() as connection:
            return None if connection.execute(_ANY).first() else _add(connection, name, role, None)

    @contextmanager
    def _creating(self) -> Iterator[Connection]:
        with self._database.writing() as connection:
            self._database.lock(connection, "keys")
            yield connection

    def revoke(self, name: str) -> None:
        revoking = update(keys).where(keys.c.name == name).values(revoked_at=func.coalesce(keys.c.revoked_at, now()))
        with self._database.writing() as connection:
            if not NAME.fullmatch(name) or not connection.execute(revoking).rowcount:
                raise Problem("not-found", f"No key is named {quoted(name)}. `singleworld keys list` gives the names.")

    def all(self) -> list[KeyRecord]:
        columns = select(keys.c.name, keys.c.role, keys.c.created_at, keys.c.revoked_at)
        with self._database.reading() as connection:
            return [KeyRecord(*row) for row in connection.execute(columns.order_by(*alphabetical(keys.c.name)))]


@contextmanager
def open_keys(database_url: str) -> Iterator[Keys]:
    """For a start of the service: creates or migrates the database first, and closes it after."""
    with closing(Database(database_url)) as database:
        log.info("Database: %s", database.location)
        database.migrate()
        yield Keys(database)


def _add(connection: Connection, name: str, role: str, projects: Sequence[str] | None) -> str:
    checked_name(name, "key")
    # An earlier release's table has no such column.
    limited = (
        {}
        if projects is None
        else {"projects": orjson.dumps(sorted({checked_name(it, "project") for it in projects})).decode()}
    )
    if role not in ROLES:
        raise invalid(f"There is no role {quoted(role)}. The roles are {listed(ROLES)}.")
    require_own_case("key", name, names := connection.scalars(select(keys.c.name)).all())
    if name in names:
        raise Problem(
            "name-taken", f"A key has had the name {quoted(name)}, and names are never reused. Choose another."
        )
    key = f"sw_{secrets.token_urlsafe(32)}"
    connection.execute(insert(keys).values(name=name, hash=_hash(key), role=role, created_at=now(), **limited))
    return key


def _hash(key: str) -> str:
    # 256 random bits cannot be guessed, so a slow or salted hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()
