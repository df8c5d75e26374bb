"""The store under real servers."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

pytestmark = pytest.mark.both_databases

VERSIONS = "/v1/models/m/versions"


def test_concurrent_writers_on_two_replicas_get_gapless_numbers(start_server):
    replicas = [start_server(), start_server(workers=1)]
    replicas[0].call("POST", "/v1/models", {"name": "m", "graph": "A"})

    def write(number, **fields):
        return replicas[number % 2].call("POST", VERSIONS, {"graph": f"V{number}", **fields})

    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(write, range(150)))
        rivals = list(pool.map(lambda number: write(number, parent=151), range(200, 216)))
    assert {reply.status for reply in replies} == {201}
    assert sorted(reply.json["version"] for reply in replies) == list(range(2, 152))
    assert sorted(reply.status for reply in rivals) == [201] + [409] * 15
    assert replicas[1].call("GET", "/v1/models/m/verify").json["intact"]


def test_six_simultaneous_first_starts_migrate_once(start_server):
    servers = [start_server(wait=False, workers=1) for _ in range(6)]
    for number, server in enumerate(servers):
        assert server.wait().call("POST", "/v1/models", {"name": f"m{number}", "graph": "A"}).status == 201
    assert len(servers[0].call("GET", "/v1/models").json["items"]) == 6


def test_acknowledged_versions_survive_kill_9(start_server):
    server = start_server()
    server.call("POST", "/v1/models", {"name": "m", "graph": "A"})
    acknowledged = {}

    def write(writer):
        for number in count():
            try:
                version = server.call("POST", VERSIONS, {"graph": f"V{writer}_{number}"}).json
            except (OSError, http.client.HTTPException):
                return
            acknowledged[version["version"]] = version["digest"]

    with ThreadPoolExecutor(6) as pool:
        writers = [pool.submit(write, writer) for writer in range(6)]
        while len(acknowledged) < 60 and not any(writer.done() for writer in writers):
            time.sleep(0.01)
        server.kill()
    server = start_server()
    stored = {item["version"]: item["digest"] for item in server.call("GET", f"{VERSIONS}?limit=1000").json["items"]}
    assert len(acknowledged) >= 60
    assert acknowledged.items() <= stored.items()
    assert len(server.call("GET", "/v1/models/m/history?limit=1000").json["items"]) == len(stored)
    assert server.call("GET", "/v1/models/m/verify").json["intact"]
