"""What a stored version, review or event gains when it is shown: how far to trust its author and verdicts."""

from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from singleworld.core.shapes import UNSET, recast
from singleworld.store.model_reader import ModelReader
from singleworld.versioning.approvals import is_own
from singleworld.versioning.events import Event, ModelCreated, VersionAdded
from singleworld.versioning.imports import Import, claims_in_force, findings_on
from singleworld.versioning.model import Review, VersionRecord, VersionSummary
from singleworld.versioning.unchecked import readable

_Event = TypeVar("_Event", bound=Event)


def imports_of(model: ModelReader) -> list[Import]:
    return readable(list[Import], model.row["imports"]) or []


def shown_versions(model: ModelReader, *versions: VersionRecord) -> list[VersionSummary]:
    imports, sequences = imports_of(model), model.sequences_of([it.version for it in versions])
    model.seals.read_ahead([sequences[it.version] for it in versions if it.author and it.version in sequences])
    return [
        recast(
            VersionSummary,
            it,
            name=model.name,
            claims=claims_in_force(imports, it.version, it.claims),
            findings=findings_on(imports, it.version, it.claims),
            authenticated=_is_authenticated(model, sequences.get(it.version), it.author),
        )
        for it in versions
    ]


def shown_reviews(model: ModelReader, *reviews: Review) -> list[Review]:
    authors = model.authors_of({it.version for it in reviews})
    model.seals.read_ahead([it.sequence for it in reviews if it.author])
    return [
        replace(
            it,
            authenticated=_is_authenticated(model, it.sequence, it.author),
            own=is_own(it.author, authors.get(it.version)),
        )
        for it in reviews
    ]


def shown_events(model: ModelReader, *events: _Event) -> list[_Event]:
    """A payload is hashed, so it keeps the file's verdicts, and the findings stand beside it."""
    imports = imports_of(model)
    model.seals.read_ahead([it.sequence for it in events if it.author])

    def shown(event: _Event) -> _Event:
        added = event.payload if isinstance(event, ModelCreated | VersionAdded) else None
        findings = findings_on(imports, added.version, added.claims) if added else []
        return structs.replace(
            event, authenticated=_is_authenticated(model, event.sequence, event.author), findings=findings or UNSET
        )

    return [*map(shown, events)]


def _is_authenticated(model: ModelReader, sequence: int | None, author: str | None) -> bool:
    """Only on the word of the seal that was made as the event was written."""
    seal = model.seals.written(sequence) if sequence and author else None
    return seal is not None and seal.authenticated and seal.by == author
