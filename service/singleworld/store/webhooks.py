"""A project's webhooks, as its admins see them."""

import base64
import secrets
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import Connection, delete, func, insert, select

from singleworld.core.clock import now, stamp
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.core.shapes import doc
from singleworld.store.database import Database
from singleworld.store.lookups import model_name
from singleworld.store.rights import route_in
from singleworld.store.tables import outbox, webhooks

MOST_WEBHOOKS = 20  # of one project

_WAITING = select(func.count()).where(outbox.c.webhook == webhooks.c.id).scalar_subquery().label("waiting")
_SHOWN = select(*(it for it in webhooks.columns if it.name not in ("secret", "leased_until")), _WAITING)


@dataclass(frozen=True)
class Webhook:
    id: Annotated[str, doc("Names it in the routes.")]
    project: Annotated[str, doc("Whose events it is sent.")]
    url: Annotated[str, doc("Where they are sent.")]
    only_broken: Annotated[bool, doc("Whether it is sent only the events that break a claim.")]
    author: Annotated[str | None, doc("Who added it.")]
    created_at: Annotated[str, doc("When.")]
    waiting: Annotated[int, doc("Messages that are yet to be delivered.")]
    lost: Annotated[int, doc("Messages that ran out of attempts, or found the outbox full. The feed has them.")]
    delivered_at: Annotated[str | None, doc("When a message was last delivered.")]
    failed_at: Annotated[str | None, doc("When an attempt last failed.")]
    failure: Annotated[str | None, doc("Why it failed.")]


@dataclass(frozen=True)
class NewWebhook(Webhook):
    secret: Annotated[str, doc("The receiver checks signatures with it. It is shown only this once.")]


@dataclass(frozen=True)
class WaitingMessage:
    id: Annotated[str, doc("Its `webhook-id` header.")]
    model: Annotated[str, doc("The model's name.")]
    sequence: Annotated[int, doc("The event's number in the model's history.")]
    attempts: Annotated[int, doc("How many have failed.")]
    failure: Annotated[str | None, doc("Why the last one did.")]
    next_attempt_at: Annotated[str, doc("The earliest time of the next.")]


class Webhooks:
    def __init__(self, database: Database, project: str) -> None:
        self._database, self._project = database, project

    def add(self, url: str, only_broken: bool, author: str | None) -> NewWebhook:
        key, secret = f"wh_{secrets.token_hex(8)}", f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        with self._database.writing() as connection:
            self._database.lock(connection, f"webhooks {self._project}")
            present = self._all(connection)
            if twin := next((it for it in present if it.url == url), None):
                raise Problem("name-taken", f"The webhook {quoted(twin.id)} has this URL. Remove it to add a new one.")
            if len(present) >= MOST_WEBHOOKS:
                raise invalid(f"A project may have {MOST_WEBHOOKS} webhooks. Remove one first.")
            row = {"id": key, "project": self._project, "url": url, "only_broken": only_broken, "author": author}
            connection.execute(insert(webhooks), {**row, "secret": secret, "created_at": now()})
            return NewWebhook(**vars(self._find(connection, key)), secret=secret)

    def all(self) -> list[Webhook]:
        with self._database.reading() as connection:
            return self._all(connection)

    def remove(self, key: str) -> Webhook:
        """With its messages."""
        with self._database.writing() as connection:
            found = self._find(connection, key)
            connection.execute(delete(webhooks).where(webhooks.c.id == key))
            return found

    def waiting(self, key: str, limit: int) -> list[WaitingMessage]:
        """Oldest first."""
        shown = outbox.c.id, outbox.c.model, outbox.c.sequence, outbox.c.attempts, outbox.c.failure, outbox.c.due
        chosen = select(*shown).where(outbox.c.webhook == key)
        with self._database.snapshot() as connection:
            self._find(connection, key)
            rows = connection.execute(chosen.order_by(outbox.c.number).limit(limit))
            return [
                WaitingMessage(it.id, model_name(it.model), it.sequence, it.attempts, it.failure, stamp(it.due))
                for it in rows
            ]

    def _all(self, connection: Connection) -> list[Webhook]:
        chosen = _SHOWN.where(webhooks.c.project == self._project).order_by(webhooks.c.created_at)
        return [Webhook(**row) for row in connection.execute(chosen).mappings()]

    def _find(self, connection: Connection, key: str) -> Webhook:
        if found := next((it for it in self._all(connection) if it.id == key), None):
            return found
        listing = route_in(self._project, "/v1/webhooks")
        raise Problem("not-found", f"There is no webhook {quoted(key)}. GET {listing} lists them.")
