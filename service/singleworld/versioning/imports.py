"""The record of an import. It lies beside the chain, so the head stays, and it overrules the file's verdicts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from singleworld.core.shapes import doc
from singleworld.versioning.claims import Claim

FindingCode: TypeAlias = Literal[
    "claim-fails", "claim-holds", "claim-not-asked", "time-steps-back", "time-in-future", "time-too-early"
]
_Number: TypeAlias = Annotated[int, Meta(ge=1, le=2**31)]

_WITHHOLDING: tuple[FindingCode, ...] = ("claim-fails", "claim-not-asked")


@dataclass(frozen=True)
class Finding:
    code: Annotated[FindingCode, doc("What was found. For a claim, that is today's verdict, against the file's.")]
    message: Annotated[str, doc("The same in words.")]
    claim: Annotated[str | None, doc("The claim concerned. Null for times, and where no claim was asked.")]
    first: Annotated[_Number, doc("The first version concerned or, for times, the first event.")]
    last: Annotated[_Number, doc("The last.")]

    def withholds(self, version: int, claim: Claim) -> bool:
        """Whether the file says that it holds, and that must not be repeated."""
        is_concerned = self.first <= version <= self.last and self.claim in (None, claim.name)
        return claim.holds and self.code in _WITHHOLDING and is_concerned


@dataclass(frozen=True, kw_only=True)
class Import:
    author: Annotated[str | None, doc("Who imported it; null if there were no keys.")]
    at: Annotated[str, doc("When, in UTC, as RFC 3339.")]
    file_digest: Annotated[str, doc("The SHA-256 of the file as it was sent.")]
    head: Annotated[str, doc("The hash of the file's last event.")]
    events: Annotated[_Number, doc("How many events came in the file.")]
    engine: Annotated[str, doc("The release that asked the claims again, with a fingerprint of its code.")]
    findings: Annotated[list[Finding], doc("What was wrong or doubtful in the file.")]


Imports: TypeAlias = Annotated[
    list[Import], doc("Oldest first. The last brought it here; any others are the word of that file.")
]
Findings: TypeAlias = Annotated[
    list[Finding], doc("Why claims that an imported file gave as holding are not taken to hold.")
]


def findings_on(imports: Sequence[Import], version: int, claims: Sequence[Claim]) -> list[Finding]:
    """Only the last import counts, since it asked every version again."""
    found = imports[-1].findings if imports else []
    return [it for it in found if it.first <= version <= it.last and any(it.withholds(version, c) for c in claims)]


def claims_in_force(imports: Sequence[Import], version: int, claims: Sequence[Claim]) -> list[Claim]:
    findings = findings_on(imports, version, claims)
    return [
        replace(claim, holds=False, engine=imports[-1].engine)
        if any(it.withholds(version, claim) for it in findings)
        else claim
        for claim in claims
    ]


def unasked(findings: Iterable[Finding], claim: str) -> bool:
    """Of a version's findings: whether that claim merely went unconfirmed."""
    return any(it.code == "claim-not-asked" and it.claim in (None, claim) for it in findings)


def span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
