"""The life of the signing key: made, shared, rotated, lost."""

import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from singleworld.application.service import Service
from singleworld.cli import main
from singleworld.core.problems import Problem
from singleworld.core.settings import Settings
from singleworld.server import build_app
from singleworld.store.seals import Seals
from tests.helpers import ROOT

MODEL = "/v1/models/study"


@pytest.fixture
def signing(database_url, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("SINGLEWORLD_DATABASE_URL", database_url)
    monkeypatch.chdir(tmp_path)

    def run(*words):
        status = main(["signing", *map(str, words)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def receipt(client):
    return client.post("/v1/models", json={"name": "study", "graph": "A -> Y"}).json["receipt"]


def review(client):
    return client.post(f"{MODEL}/versions/1/reviews", json={"verdict": "approve"})


@pytest.mark.both_databases
def test_starts_at_one_moment_agree_on_one_key_that_only_its_owner_reads(database_url, tmp_path):
    def start(_):
        service = Service(Settings(database_url=database_url, signing_key_file=str(file)))
        with closing(service.database):
            return service.prepare(), service.keyring.key_id, service.keyring.secret("a")

    (file := tmp_path / "keys" / "key").parent.mkdir()
    with ThreadPoolExecutor(6) as pool:
        ((warning, _, _),) = set(pool.map(start, range(6)))
    assert (warning, stat.S_IMODE(file.stat().st_mode), [*file.parent.iterdir()]) == (None, 0o600, [file])


def test_a_first_start_that_fails_does_not_use_up_the_adoption(make_service, tmp_path, monkeypatch):
    (tmp_path / "singleworld.db").write_bytes((ROOT / "tests/store/released/0.1.0/database.sqlite").read_bytes())
    with monkeypatch.context() as patch:
        patch.setattr(Seals, "seal_adopted", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            make_service()
    assert make_service().project("default").histories.verify("study").intact


@pytest.mark.both_databases
def test_a_rotation_needs_no_restart_and_keeps_old_seals_receipts_and_secrets(client, service, receipt, signing):
    secret, old = service.keyring.secret("a"), json.loads(service.keyring.file.read_text())["private_key"]
    assert signing("rotate")[0] == 0
    assert review(client).json["receipt"].split(".")[0] != receipt.split(".")[0]
    keys = client.get("/v1/signing-keys").json["keys"]
    assert ([key["x"] == old["x"] for key in keys], old["d"] in service.keyring.file.read_text()) == (
        [False, True],
        False,
    )
    assert client.get(f"{MODEL}/verify?receipt={receipt}").json["intact"]
    assert secret == service.keyring.secret("a") != service.keyring.secret("b")


@pytest.mark.both_databases
@pytest.mark.usefixtures("receipt")
def test_a_replica_with_another_key_says_so_and_stores_nothing_until_it_gets_the_right_one(
    service, make_service, tmp_path
):
    (tmp_path / "elsewhere").mkdir()
    stranger = make_service(signing_key_file=str(file := tmp_path / "elsewhere" / "key"))
    client = build_app(stranger).test_client()
    assert "SINGLEWORLD_SIGNING_KEY_FILE" in stranger.prepare()
    refused = [review(client), client.delete(MODEL), client.post("/v1/models", json={"name": "new", "graph": "A"})]
    assert {(reply.status_code, reply.json["code"]) for reply in refused} == {(503, "signing-key")}
    assert {client.get(MODEL + path).status_code for path in ("", "/versions/1", "/history", "/export")} == {200}
    file.write_bytes(service.keyring.file.read_bytes())
    assert (review(client).status_code, client.get(f"{MODEL}/verify").json["intact"]) == (201, True)


@pytest.mark.both_databases
@pytest.mark.parametrize("way", ["trust", "adopt"])
def test_there_is_a_way_on_from_a_lost_key(client, service, make_client, receipt, signing, tmp_path, way):
    (saved := tmp_path / "saved.json").write_text(signing("keys")[1].splitlines()[0])
    service.keyring.file.unlink()
    assert signing("status")[0] == 2
    status, said = signing("init")
    assert (status, "No trusted seal: study" in said, signing("rotate")[0]) == (1, True, 2)
    assert signing(*(["trust", saved] if way == "trust" else ["adopt", "--model", "study"]))[0] == 0
    assert review(restarted := make_client()).status_code == 201
    assert restarted.get(f"{MODEL}/verify").json["signing"]["signed_from"] == (1 if way == "trust" else 2)
    assert restarted.get(f"{MODEL}/versions/1/graph").status_code == 200


@pytest.mark.usefixtures("receipt")
def test_a_backup_that_is_restored_under_a_new_name_finds_its_key(make_client, tmp_path):
    with closing(sqlite3.connect(tmp_path / "singleworld.db")) as live:
        live.execute("VACUUM INTO ?", [str(tmp_path / "restored.db")])
    restored = make_client(database_url=f"sqlite:///{tmp_path / 'restored.db'}")
    assert (review(restored).status_code, restored.get(f"{MODEL}/verify").json["signing"]["signed_from"]) == (201, 1)


@pytest.mark.parametrize(
    "content", ["", "{}", '{"private_key": {}, "public_keys": [], "secret": "", "may_adopt": false}']
)
def test_a_damaged_key_file_is_named_and_never_replaced(make_service, tmp_path, content):
    (file := tmp_path / "key").write_text(content)
    with pytest.raises(Problem, match="key cannot be read: It is damaged"):
        make_service(signing_key_file=str(file))
    assert file.read_text() == content


def test_a_key_file_that_cannot_be_made_is_explained(make_service, tmp_path):
    with pytest.raises(Problem, match="Set SINGLEWORLD_SIGNING_KEY_FILE"):
        make_service(signing_key_file=str(tmp_path / "missing" / "key"))
