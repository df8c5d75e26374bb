import pytest

from tests.api.histories import write_history


@pytest.fixture
def call(client):
    def call(method, path, body=None):
        return client.open(path, method=method, json=body)

    write_history(client)
    return call
