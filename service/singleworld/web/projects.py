"""The project of a page: keeping it in every link, and offering the caller's others."""

from urllib.parse import quote, urlencode

from flask import current_app, g, request

from singleworld.application.access import roles_by_project
from singleworld.core.problems import Problem, attempt
from singleworld.store.rights import DEFAULT_PROJECT


def carried_project() -> str | None:
    """None for `default`, which a page that names no project opens for anyone who may read it."""
    project: str = g.get("project", DEFAULT_PROJECT)
    return None if project == DEFAULT_PROJECT else project


def with_project(path: str, /, **parameters: object) -> str:
    """A parameter that is None is left out."""
    named = {key: value for key, value in ({"project": carried_project()} | parameters).items() if value is not None}
    return f"{quote(path)}?{urlencode(named)}".removesuffix("?")


def link(path: str, /, **parameters: object) -> str:
    """To another page of this project."""
    return request.script_root + with_project(path, **parameters)


def project_choices() -> dict[str, str]:
    """A link for each of the caller's projects, or nothing if there is no other."""
    if "caller" not in g:
        return {}
    names = current_app.extensions["singleworld"].project_names
    if isinstance(roles := attempt(roles_by_project, g.caller, names), Problem):  # the page may be saying just that
        return {}
    path = "/" if request.path == "/" else "/models"
    choices = {project: link(path, project=project) for project in roles}
    return choices if choices.keys() - {g.get("project")} else {}
