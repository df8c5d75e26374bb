"""Verify an export, a part at a time. Import and `singleworld verify` share this."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeAlias, cast

import msgspec
from msgspec import Raw, ValidationError

from singleworld.core.clock import now
from singleworld.core.hashing import canonical
from singleworld.core.names import checked_text
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.core.shapes import UNSET, recast, to_json
from singleworld.core.version import engine
from singleworld.graph import GraphDocument
from singleworld.versioning.audit import Fault, History, Proof, Verification, audit
from singleworld.versioning.breaking import still_dropped
from singleworld.versioning.canonical_graphs import CanonicalGraphs
from singleworld.versioning.claims import Claim, DroppedClaim
from singleworld.versioning.conflicts import marks_of
from singleworld.versioning.events import Event
from singleworld.versioning.export import FORMAT, FORMAT_VERSION, Export, ExportedVersion
from singleworld.versioning.export_file import LISTS, items, parsed, top_level
from singleworld.versioning.imports import Finding, Import, claims_in_force
from singleworld.versioning.labels import Label, Labeller, dispute_labels
from singleworld.versioning.model import NAME, RESERVED_NAME, NamedAlias, Review, StoredModel, StoredVersion, is_alias
from singleworld.versioning.provenance import Introduction, Tracer
from singleworld.versioning.rechecking import recheck
from singleworld.versioning.signatures import TrustedKeys
from singleworld.versioning.times import TimeCheck, checked_time
from singleworld.versioning.unchecked import Unchecked, exactly

Record: TypeAlias = StoredVersion | Event | Review | NamedAlias | Label | Introduction

_NO_GRAPH = GraphDocument(directed=True, nodes=[], edges=[], treatments=[], outcomes=[], adjust=[], selected=[])


@dataclass(frozen=True)
class AuditedExport:
    model: StoredModel  # whole only if it is intact
    verification: Verification
    findings: list[Finding]  # today's; sought only if it is intact
    latest_claims: list[Claim]

    def imported(self, content: bytes, author: str | None) -> StoredModel:
        """The model with the record of one more import."""
        record = Import(
            author=author,
            at=now(),
            file_digest=hashlib.sha256(content).hexdigest(),
            head=str(self.verification.head),
            events=self.verification.events,
            engine=engine(),
            findings=self.findings,
        )
        claims = claims_in_force([record], self.model.latest, self.latest_claims)
        return replace(self.model, imports=[*self.model.imports, record], claims_hold=all(it.holds for it in claims))


def audit_export(
    content: bytes,
    cited: str | None = None,
    keep: Callable[[Record], None] = lambda _: None,
    keys: TrustedKeys | None = None,
    receipt: str | None = None,
) -> AuditedExport:
    """What is not an export at all is refused. `keep` is given all that would be stored, before the verdict is in.

    Without `keys`, seals are held to the file's own, which finds damage and proves nothing of who signed.
    """
    parts = top_level(content)
    with _damage_at("$"):
        layout = {key: parsed(parts[key]) for key in ("format", "format_version") if key in parts}
    if layout.get("format") != FORMAT:
        raise invalid("This is not a singleworld export. Get one from GET /v1/models/{name}/export.")
    if layout.get("format_version") not in (1, FORMAT_VERSION):
        raise invalid(
            f"The export has format version {quoted(layout.get('format_version'))}, and this release reads "
            f"versions 1 to {FORMAT_VERSION}. Upgrade singleworld."
        )
    outline = _outline(parts)
    for alias, named in outline.aliases.items():
        keep(NamedAlias(alias=alias, **vars(named)))
    reader, imports = _Reader(keep), outline.imports or []
    history = History(
        to_json(outline.model) | {"imports": to_json(imports)},
        to_json(outline.aliases),
        _stream(parts, "reviews", reader.review),
        _stream(parts, "events", reader.event),
        _stream(parts, "versions", reader.version),
        seals=_seals(parts) if "seals" in parts else None,
    )
    verification = audit(history, cited, _proof(outline, keys, receipt))
    if verification.intact and verification.head != outline.head:
        fault = Fault("head", "The chain does not end at the file's own `head`.", None)
        verification = replace(verification, intact=False, fault=fault)
    model = StoredModel(
        **vars(outline.model), dropped_claims=reader.dropped_claims, marks=reader.marks, imports=imports
    )
    findings = [*recheck(items(parts["versions"])), *reader.times.findings()] if verification.intact else []
    return AuditedExport(model, verification, findings, reader.claims or [])


@contextmanager
def _damage_at(place: str) -> Iterator[None]:
    damaged = "The export is damaged" if place == "$" else f"The export is damaged at `{place}`"
    try:
        yield
    except ValidationError as error:
        raise Problem("damaged-history", f"{damaged}. {error}.") from None
    except Problem as problem:
        if problem.status != 422 or problem.code == "too-complex":
            raise
        raise Problem("damaged-history", f"{damaged}. {problem.detail}") from None


def _outline(parts: Mapping[str, Raw]) -> Export:
    """The export with its lists left empty."""
    with _damage_at("$"):
        export = exactly(Export, {key: [] if key in LISTS else parsed(part) for key, part in parts.items()})
        if not NAME.fullmatch(name := export.model.name) or name == RESERVED_NAME:
            raise invalid(f"{quoted(name)} cannot name a model.")
        if misnamed := [alias for alias in export.aliases if not is_alias(alias)]:
            raise invalid(f"{quoted(misnamed[0])} cannot be an alias.")
        _check_column_texts(export.model.description)
        for earlier in export.imports or ():
            checked_time(earlier.at)
    return export


def _stream(parts: Mapping[str, Raw], key: str, read: Callable[[object], Unchecked]) -> Iterator[Unchecked]:
    with _damage_at(key):
        listed = items(parts[key])
    for index, part in enumerate(listed):
        with _damage_at(f"{key}[{index}]"):
            row = read(parsed(part))
        yield row


def _proof(outline: Export, keys: TrustedKeys | None, receipt: str | None) -> Proof:
    with _damage_at("signing_keys"):
        if {outline.seals is UNSET, outline.signing_keys is UNSET} != {outline.format_version == 1}:
            raise invalid("Format 2 has both `seals` and `signing_keys`, and format 1 has neither.")
        own = TrustedKeys([] if outline.signing_keys is UNSET else outline.signing_keys.keys)
    return Proof(keys or own, receipt=receipt)


def _seals(parts: Mapping[str, Raw]) -> list[str]:
    with _damage_at("seals"):
        return msgspec.json.decode(parts["seals"], type=list[str])


class _Reader:
    """Checks the form of each part, hands on what it would store, and returns its row for the audit."""

    def __init__(self, keep: Callable[[Record], None]) -> None:
        self.dropped_claims: list[DroppedClaim] = []
        self.marks: dict[str, list[str]] = {}
        self.claims: list[Claim] | None = None
        self.times = TimeCheck(now())
        self._keep = keep
        self._graphs, self._tracer, self._labeller = CanonicalGraphs(), Tracer(), Labeller()
        self._sequence = 0  # of the last event. The audit reads each version just after its own.
        self._graph: GraphDocument | None = None

    def review(self, value: object) -> Unchecked:
        review = exactly(Review, value)
        _check_column_texts(review.comment)
        self._keep(review)
        return cast(Unchecked, value)

    def event(self, value: object) -> Unchecked:
        event: Event = exactly(Event, value)
        if (event.authenticated, event.findings) != (UNSET, UNSET):
            raise invalid("An exported event has neither `authenticated` nor `findings`.")
        _check_column_texts(event.author)
        self.times.follow(event.sequence, event.at)
        self._sequence = event.sequence
        for record in (event, *self._labeller.labels(event)):
            self._keep(record)
        return cast(Unchecked, value)

    def version(self, value: object) -> Unchecked:
        if not isinstance(value, dict) or "graph" not in value:
            raise invalid("A version is an object with a `graph`.")
        exported = exactly(ExportedVersion, value | {"graph": _NO_GRAPH})  # the graph has a quicker check
        _check_column_texts(exported.message, exported.source)
        if not self._graphs.includes(graph := value["graph"]):
            raise invalid(f"The graph of version {exported.version} is not in canonical form.")
        version = recast(StoredVersion, exported, graph=canonical(graph), warnings=exported.warnings or [])
        self._keep(version)
        self._derive(version, graph)
        return cast(Unchecked, to_json(version))

    def _derive(self, version: StoredVersion, graph: GraphDocument) -> None:
        if introduction := self._tracer.follow(version.version, graph):
            self._keep(introduction)
        for label in dispute_labels(self._sequence, self._graph, graph):
            self._keep(label)
        self._graph = graph
        if self.claims is not None:
            self.dropped_claims = still_dropped(
                self.dropped_claims, self.claims, version.claims, version.accepted_broken
            )
        self.claims, self.marks = version.claims, marks_of(graph)


def _check_column_texts(*texts: str | None) -> None:
    """The free text that is stored outside JSON. The audit holds every other author and time to its event's."""
    for text in filter(None, texts):
        checked_text(text)
