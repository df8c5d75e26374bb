"""What each write records. An event holds all that its write stored, or a digest of it."""

from dataclasses import dataclass
from typing import Annotated, Generic, Self, TypeAlias, TypeVar

from singleworld.core.hashing import text_digest
from singleworld.core.shapes import UNSET, Struct, UnsetType, doc, recast
from singleworld.graph import Notice
from singleworld.versioning.imports import Finding
from singleworld.versioning.model import (
    AUTHENTICATED,
    Author,
    ModelHeading,
    ModelRecord,
    NamedAlias,
    Review,
    ReviewContent,
    StoredVersion,
    Time,
    VersionContent,
)

Payload = TypeVar("Payload", covariant=True)

# Left out when empty, so that the versions stored before warnings were kept have the same hashes.
WarningsIfAny: TypeAlias = Annotated[
    list[Notice] | UnsetType, doc("From reading the text. Left out if there were none.")
]


@dataclass(frozen=True, kw_only=True)
class VersionPayload(VersionContent):
    source_digest: Annotated[str | None, doc("The SHA-256 of the text as it was sent; null if a document was.")]
    warnings: WarningsIfAny = UNSET

    @classmethod
    def of(cls, version: StoredVersion, **more: str) -> Self:
        source_digest = None if version.source is None else text_digest(version.source)
        return recast(cls, version, source_digest=source_digest, warnings=version.warnings or UNSET, **more)


@dataclass(frozen=True, kw_only=True)
class CreationPayload(VersionPayload, ModelHeading):
    pass


@dataclass(frozen=True)
class NoPayload:
    pass


class EventOf(Struct, Generic[Payload], frozen=True, tag_field="type"):
    sequence: Annotated[int, doc("Counted from 1, without gaps.")]
    author: Author
    at: Time
    previous: Annotated[str | None, doc("The hash of the event before.")]
    hash: Annotated[str, doc("The SHA-256 of the RFC 8785 form of the event as it is exported, without this field.")]
    payload: Payload
    # Added when it is shown. These are neither hashed, stored nor exported.
    authenticated: Annotated[bool | UnsetType, AUTHENTICATED] = UNSET
    findings: Annotated[
        list[Finding] | UnsetType, doc("Present if an import overruled claims that the payload gives as holding.")
    ] = UNSET

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class ModelCreated(EventOf[CreationPayload], frozen=True, tag="model-created"):
    @property
    def model(self) -> ModelRecord:
        first = self.payload
        return ModelRecord(
            name=first.name,
            description=first.description,
            created_at=self.at,
            archived=False,
            latest=first.version,
            claims_hold=first.claims_hold,
        )


class VersionAdded(EventOf[VersionPayload], frozen=True, tag="version-added"):
    pass


class AliasSet(EventOf[NamedAlias], frozen=True, tag="alias-set"):
    pass


class ReviewAdded(EventOf[ReviewContent], frozen=True, tag="review-added"):
    @property
    def review(self) -> Review:
        return Review(**vars(self.payload), sequence=self.sequence, author=self.author, created_at=self.at)


class ModelArchived(EventOf[NoPayload], frozen=True, tag="model-archived"):
    pass


class ModelRestored(EventOf[NoPayload], frozen=True, tag="model-restored"):
    pass


Event: TypeAlias = ModelCreated | VersionAdded | AliasSet | ReviewAdded | ModelArchived | ModelRestored


def broken_by(event: Event) -> list[str]:
    """The names of the claims that it made fail, reworded or dropped."""
    return sorted({it.name for it in event.payload.accepted_broken}) if isinstance(event, VersionAdded) else []
