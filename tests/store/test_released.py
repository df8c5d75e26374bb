"""What a release stored opens whole in this one. Files in `released/` are never changed; a release adds its own."""

import json
import shutil
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
KEY = {"Authorization": "Bearer sw_for-tests-only"}


def check_whole(client, export, headers=None):
    model = f"/v1/models/{export['model']['name']}"
    reexported = client.get(f"{model}/export", headers=headers).json
    assert reexported | {"format_version": export["format_version"]} == export
    assert client.get(f"{model}/verify?head={export['head']}", headers=headers).json["intact"]
    for version in export["versions"]:
        path = f"{model}/versions/{version['version']}"
        assert client.get(f"{path}/graph", headers=headers).json["graph"] == version["graph"]
        assert client.get(f"{path}/report", headers=headers).status_code == 200
    latest = export["versions"][-1]
    same = client.post(f"{model}/dry-run", json={"graph": latest["graph"], "claims": latest["claims"]}, headers=headers)
    assert not same.json["changed"]
    assert [claim["holds"] for claim in same.json["claims"]] == [claim["holds"] for claim in latest["claims"]]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_opens_whole(release, make_client, tmp_path):
    shutil.copyfile(release / "database.sqlite", tmp_path / "singleworld.db")
    client = make_client()
    assert client.get("/v1/models").status_code == 401
    check_whole(client, json.loads((release / "export.json").read_bytes()), KEY)


@pytest.mark.both_databases
@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_export_imports_whole(release, client):
    export = (release / "export.json").read_bytes()
    assert client.post("/v1/models/import", data=export).status_code == 201
    check_whole(client, json.loads(export))
