"""The outcomes of writes that came with an idempotency key, each stored in its write's own transaction."""

import hmac
import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from singleworld.core.problems import Problem
from singleworld.store.tables import outcomes
from singleworld.versioning.keyring import Keyring

KEPT_HOURS = 24
_SWEPT_AT_ONCE = 100


class Idempotency(NamedTuple):
    key: str  # a digest of the caller and the key that it sent
    request: str  # a digest of what it asks for


class Outcome(NamedTuple):
    content: bytes  # JSON
    etag: str
    created: bool = False
    location: str | None = None  # under the list of models

    def with_receipt(self, receipt: str) -> "Outcome":
        """The ETag stays that of the thing itself."""
        return self._replace(content=b'%b,"receipt":"%b"}' % (self.content.removesuffix(b"}"), receipt.encode()))


def recall(connection: Connection, keyring: Keyring, sent: Idempotency) -> Outcome | None:
    chosen = select(outcomes.c.request, outcomes.c.checksum, *outcomes.c[Outcome._fields])
    first = connection.execute(chosen.where(outcomes.c.key == sent.key, outcomes.c.expires_at > _seconds())).first()
    if first is None:
        return None
    if first.request != sent.request:
        raise Problem(
            "idempotency-key-reused",
            "This `Idempotency-Key` was used for another request, and nothing was stored. Give each write a new key.",
        )
    if first.checksum != _checksum(keyring, sent, outcome := Outcome(*first[2:])):
        raise Problem(
            "damaged-history",
            "The stored reply to this `Idempotency-Key` was altered, or was kept under another signing key. Nothing "
            "was stored. See in the model's history whether the first write was, and if not, send it with a new key.",
        )
    return outcome


def remember(connection: Connection, keyring: Keyring, sent: Idempotency, outcome: Outcome) -> None:
    """Also clears away outcomes that have expired, more of them than it adds."""
    connection.execute(delete(outcomes).where(outcomes.c.key == sent.key))
    kept = {"expires_at": _seconds() + KEPT_HOURS * 3600, "checksum": _checksum(keyring, sent, outcome)}
    connection.execute(insert(outcomes).values(**sent._asdict(), **outcome._asdict(), **kept))
    expired = select(outcomes.c.key).where(outcomes.c.expires_at <= _seconds()).limit(_SWEPT_AT_ONCE)
    # Writes to other models sweep too, and must not wait for each other.
    connection.execute(delete(outcomes).where(outcomes.c.key.in_(expired.with_for_update(skip_locked=True))))


def _checksum(keyring: Keyring, sent: Idempotency, outcome: Outcome) -> str:
    return hmac.digest(keyring.secret("idempotent replies"), ascii([*sent, *outcome]).encode(), "sha256").hex()


def _seconds() -> int:
    return int(time.time())
