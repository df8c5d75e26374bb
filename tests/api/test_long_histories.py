"""What a long history must not slow, and what is kept so that it does not."""

import io
import json
import random
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from itertools import combinations

import pytest
from sqlalchemy import event

from singleworld.server import build_app
from singleworld.store import tables
from singleworld.versioning import export_audit
from tests.api.histories import CLAIM, MODEL, edits, tamper, unguarded, write_history
from tests.helpers import ROOT, unsealed

pytestmark = pytest.mark.both_databases

WHOLLY, PARTLY = "The history was verified when this was written", "it was not verified as a whole"


@pytest.fixture
def all_are_long(monkeypatch):
    monkeypatch.setattr("singleworld.application.histories._VERIFIED_UNASKED", 0)


def save(client, graph, **fields):
    reply = client.post(f"{MODEL}/versions", json={"graph": graph, "parent": client.get(MODEL).json["latest"]} | fields)
    assert reply.status_code in (200, 201), reply.json
    return reply.json


@pytest.mark.usefixtures("all_are_long")
def test_the_work_of_a_call_does_not_grow_with_the_history(make_service):
    service, work = make_service(), Counter()
    client = build_app(service).test_client()

    @event.listens_for(service.database.engine, "after_cursor_execute")
    def count(_connection, cursor, *_):
        work.update(statements=1, rows=max(cursor.rowcount, 0))  # only PostgreSQL tells how many rows it found

    @event.listens_for(service.database.engine, "checkout")
    def count_steps(connection, *_):
        if service.database.is_sqlite:  # its steps count the rows that a query passes over, too
            connection.set_progress_handler(lambda: work.update(steps=1), 1)

    def measured(length):
        while (latest := client.get(MODEL).json["latest"]) < length:
            save(client, ["A -> Y; K", "A -> Y; L"][latest // 2 % 2], message=f"Number {latest}")
            client.put(f"{MODEL}/aliases/draft", json={"version": latest})
            client.post(f"{MODEL}/versions/{latest}/reviews", json={"verdict": "approve"})
        reads = ["diff", "diff?from=1", "history?limit=5", f"versions?after={length - 5}"]
        reads += [f"versions/{it}/{part}" for it in (2, "latest") for part in ("report", "provenance", "reviews")]
        calls = [("GET", f"{MODEL}/{path}", None, 200) for path in reads] + [("GET", "/models/study", None, 200)]
        calls += [
            ("POST", f"{MODEL}/versions", {"graph": "A -> Y; K", "message": "Number 5"}, 409),
            ("POST", f"{MODEL}/versions", {"graph": "A -> Y; L", "message": f"Number {length - 6}"}, 409),
            ("POST", f"{MODEL}/versions", {"graph": "A -> Y; L", "message": f"New at {length}"}, 201),
            ("POST", f"{MODEL}/versions", {"graph": f"A -> Y; M{length}"}, 201),
        ]
        for method, path, body, status in calls:
            work.clear()
            assert client.open(path, method=method, json=body).status_code == status, (path, body)
            yield path, work.copy()

    write_history(client)
    for (path, short), (_, long) in zip([*measured(16)], [*measured(80)], strict=True):
        assert all(long[measure] <= short[measure] * 1.1 for measure in long), (path, short, long)


def test_provenance_is_that_of_a_pass_over_every_version(client, make_client, service, tmp_path):
    rng, pairs = random.Random(3), [*combinations("ABCDEFGHIJKL", 2)]
    edges, since, expected = set(pairs[::2]), {}, {}
    client.post("/v1/models", json={"name": "study", "graph": "A"})
    since["A"] = 1
    for number in range(2, 50):
        edges ^= set(rng.sample(pairs, rng.choice([0, 1, 1, 1, 2, 30])))
        save(client, {"edges": sorted(edges)}, message=str(number))
        expected[number] = since = {part: since.get(part, number) for edge in edges for part in (edge, *edge)}
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}")
    other.post("/v1/models/import", data=client.get(f"{MODEL}/export").data)
    for server in (client, other):
        assert server.get(f"{MODEL}/verify").json["intact"]
        for number, since in expected.items():
            found = server.get(f"{MODEL}/versions/{number}/provenance").json
            nodes = {it["id"]: it["introduced"] for it in found["nodes"]}
            assert nodes | {(it["source"], it["target"]): it["introduced"] for it in found["edges"]} == since
    with service.database.reading() as connection:
        kept = connection.exec_driver_sql("SELECT since FROM introductions").scalars().all()
    assert 0 < kept.count("[]") < len(kept) < 49  # some list only what they add, and some versions add nothing


@pytest.mark.usefixtures("all_are_long")
def test_a_report_says_how_much_was_verified(client):
    write_history(client)
    for page in (f"{MODEL}/versions/2/report", "/models/study/versions/2/report"):
        partly, wholly = (client.get(page + query).text for query in ("", "?verify=true"))
        assert (PARTLY in partly, WHOLLY in partly, PARTLY in wholly, WHOLLY in wholly) == (True, False, False, True)


@pytest.mark.usefixtures("all_are_long")
def test_a_report_names_the_claims_that_were_dropped_by_then(client):
    client.post("/v1/models", json={"name": "study", "graph": "A -> Y", "claims": [CLAIM]})
    save(client, "A -> Y; K")
    save(client, "A -> Y; K", claims=[], accept_broken="primary")
    save(client, "A -> Y; L")
    save(client, "A -> Y; L", claims=[CLAIM | {"name": "again"}])
    reports = [client.get(f"{MODEL}/versions/{number}/report").text for number in range(1, 6)]
    assert ["no longer checked: `primary`" in report for report in reports] == [False, False, True, True, False]
    assert all(PARTLY in report for report in reports)


@pytest.mark.usefixtures("all_are_long")
def test_no_tampering_changes_a_long_historys_report_in_silence(client, service):
    write_history(client)
    paths = [f"{MODEL}/versions/{version}/report" for version in (1, 2)]
    before = [client.get(path).text for path in paths]
    assert all(PARTLY in report for report in before)
    kept = [table for table in tables.metadata.sorted_tables if table is tables.models or table.foreign_keys]
    with service.database.reading() as connection:
        rows = {table: connection.execute(table.select()).all() for table in kept}
    approved = "UPDATE reviews SET verdict = 'approve'"
    forgeries = [
        [approved],
        [approved, "UPDATE events SET payload = replace(payload, 'object', 'approve')"],
        ["DELETE FROM reviews", "DELETE FROM events WHERE type = 'review-added'"],
        ["UPDATE versions SET accepted_broken = '[]'"],
        ["DELETE FROM aliases WHERE locked"],
        ["DELETE FROM labels WHERE kind = 'claims' AND sequence = 2"],
    ]
    for statements in [*edits(), *forgeries]:
        if "introductions SET since = replace" in statements[0]:  # the report says that it does not check this
            continue
        tamper(service.database, *(statement.format("study") for statement in statements))
        for report, after in zip(before, map(client.get, paths), strict=True):
            assert after.status_code in (404, 422) or "DAMAGED" in after.text or after.text == report, statements
        with unguarded(service.database) as connection:
            for table in reversed(kept):
                connection.execute(table.delete())
            for table in filter(rows.get, kept):
                connection.execute(table.insert().values([*map(tuple, rows[table])]))
    assert [client.get(path).text for path in paths] == before


def test_a_damaged_model_does_not_stop_the_upgrade(make_client, tmp_path):
    (file := tmp_path / "old.db").write_bytes((ROOT / "tests/store/released/0.1.0/database.sqlite").read_bytes())
    with closing(sqlite3.connect(file)) as old, old:
        [(sound,)] = old.execute("SELECT min(model) FROM versions WHERE version = 2")
        for table, owner, damage in [
            ("models", "name", "latest = latest"),
            ("versions", "model", "graph = iif(version = 2, x'ff', graph)"),
            ("events", "model", "payload = iif(sequence = 2, '[', payload)"),
        ]:
            old.executescript(
                f"CREATE TEMP TABLE copy AS SELECT * FROM {table} WHERE {owner} = '{sound}';"
                f"UPDATE copy SET {owner} = 'a', {damage}; INSERT INTO {table} SELECT * FROM copy; DROP TABLE copy"
            )
        old.execute("DELETE FROM keys")
    client = make_client(database_url=f"sqlite:///{file}")
    assert [client.get(f"/v1/models/{name}/verify").json["intact"] for name in (sound, "a")] == [True, False]
    assert [client.get(f"/v1/models/a/versions/{it}/provenance").status_code for it in (1, 2)] == [200, 422]


@pytest.fixture
def export(make_client, tmp_path):
    write_history(source := make_client(database_url=f"sqlite:///{tmp_path / 'source.db'}"))
    return source.get(f"{MODEL}/export").text


def imported(client, text, upload=False):
    sent = {"export": (io.BytesIO(text.encode()), "study.json")} if upload else text
    return client.post("/v1/models/import", data=sent).json


def test_the_keys_of_an_export_may_come_in_any_order(client, export):
    document = json.loads(export, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert imported(client, json.dumps(document, indent=1))["head"] == document["head"]
    assert client.get(f"{MODEL}/verify").json["intact"]


@pytest.mark.parametrize("upload", [False, True])
def test_a_repeated_key_or_a_cut_is_refused_anywhere_in_an_export(client, export, upload):
    for key in ("head", "reviews", "name", "draft", "locked", "verdict", "payload", "graph", "kind", "treatments"):
        for value in ("0", json.dumps('"').replace('\\"', "\\u0022")):
            repeated = export.replace(f'"{key}":', f'"{key}":{value},"{key}":', 1)
            assert "more than once" in imported(client, repeated, upload)["detail"], key
    hidden = export.replace('"comment":"No"', r'"comment":0,"comment":"\u0022\u0022"', 1)
    assert "more than once" in imported(client, hidden, upload)["detail"]
    for text in (export[:-1], export + "{}", export.replace('"No"', r'"\ud800"'), ""):
        assert imported(client, text, upload)["code"] == "malformed-body"


def test_brackets_are_limited_in_each_part_of_an_export_not_in_the_whole(client, make_client, tmp_path, monkeypatch):
    client.post("/v1/models", json={"name": "study", "graph": "A"})
    for number in range(8):
        save(client, {"nodes": [f"V{it}" for it in range(100 + number)]})
    export = client.get(f"{MODEL}/export").text
    monkeypatch.setattr("singleworld.core.strict_json._MOST_BRACKETS", 0)
    other = make_client(database_url=f"sqlite:///{tmp_path / 'other.db'}", max_history_bytes=len(export) + 3000)
    assert export.count("{") > (len(export) + 3000) // 32
    assert imported(other, export.replace('"adjust":[', f'"adjust":[{"[]," * 900}0', 1))["code"] == "too-large"
    assert imported(other, export)["latest"] == 9


def test_others_can_write_while_an_import_is_checked(client, make_client, export, monkeypatch):
    other, parsed, statuses = make_client(time_budget=2), export_audit.parsed, []

    def parsed_beside_a_write(part):
        statuses.append(other.post("/v1/models", json={"name": f"m{len(statuses)}", "graph": "A"}).status_code)
        return parsed(part)

    monkeypatch.setattr(export_audit, "parsed", parsed_beside_a_write)
    assert imported(client, export)["latest"] == 2
    assert set(statuses) == {201}


def test_a_large_import_waits_on_disk_and_is_refused_where_there_is_no_room(client, export, monkeypatch, tmp_path):
    monkeypatch.setattr("singleworld.store.staging.MEGABYTE", 1000)
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
        assert imported(client, export)["code"] == "unavailable"
    assert imported(client, export)["latest"] == 2
    trace = {"imports": client.get(MODEL).json["imports"]}
    assert unsealed(client.get(f"{MODEL}/export").json) == unsealed(json.loads(export)) | trace
    assert client.get(f"{MODEL}/verify").json["intact"]
