"""What a caller asks of a write besides its content: that nothing has changed (RFC 9110, 13), and that it happen once.

An ETag is a digest of a thing's JSON, so every process gives the same one. A model's JSON holds the hash of its last
event, so its ETag changes with every write.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import orjson

from singleworld.application.models import described
from singleworld.core.problems import Problem, quoted
from singleworld.core.shapes import to_json
from singleworld.store.idempotency import Idempotency, Outcome
from singleworld.store.model_reader import ModelReader

ANY = "*"


def represented(thing: object) -> Outcome:
    content = orjson.dumps(to_json(thing))
    return Outcome(content, hashlib.sha256(content).hexdigest()[:32])


def etag(thing: object) -> str:
    return represented(thing).etag


def created(thing: object, location: str) -> Outcome:
    return represented(thing)._replace(created=True, location=location)


@dataclass(frozen=True)
class Conditions:
    match: frozenset[str] | None = None  # from `If-Match`, if it was sent
    none_match: frozenset[str] = frozenset()
    idempotency: Idempotency | None = None

    def require(self, model: ModelReader | None, part: Callable[[], object] | None = None) -> None:
        if refusal := self.refusal(model, part):
            raise refusal

    def refusal(self, model: ModelReader | None, part: Callable[[], object] | None = None) -> Problem | None:
        """A write is to a model, or to the `part` of it that is read only if need be. Either is None if it is new.

        The ETags of both count. `*` asks whether what is written to exists.
        """
        if self.match is None and not self.none_match:
            return None
        current: set[str] = set()
        if model:
            current.add(etag(whole := described(model)))
            if (target := part() if part else whole) is not None:
                current |= {ANY, etag(target)}
        if self.match is not None and self.match.isdisjoint(current):
            reason = "`If-Match` names nothing that is current. " + (
                f"Read {quoted(model.name)} again, and send its `ETag` as it comes."
                if model
                else "There is no such model yet, so leave the header out."
            )
        elif both := self.none_match & current:
            reason = (
                f"`If-None-Match` rules out what {'already exists' if ANY in both else 'is current'}. "
                "Leave the header out to write all the same."
            )
        else:
            return None
        return Problem("precondition-failed", f"Nothing was stored: {reason}")
