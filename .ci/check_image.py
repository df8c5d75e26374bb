"""Follow the Dockerfile in a minimal Debian root, then run the image alone and as docker-compose.yml would.

Run as root, with a Python that was built from source as the base image's is, such as pyenv's. It is copied into the
root, because Debian's own would bring libraries that the image lacks. An argument names another Dockerfile.
"""

import json
import os
import re
import secrets
import shutil
import socket
import ssl
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from xml.etree import ElementTree

import yaml

PROJECT = Path(__file__).resolve().parent.parent
# What python:*-slim adds to Debian.
BASE_PACKAGES = "ca-certificates,netbase,tzdata,libffi8,libgdbm6,libncursesw6,libreadline8,libsqlite3-0,libssl3"
# Stands in for the postgres image's script: the password counts only when the data folder is new.
POSTGRES_ENTRYPOINT = r"""#!/bin/bash -e
[ "$(id -u)" != 0 ] || exec setpriv --reuid postgres --regid postgres --clear-groups "$0" "$@"
PATH=$(echo /usr/lib/postgresql/*/bin):$PATH
if [ ! -e "$PGDATA" ]; then
  printf '%s\n' "${POSTGRES_PASSWORD:?}" > "$PGDATA.password"
  initdb --username "$POSTGRES_USER" --pwfile "$PGDATA.password" --auth-host scram-sha-256
  echo "CREATE DATABASE $POSTGRES_USER" | postgres --single postgres
fi
exec "$@"
"""


class Image:
    def __init__(self, root: Path, dockerfile: str) -> None:
        self.root, self.user, self.folder = root, "0", "/"
        self.environment = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
        self.commands: dict[str, list[str]] = {}
        for line in dockerfile.replace("\\\n", "").splitlines():
            if line and not line.startswith("#"):
                print(line[:120], flush=True)
                self._follow(*line.split(maxsplit=1))

    def _follow(self, instruction: str, rest: str) -> None:
        match instruction:
            case "FROM":
                self._start_from(rest)
            case "RUN":
                self.build_step(rest, self.user)
            case "COPY":
                *sources, target = rest.split()
                for source in sources:
                    copy = shutil.copytree if (PROJECT / source).is_dir() else shutil.copy
                    copy(PROJECT / source, self.path(target))
            case "WORKDIR":
                self.path(rest).mkdir(exist_ok=True)
                self.folder = rest
            case "USER":
                self.user = rest
            case "ENV":
                self.environment.update(pair.split("=", 1) for pair in rest.split())
            case "ENTRYPOINT" | "CMD" | "HEALTHCHECK":
                self.commands[instruction] = json.loads(rest[rest.index("[") :])
            case "EXPOSE" | "VOLUME":
                pass
            case _:
                sys.exit(f"This check does not know the instruction {instruction}.")

    def _start_from(self, base: str) -> None:
        if not (tag := re.fullmatch(r"python:([\d.]+)-slim-(\w+)", base)):
            sys.exit(f"{base} does not name its Debian release, as python:3.11-slim-bookworm does.")
        version, suite = tag.groups()
        python = Path(sys.base_prefix)
        if version != sysconfig.get_python_version() or python == Path("/usr") or (python / "conda-meta").exists():
            sys.exit(f"Run this with a Python {version} that was built from source, such as pyenv's.")
        quietly(["debootstrap", "--variant=minbase", f"--include={BASE_PACKAGES}", suite, str(self.root)])
        left_out = shutil.ignore_patterns("site-packages", "test", "__pycache__")
        shutil.copytree(python / "lib", self.path("/usr/local/lib"), symlinks=True, ignore=left_out, dirs_exist_ok=True)
        shutil.copy(python / f"bin/python{version}", self.path("/usr/local/bin/python"))
        shutil.copy(ssl.get_default_verify_paths().cafile, self.path("/etc/host-ca.crt"))
        self.path("/usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")  # no package starts a server
        self.build_step("chmod +x /usr/sbin/policy-rc.d && ldconfig && python -m ensurepip --default-pip")

    def path(self, inside: str) -> Path:
        return self.root / os.path.join(self.folder, inside).lstrip("/")

    def command(self, words: list[str], environment: dict[str, str], user: str | None = None) -> list[str]:
        variables = [f"{name}={value}" for name, value in (self.environment | environment).items()]
        enter = ["chroot", f"--userspec={user or self.user}", str(self.root)]
        return [*enter, "env", "-i", "-C", self.folder, *variables, *words]

    def build_step(self, script: str, user: str = "0") -> None:
        """It reaches the package registries as this machine does."""
        network = {name: value for name, value in os.environ.items() if re.search("(?i)^PIP_INDEX_URL$|_proxy$", name)}
        quietly(self.command(["sh", "-c", script], network | {"PIP_CERT": "/etc/host-ca.crt"}, user))

    @contextmanager
    def running(self, words: list[str], check: list[str], environment: dict[str, str], user=None) -> Iterator[Path]:
        """Gives the log, once the health check passes."""
        log, deadline = self.root.parent / f"{secrets.token_hex(4)}.log", time.monotonic() + 60
        command = self.command(words, environment, user)
        with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
            try:
                while (health := subprocess.run(self.command(check, environment), capture_output=True)).returncode:
                    if process.poll() is not None or time.monotonic() > deadline:
                        sys.exit(f"{log.read_text()[-2000:]}\nNever healthy: {health.stdout.decode()}")
                    time.sleep(0.5)
                yield log
            finally:
                process.terminate()

    def serving(self, environment: dict[str, str]):
        words = self.commands["ENTRYPOINT"] + self.commands["CMD"]
        return self.running(words, self.commands["HEALTHCHECK"], environment)


def quietly(command: list[str]) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout[-2000:] + done.stderr[-2000:])
    return done.stdout


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def post(environment: dict[str, str], path: str, key: str, **body: object) -> tuple[int, bytes]:
    with closing(HTTPConnection("127.0.0.1", int(environment["SINGLEWORLD_PORT"]))) as connection:
        connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {key}"} if key else {})
        reply = connection.getresponse()
        return reply.status, reply.read()


def check_alone(image: Image) -> None:
    environment = {"SINGLEWORLD_PORT": free_port()}
    create = [*image.commands["ENTRYPOINT"], "keys", "create", "one", "--role", "admin", "--init"]
    key = quietly(image.command(create, environment)).strip()
    with image.serving(environment):
        for nodes in (3, 100):  # laid out in the worker, and in a child
            names = [f"X{number}" for number in range(nodes)]
            status, svg = post(environment, "/v1/graph", key, graph=" -> ".join(names), format="svg")
            assert status == 200, svg
            assert {"".join(text.itertext()) for text in ElementTree.fromstring(svg).iterfind(".//{*}text")} == {*names}
        graph = "A [exposure]; Y [outcome]; A -> Y"
        status, word = post(environment, "/v1/target-trial", key, graph=graph, format="docx")
        assert status == 200, word
        assert b"word/media/image1.png" in word  # without a font, the figure is left out
    print("Alone, on SQLite, it is healthy, draws SVG and writes Word.")


def check_compose(image: Image, given_password: str) -> None:
    """Two starts on new volumes. The second is given no password."""
    image.build_step("rm -rf /data/* /secrets /var/lib/postgresql/data && mkdir /secrets")
    ports = {"SINGLEWORLD_PORT": free_port(), "PGPORT": free_port()}
    keys = []
    for password in (given_password, ""):
        text = re.sub(r"\$\{\w+:-\}", "''", (PROJECT / "docker-compose.yml").read_text()).replace("$$", "$")
        service, database = (yaml.safe_load(text)["services"][name] for name in ("singleworld", "database"))
        environment = service["environment"] | ports
        own = {"POSTGRES_PASSWORD": password, "PGDATA": "/var/lib/postgresql/data", "PATH": "/opt:/usr/bin:/bin"}
        ready = database["healthcheck"]["test"][1:]
        with (
            image.running(database["command"], ready, database["environment"] | ports | own, "0") as database_log,
            image.serving(environment) as log,
        ):
            key_file, password_file = image.path(environment["FIRST_KEY_FILE"]), image.path("/secrets/password")
            keys.append(key := key_file.read_text().strip())
            assert post(environment, "/v1/models", "", name="m", graph="A -> Y")[0] == 401
            assert post(environment, "/v1/models", key, name=f"m{len(keys)}", graph="A -> Y")[0] == 201
            listed = quietly(image.command([*image.commands["ENTRYPOINT"], "keys", "list"], environment))
            assert (len(listed.splitlines()), key) == (1, keys[0])
        kept, logs = password_file.read_text(), log.read_text() + database_log.read_text()
        assert kept == given_password if given_password else len(kept) == 48
        assert (environment["FIRST_KEY_FILE"] in logs, key in logs, kept in logs) == (True, False, False)
        assert {file.stat().st_mode & 0o777 for file in (key_file, *password_file.parent.iterdir())} == {0o600}
    print(f"As composed, with {'a given' if given_password else 'no'} password, it is closed and keeps its one key.")


def add_postgres(image: Image) -> None:
    image.build_step(
        "mkdir -p /etc/postgresql-common"
        " && echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.conf"
        " && apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends"
        " -o Dpkg::Options::=--force-confold postgresql"
        " && echo '127.0.0.1 localhost database' > /etc/hosts"
    )
    image.path("/opt/docker-entrypoint.sh").write_text(POSTGRES_ENTRYPOINT)
    image.path("/opt/docker-entrypoint.sh").chmod(0o755)


if __name__ == "__main__":
    if os.geteuid() or not shutil.which("debootstrap"):
        sys.exit("This check needs root, and debootstrap on PATH.")
    os.umask(0o022)
    with tempfile.TemporaryDirectory() as scratch:
        image = Image(Path(scratch, "root"), Path(sys.argv[1] if sys.argv[1:] else PROJECT / "Dockerfile").read_text())
        check_alone(image)
        add_postgres(image)
        check_compose(image, "")
        check_compose(image, f"a:b\\c $d'{secrets.token_hex(8)}")
