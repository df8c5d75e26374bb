"""A refusal with a stable code, shaped as RFC 9457 asks."""

from collections.abc import Callable, Iterable
from typing import Any, ParamSpec, TypeVar

from singleworld.core.series import runs

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# code: (HTTP status, title)
CODES = {
    "malformed-body": (400, "The body cannot be read"),
    "bad-request": (400, "The request cannot be read"),
    "unauthorized": (401, "A valid key or sign-in is needed"),
    "forbidden": (403, "The request is not allowed"),
    "not-found": (404, "Not found"),
    "method-not-allowed": (405, "The method is not allowed"),
    "name-taken": (409, "The name is taken"),
    "stale-parent": (409, "The model has a newer version"),
    "archived": (409, "The model is archived"),
    "claim-broken": (409, "The version breaks a claim"),
    "alias-locked": (409, "The alias is locked"),
    "precondition-failed": (412, "A condition of the request does not hold"),
    "too-large": (413, "The input or its answer is past a limit"),
    "invalid-request": (422, "The request is not valid"),
    "syntax": (422, "The graph text cannot be read"),
    "ambiguous": (422, "The input can be read in more than one way"),
    "cycle": (422, "The graph has a cycle"),
    "not-a-dag": (422, "The graph is not a DAG"),
    "unknown-variable": (422, "The graph has no such variable"),
    "cross-world": (422, "No single world holds these variables"),
    "damaged-history": (422, "The history does not verify"),
    "idempotency-key-reused": (422, "The idempotency key belongs to another request"),
    "too-complex": (422, "The time budget ran out"),
    "too-many-requests": (429, "The caller has too much in progress"),
    "internal": (500, "The service failed"),
    "layout-failed": (500, "The drawing could not be laid out"),
    "unavailable": (503, "The database is not available"),
    "signing-key": (503, "The server lacks the signing key"),
    "provider-unavailable": (503, "The sign-on provider is not available"),
    "busy": (503, "The service has too much in progress"),
}


class Problem(Exception):
    """`detail` says what to change; `extra` holds the members that go with the code."""

    def __init__(self, code: str, detail: str, **extra: Any) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.extra = extra
        self.status, self.title = CODES[code]

    def __str__(self) -> str:
        return self.detail

    def document(self) -> dict[str, Any]:
        return {
            "type": f"urn:singleworld:problem:{self.code}",
            "title": self.title,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
            **self.extra,
        }


def attempt(
    work: Callable[Arguments, Result], /, *given: Arguments.args, **named: Arguments.kwargs
) -> Result | Problem:
    """The result or its refusal, for where one refusal must not end the whole request."""
    try:
        return work(*given, **named)
    except Problem as problem:
        return problem


def invalid(detail: str, **extra: Any) -> Problem:
    return Problem("invalid-request", detail, **extra)


def ambiguous(detail: str, **extra: Any) -> Problem:
    """`detail` says what the readings are, and how to settle it."""
    return Problem("ambiguous", detail, **extra)


def require_own_case(kind: str, name: str, others: Iterable[str]) -> None:
    """Refuse a new name that a reader would take for another."""
    if twins := [other for other in others if other != name and other.casefold() == name.casefold()]:
        raise Problem(
            "name-taken",
            f"{quoted(name)} differs only in case from the {kind} {quoted(twins[0])}. Use that, or another name.",
        )


def quoted(name: object) -> str:
    """A user's word inside a message: short, and safe to encode."""
    text = str(name).encode(errors="backslashreplace").decode()
    return f"`{text}`" if len(text) <= 120 else f"`{text[:117]}...`"


def listed(names: Iterable[object], most: int = 12) -> str:
    """Names as a sentence lists them: `A`, `B` and `C`. A run of a series is one item: `L_0` to `L_23`."""
    everything = [*runs(map(str, names))]
    words = [quoted(run[0]) + f" to {quoted(run[-1])}" * (len(run) > 1) for run in everything[:most]]
    if len(everything) > most:
        words.append(f"{sum(map(len, everything[most:])):,} more")
    return joined(words)


def joined(words: list[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]] if len(words) > 2 else words)
