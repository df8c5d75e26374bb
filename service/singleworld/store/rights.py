"""Roles, and who holds which in what project. A project is only a name: it exists once something is stored in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

from singleworld.core.problems import invalid, quoted
from singleworld.versioning.model import NAME

Role: TypeAlias = Literal["reader", "editor", "admin"]  # each may do all that those before it may
ROLES: tuple[Role, ...] = get_args(Role)

DEFAULT_PROJECT = "default"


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


def checked_name(name: str, what: str) -> str:
    if not NAME.fullmatch(name):
        raise invalid(
            f"{quoted(name)} cannot name a {what}. Start with a letter or digit, then use only those, "
            "`.`, `_` and `-`, up to 100 in all."
        )
    return name
