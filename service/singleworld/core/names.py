"""What may be a name, and what to suggest for a mistyped one."""

import unicodedata
from collections.abc import Collection, Iterable

from singleworld.core.budget import out_of_time
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, invalid, listed, quoted

LONGEST_NAME = 500
_UNSTORABLE = regex("[\0\ud800-\udfff]")
_UNSEEN = regex(r"[\s\x00-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+")
_DIGITS = regex("([0-9]+)")


def normal(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def checked_text(text: str) -> str:
    """Refuse the characters that UTF-8 or PostgreSQL cannot hold."""
    if found := _UNSTORABLE.search(text):
        raise invalid(
            f"The text holds U+{ord(found[0]):04X}, which is not a character that can be stored. "
            "Remove it, or save the file as UTF-8."
        )
    return text


def checked_name(name: str) -> str:
    if name.isidentifier() and name.isascii() and len(name) <= LONGEST_NAME:
        return name
    if not name.strip():
        raise invalid("A variable has an empty name. Give it one.")
    if len(name) > LONGEST_NAME:
        raise invalid(f"The name {quoted(name)} is longer than {LONGEST_NAME} characters. Shorten it.")
    return normal(checked_text(name))


def folded(name: str) -> str:
    """What is left when case, spaces and the invisible characters of pasted text are ignored."""
    return _UNSEEN.sub("", name.casefold())


def in_reading_order(names: Iterable[str]) -> list[str]:
    """Sorted as people count: A2 before A10."""
    return sorted(names, key=lambda name: (_DIGITS.sub(lambda run: run[0].zfill(12), name), name))


def similar(word: str, known: Collection[str]) -> list[str]:
    import difflib  # only a mistake needs it

    target = folded(word[:LONGEST_NAME])
    if same := sorted(name for name in known if folded(name) == target):
        return same[:3]
    # difflib is quadratic in the length of a word, so it sees only the starts.
    starts = {folded(name)[:40]: name for name in sorted(known)}
    in_time = (start for start in starts if not out_of_time())
    return [starts[start] for start in difflib.get_close_matches(target[:40], in_time)]


def unknown_variable(name: str, known: Collection[str], where: str) -> Problem:
    suggestions = similar(name, known)
    if suggestions:
        hint = f"Did you mean {' or '.join(map(quoted, suggestions))}?"
    else:
        hint = f"The variables are {listed(sorted(known))}." if known else "It has none."
    return Problem(
        "unknown-variable",
        f"{where} names {quoted(name)}, which is not a variable of the graph. {hint}",
        suggestions=suggestions,
    )
