"""Behind PgBouncer in transaction mode, where each transaction may get another server process."""

import os
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import make_url

from singleworld.server import build_app
from singleworld.store.backup import back_up
from tests.helpers import free_port, refusal
from tests.tools import program

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


@pytest.fixture
def pooled_url(database_url):
    pgbouncer, port = program("pgbouncer", "/usr/sbin/pgbouncer", package="pgbouncer"), free_port()
    server = " ".join(f"{key}={value}" for key, value in conninfo_to_dict(database_url).items())
    url = f"postgresql://{make_url(database_url).username}@127.0.0.1:{port}/pooled"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        (settings := Path(folder, "pgbouncer.ini")).write_text(
            f"[databases]\npooled = {server}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            "unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
        )
        user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        with subprocess.Popen([pgbouncer, "--quiet", settings], user=user) as process:
            try:
                wait_until_open(url)
                yield url
            finally:
                process.kill()


def wait_until_open(url):
    for _ in range(400):
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return
        time.sleep(0.05)
    pytest.fail("PgBouncer did not start")


def test_replicas_migrate_and_write_and_leave_no_session_state(pooled_url, make_service):
    with ThreadPoolExecutor(4) as pool:
        services = [*pool.map(lambda _: make_service(database_url=pooled_url), range(4))]
        clients = [build_app(service).test_client() for service in services]
        clients[0].post("/v1/models", json={"name": "m", "graph": "A"})

        def write(number):
            return [clients[number].post("/v1/models/m/versions", json={"graph": f"V{number}_{n}"}) for n in range(15)]

        assert {reply.status_code for replies in pool.map(write, range(4)) for reply in replies} == {201}
    verified = clients[0].get("/v1/models/m/verify").json
    assert (verified["intact"], verified["events"]) == (True, 61)
    assert [it["event"]["sequence"] for it in clients[1].get("/v1/events").json["items"]] == [*range(1, 62)]
    left = (
        "SELECT name FROM pg_settings WHERE source = 'session' AND name <> 'client_encoding' "  # PgBouncer's own
        "UNION SELECT name FROM pg_prepared_statements"
    )
    with psycopg.connect(pooled_url) as first, psycopg.connect(pooled_url) as second:  # so both server processes
        assert first.execute(left).fetchall() == second.execute(left).fetchall() == []


def test_a_request_gives_up_in_the_queue_of_the_pooler(pooled_url, make_client):
    client = make_client(database_url=pooled_url, time_budget=0.3)
    with psycopg.connect(pooled_url) as first, psycopg.connect(pooled_url) as second:
        for connection in (first, second):
            connection.execute("SELECT 1")
        assert client.get("/readyz").status_code == 503
    assert client.get("/readyz").status_code == 200


def test_a_backup_does_not_go_through_the_pooler(pooled_url, make_service, tmp_path):
    program("pg_dump", package="postgresql-client")
    database = make_service(database_url=pooled_url).database
    assert "pooler" in refusal("invalid-request", back_up, database, tmp_path / "backup").detail
