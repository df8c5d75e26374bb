"""Run the app under gunicorn."""

from flask import Flask
from gunicorn.app.base import BaseApplication  # type: ignore[import-untyped]

from singleworld.api.access import is_loopback
from singleworld.api.app import create_app
from singleworld.api.service import Service
from singleworld.problems import Problem, invalid
from singleworld.settings import Settings
from singleworld.store.database import Database


def serve(settings: Settings) -> None:
    if not is_loopback(settings.host):
        raise invalid(f"The service has no keys, so it listens only on loopback, not on {settings.host}.")
    if min(settings.workers, settings.threads) < 1:
        raise invalid("The service needs at least one worker and one thread.")
    database = Database(settings.database_url)
    try:
        database.migrate()
    except Problem as problem:
        if cause := getattr(problem.__cause__, "orig", None):
            raise Problem("unavailable", f"The database cannot be opened: {cause}") from None
        raise
    finally:
        database.close()  # a connection must not cross a fork
    _Server(settings).run()


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        super().__init__()

    def load_config(self) -> None:
        settings = self._settings
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        options = {
            "bind": f"{host}:{settings.port}",
            "workers": settings.workers,
            "worker_class": "gthread",
            "threads": settings.threads,
            "control_socket_disable": True,
            "limit_request_line": 8190,
            "proc_name": "singleworld",
        }
        for key, value in options.items():
            self.cfg.set(key, value)

    def load(self) -> Flask:
        return create_app(Service(self._settings))
