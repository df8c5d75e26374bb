import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from singleworld.cli import main
from singleworld.store.rights import Caller

pytestmark = pytest.mark.both_databases


@pytest.fixture
def run(capsys, monkeypatch, database_url, tmp_path):
    monkeypatch.setenv("SINGLEWORLD_DATABASE_URL", database_url)
    monkeypatch.chdir(tmp_path)  # the server's folder, which has the signing key
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_key_is_printed_alone_and_once(run, make_service):
    status, key, _ = run("keys create pipeline --role editor --init")
    assert (status, bool(re.fullmatch(r"sw_[\w-]{43}\n", key))) == (0, True)
    assert make_service().keys.holder(key.strip()) == Caller("pipeline", "editor")
    assert re.fullmatch(r"pipeline  editor  created \S+  active  in all projects\n", run("keys list")[1])
    assert run("keys create other --role editor")[1] != key


def test_a_revoked_key_keeps_its_name_and_its_time(run, service):
    run("keys create pipeline --role reader")
    assert run("keys revoke pipeline")[0] == 0
    listing = run("keys list")[1]
    assert "revoked" in listing
    assert (run("keys revoke pipeline")[0], run("keys list")[1]) == (0, listing)
    status, out, error = run("keys create pipeline --role reader")
    assert (status, out, "never reused" in error) == (2, "", True)


@pytest.mark.parametrize(
    ("line", "words"),
    [("create a/b --role admin", "cannot name"), ("create a --role owner", "`admin`"), ("revoke a", "No key")],
)
def test_a_mistake_changes_nothing(run, service, line, words):
    status, out, error = run(f"keys {line}")
    assert (status, out, words in error, run("keys list")[1]) == (2, "", True, "")


def test_a_file_that_is_no_database_is_refused(run, tmp_path, monkeypatch):
    monkeypatch.setenv("SINGLEWORLD_DATABASE_URL", f"sqlite:///{tmp_path / 'singleworld.db'}")
    (tmp_path / "singleworld.db").write_text("not a database" * 100)
    status, _, error = run("keys list")
    assert (status, "cannot be opened" in error) == (2, True)


def test_a_key_lets_the_server_listen_beyond_loopback(run, monkeypatch):
    addresses = []
    monkeypatch.setattr("singleworld.server._Server.run", lambda server: addresses.extend(server.cfg.bind))
    monkeypatch.setattr("singleworld.api.logs.capture_logging", lambda: None)  # it would outlast the test
    assert run("serve --host 0.0.0.0")[0] == 2
    run("keys create pipeline --role reader")
    assert (run("serve --host 0.0.0.0")[0], addresses) == (0, ["0.0.0.0:8000"])


@pytest.mark.parametrize("line", ["keys create a --role admin", "keys list", "keys revoke a", "backup copy"])
def test_a_command_in_the_wrong_place_is_refused_and_creates_nothing(run, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        status, out, error = run(line)
        assert (status, out, "no singleworld database" in error, [*tmp_path.iterdir()]) == (2, "", True, [])


def test_if_first_makes_only_the_first_key(run):
    line = "keys create first --role admin --init --if-first"
    assert run(line)[1].startswith("sw_")
    run("keys revoke first")
    assert run(line)[:2] == run(line.replace("create first", "create second"))[:2] == (0, "")
    assert len(run("keys list")[1].splitlines()) == 1


def test_of_simultaneous_first_keys_one_is_made(make_service):
    services, together = [make_service() for _ in range(6)], Barrier(6)

    def create(number):
        together.wait()
        return services[number].keys.create_first(f"key{number}", "admin")

    with ThreadPoolExecutor(6) as pool:
        made = [*filter(None, pool.map(create, range(6)))]
    assert (len(made), len(services[0].keys.all())) == (1, 1)


def test_a_keys_role_and_projects_are_set_changed_and_logged(run, make_service, monkeypatch):
    monkeypatch.setenv("LOGNAME", "operator")
    key = run("keys create k --role reader --project b --project a --init --if-first")[1].strip()
    keys = make_service().keys
    assert keys.holder(key) == Caller("k", None, {"a": "reader", "b": "reader"})
    assert run("keys list")[1].endswith("active  in a, b\n")
    assert [run(f"keys change {it}")[0] for it in ("k", "k --role owner", "other --role admin")] == [2, 2, 2]
    for change, holder in [
        ("--role editor", Caller("k", None, {"a": "editor", "b": "editor"})),
        ("--project c", Caller("k", None, {"c": "editor"})),
        ("--all-projects", Caller("k", "editor")),
    ]:
        assert (run(f"keys change k {change}")[0], keys.holder(key)) == (0, holder)
    assert [line.partition("  ")[2] for line in run("keys log")[1].splitlines()] == [
        "k created by operator via command: reader in a, b",
        "k changed by operator via command: editor in a, b",
        "k changed by operator via command: editor in c",
        "k changed by operator via command: editor in all projects",
    ]
