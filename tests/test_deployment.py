import json
import os
import re
import socket
import subprocess
import sys
import time
from importlib.metadata import files

import pytest
import yaml
from msgspec.structs import fields

from singleworld.core.settings import Settings
from tests.helpers import ROOT, clean_environment
from tests.tools import program

DOCKERFILE = (ROOT / "Dockerfile").read_text()
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
PACKAGES = {
    "libexpat.so.1": "libexpat1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgobject-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libXext.so.6": "libxext6",
    "libXrender.so.1": "libxrender1",
}


def test_sigterm_lets_a_request_in_flight_finish(start_server, client):
    server, body = start_server(workers=1), b'{"name": "m", "graph": "A -> Y"}'
    head = f"POST /v1/models HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\nExpect: 100-continue\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), 60) as connection, connection.makefile("rb") as reply:
        connection.sendall(head.encode())
        assert reply.readline() + reply.readline() == b"HTTP/1.1 100 Continue\r\n\r\n"  # a worker has the request
        server.process.terminate()
        time.sleep(2)  # in which an idle server would be gone
        assert "Handling signal: term" in server.log.read_text()
        connection.sendall(body)
        assert reply.read().startswith(b"HTTP/1.1 201")
    assert server.process.wait(60) == 0
    assert client.get("/v1/models/m").status_code == 200


def test_the_images_health_check_needs_no_key_and_notices_trouble(start_server, service):
    server = start_server(workers=1)
    service.keys.create("first", "admin")
    _, *arguments = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", DOCKERFILE)[1])

    def check():
        return subprocess.run([sys.executable, *arguments], env=clean_environment(port=server.port)).returncode

    assert check() == 0
    with service.database.writing() as connection:
        connection.exec_driver_sql("ALTER TABLE models RENAME TO gone")
    assert check() == 1


def test_the_image_is_not_root_and_its_context_is_what_it_copies():
    assert int(re.findall(r"^USER (.*)", DOCKERFILE, re.M)[-1]) > 0
    copied = {name for line in re.findall(r"^COPY (.*) \S+$", DOCKERFILE, re.M) for name in line.split()}
    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / name).exists() for name in copied)


def test_compose_has_no_default_secret_and_only_real_settings():
    service = COMPOSE["singleworld"]
    assert COMPOSE["database"]["environment"]["POSTGRES_PASSWORD"] == "${POSTGRES_PASSWORD:-}"
    named = re.findall(r"SINGLEWORLD_(\w+)", DOCKERFILE + " ".join(service["environment"]))
    assert set(named) <= {field.name.upper() for field in fields(Settings)}
    assert int(service["stop_grace_period"].removesuffix("s")) > Settings().shutdown_seconds


@pytest.mark.skipif(sys.platform != "linux", reason="the image's libraries are those of the Linux wheel")
def test_the_image_and_the_docs_have_every_library_that_graphviz_links_to():
    held = {file.name: file.locate() for file in files("pygraphviz") if ".so" in file.suffixes}
    command = [program("readelf", package="binutils"), "--dynamic", *held.values()]
    linked = set(re.findall(r"\(NEEDED\).*\[(.*)\]", subprocess.check_output(command, text=True))) - set(held)
    in_debian = r"ld-linux.*|lib(c|dl|gcc_s|m|pthread|rt|stdc\+\+|z)\.so.*"
    packages = {PACKAGES[name] for name in linked if not re.fullmatch(in_debian, name)}
    for text in (DOCKERFILE, (ROOT / "docs/guides/deployment.md").read_text()):
        assert packages == set(re.findall(r"(?<!\S)lib\S+", re.search(r"apt-get install .*", text)[0]))


def run_among(folder, scripts, command, **variables):
    """Runs a command of a container, with shell scripts in place of the container's programs."""
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    environment = clean_environment() | {"PATH": f"{folder}:{os.environ['PATH']}"} | variables
    return subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, check=True)


def test_compose_makes_a_password_once_and_prefers_a_given_one(tmp_path):
    def start(volume, given=""):
        (secrets := tmp_path / volume).mkdir(exist_ok=True)
        command = [word.replace("$$", "$").replace("/secrets", str(secrets)) for word in COMPOSE["database"]["command"]]
        scripts = {"chown": "", "docker-entrypoint.sh": 'printf %s "$POSTGRES_PASSWORD"'}
        password = run_among(tmp_path, scripts, command, POSTGRES_PASSWORD=given).stdout
        assert {file.stat().st_mode & 0o777 for file in secrets.iterdir()} == {0o600}
        return password, (secrets / "pgpass").read_text().strip().removeprefix("*:*:*:singleworld:")

    made, _ = start("one")
    assert re.fullmatch("[0-9a-f]{48}", made)
    assert start("one") == (made, made) != start("other")
    assert start("one", r"a:b\c $d") == start("one") == (r"a:b\c $d", r"a\:b\\c $d")


def test_the_first_start_alone_makes_a_key_and_logs_only_its_place(tmp_path, service, database_url):
    key_file = tmp_path / "first-admin.key"

    def start():
        scripts = {"singleworld": f'[ "$1" = serve ] && echo served || exec "{sys.executable}" -m singleworld "$@"'}
        variables = {"FIRST_KEY_FILE": str(key_file), "SINGLEWORLD_DATABASE_URL": database_url}
        done = run_among(tmp_path, scripts, ["sh", ROOT / "docker-entrypoint.sh", "serve"], **variables)
        assert done.stdout == "served\n"
        return done.stderr

    log, key = start(), key_file.read_text().strip()
    assert (str(key_file) in log, key in log, key_file.stat().st_mode & 0o777) == (True, False, 0o600)
    start()
    assert service.keys.holder(key_file.read_text().strip()).everywhere == "admin"
    key_file.unlink()
    assert str(key_file) not in start()
    assert (len(service.keys.all()), list(tmp_path.glob("first-admin*"))) == (1, [])
