"""Dividing something scarce between callers, so that no one of them can take it all."""

import threading
from collections import Counter
from typing import Literal, TypeAlias

CallerName: TypeAlias = str | None  # of a key or a person; with neither, all are one caller


class Busy(Exception):
    """There is no room for this request now. It says nothing about the question, so it is not a `Problem`.

    Those are caught on the way up, and become part of a batch, a list, a claim or a report.
    """

    def __init__(self, code: Literal["too-many-requests", "busy"], what: str) -> None:
        whose = "The service has" if code == "busy" else "You have"
        super().__init__(f"{whose} too many {what} in progress. Nothing was done. Try again shortly.")
        self.code = code


class Shares:
    """A caller gets more only while it holds less than is free: the first a half, the next a quarter, and so on.

    These are the dynamic thresholds of Choudhury and Hahne (1998).
    """

    def __init__(self, capacity: int, what: str) -> None:
        self._free, self._what = capacity, what
        self.largest = capacity // 2
        self._held = Counter[CallerName]()
        self._lock = threading.Lock()

    def take(self, caller: CallerName, amount: int = 1) -> None:
        with self._lock:
            if amount > self._free or self._held[caller] >= self._free:
                raise Busy("too-many-requests" if self._held[caller] and self._free else "busy", self._what)
            self._held[caller] += amount
            self._free -= amount

    def give_back(self, caller: CallerName, amount: int = 1) -> None:
        with self._lock:
            self._held[caller] -= amount
            self._free += amount
