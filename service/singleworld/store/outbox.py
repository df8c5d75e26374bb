"""Taking messages out of the outbox.

Whoever sends to a webhook holds a lease on it, so a receiver gets one request at a time from all replicas together.
A message stays until its attempt is recorded. If the sender dies first, the lease runs out and another sends it again.
"""

from dataclasses import dataclass, field
from time import time

from sqlalchemy import ColumnElement, and_, delete, exists, select, update

from singleworld.core.clock import now
from singleworld.store.database import Database
from singleworld.store.feed import Entry
from singleworld.store.lookups import model_name
from singleworld.store.tables import outbox, webhooks


@dataclass(frozen=True)
class Message:
    number: int
    id: str
    webhook: str
    created_at: str
    attempts: int  # before this one
    entry: Entry
    leased_until: float
    url: str = field(repr=False)
    secret: str = field(repr=False)


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ready(self) -> list[str]:
        """The webhooks that have a message due, and that no one is sending to."""
        with self._database.reading() as connection:
            return [*connection.scalars(select(webhooks.c.id).where(_is_ready()))]

    def lease(self, webhook: str, seconds: float) -> Message | None:
        with self._database.writing() as connection:
            taking = update(webhooks).where(webhooks.c.id == webhook, _is_ready())
            until = time() + seconds
            if not connection.execute(taking.values(leased_until=until)).rowcount:
                return None
            target = connection.execute(select(webhooks).where(webhooks.c.id == webhook)).one()
            due = select(outbox).where(outbox.c.webhook == webhook, outbox.c.due <= time())
            if not (row := connection.execute(due.order_by(outbox.c.due, outbox.c.number).limit(1)).first()):
                connection.execute(update(webhooks).where(webhooks.c.id == webhook).values(leased_until=0))
                return None  # another sender dealt with it while this one waited for the row
        entry = Entry(target.project, model_name(row.model), row.sequence, row.imported)
        return Message(
            row.number, row.id, webhook, row.created_at, row.attempts, entry, until, target.url, target.secret
        )

    def record(self, message: Message, failure: str | None, retry_in: float | None) -> None:
        """Ends the lease. A failure that is not to be retried loses the message."""
        outcome: dict[str, object] = {"failed_at": now(), "failure": failure} if failure else {"delivered_at": now()}
        if failure and retry_in is None:
            outcome["lost"] = webhooks.c.lost + 1
        held = update(webhooks).where(webhooks.c.id == message.webhook, webhooks.c.leased_until == message.leased_until)
        own = outbox.c.number == message.number
        with self._database.writing() as connection:
            if not connection.execute(held.values(leased_until=0, **outcome)).rowcount:
                return  # it was removed, or another sender has taken over
            if failure and retry_in is not None:
                again = {"attempts": message.attempts + 1, "failure": failure, "due": time() + retry_in}
                connection.execute(update(outbox).where(own).values(again))
            else:
                connection.execute(delete(outbox).where(own))


def _is_ready() -> ColumnElement[bool]:
    moment = time()
    due = exists().where(outbox.c.webhook == webhooks.c.id, outbox.c.due <= moment)
    return and_(webhooks.c.leased_until <= moment, due)
