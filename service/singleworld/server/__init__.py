"""Run the app under gunicorn."""

import gc
import os
import resource
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication  # type: ignore[import-untyped]
from gunicorn.glogging import Logger  # type: ignore[import-untyped]
from gunicorn.http.errors import ParseException  # type: ignore[import-untyped]
from werkzeug.exceptions import BadRequest

from singleworld import formats
from singleworld.api import logs, metrics
from singleworld.api.app import create_app
from singleworld.api.cors import read_origins
from singleworld.api.errors import problem_reply
from singleworld.application.courier import Courier
from singleworld.application.destinations import Destinations, checked_proxy
from singleworld.application.service import Service
from singleworld.application.sign_on.options import log_grants, read_grants
from singleworld.core.addresses import is_loopback
from singleworld.core.problems import invalid
from singleworld.core.settings import Settings
from singleworld.server.preparing import prepare_database
from singleworld.server.worker import Worker
from singleworld.web import add_pages

_MOST_CONNECTIONS = 1000  # of a worker
_MEMORY_FOLDER = "/dev/shm"


def build_app(service: Service) -> Flask:
    add_pages(app := create_app(service), service)
    return app


def serve(settings: Settings) -> None:
    if min(settings.workers, settings.threads) < 1:
        raise invalid("The service needs at least one worker and one thread.")
    if min(settings.long_requests, settings.stall_seconds) < 1:
        raise invalid("SINGLEWORLD_LONG_REQUESTS and SINGLEWORLD_STALL_SECONDS must be at least 1.")
    read_origins(settings.cors_origins)  # refused here, not in every worker
    Destinations(settings.webhook_hosts)
    checked_proxy(settings.webhook_proxy)
    if not 0 < settings.webhook_seconds <= 300:
        raise invalid("SINGLEWORLD_WEBHOOK_SECONDS must be more than 0, and at most 300.")
    grants = read_grants(settings)
    logs.capture_logging()
    if grants:
        log_grants(settings, grants)
    has_keys = prepare_database(settings)
    if not has_keys and not grants and not is_loopback(settings.host):
        raise invalid(
            f"The service has no keys, so it listens only on loopback, not on {settings.host}. "
            "Make one with `singleworld keys create`."
        )

    def load(at_exit: ExitStack) -> Flask:
        service = Service(settings)
        service.keys.known_to_exist = has_keys
        if service.destinations:
            (courier := Courier(service)).start()
            at_exit.callback(courier.stop)
        app = build_app(service)
        # gunicorn parses a body's chunks only as the app reads them.
        app.register_error_handler(ParseException, lambda _: problem_reply(BadRequest("The body has a damaged chunk.")))
        return app

    _load_formats()
    _Server(settings, load).run()


def _load_formats() -> None:
    """A command loads a reader or writer on first use. Here no request should wait for that, in any worker."""
    for module in walk_packages(formats.__path__, f"{formats.__name__}."):
        import_module(module.name)


def _room_for_connections() -> int:
    """A worker that ran out of file descriptors would die, so half of them are left for all else."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_CONNECTIONS if most == resource.RLIM_INFINITY else min(2 * _MOST_CONNECTIONS, most)
    if 0 <= allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return wanted // 2


class _Logger(Logger):  # type: ignore[misc]
    """Hands gunicorn's own lines to the root logger."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class _Server(BaseApplication):  # type: ignore[misc]
    """Each worker calls `load` for an app of its own."""

    def __init__(self, settings: Settings, load: Callable[[ExitStack], Flask]) -> None:
        self.settings = settings
        self._load, self._at_exit = load, ExitStack()
        # During a reload, the old workers and the new live side by side.
        self._tallies = metrics.share_between_workers(2 * settings.workers + 8)
        super().__init__()

    def load_config(self) -> None:
        settings, connections = self.settings, _room_for_connections()
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        options = {
            "bind": f"{host}:{settings.port}",
            "workers": settings.workers,
            "worker_class": Worker,
            "worker_connections": connections,
            "keepalive": settings.keep_alive_seconds,
            "sendfile": False,  # it would go round the worker's watch for stalls
            # A worker's heartbeat is an empty file, for which a full temporary folder may have no room.
            "worker_tmp_dir": _MEMORY_FOLDER if os.access(_MEMORY_FOLDER, os.W_OK) else None,
            "control_socket_disable": True,
            "limit_request_line": 8190,
            "proc_name": "singleworld",
            "graceful_timeout": settings.shutdown_seconds,
            "logger_class": _Logger,
            "pre_fork": self._hand_tally,
            "post_fork": lambda _, worker: metrics.count_in(worker.tally),
            "worker_exit": lambda _, __: self._at_exit.close(),
        }
        for key, value in options.items():
            self.cfg.set(key, value)

    def _hand_tally(self, arbiter: Any, worker: Worker) -> None:
        """A new worker counts on from where a dead one stopped."""
        taken = [living.tally for living in arbiter.WORKERS.values()]
        worker.tally = next((tally for tally in self._tallies if tally not in taken), None) or metrics.Tally()

    def load(self) -> Flask:
        app = self._load(self._at_exit)
        # A full collection stops every request. So it skips the modules, and comes a tenth as often. So do
        # the small ones, as Python's 700 objects are fewer than one answer needs, and most are freed without it.
        gc.freeze()
        gc.set_threshold(7000, 10, 10)
        return app
