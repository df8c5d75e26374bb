import pytest

from singleworld.api.service import Service
from singleworld.server import build_app
from singleworld.settings import Settings
from tests.helpers import Server

pytest.register_assert_rewrite("tests.oracles")


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'singleworld.db'}"


@pytest.fixture
def make_service(database_url):
    """Each call is like one more process on the same database."""
    services = []

    def make(**settings):
        services.append(service := Service(Settings(**{"database_url": database_url} | settings)))
        service.database.migrate()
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
