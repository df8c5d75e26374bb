"""Altered rows show, and never make a call fail."""

import shutil
from contextlib import closing

import pytest

from singleworld.application.service import Service
from singleworld.core.settings import Settings
from singleworld.server import build_app
from singleworld.store import tables
from tests.api.histories import COLUMNS, MODEL, edits, tamper, write_history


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
