"""Which keys sign in this database, and sealing the histories and API keys that none of ours did.

The table of signers grants no trust. It only lets a server with the wrong key find out before it writes.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import Connection, delete, insert, select

from singleworld.core.problems import Problem, attempt, listed
from singleworld.store.bindings import Bindings, KeyRow
from singleworld.store.database import Database
from singleworld.store.seals import Seals
from singleworld.store.tables import keys, models, signers
from singleworld.store.waiting import patience
from singleworld.versioning.keyring import Keyring
from singleworld.versioning.signatures import Unproven

_Named: TypeAlias = tuple[str, str]  # a project, and a model in it

_SECONDS = 300  # another process may be adopting a large database
_SUFFIX = ".signing-key"
_SIGNERS = select(signers.c.key_id)
WAY_ON = "The server's operator will find the way on in `singleworld signing --help`."


class Signer:
    def __init__(self, database: Database, key_file: str) -> None:
        """By default the file is named after the database: beside SQLite's, or in the working folder."""
        default = f"{database.file or re.sub(r'[^A-Za-z0-9_-]', '_', database.url.database or 'singleworld')}{_SUFFIX}"
        self._database, self.keyring = database, Keyring(Path(key_file or default).absolute())
        self._is_default = not key_file

    def start(self) -> str | None:
        """What is from before signing is adopted on a key's first start alone. Returns a warning, if any."""
        warning = self._start()
        self._note_keys()
        if not warning and (unbound := self.unbound_keys()):
            return f"Keys that are not bound, and so can only read: {listed(unbound)}. {WAY_ON}"
        return warning

    def _note_keys(self) -> None:
        with self._database.reading() as connection:
            Bindings(connection, self.keyring).note()

    def _start(self) -> str | None:
        with patience(_SECONDS), self.keyring.starting(self._original) as is_first:
            if refusal := self.refusal():
                return refusal.detail
            if not is_first and self.keyring.key_id in self._signers():  # a read-only database can still be served
                return None
            with self._database.writing() as connection:
                self._database.lock(connection, "signers")
                if refusal := wrong_key(connection, self.keyring):
                    return refusal.detail
                self._register(connection)
                if is_first:
                    self._adopt(connection, None)
                    self._bind(connection, None)
                unsealed = len(self._unsealed(connection))
        return f"Models without a trusted seal, which will not verify: {unsealed:,}. {WAY_ON}" if unsealed else None

    def refusal(self) -> Problem | None:
        with self._database.reading() as connection:
            return wrong_key(connection, self.keyring)

    def unsealed(self) -> list[_Named]:
        """The models that no trusted key has sealed to the end."""
        with patience(_SECONDS), self._database.snapshot() as connection:
            return self._unsealed(connection)

    def adopt(self, only: _Named | None) -> list[_Named]:
        """On the operator's word: seals models as they stand."""
        with self._taking_over() as connection:
            return self._adopt(connection, only)

    def unbound_keys(self) -> list[str]:
        """Those whose role would let them write."""
        with self._database.reading() as connection:
            return [row["name"] for row in Bindings(connection, self.keyring).unbound() if row["role"] != "reader"]

    def adopt_keys(self, only: str | None) -> list[KeyRow]:
        """On the operator's word: binds keys as they stand, or accepts that there are none."""
        with self._taking_over() as connection:
            adopted, has_keys = self._bind(connection, only), connection.execute(select(keys.c.name)).first()
        if not has_keys and only is None:
            self.keyring.forget_keys()
        self._note_keys()
        return adopted

    def _bind(self, connection: Connection, only: str | None) -> list[KeyRow]:
        self._database.lock(connection, "keys")
        bindings = Bindings(connection, self.keyring)
        for row in (wanted := [row for row in bindings.unbound() if only in (None, row["name"])]):
            bindings.bind(row)
        return wanted

    @contextmanager
    def _taking_over(self) -> Iterator[Connection]:
        """Gives up on the signers that are not trusted."""
        with patience(_SECONDS), self._database.writing() as connection:
            self._database.lock(connection, "signers")
            trusted = [key.kid for key in self.keyring.trusted.published().keys]
            connection.execute(delete(signers).where(signers.c.key_id.not_in(trusted)))
            self._register(connection)
            yield connection

    def _signers(self) -> list[object]:
        with self._database.reading() as connection:
            return [*connection.scalars(_SIGNERS)]

    def _original(self) -> Keyring | None:
        """A backup that is restored under a new name goes on with the key that lies beside it."""
        needed = self._signers() if self._is_default else []
        for other in map(Keyring, sorted(self.keyring.file.parent.glob(f"*{_SUFFIX}")) if needed else ()):
            if attempt(lambda it: all(key in it.trusted for key in needed), other) is True:
                return other
        return None

    def _register(self, connection: Connection) -> None:
        if (key := self.keyring.key_id) not in connection.scalars(_SIGNERS).all():
            connection.execute(insert(signers).values(key_id=key))

    def _unsealed(self, connection: Connection) -> list[_Named]:
        found = []
        for project, name in connection.execute(select(models.c.project, models.c.name).order_by(models.c.id)).all():
            try:
                Seals(connection, self.keyring, str(project), str(name)).outline()
            except Unproven:
                found.append((str(project), str(name)))
        return found

    def _adopt(self, connection: Connection, only: _Named | None) -> list[_Named]:
        """A model that is too damaged to have a head is passed over."""
        connection.execute(select(models.c.id).with_for_update()).all()
        wanted = [model for model in self._unsealed(connection) if only in (None, model)]
        return [model for model in wanted if attempt(Seals(connection, self.keyring, *model).seal_adopted) is None]


def is_signed(connection: Connection) -> bool:
    return connection.execute(_SIGNERS).first() is not None


def wrong_key(connection: Connection, keyring: Keyring) -> Problem | None:
    trusted = keyring.trusted
    if not (unknown := [str(key) for key in connection.scalars(_SIGNERS).all() if key not in trusted]):
        return None
    return Problem(
        "signing-key",
        f"This database is signed with a key that this server lacks ({listed(unknown)}), so it stores nothing. "
        "Histories can still be read and exported. Give it the key file of the other servers, or of the backup, with "
        "SINGLEWORLD_SIGNING_KEY_FILE. If that is lost, see `singleworld signing --help`.",
    )
