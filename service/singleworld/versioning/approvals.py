"""Whose approval counts. A review is a second opinion, so an author's own is none."""

import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

from singleworld.core.patterns import regex
from singleworld.versioning.model import Review

Discount: TypeAlias = Literal["own", "unnamed", "superseded"]
DISCOUNTS: dict[Discount, str] = {
    "own": "by the version's own author",
    "unnamed": "it may be the author's own",
    "superseded": "another review by this reviewer counts",
}
_ACCOUNT = regex(r" #[0-9a-f]{12}$")  # ends the name of someone who signed in


def person(name: str | None) -> str:
    """One key for the ways in which a name is typed, and for an account under any label. Empty for none."""
    plain = " ".join(unicodedata.normalize("NFKC", name or "").casefold().split())
    return account[0] if (account := _ACCOUNT.search(plain)) else plain


def is_own(reviewer: str | None, author: str | None) -> bool:
    """Stated or authenticated: where they may be one person, no second opinion is shown."""
    return person(reviewer) == person(author) != ""


def discount(review: Review) -> Discount | None:
    """Why it could never count. An unnamed approval may be the author's; anyone's objection is worth hearing."""
    if review.verdict != "approve":
        return None
    return "own" if review.own else None if person(review.author) else "unnamed"


def discounts(reviews: Iterable[Review]) -> dict[int, Discount]:
    """By event, those of one version's reviews that do not count. Each reviewer has one verdict, their last."""
    standing: dict[str, Review] = {}
    found: dict[int, Discount] = {}
    for review in reviews:
        if why := discount(review):
            found[review.sequence] = why
        if why == "unnamed":  # nor does it withdraw an unnamed objection, which may be another's
            continue
        earlier = standing.get(who := person(review.author))
        if earlier and earlier.authenticated and not review.authenticated:  # anyone can state a name
            found.setdefault(review.sequence, "superseded")
            continue
        if earlier:
            found.setdefault(earlier.sequence, "superseded")
        standing[who] = review
    return found
