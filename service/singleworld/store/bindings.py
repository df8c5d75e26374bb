"""Binding a key's row to the signing key, so that whoever edits the database cannot give themselves a key that writes.

A signed row could be put back after its key was revoked or changed. So the key file notes when that last happened.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import Connection, select, update

from singleworld.core.clock import now
from singleworld.core.problems import attempt
from singleworld.store.tables import keys
from singleworld.versioning.keyring import Keyring
from singleworld.versioning.signatures import Unproven

KeyRow: TypeAlias = Mapping[Any, Any]

_IN_USE = select(keys).where(keys.c.revoked_at.is_(None)).order_by(keys.c.name)


@dataclass(frozen=True)
class Binding:
    row: list[str | None]
    at: str


class Bindings:
    def __init__(self, connection: Connection, keyring: Keyring) -> None:
        self._connection, self._keyring = connection, keyring

    def bind(self, row: KeyRow) -> None:
        """The row as the caller has checked it, whatever is stored by now."""
        at = max(now(), self._keyring.noted_keys.get(row["name"], ""))  # a clock may have been put back
        token = self._keyring.sign(Binding(_bound_part(row), at))
        self._connection.execute(update(keys).where(keys.c.name == row["name"]).values(binding=token))

    def bound_at(self, row: KeyRow) -> str | None:
        """None unless a trusted key signed the row as it is, and nothing has superseded that."""
        with suppress(Unproven):
            binding = self._keyring.trusted.opened(Binding, row["binding"])
            if binding.row == _bound_part(row) and binding.at >= self._keyring.noted_keys.get(row["name"], ""):
                return binding.at
        return None

    def unbound(self) -> list[KeyRow]:
        return [row for row in self._connection.execute(_IN_USE).mappings().all() if not self.bound_at(row)]

    def note(self) -> None:
        """Catches up with changes that were made elsewhere. A read-only key file must not stop a start."""
        rows = self._connection.execute(select(keys)).mappings().all()
        attempt(lambda: self._keyring.note_keys({str(row["name"]): self._last_change(row) for row in rows}))

    def _last_change(self, row: KeyRow) -> str:
        return min(str(row["revoked_at"]), now()) if row["revoked_at"] else self.bound_at(row) or ""


def _bound_part(row: KeyRow) -> list[str | None]:
    return [row[column] for column in ("name", "hash", "role", "projects")]
