"""A model's events. Each holds the hash of the one before, and covers all that its write stored."""

from datetime import UTC, datetime
from typing import Any, TypeAlias

import orjson
from sqlalchemy import Connection, Row, insert, select

from singleworld.hashing import digest
from singleworld.store.tables import events

Record: TypeAlias = dict[str, Any]


def record(row: Row[*tuple[Any, ...]]) -> Record:
    # SQLAlchemy's column names are a subclass of `str`, which orjson refuses as keys.
    return dict(zip(map(str, row._fields), row, strict=True))


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def append(connection: Connection, model: str, kind: str, author: str | None, at: str, payload: Record) -> None:
    """The caller holds the model's lock, in the transaction that stores what the event describes."""
    newest = select(events.c.sequence, events.c.hash).where(events.c.model == model)
    head = connection.execute(newest.order_by(events.c.sequence.desc()).limit(1)).first()
    event = {
        "sequence": head.sequence + 1 if head else 1,
        "type": kind,
        "author": author,
        "at": at,
        "payload": payload,
        "previous": head.hash if head else None,
    }
    stored = {"model": model, "hash": digest(event), "payload": orjson.dumps(payload).decode()}
    connection.execute(insert(events), event | stored)


def page(connection: Connection, model: str, after: int, limit: int) -> list[Record]:
    columns = [events.c[key] for key in ("sequence", "type", "author", "at", "payload", "previous", "hash")]
    chosen = select(*columns).where(events.c.model == model, events.c.sequence > after)
    rows = connection.execute(chosen.order_by(events.c.sequence).limit(limit))
    return [record(row) | {"payload": orjson.loads(row.payload)} for row in rows]
