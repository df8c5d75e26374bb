"""What a caller may do, decided here alone. No caller, `None`, is this machine while there are no keys."""

from typing import Literal, TypeAlias

from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.store.projects import ProjectNames, refuse_typos
from singleworld.store.rights import DEFAULT_PROJECT, ROLES, Admin, Caller, Role, checked_name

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
    usable = projects_of(caller, least) if where else None
    way_out = f" Name one of yours with `?project=`: {listed(usable)}." if usable else ""
    raise Problem("forbidden", f"This needs the role `{least}` {place}, which {quoted(caller.name)} lacks.{way_out}")


def _unnamed(caller: Caller | None, least: Role, scope: Scope) -> str:
    if scope == "any" and caller and not may(caller, least, DEFAULT_PROJECT):
        return min(projects_of(caller, least) or caller.roles, default=DEFAULT_PROJECT)
    return default_project(caller) or DEFAULT_PROJECT


def default_project(caller: Caller | None) -> str | None:
    """Where the models of a request that names no project are. None if the caller has to name one."""
    if not caller or caller.role_in(DEFAULT_PROJECT):
        return DEFAULT_PROJECT
    return next(iter(caller.roles)) if len(caller.roles) == 1 else None


def roles_by_project(caller: Caller | None, names: ProjectNames) -> dict[str, Role]:
    """By name. Nothing stored is looked at, except for a caller who may read every project."""
    own = caller.roles if caller else {}
    projects = sorted({*own, *(names.all() if may(caller, "reader", None) else ())}, key=lambda it: (it.lower(), it))
    return {project: role for project in projects if (role := caller.role_in(project) if caller else "admin")}


def refuse_mistyped(caller: Caller | None, project: str, names: ProjectNames) -> None:
    """Only a role that holds everywhere gets this far with a typo, and would find an empty project."""
    if project != DEFAULT_PROJECT and not (caller and project in caller.roles):
        refuse_typos([project], names.all())


def admin(caller: Caller | None) -> Admin:
    if not caller:  # or whoever slipped past a proxy could lock the owner out
        raise Problem("forbidden", "The service has no keys. Make the first with `singleworld keys create`.")
    return Admin(caller.name, "http", projects_of(caller, "admin"))


def author(caller: Caller | None, stated: str | None) -> str | None:
    if not caller:
        return stated
    if stated not in (None, caller.name):
        raise invalid(f"`author` is whoever is calling, {quoted(caller.name)}, and cannot be set. Leave it out.")
    return caller.name
