"""Roles, and who holds which in what project. A project is only a name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

import orjson

from singleworld.core.problems import invalid, quoted
from singleworld.versioning.model import NAME, NAME_RULE

Role: TypeAlias = Literal["reader", "editor", "admin"]  # each may do all that those before it may
ROLES: tuple[Role, ...] = get_args(Role)

DEFAULT_PROJECT = "default"
Projects: TypeAlias = list[str] | None  # None is all, also those yet to come
Via: TypeAlias = Literal["command", "http"]


@dataclass(frozen=True)
class Caller:
    """Someone who has proved who they are."""

    name: str  # recorded as the author of their writes
    everywhere: Role | None = None  # in every project, also those yet to come
    roles: Mapping[str, Role] = field(default_factory=dict)  # by project

    def role_in(self, project: str | None) -> Role | None:
        """None stands for the service as a whole."""
        own = self.roles.get(project) if project else None
        return max(own, self.everywhere, key=ROLES.index) if own and self.everywhere else own or self.everywhere


class Admin(NamedTuple):
    """Someone who manages keys."""

    name: str | None
    via: Via
    projects: Projects

    def covers(self, projects: Projects) -> bool:
        return self.projects is None or (projects is not None and {*projects} <= {*self.projects})


OPERATOR = Admin(None, "command", None)  # whoever can open the database


def route_in(project: str, route: str) -> str:
    """For a message. Whoever may use `default` gets it by naming no project."""
    return route if project == DEFAULT_PROJECT else f"{route}{'&' if '?' in route else '?'}project={project}"


def projects_text(projects: Projects) -> str | None:
    return None if projects is None else orjson.dumps(projects).decode()


def projects_from_text(text: str | None) -> Projects:
    return None if text is None else [*orjson.loads(text)]


def projects_in_words(projects: Projects) -> str:
    return "all projects" if projects is None else ", ".join(projects)


def checked_name(name: str, what: str) -> str:
    if not NAME.fullmatch(name):
        raise invalid(f"{quoted(name)} cannot name a {what}. {NAME_RULE}")
    return name
