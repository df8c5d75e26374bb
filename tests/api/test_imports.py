"""An import believes neither the times nor the verdicts of its file, and leaves a record."""

import hashlib
import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from singleworld.cli import main
from singleworld.core import budget
from singleworld.versioning import checking, rechecking, times
from tests.api.histories import MODEL, rehashed, tamper

CLAIM = {"name": "primary", "question": "admissibility", "query": {"treatments": "A", "outcomes": "Y"}}
SOUND, CONFOUNDED = "A -> Y", "A -> Y; A <-> Y"


@pytest.fixture
def exported(make_client, tmp_path):
    def exported(*graphs):
        source = make_client(database_url=f"sqlite:///{tmp_path / 'source.db'}")
        source.post("/v1/models", json={"name": "study", "graph": graphs[0], "claims": [CLAIM], "author": "ana"})
        for number, graph in enumerate(graphs[1:], start=1):
            body = {"graph": graph, "parent": number, "message": str(number), "accept_broken": "primary"}
            assert source.post(f"{MODEL}/versions", json=body).status_code == 201
        return source.get(f"{MODEL}/export").json

    return exported


def with_verdicts(export, holds):
    for version, event in zip(export["versions"], export["events"], strict=True):
        version["claims"][0]["holds"] = event["payload"]["claims"][0]["holds"] = holds
    export["model"]["claims_hold"] = holds
    return rehashed(export)


def dated(export, *stamps):
    for version, event, at in zip(export["versions"], export["events"], stamps, strict=True):
        version["created_at"] = event["at"] = at
    export["model"]["created_at"] = stamps[0]
    return rehashed(export)


def in_minutes(minutes):
    return (datetime.now(UTC) + timedelta(minutes=minutes)).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def findings(client, file):
    reply = client.post("/v1/models/import", data=file)
    assert reply.status_code == 201, reply.json
    assert client.get(f"{MODEL}/verify").json["intact"]
    return [(it["code"], it["first"], it["last"]) for it in reply.json["imports"][-1]["findings"]]


def verdicts(client):
    return [it["claims"][0]["holds"] for it in client.get(f"{MODEL}/versions").json["items"]]


@pytest.mark.both_databases
def test_a_false_claim_is_never_shown_as_holding(client, exported):
    file = with_verdicts(exported(CONFOUNDED, CONFOUNDED), True)
    assert findings(client, file) == [("claim-fails", 1, 2)]
    model = client.get(MODEL).json
    assert (model["claims_hold"], model["head"]) == (False, json.loads(file)["head"])
    assert [len(client.get(f"/v1/models?broken={it}").json["items"]) for it in ("true", "false")] == [1, 0]
    assert verdicts(client) == [False, False]
    assert client.get(f"{MODEL}/versions/2").json["claims"][0]["holds"] is False
    assert [it["findings"][0]["claim"] for it in client.get(f"{MODEL}/history").json["items"]] == ["primary"] * 2
    for page in ("/models", "/models/study", "/models/study?to=1"):
        assert not re.search(r"✓ (holds|\d+ claim)", client.get(page).text), page
    report = client.get(f"{MODEL}/versions/2/report").text
    assert all(it in report for it in ("`primary`: does not hold", "holding: 0 of 1", "## Imports"))


def test_a_later_version_can_mend_an_overruled_claim(client, exported):
    findings(client, with_verdicts(exported(CONFOUNDED), True))
    assert client.post(f"{MODEL}/versions", json={"graph": SOUND}).status_code == 201
    assert (verdicts(client), client.get(MODEL).json["claims_hold"]) == ([False, True], True)
    assert [it["name"] for it in client.get(f"{MODEL}/diff").json["claims"]["flipped"]] == ["primary"]
    assert client.get(f"{MODEL}/verify").json["intact"]


def test_only_the_false_versions_are_overruled_and_a_repeated_graph_is_asked_once(client, exported, monkeypatch):
    file, asked = with_verdicts(exported(CONFOUNDED, SOUND, CONFOUNDED, CONFOUNDED, SOUND), True), []
    ask = checking.claim_holds
    monkeypatch.setattr(checking, "claim_holds", lambda *given: asked.append(given) or ask(*given))
    assert findings(client, file) == [("claim-fails", 3, 4), ("claim-fails", 1, 1)]
    assert (verdicts(client), len(asked)) == ([False, True, False, False, True], 2)
    assert client.get(MODEL).json["claims_hold"]


def test_a_claim_given_as_failing_that_holds_is_only_a_finding(client, exported):
    assert findings(client, with_verdicts(exported(SOUND), False)) == [("claim-holds", 1, 1)]
    assert verdicts(client) == [False]


@pytest.mark.parametrize("answered", [0, 1])
def test_what_there_was_no_time_to_ask_is_named_and_not_taken_to_hold(client, exported, monkeypatch, answered):
    file, asked = json.dumps(exported(SOUND, f"{SOUND}; K", f"{SOUND}; L")), []
    ask, clock = checking.claim_holds, budget.monotonic

    def slow(*given):
        asked.append(given)
        budget.check_time()
        return ask(*given)

    monkeypatch.setattr(checking, "claim_holds", slow)
    monkeypatch.setattr(budget, "monotonic", lambda: clock() + 200 * (len(asked) > answered))  # of 300 seconds
    assert findings(client, file) == [("claim-not-asked", 1, 3 - answered)]
    assert verdicts(client) == [False, False, bool(answered)]
    assert "1 of 1 claim not confirmed" in client.get("/models/study").text
    assert "`primary`: not confirmed" in client.get(f"{MODEL}/versions/1/report").text


def test_findings_are_limited_without_letting_a_false_claim_through(client, exported, monkeypatch):
    monkeypatch.setattr(rechecking, "_MOST_FINDINGS", 1)
    file = with_verdicts(exported(CONFOUNDED, SOUND, CONFOUNDED), True)
    assert findings(client, file) == [("claim-fails", 3, 3), ("claim-not-asked", 1, 2)]
    assert verdicts(client) == [False] * 3


@pytest.mark.parametrize(
    ("minutes", "expected"),
    [
        ((-9, -12, 4), []),
        ((-9, -70, -60), [("time-steps-back", 2, 3)]),
        ((-9, -13, -17), [("time-steps-back", 3, 3)]),
        ((-9, 6, 7), [("time-in-future", 2, 3)]),
        ((-9, 600, -8), [("time-in-future", 2, 2), ("time-steps-back", 3, 3)]),
    ],
)
def test_odd_times_are_findings_and_skew_is_not(client, exported, minutes, expected):
    assert findings(client, dated(exported(SOUND, SOUND, SOUND), *map(in_minutes, minutes))) == expected


def test_the_first_moment_at_which_any_code_existed_is_not_too_early():
    check = times.TimeCheck("2027-06-01T00:00:00Z")
    check.follow(1, "2027-01-02T03:02:34Z")  # the first commit
    assert check.findings() == []


def test_a_history_cannot_be_older_than_the_software():
    for now, expected in [("2027-06-01T00:00:00Z", ["time-too-early"]), ("2020-01-01T00:00:00Z", [])]:
        check = times.TimeCheck(now)
        check.follow(1, "2019-03-01T09:00:00.000000Z")
        assert [it.code for it in check.findings()] == expected


@pytest.mark.parametrize("at", ["", "yesterday", "2027-02-30T00:00:00Z", "2027-01-02T03:00:00+01:00", "2027-01-02"])
def test_a_malformed_time_is_refused(client, exported, at):
    assert "is not a time" in client.post("/v1/models/import", data=dated(exported(SOUND), at)).json["detail"]
    assert client.get(MODEL).status_code == 404


@pytest.mark.parametrize("forged", [{"authenticated": True}, {"findings": []}])
def test_a_file_cannot_vouch_for_its_own_events(client, exported, forged):
    export = exported(SOUND)
    export["events"][0] |= forged
    assert client.post("/v1/models/import", data=rehashed(export)).json["code"] == "damaged-history"


@pytest.mark.both_databases
def test_the_record_says_who_and_what_and_travels_on(client, service, exported, make_client, tmp_path):
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {service.keys.create('root', 'admin')}"
    file = with_verdicts(exported(CONFOUNDED), True)
    findings(client, file)
    (record,) = client.get(MODEL).json["imports"]
    expected = ["root", hashlib.sha256(file.encode()).hexdigest(), json.loads(file)["head"], 1]
    assert [record[key] for key in ("author", "file_digest", "head", "events")] == expected
    assert in_minutes(-10) < record["at"] <= in_minutes(0)
    assert client.get(f"{MODEL}/verify").json["imports"] == [record]
    assert record["file_digest"] in client.get("/models/study").text
    third = make_client(database_url=f"sqlite:///{tmp_path / 'third.db'}")
    assert findings(third, client.get(f"{MODEL}/export").data) == [("claim-fails", 1, 1)]
    assert third.get(MODEL).json["imports"][:-1] == [record]
    assert "according to the file: imported by root (name not verified)" in third.get(f"{MODEL}/versions/1/report").text


def test_an_earlier_imports_clean_record_is_not_believed(client, exported):
    export = json.loads(with_verdicts(exported(CONFOUNDED), True))
    record = {"author": "root", "at": in_minutes(0), "file_digest": "", "events": 1, "engine": "", "findings": []}
    foreign = export | {"imports": [record | {"head": "0" * 64}]}
    assert "another history" in client.post("/v1/models/import", json=foreign).json["detail"]
    export["imports"] = [record | {"head": export["head"]}]
    assert findings(client, json.dumps(export)) == [("claim-fails", 1, 1)]


@pytest.mark.both_databases
@pytest.mark.parametrize("edit", ["'[]'", "replace(imports, 'claim-fails', 'claim-holds')"])
def test_whoever_edits_the_database_cannot_undo_the_record(client, service, exported, monkeypatch, edit):
    findings(client, with_verdicts(exported(CONFOUNDED), True))
    tamper(service.database, f"UPDATE models SET imports = {edit}, latest_claims_hold = true")
    client.post(f"{MODEL}/versions/1/reviews", json={"verdict": "approve"})  # a later seal does not launder it
    assert "record of the model's imports" in client.get(f"{MODEL}/verify").json["fault"]["message"]
    monkeypatch.setattr("singleworld.application.histories._VERIFIED_UNASKED", 0)
    assert "DAMAGED" in client.get(f"{MODEL}/versions/1/report").text


def test_the_command_warns_of_a_false_claim(exported, tmp_path, capsys):
    (path := tmp_path / "study.json").write_text(with_verdicts(exported(CONFOUNDED), True))
    assert main(["verify", str(path)]) == 0
    assert "`primary` as holding in version 1, but asked again it does not hold" in capsys.readouterr().out
