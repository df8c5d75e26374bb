"""What the writers of prose need of an answer's formula, in any notation."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Protocol

from singleworld.causal.formula.notation import Notation
from singleworld.core.patterns import regex

_TOKEN = regex(
    r"""(?P<history>(?:.\u0305){2,}+|\w\u0304(?!\w))|(?P<name>"(?:[^"\\]|\\.)*+"'*+|[\w\u0304\u0305]++'*+)|\S"""
)


class Formula(Protocol):
    @property
    def estimand(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def folded(self) -> object: ...
    def written(self, notation: Notation, selected: Sequence[str] = ()) -> str: ...


def left_side(estimand: str, notation: Notation, sign: Callable[[str], str] = str) -> str:
    """With its names set like those of the formula. `sign` writes each of the other characters."""

    def token(found: re.Match[str]) -> str:
        if history := found["history"]:
            return notation.timed(notation.symbol(_unquoted(history[::2])), "", True)
        return notation.symbol(_unquoted(found[0])) if found["name"] else sign(found[0])

    return _TOKEN.sub(token, estimand)


def _unquoted(symbol: str) -> str:
    """The reverse of `plain_symbol`."""
    stem = symbol.rstrip("'")
    try:
        return json.loads(stem) + symbol[len(stem) :] if stem.startswith('"') else symbol
    except ValueError:
        return symbol
