"""Reading models and their parts. A row that tampering left unreadable is listed as it is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from types import UnionType
from typing import TypeVar, cast

from singleworld.application.showing import imports_of, shown_events, shown_reviews, shown_versions
from singleworld.core.problems import Problem, attempt, quoted
from singleworld.core.shapes import JsonObject, recast
from singleworld.graph import CompiledGraph
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.model_reader import ModelReader
from singleworld.store.models import ModelStore
from singleworld.store.rights import route_in
from singleworld.versioning.approvals import Discount, discount
from singleworld.versioning.breaking import names_of
from singleworld.versioning.claims import Claim, DroppedClaim
from singleworld.versioning.conflicts import Conflict, conflicts, marks_of
from singleworld.versioning.events import Event, ModelCreated, ReviewAdded, VersionAdded
from singleworld.versioning.imports import claims_in_force
from singleworld.versioning.model import Model, NamedAlias, Review, Version, VersionRecord, VersionSummary
from singleworld.versioning.moves import only_moved
from singleworld.versioning.unchecked import Unchecked, checked_graph, readable

_Shown = TypeVar("_Shown")


@dataclass(frozen=True)
class ModelFilter:
    archived: bool | None = False  # None for both kinds
    search: str = ""  # a part of the name
    broken: bool | None = None


@dataclass(frozen=True)
class Overview:
    """A model and the state of its claims, without its graph."""

    model: Model
    latest: VersionSummary | None  # None if it cannot be read
    conflicts: list[Conflict]


@dataclass(frozen=True)
class Timeline:
    events: list[Event | Unchecked]  # newest first
    claims: dict[int, list[Claim]]  # by version, with the verdicts that are in force
    discounted: dict[int, Discount]  # by event, the approvals that never count
    moves: set[int]  # the versions that only moved variables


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
        listing = route_in(model.project, f"/v1/models/{name}")
        raise Problem("not-found", f"{quoted(name)} has no alias {quoted(alias)}. GET {listing} lists them.")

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
            rows = _shown(model, model.version_page(after, limit), VersionRecord, shown_versions)
        return [{"name": name, **row} if isinstance(row, dict) else row for row in rows]

    def events(self, name: str, after: int, limit: int) -> list[Event | Unchecked]:
        with self._store.reading(name) as model:
            return _shown(model, model.event_page(after, limit), Event, shown_events)

    def timeline(self, name: str, before: int | None, limit: int) -> Timeline:
        with self._store.reading(name) as model:
            events = _shown(model, model.newest_events(before, limit), Event, shown_events)
            reviews = shown_reviews(model, *(it.review for it in events if isinstance(it, ReviewAdded)))
            added, imports = (
                [it.payload for it in events if isinstance(it, ModelCreated | VersionAdded)],
                imports_of(model),
            )
            moves = {it.version for it in added if attempt(is_move, model, it.version) is True}
        return Timeline(
            events,
            {it.version: claims_in_force(imports, it.version, it.claims) for it in added},
            {it.sequence: why for it in reviews if (why := discount(it))},
            moves,
        )

    def reviews(self, key: VersionReference, after: int, limit: int) -> list[Review]:
        with self._store.reading(key.name) as model:
            return shown_reviews(model, *model.reviews(key.version, after, limit))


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
        imports=imports_of(model),
    )


def is_move(model: ModelReader, number: int) -> bool:
    """Whether that version differs from the one before only in where the variables are drawn."""
    if number == 1:
        return False
    old, new = model.version(number - 1), model.version(number)
    graphs = (checked_graph(model.name, it.graph, it.digest) for it in (old, new))
    return old.claims == new.claims and only_moved(*graphs)


def named_alias(model: ModelReader, alias: str) -> NamedAlias | None:
    found = model.aliases().get(alias)
    return recast(NamedAlias, found, alias=alias) if found else None


def whole_version(model: ModelReader, key: VersionReference) -> Version:
    stored = model.version(key.version)
    graph = checked_graph(key.name, stored.graph, key.digest)
    (shown,) = shown_versions(model, stored)
    return recast(Version, stored, **vars(shown), graph=graph, conflicts=conflicts(marks_of(graph), stored.claims))


def _overview(model: ModelReader) -> Overview:
    stored, latest = attempt(model.stored), attempt(model.latest_version)
    if isinstance(stored, Problem) or isinstance(latest, Problem):
        return Overview(described(model), None, [])
    return Overview(described(model), shown_versions(model, latest)[0], conflicts(stored.marks, latest.claims))


def _shown(
    model: ModelReader, rows: list[Unchecked], shape: type | UnionType, show: Callable[..., list[_Shown]]
) -> list[_Shown | Unchecked]:
    typed: list[object] = [readable(shape, row) for row in rows]
    shown = iter(show(model, *filter(None, typed)))
    return [next(shown) if it else row for it, row in zip(typed, rows, strict=True)]
