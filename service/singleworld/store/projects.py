"""Which projects there are: `default`, those that hold a model or a webhook, and those that a key or a group names."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection, select, union

from singleworld.core.problems import invalid, quoted
from singleworld.store.database import Database
from singleworld.store.rights import DEFAULT_PROJECT, projects_from_text
from singleworld.store.tables import keys, models, webhooks


def known_projects(connection: Connection, but_of_key: str = "") -> set[str]:
    stored = connection.scalars(union(select(models.c.project), select(webhooks.c.project))).all()
    of_keys = connection.scalars(select(keys.c.projects).where(keys.c.revoked_at.is_(None), keys.c.name != but_of_key))
    named = (project for text in of_keys for project in projects_from_text(text) or ())
    return {DEFAULT_PROJECT, *named, *(project for project in stored if isinstance(project, str))}


def refuse_typos(named: Iterable[str], known: Collection[str]) -> None:
    """Nothing declares a project, so a slip of the shift key would start a second one in silence."""
    spellings = {project.lower(): project for project in sorted(known)}
    for project in named:
        if project not in known and (meant := spellings.setdefault(project.lower(), project)) != project:
            raise invalid(
                f"{quoted(project)} differs only in case from the project {quoted(meant)}. Use that, or another name."
            )


class ProjectNames:
    def __init__(self, database: Database, of_groups: Collection[str]) -> None:
        self._database, self._of_groups = database, of_groups

    def all(self) -> set[str]:
        with self._database.reading() as connection:
            return {*known_projects(connection), *self._of_groups}
