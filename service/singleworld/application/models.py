"""Reading models and their parts. A row that tampering left unreadable is listed as it is stored."""

from dataclasses import dataclass
from typing import cast

from singleworld.core.problems import Problem, attempt, quoted
from singleworld.core.shapes import JsonObject, recast
from singleworld.graph import CompiledGraph
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.model_reader import ModelReader
from singleworld.store.models import ModelStore
from singleworld.versioning.breaking import names_of
from singleworld.versioning.claims import DroppedClaim
from singleworld.versioning.conflicts import Conflict, conflicts, marks_of
from singleworld.versioning.events import Event
from singleworld.versioning.model import Model, NamedAlias, Review, Version, VersionRecord, VersionSummary
from singleworld.versioning.unchecked import Unchecked, checked_graph, readable


@dataclass(frozen=True)
class ModelFilter:
    archived: bool = False
    search: str = ""  # a part of the name
    broken: bool | None = None


@dataclass(frozen=True)
class Overview:
    """A model and the state of its claims, without its graph."""

    model: Model
    latest: VersionRecord | None  # None if it cannot be read
    conflicts: list[Conflict]


class Models:
    def __init__(self, store: ModelStore) -> None:
        self._store = store

    def resolve(self, name: str, reference: str) -> VersionReference:
        """Looked up on every request, so that no process ever answers from a stale `latest` or alias."""
        return self._store.resolve(name, reference)

    def get(self, name: str) -> Model:
        with self._store.reading(name) as model:
            return described(model)

    def alias(self, name: str, alias: str) -> NamedAlias:
        with self._store.reading(name) as model:
            if found := named_alias(model, alias):
                return found
        raise Problem("not-found", f"{quoted(name)} has no alias {quoted(alias)}. GET /v1/models/{name} lists them.")

    def page(self, wanted: ModelFilter, after: str, limit: int) -> list[Model]:
        with self._store.listing(after, limit, **vars(wanted)) as models:
            return [*map(described, models)]

    def overview(self, name: str) -> Overview:
        with self._store.reading(name) as model:
            return _overview(model)

    def overviews(self, wanted: ModelFilter, after: str, limit: int) -> list[Overview]:
        with self._store.listing(after, limit, **vars(wanted)) as models:
            return [*map(_overview, models)]

    def version(self, key: VersionReference) -> Version:
        with self._store.reading(key.name) as model:
            return whole_version(model, key)

    def graph(self, key: VersionReference) -> CompiledGraph:
        """Answers rest on it, so a seal must cover it: a row and its digest can be altered together."""
        with self._store.reading(key.name) as model:
            model.proven_version(key.version)
            version = whole_version(model, key)
        return version.compiled()

    def versions(self, name: str, after: int, limit: int) -> list[VersionSummary | Unchecked]:
        with self._store.reading(name) as model:
            rows = [{"name": name, **row} for row in model.version_page(after, limit)]
        return [readable(VersionSummary, row) or row for row in rows]

    def events(self, name: str, after: int, limit: int) -> list[Event | Unchecked]:
        with self._store.reading(name) as model:
            return [*map(_event, model.event_page(after, limit))]

    def newest_events(self, name: str, before: int | None, limit: int) -> list[Event | Unchecked]:
        with self._store.reading(name) as model:
            return [*map(_event, model.newest_events(before, limit))]

    def reviews(self, key: VersionReference, after: int, limit: int) -> list[Review]:
        with self._store.reading(key.name) as model:
            return model.reviews(key.version, after, limit)


def described(model: ModelReader) -> Model:
    """Even a damaged one, so that it can be listed, looked into and archived."""
    row = cast(JsonObject, model.row)
    dropped = readable(list[DroppedClaim], row["dropped_claims"])
    return Model(
        **{key: row[key] for key in ("name", "description", "created_at", "archived", "latest")},
        claims_hold=row["claims_hold"] and dropped == [],
        dropped_claims=names_of(dropped or ()),
        aliases=model.aliases(),
        head=model.head().hash,
    )


def named_alias(model: ModelReader, alias: str) -> NamedAlias | None:
    found = model.aliases().get(alias)
    return recast(NamedAlias, found, alias=alias) if found else None


def whole_version(model: ModelReader, key: VersionReference) -> Version:
    stored = model.version(key.version)
    graph = checked_graph(key.name, stored.graph, key.digest)
    return recast(Version, stored, name=key.name, graph=graph, conflicts=conflicts(marks_of(graph), stored.claims))


def _overview(model: ModelReader) -> Overview:
    stored, latest = attempt(model.stored), attempt(model.latest_version)
    if isinstance(stored, Problem) or isinstance(latest, Problem):
        return Overview(described(model), None, [])
    return Overview(described(model), latest, conflicts(stored.marks, latest.claims))


def _event(row: Unchecked) -> Event | Unchecked:
    event: Event | None = readable(Event, row)
    return event or row
