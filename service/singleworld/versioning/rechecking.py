"""Asking an export's claims again. Its verdicts are only the word of whoever wrote the file.

The newest version goes first, since that is the one which studies rest on if time runs out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
import orjson
from msgspec import Raw

from singleworld.core.budget import Budget, check_time, limits, out_of_time, part_of_the_time
from singleworld.core.problems import Problem, attempt, quoted
from singleworld.versioning.canonical_graphs import CanonicalBuilder
from singleworld.versioning.checking import ClaimChecker
from singleworld.versioning.claims import Claim
from singleworld.versioning.imports import Finding, FindingCode, span

_SHARE = 0.5  # of the time that is left; the rest is for storing
_MOST_FINDINGS = 200  # they are part of the model's every reply
_LONGEST_REASON = 400


@dataclass
class _Version:
    digest: str
    claims: list[Claim]
    graph: Raw


class _Verdict(NamedTuple):
    code: FindingCode
    reason: str = ""


@dataclass
class _Run:
    """Versions in a row in which one claim has the same finding."""

    claim: Claim  # like the reason, of the last
    verdict: _Verdict
    first: int
    last: int


def recheck(versions: Sequence[Raw]) -> list[Finding]:
    """Of an export that is intact."""
    asking, left = _Asking(), len(versions)
    with Budget(limits().for_whole_histories), part_of_the_time(_SHARE):
        while left and len(asking.runs) < _MOST_FINDINGS and attempt(asking.ask, left, versions[left - 1]) is None:
            left -= 1
    findings = [_finding(run) for run in sorted(asking.runs, key=lambda run: (-run.last, run.claim.name))]
    if any(_read(version).claims for version in versions[:left]):
        why = "there were too many findings" if len(asking.runs) >= _MOST_FINDINGS else "time ran out"
        message = f"The claims of {span('version', 1, left)} were not asked again, since {why}. None is taken to hold."
        findings.append(Finding("claim-not-asked", message, None, 1, left))
    return findings


def _read(version: Raw) -> _Version:
    return msgspec.json.decode(version, type=_Version)


class _Asking:
    def __init__(self) -> None:
        self.runs: list[_Run] = []
        self._open: dict[tuple[str, FindingCode], _Run] = {}
        self._verdicts: dict[tuple[str, bytes], _Verdict] = {}  # by graph and question
        self._builder = CanonicalBuilder()
        self._last: tuple[str, ClaimChecker] | None = None  # with its graph's digest

    def ask(self, number: int, raw: Raw) -> None:
        """All of a version's claims or, once time is up, none."""
        check_time()
        version = _read(raw)
        for claim, verdict in [(claim, self._verdict(version, claim)) for claim in version.claims]:
            if verdict.code == ("claim-holds" if claim.holds else "claim-fails"):
                continue
            if (run := self._open.get(key := (claim.name, verdict.code))) and run.first == number + 1:
                run.first = number
            else:
                self.runs.append(run := _Run(claim, verdict, number, number))
                self._open[key] = run

    def _checker(self, version: _Version) -> ClaimChecker:
        if not self._last or self._last[0] != version.digest:
            self._last = version.digest, ClaimChecker(self._builder.build(orjson.loads(bytes(version.graph))), None)
        return self._last[1]

    def _verdict(self, version: _Version, claim: Claim) -> _Verdict:
        if (key := (version.digest, claim.asked_key)) not in self._verdicts:
            why = attempt(lambda: self._checker(version).why_not(claim))
            if isinstance(why, Problem) and out_of_time():
                raise why
            if isinstance(why, Problem):
                self._verdicts[key] = _Verdict("claim-not-asked", _short(why.detail))
            else:
                self._verdicts[key] = _Verdict("claim-holds") if why is None else _Verdict("claim-fails", _short(why))
        return self._verdicts[key]


def _short(reason: str) -> str:
    return reason if len(reason) <= _LONGEST_REASON else reason[:_LONGEST_REASON].rpartition(" ")[0] + " …"


def _finding(run: _Run) -> Finding:
    code, reason = run.verdict
    said = "holding" if run.claim.holds else "not holding"
    today = {"claim-fails": "it does not hold", "claim-holds": "it holds"}.get(code, "it got no verdict")
    message = (
        f"The file gives the claim {quoted(run.claim.name)} as {said} in {span('version', run.first, run.last)}, "
        f"but asked again {today}. {reason}"
    )
    return Finding(code, message.strip(), run.claim.name, run.first, run.last)
