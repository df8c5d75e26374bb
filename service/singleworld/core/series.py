"""Names over time. `LDL_3` is the series `LDL` at time 3, so lists of names can be folded by name alone."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from singleworld.core.patterns import regex

_MEMBER = regex(r"(.+)_(0|[1-9][0-9]{0,8})", re.DOTALL)
LAST_TIME = 999_999_999
SHORTEST_RUN = 4  # fewer are listed one by one


def member(series: str, time: int) -> str:
    return f"{series}_{time}"


def parts(name: str) -> tuple[str, int] | None:
    """The series and the time, if the name has that form."""
    found = _MEMBER.fullmatch(name) if name[-1:].isdigit() else None
    return (found[1], int(found[2])) if found else None


def time_key(name: str) -> tuple[str, int]:
    """Sorts as names do, except that `A_2` comes before `A_10`."""
    found = parts(name)
    return (f"{found[0]}_", found[1]) if found else (name, -1)


def runs(names: Iterable[str]) -> Iterator[list[str]]:
    """The names in their order, with each long enough run of consecutive members together."""

    def run_of(placed: tuple[int, str]) -> object:
        found = parts(placed[1])
        return (found[0], found[1] - placed[0]) if found else placed

    for _, group in groupby(enumerate(names), run_of):
        run = [name for _, name in group]
        yield from [run] if len(run) >= SHORTEST_RUN else ([name] for name in run)


def consecutive(times: Iterable[int]) -> Iterator[list[int]]:
    return ([time for _, time in group] for _, group in groupby(enumerate(sorted(times)), lambda it: it[1] - it[0]))


def spans(times: Iterable[int]) -> str:
    """Such as `0, 3 to 23`."""
    return ", ".join(
        f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in consecutive(times)
    )


def offset(lag: int, index: str = "t") -> str:
    """Such as `t-1`."""
    return f"{index}{-lag:+}" if lag else index


class Relative(NamedTuple):
    """A variable as seen from a time t: `Age`, `LDL[t-1]`, or the whole history `LDL[<=t-1]`."""

    name: str
    lag: int | None = None
    history: bool = False

    def __str__(self) -> str:
        return self.name if self.lag is None else f"{self.name}[{'<=' * self.history}{offset(self.lag)}]"


def fold_over_time(
    rows: Mapping[int, Sequence[str]], series: Mapping[str, Iterable[int]] | None = None
) -> list[tuple[list[int], list[Relative]]]:
    """One pattern for each stretch of times whose names follow it. A lag to before a series starts is nothing.

    A series has the times that `series` gives it, and those that the rows name.
    """
    known = {name: {*times} for name, times in (series or {}).items()}
    for found in filter(None, map(parts, {name for names in rows.values() for name in names})):
        known.setdefault(found[0], set()).add(found[1])
    stretches: list[tuple[list[int], list[Relative]]] = []
    for time in sorted(rows, reverse=True):
        if stretches and _at(stretches[-1][1], time, known) == {*rows[time]}:
            stretches[-1][0].append(time)
        else:
            stretches.append(([time], _pattern(time, {*rows[time]}, {*rows.get(time - 1, ())}, known)))
    return [(times[::-1], pattern) for times, pattern in reversed(stretches)]


def _pattern(time: int, names: set[str], before: set[str], known: Mapping[str, set[int]]) -> list[Relative]:
    pattern, times = [], dict[str, list[int]]()
    for name in sorted(names, key=time_key):
        found = parts(name)
        # A member that stays put while time moves on, such as the baseline value, keeps its name.
        if not found or (
            name in before
            and names.isdisjoint([member(found[0], found[1] + 1)])
            and member(found[0], found[1] - 1) not in before
        ):
            pattern.append(Relative(name))
        else:
            times.setdefault(found[0], []).append(found[1])
    for series, held in times.items():
        if len(held) >= SHORTEST_RUN and {*held} == {it for it in known[series] if it <= held[-1]}:
            pattern.append(Relative(series, time - held[-1], history=True))
        else:
            pattern += (Relative(series, time - it) for it in reversed(held))
    return pattern


def _at(pattern: Iterable[Relative], time: int, known: Mapping[str, set[int]]) -> set[str]:
    names = set()
    for name, lag, history in pattern:
        if lag is None:
            names.add(name)
        elif history:
            names.update(member(name, it) for it in known[name] if it <= time - lag)
        elif time - lag >= min(known[name]):
            names.add(member(name, time - lag))
    return names
