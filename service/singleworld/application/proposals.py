"""A proposed version, and whether it may follow the latest."""

from collections.abc import Collection
from dataclasses import dataclass

from singleworld.application.conditions import Conditions
from singleworld.application.models import whole_version
from singleworld.core.problems import Problem, listed, quoted
from singleworld.core.shapes import to_json
from singleworld.graph import CompiledGraph
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.model_reader import ModelReader
from singleworld.store.rights import route_in
from singleworld.versioning.breaking import asks_the_same, reused_names, still_dropped
from singleworld.versioning.checking import ClaimChecker, settled_claims
from singleworld.versioning.claims import BrokenClaim, Claim, DroppedClaim
from singleworld.versioning.labels import content_subject, message_subject
from singleworld.versioning.seals import Author
from singleworld.versioning.unchecked import altered


@dataclass(frozen=True)
class Proposal:
    graph: CompiledGraph
    checker: ClaimChecker
    source: str | None
    message: str
    author: Author
    parent: int | None = None
    accept_broken: Collection[str] = ()


@dataclass(frozen=True)
class Assessment:
    """What saving a proposal would do."""

    latest: VersionReference
    is_new: bool
    claims: list[Claim]
    broken: list[BrokenClaim]
    dropped_claims: list[DroppedClaim]
    refusal: Problem | None


def archived(model: ModelReader) -> Problem:
    restoring = route_in(model.project, f"/v1/models/{model.name}/restore")
    return Problem("archived", f"{quoted(model.name)} is archived. An admin can POST {restoring} to write again.")


def assess(model: ModelReader, proposal: Proposal, conditions: Conditions) -> Assessment:
    stored, latest = model.stored(), model.latest_version()
    if latest.version != stored.latest:
        raise altered(model.name)
    key = VersionReference(model.name, latest.version, latest.digest)
    earlier = settled_claims(latest.claims, lambda: whole_version(model, key).compiled())
    claims = proposal.checker.claims_after(earlier)
    broken = proposal.checker.broken(earlier, claims)
    # From the claims as they are stored, which are all that verification sees.
    broken += reused_names(stored.dropped_claims, latest.claims, claims, broken, proposal.accept_broken)
    dropped = still_dropped(stored.dropped_claims, latest.claims, claims, broken)
    is_new = (
        latest.digest != proposal.graph.digest
        or [claim.wording for claim in claims] != [claim.wording for claim in earlier]
        or proposal.message not in ("", latest.message)
        or dropped != stored.dropped_claims
    )
    refusal = archived(model) if stored.archived else conditions.refusal(model, lambda: whole_version(model, key))
    refusal = refusal or _stale(model, key, proposal, claims, is_new)
    if refusal is None and is_new:
        refusal = _unaccepted(broken, proposal.accept_broken)
    return Assessment(key, is_new, claims, broken, dropped, refusal)


def _stale(
    model: ModelReader, latest: VersionReference, proposal: Proposal, claims: list[Claim], is_new: bool
) -> Problem | None:
    number, parent = latest.version, proposal.parent
    # A write that is sent again, because its reply was lost, names the parent of the latest.
    if parent not in (None, number) and (is_new or parent != number - 1):
        message = f"The change is based on version {parent}, but the latest is {number}. Make it again on that."
    elif is_new and parent is None and (resent := _resent(model, latest, proposal, claims)):
        message = (
            f"This is version {resent} again, and saving it would undo version {number}. If that is meant, send "
            f"`parent`: {number}."
        )
    else:
        return None
    return Problem("stale-parent", message, latest=number)


def _resent(model: ModelReader, latest: VersionReference, proposal: Proposal, claims: list[Claim]) -> int | None:
    """The earlier version that the proposal repeats: by its graph or, if the latest has that too, by all the rest."""
    if proposal.graph.digest != latest.digest:
        return model.first_with_graph(proposal.graph.digest)
    content = content_subject(latest.digest, claims)
    if proposal.message:
        alike = model.labelled_versions("message", message_subject(content, proposal.message))
    else:
        alike = model.labelled_versions("content", content)
    for then in alike:
        same_claims = len(then.claims) == len(claims) and all(map(asks_the_same, then.claims, claims))
        if same_claims and then.digest == latest.digest and proposal.message in ("", then.message):
            return then.version if then.version < latest.version else None
    return None


def _unaccepted(broken: list[BrokenClaim], accepted: Collection[str]) -> Problem | None:
    if not (unaccepted := [it for it in broken if it.name not in accepted]):
        return None
    return Problem(
        "claim-broken",
        " ".join(f"It breaks the claim {quoted(it.name)}: {it.message}" for it in unaccepted[:5])
        + f" To save it all the same, name {listed(it.name for it in unaccepted)} in `accept_broken`.",
        broken=to_json(unaccepted),
    )
