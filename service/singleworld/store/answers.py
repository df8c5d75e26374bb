"""Slow answers, kept in the database so that they outlive restarts and serve every replica.

It is only a cache: it never waits its turn, a failure here never fails a request, and its table may be
emptied at any time.
"""

import hmac
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exc, func, insert, select

from singleworld.core.clock import now
from singleworld.core.problems import Problem
from singleworld.store.database import Database
from singleworld.store.tables import answers
from singleworld.store.waiting import patience
from singleworld.versioning.keyring import Keyring

_LEAST_WEIGHT = 16_384  # bounds the number of rows, and so the cost of making room
_FIND = select(answers.c.content, answers.c.media_type, answers.c.checksum).where(answers.c.key == bindparam("key"))
_NEWEST_FIRST = select(
    answers.c.key, func.sum(answers.c.weight).over(order_by=[answers.c.created_at.desc(), answers.c.key]).label("total")
).subquery()


class Body(NamedTuple):
    content: bytes
    media_type: str = "application/json"


class SharedCache:
    def __init__(self, database: Database, keyring: Keyring, capacity: int) -> None:
        self._database, self._keyring = database, keyring
        self._capacity = capacity

    def get(self, key: bytes) -> Body | None:
        if self._capacity:
            with suppress(Problem, exc.SQLAlchemyError, TypeError), patience(0), self._database.reading() as connection:
                row = connection.execute(_FIND, {"key": key.hex()}).first()
                if row and row.checksum == self._checksum(key, body := Body(row.content, row.media_type)):
                    return body
        return None

    def keep(self, key: bytes, body: Body) -> None:
        """The oldest answers make room."""
        if (weight := max(len(body.content), _LEAST_WEIGHT)) > self._capacity:
            return
        row = {"key": key.hex(), "created_at": now(), "weight": weight, "checksum": self._checksum(key, body)}
        overflow = select(_NEWEST_FIRST.c.key).where(_NEWEST_FIRST.c.total > self._capacity)
        with suppress(Problem, exc.SQLAlchemyError), patience(0), self._database.writing() as connection:
            connection.execute(delete(answers).where(answers.c.key == key.hex()))
            connection.execute(insert(answers), row | body._asdict())
            connection.execute(delete(answers).where(answers.c.key.in_(overflow)))

    def _checksum(self, key: bytes, body: Body) -> str:
        """Keyed, so that whoever edits the database cannot plant an answer, or move one to another question."""
        covered = key + ascii(body.media_type).encode() + body.content
        return hmac.digest(self._keyring.secret("shared cache"), covered, "sha256").hex()
