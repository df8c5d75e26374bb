"""A receiver of webhooks on loopback."""

import base64
import hmac
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple


class Received(NamedTuple):
    path: str
    headers: Any
    content: bytes

    @property
    def id(self):
        return self.headers["webhook-id"]

    def verified(self, secret):
        """By the specification, without the library that signed it."""
        signed = f"{self.id}.{self.headers['webhook-timestamp']}.".encode() + self.content
        mac = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
        assert self.headers["webhook-signature"] == f"v1,{base64.b64encode(mac).decode()}"
        assert abs(int(self.headers["webhook-timestamp"]) - time.time()) < 300
        return json.loads(self.content)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers.get("content-length", 0)))
        self.server.received.append(Received(self.path, self.headers, content))
        with suppress(OSError):
            self.send_response(self.server.status)
            self.send_header("Location", "/elsewhere")
            while self.path in self.server.stalled:  # a trickle, which no timeout between bytes would end
                self.send_header("Wait", "more")
                self.flush_headers()
                time.sleep(0.05)
            self.end_headers()

    def do_GET(self):
        self.do_POST()

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received, self.status, self.stalled = [], 204, set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def at(self, path):
        return [it for it in self.received if it.path == path]

    def server_close(self):
        self.stalled.clear()
        self.shutdown()
        super().server_close()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found
