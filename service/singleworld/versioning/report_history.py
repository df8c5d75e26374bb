"""The parts of a report that say who did what: authors, disputes, reviews and imports."""

from collections.abc import Iterator, Sequence

from singleworld.formats.markup import with_arrows
from singleworld.formats.prose import Block, Bullets, Code, Line, Paragraph, Section, Table, sentence
from singleworld.versioning.approvals import DISCOUNTS, discounts, person
from singleworld.versioning.disputes import DisputeChange, DisputeStep
from singleworld.versioning.imports import Import, span
from singleworld.versioning.model import Review, VersionSummary
from singleworld.versioning.moves import Alike

_VERDICTS = {"approve": "approves", "object": "objects"}


def author(record: VersionSummary | Review | DisputeStep) -> str:
    if not person(record.author):
        return "an unnamed author"
    return f"{record.author} ({'authenticated' if record.authenticated else 'name not verified'})"


def time(at: str) -> str:
    return f"{at[:10]} {at[11:19]} UTC"


def saved(version: VersionSummary | DisputeStep) -> Paragraph:
    reason = f"Reason given: {version.message}" if version.message else "No reason was given."
    return Paragraph(f"Version {version.version}, by {author(version)} at {time(version.created_at)}. {reason}")


def dispute_history(steps: list[DisputeStep]) -> Iterator[Section]:
    def line(change: DisputeChange) -> Line:
        said = map(with_arrows, sentence(f"It {change.text}."))
        return [*said, f" The dispute's note: “{change.note}”" if change.note else ""]

    if steps:
        blocks = [block for it in steps for block in (saved(it), Bullets([*map(line, it.changes)]))]
        yield Section("History of the disputes", blocks)


def review_count(version: VersionSummary, reviews: list[Review]) -> str:
    left_out = discounts(reviews)
    counted = [it for it in reviews if it.sequence not in left_out]
    approving = [it for it in counted if it.verdict == "approve"]
    said = f"Reviews: {len(approving)} approving, {len(counted) - len(approving)} objecting."
    if stated := sum(not it.authenticated for it in approving):
        said += f" Approvals under a name that was not verified: {stated}."
    if approving and not version.authenticated:
        said += " The version's author was not authenticated, and so may be among those who approve."
    if left_out:
        said += f" Reviews that are not counted: {len(left_out)}."
    return said


def alike_versions(earlier: list[Alike]) -> Iterator[Line]:
    """A review stays with its version, but moving a variable must neither shed an objection nor hide an approval."""
    if earlier:
        yield (
            f"This version differs from version {earlier[-1].version.version} only in where the variables are drawn. "
            "Its assumptions and claims are the same."
        )
    for version, reviews in earlier:
        if reviews:
            yield f"Version {version.version} has the same assumptions and claims. {review_count(version, reviews)}"


def review_table(reviews: list[Review]) -> Iterator[Block]:
    left_out = discounts(reviews)

    def verdict(review: Review) -> str:
        why = left_out.get(review.sequence)
        return _VERDICTS[review.verdict] + (f" (not counted: {DISCOUNTS[why]})" if why else "")

    rows = [[author(it), verdict(it), time(it.created_at), it.comment] for it in reviews]
    if rows:
        yield Table(["Reviewer", "Verdict", "Time", "Comment"], rows)


def import_summary(record: Import) -> Line:
    return (
        f"The history was imported at {time(record.at)}, so the authors and times of its "
        f"{span('event', 1, record.events)} are the word of a file. Findings on that file: {len(record.findings)}."
    )


def import_blocks(imports: Sequence[Import]) -> Iterator[Block]:
    """Newest first."""
    for place, it in enumerate(reversed(imports)):
        opening = "Before that, according to the file: imported" if place else "Imported"
        by = it.author + " (name not verified)" * bool(place) if it.author else "an unnamed author"
        yield Paragraph(
            [
                f"{opening} by {by} at {time(it.at)}, from a file with the SHA-256 ",
                Code(it.file_digest),
                " and the head ",
                Code(it.head),
                f". Engine {it.engine} asked its claims again, and its times were checked.",
                " Nothing was found." * (not it.findings),
            ]
        )
        if it.findings:
            yield Bullets([sentence(finding.message) for finding in it.findings])
