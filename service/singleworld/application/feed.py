"""The feed's items. Each event is shown as its model's history shows it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, cast

from singleworld.application.models import Models
from singleworld.core.problems import Problem
from singleworld.core.shapes import doc
from singleworld.store.database import Database
from singleworld.store.feed import Entry, entries_after
from singleworld.versioning.events import Event, broken_by
from singleworld.versioning.unchecked import Unchecked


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


class Feed:
    def __init__(self, database: Database, models_of: Callable[[str], Models]) -> None:
        self._database, self._models_of = database, models_of

    def page(self, projects: Collection[str] | None, after: str, limit: int) -> FeedPage:
        """Of these projects, or with None of all."""
        entries, cursor = entries_after(self._database, projects, after, limit)
        return FeedPage(self.items(entries), cursor)

    def items(self, entries: Sequence[Entry]) -> list[FeedItem]:
        """Tampering stops no reader: an altered event comes as it is stored, and a removed one is left out."""
        numbers: dict[tuple[str, str], list[int]] = {}
        for entry in entries:
            numbers.setdefault((entry.project, entry.model), []).append(entry.sequence)
        events = {model: self._events(*model, consecutive) for model, consecutive in numbers.items()}
        return [_item(it, event) for it in entries if (event := events[it.project, it.model].get(it.sequence))]

    def _events(self, project: str, name: str, consecutive: list[int]) -> dict[object, Event | Unchecked]:
        try:
            found = self._models_of(project).events(name, consecutive[0] - 1, len(consecutive))
        except Problem as problem:
            if problem.code != "not-found":
                raise
            return {}
        return {it["sequence"] if isinstance(it, dict) else it.sequence: it for it in found}


def _item(entry: Entry, event: Event | Unchecked) -> FeedItem:
    broken = [] if isinstance(event, dict) else broken_by(event)
    return FeedItem(entry.project, entry.model, cast(Event, event), broken, entry.imported)
