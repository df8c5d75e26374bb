"""The log of changes to keys. An entry is written in its change's own transaction, and never holds a secret."""

import logging
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from sqlalchemy import Connection, func, insert, select

from singleworld.core.shapes import doc
from singleworld.store.rights import Admin, Projects, Role, Via, projects_from_text, projects_in_words, projects_text
from singleworld.store.tables import key_changes

Action: TypeAlias = Literal["created", "changed", "revoked"]

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)


@dataclass(frozen=True)
class KeyChange:
    number: Annotated[int, doc("Its place among the changes that the caller may see, from 1.")]
    at: Annotated[str, doc("When, in UTC.")]
    author: Annotated[str | None, doc("The caller or, for the command, the system's user. Null if it is not known.")]
    via: Annotated[Via, doc("How the change was made.")]
    action: Annotated[Action, doc("What was done.")]
    key: Annotated[str, doc("The key's name.")]
    role: Annotated[Role, doc("The key's role after the change.")]
    projects: Annotated[list[str] | None, doc("Its projects after the change, or null for all.")]

    def __str__(self) -> str:
        by = f"by {self.author} " * bool(self.author)
        return f"{self.key} {self.action} {by}via {self.via}: {self.role} in {projects_in_words(self.projects)}"


def append(
    connection: Connection, by: Admin, at: str, action: Action, key: str, role: Role, projects: Projects
) -> KeyChange:
    """Under the lock on keys."""
    number = (connection.scalar(select(func.max(key_changes.c.number))) or 0) + 1
    change = KeyChange(number, at, by.name, by.via, action, key, role, projects)
    connection.execute(insert(key_changes), vars(change) | {"projects": projects_text(projects)})
    return change


def announce(change: KeyChange) -> None:
    """Once it is committed."""
    log.info("Key %s", change)


def seen_by(connection: Connection, admin: Admin) -> list[KeyChange]:
    """Numbered afresh, since a gap would tell of a change in another project."""
    seen: list[KeyChange] = []
    for row in connection.execute(select(key_changes).order_by(key_changes.c.number)):
        if admin.covers(projects := projects_from_text(row.projects)):
            seen.append(KeyChange(len(seen) + 1, row.at, row.author, row.via, row.action, row.key, row.role, projects))
    return seen
