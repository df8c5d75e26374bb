"""Aliases, reviews and the proof."""

import copy
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from itertools import product

import pytest
import rfc8785

from singleworld.application.service import Service
from singleworld.cli import main
from singleworld.core.settings import Settings
from singleworld.server import build_app
from singleworld.store import tables
from tests.helpers import RECEIPT, ROOT, unsealed
from tests.postgres import APPEND_ONLY, TRIGGERS_OFF, TRIGGERS_ON

MODEL = "/v1/models/study"
TABLES = [tables.models, tables.versions, tables.events, tables.aliases, tables.reviews]
TABLES += [tables.labels, tables.introductions]
FILING = {"model", "id", "project", "name"}  # these say whose a row is, and have a test of their own
COLUMNS = [(table, it.name) for table in TABLES for it in table.columns if it.name not in FILING]
CLAIM = {"name": "primary", "question": "admissibility", "query": {"treatments": "A", "outcomes": "Y"}}


def write_history(client, name="study"):
    """One event of every type."""
    model = f"/v1/models/{name}"
    steps = [
        ("POST", "/v1/models", {"name": name, "graph": 'A [pos="1,0.00000025"]; A -> Y', "claims": [CLAIM]}),
        ("POST", f"{model}/versions", {"graph": "Â -> A -> Y; A <-> Y", "accept_broken": "primary", "author": "b"}),
        ("PUT", f"{model}/aliases/draft", {"version": 2}),
        ("DELETE", model, {}),
        ("POST", f"{model}/restore", {}),
        ("POST", f"{model}/versions/draft/reviews", {"verdict": "object", "comment": "No"}),
        ("PUT", f"{model}/aliases/preregistered", {"version": 1, "locked": True}),
    ]
    replies = [client.open(path, method=method, json=body) for method, path, body in steps]
    assert [reply.json.get("code") for reply in replies] == [None] * len(steps)
    return replies


@pytest.fixture
def call(client):
    def call(method, path, body=None):
        return client.open(path, method=method, json=body)

    write_history(client)
    return call


@pytest.mark.both_databases
def test_an_alias_moves_at_once_until_it_is_locked(call, make_client):
    other, draft = make_client(), f"{MODEL}/aliases/draft"
    assert other.get(f"{MODEL}/versions/draft/graph").json["model"]["version"] == 2
    assert call("PUT", draft, {"version": 1, "locked": True}).status_code == 200
    assert other.get(f"{MODEL}/versions/draft/graph").json["model"]["version"] == 1
    assert call("PUT", draft, {"version": 1, "locked": True}).status_code == 200
    for body in ({"version": 2, "locked": True}, {"version": 1, "locked": False}):
        assert call("PUT", draft, body).json["code"] == "alias-locked"
    assert call("GET", MODEL).json["aliases"]["draft"] == {"version": 1, "locked": True}
    assert call("GET", f"{MODEL}/verify").json["events"] == 8


@pytest.mark.both_databases
@pytest.mark.parametrize(("alias", "version", "status"), [("latest", 1, 422), ("007", 1, 422), ("next", 3, 404)])
def test_an_alias_cannot_shadow_a_version_or_name_a_missing_one(call, alias, version, status):
    assert call("PUT", f"{MODEL}/aliases/{alias}", {"version": version}).status_code == status


@pytest.mark.both_databases
def test_reviews_belong_to_their_version(call):
    lists = [call("GET", f"{MODEL}/versions/{number}/reviews").json["items"] for number in (1, 2)]
    assert [[review["comment"] for review in reviews] for reviews in lists] == [[], ["No"]]


@pytest.mark.both_databases
def test_an_archived_model_takes_no_alias_or_review(call):
    call("DELETE", MODEL)
    assert call("PUT", f"{MODEL}/aliases/new", {"version": 1}).json["code"] == "archived"
    assert call("POST", f"{MODEL}/versions/1/reviews", {"verdict": "approve"}).json["code"] == "archived"


@contextmanager
def unguarded(database):
    """A transaction that no append-only trigger stops."""
    with database.writing() as connection:
        if database.is_sqlite:
            for table, change in product(APPEND_ONLY, ("update", "delete")):
                connection.exec_driver_sql(f"DROP TRIGGER IF EXISTS {table}_no_{change}")
            yield connection
        else:
            connection.exec_driver_sql(TRIGGERS_OFF)
            yield connection
            connection.exec_driver_sql(TRIGGERS_ON)


def tamper(database, *statements):
    with unguarded(database) as connection:
        for statement in statements:
            assert connection.exec_driver_sql(statement).rowcount


def edits():
    """Every column of every table is changed, and every table loses and gains a row."""
    for table in TABLES:
        where = "WHERE name = '{0}'" if table is tables.models else "WHERE model = '{0}'"
        for column in table.columns:
            if column.name not in FILING:
                changes = {bool: f'NOT "{column.name}"', int: f'"{column.name}" + 100'}
                change = changes.get(column.type.python_type, f"""'x' || coalesce("{column.name}", '')""")
                yield [f'UPDATE {table.name} SET "{column.name}" = {change} {where}']
        if table is not tables.models:
            yield [f"DELETE FROM {table.name} {where}"]
    for table, key, last in [("versions", "version", 2), ("events", "sequence", 7), ("events", "sequence", 4)]:
        yield [f"DELETE FROM {table} WHERE model = '{{0}}' AND {key} = {last}"]
        yield [
            f"UPDATE {table} SET {key} = {new} WHERE model = '{{0}}' AND {key} = {old}"
            for old, new in [(last, 0), (last - 1, last), (0, last - 1)]
        ]
    yield ["INSERT INTO aliases VALUES ('{0}', 'forged', 1, false)"]
    yield ["INSERT INTO labels VALUES ('{0}', 'review', '1', 6)"]
    yield ["INSERT INTO introductions VALUES ('{0}', 3, '[]', '[1]')"]
    yield ["UPDATE introductions SET since = replace(since, '2', '1') WHERE model = '{0}'"]
    yield ["INSERT INTO reviews VALUES ('{0}', -1, 1, 'approve', '', NULL, '')"]
    yield [
        "INSERT INTO versions SELECT model, 3, digest, message, author, created_at, accepted_broken, claims, graph, "
        "source, warnings FROM versions WHERE model = '{0}' AND version = 1"
    ]


@pytest.mark.both_databases
def test_tampering_with_any_row_of_any_table_shows(make_client, service):
    client = make_client()
    for number, statements in enumerate(edits()):
        write_history(client, name := f"m{number}")
        assert client.get(f"/v1/models/{name}/verify").json["intact"]
        tamper(service.database, *(statement.format(name) for statement in statements))
        verdict = client.get(f"/v1/models/{name}/verify").json
        assert (verdict["intact"], bool(verdict["fault"]["message"])) == (False, True), statements
        assert client.get(f"/v1/models/{name}/export").json["model"]["name"] == name
        assert client.get(f"/v1/models/{name}/diff").status_code in (200, 404, 422), statements
        report = client.get(f"/v1/models/{name}/versions/2/report")
        assert report.status_code in (404, 422) or b"DAMAGED HISTORY" in report.data, statements
        assert client.post(f"/v1/models/{name}/dry-run", json={"graph": "A"}).status_code in (200, 422), statements


@pytest.mark.both_databases
@pytest.mark.parametrize("column", ["id", "project", "name"])
def test_a_row_that_is_filed_wrongly_hides_its_model_and_opens_no_other(client, service, column):
    client.post("/v1/models?project=theirs", json={"name": "study", "graph": "Secret -> Y", "message": "Secret"})
    values = ["'theirs'", "'theirs/study'", "'other'", "''"] + ["x'ff'", "1.5"] * service.database.is_sqlite
    for number, value in enumerate(it for it in values if (column, it) != ("id", "'theirs/study'")):
        client.post("/v1/models", json={"name": (name := f"m{number}"), "graph": "A -> Y"})
        with service.database.reading() as connection:
            if service.database.is_sqlite:
                connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            elif column == "id":  # only a superuser could switch the foreign keys off
                connection.exec_driver_sql("ALTER TABLE models DROP CONSTRAINT IF EXISTS models_pkey CASCADE")
            assert connection.exec_driver_sql(f"UPDATE models SET {column} = {value} WHERE id = '{name}'").rowcount
        for path in (f"/v1/models/{name}", f"/v1/models/{name}/verify", "/v1/models/other/export", f"/models/{name}"):
            assert {client.get(path + within).status_code for within in ("", "?project=theirs")} == {404}
        assert client.post("/v1/models", json={"name": name, "graph": "A"}).status_code in (404, 409)
        assert (client.get("/v1/models").json["items"], "No models yet" in client.get("/models").text) == ([], True)
        assert [it["name"] for it in client.get("/v1/models?project=theirs").json["items"]] == ["study"]


@pytest.mark.both_databases
def test_a_forged_approval_is_not_counted_in_the_report(call, service):
    assert "0 approving, 1 objecting" in call("GET", f"{MODEL}/versions/2/report").text
    tamper(service.database, "UPDATE reviews SET verdict = 'approve'")
    for page in (f"{MODEL}/versions/2/report", "/models/study/versions/2/report"):
        report = call("GET", page).text
        assert ("approving" in report, "may have been forged" in report, "the one to cite" in report) == (
            False,
            True,
            False,
        )


@pytest.mark.both_databases
def test_an_altered_graph_is_never_answered_from(call, service):
    tamper(service.database, "UPDATE versions SET graph = replace(graph, 'bidirected', 'directed')")
    assert call("GET", f"{MODEL}/versions/2/graph").json["code"] == "damaged-history"


@pytest.mark.both_databases
def test_a_cited_head_exposes_a_shortened_chain(call, service):
    events = call("GET", f"{MODEL}/history").json["items"]
    cut = [f"DELETE FROM {table} WHERE sequence = 7" for table in ("events", "labels", "seals")]
    outline = """UPDATE outlines SET content = replace(content, ',"preregistered":[7]', '')"""
    tamper(service.database, *cut, outline, "DELETE FROM aliases WHERE locked")
    assert call("GET", f"{MODEL}/verify?head={events[2]['hash']}").json["intact"]
    assert call("GET", f"{MODEL}/verify?head={events[-1]['hash']}").json["fault"]["code"] == "head"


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


def rehashed(export):
    export["head"] = None
    for event in export["events"]:
        event["previous"] = export["head"]
        del event["hash"]
        export["head"] = event["hash"] = hashlib.sha256(rfc8785.dumps(event)).hexdigest()
    return json.dumps(unsealed(export))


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


@pytest.fixture(scope="module")
def history_for_each_column(tmp_path_factory):
    """A folder with a database and its signing key."""
    folder = tmp_path_factory.mktemp("histories")
    service = Service(Settings(database_url=f"sqlite:///{folder / 'singleworld.db'}"))
    with closing(service.database):
        service.prepare()
        client = build_app(service).test_client()
        for table, column in COLUMNS:
            write_history(client, f"{table.name}-{column}")
    return folder


@pytest.mark.parametrize("value", ["x'ff'", "'text'", "1.5", "'[{}]'", f"'{'[' * 300}{']' * 300}'"], ids=range(5))
def test_no_value_in_any_column_makes_a_call_fail(history_for_each_column, make_service, tmp_path, value):
    """Only SQLite lets a column hold a value of any type."""
    shutil.copytree(history_for_each_column, tmp_path, dirs_exist_ok=True)
    client = build_app(service := make_service()).test_client()
    reads = ["", "/versions", "/versions/latest", "/history", "/diff", "/versions/latest/reviews"]
    reads += ["/versions/latest/provenance", "/versions/latest/report"]
    for table, column in COLUMNS:
        name, owner = f"{table.name}-{column}", "name" if table is tables.models else "model"
        key = ", ".join(table.primary_key.columns.keys())
        last = f"SELECT {key} FROM {table.name} WHERE {owner} = '{name}' ORDER BY {key} DESC LIMIT 1"
        tamper(service.database, f'UPDATE {table.name} SET "{column}" = {value} WHERE ({key}) = ({last})')
        model = f"/v1/models/{name}"
        for path in (f"{model}/verify", f"{model}/export", f"/models/{name}"):
            assert client.get(path).status_code == 200, path
        replies = [client.get(model + path) for path in reads]
        replies.append(client.post(f"{model}/versions", json={"graph": "A -> Y; K"}))
        replies.append(client.post(f"{model}/versions/1/reviews", json={"verdict": "approve"}))
        assert [reply.request.path for reply in replies if reply.status_code >= 500] == []
    assert [client.get(path).status_code for path in ("/v1/models", "/models?limit=100")] == [200, 200]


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
