"""Hold what a report prints against the events that record it and their seals, without reading the whole chain."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Protocol, TypeVar

from singleworld.core.budget import check_time
from singleworld.core.shapes import recast, to_json
from singleworld.versioning.audit import AtFault, Fault, is_recorded, linked
from singleworld.versioning.chain import Contradiction
from singleworld.versioning.events import (
    AliasSet,
    Event,
    ModelArchived,
    ModelCreated,
    ReviewAdded,
    VersionAdded,
    VersionPayload,
)
from singleworld.versioning.model import Alias, Model, Review, StoredVersion, VersionRecord
from singleworld.versioning.outline import Outline
from singleworld.versioning.seals import Seal, Signing, signing_of, unproven
from singleworld.versioning.signatures import Unproven
from singleworld.versioning.unchecked import Unchecked, readable

_Event = TypeVar("_Event", bound=Event)


class Link(NamedTuple):
    """A stored event, and what its neighbours say."""

    event: Unchecked
    before: object  # the hash of the event before
    after: object  # the `previous` of the event after


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """The events that bear on one version's report, as their labels give them."""

    head: list[Link]
    version: list[Link]
    latest: list[Link]  # of the version that the model calls its latest, and of any next one
    claims: list[Link]  # from the creation up to this version
    disputes: list[Link]  # likewise
    reviews: list[Link]
    aliases: list[Link]  # the last for each
    archive: list[Link]  # the last

    def claim_changes(self) -> Iterator[VersionPayload]:
        """Those that can be read."""
        events: Iterator[Event | None] = (readable(Event, link.event) for link in self.claims)
        return (event.payload for event in events if isinstance(event, ModelCreated | VersionAdded))


class SealReader(Protocol):
    """Each raises `Unproven` unless a trusted key vouches for what it gives."""

    def head(self) -> Seal: ...
    def proven(self, sequence: int) -> tuple[Event, Seal]: ...
    def outline(self) -> Outline: ...


class Findings(NamedTuple):
    fault: Fault | None
    signing: Signing | None = None


def spot_check(
    evidence: Evidence,
    seals: SealReader,
    model: Model,
    version: StoredVersion,
    breaking: list[VersionRecord],
    reviews: list[Review],
) -> Findings:
    try:
        events = {name: [_verified(link, model.head) for link in links] for name, links in vars(evidence).items()}
        _check_versions(events, version, breaking)
        if [event.review for event in _only(ReviewAdded, events["reviews"])] != reviews:
            raise AtFault("review", "A review is missing, was added without an event, or differs from its event.")
        if {it.payload.alias: recast(Alias, it.payload) for it in _only(AliasSet, events["aliases"])} != model.aliases:
            raise AtFault("alias", "The aliases are not as the events left them.")
        _check_model(events, model)
        _check_seals(events, seals, model, version.version)
        return Findings(None, signing_of(seals.proven(1)[1], seals.head().sequence))
    except Unproven as why:
        return Findings(Fault("seal", unproven(why), None))
    except AtFault as found:
        return Findings(found.fault)


def _check_seals(events: Mapping[str, list[Event]], seals: SealReader, model: Model, version: int) -> None:
    """The events were found by their labels, which could hide one. The outline is signed, and cannot."""
    seals.head().require_imports(to_json(model.imports))
    outline, own = seals.outline(), events["version"][0].sequence
    due = {
        **{kind: [it for it in outline.get(kind, {}).get("", []) if it <= own] for kind in ("claims", "disputes")},
        "reviews": outline.get("review", {}).get(str(version), []),
        "aliases": sorted(last for (last,) in outline.get("alias", {}).values()),
        "archive": outline.get("archive", {}).get("", []),
    }
    if due != {name: sorted(it.sequence for it in events[name]) for name in due} or model.latest != seals.head().latest:
        raise AtFault("model", "An event that this report depends on is hidden.")
    for event in sorted(chain(*events.values()), key=lambda it: it.sequence):  # in order, one walk serves many
        if seals.proven(event.sequence)[0].hash != event.hash:
            raise Unproven(f"does not cover event {event.sequence}")


def _verified(link: Link, head: str | None) -> Event:
    check_time()
    sequence = link.event["sequence"]
    try:
        event = linked(link.event, sequence, link.before)
        if event.hash not in (link.after, head):
            raise Contradiction("the event after it does not follow from it")
    except Contradiction as why:
        raise AtFault("event", f"Event {sequence} is at fault: {why}.") from None
    return event


def _only(kind: type[_Event], events: Iterable[Event]) -> list[_Event]:
    return [event for event in events if isinstance(event, kind)]


def _additions(events: Iterable[Event]) -> list[ModelCreated | VersionAdded]:
    return [event for event in events if isinstance(event, ModelCreated | VersionAdded)]


def _check_versions(events: Mapping[str, list[Event]], version: StoredVersion, breaking: list[VersionRecord]) -> None:
    if [is_recorded(version, event) for event in _additions(events["version"])] != [True]:
        raise AtFault("version", f"Version {version.version} differs from what its event records.")
    recorded = [
        recast(VersionRecord, event.payload, author=event.author, created_at=event.at)
        for event in _additions(events["claims"])
        if event.payload.accepted_broken
    ]
    if recorded != breaking:
        raise AtFault("version", "The accepted breaks are not as the events record them.")


def _check_model(events: Mapping[str, list[Event]], model: Model) -> None:
    created = [(it.model.name, it.model.description) for it in _only(ModelCreated, events["claims"])]
    latest = [event.payload.version for event in _additions(events["latest"])]
    archived = bool(_only(ModelArchived, events["archive"]))
    if (created, latest, archived) != ([(model.name, model.description)], [model.latest], model.archived):
        raise AtFault("model", "The model is not as the events left it.")
