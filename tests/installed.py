"""Run by `.ci/check-package`: an installed command serves from a folder that holds no source."""

import sys
from pathlib import Path

from tests.helpers import Server

server = Server(Path(sys.argv[2]), command=[sys.argv[1]]).wait()
try:
    assert server.call("POST", "/v1/models", {"name": "m", "graph": "A -> Y"}).status == 201
    for path in ("/v1/models/m/versions/1/swig?treatments=A", "/docs", "/openapi.yaml"):
        assert server.call("GET", path).status == 200, path
finally:
    server.kill()
print("The installed package serves.")
