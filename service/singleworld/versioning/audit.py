"""Verify a history: recompute its chain, then hold everything that is stored against it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated, Literal, TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.hashing import text_digest
from singleworld.core.problems import Problem, attempt, invalid, quoted
from singleworld.core.shapes import UNSET, UnsetType, doc, to_json
from singleworld.graph import GraphDocument
from singleworld.versioning.chain import Contradiction, Replay, event_hash
from singleworld.versioning.conflicts import marks_of
from singleworld.versioning.events import CreationPayload, Event, ModelCreated, VersionAdded, VersionPayload
from singleworld.versioning.imports import Import, findings_on
from singleworld.versioning.labels import Label, Labeller, dispute_labels
from singleworld.versioning.model import StoredVersion
from singleworld.versioning.provenance import Tracer
from singleworld.versioning.seals import Receipt, Signing, ends_of, signing_of, unproven
from singleworld.versioning.signatures import TrustedKeys, Unproven
from singleworld.versioning.unchecked import Unchecked, checked_graph, readable

FaultCode: TypeAlias = Literal["event", "version", "alias", "review", "model", "head", "seal", "receipt"]
_Addition: TypeAlias = ModelCreated | VersionAdded

_MISFILED = "What is stored to find {} does not follow from the history. An import of its export rebuilds that."


@dataclass(frozen=True)
class Derived:
    """What follows from the events and versions, and is stored to spare reading them all."""

    labels: Iterable[Unchecked]
    introductions: Iterable[Unchecked]
    outline: str


@dataclass(frozen=True)
class History:
    """All that is kept of a model. Each stream is read once. A version has the fields of a `StoredVersion`."""

    model: Unchecked
    aliases: Mapping[str, Unchecked]
    reviews: Iterable[Unchecked]
    events: Iterable[Unchecked]
    versions: Iterable[Unchecked]
    derived: Derived | None = None  # an export has none
    seals: Iterable[object] | None = None  # nor had it these in format 1


@dataclass(frozen=True)
class Proof:
    """The signatures to check."""

    keys: TrustedKeys
    project: str | None = None  # that the seals must name; an export does not say
    receipt: str | None = None


@dataclass(frozen=True)
class Fault:
    code: Annotated[FaultCode, doc("What is at fault.")]
    message: Annotated[str, doc("How.")]
    sequence: Annotated[int | None, doc("The event concerned, where there is one.")]


@dataclass(frozen=True)
class Verification:
    intact: Annotated[bool, doc("Whether the chain holds, and everything that is stored agrees with it.")]
    head: Annotated[str | None, doc("The hash of the last event that verified.")]
    events: Annotated[int, doc("How many did.")]
    fault: Annotated[Fault | None, doc("The first fault.")]
    signing: Annotated[Signing | None, doc("From when the history is signed. Null unless it is intact.")] = None
    imports: Annotated[list[Import] | UnsetType, doc("As the model has them. Left out if there are none.")] = UNSET


class AtFault(Exception):
    def __init__(self, code: FaultCode, message: str, sequence: int | None = None) -> None:
        self.fault = Fault(code, message, sequence)


def audit(history: History, cited: str | None = None, proof: Proof | None = None) -> Verification:
    chain, fault, signing = _Chain(labelled=history.derived is not None), None, None
    additions = chain.follow(history.events)
    try:
        try:
            marks, is_traced = _check_versions(history, additions, chain.labels)
        except AtFault:
            deque(additions, maxlen=0)  # a fault in the chain comes first
            raise
        _check_aliases_and_reviews(history, chain.replay)
        _check_model(history.model, chain, marks)
        if not is_traced:
            raise AtFault("model", _MISFILED.format("provenance"))
        if history.derived and {readable(Label, row) for row in history.derived.labels} != chain.labels:
            raise AtFault("model", _MISFILED.format("events"))
        if cited is not None and cited.lower() not in chain.hashes:
            raise AtFault(
                "head", "The cited hash is not in the chain: it was rewritten or shortened, or is another model's."
            )
        if proof:
            _check_receipt(proof, chain)
            signing = _check_seals(history, proof, chain)
    except AtFault as found:
        fault = found.fault
    head, imports = chain.hashes[-1] if chain.hashes else None, readable(list[Import], history.model["imports"])
    return Verification(fault is None, head, len(chain.hashes), fault, signing, imports or UNSET)


class _Chain:
    """What is known from the events that have verified."""

    replay: Replay

    def __init__(self, labelled: bool) -> None:
        self.hashes: list[str] = []
        self.labels: set[Label] = set()
        self._labeller = Labeller() if labelled else None

    def follow(self, events: Iterable[Unchecked]) -> Iterator[_Addition]:
        """Yields those that add a version, so that the versions can be read in step and none need be held."""
        for sequence, stored in enumerate(events, start=1):
            check_time()
            try:
                event = linked(stored, sequence, self.hashes[-1] if self.hashes else None)
                if self.hashes:
                    self.replay.apply(event)
                else:
                    self.replay = Replay(event)
            except Contradiction as why:
                raise AtFault("event", f"Event {sequence} is at fault: {why}.", sequence) from None
            self.hashes.append(event.hash)
            if self._labeller:
                self.labels.update(self._labeller.labels(event))
            if isinstance(event, _Addition):
                yield event
        if not self.hashes:
            raise AtFault("event", "The history has no events.", 1)


def _check_receipt(proof: Proof, chain: _Chain) -> None:
    if proof.receipt is None:
        return
    try:
        receipt = proof.keys.opened(Receipt, proof.receipt)
    except Unproven as why:
        raise invalid(f"The receipt {why}, so it shows nothing of the history.") from None
    if receipt.model != chain.replay.model.name:
        raise invalid(f"The receipt is for the model {quoted(receipt.model)}, so it shows nothing of this one.")
    if (number := receipt.sequence) > len(chain.hashes):
        message = (
            f"The history was cut short: the receipt is for event {number:,}, and it ends at {len(chain.hashes):,}."
        )
        raise AtFault("receipt", message, number)
    if chain.hashes[number - 1] != receipt.hash:
        raise AtFault("receipt", f"This is not the history that the receipt is for: event {number:,} differs.", number)


def _check_seals(history: History, proof: Proof, chain: _Chain) -> Signing | None:
    if history.seals is None:
        return None
    try:
        first, last = ends_of(history.seals, proof.keys, chain.hashes)
        last.require_own(proof.project or last.project, chain.replay.model.name)
        last.require_imports(history.model["imports"])
        if history.derived:
            last.require_outline(history.derived.outline)
    except Unproven as why:
        raise AtFault("seal", unproven(why)) from None
    return signing_of(first, len(chain.hashes))


def linked(stored: Unchecked, sequence: object, previous: object) -> Event:
    if stored["sequence"] != sequence:
        raise Contradiction("it is missing or out of order")
    if stored["hash"] != attempt(event_hash, stored):
        raise Contradiction("its content does not give its hash")
    if stored["previous"] != previous:
        raise Contradiction("it does not follow from the event before")
    event: Event | None = readable(Event, stored)
    if event is None:
        raise Contradiction("its type is unknown, or its payload is not of that type")
    return event


def _check_versions(
    history: History, events: Iterable[_Addition], labels: set[Label]
) -> tuple[dict[str, list[str]] | None, bool]:
    """Where derived data is stored: the latest version's marks, and whether the provenance is right.

    `labels` gains those that follow from the graphs.
    """
    tracer, before, marks, is_traced = Tracer(), None, None, True
    kept = iter(history.derived.introductions if history.derived else ())
    for number, (event, stored) in enumerate(zip_longest(events, history.versions), start=1):
        check_time()
        if event is None:
            raise AtFault("version", f"No event records the version that follows version {number - 1}.")
        if (version := readable(StoredVersion, stored)) is None or not is_recorded(version, event):
            message = f"Version {number} is missing, or differs from what event {event.sequence} records."
            raise AtFault("version", message, event.sequence)
        if history.derived:
            marks = marks_of(graph := _graph(version, event))
            labels.update(dispute_labels(event.sequence, before, graph))
            before = graph
            if introduction := tracer.follow(number, graph):
                is_traced &= next(kept, None) == to_json(introduction)
    return marks, is_traced and next(kept, None) is None


def _graph(version: StoredVersion, event: _Addition) -> GraphDocument:
    if isinstance(graph := attempt(checked_graph, "", version.graph, version.digest), Problem):
        raise AtFault("version", f"The graph of version {version.version} cannot be read.", event.sequence)
    return graph


def is_recorded(version: StoredVersion, event: _Addition) -> bool:
    payload = VersionPayload.of(version)
    if isinstance(event, ModelCreated):
        payload = CreationPayload.of(version, name=event.payload.name, description=event.payload.description)
    recorded = event.payload, event.author, event.at, event.payload.digest
    return (payload, version.author, version.created_at, text_digest(version.graph)) == recorded


def _check_aliases_and_reviews(history: History, replay: Replay) -> None:
    for alias in sorted(history.aliases.keys() | replay.aliases.keys()):
        if history.aliases.get(alias) != to_json(replay.aliases.get(alias)):
            raise AtFault("alias", f"The alias {quoted(alias)} is not as the events left it.")
    for stored, recorded in zip_longest(history.reviews, replay.reviews):
        if stored != to_json(recorded):
            message = "A review is missing, was added without an event, or differs from its event."
            raise AtFault("review", message, recorded.sequence if recorded else None)


def _check_model(model: Unchecked, chain: _Chain, marks: dict[str, list[str]] | None) -> None:
    replay, imports = chain.replay, readable(list[Import], model["imports"])
    if imports is None or any(chain.hashes[it.events - 1 : it.events] != [it.head] for it in imports):
        raise AtFault("model", "The record of an import cannot be read, or is of another history.")
    derived = {"dropped_claims": to_json(replay.dropped_claims), "marks": marks, "imports": model["imports"]}
    expected = to_json(replay.model) | derived
    expected["claims_hold"] &= not findings_on(imports, replay.model.latest, replay.claims)
    for key, value in model.items():  # an export has none of the derived keys
        if value != expected[key]:
            raise AtFault("model", f"The model's `{key}` is not as the events left it.")
