"""The report on a version, for a protocol's appendix."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from singleworld.core.shapes import replace
from singleworld.formats.markup import in_print
from singleworld.formats.picture import Picture
from singleworld.formats.prose import Block, Bullets, Code, Figure, Line, Paragraph, Section, Table, codes, sentence
from singleworld.formats.writing import printed
from singleworld.graph import CompiledGraph
from singleworld.graph.shapes import Edge
from singleworld.questions.wording.api_terms import said
from singleworld.questions.wording.graph_tables import assumed_by, reading
from singleworld.questions.wording.methods import cited
from singleworld.questions.wording.subscripts import with_subscripts
from singleworld.versioning.audit import Fault
from singleworld.versioning.breaking import dropped_after, names_of
from singleworld.versioning.claims import Break, BrokenClaim, Claim
from singleworld.versioning.disputes import DisputeStep
from singleworld.versioning.events import VersionPayload
from singleworld.versioning.model import Alias, Model, Review, Version, VersionSummary
from singleworld.versioning.moves import Alike
from singleworld.versioning.provenance import Provenance
from singleworld.versioning.report_claims import asked_again, claims_section
from singleworld.versioning.report_history import (
    alike_versions,
    author,
    dispute_history,
    import_blocks,
    import_summary,
    review_count,
    review_table,
    saved,
    time,
)
from singleworld.versioning.report_questions import rewording
from singleworld.versioning.seals import Signing

BREAKS: dict[Break, str] = {
    "fails": "made to fail",
    "errors": "made unanswerable",
    "reworded": "reworded",
    "dropped": "dropped",
}
_CLAIMS = "A claim is a question that the graph is meant to answer with a yes. It is asked again of every version."
_BREAKS = (
    "A version breaks a claim if it changes it, drops it or makes it fail. Its author must accept that to save it."
)
_UNCOUNTED = "Reviews: not counted, because the history is damaged."
_DAMAGED = "Warning: this history is damaged, and does not verify. {} Do not rely on anything in this report."
_UNVOUCHED = "Warning: the history is damaged, so these reviews may have been forged, changed or removed."
_UNCITABLE = "A damaged history cannot be cited. Compare it with an earlier export or a backup."
_HASHES = (
    "Each version, review or other change is an event in the model's history. The head hash is a fingerprint of all "
    "the events so far, and the digest is one of this graph alone."
)
_SPOT_CHECKED = (
    "The history is long, so it was not verified as a whole when this was written. This version, its reviews, the "
    "accepted breaks, the disputes, the aliases and the head agreed with their own events, and those with their seals. "
    "The column “Since version” was not checked. "
)


@dataclass(frozen=True, kw_only=True)
class ReportFacts:
    """All that a report says of a version and of the history around it."""

    service_url: str  # empty if the service does not know its own address
    page: str  # the path of the model's page
    model: Model
    version: Version
    graph: CompiledGraph
    provenance: Provenance
    breaking_versions: list[VersionSummary]  # those up to this one that knowingly broke a claim
    claim_changes: list[VersionPayload]  # the first version, and each up to this one that changes a claim
    dispute_steps: list[DisputeStep]  # up to this version; none if the history is damaged
    reviews: list[Review]
    alike: list[Alike]  # newest first; none if the history is damaged
    fault: Fault | None
    signing: Signing | None
    is_wholly_verified: bool  # or only what is printed was held against its events


def report(facts: ReportFacts) -> Section:
    """That of a study over time leads with the trials."""
    model, version, graph, fault = facts.model, facts.version, facts.graph, facts.fault
    asked, assumptions = asked_again(graph, version.claims, version.findings), _assumptions(facts)
    record = f"The graph and this claim are version {version.version} of {model.name}, whose history has the hash"
    claims = claims_section(graph, asked, None if fault else cited(record, str(model.head)))
    drawn = next(filter(None, (it.figure for it in asked)), None)
    study: list[Block] = (
        [drawn, *claims.blocks, replace(assumptions, title="Assumptions of the graph"), *reading(graph)]
        if drawn
        else [_figure(facts), assumptions, *reading(graph), Section(claims.title, [Paragraph(_CLAIMS), *claims.blocks])]
    )
    history = [
        Section("Accepted breaks", [*_breaks(facts)]),
        Section("Reviews", [*([Paragraph(_UNVOUCHED)] if fault else []), *review_table(facts.reviews)]),
        Section("Aliases", [*_aliases(model.aliases, version.version)]),
        Section("Imports", [*import_blocks(model.imports)]),
    ]
    reviewed = _UNCOUNTED if fault else review_count(version, facts.reviews)
    document = Section(
        f"Causal assumptions of {model.name}, version {version.version}{' (DAMAGED HISTORY)' * bool(fault)}",
        [
            *([Paragraph(sentence(_DAMAGED.format(fault.message)))] if fault else []),
            *([Paragraph(model.description)] if model.description.strip() else []),
            Bullets([*_summary(facts), reviewed, *alike_versions(facts.alike)]),
            *study,
            *dispute_history(facts.dispute_steps),
            *(section for section in history if section.blocks),
            Section("How to cite and check this record", [Paragraph(_UNCITABLE)] if fault else _citation(facts)),
        ],
    )
    return with_subscripts(document, graph) if drawn or graph.series else document


def _summary(facts: ReportFacts) -> Iterator[Line]:
    model, version, breaks = facts.model, facts.version, facts.breaking_versions
    yield f"Saved by {author(version)} at {time(version.created_at)}."
    if version.message:
        yield f"Reason given: {version.message}"
    if model.latest != version.version:
        yield f"This is not the latest version, which is {model.latest}."
    if model.archived:
        yield "The model is archived."
    yield from map(import_summary, model.imports[-1:])
    claims = version.claims
    yield f"Claims recorded as holding: {sum(claim.holds for claim in claims)} of {len(claims)}."
    if facts.graph.disputes or facts.dispute_steps:
        yield f"Disputes over edges that are still open: {len(facts.graph.disputes)}."
    yield from (sentence(f"Warning: {finding.message}") for finding in version.findings)
    if dropped := names_of(dropped_after(facts.claim_changes)):
        yield ["Claims that were dropped, and are no longer checked: ", *codes(dropped), "."]
    yield from (sentence(f"Conflict: {conflict.message}") for conflict in version.conflicts)
    yield f"Breaks of claims accepted up to this version: {sum(len(it.accepted_broken) for it in breaks)}."


def _assumptions(facts: ReportFacts) -> Section:
    since: dict[str | Edge, int] = {it.id: it.introduced for it in facts.provenance.nodes}
    since |= {it.edge: it.introduced for it in facts.provenance.edges}
    left_out = {(it.mark, name) for it in facts.version.conflicts for name in it.only_marked}
    return Section("Assumptions", [*assumed_by(facts.graph, since, left_out)])


def _figure(facts: ReportFacts) -> Figure:
    graph, number = facts.graph, facts.version.version

    def draw() -> list[str]:
        return printed(Picture(graph.document(), f"The graph of {facts.model.name}, version {number}"))

    return Figure(draw, f"The graph of version {number}.", in_markdown=False)


def _breaks(facts: ReportFacts) -> Iterator[Block]:
    if facts.breaking_versions:
        yield Paragraph(_BREAKS)
    claims_before = {later.version: earlier.claims for earlier, later in pairwise(facts.claim_changes)}
    for version in facts.breaking_versions:
        earlier = claims_before.get(version.version, [])
        yield saved(version)
        yield Bullets([_break(it, earlier, version.claims, facts.graph) for it in version.accepted_broken])


def _break(broken: BrokenClaim, earlier: list[Claim], claims: list[Claim], graph: CompiledGraph) -> Line:
    why = in_print(why_broken(broken, claims, graph))
    before, after = (next((it for it in side if it.name == broken.name), None) for side in (earlier, claims))
    if broken.how == "reworded" and before and after:
        why = sentence(rewording(before, after))
    return [Code(broken.name), f" was {BREAKS[broken.how]}. ", *why]


def why_broken(broken: BrokenClaim, claims: list[Claim], graph: CompiledGraph | None) -> Line:
    """The stored reason, without the API's terms if there is a graph to tell them from variables."""
    if broken.how not in ("fails", "errors"):
        return []
    question = next((it.question for it in claims if it.name == broken.name), "")
    return said(broken.message, graph, question) if graph else sentence(broken.message)


def _aliases(aliases: Mapping[str, Alias], version: int) -> Iterator[Block]:
    rows: list[list[Line]] = [
        [[Code(name)], f"{it.version}{' (this one)' * (it.version == version)}", "yes" if it.locked else "no"]
        for name, it in aliases.items()
    ]
    if rows:
        yield Table(["Alias", "Version", "Locked"], rows)


def _citation(facts: ReportFacts) -> list[Block]:
    model, version = facts.model, facts.version
    verified = "The history was verified when this was written. " if facts.is_wholly_verified else _SPOT_CHECKED
    check: Line = [
        f"{verified}To check it later, open ",
        Code(facts.service_url + facts.page),
        "" if facts.service_url else " on the service that holds the model",
        ", and enter the head hash under “Check a cited hash”. With an export of the model, no service is needed: run ",
        Code("singleworld verify FILE --head HASH"),
        ". Either verifies the whole history, and shows if it was ever rewritten.",
    ]
    return [
        Paragraph(_HASHES),
        Bullets(
            [["Head hash, the one to cite: ", Code(str(model.head))], ["Digest of the graph: ", Code(version.digest)]]
        ),
        Paragraph(check),
        *([Paragraph(facts.signing.statement)] if facts.signing else []),
    ]
