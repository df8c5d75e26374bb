"""Control characters in users' text, which would hide or reorder what a reader sees."""

from singleworld.core.patterns import regex

# C0, C1, the two separators of lines, and all that sets the direction of writing.
_CONTROL = regex("[\x00-\x1f\x7f-\x9f\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_BREAK = regex("[\t\n\r\u2028\u2029]+")


def visible(text: str) -> str:
    """Each control character as its code, such as `[U+001B]`."""
    return _CONTROL.sub(lambda found: f"[U+{ord(found[0]):04X}]", text)


def running(text: str) -> str:
    """The same for prose, where a tab or the end of a line only parts two words."""
    return visible(_BREAK.sub(" ", text))
