"""A real server beside long work, stalled clients and a full temporary folder."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, suppress
from threading import Timer

import pytest

from singleworld.cli import main
from singleworld.core.settings import Settings
from singleworld.server.worker import _Client
from tests.helpers import LONG_LISTING, Server, clean_environment

UPLOAD = b"POST /v1/graph HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
LARGE = json.dumps(LONG_LISTING | {"limit": 40_000}).encode()  # its answer is 7 MB
STALLS = {
    "silence": b"",
    "half a header": b"GET /healthz HTTP/1.1\r\nHo",
    "half a body": UPLOAD % 16_000_000 + b"{",
    "no goodbye": b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
    "an unread reply": UPLOAD.replace(b"graph", b"adjustment-sets") % len(LARGE) + LARGE,
}


@pytest.fixture
def connect():
    with ExitStack() as connections:

        def opened(server, sent):
            connection = connections.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            connection.sendall(sent)
            return connection

        yield opened


def assert_answers(server):
    began = time.monotonic()
    assert server.call("GET", "/healthz").status == 200
    assert server.call("POST", "/v1/graph", {"graph": "A -> Y"}).status == 200
    assert time.monotonic() - began < 5


def test_cheap_requests_are_answered_beside_twenty_long_ones(start_server):
    server = start_server(workers=1, time_budget=60)
    assert_answers(server)
    with ThreadPoolExecutor(20) as pool:
        calls = [pool.submit(server.call, "POST", "/v1/adjustment-sets", LONG_LISTING) for _ in range(20)]
        finished = as_completed(calls)
        assert [next(finished).result().status for _ in range(12)] == [429] * 12
        assert_answers(server)
        server.kill()


def test_a_request_whose_body_breaks_off_changes_nothing(start_server, connect):
    server = start_server(workers=1, stall_seconds=1)
    server.call("POST", "/v1/models", {"name": "study", "graph": "A -> Y"})
    stalled, *hung_up = (
        connect(server, b"DELETE /v1/models/study HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % size)
        for size in (20, 20, 200_000)
    )
    for connection in hung_up:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12) == b"HTTP/1.1 400"
    assert stalled.recv(12) == b""
    assert json.loads(server.call("GET", "/v1/models/study").content)["archived"] is False


@pytest.mark.parametrize("chunks", [b"zz\r\n", b"2\r\n{}??", b"2\r\n{}\r\n0\r\nno colon\r\n\r\n"])
def test_a_damaged_chunk_is_refused_and_ends_the_connection(start_server, connect, chunks):
    head = UPLOAD.replace(b"Content-Length: %d", b"Transfer-Encoding: chunked")
    with connect(start_server(workers=1), head + chunks + UPLOAD % 0).makefile("rb") as replies:
        assert re.findall(rb"HTTP/1.1 (\d+)", replies.read()) == [b"400"]


def test_a_short_message_waits_for_room_behind_an_unread_reply():
    ours, theirs = socket.socketpair()
    with _Client(ours, Settings(), {}) as client, theirs, theirs.makefile("rb") as received:
        client.credit, unread = 30, 0
        with suppress(BlockingIOError):
            while True:
                unread += os.write(client.fileno(), b" " * 1000)
        (reader := Timer(0.1, received.read, [unread])).start()
        assert client.send(b"100 Continue") == 12
        reader.join()
        assert received.read(12) == b"100 Continue"


def test_stalled_clients_hold_up_no_one(start_server, connect):
    server = start_server(workers=1, time_budget=60)
    assert server.call("POST", "/v1/adjustment-sets", LARGE).status == 200
    for sent in STALLS.values():
        for _ in range(40):
            connect(server, sent)
        assert_answers(server)


def test_a_client_that_stalls_or_trickles_is_dropped(start_server, connect):
    server = start_server(workers=1, stall_seconds=1, time_budget=60)
    whole = len(server.call("POST", "/v1/adjustment-sets", LARGE).content)
    stalled, trickle = [connect(server, sent) for sent in STALLS.values()], connect(server, UPLOAD % 1000)
    with pytest.raises(ConnectionError):  # noqa: PT012
        for _ in range(300):
            trickle.sendall(b" ")
            time.sleep(0.1)
    for connection in stalled:
        with suppress(ConnectionResetError), connection.makefile("rb") as reply:
            assert len(reply.read()) < whole


def test_a_slow_upload_that_keeps_coming_is_answered(start_server, connect):
    connection = connect(start_server(workers=1, stall_seconds=1), UPLOAD % (15 * 20_000 + 14))
    for _ in range(15):
        connection.sendall(b" " * 20_000)
        time.sleep(0.1)
    connection.sendall(b'{"graph": "A"}')
    assert connection.recv(100).startswith(b"HTTP/1.1 200")


def test_uploads_in_memory_are_bounded(start_server, connect):
    server, body = start_server(workers=1, threads=2, max_body_bytes=10**6), b'{"graph": "A"}'.ljust(10**6)

    def soon(status):
        return any(server.call("POST", "/v1/graph", body).status == status or time.sleep(0.05) for _ in range(200))

    stalled = [connect(server, UPLOAD % len(body) + body[:-1]) for _ in range(2)]
    assert soon(429)
    assert_answers(server)
    for connection in stalled:
        connection.close()
    assert soon(200)


@pytest.mark.parametrize(("seconds", "header"), [(0, "close"), (60, "keep-alive")])
def test_keep_alive_is_a_setting(start_server, seconds, header):
    server = start_server(workers=1, keep_alive_seconds=seconds)
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        for _ in range(2):
            connection.request("GET", "/healthz")
            (reply := connection.getresponse()).read()
            assert reply.headers["Connection"] == header


def test_a_full_temporary_folder_harms_nothing(tmp_path, database_url):
    (folder := tmp_path / "small").mkdir()
    mount = ["unshare", "-rm", "sh", "-ec", f'mount -t tmpfs -o size=64k,nr_inodes=8 none "{folder}"; exec "$@"', "sh"]
    if sys.platform != "linux" or subprocess.run([*mount, "true"]).returncode:
        pytest.skip("a full temporary folder needs Linux, and leave to mount one")
    command = [*mount, "env", f"TMPDIR={folder}", sys.executable, "-m", "singleworld"]
    server = Server(tmp_path, command, database_url=database_url, workers=1)
    try:
        server.wait()
        for number in range(8):
            with suppress(OSError), open(f"/proc/{server.process.pid}/root{folder}/{number}", "wb") as file:
                file.write(bytes(2**17))
        os.kill(*server.workers(), 9)
        assert server.wait().call("POST", "/v1/models", {"name": "m", "graph": "A"}).status == 201
        assert b'route="/v1/models",status="201"} 1.0' in server.call("GET", "/metrics").content
    finally:
        server.kill()


def test_the_process_that_forks_never_connects(tmp_path, database_url):
    script = """
import os, sqlalchemy, singleworld.cli, singleworld.server
sqlalchemy.event.listen(sqlalchemy.Pool, "connect", lambda *_: print(os.getpid() == parent, flush=True))
parent, singleworld.server._Server.run = os.getpid(), lambda _: None
singleworld.cli.main(["serve"])
"""
    environment = clean_environment(database_url=database_url)
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert set(done.stdout.split()) == {"False"}


def test_serve_on_windows_says_what_to_do(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setitem(sys.modules, "singleworld.server", None)
    assert main(["serve"]) == 2
    assert "WSL or Docker" in capsys.readouterr().err


def test_only_the_server_needs_unix():
    script = """
import importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios", "gunicorn"]))
import singleworld
for module in pkgutil.walk_packages(singleworld.__path__, "singleworld."):
    if not module.name.startswith(("singleworld.server", "singleworld.__main__")):
        importlib.import_module(module.name)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
