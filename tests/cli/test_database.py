"""Which database a command uses, and `singleworld backup`. Restoring is in `tests/store/test_faults.py`."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import make_url

from singleworld.cli import main
from tests.helpers import ROOT, free_port
from tests.tools import program

on_postgres = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


@pytest.fixture
def run(capsys, monkeypatch, database_url, tmp_path):
    def run(line, url=database_url):
        monkeypatch.setenv("SINGLEWORLD_DATABASE_URL", url)
        return main(line.split()), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize("url", ["sqlite:///here.db", "sqlite:///file:h%2565re.db?uri=true"])
def test_a_command_gives_the_whole_path(run, tmp_path, url):
    for line in ("keys create a --role admin --init", "keys list", "keys revoke a", "backup copy"):
        status, _, error = run(line, url)
        assert (status, error.splitlines()[0]) == (0, f"Database: {tmp_path.resolve() / 'here.db'}")


@pytest.mark.parametrize("url", ["me:secret@{}/db", "me@{}/db?password=secret", "me:a@secret@{}/db"])
def test_no_password_is_shown(run, url):
    status, _, error = run("keys list", "postgresql://" + url.format(f"127.0.0.1:{free_port()}"))
    assert (status, "secret" in error, "postgresql://me@127.0.0.1" in error or "%40" in error) == (2, False, True)


def test_the_database_and_its_backup_are_for_their_owner_alone(service, run, tmp_path):
    service.keys.create("a", "admin")
    assert run("backup copy")[0] == 0
    names = "singleworld.db", "singleworld.db-wal", "singleworld.db-shm", "singleworld.db.signing-key", "copy"
    assert {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == dict.fromkeys(names, 0o600)


@pytest.mark.both_databases
def test_a_backup_never_overwrites(service, run, tmp_path):
    (tmp_path / "copy").write_text("kept")
    status, _, error = run("backup copy")
    assert (status, "never overwrites" in error, (tmp_path / "copy").read_text()) == (2, True, "kept")


def test_a_backup_does_not_migrate(run, tmp_path):
    shutil.copyfile(ROOT / "tests/store/released/0.1.0/database.sqlite", tmp_path / "singleworld.db")
    assert run("backup copy")[0] == 0
    for name in ("singleworld.db", "copy"):
        with closing(sqlite3.connect(name)) as connection:
            assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0002",)]


def test_keys_are_managed_without_migrating_under_an_earlier_server(run, tmp_path):
    shutil.copyfile(ROOT / "tests/store/released/0.1.0/database.sqlite", tmp_path / "singleworld.db")
    assert [run(f"keys {it}")[0] for it in ("create new --role reader", "revoke new", "list")] == [0, 0, 0]
    for line in ("create limited --role reader --project a", "change new --role admin", "log"):
        status, out, error = run(f"keys {line}")
        assert (status, out, "run `singleworld serve`" in error) == (2, "", True)
    with closing(sqlite3.connect("singleworld.db")) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [("0002",)]


@pytest.mark.parametrize("command", ["keys list", "backup copy"])
def test_a_database_of_a_newer_release_is_refused(service, run, command):
    with service.database.writing() as connection:
        connection.exec_driver_sql("UPDATE singleworld_version SET version_num = '9999'")
    status, _, error = run(command)
    assert (status, "newer release" in error) == (2, True)


def test_a_damaged_database_leaves_no_backup(run, tmp_path):
    run("keys create a --role admin --init")
    with closing(sqlite3.connect("singleworld.db")) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'versions'").fetchone()
    with (tmp_path / "singleworld.db").open("rb+") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    status, _, error = run("backup copy")
    assert (status, "No backup" in error, [it.name for it in tmp_path.iterdir()]) == (2, True, ["singleworld.db"])


@on_postgres
def test_a_missing_pg_dump_is_explained(service, run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    status, _, error = run("backup copy")
    assert (status, "postgresql-client" in error, [*tmp_path.iterdir()]) == (2, True, [service.keyring.file])


@on_postgres
def test_pg_dump_gets_the_password_in_its_environment(service, run, monkeypatch, database_url, tmp_path):
    program("pg_dump", package="postgresql-client")
    calls, real, url = [], subprocess.run, make_url(database_url)
    url = url.set(password=url.password or "a s@cret")
    monkeypatch.setattr(subprocess, "run", lambda line, **how: calls.append((line, how["env"])) or real(line, **how))
    assert run("backup copy", url.render_as_string(hide_password=False))[0] == 0
    line, environment = calls[0]
    assert ("password=" in " ".join(line), environment["PGPASSWORD"]) == (False, url.password)
    assert (tmp_path / "copy").stat().st_mode & 0o777 == 0o600
