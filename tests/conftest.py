import os
import uuid
from collections import Counter

import psycopg
import pytest
from sqlalchemy import make_url

from singleworld.application.service import Service
from singleworld.core.settings import Settings
from singleworld.server import build_app
from tests.helpers import Server

pytest.register_assert_rewrite("tests.oracles")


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
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(request, tmp_path):
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{tmp_path / 'singleworld.db'}"
    with psycopg.connect(url := request.getfixturevalue("scratch_postgres"), autocommit=True) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
def make_service(database_url, tmp_path):
    """Each call is like one more process on the same database."""
    services = []

    def make(**settings):
        url = make_url(settings.setdefault("database_url", database_url))
        if url.get_backend_name() != "sqlite":  # where a server that is started in that folder keeps it
            settings.setdefault("signing_key_file", str(tmp_path / f"{url.database}.signing-key"))
        services.append(service := Service(Settings(**settings)))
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

    def start(wait=True, **settings):
        servers.append(server := Server(tmp_path, **{"database_url": database_url} | settings))
        return server.wait() if wait else server

    yield start
    for server in servers:
        server.kill()


def pytest_terminal_summary(terminalreporter):
    """Say what was skipped, once for each reason."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{count} {reason}", yellow=True)
