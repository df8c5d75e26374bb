"""What each person or service that signed on is called. The first label is kept, so an author's name never changes."""

from threading import Lock

from cachetools import LRUCache
from sqlalchemy import insert, select

from singleworld.store.database import Database
from singleworld.store.tables import people


class People:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seen: LRUCache[str, str] = LRUCache(10_000)
        self._lock = Lock()

    def label(self, identity: str, offered: str) -> str:
        with self._lock:
            known = self._seen.get(identity)
        if known is None:
            known = self._stored(identity, offered)
            with self._lock:
                self._seen[identity] = known
        return known

    def _stored(self, identity: str, offered: str) -> str:
        finding = select(people.c.label).where(people.c.identity == identity)
        with self._database.reading() as connection:
            if known := connection.scalar(finding):
                return str(known)
        with self._database.writing() as connection:
            self._database.lock(connection, "people")
            if known := connection.scalar(finding):
                return str(known)
            connection.execute(insert(people).values(identity=identity, label=offered))
        return offered
