"""Which keys sign in this database, and sealing the histories that none of ours did.

The table of signers grants no trust. It only lets a server with the wrong key find out before it writes.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from sqlalchemy import Connection, delete, insert, select

from singleworld.core.problems import Problem, attempt, listed
from singleworld.core.settings import Settings
from singleworld.store import address
from singleworld.store.database import Database
from singleworld.store.seals import Seals
from singleworld.store.tables import models, signers
from singleworld.store.waiting import patience
from singleworld.versioning.keyring import Keyring
from singleworld.versioning.signatures import Unproven

_SECONDS = 300  # another process may be adopting a large database
_SIGNERS = select(signers.c.key_id)


def keyring_of(settings: Settings) -> Keyring:
    """By default its file is named after the database: beside SQLite's, or in the working folder."""
    if settings.signing_key_file:
        return Keyring(Path(settings.signing_key_file).absolute())
    url = address.parse(settings.database_url)
    database = address.sqlite_file(url) or Path(re.sub(r"\W", "_", url.database or "singleworld")).absolute()
    return Keyring(Path(f"{database}.signing-key"))


def start_signing(database: Database, keyring: Keyring) -> Problem | None:
    """Histories from before signing are adopted on a key's first start alone. Returns why it cannot write, if so."""
    with keyring.starting() as is_first, patience(_SECONDS):
        with database.reading() as connection:  # a database that is read-only for now can still be served
            if refusal := wrong_key(connection, keyring):
                return refusal
            if not is_first and keyring.key_id in connection.scalars(_SIGNERS).all():
                return None
        with database.writing() as connection:
            database.lock(connection, "signers")
            if not (refusal := wrong_key(connection, keyring)):
                _register(connection, keyring)
                if is_first:
                    _adopt(connection, keyring, lambda *_: True)
            return refusal


def wrong_key(connection: Connection, keyring: Keyring) -> Problem | None:
    if not (unknown := _unknown(connection, keyring)):
        return None
    return Problem(
        "signing-key",
        f"This database is signed with a key that this server lacks ({listed(map(str, unknown))}), so it stores "
        "nothing. Histories can still be read and exported. Give it the key file of the other servers, or of the "
        "backup, with SINGLEWORLD_SIGNING_KEY_FILE. If that is lost, see `singleworld signing --help`.",
    )


def unsealed(database: Database, keyring: Keyring) -> list[tuple[str, str]]:
    """The projects and names of the models that no trusted key has sealed to the end."""
    with database.snapshot() as connection:
        return [*_unsealed(connection, keyring)]


def adopt(database: Database, keyring: Keyring, chosen: Callable[[str, str], bool]) -> list[tuple[str, str]]:
    """On the operator's word: seals those models as they stand, and gives up on the keys that are not trusted."""
    with patience(_SECONDS), database.writing() as connection:
        database.lock(connection, "signers")
        connection.execute(delete(signers).where(signers.c.key_id.in_(_unknown(connection, keyring))))
        _register(connection, keyring)
        return _adopt(connection, keyring, chosen)


def _unknown(connection: Connection, keyring: Keyring) -> list[object]:
    trusted = keyring.trusted
    return [key for key in connection.scalars(_SIGNERS).all() if key not in trusted]


def _register(connection: Connection, keyring: Keyring) -> None:
    if keyring.key_id not in connection.scalars(_SIGNERS).all():
        connection.execute(insert(signers).values(key_id=keyring.key_id))


def _unsealed(connection: Connection, keyring: Keyring) -> Iterator[tuple[str, str]]:
    for project, name in connection.execute(select(models.c.project, models.c.name).order_by(models.c.id)).all():
        try:
            Seals(connection, keyring, str(project), str(name)).outline()
        except Unproven:
            yield str(project), str(name)


def _adopt(connection: Connection, keyring: Keyring, chosen: Callable[[str, str], bool]) -> list[tuple[str, str]]:
    """A model that is too damaged to have a head is passed over."""
    connection.execute(select(models.c.id).with_for_update()).all()
    wanted = [model for model in _unsealed(connection, keyring) if chosen(*model)]
    return [model for model in wanted if attempt(Seals(connection, keyring, *model).seal_adopted) is None]
