"""What a release stored opens whole in this one. Files in `released/` are never changed; a release adds its own."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import unsealed

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
KEY = {"Authorization": "Bearer sw_for-tests-only"}


def check_whole(client, export, headers=None, imports=0):
    model = f"/v1/models/{export['model']['name']}"
    reexported = client.get(f"{model}/export", headers=headers).json
    assert [it["head"] for it in reexported.pop("imports", [])] == [export["head"]] * imports
    assert unsealed(reexported) == export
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
    check_whole(client, json.loads(export), imports=1)
    (record,) = client.get("/v1/models").json["items"][0]["imports"]
    assert [it for it in record["findings"] if it["code"] != "time-in-future"] == []  # this clock may be the slow one


@pytest.fixture(params=["database", "export"])
def now_refused(request, make_client, tmp_path):
    """Release 0.1.0 stored names in two cases, a failing claim dropped unaccepted, and a search that was not frozen."""
    folder = Path(__file__).parent / "released" / "0.1.0-now-refused"
    if request.param == "database":
        shutil.copyfile(folder / "database.sqlite", tmp_path / "singleworld.db")
    client = make_client()
    client.environ_base["HTTP_AUTHORIZATION"] = KEY["Authorization"]
    if request.param == "export":
        client.post("/v1/models", json={"name": "Visits", "graph": "A -> Y"})
        client.post("/v1/models/import", data=(folder / "export.json").read_bytes())
    return client


def test_stored_names_that_differ_only_in_case_still_work(now_refused):
    assert [now_refused.get(f"/v1/models/{name}").json["latest"] for name in ("visits", "Visits")] == [2, 1]
    assert now_refused.put("/v1/models/visits/aliases/Prereg", json={"version": 2}).status_code == 200
    versions = [now_refused.get(f"/v1/models/visits/versions/{it}").json for it in ("prereg", "Prereg", "Latest")]
    assert [it["version"] for it in versions] == [1, 2, 1]


def test_a_claim_that_was_dropped_in_an_earlier_release_is_not_green(now_refused):
    model = now_refused.get("/v1/models/visits").json
    assert (model["claims_hold"], model["dropped_claims"]) == (False, ["crude"])


def test_renaming_a_claim_whose_search_was_not_frozen_does_not_drop_it(now_refused):
    latest = now_refused.get("/v1/models/visits/versions/2").json
    claims = [claim | {"name": "renamed"} if claim["name"] == "plan" else claim for claim in latest["claims"]]
    body = {"graph": latest["graph"], "claims": claims, "accept_broken": "plan"}
    assert now_refused.post("/v1/models/visits/versions", json=body).status_code == 201
    assert now_refused.get("/v1/models/visits").json["dropped_claims"] == ["crude"]
    assert now_refused.get("/v1/models/visits/verify").json["intact"]


def test_a_search_that_an_earlier_release_did_not_freeze_is_frozen_as_it_stood(now_refused):
    def add(*edges):
        graph = now_refused.get("/v1/models/visits/versions/2").json["graph"]
        graph |= {"nodes": [*graph["nodes"], "Frailty"], "edges": [*graph["edges"], *edges]}
        return now_refused.post("/v1/models/visits/versions", json={"graph": graph}).json

    assert [it["name"] for it in add(["Frailty", "A2"], ["Frailty", "Y"])["broken"]] == ["plan"]
    assert add(["Frailty", "Y"])["claims"][1]["query"]["covariates"] == [[], ["L"]]
    assert now_refused.get("/v1/models/visits/verify").json["intact"]
