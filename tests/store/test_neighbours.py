"""A database that another application uses too, or that release 0.1.0 used."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, exc, inspect

from singleworld.core.problems import Problem
from singleworld.store import tables
from singleworld.store.database import Database
from singleworld.store.keys import Keys
from singleworld.store.migrating import require_ours
from singleworld.versioning.keyring import Keyring
from tests.helpers import ROOT, refusal


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


def execute(database, *statements):
    with database.writing() as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        return results[-1].scalars().all() if results[-1].returns_rows else None


def table_names(database):
    with database.reading() as connection:
        return {*inspect(connection).get_table_names()}


def foreign_revision(revision):
    return "CREATE TABLE alembic_version (version_num TEXT)", f"INSERT INTO alembic_version VALUES ('{revision}')"


def upgrade_as_first_release(database, monkeypatch):
    """Its migrations are our first two, with Alembic's default table."""
    config = Config()
    config.set_main_option("script_location", str(ROOT / "migrations"))
    with monkeypatch.context() as patch, database.writing() as connection:
        patch.setattr(tables, "VERSION_TABLE", "alembic_version")
        config.attributes["connection"] = connection
        command.upgrade(config, "0002")


@pytest.mark.both_databases
@pytest.mark.parametrize("revision", ["0002", "a1b2c3"])
def test_the_revision_of_another_application_is_left_alone(database, make_client, revision):
    execute(database, *foreign_revision(revision))
    assert "no singleworld database" in refusal("invalid-request", require_ours, database).detail
    assert make_client().post("/v1/models", json={"name": "m", "graph": "A"}).status_code == 201
    assert make_client().get("/v1/models/m/verify").json["intact"]
    assert execute(database, "SELECT version_num FROM alembic_version") == [revision]


@pytest.mark.both_databases
def test_a_database_of_the_first_release_is_taken_over_and_closed_to_it(database, monkeypatch):
    upgrade_as_first_release(database, monkeypatch)
    execute(database, "INSERT INTO keys VALUES ('kept', 'hash', 'admin', 'then', NULL)")
    database.migrate()
    with pytest.raises((exc.DBAPIError, Problem)):
        upgrade_as_first_release(database, monkeypatch)
    assert table_names(database) == {*tables.metadata.tables, tables.VERSION_TABLE}
    assert execute(database, "SELECT name FROM keys") == ["kept"]


def fill_as_first_release(database, file):
    """Returns that release's tables."""
    first = MetaData()
    with closing(Database(f"sqlite:///{file}")) as source, source.reading() as old, database.writing() as new:
        first.reflect(old, only=["models", "versions", "events", "aliases", "reviews"])
        for table in first.sorted_tables:
            for row in old.execute(table.select()).mappings():
                new.execute(table.insert(), dict(row))
    return first.tables


@pytest.mark.both_databases
@pytest.mark.parametrize("release", ["0.1.0", "0.1.0-now-refused"])
def test_an_upgrade_fills_in_the_histories_and_stops_a_server_of_the_first_release(
    database, monkeypatch, make_client, tmp_path, release
):
    folder = ROOT / "tests/store/released" / release
    upgrade_as_first_release(database, monkeypatch)
    first = fill_as_first_release(database, shutil.copyfile(folder / "database.sqlite", tmp_path / "source.db"))
    upgraded, imported = make_client(), make_client(database_url=f"sqlite:///{tmp_path / 'imported.db'}")
    model = imported.post("/v1/models/import", data=(folder / "export.json").read_bytes()).json
    provenances = [f"/versions/{number + 1}/provenance" for number in range(model["latest"])]
    for path in [f"/v1/models/{model['name']}{rest}" for rest in ("", "/verify", "/diff", *provenances)]:
        arrival = {"imports": None, "signing": None}  # these say how the history came
        untraced = [client.get(path).json | arrival for client in (upgraded, imported)]
        assert (upgraded.get(path).status_code, untraced[0]) == (200, untraced[1])
    with pytest.raises(Problem), database.reading() as connection:  # each of its writes reads or adds such a row
        connection.execute(first["models"].select())


@pytest.mark.both_databases
def test_an_upgrade_puts_models_in_default_and_leaves_keys_their_rights(database, monkeypatch, make_client, tmp_path):
    folder = ROOT / "tests/store/released/0.1.0"
    upgrade_as_first_release(database, monkeypatch)
    fill_as_first_release(database, shutil.copyfile(folder / "database.sqlite", tmp_path / "source.db"))
    hashed, export = hashlib.sha256(b"sw_old").hexdigest(), json.loads((folder / "export.json").read_bytes())
    execute(
        database, f"INSERT INTO keys VALUES ('kept', '{hashed}', 'admin', '2', NULL), ('gone', '', 'reader', '1', '3')"
    )
    client, model = make_client(), f"/v1/models/{export['model']['name']}"
    client.environ_base["HTTP_AUTHORIZATION"] = "Bearer sw_old"
    assert client.get("/v1/projects").json["items"] == [{"name": "default", "role": "admin"}]
    events = client.get(f"{model}/history?project=default").json["items"]
    assert [it["hash"] for it in events] == [it["hash"] for it in export["events"]]
    assert client.get(f"{model}?project=new").status_code == 404
    assert client.post("/v1/models?project=new", json={"name": "m", "graph": "A"}).json["author"] == "kept"
    client.delete("/v1/keys/kept")
    assert [(it.key, it.action, it.author) for it in Keys(database, Keyring(tmp_path / "unused")).changes()] == [
        ("gone", "created", None),
        ("kept", "created", None),
        ("gone", "revoked", None),
        ("kept", "revoked", "kept"),
    ]


@pytest.mark.both_databases
def test_a_clash_of_names_is_explained_and_changes_nothing(database):
    execute(database, *foreign_revision("0002"), "CREATE TABLE events (id INT)", "CREATE VIEW models AS SELECT 1 AS id")
    assert "holds `events` and `models`" in refusal("invalid-request", database.migrate).detail
    assert table_names(database) == {"alembic_version", "events"}


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_schema_of_our_own_avoids_a_clash(database, database_url, make_client):
    execute(database, "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NEW; END'")
    assert "`refuse_change`" in refusal("invalid-request", database.migrate).detail
    execute(database, "CREATE TABLE models (id INT)", "CREATE SCHEMA own")
    client = make_client(database_url=f"{database_url}?options=-csearch_path%3Down")
    assert client.post("/v1/models", json={"name": "m", "graph": "A"}).status_code == 201
    assert execute(database, "DROP SCHEMA own CASCADE", "SELECT id FROM models") == []


def test_a_refused_file_is_not_touched(database):
    with closing(sqlite3.connect(database.file)) as other:
        other.execute("CREATE TABLE notes (id INT)")
    before = database.file.read_bytes()
    refusal("invalid-request", require_ours, database)
    assert database.file.read_bytes() == before
