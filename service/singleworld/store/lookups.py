"""Finding a model by its name, and a version by a number, an alias or `latest`."""

import re
from functools import lru_cache

from sqlalchemy import Connection, Select, bindparam, select

from singleworld.core.problems import Problem, quoted
from singleworld.questions.framework.parts import VersionReference
from singleworld.store.columns import from_columns
from singleworld.store.rights import DEFAULT_PROJECT, route_in
from singleworld.store.tables import aliases, models, versions
from singleworld.store.trail import Lookup
from singleworld.versioning.model import NAME, is_alias
from singleworld.versioning.unchecked import Unchecked, altered

_MODEL_ROWS = select(*(column.label(column.key) for column in models.columns if column.key not in ("id", "project")))

_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
# Built once, because every question about a stored version runs one of them.
_OF_MODEL = select(versions.c.version, versions.c.digest).where(versions.c.model == bindparam("id"))
_NUMBERED = _OF_MODEL.where(versions.c.version == bindparam("number"))
_LATEST = _OF_MODEL.order_by(versions.c.version.desc()).limit(1)
_ALIASED = _OF_MODEL.where(
    aliases.c.model == versions.c.model, aliases.c.version == versions.c.version, aliases.c.alias == bindparam("alias")
)


def model_id(project: str, name: str) -> str:
    """What its rows are filed under. Those that are older than projects have the bare name, for good."""
    return name if project == DEFAULT_PROJECT else f"{project}/{name}"


def model_rows(project: str) -> Select[*tuple[object, ...]]:
    """A row whose project or name was altered is left out, or it would open another model's history."""
    filed = models.c.id == model_id(project, "") + models.c.name
    return _MODEL_ROWS.where(models.c.project == project, filed, ~models.c.name.contains("/"))


def model_name(key: str) -> str:
    """The reverse of `model_id`."""
    return key.rpartition("/")[2]


@lru_cache(256)
def _model_row(project: str, lock: bool) -> Select[*tuple[object, ...]]:
    chosen = model_rows(project).where(models.c.name == bindparam("name"))
    return chosen.with_for_update() if lock else chosen


def find_model(connection: Connection, project: str, name: str, lock: bool = False) -> Unchecked:
    if NAME.fullmatch(name) and (row := connection.execute(_model_row(project, lock), {"name": name}).first()):
        return from_columns(row._mapping)
    raise Problem("not-found", f"There is no model {quoted(name)}. GET {route_in(project, '/v1/models')} lists them.")


def version_lookup(project: str, name: str, reference: str) -> Lookup | None:
    """None if nothing could have these names."""
    if not (NAME.fullmatch(project) and NAME.fullmatch(name)):
        return None
    key = model_id(project, name)
    if reference == "latest":
        return Lookup(_LATEST, {"id": key})
    if _NUMBER.fullmatch(reference):
        return Lookup(_NUMBERED, {"id": key, "number": int(reference)})
    return Lookup(_ALIASED, {"id": key, "alias": reference}) if is_alias(reference) else None


def find_version(connection: Connection, project: str, name: str, reference: str) -> VersionReference:
    if (lookup := version_lookup(project, name, reference)) and (row := connection.execute(*lookup).first()):
        return found_version(name, *row)
    latest = find_model(connection, project, name)["latest"]
    raise Problem("not-found", f"{quoted(name)} has no version {quoted(reference)}. Its latest is {latest}.")


def found_version(name: str, number: object, digest: object) -> VersionReference:
    if not (isinstance(number, int) and isinstance(digest, str)):
        raise altered(name)
    return VersionReference(name, number, digest)
