"""What the service signs. A seal stands beside its event, so the bytes that are hashed stay as they are.

An event's hash covers all events before it, and each seal holds the digest of the seal before. So the one signature on
the last seal vouches for a whole history and for all its seals.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.hashing import digest, text_digest
from singleworld.core.shapes import doc
from singleworld.versioning.signatures import TrustedKeys, UnknownKey, Unproven, claimed

Origin: TypeAlias = Literal["written", "imported", "adopted"]


@dataclass(frozen=True, kw_only=True)
class Receipt:
    """That the service held this history, up to this event, at this time."""

    project: str
    model: str
    sequence: int
    hash: str
    at: str
    signed_from: int  # the first event that was signed as it was written; the earlier ones were imported or adopted


@dataclass(frozen=True, kw_only=True)
class Seal(Receipt):
    origin: Origin
    by: str | None  # the event's author, or who imported the history
    authenticated: bool  # whether `by` proved that name
    imports: str | None  # the digest of the model's `imports`, if it has any
    previous: str | None  # the digest of the seal before
    latest: int  # the model's latest version
    outline: str  # the digest of its `Outline`

    def require_own(self, project: str, model: object) -> None:
        if (self.project, self.model) != (project, model):
            raise Unproven("belongs to another model or project")

    def require_last(self, head: tuple[object, ...]) -> None:
        """`head` is the sequence and the hash of the last event that is stored."""
        if head != (self.sequence, self.hash):
            raise Unproven("is not on its last event")
        if self.sequence < self.signed_from - 1:
            raise Unproven(f"shows that it had {self.signed_from - 1:,} events")

    def require_imports(self, imports: object) -> None:
        if imports_digest(imports) != self.imports:
            raise Unproven("does not match the record of the model's imports")

    def require_outline(self, content: str) -> None:
        if text_digest(content) != self.outline:
            raise Unproven("does not match the stored outline of the events")


@dataclass(frozen=True)
class Author:
    """Who makes a write, as its seal records."""

    name: str | None
    authenticated: bool  # whether they proved that name


@dataclass(frozen=True)
class Earlier:
    origin: Annotated[Origin, doc("`imported` from a file, or `adopted` from a database that had no seals.")]
    events: Annotated[int, doc("How many.")]
    at: Annotated[str, doc("When. The seals show that they have not changed since, and nothing of the time before.")]


@dataclass(frozen=True)
class Signing:
    signed_from: Annotated[int, doc("Events from this one on were signed as they were written.")]
    since: Annotated[str, doc("When the history got its first seal.")]
    earlier: Annotated[Earlier | None, doc("The events before `signed_from`, which were sealed as they were found.")]
    statement: Annotated[str, doc("The same in words.")]


def unproven(why: Unproven) -> str:
    cause = (
        "Either the history was forged, or the keys are out of date: a key was rotated or lost, or is another server's."
        if isinstance(why, UnknownKey)
        else "Either the history was altered, or it was stored before signing and never adopted."
    )
    return f"The history's seal {why}. {cause}"


def imports_digest(imports: object) -> str | None:
    return digest(imports) if imports else None


def in_words(at: str) -> str:
    return f"{at[:10]} {at[11:19]} UTC"


def signing_of(first: Seal, events: int) -> Signing:
    """From the first seal of a history that now has so many events."""
    when, found = in_words(first.at), first.signed_from - 1
    if not found:
        return Signing(1, first.at, None, f"Every event was signed as it was written, the first at {when}.")
    which = "Event 1 was" if found == 1 else f"Events 1 to {found:,} were"
    how = "on import" if first.origin == "imported" else "in the database"
    statement = (
        f"{which} not signed here when written, but sealed as found {how} at {when}. "
        "The seal shows no change since then, and vouches for no earlier author or time."
    )
    if events > found:
        statement += f" From event {found + 1:,} on, each was signed as it was written."
    return Signing(first.signed_from, first.at, Earlier(first.origin, found, first.at), statement)


def ends_of(tokens: Iterable[object], keys: TrustedKeys, hashes: Sequence[str]) -> tuple[Seal, Seal]:
    """The first and the last seal of a chain with these hashes. Raises `Unproven`."""
    first, last, previous = None, None, None
    for last in tokens:
        check_time()
        seal = claimed(Seal, last)
        if seal.previous != previous:
            raise Unproven("does not follow from the seals before it")
        first, previous = first or seal, text_digest(str(last))
    if first is None:
        raise Unproven("is missing")
    head = keys.opened(Seal, last)
    head.require_last((len(hashes), hashes[-1]))
    return first, head
