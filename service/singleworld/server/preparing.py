"""The database work before a start. It is done in a child, as on macOS a process that has used libpq cannot fork."""

import logging
import multiprocessing
from contextlib import closing
from multiprocessing.connection import Connection

from singleworld.application.service import Service
from singleworld.core.problems import Problem
from singleworld.core.settings import Settings

log = logging.getLogger(__name__)
log.setLevel(logging.INFO)


def prepare_database(settings: Settings) -> bool:
    """Migrate it, start signing, and say whether it has keys."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_prepare, args=(settings, writer))
    with reader:
        with writer:
            child.start()
        try:
            found: bool | Problem | OSError = reader.recv()
        except EOFError:
            found = Problem("internal", "The process that opens the database failed, so the service did not start.")
    child.join()
    if isinstance(found, Exception):
        raise found
    return found


def _prepare(settings: Settings, parent: Connection) -> None:
    try:
        with closing((service := Service(settings)).database):
            log.info("Database: %s", service.database.location)
            if warning := service.prepare():
                log.error("%s", warning)
            log.info("Signing key: %s", service.keyring.file)
            parent.send(service.keys.exist())
    except (Problem, OSError) as failure:
        parent.send(failure)
