"""Reading the feed. Its rows are runs of one model's events: one event for a write, and all of them for an import.

A row's `place` must grow in the order of commits, or a reader could pass a row that is yet to appear. SQLite has one
writer at a time. PostgreSQL gives the place in a deferred trigger, under a lock that lasts only for the commit itself.

A cursor is a row's random token and an event's number, so it says nothing of how much other projects write.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from typing import Annotated, NamedTuple, cast

from sqlalchemy import Connection, select

from singleworld.core.problems import invalid
from singleworld.core.shapes import doc
from singleworld.store.columns import from_columns
from singleworld.store.database import Database
from singleworld.store.tables import events, feed, models
from singleworld.versioning.events import Event, broken_by
from singleworld.versioning.unchecked import readable

START = "start"
_CURSOR = re.compile(r"([0-9a-f]{24})-([0-9]{1,9})")
_EVENTS = select(models.c.project, models.c.name, *list(events.columns)[1:]).join_from(events, models)


@dataclass(frozen=True)
class FeedItem:
    project: Annotated[str, doc("The model's project.")]
    model: Annotated[str, doc("The model's name.")]
    event: Annotated[Event, doc("As in the model's history.")]
    broken: Annotated[list[str], doc("The names of the claims that the event made fail, reworded or dropped.")]
    imported: Annotated[bool, doc("Whether it came with an import, and so happened earlier and elsewhere.")]


@dataclass(frozen=True)
class FeedPage:
    items: Annotated[list[FeedItem], doc("Oldest first.")]
    cursor: Annotated[str, doc("Send it as `after` to go on. It stays the same while there is nothing new.")]


class _Run(NamedTuple):
    place: int
    token: str
    project: str
    model: str
    first: int
    last: int
    imported: bool


class Feed:
    def __init__(self, database: Database) -> None:
        self._database = database

    def page(self, projects: Collection[str] | None, after: str, limit: int) -> FeedPage:
        """Of these projects, or with None of all."""
        with self._database.snapshot() as connection:
            runs = _runs_after(connection, projects, after, limit)
            wanted = [*islice(((run, number) for run in runs for number in range(run.first, run.last + 1)), limit)]
            # One query a model, since its events in a page are consecutive.
            stretches: dict[tuple[str, bool], list[int]] = {}
            for run, number in wanted:
                stretches.setdefault((run.model, run.imported), []).append(number)
            found = {
                (model, number): item
                for (model, imported), numbers in stretches.items()
                for number, item in read_items(connection, model, numbers[0], numbers[-1], imported).items()
            }
        items = [item for run, number in wanted if (item := found.get((run.model, number)))]
        return FeedPage(items, f"{wanted[-1][0].token}-{wanted[-1][1]}" if wanted else after)


def _runs_after(connection: Connection, projects: Collection[str] | None, cursor: str, limit: int) -> Iterator[_Run]:
    later = select(feed).order_by(feed.c.place).limit(limit)
    if cursor != START:
        begun = _rest_of_run(connection, cursor)
        later = later.where(feed.c.place > begun.place)
        if projects is None or begun.project in projects:
            yield begun
    # A query a project, so that none passes over the rows of a busier one.
    queries = [later] if projects is None else [later.where(feed.c.project == it) for it in projects]
    yield from merge(*([_Run(*row) for row in connection.execute(query)] for query in queries))


def _rest_of_run(connection: Connection, cursor: str) -> _Run:
    parts = _CURSOR.fullmatch(cursor)
    if parts and (row := connection.execute(select(feed).where(feed.c.token == parts[1])).first()):
        run, seen = _Run(*row), int(parts[2])
        if run.first <= seen <= run.last:
            return run._replace(first=seen + 1)
    raise invalid(
        "`after` is no cursor of this feed. It may be from another service, or from before a backup was restored. "
        "Leave it out to read from the start."
    )


def read_items(connection: Connection, model: str, first: int, last: int, imported: bool) -> dict[int, FeedItem]:
    """By number. An event that was tampered with comes as it is stored, so that it stops no reader."""
    items = {}
    chosen = _EVENTS.where(events.c.model == model, events.c.sequence.between(first, last))
    for row in map(from_columns, connection.execute(chosen).mappings()):
        project, name = str(row.pop("project")), str(row.pop("name"))
        event: Event | None = readable(Event, row)
        broken = broken_by(event) if event else []
        items[cast(int, row["sequence"])] = FeedItem(project, name, event or cast(Event, row), broken, imported)
    return items
