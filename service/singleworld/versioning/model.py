"""A model and its parts: versions, aliases and reviews."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta

from singleworld.core.patterns import regex
from singleworld.core.shapes import UNSET, UnsetType, doc
from singleworld.graph import CompiledGraph, GraphDocument, Notice
from singleworld.graph.document import read_document
from singleworld.questions.framework.parts import VersionReference
from singleworld.versioning.claims import BrokenClaim, Claim, DroppedClaim
from singleworld.versioning.conflicts import Conflict
from singleworld.versioning.imports import Findings, Import, Imports

NAME = regex(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")  # of a model, an alias or a key
NAME_RULE = "Use up to 100 letters, digits, `.`, `_` and `-`, with no spaces or accents. Start with a letter or digit."
RESERVED_NAME = "import"  # it is a route

Verdict: TypeAlias = Literal["approve", "object"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)

Words: TypeAlias = Annotated[str, Meta(max_length=10_000)]
AUTHENTICATED = doc("Whether the author proved their name to this service, which signed that. If not, it was stated.")
Author: TypeAlias = Annotated[
    Words | None, doc("The name of the key or of who signed in, or what a write stated while there were no keys.")
]
Time: TypeAlias = Annotated[Words, doc("In UTC, as RFC 3339.")]
SourceText: TypeAlias = Annotated[str | None, doc("The text as it was sent; null if a document was.")]
Conflicts: TypeAlias = Annotated[list[Conflict], doc("Where the graph's marks differ from a claim.")]


def is_alias(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and not name.isdigit() and name != "latest"


@dataclass(frozen=True, kw_only=True)
class Alias:
    version: Annotated[int, doc("The version that it names.")]
    locked: Annotated[bool, doc("A locked alias never moves again.")]


Aliases: TypeAlias = Annotated[dict[str, Alias], doc("Each alias, by its name.")]


@dataclass(frozen=True, kw_only=True)
class NamedAlias(Alias):
    alias: Annotated[str, doc("Its name.")]


@dataclass(frozen=True, kw_only=True)
class ReviewContent:
    version: Annotated[int, doc("The version that was reviewed.")]
    verdict: Annotated[Verdict, doc("The reviewer's verdict.")]
    comment: Annotated[Words, doc("The reviewer's words.")]


@dataclass(frozen=True, kw_only=True)
class Review(ReviewContent):
    sequence: Annotated[int, doc("Of its event.")]
    author: Author
    created_at: Time
    # Added when it is shown. These are neither stored nor exported.
    authenticated: Annotated[bool | UnsetType, AUTHENTICATED] = UNSET
    own: Annotated[bool | UnsetType, doc("Whether it is by the version's author, whose approval never counts.")] = UNSET


@dataclass(frozen=True, kw_only=True)
class ModelHeading:
    name: Annotated[str, doc("The model's name.")]
    description: Annotated[Words, doc("What the study is about.")]


@dataclass(frozen=True, kw_only=True)
class ModelRecord(ModelHeading):
    created_at: Time
    archived: Annotated[bool, doc("An archived model answers, but takes no writes.")]
    latest: Annotated[int, doc("The number of its latest version.")]
    claims_hold: Annotated[bool, doc("Whether every claim of the latest version holds.")]


@dataclass(frozen=True, kw_only=True)
class StoredModel(ModelRecord):
    """With what follows from its versions, so that no write or list has to read them. An export leaves that out."""

    dropped_claims: list[DroppedClaim]
    marks: dict[str, list[str]]  # of the latest version
    imports: list[Import] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Model(ModelRecord):
    claims_hold: Annotated[bool, doc("Whether every claim of the latest version holds, and none has been dropped.")]
    dropped_claims: Annotated[
        list[str], doc("The claims that were once made, until their question is asked again or reworded.")
    ]
    aliases: Aliases
    head: Annotated[str | None, doc("The hash of its last event, which is the one to cite. Null only after tampering.")]
    imports: Imports


@dataclass(frozen=True, kw_only=True)
class VersionContent:
    """What a version and its event both hold whole."""

    version: Annotated[int, doc("Counted from 1, without gaps.")]
    digest: Annotated[str, doc("The SHA-256 of the RFC 8785 form of its graph.")]
    message: Annotated[Words, doc("Why it was made.")]
    claims: Annotated[list[Claim], doc("Sorted by name.")]
    accepted_broken: Annotated[list[BrokenClaim], doc("The claims that its author knowingly broke.")]

    @property
    def claims_hold(self) -> bool:
        return all(claim.holds for claim in self.claims)


@dataclass(frozen=True, kw_only=True)
class VersionRecord(VersionContent):
    author: Author
    created_at: Time


@dataclass(frozen=True, kw_only=True)
class StoredVersion(VersionRecord):
    graph: str  # the very text that gives the digest
    source: SourceText
    warnings: list[Notice]


@dataclass(frozen=True, kw_only=True)
class VersionSummary(VersionRecord, VersionReference):
    authenticated: Annotated[bool, AUTHENTICATED]
    findings: Findings


@dataclass(frozen=True, kw_only=True)
class Version(VersionSummary):
    graph: GraphDocument
    source: SourceText
    warnings: Annotated[list[Notice], doc("From reading the text that was sent.")]
    conflicts: Conflicts

    def compiled(self) -> CompiledGraph:
        """From the stored document, with the warnings of its day. The text that it came from is never parsed again."""
        return replace(read_document(self.graph).build(), warnings=tuple(self.warnings))
