"""One project's stored models: listing them, and opening one to read or write."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, and_, exc, insert, select, tuple_

from singleworld.core.problems import Problem, quoted, require_own_case
from singleworld.core.shapes import to_json
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.columns import from_columns, to_columns
from singleworld.store.database import Database
from singleworld.store.idempotency import Idempotency, Outcome, recall, remember
from singleworld.store.lookups import find_model, find_version, found_version, model_id, model_rows, version_lookup
from singleworld.store.model_reader import ModelReader
from singleworld.store.model_writer import ModelWriter
from singleworld.store.ordering import alphabetical, folded
from singleworld.store.rights import route_in
from singleworld.store.rows import find_row
from singleworld.store.signers import WAY_ON, wrong_key
from singleworld.store.tables import models
from singleworld.versioning.keyring import Keyring
from singleworld.versioning.model import StoredModel
from singleworld.versioning.seals import unproven
from singleworld.versioning.signatures import Unproven
from singleworld.versioning.unchecked import Unchecked, altered

_CLAIMS_HOLD = and_(models.c.claims_hold, models.c.dropped_claims == "[]")


class ModelStore:
    def __init__(self, database: Database, keyring: Keyring, project: str) -> None:
        self._database, self.keyring, self._project = database, keyring, project

    def resolve(self, name: str, reference: str) -> VersionReference:
        lookup = version_lookup(self._project, name, reference)
        if lookup and (row := find_row(self._database, lookup)):
            return found_version(name, *row)
        with self._database.reading() as connection:  # to say what is missing
            return find_version(connection, self._project, name, reference)

    @contextmanager
    def reading(self, name: str) -> Iterator[ModelReader]:
        """All that it reads is of one moment."""
        with self._database.snapshot() as connection, _refusing_unproven(self._project, name):
            yield ModelReader(connection, self.keyring, self._project, find_model(connection, self._project, name))

    @contextmanager
    def listing(
        self, after: str, limit: int, archived: bool | None, search: str, broken: bool | None
    ) -> Iterator[list[ModelReader]]:
        order = alphabetical(models.c.name)
        chosen = model_rows(self._project).where(tuple_(*order) > tuple_(*alphabetical(after)))
        if archived is not None:
            chosen = chosen.where(models.c.archived == archived)
        if search := search.strip():  # a name has no spaces, but one that is pasted may
            chosen = chosen.where(folded(models.c.name).contains(search.lower(), autoescape=True))
        if broken is not None:
            chosen = chosen.where(~_CLAIMS_HOLD if broken else _CLAIMS_HOLD)
        with self._database.snapshot() as connection:
            found = connection.execute(chosen.order_by(*order).limit(limit)).mappings()
            yield [ModelReader(connection, self.keyring, self._project, from_columns(row)) for row in found]

    def first_outcome(self, sent: Idempotency) -> Outcome | None:
        with self._database.reading() as connection:
            return recall(connection, self.keyring, sent)

    def write(self, name: str, sent: Idempotency | None, change: Callable[[ModelWriter], Outcome]) -> Outcome:
        def write(connection: Connection) -> Outcome:
            try:
                return self._receipted(connection, find_model(connection, self._project, name, lock=True), change)
            except exc.IntegrityError:  # under the lock, only a row that no event records can be in the way
                raise altered(name) from None

        return self._once(sent, write)

    def create(
        self,
        model: StoredModel,
        sent: Idempotency | None,
        admit: Callable[[ModelReader | None], None],
        fill: Callable[[ModelWriter], Outcome],
        own_case: bool,
    ) -> Outcome:
        """`admit` sees the model that has the name, if any. With `own_case`, the name in another case is taken too."""
        name, key = model.name, model_id(self._project, model.name)

        def write(connection: Connection) -> Outcome:
            self._database.lock(connection, f"model {key.lower()}")
            names = select(models.c.name).where(models.c.project == self._project)
            alike = connection.scalars(names.where(folded(models.c.name) == name.lower())).all()
            admit(
                ModelReader(connection, self.keyring, self._project, find_model(connection, self._project, name))
                if name in alike
                else None
            )
            if own_case:
                require_own_case("model", name, alike)
            try:
                connection.execute(insert(models), {"id": key, "project": self._project, **to_columns(model)})
            except exc.IntegrityError:
                message = f"A model called {quoted(name)} exists, and nothing is ever replaced. Add a version to it."
                raise Problem("name-taken", message) from None
            return self._receipted(connection, to_json(model), fill)

        return self._once(sent, write)

    def _receipted(self, connection: Connection, row: Unchecked, change: Callable[[ModelWriter], Outcome]) -> Outcome:
        model = ModelWriter(connection, self.keyring, self._project, row)
        with _refusing_unproven(self._project, model.name):
            outcome = change(model)
        with suppress(Unproven):
            return outcome.with_receipt(model.seals.receipt())
        return outcome

    def _once(self, sent: Idempotency | None, write: Callable[[Connection], Outcome]) -> Outcome:
        """A write and its key are stored together or not at all. A duplicate waits for the first."""
        with self._database.writing() as connection:
            if refusal := wrong_key(connection, self.keyring):
                raise refusal
            if sent is None:
                return write(connection)
            self._database.lock(connection, f"outcome {sent.key}")
            if (outcome := recall(connection, self.keyring, sent)) is None:
                remember(connection, self.keyring, sent, outcome := write(connection))
            return outcome


@contextmanager
def _refusing_unproven(project: str, name: str) -> Iterator[None]:
    try:
        yield
    except Unproven as why:
        check = route_in(project, f"/v1/models/{name}/verify")
        way_out = f"See {check}. It can still be read and exported. {WAY_ON}"
        raise Problem("damaged-history", f"{unproven(why)} {way_out}") from None
