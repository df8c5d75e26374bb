"""The limits and the deadline of the work in hand.

A thread cannot be stopped from outside, so every long loop calls `check_time`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from math import inf
from time import monotonic
from typing import Protocol, TypeAlias

from singleworld.core.problems import Problem
from singleworld.core.settings import Settings
from singleworld.core.shapes import replace

SLICE = 0.005  # seconds between calls to a pacer

_default_settings = cache(Settings.from_environment)


Progress: TypeAlias = Callable[[str], None]


class Pacer(Protocol):
    """Shares the processor between requests. Only the service has one."""

    def pace(self, deadline: float, is_long: bool) -> None:
        """May wait for a turn, or end the request with an exception that is not a `Problem`."""


class Budget:
    """A `with` block that has these limits and one deadline. An inner block keeps the outer budget."""

    __slots__ = ("_token", "deadline", "next_check", "pacer", "progress", "settings")

    def __init__(
        self, settings: Settings | None = None, pacer: Pacer | None = None, progress: Progress | None = None
    ) -> None:
        self.settings = settings or _default_settings()
        self.deadline = monotonic() + self.settings.time_budget
        self.pacer, self.progress = pacer, progress
        self.next_check = min(monotonic() + SLICE if pacer else inf, self.deadline)

    def __enter__(self) -> None:
        self._token = _current.set(_current.get() or self)

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)

    def check(self, is_long: bool = False) -> None:
        if self.pacer and monotonic() <= self.deadline:
            self.pacer.pace(self.deadline, is_long)
            self.next_check = min(monotonic() + SLICE, self.deadline)
        if monotonic() > self.deadline:
            raise Problem(
                "too-complex",
                f"No answer was reached within {self.settings.time_budget:g} s, which says nothing about the "
                "verdict. Ask less at once, use a smaller graph, or raise SINGLEWORLD_TIME_BUDGET (with data, "
                "SINGLEWORLD_DATA_TIME_BUDGET).",
            )


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def limits() -> Settings:
    budget = _current.get()
    return budget.settings if budget else _default_settings()


def seconds_left() -> float | None:
    """How long a wait may still last. Outside a budget there is no deadline."""
    budget = _current.get()
    return max(budget.deadline - monotonic(), 0.0) if budget else None


def out_of_time() -> bool:
    budget = _current.get()
    return budget is not None and monotonic() > budget.deadline


def check_time() -> None:
    if (budget := _current.get()) and monotonic() > budget.next_check:
        budget.check()


@contextmanager
def part_of_the_time(share: float) -> Iterator[None]:
    """An earlier deadline, for work that may be left unfinished while the rest must still be done."""
    if not (budget := _current.get()):
        yield
        return
    whole, now = budget.deadline, monotonic()
    budget.deadline = now + (whole - now) * share
    budget.next_check = min(budget.next_check, budget.deadline)
    try:
        yield
    finally:
        budget.deadline = whole


def expect_long_work() -> None:
    """Call before handing work to another thread or process, where the pacer cannot see what it costs."""
    if budget := _current.get():
        budget.check(is_long=True)


def allow_for_data() -> None:
    """Work on data is long work, with a time budget of its own."""
    if budget := _current.get():
        usual = budget.settings.time_budget
        budget.settings = replace(budget.settings, time_budget=budget.settings.data_time_budget)
        budget.deadline += budget.settings.time_budget - usual
        expect_long_work()


def report_progress(stage: str) -> None:
    """Says what is being done now, to a command's user."""
    check_time()
    if (budget := _current.get()) and budget.progress:
        budget.progress(stage)


def check_answer_size(size: int) -> None:
    """Refuse an answer of about `size` bytes, where possible before it is built."""
    if size > (most := limits().max_answer_bytes):
        raise Problem(
            "too-large",
            f"The answer would be larger than {most:,} bytes. Ask less at once, or raise SINGLEWORLD_MAX_ANSWER_BYTES.",
        )
