"""The store under real servers."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

VERSIONS = "/v1/models/m/versions"


def test_concurrent_writers_get_gapless_numbers(start_server):
    server = start_server(workers=3)
    server.call("POST", "/v1/models", {"name": "m", "graph": "A"})
    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda n: server.call("POST", VERSIONS, {"graph": f"V{n}"}), range(150)))
        rivals = list(pool.map(lambda n: server.call("POST", VERSIONS, {"graph": f"W{n}", "parent": 151}), range(16)))
    assert {reply.status for reply in replies} == {201}
    assert sorted(reply.json["version"] for reply in replies) == list(range(2, 152))
    assert sorted(reply.status for reply in rivals) == [201] + [409] * 15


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
