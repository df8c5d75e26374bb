"""Whoever edits the database alone cannot get a key that writes."""

import hashlib
import json

import pytest
from sqlalchemy import delete, insert, select, update

from singleworld.cli import main
from singleworld.core.problems import Problem
from singleworld.server import build_app
from singleworld.store.rights import Caller
from singleworld.store.tables import keys

pytestmark = pytest.mark.both_databases

MODEL = "/v1/models/study"
PLANTED = hashlib.sha256(b"planted").hexdigest()
WRITES, READS_ONLY = (200, 201), (200, 403)


@pytest.fixture
def run(database_url, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("SINGLEWORLD_DATABASE_URL", database_url)
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(line.split()), capsys.readouterr().out.strip())


@pytest.fixture
def ana(service, client):
    client.post("/v1/models", json={"name": "study", "graph": "A -> Y"})
    return service.keys.create("ana", "admin")


def call(service, key, method, path, **body):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return build_app(service).test_client().open(path, method=method, json=body or None, headers=headers)


def review(service, key):
    return call(service, key, "POST", f"{MODEL}/versions/1/reviews", verdict="approve")


def can(service, key):
    return call(service, key, "GET", MODEL).status_code, review(service, key).status_code


def edit(service, *statements):
    with service.database.writing() as connection:
        for statement in statements:
            connection.execute(statement)


def row_of(service, name):
    with service.database.reading() as connection:
        return dict(connection.execute(select(keys).where(keys.c.name == name)).mappings().one())


@pytest.mark.parametrize("binding", [None, "a.b.c", "copied"])
def test_a_planted_key_neither_writes_nor_manages_keys_even_after_a_restart(service, make_service, ana, binding):
    row = row_of(service, "ana") | {"name": "eve", "hash": PLANTED}
    edit(service, insert(keys).values(row if binding == "copied" else row | {"binding": binding}))
    service = make_service()
    assert "`eve`" in service.prepare()
    assert (can(service, "planted"), can(service, ana)) == (READS_ONLY, WRITES)
    for reply in (
        call(service, "planted", "POST", "/v1/keys", name="new", role="admin", projects=None),
        call(service, "planted", "DELETE", "/v1/keys/ana"),
        call(service, "planted", "DELETE", MODEL),
    ):
        assert (reply.status_code, "signing adopt --key" in reply.json["detail"]) == (403, True)


@pytest.mark.parametrize("change", [{"hash": PLANTED}, {"name": "boss"}, {"role": "admin"}, {"projects": None}])
def test_an_edited_row_only_reads_and_a_change_of_rights_does_not_vouch_for_it(service, ana, change):
    key = service.keys.create("bo", "editor", ["default"])
    assert can(service, key) == WRITES
    edit(service, update(keys).where(keys.c.name == "bo").values(change))
    assert can(service, "planted" if "hash" in change else key) == READS_ONLY
    service.keys.change(name := change.get("name", "bo"), "reader")
    with pytest.raises(Problem, match="not bound"):
        service.keys.change(name, "editor")


def test_rights_that_were_read_from_a_row_that_is_then_put_right_do_not_count(service, ana):
    with pytest.raises(Problem, match="not bound"):
        service.keys.require_bound(service.keys.create("bo", "editor"), Caller("ana", "admin"))


@pytest.mark.parametrize("line", ["keys revoke ana", "keys change ana --role reader"])
def test_an_earlier_row_that_is_put_back_only_reads(service, make_service, ana, run, line):
    saved = row_of(service, "ana")
    assert run(line)[0] == 0
    edit(service, update(keys).values(saved))
    assert can(service, ana) == can(make_service(), ana) == READS_ONLY


def test_without_the_key_file_a_key_is_revoked_for_good_and_only_a_reader_is_made(service, ana, run, monkeypatch):
    monkeypatch.setenv("SINGLEWORLD_SIGNING_KEY_FILE", "absent")
    assert (run("keys create bo --role editor"), run("keys revoke ana")[0]) == ((2, ""), 0)
    edit(service, update(keys).values(revoked_at=None))
    assert can(service, ana) == can(service, run("keys create bo --role reader")[1]) == READS_ONLY


def test_a_key_file_that_cannot_be_written_still_binds_and_revokes(service, ana, monkeypatch):
    def refuse(*_):
        raise PermissionError(30, "Read-only file system")

    monkeypatch.setattr(type(service.keyring), "_write", refuse)
    key = service.keys.create("bo", "editor")
    assert (service.prepare(), can(service, key)) == (None, WRITES)
    service.keys.revoke("bo")
    assert can(service, key) == (401, 401)


def test_emptying_the_table_does_not_open_the_service_to_writes(service, make_service, ana, run):
    edit(service, delete(keys))
    assert can(restarted := make_service(), None) == READS_ONLY
    assert "signing adopt --all" in review(restarted, None).json["detail"]
    assert (run("signing adopt --all")[0], can(restarted, None)) == (0, WRITES)


def test_a_rotation_and_a_change_keep_a_key_bound(service, ana, run):
    for line in ("signing rotate", "keys change ana --role reader", "keys change ana --role editor"):
        assert run(line)[0] == 0
    assert can(service, ana) == WRITES


@pytest.mark.parametrize("way_on", ["adopt --all", "trust public.json"])
def test_a_lost_signing_key_locks_nobody_out(service, make_service, ana, run, tmp_path, way_on):
    (tmp_path / "public.json").write_text(json.dumps(call(service, ana, "GET", "/v1/signing-keys").json))
    service.keyring.file.unlink()
    assert can(restarted := make_service(), ana) == (200, 503)
    assert (run(f"signing {way_on}")[0], can(restarted, ana)) == (0, WRITES)


def test_one_key_is_adopted_alone(service, ana, run):
    other = service.keys.create("bo", "editor")
    edit(service, update(keys).values(binding=None))
    status, said = run("signing adopt --key ana")
    assert (status, "ana, admin in all projects" in said, "only read: the key bo" in said) == (1, True, True)
    assert (can(service, ana), can(service, other), run("signing adopt --key ana")[0]) == (WRITES, READS_ONLY, 2)


@pytest.mark.parametrize("has_key_file", [False, True])
def test_a_key_from_before_the_first_start_writes(run, make_service, tmp_path, monkeypatch, has_key_file):
    file = str(tmp_path / "given")
    monkeypatch.setenv("SINGLEWORLD_SIGNING_KEY_FILE", file)
    if has_key_file:
        make_service(database_url=f"sqlite:///{tmp_path / 'other.db'}", signing_key_file=file)
    key = run("keys create first --role admin --init --if-first")[1]
    reply = call(make_service(signing_key_file=file), key, "POST", "/v1/models", name="study", graph="A")
    assert (reply.status_code, reply.json["authenticated"]) == (201, True)
