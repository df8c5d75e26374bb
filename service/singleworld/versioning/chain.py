"""The hash chain: how an event follows the one before, and the state that the events lead to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar, assert_never

from msgspec import structs

from singleworld.core.hashing import digest
from singleworld.core.shapes import recast, to_json
from singleworld.versioning.breaking import breaks, still_dropped
from singleworld.versioning.claims import Claim, DroppedClaim
from singleworld.versioning.events import (
    AliasSet,
    Event,
    EventOf,
    ModelArchived,
    ModelCreated,
    ModelRestored,
    ReviewAdded,
    VersionAdded,
)
from singleworld.versioning.model import Alias, Review

_Event = TypeVar("_Event", bound=EventOf[object])


def event_hash(event: Mapping[str, object]) -> str:
    return digest({key: value for key, value in event.items() if key != "hash"})


@dataclass(frozen=True)
class Head:
    """The last event of a chain; by default, of one that has none yet."""

    sequence: int = 0
    hash: str | None = None

    def followed_by(self, kind: type[_Event], payload: object, author: str | None, at: str) -> _Event:
        event = kind(sequence=self.sequence + 1, author=author, at=at, previous=self.hash, hash="", payload=payload)
        return structs.replace(event, hash=event_hash(to_json(event)))


class Contradiction(Exception):
    """An event that the service would have refused."""


class Replay:
    """All that should be stored after the events so far."""

    def __init__(self, creation: Event) -> None:
        if not isinstance(creation, ModelCreated):
            raise Contradiction("a history has one creation, at its start")
        self.model = creation.model
        self._versions = 0
        self.claims: list[Claim] = []  # of the latest version
        self.aliases: dict[str, Alias] = {}
        self.reviews: list[Review] = []
        self.dropped_claims: list[DroppedClaim] = []
        self._add_version(creation)

    def apply(self, event: Event) -> None:
        if self.model.archived != isinstance(event, ModelRestored):
            raise Contradiction("an archived model can only be restored, and no other can be")
        if isinstance(event, AliasSet | ReviewAdded) and not 1 <= event.payload.version <= self._versions:
            raise Contradiction("it names a version that did not exist")
        match event:
            case ModelCreated():
                raise Contradiction("a history has one creation, at its start")
            case VersionAdded():
                self._add_version(event)
            case AliasSet(payload=wanted):
                if (current := self.aliases.get(wanted.alias)) and current.locked:
                    raise Contradiction("it moves a locked alias")
                self.aliases[wanted.alias] = recast(Alias, wanted)
            case ReviewAdded():
                self.reviews.append(event.review)
            case ModelArchived() | ModelRestored():
                self.model = replace(self.model, archived=isinstance(event, ModelArchived))
            case _:
                assert_never(event)

    def _add_version(self, event: ModelCreated | VersionAdded) -> None:
        added, earlier = event.payload, self.claims
        if added.version != self._versions + 1:
            raise Contradiction("it does not add the next version")
        if len({claim.name for claim in added.claims}) < len(added.claims):
            raise Contradiction("two of its claims have one name")
        # Release 0.1.0 asked for no acceptance of what was done to a claim that was already failing or dropped.
        broken = breaks((claim for claim in earlier if claim.holds), added.claims)
        if broken.keys() - {accepted.name for accepted in added.accepted_broken}:
            raise Contradiction("it breaks a claim without accepting that")
        self.dropped_claims = still_dropped(self.dropped_claims, earlier, added.claims, added.accepted_broken)
        self._versions, self.claims = added.version, added.claims
        self.model = replace(self.model, latest=added.version, claims_hold=added.claims_hold)
