import gc
import os
import shutil
import sys
import tempfile
import uuid
from collections import Counter
from contextlib import closing

import psycopg
import pytest
from playwright.sync_api import expect, sync_playwright
from sqlalchemy import make_url

from singleworld.application.service import Service
from singleworld.core.settings import Settings
from singleworld.server import build_app
from singleworld.store.database import Database
from tests.compiled import share_routes_and_templates, share_statements
from tests.helpers import ForkedServer, Server
from tests.postgres import Scratch
from tests.tools import program

pytest.register_assert_rewrite("tests.oracles")

MEMORY_FOLDER = "/dev/shm"


def pytest_configure(config):
    share_routes_and_templates()
    sys.dont_write_bytecode = False  # or each worker and each command compiles all that it imports
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not hasattr(config, "workerinput"):  # once, and before the workers start
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers fill the cores already
        if "TMPDIR" not in os.environ and has_room_in_memory():  # every commit and key file waits for the disk
            os.environ["TMPDIR"] = tempfile.tempdir = MEMORY_FOLDER


def has_room_in_memory():
    """Some tests also run programs from their folders."""
    if sys.platform != "linux" or not os.access(MEMORY_FOLDER, os.W_OK):
        return False
    return shutil.disk_usage(MEMORY_FOLDER).free > 2**31 and not os.statvfs(MEMORY_FOLDER).f_flag & os.ST_NOEXEC


def pytest_xdist_auto_num_workers():
    """One more than the cores, as there is nearly always one that waits for a server or a browser."""
    return os.cpu_count() + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The collector need not go through the modules and the tests again and again."""
    gc.set_threshold(200_000)
    result = yield
    gc.freeze()
    gc.set_threshold(20_000)
    return result


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database_url" in metafunc.fixturenames:
        metafunc.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def scratch_postgres():
    if not (server := os.environ.get("SINGLEWORLD_TEST_POSTGRES_URL")):
        pytest.skip("PostgreSQL tests need SINGLEWORLD_TEST_POSTGRES_URL, such as postgresql://postgres@127.0.0.1")
    name = f"singleworld_test_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        connection.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")  # this server is never crashed
        with closing(Scratch(make_url(server).set(database=name).render_as_string(hide_password=False))) as scratch:
            yield scratch
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{tmp_path / 'singleworld.db'}"
    (scratch := request.getfixturevalue("scratch_postgres")).clear()
    return scratch.url


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """An empty SQLite database, which is quicker to copy than to make."""
    (database := Database(f"sqlite:///{tmp_path_factory.mktemp('migrated') / 'empty.db'}")).migrate()
    database.close()
    return database.file


@pytest.fixture
def make_service(request, database_url, tmp_path, migrated_file):
    """Each call is like one more process on the same database."""
    services = []

    def make(**settings):
        url = make_url(settings.setdefault("database_url", database_url))
        if url.get_backend_name() != "sqlite":  # where a server that is started in that folder keeps it
            settings.setdefault("signing_key_file", str(tmp_path / f"{url.database}.signing-key"))
        services.append(service := Service(Settings(**settings)))
        share_statements(service.database.engine)
        if (file := service.database.file) and not file.exists():
            shutil.copy(migrated_file, file)
        elif not file and settings["database_url"] == database_url:
            request.getfixturevalue("scratch_postgres").lend_tables()
        service.prepare()
        return service

    yield make
    for service in services:
        service.database.close()


@pytest.fixture
def service(make_service):
    return make_service()


@pytest.fixture
def make_client(make_service):
    return lambda **settings: build_app(make_service(**settings)).test_client()


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def start_server(tmp_path, database_url):
    servers = []

    def start(wait=True, forked=True, **settings):
        kind = ForkedServer if forked else Server
        servers.append(server := kind(tmp_path, **{"database_url": database_url} | settings))
        return server.wait() if wait else server

    yield start
    for server in servers:
        server.kill()


@pytest.fixture(scope="session")
def browser():
    """The headless shell is the same engine without the windows, which take most of the time of a new page."""
    expect.set_options(timeout=30_000)  # as long as an action waits, since the machine is busy
    found = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", package="chromium")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=flags)


def pytest_terminal_summary(terminalreporter):
    """Say what was skipped, once for each reason."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} {reason}", yellow=True)
