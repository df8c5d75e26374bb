"""Asking a proposed version's claims."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from singleworld.core.problems import Problem, ambiguous, attempt, invalid, listed, quoted, require_own_case
from singleworld.core.shapes import recast
from singleworld.core.version import engine
from singleworld.graph import CompiledGraph
from singleworld.questions.framework.answer import Answer
from singleworld.versioning.breaking import asks_the_same, breaks
from singleworld.versioning.claims import Break, BrokenClaim, Claim, FrozenClaim, StatedClaim
from singleworld.versioning.freezing import ask_claim, claim_holds, frozen

_Claim = TypeVar("_Claim", bound=FrozenClaim)

_NO_VERDICT = ("too-complex", "too-large", "ambiguous")  # after these refusals, none may be recorded


class ClaimChecker:
    """Claims against one proposed graph. Answers are remembered, so a repeat under the store's lock is free."""

    def __init__(self, graph: CompiledGraph, stated: Sequence[StatedClaim] | None) -> None:
        """Without `stated` claims, the version inherits those of the one before."""
        self._graph = graph
        self._answers: dict[bytes, Answer | Problem] = {}
        self._stated = None if stated is None else [self._frozen(claim) for claim in stated]
        names = [claim.name for claim in stated or ()]
        if len({*names}) < len(names):
            repeated = sorted({name for name in names if names.count(name) > 1})
            raise invalid(f"Several claims are called {listed(repeated)}. Give each its own name.")

    def _frozen(self, stated: StatedClaim) -> FrozenClaim:
        if isinstance(claim := attempt(frozen, self._graph, stated), Problem):
            raise _in_claim(stated, claim)
        return claim

    def claims_after(self, earlier: Sequence[Claim]) -> list[Claim]:
        """The new version's claims, with their verdicts."""
        inherited = {claim.name: claim for claim in earlier}
        claims = {}
        for stated in earlier if self._stated is None else self._stated:
            claim = self.settled(self._chosen(stated, inherited.get(stated.name)))
            claims[claim.name] = recast(Claim, claim, holds=self._holds(claim), engine=engine())
        for name in claims.keys() - inherited.keys():
            require_own_case("claim", name, [*inherited, *claims])
        if self._graph.direction_assumed and all(isinstance(self._answer(it), Problem) for it in claims.values()):
            raise ambiguous(
                "The matrix does not say which way its arrows run, and no claim confirms a reading. Send "
                "`graph_format`: `matrix` if a row causes its columns, or else `pcalg` or `causal-learn`."
            )
        return [claims[name] for name in sorted(claims)]

    def _chosen(self, stated: FrozenClaim, same: Claim | None) -> FrozenClaim:
        """A claim that is stated again stays as it was frozen."""
        if same and same.wording == stated.wording:
            return same
        # Stated without what its search found, it searches again only if that mends it.
        if same and asks_the_same(stated, same) and (self._holds(same) or not self._holds(stated)):
            return same
        if isinstance(problem := self._answer(stated), Problem):
            raise _in_claim(stated, problem)
        return stated

    def settled(self, claim: _Claim) -> _Claim:
        """With what its search finds, so that it never comes to lean on a variable that nobody collects."""
        if (key := claim.unsettled) and self._holds(claim):
            return replace(claim, query=claim.query | {key: getattr(self._answer(claim), key)})
        return claim

    def _answer(self, claim: FrozenClaim) -> Answer | Problem:
        if (key := claim.asked_key) not in self._answers:
            answer = attempt(ask_claim, self._graph, claim)
            if isinstance(answer, Problem) and answer.code in _NO_VERDICT:
                raise _in_claim(claim, answer)
            self._answers[key] = answer
        return self._answers[key]

    def _holds(self, claim: FrozenClaim) -> bool:
        answer = self._answer(claim)
        return not isinstance(answer, Problem) and answer.holds is True

    def why_not(self, claim: Claim) -> str | None:
        """None if it holds. A claim that is said to hold is answered in full only if it does not."""
        if claim.holds and attempt(claim_holds, self._graph, claim) is True:
            return None
        return None if self._holds(claim) else self._explained(claim.name, "fails", claim).message

    def broken(self, earlier: Sequence[Claim], later: Sequence[Claim]) -> list[BrokenClaim]:
        """The earlier claims that the new version breaks, each with its reason."""
        successors = {claim.name: claim for claim in later}
        return [self._explained(name, how, successors.get(name)) for name, how in breaks(earlier, later).items()]

    def _explained(self, name: str, how: Break, successor: Claim | None) -> BrokenClaim:
        if successor is None:
            return BrokenClaim(name, how, "The version drops it.", None)
        if how == "reworded":
            return BrokenClaim(name, how, "The version changes its question.", None)
        if isinstance(answer := self._answer(successor), Problem):
            return BrokenClaim(name, "errors", answer.detail, None)
        # A dispute's note may lack a full stop, and would run into the next line.
        lines = (it if it.endswith((".", ":", "!", "?")) else f"{it}." for it in map(str, answer.lines()))
        return BrokenClaim(name, how, " ".join(lines), next(iter(answer.paths), None))


def settled_claims(claims: list[Claim], graph: Callable[[], CompiledGraph]) -> list[Claim]:
    """A stored version's claims. Release 0.1.0 kept no search's result, so it is found again in that graph."""
    if not any(claim.holds and claim.unsettled for claim in claims):
        return claims
    checker = ClaimChecker(graph(), None)
    return [checker.settled(claim) if claim.holds else claim for claim in claims]


def _in_claim(claim: StatedClaim, problem: Problem) -> Problem:
    return Problem(problem.code, f"In the claim {quoted(claim.name)}: {problem.detail}", **problem.extra)
