"""What a caller may do, decided here alone. No caller, `None`, is this machine while there are no keys."""

from typing import Literal, TypeAlias

from singleworld.core.problems import Problem, invalid, quoted
from singleworld.store.rights import DEFAULT_PROJECT, ROLES, Caller, Role, checked_name

# Where a role is needed: in the request's project, in any one for what touches nothing stored, or in all at once.
Scope: TypeAlias = Literal["project", "any", "service"]


def may(caller: Caller | None, least: Role, project: str | None) -> bool:
    """With no project, in all of them."""
    return not caller or caller.role_in(project) in ROLES[ROLES.index(least) :]


def projects_of(caller: Caller | None, least: Role) -> list[str] | None:
    """Those in which the caller has the role, or None for all."""
    if not caller or may(caller, least, None):
        return None
    return sorted(project for project in caller.roles if may(caller, least, project))


def authorize(caller: Caller | None, least: Role, scope: Scope, named: str | None) -> str:
    """The project that the request works in. A refusal is the same whether or not that holds anything."""
    project = _unnamed(caller, least, scope) if named is None else checked_name(named, "project")
    where = None if scope == "service" else project
    if not caller or may(caller, least, where):
        return project
    place = f"in the project {quoted(where)}" if where else "in every project"
    if role := caller.role_in(where):
        raise Problem("forbidden", f"{quoted(caller.name)} has the role `{role}`, and this needs `{least}` {place}.")
    way_out = " Name one of yours with `?project=`." if where and caller.roles else ""
    raise Problem("forbidden", f"This needs the role `{least}` {place}, which {quoted(caller.name)} lacks.{way_out}")


def _unnamed(caller: Caller | None, least: Role, scope: Scope) -> str:
    if not caller or caller.everywhere or DEFAULT_PROJECT in caller.roles:
        return DEFAULT_PROJECT
    usable = [*caller.roles] if len(caller.roles) == 1 else projects_of(caller, least) if scope == "any" else None
    return usable[0] if usable else DEFAULT_PROJECT


def author(caller: Caller | None, stated: str | None) -> str | None:
    if not caller:
        return stated
    if stated not in (None, caller.name):
        raise invalid(f"`author` is the key's name, {quoted(caller.name)}, and cannot be set. Leave it out.")
    return caller.name
