"""Putting events in the feed and the outbox, in the transaction that stores them."""

import secrets
import time

from sqlalchemy import Connection, bindparam, func, insert, select, update

from singleworld.core.clock import now
from singleworld.store.tables import events, feed, outbox, webhooks
from singleworld.versioning.events import Event, broken_by

MOST_WAITING = 10_000  # messages of one webhook

# The lock only keeps a webhook from being removed before the write ends.
_LISTENING = (
    select(webhooks.c.id, webhooks.c.only_broken)
    .where(webhooks.c.project == bindparam("project"))
    .order_by(webhooks.c.id)
    .with_for_update(read=True, key_share=True)
)


def announce(connection: Connection, project: str, model: str, event: Event) -> None:
    _append(connection, project, model, event.sequence, event.sequence, imported=False)
    _enqueue(connection, project, model, event.sequence, imported=False, breaks=bool(broken_by(event)))


def announce_import(connection: Connection, project: str, model: str) -> None:
    """One row and one message, however long the history. What it broke long ago is no news."""
    last = connection.execute(select(func.max(events.c.sequence)).where(events.c.model == model)).scalar_one()
    _append(connection, project, model, 1, last, imported=True)
    _enqueue(connection, project, model, last, imported=True, breaks=False)


def _append(connection: Connection, project: str, model: str, first: int, last: int, imported: bool) -> None:
    run = {"project": project, "model": model, "first": first, "last": last, "imported": imported}
    connection.execute(insert(feed), {"token": secrets.token_hex(12), **run})


def _enqueue(connection: Connection, project: str, model: str, sequence: int, imported: bool, breaks: bool) -> None:
    for webhook, only_broken in connection.execute(_LISTENING, {"project": project}).all():
        if only_broken and not breaks:
            continue
        if connection.execute(select(func.count()).where(outbox.c.webhook == webhook)).scalar_one() >= MOST_WAITING:
            connection.execute(update(webhooks).where(webhooks.c.id == webhook).values(lost=webhooks.c.lost + 1))
            continue
        message = {"id": f"msg_{secrets.token_hex(16)}", "model": model, "sequence": sequence, "imported": imported}
        connection.execute(insert(outbox), {"webhook": webhook, "created_at": now(), "due": time.time(), **message})
