"""What a claim asks, in words."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from singleworld.core.problems import listed, quoted
from singleworld.core.shapes import JsonObject
from singleworld.questions import QUESTIONS
from singleworld.questions.wording.api_terms import in_words, prompt_of
from singleworld.versioning.claims import StatedClaim

_FIRST = ("treatments", "outcomes", "x", "y", "adjust")  # in the order of a sentence


class Term(NamedTuple):
    """One thing that a claim fixes. Names are between backticks."""

    name: str
    value: str


class Rewording(NamedTuple):
    name: str
    before: str
    after: str
    change: str = ""  # of a list of names


def question_words(claim: StatedClaim) -> str:
    """The summary, which unlike the title is answered by yes or no."""
    return QUESTIONS[claim.question].summary if claim.question in QUESTIONS else claim.question


def terms(claim: StatedClaim, left_out: Collection[str] = ()) -> list[Term]:
    return [_term(claim, key) for key in _stated(claim) if key not in left_out]


def side_by_side(before: StatedClaim, after: StatedClaim) -> Iterator[Rewording]:
    yield Rewording("Question", question_words(before), question_words(after))
    changed = [key for key in before.query | after.query if before.query.get(key) != after.query.get(key)]
    for key in dict.fromkeys([*_stated(before), *_stated(after), *changed]):
        old, new = (_term(it, key).value if key in it.query else "not stated" for it in (before, after))
        name = _term(after if key in after.query else before, key).name
        yield Rewording(name, old, new, _change(before.query.get(key), after.query.get(key)))


def rewording(before: StatedClaim, after: StatedClaim) -> str:
    asked, *stated = side_by_side(before, after)
    if asked.before != asked.after:
        return f"It asked “{asked.before}”, and now asks “{asked.after}”"
    return " ".join(f"{name}: was {old}, and is now {new}." for name, old, new, _ in stated if old != new)


def _stated(claim: StatedClaim) -> list[str]:
    """An empty list is worth a word only where it is the analyst's choice."""
    keys = [key for key in dict.fromkeys([*_FIRST, *claim.query]) if key in claim.query]
    return [key for key in keys if claim.query[key] not in ([], {}, None) or key in ("adjust", "covariates")]


def _term(claim: StatedClaim, key: str) -> Term:
    prompt, value = prompt_of(claim.question, key), claim.query[key]
    return Term(prompt.label, _value(value) if isinstance(value, list) else in_words(value, prompt))


def _change(old: object, new: object) -> str:
    if not (isinstance(old, list) and isinstance(new, list) and all(isinstance(it, str) for it in old + new)):
        return ""
    moved = {"Adds": [it for it in new if it not in old], "Leaves out": [it for it in old if it not in new]}
    return " ".join(f"{verb} {_value(names)}." for verb, names in moved.items() if names)


def _value(items: list[Any]) -> str:
    if items and all(isinstance(it, str) for it in items):
        return listed(items, len(items))
    if items and all(isinstance(it, dict) and "variable" in it for it in items):
        return "; ".join(map(_happening, items))
    return in_words(items)


def _happening(term: JsonObject) -> str:
    """One term of a counterfactual event."""
    had = [f"had {quoted(name)} been {in_words(it)}" for name, it in (term.get("under") or {}).items()]
    return f"{quoted(term['variable'])} is {in_words(term.get('value'))} {' and '.join(had)}".strip()
