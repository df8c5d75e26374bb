"""An export moves whole, and a damaged one is refused."""

import copy
import hashlib
import io
import json
import re
import subprocess
import sys

import pytest
import rfc8785

from singleworld.cli import main
from tests.api.histories import MODEL, rehashed, tamper
from tests.helpers import RECEIPT, ROOT, unsealed


@pytest.mark.both_databases
def test_a_history_moves_whole_between_servers(call, start_server, tmp_path, capsys):
    export = call("GET", f"{MODEL}/export")
    other = start_server(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    model = other.call("POST", "/v1/models/import", export.data).json
    trace = {"imports": model["imports"]}
    assert (model, len(model["imports"])) == (call("GET", MODEL).json | RECEIPT | trace, 1)
    assert unsealed(other.call("GET", f"{MODEL}/export").json) == unsealed(export.json) | trace
    assert other.call("POST", "/v1/models/import", export.data).json["code"] == "name-taken"
    assert other.call("POST", f"{MODEL}/versions", {"graph": "A -> Y"}).status == 201
    assert other.call("GET", f"{MODEL}/verify?head={export.json['head']}").json["intact"]
    (path := tmp_path / "study.json").write_text(json.dumps(export.json, indent=1), "utf-16")
    assert (main(["verify", str(path)]), main(["verify", str(path), "--head", "0" * 64])) == (0, 1)
    assert export.json["head"] in capsys.readouterr().out


def damaged(value):
    """The value with each one of its parts changed or removed."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            for inner in damaged(value[key]):
                (changed := copy.copy(value))[key] = inner
                yield changed
            (shorter := copy.copy(value)).pop(key)
            yield shorter
    else:
        yield {bool: lambda: not value, str: lambda: value + "x", type(None): lambda: "x"}.get(type(value), lambda: 9)()


def test_any_damage_to_an_export_is_refused_and_stores_nothing(call, make_client, tmp_path):
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    for export in damaged(call("GET", f"{MODEL}/export").json):
        assert other.post("/v1/models/import", json=export).status_code == 422
    assert other.get(MODEL).status_code == 404


def test_a_rehashed_chain_that_moves_a_locked_alias_is_refused(call, make_client, tmp_path):
    export = call("GET", f"{MODEL}/export").json
    event = export["events"][-1] | {"sequence": 8, "previous": export["head"]}
    event["payload"] = event["payload"] | {"version": 2}
    del event["hash"]
    export["head"] = event["hash"] = hashlib.sha256(rfc8785.dumps(event)).hexdigest()
    export["events"].append(event)
    export["aliases"]["preregistered"]["version"] = 2
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    assert "locked alias" in other.post("/v1/models/import", json=export).json["detail"]


def with_second_version(export, **parts):
    export["versions"][1] |= parts
    export["events"][1]["payload"] |= parts
    return rehashed(export)


def test_a_rehashed_chain_that_the_service_would_not_have_written_is_refused(call, make_client, tmp_path):
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    exports = [call("GET", f"{MODEL}/export").json for _ in range(4)]
    (claim,) = exports[0]["versions"][1]["claims"]
    exports[3]["events"][5]["payload"]["sequence"] = exports[3]["reviews"][0]["sequence"] = 99
    deep = claim | {"query": {"adjust": json.loads("[" * 260 + "]" * 260)}}
    forged = {
        "without accepting": with_second_version(exports[0], accepted_broken=[]),
        "one name": with_second_version(exports[1], claims=[claim, claim]),
        "too deeply": with_second_version(exports[2], claims=[deep]),
        "no field `sequence`": rehashed(exports[3]),
    }
    for why, export in forged.items():
        assert why in other.post("/v1/models/import", data=export).json["detail"]


def with_unknown_key(value):
    """The value with one more key in each one of its objects."""
    if isinstance(value, dict):
        yield value | {"unknown": 1}
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            for inner in with_unknown_key(value[key]):
                (changed := copy.copy(value))[key] = inner
                yield changed


def test_an_unknown_key_in_an_export_is_never_passed_over(call, make_client, tmp_path):
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    for export in with_unknown_key(call("GET", f"{MODEL}/export").json):
        assert other.post("/v1/models/import", json=export).json["code"] == "damaged-history"


def test_text_that_a_database_cannot_hold_is_not_imported(call, make_client, tmp_path):
    other, export = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}"), call("GET", f"{MODEL}/export").json
    assert "U+0000" in other.post("/v1/models/import", data=with_second_version(export, message="\0")).json["detail"]


def test_an_imported_claim_that_cannot_be_asked_just_does_not_hold(call, make_client, tmp_path):
    other, export = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}"), call("GET", f"{MODEL}/export").json
    claim = export["versions"][1]["claims"][0] | {"query": {"selected": 5}}
    assert other.post("/v1/models/import", data=with_second_version(export, claims=[claim])).status_code == 201
    assert "gives no answer" in other.get(f"{MODEL}/versions/2/report").text
    assert other.post(f"{MODEL}/versions", json={"graph": "A -> Y"}).json["claims"][0]["holds"] is False


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_an_export_can_be_uploaded_as_a_file(call, make_client, tmp_path, encoding):
    other, export = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}"), call("GET", f"{MODEL}/export")

    def upload(**fields):
        file = io.BytesIO(export.text.encode(encoding)), "study.json"
        return other.post("/v1/models/import", data={"export": file, **fields}).json

    assert "no other field" in upload(name="renamed")["detail"]
    assert upload()["head"] == export.json["head"]


@pytest.mark.both_databases
@pytest.mark.parametrize("damage", ["substr(graph, 2)", "x'ff'"])
def test_the_export_of_a_damaged_graph_shows_the_damage(call, service, tmp_path, damage):
    tamper(service.database, f"UPDATE versions SET graph = {damage}")
    (path := tmp_path / "study.json").write_bytes(call("GET", f"{MODEL}/export").data)
    assert main(["verify", str(path)]) == 1


def test_the_outsiders_ten_lines_recompute_the_hashes(call, tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/reference/seals.md").read_text(), re.DOTALL)
    export = call("GET", f"{MODEL}/export").text

    def run(text):
        (path := tmp_path / "export.json").write_text(text, "utf-8")
        return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)

    assert len([line for line in script.splitlines() if line]) <= 10
    assert run(export).stdout.strip() == json.loads(export)["head"]
    assert all(run(export.replace(*edit)).returncode for edit in [('"object"', '"approve"'), ('"id":"Â"', '"id":"B"')])
