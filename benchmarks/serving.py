"""Requests a second under wrk on loopback, in turns with an empty Flask route on the same gunicorn settings."""

import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import urlopen

import orjson
from sqlalchemy import make_url

from benchmarks.graphs import as_text, sparse_edges
from benchmarks.timing import heading, row
from singleworld.store.database import Database
from singleworld.store.keys import Keys
from singleworld.store.signers import Signer
from singleworld.store.waiting import patience

ROUNDS, SECONDS, CONNECTIONS = 7, 1, 16
CACHED = "/v1/models/study/versions/latest/swig?treatments=V10"
SERVICE_PORT, EMPTY_PORT = 8291, 8292
SERVICE, EMPTY = ("singleworld", "serve"), ("benchmarks.empty_route",)


class Running(NamedTuple):
    url: str
    log: Path
    workers: int


@contextmanager
def running(command: tuple[str, ...], port: int, database_url: str = "", workers: int = 1) -> Iterator[Running]:
    socket.create_server(("127.0.0.1", port)).close()  # fails if another program has the port
    settings = {"PORT": str(port), "DATABASE_URL": database_url, "WORKERS": str(workers)}
    environment = os.environ | {f"SINGLEWORLD_{name}": value for name, value in settings.items()}
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen([sys.executable, "-m", *command], env=environment, stderr=log) as process,
    ):
        try:
            server = Running(f"http://127.0.0.1:{port}", Path(log.name), workers)
            while not answers(server):
                assert process.poll() is None, server.log.read_text()
                time.sleep(0.1)
            yield server
        finally:
            process.terminate()


def answers(server: Running) -> bool:
    try:
        urlopen(f"{server.url}/healthz").close()
    except OSError:
        return False
    return True


@contextmanager
def scratch_postgres(server_url: str) -> Iterator[str]:
    name, server = f"singleworld_bench_{uuid.uuid4().hex}", Database(server_url)
    with patience(120), server.reading() as connection:  # dropping waits for a checkpoint
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.close()


def wrk(url: str, *options: str) -> float:
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", url, *options]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "Non-2xx" not in report, report
    assert "Socket errors" not in report, report
    return float(re.findall(r"Requests/sec: *(\S+)", report)[0])


def compare(work: str, empty: Running, server: Running, load: Callable[[float], float], cache: str) -> None:
    """`load` is told the empty route's rate. The service's own log must show that every reply was as claimed."""
    load(wrk(f"{empty.url}/healthz"))  # warms the workers
    logged = server.log.stat().st_size
    rounds = [(yardstick := wrk(f"{empty.url}/healthz"), load(yardstick)) for _ in range(ROUNDS)]
    lines = map(orjson.loads, server.log.read_bytes()[logged:].splitlines())
    replies = Counter((line["status"], line["cache"]) for line in lines if line["event"] == "request")
    assert {status for status, _ in replies} == {200}, replies
    assert replies.total() == replies[200, cache], replies
    yardstick, rate = map(median, zip(*rounds, strict=True))
    shares = [ours / theirs for theirs, ours in rounds]
    spread = f"{min(shares):.0%} to {max(shares):.0%}"
    row(work, str(server.workers), f"{rate:,.0f}", f"{yardstick:,.0f}", f"{median(shares):.0%}", spread)


def cached_answers(empty: Running, store: str, database_url: str) -> None:
    model = {"name": "study", "graph": as_text(sparse_edges(30, random.Random(30)))}
    with running(SERVICE, SERVICE_PORT, database_url, empty.workers) as server:
        urlopen(f"{server.url}/v1/models", orjson.dumps(model)).close()
        url, work = server.url + CACHED, f"Cached answer on `latest`, {store}"
        compare(work, empty, server, lambda _: wrk(url), "hit")
        with closing(Database(database_url)) as database:
            header = f"Authorization: Bearer {Keys(database, Signer(database, '').keyring).create('bench', 'reader')}"
        compare(f"{work}, with a key", empty, server, lambda _: wrk(url, "-H", header), "hit")
        options = "-H", header, "-s", str(Path(__file__).with_name("never_alike.lua"))
        compare(f"{work}, with a key, never alike", empty, server, lambda _: wrk(url, *options), "hit")


def new_graphs(empty: Running, folder: Path) -> None:
    rng, bodies, script = random.Random(31), folder / "bodies", Path(__file__).with_name("each_once.lua")

    def load(yardstick: float) -> float:
        graphs = (as_text(sparse_edges(30, rng)) for _ in range(int(yardstick * SECONDS)))
        bodies.write_bytes(b"\n".join(orjson.dumps({"graph": graph, "treatments": ["V10"]}) for graph in graphs))
        return wrk(f"{server.url}/v1/swig", "-s", str(script), "--", str(bodies))

    with running(SERVICE, SERVICE_PORT, f"sqlite:///{folder}/new.db", empty.workers) as server:
        compare("SWIG of a new 30-node graph", empty, server, load, "miss")


def run() -> None:
    if not shutil.which("wrk"):
        print("\nHTTP is skipped: wrk is not installed.")
        return
    heading(
        f"HTTP, requests a second: the median of {ROUNDS} rounds of {SECONDS} s on {CONNECTIONS} connections",
        ["Work", "Workers", "singleworld", "Empty route", "Share", "Range"],
    )
    server_url = os.environ.get("SINGLEWORLD_TEST_POSTGRES_URL")
    for workers in (1, 2):
        with tempfile.TemporaryDirectory() as folder, running(EMPTY, EMPTY_PORT, workers=workers) as empty:
            new_graphs(empty, Path(folder))
            cached_answers(empty, "SQLite", f"sqlite:///{folder}/cached.db")
            if server_url:
                with scratch_postgres(server_url) as database_url:
                    cached_answers(empty, "PostgreSQL", database_url)
    if not server_url:
        print("\nPostgreSQL is skipped: SINGLEWORLD_TEST_POSTGRES_URL is not set.")
