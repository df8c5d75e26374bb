"""Writing to models. Each write is one transaction, under the model's lock, and appends one event."""

from dataclasses import replace
from typing import TypeVar

from singleworld.application.conditions import Conditions, created, etag, represented
from singleworld.application.models import described, named_alias, whole_version
from singleworld.application.proposals import Assessment, Proposal, archived, assess
from singleworld.application.showing import shown_reviews
from singleworld.core.clock import now
from singleworld.core.problems import Problem, invalid, quoted, require_own_case
from singleworld.graph import MARKS
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.idempotency import Idempotency, Outcome
from singleworld.store.model_writer import ModelWriter
from singleworld.store.models import ModelStore
from singleworld.versioning.chain import Head
from singleworld.versioning.claims import BrokenClaim, Claim
from singleworld.versioning.events import (
    AliasSet,
    CreationPayload,
    Event,
    ModelArchived,
    ModelCreated,
    ModelRestored,
    NoPayload,
    ReviewAdded,
    VersionAdded,
    VersionPayload,
)
from singleworld.versioning.model import (
    NamedAlias,
    ReviewContent,
    StoredModel,
    StoredVersion,
    Verdict,
    is_alias,
)
from singleworld.versioning.seals import Author
from singleworld.versioning.unchecked import checked

_Event = TypeVar("_Event", bound=Event)


class Editor:
    def __init__(self, store: ModelStore) -> None:
        self._store = store

    def first_outcome(self, sent: Idempotency) -> Outcome | None:
        return self._store.first_outcome(sent)

    def create(self, name: str, description: str, proposal: Proposal, conditions: Conditions) -> Outcome:
        version = _version(1, proposal, proposal.checker.claims_after([]), [])
        payload = CreationPayload.of(version, name=name, description=description)
        event = Head().followed_by(ModelCreated, payload, version.author, version.created_at)
        stored = StoredModel(**vars(event.model), dropped_claims=[], marks=_marks(proposal))

        def fill(model: ModelWriter) -> Outcome:
            model.add_versions(version)
            model.add_event(event, proposal.author.authenticated)
            return _new_version(model)

        return self._store.create(stored, conditions.idempotency, conditions.require, fill, own_case=True)

    def dry_run(self, name: str, proposal: Proposal, conditions: Conditions) -> Assessment:
        with self._store.reading(name) as model:
            return assess(model, proposal, conditions)

    def add_version(self, name: str, proposal: Proposal, conditions: Conditions) -> Outcome:
        """The outcome is the latest version afterwards."""

        def change(model: ModelWriter) -> Outcome:
            found = assess(model, proposal, conditions)
            if found.refusal:
                raise found.refusal
            model.seals.head()  # first, so that one signature serves both
            model.proven_version(found.latest.version)  # its claims are inherited, and would be signed
            if not found.is_new:
                latest = whole_version(model, found.latest)
                as_sent = represented(replace(latest, warnings=[*proposal.graph.warnings]))
                return as_sent._replace(etag=etag(latest), location=_location(latest))
            version = _version(found.latest.version + 1, proposal, found.claims, found.broken)
            model.add_versions(version)
            model.update(
                latest=version.version,
                claims_hold=version.claims_hold,
                dropped_claims=found.dropped_claims,
                marks=_marks(proposal),
            )
            _append(model, VersionAdded, VersionPayload.of(version), proposal.author, version.created_at)
            return _new_version(model)

        self.dry_run(name, proposal, Conditions())  # does the slow work, which is remembered, before the lock is taken
        return self._store.write(name, conditions.idempotency, change)

    def set_archived(self, name: str, archived: bool, author: Author, conditions: Conditions) -> Outcome:
        def change(model: ModelWriter) -> Outcome:
            conditions.require(model)
            if model.row["archived"] != archived:
                model.update(archived=archived)
                kind: type[ModelArchived | ModelRestored] = ModelArchived if archived else ModelRestored
                _append(model, kind, NoPayload(), author)
            return represented(replace(described(model), archived=archived))

        return self._store.write(name, conditions.idempotency, change)

    def set_alias(self, name: str, wanted: NamedAlias, author: Author, conditions: Conditions) -> Outcome:
        if not is_alias(alias := wanted.alias):
            raise invalid("An alias is letters, digits, `.`, `_` and `-`, and is neither a number nor `latest`.")

        def change(model: ModelWriter) -> Outcome:
            _require_unarchived(model)
            model.resolve(str(wanted.version))
            current = named_alias(model, alias)
            conditions.require(model, lambda: current)
            if current is None:
                require_own_case("alias", alias, ["latest", *model.aliases()])
            elif current == wanted:
                return represented(wanted)
            elif current.locked:
                raise Problem(
                    "alias-locked", f"{quoted(alias)} is locked at version {current.version}. Use another alias."
                )
            model.remove_alias(alias)
            model.add_aliases(wanted)
            _append(model, AliasSet, wanted, author)
            return represented(wanted)

        return self._store.write(name, conditions.idempotency, change)

    def add_review(
        self, name: str, reference: str, verdict: Verdict, comment: str, author: Author, conditions: Conditions
    ) -> Outcome:
        """A review has no address of its own, so the outcome has the model's ETag."""

        def change(model: ModelWriter) -> Outcome:
            _require_unarchived(model)
            key = model.resolve(reference)
            conditions.require(model, lambda: whole_version(model, key))
            content = ReviewContent(version=key.version, verdict=verdict, comment=comment)
            review = _append(model, ReviewAdded, content, author).review
            model.add_reviews(review)
            return represented(*shown_reviews(model, review))._replace(created=True, etag=etag(described(model)))

        return self._store.write(name, conditions.idempotency, change)


def _require_unarchived(model: ModelWriter) -> None:
    if model.row["archived"]:
        raise archived(model)


def _new_version(model: ModelWriter) -> Outcome:
    key = model.resolve("latest")
    return created(whole_version(model, key), _location(key))


def _location(key: VersionReference) -> str:
    return f"{key.name}/versions/{key.version}"


def _append(model: ModelWriter, kind: type[_Event], payload: object, author: Author, at: str | None = None) -> _Event:
    event = checked(Head, model.name, vars(model.head())).followed_by(kind, payload, author.name, at or now())
    model.add_event(event, author.authenticated)
    return event


def _marks(proposal: Proposal) -> dict[str, list[str]]:
    return {mark: [*proposal.graph.marks[mark]] for mark in MARKS}


def _version(number: int, proposal: Proposal, claims: list[Claim], accepted: list[BrokenClaim]) -> StoredVersion:
    return StoredVersion(
        version=number,
        digest=proposal.graph.digest,
        message=proposal.message,
        author=proposal.author.name,
        created_at=now(),
        claims=claims,
        accepted_broken=accepted,
        graph=proposal.graph.canonical,
        source=proposal.source,
        warnings=[*proposal.graph.warnings],
    )
