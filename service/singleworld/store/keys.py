"""Keys. Only their hashes are stored, and no row is ever removed, so a name in a history means one key."""

import hashlib
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Annotated

from sqlalchemy import Connection, bindparam, insert, inspect, null, select, update

from singleworld.core.clock import now
from singleworld.core.problems import Problem, attempt, invalid, listed, quoted, require_own_case
from singleworld.core.shapes import UNSET, UnsetType, doc
from singleworld.store import key_log
from singleworld.store.bindings import Bindings, KeyRow
from singleworld.store.database import Database
from singleworld.store.key_log import Action, KeyChange
from singleworld.store.ordering import alphabetical
from singleworld.store.projects import known_projects, refuse_typos
from singleworld.store.rights import (
    OPERATOR,
    ROLES,
    Admin,
    Caller,
    Projects,
    Role,
    checked_name,
    projects_from_text,
    projects_text,
)
from singleworld.store.rows import find_row
from singleworld.store.signers import is_signed, wrong_key
from singleworld.store.tables import keys
from singleworld.store.trail import Lookup
from singleworld.versioning.keyring import Keyring

# Built once, because every request runs one of them.
_ANY = select(keys.c.name).limit(1)
_HOLDER = select(keys.c.name, keys.c.role, keys.c.projects).where(
    keys.c.hash == bindparam("hash"), keys.c.revoked_at.is_(None)
)
_ROW = select(keys).where(keys.c.hash == bindparam("hash"), keys.c.revoked_at.is_(None))
_SECRET = re.compile(r"sw_[\w-]{43}")


@dataclass(frozen=True)
class KeyRecord:
    name: Annotated[str, doc("The author of its writes.")]
    role: Annotated[Role, doc("What it may do in its projects.")]
    projects: Annotated[list[str] | None, doc("Where it holds, or null for all, also those yet to come.")]
    created_at: Annotated[str, doc("In UTC.")]
    revoked_at: Annotated[str | None, doc("Null while it works.")] = None


class Keys:
    """To an admin, a key that holds beyond their own projects does not exist."""

    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database, self._keyring = database, keyring
        self.known_to_exist = False  # all that a process remembers, since it never becomes false again

    def exist(self) -> bool:
        """Whether a key was ever created, even if it is now revoked."""
        if not self.known_to_exist and find_row(self._database, Lookup(_ANY, {})):
            self.known_to_exist = True
        return self.known_to_exist

    def holder(self, key: str) -> Caller | None:
        row = find_row(self._database, Lookup(_HOLDER, {"hash": _hash(key)}))
        return None if row is None else _caller(*row)

    def require_bound(self, key: str, holder: Caller) -> None:
        """Before a write. The row is read again, so it must still give the rights that were granted."""
        with self._database.reading() as connection:
            row = connection.execute(_ROW, {"hash": _hash(key)}).mappings().first()
            is_same = row and _caller(row["name"], row["role"], row["projects"]) == holder
            if not (row and is_same and Bindings(connection, self._keyring).bound_at(row)):
                raise wrong_key(connection, self._keyring) or _unbound(holder.name)

    def require_none_removed(self) -> None:
        """Before a write by a caller who needed no key."""
        if self._keyring.noted_keys:
            raise Problem(
                "forbidden",
                "This service has had keys, and its database now has none, so it only reads. Unless you replaced the "
                "database, treat that as tampering. Make a key with `singleworld keys create`, or go on without keys "
                "by `singleworld signing adopt --all`.",
            )

    def create(self, name: str, role: str, projects: Sequence[str] | None = None, by: Admin = OPERATOR) -> str:
        """Without `projects`, the role holds in all."""
        return self.issue(name, role, projects, by)[1]

    def issue(self, name: str, role: str, projects: Sequence[str] | None, by: Admin) -> tuple[KeyRecord, str]:
        with self._changing(by) as ledger:
            return ledger.add(name, role, projects)

    def create_first(
        self, name: str, role: str, projects: Sequence[str] | None = None, by: Admin = OPERATOR
    ) -> str | None:
        """None if a key was ever created. Of several processes that try at once, one gets a key."""
        if self.exist():  # so a database that is read-only for now is no error
            return None
        with self._changing(by) as ledger:
            return None if ledger.records() else ledger.add(name, role, projects)[1]

    def change(
        self, name: str, role: str | None, projects: Sequence[str] | UnsetType | None = UNSET, by: Admin = OPERATOR
    ) -> KeyRecord:
        with self._changing(by) as ledger:
            return ledger.change(name, role, projects)

    def revoke(self, name: str, by: Admin = OPERATOR) -> KeyRecord:
        with self._changing(by) as ledger:
            return ledger.revoke(name)

    def all(self, by: Admin = OPERATOR) -> list[KeyRecord]:
        with self._database.snapshot() as connection:
            return [record for record in self._ledger(connection, by).records() if by.covers(record.projects)]

    def changes(self, by: Admin = OPERATOR) -> list[KeyChange]:
        with self._database.snapshot() as connection:
            self._ledger(connection, by).require_migrated()
            return key_log.seen_by(connection, by)

    @contextmanager
    def _changing(self, by: Admin) -> Iterator["_Ledger"]:
        with self._database.writing() as connection:
            self._database.lock(connection, "keys")
            yield (ledger := self._ledger(connection, by))
        if ledger.logged:
            key_log.announce(ledger.logged)
        # Not read back from the database, where a trigger may have undone it. The file may be absent or read-only.
        attempt(self._keyring.note_keys, ledger.times)

    def _ledger(self, connection: Connection, by: Admin) -> "_Ledger":
        return _Ledger(connection, self._keyring, by)


class _Ledger:
    """The keys within one transaction, for one admin.

    The command also works on a database that an earlier release still serves. That has neither projects nor a log,
    whose migration will fill it from the keys' own times.
    """

    def __init__(self, connection: Connection, keyring: Keyring, by: Admin) -> None:
        self._connection, self._keyring, self._by = connection, keyring, by
        self._is_migrated = any(it["name"] == keys.c.binding.name for it in inspect(connection).get_columns(keys.name))
        self.logged: KeyChange | None = None
        self.times: dict[str, str] = {}  # by key, when its earlier bindings ended

    def require_migrated(self) -> None:
        if not self._is_migrated:
            raise invalid(
                "This database is an earlier release's, whose keys can only be created for all projects, listed and "
                "revoked. Stop that release and run `singleworld serve`, which migrates it."
            )

    def records(self) -> list[KeyRecord]:
        projects = keys.c.projects if self._is_migrated else null()
        chosen = select(keys.c.name, keys.c.role, projects, keys.c.created_at, keys.c.revoked_at)
        rows = self._connection.execute(chosen.order_by(*alphabetical(keys.c.name)))
        return [KeyRecord(name, role, projects_from_text(text), *times) for name, role, text, *times in rows]

    def add(self, name: str, role: str, projects: Sequence[str] | None) -> tuple[KeyRecord, str]:
        record = KeyRecord(name, _checked_role(role), self._checked_projects(projects, name), now())
        self._require_free_name(record)
        key = f"sw_{secrets.token_urlsafe(32)}"
        limits = {"projects": projects_text(record.projects)} if record.projects else {}
        row = {"name": name, "hash": _hash(key), "role": role, "created_at": record.created_at}
        self._connection.execute(insert(keys).values(row | limits))
        self.times[name] = record.created_at
        self._bind(row | {"projects": projects_text(record.projects)})
        self._log("created", record, record.created_at)
        return record, key

    def change(self, name: str, role: str | None, projects: Sequence[str] | UnsetType | None) -> KeyRecord:
        self.require_migrated()
        row = self._connection.execute(select(keys).where(keys.c.name == name).with_for_update()).mappings().first()
        if (old := self._find(name)).revoked_at or not row:
            raise invalid(f"The key {quoted(name)} is revoked, for good. Create another.")
        new = replace(
            old,
            role=old.role if role is None else _checked_role(role),
            projects=old.projects if projects is UNSET else self._checked_projects(projects, name),
        )
        if new != old:
            rights = {"role": new.role, "projects": projects_text(new.projects)}
            self._update(name, **rights, binding=None)
            self._bind({**row, **rights}, was=row)
            self._log("changed", new, now())
        return new

    def revoke(self, name: str) -> KeyRecord:
        if not (record := self._find(name)).revoked_at:
            record = replace(record, revoked_at=(at := now()))
            self._update(name, revoked_at=at, **({"binding": None} if self._is_migrated else {}))
            self._log("revoked", record, at)
        return record

    def _bind(self, row: KeyRow, was: KeyRow | None = None) -> None:
        """A key from before the first start is adopted by it. A reader's key can go without."""
        if not self._is_migrated or not (self._keyring.file.exists() or is_signed(self._connection)):
            return
        bindings = Bindings(self._connection, self._keyring)
        if not self._keyring.file.exists():
            refusal: Problem | None = invalid(
                f"A key that writes must be bound to the signing key, and {self._keyring.file} does not exist. Run "
                "this in the server's folder, or with its SINGLEWORLD_SIGNING_KEY_FILE. If the file is lost, see "
                "`singleworld signing --help`."
            )
        elif not (refusal := wrong_key(self._connection, self._keyring)) and was and not bindings.bound_at(was):
            refusal = _unbound(row["name"])  # or a change of role would vouch for a swapped hash
        if not refusal:
            bindings.bind(row)
        elif row["role"] != "reader":
            raise refusal

    def _find(self, name: str) -> KeyRecord:
        for record in self.records():
            if record.name == name and self._by.covers(record.projects):
                return record
        listing = "GET /v1/keys" if self._by.via == "http" else "`singleworld keys list`"
        raise Problem("not-found", f"No key is named {quoted(name)}. {listing} gives the names.")

    def _update(self, name: str, **values: str | None) -> None:
        self.times[name] = now()
        self._connection.execute(update(keys).where(keys.c.name == name).values(values))

    def _log(self, action: Action, record: KeyRecord, at: str) -> None:
        if self._is_migrated:
            self.logged = key_log.append(
                self._connection, self._by, at, action, record.name, record.role, record.projects
            )

    def _checked_projects(self, named: Sequence[str] | None, key: str) -> Projects:
        projects = None if named is None else sorted({checked_name(_no_secret(it), "project") for it in named})
        if projects == []:
            raise invalid("A key needs at least one project. To take all its rights away, revoke it.")
        if not self._by.covers(projects):
            own = listed(self._by.projects or ())
            raise Problem(
                "forbidden", f"{quoted(self._by.name)} is an admin only of {own}, and can give no rights beyond."
            )
        if projects:
            self.require_migrated()
            if self._by.projects is None:  # anyone else has named only their own, and must not hear of others
                refuse_typos(projects, known_projects(self._connection, but_of_key=key))
        return projects

    def _require_free_name(self, new: KeyRecord) -> None:
        """Names are unique across projects. So that none is given away as taken, `P:…` are the project P's own."""
        project, colon, own = _no_secret(new.name).rpartition(":")
        checked_name(own, "key")
        if colon and project not in (new.projects or ()):
            raise invalid(f"A key's name may have one of its own projects before a `:`, and {quoted(project)} is none.")
        if not colon and new.projects and self._by.projects is not None:
            raise invalid(
                "Only an admin of all projects gives a key a bare name. Put one of the key's projects before it: "
                f"{quoted(f'{new.projects[0]}:{own}')}."
            )
        names = [record.name for record in self.records() if record.name.rpartition(":")[0] == project]
        require_own_case("key", new.name, names)
        if new.name in names:
            raise Problem(
                "name-taken", f"A key has had the name {quoted(new.name)}, and names are never reused. Choose another."
            )


def _caller(name: str, role: str, projects: str | None) -> Caller | None:
    if role not in ROLES:
        return None
    named = projects_from_text(projects)
    return Caller(name, role) if named is None else Caller(name, None, dict.fromkeys(named, role))


def _unbound(name: str) -> Problem:
    return Problem(
        "forbidden",
        f"The key {quoted(name)} is not bound to this server's signing key, so it can only read. Its row was added, "
        "edited or restored in the database, or the signing key was replaced. Get a new key. Or the operator, if sure "
        "of the row, runs `singleworld signing adopt --key` with its name.",
    )


def _checked_role(role: str) -> Role:
    if role not in ROLES:
        raise invalid(f"There is no role {quoted(role)}. The roles are {listed(ROLES)}.")
    return role


def _no_secret(name: str) -> str:
    """Names are listed and logged for good."""
    if _SECRET.search(name):
        raise invalid("That looks like a key itself, where a name is wanted. Choose a name, such as `pipeline`.")
    return name


def _hash(key: str) -> str:
    # 256 random bits cannot be guessed, so a slow or salted hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()
