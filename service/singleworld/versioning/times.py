"""Whether the times in an imported history can be believed.

No release writes a malformed time, so one is refused. Any other oddity is only a finding: a genuine server's clock may
have been wrong, or have been put back, and its history must still open.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.versioning.imports import Finding, FindingCode

_SKEW = timedelta(minutes=5)  # between two replicas, or between the exporting server and this one
_FIRST_RELEASE = datetime(2027, 1, 1, tzinfo=UTC)  # no genuine event is older
_FORM = regex(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?Z", re.ASCII)
_HOW: dict[FindingCode, str] = {
    "time-too-early": "before singleworld's first release",
    "time-in-future": "in the future",
    "time-steps-back": "before an earlier event",
}


def checked_time(text: str) -> datetime:
    if _FORM.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    raise invalid(f"{quoted(text)} is not a time in UTC, such as 2027-01-31T09:30:00Z.")


class TimeCheck:
    """Takes events in their order."""

    def __init__(self, now: str) -> None:
        self._now = checked_time(now)
        self._newest: datetime | None = None  # so that small steps back add up
        self._odd: dict[FindingCode, tuple[list[int], str]] = {}  # the events, and the time of the first

    def follow(self, sequence: int, text: str) -> None:
        at = checked_time(text)
        newest = self._newest = max(at, self._newest or at)
        tests: dict[FindingCode, bool] = {
            "time-too-early": at < _FIRST_RELEASE <= self._now,
            "time-in-future": at - self._now > _SKEW,
            "time-steps-back": newest - at > _SKEW,
        }
        for code in filter(tests.get, tests):
            self._odd.setdefault(code, ([], text))[0].append(sequence)

    def findings(self) -> list[Finding]:
        return [_finding(code, *odd) for code, odd in self._odd.items()]


def _finding(code: FindingCode, events: list[int], at: str) -> Finding:
    first, last = events[0], events[-1]
    more = f" So are {len(events) - 1:,} more, up to event {last}." if len(events) > 2 else f" So is event {last}."
    message = f"Event {first} is dated {at[:10]} {at[11:19]} UTC, which is {_HOW[code]}.{more * (first != last)}"
    return Finding(code, message, None, first, last)
