"""One model's seals, on one connection.

A write gets a seal of its own. A history that is imported or adopted gets one on its head and on every hundredth event,
so that any event is a short walk from a seal. An adoption starts a new run of seals, and only the last run counts.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count

import orjson
from sqlalchemy import Connection, Text, bindparam, delete, func, insert, or_, select

from singleworld.core.budget import check_time
from singleworld.core.clock import now
from singleworld.core.hashing import text_digest
from singleworld.core.shapes import recast, to_json
from singleworld.store.columns import from_columns
from singleworld.store.lookups import model_id
from singleworld.store.tables import events, labels, models, outlines, seals
from singleworld.versioning.audit import linked
from singleworld.versioning.chain import Contradiction
from singleworld.versioning.events import Event, ModelCreated, VersionAdded
from singleworld.versioning.imports import Import
from singleworld.versioning.keyring import Keyring
from singleworld.versioning.labels import Label
from singleworld.versioning.outline import OUTLINED, Outline, extend
from singleworld.versioning.seals import Origin, Receipt, Seal, imports_digest
from singleworld.versioning.signatures import Unproven, claimed
from singleworld.versioning.unchecked import checked

_STRIDE = 100
_TOKENS_AT_ONCE = 1000
_SPARSEST = 5  # events read for each that is wanted, past which a signature each costs less

# Built once, because every write runs some of them.
_ID = bindparam("id", type_=Text)
_LAST_RUN = select(func.max(seals.c.run)).where(seals.c.model == _ID)
_TOKENS = select(seals.c.token, seals.c.run, seals.c.sequence).where(
    seals.c.model == _ID, seals.c.run == _LAST_RUN.correlate(None).scalar_subquery()
)
_LAST_TOKEN = _TOKENS.order_by(seals.c.sequence.desc()).limit(1)
_TOKENS_FROM = _TOKENS.where(seals.c.sequence >= bindparam("first")).order_by(seals.c.sequence)
_NEXT_TOKEN, _NEXT_TOKENS = _TOKENS_FROM.limit(1), _TOKENS_FROM.limit(_TOKENS_AT_ONCE)
_HASHES = select(events.c.sequence, events.c.hash).where(events.c.model == _ID)
_HEAD = _HASHES.order_by(events.c.sequence.desc()).limit(1)
_EVENTS = (
    select(*events.c[1:])
    .where(events.c.model == _ID, events.c.sequence.between(bindparam("first"), bindparam("last")))
    .order_by(events.c.sequence.desc())
)
_OUTLINE = select(outlines.c.content).where(outlines.c.model == _ID)


class Seals:
    """What is read raises `Unproven` unless a trusted key vouches for it."""

    def __init__(self, connection: Connection, keyring: Keyring, project: str, name: str) -> None:
        self._connection, self._keyring, self._project, self._name = connection, keyring, project, name
        self._own = {"id": model_id(project, name)}
        self._last: tuple[Seal, str, int] | None = None  # with its token and its run
        self._proven: dict[int, tuple[Event, Seal]] = {}

    def head(self) -> Seal:
        """The seal on the last event."""
        return self._head()[0]

    def proven(self, sequence: int) -> tuple[Event, Seal]:
        """The event, and the seal that covers it."""
        if sequence not in self._proven:
            found = self._connection.execute(_NEXT_TOKEN, self._own | {"first": sequence}).first()
            seal = self._opened(found and found.token)
            if seal.origin != "written" or seal.sequence == sequence:  # else it says nothing of this event's author
                self._walk_back(seal, sequence, {})
        if sequence not in self._proven:
            raise Unproven(f"does not cover event {sequence}")
        return self._proven[sequence]

    def read_ahead(self, sequences: Collection[int]) -> None:
        """Proves a page of events with one signature. What that leaves unproven is tried alone when it is asked for."""
        if len(sequences) < 2 or (last := max(sequences)) - (first := min(sequences)) > _SPARSEST * len(sequences):
            return
        page = _TOKENS_FROM.where(seals.c.sequence <= last)
        tokens = self._connection.scalars(page, self._own | {"first": first}).all()
        with suppress(Unproven):
            chain = [self._opened(tokens[-1] if tokens else None)]
            for token in tokens[-2::-1]:
                if text_digest(str(token)) != chain[-1].previous:
                    break
                chain.append(claimed(Seal, token))
            self._walk_back(chain[0], chain[-1].sequence, {seal.sequence: seal for seal in chain})

    def written(self, sequence: int) -> Seal | None:
        """The seal that was made as the event was written, if there is one to trust."""
        with suppress(Unproven):
            if sequence >= self.head().signed_from and (seal := self.proven(sequence)[1]).origin == "written":
                return seal
        return None

    def receipt(self) -> str:
        return self._keyring.sign(recast(Receipt, self.head()))

    def outline(self) -> Outline:
        self.head().require_outline(content := self.stored_outline())
        outline: Outline = orjson.loads(content)
        return outline

    def stored_outline(self) -> str:
        return str(self._connection.scalar(_OUTLINE, self._own))

    def tokens(self) -> Iterator[object]:
        """As they are stored, oldest first."""
        after = 0
        while rows := self._connection.execute(_NEXT_TOKENS, self._own | {"first": after + 1}).all():
            yield from (token if isinstance(token, str) else repr(token) for token, _, _ in rows)
            if not isinstance(after := rows[-1].sequence, int):  # SQLite lets tampering put anything there
                return

    def seal_written(self, event: Event, filed: Iterable[Label], authenticated: bool) -> None:
        """Before the event is stored. Nothing is signed on top of a history that is not sealed to its end."""
        before, token, run = (None, None, 1) if isinstance(event, ModelCreated) else self._head()
        outlined = [label for label in filed if label.kind in OUTLINED]
        if before and not outlined:
            outline = before.outline
        else:
            outline = self._keep(extend(self.outline() if before else {}, outlined))
        seal = Seal(
            project=self._project,
            model=self._name,
            sequence=event.sequence,
            hash=event.hash,
            at=event.at,
            signed_from=before.signed_from if before else 1,
            origin="written",
            by=event.author,
            authenticated=authenticated,
            imports=before.imports if before else None,
            previous=token and text_digest(token),
            latest=event.payload.version if isinstance(event, ModelCreated | VersionAdded) else self.head().latest,
            outline=outline,
        )
        self._add(seal, run)

    def seal_imported(self, by: str | None, authenticated: bool) -> None:
        """Once the history's rows are stored."""
        self._seal_as_found("imported", by, authenticated)

    def seal_adopted(self) -> None:
        self._seal_as_found("adopted", None, False)

    def _seal_as_found(self, origin: Origin, by: str | None, authenticated: bool) -> None:
        run, own = self._connection.execute, self._own["id"]
        last, head = checked(tuple[int, str], self._name, tuple(run(_HEAD, self._own).first() or ()))
        filed = select(*labels.c[1:]).where(labels.c.model == own, labels.c.kind.in_(OUTLINED))
        found = [checked(Label, self._name, from_columns(it)) for it in run(filed.order_by("sequence")).mappings()]
        model = from_columns(run(select(models.c.latest, models.c.imports).where(models.c.id == own)).mappings().one())
        seal = Seal(
            project=self._project,
            model=self._name,
            sequence=last,
            hash=head,
            at=now(),
            signed_from=last + 1,
            origin=origin,
            by=by,
            authenticated=authenticated,
            imports=imports_digest(to_json(checked(list[Import], self._name, model["imports"]))),
            previous=None,
            latest=checked(int, self._name, model["latest"]),
            outline=self._keep(extend({}, found)),
        )
        number = checked(int, self._name, run(_LAST_RUN, self._own).scalar() or 0) + 1
        stops = _HASHES.where(or_(events.c.sequence % _STRIDE == 0, events.c.sequence == last))
        for sequence, found_hash in run(stops.order_by(events.c.sequence), self._own).all():
            stop = replace(seal, sequence=sequence, hash=str(found_hash))
            seal = replace(seal, previous=text_digest(self._add(stop, number)))

    def _head(self) -> tuple[Seal, str, int]:
        if not self._last:
            token, run, _ = self._connection.execute(_LAST_TOKEN, self._own).first() or (None, 0, 0)
            seal = self._opened(token)
            seal.require_last(tuple(self._connection.execute(_HEAD, self._own).first() or ()))
            self._last = seal, str(token), run
        return self._last

    def _opened(self, token: object) -> Seal:
        if token is None:
            raise Unproven("is missing")
        if self._last and token == self._last[1]:
            return self._last[0]
        seal = self._keyring.trusted.opened(Seal, token)
        seal.require_own(self._project, self._name)
        return seal

    def _walk_back(self, seal: Seal, first: int, earlier: Mapping[int, Seal]) -> None:
        """From the sealed event, for as long as each gives the hash that the one after it expects."""
        rows = self._connection.execute(_EVENTS, self._own | {"first": first, "last": seal.sequence}).mappings().all()
        expected: str | None = seal.hash
        with suppress(Contradiction):
            for sequence, row in zip(count(seal.sequence, -1), map(from_columns, rows)):
                check_time()
                if (event := linked(row, sequence, row["previous"])).hash != expected:
                    return
                seal = earlier.get(event.sequence, seal)
                self._proven[event.sequence], expected = (event, seal), event.previous

    def _keep(self, outline: Outline) -> str:
        content = orjson.dumps(outline).decode()
        self._connection.execute(delete(outlines).where(outlines.c.model == _ID), self._own)
        self._connection.execute(insert(outlines), {"model": self._own["id"], "content": content})
        return text_digest(content)

    def _add(self, seal: Seal, run: int) -> str:
        token = self._keyring.sign(seal)
        row = {"model": self._own["id"], "run": run, "sequence": seal.sequence, "token": token}
        self._connection.execute(insert(seals), row)
        self._last = seal, token, run
        return token
