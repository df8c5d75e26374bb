"""Reading the feed. Its rows are runs of one model's events: one event for a write, and all of them for an import.

A row's `place` must grow in the order of commits, or a reader could pass a row that is yet to appear. SQLite has one
writer at a time. PostgreSQL gives the place in a deferred trigger, under a lock that lasts only for the commit itself.

A cursor is a row's random token and an event's number, so it says nothing of how much other projects write.
"""

import re
from collections.abc import Collection, Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection, select

from singleworld.core.problems import invalid
from singleworld.store.database import Database
from singleworld.store.lookups import model_name
from singleworld.store.tables import feed

START = "start"
_CURSOR = re.compile(r"([0-9a-f]{24})-([0-9]{1,9})")


class Entry(NamedTuple):
    """Which event an item of the feed, or a webhook's message, is about."""

    project: str
    model: str  # its name
    sequence: int
    imported: bool


class _Run(NamedTuple):
    place: int
    token: str
    project: str
    model: str
    first: int
    last: int
    imported: bool


def entries_after(
    database: Database, projects: Collection[str] | None, cursor: str, limit: int
) -> tuple[list[Entry], str]:
    """Of these projects, or with None of all; and the cursor after them."""
    with database.snapshot() as connection:
        runs = _runs_after(connection, projects, cursor, limit)
        page = [*islice(((run, number) for run in runs for number in range(run.first, run.last + 1)), limit)]
    entries = [Entry(run.project, model_name(run.model), number, run.imported) for run, number in page]
    return entries, f"{page[-1][0].token}-{page[-1][1]}" if page else cursor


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
