"""Which of a file's graphs is meant."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, invalid, listed, quoted
from singleworld.graph import CompiledGraph

_NUMBER = regex("[0-9]{1,9}")
_MOST_DESCRIBED = 12


class FoundGraph(NamedTuple):
    """A graph of a file. Only the one that is picked is read, so a fault in another does no harm."""

    read: Callable[[], CompiledGraph]
    names: tuple[str, ...] = ()
    line: int = 1
    derived: bool = False  # a changed copy of another. These come last, so that the rest count as they are written


class Lines:
    """The lines and columns of many places in one text."""

    def __init__(self, text: str) -> None:
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1


def picked(choices: Sequence[FoundGraph], graph_pick: object) -> FoundGraph:
    everything = range(len(choices))
    if graph_pick is None:
        matching = list(everything)
    elif type(graph_pick) is int or (isinstance(graph_pick, str) and _NUMBER.fullmatch(graph_pick)):
        matching = [at for at in everything if at + 1 == int(graph_pick)]
    elif isinstance(graph_pick, str):
        matching = [at for at in everything if normal(graph_pick) in map(normal, choices[at].names)]
    else:
        raise invalid("`graph_pick` must be the name of a graph, or its number from 1.")
    if len(matching) == 1:
        return choices[matching[0]]
    picks = _picks(choices)
    if not matching:
        way_out = f"Pick one of {listed(picks)}" if len(picks) > 1 else f"Leave it out, or pick {quoted(picks[0])}"
        raise invalid(f"`graph_pick` is {quoted(graph_pick)}, and there is no such graph. {way_out}.", choices=picks)
    described = [f"{quoted(picks[at])} (line {choices[at].line})" for at in matching[:_MOST_DESCRIBED]]
    more = ", and more" * (len(matching) > _MOST_DESCRIBED)
    called = "" if graph_pick is None else f" called {quoted(graph_pick)}"
    raise ambiguous(
        f"The file holds {len(matching):,} graphs{called}: {', '.join(described)}{more}. Name one in `graph_pick`.",
        choices=[picks[at] for at in matching],
    )


def _picks(choices: Sequence[FoundGraph]) -> list[str]:
    """For each graph, a name that is its alone, or else its number."""
    uses = Counter(normal(name) for choice in choices for name in choice.names)
    return [
        next((name for name in choice.names if uses[normal(name)] == 1 and not _NUMBER.fullmatch(name)), str(number))
        for number, choice in enumerate(choices, 1)
    ]
