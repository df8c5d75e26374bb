import pytest


@pytest.mark.parametrize(
    "options",
    [
        {"headers": {"Host": "rebound.example"}},
        {"headers": {"Host": "localhost.example"}},
        {"headers": {"Origin": "http://other.example"}},
        {"headers": {"Origin": "http://localhost:3000"}},
        {"headers": {"Origin": "null"}},
        {"headers": {"X-Forwarded-For": "192.0.2.1"}},
        {"headers": {"Forwarded": "for=192.0.2.1"}},
        {"environ_base": {"REMOTE_ADDR": "192.0.2.1"}},
    ],
)
def test_without_keys_only_this_machine_is_answered(client, options):
    assert client.post("/v1/models", json={"name": "m", "graph": "A"}, **options).status_code == 403
    assert client.get("/v1/models").json["items"] == []


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_the_services_own_pages_are_answered(client, host):
    assert client.get("/v1/models", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200
