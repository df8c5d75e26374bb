from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import exc

from singleworld.core.problems import Problem
from singleworld.store import tables
from singleworld.store.database import Database
from singleworld.store.model_writer import ModelWriter
from tests.helpers import refusal

pytestmark = pytest.mark.both_databases


def test_the_migrations_make_the_declared_tables(service):
    with service.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": tables.VERSION_TABLE})
        assert compare_metadata(context, tables.metadata) == []


@pytest.mark.parametrize("table", ["versions", "events"])
@pytest.mark.parametrize("change", ["UPDATE {} SET author = 'x'", "DELETE FROM {}"])
def test_the_database_itself_refuses_to_rewrite_history(service, client, table, change):
    client.post("/v1/models", json={"name": "m", "graph": "A"})
    with pytest.raises(exc.DBAPIError, match="append-only"), service.database.writing() as connection:
        connection.exec_driver_sql(change.format(table))


def test_a_write_that_fails_half_way_leaves_nothing(client, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ModelWriter, "add_event", lambda *_: 1 / 0)
        assert client.post("/v1/models", json={"name": "m", "graph": "A"}).json["code"] == "internal"
    assert client.get("/v1/models/m").status_code == 404
    assert client.post("/v1/models", json={"name": "m", "graph": "A"}).status_code == 201


def test_a_database_from_a_newer_release_is_refused(service):
    with service.database.writing() as connection:
        connection.exec_driver_sql("UPDATE singleworld_version SET version_num = '9999'")
    assert "newer release" in refusal("invalid-request", service.database.migrate).detail


def test_the_first_look_up_after_connections_were_dropped_succeeds(service):
    if service.database.is_sqlite:
        pytest.skip("SQLite has no server to lose")
    with service.database.reading(), service.database.reading(), service.database.reading():
        pass
    with closing(Database(service.settings.database_url)) as other, other.reading() as connection:
        connection.exec_driver_sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    assert [service.keys.exist() for _ in range(3)] == [False] * 3
    assert service.database.engine.pool.checkedout() == 0


def test_a_failed_look_up_gives_its_connection_back_once(service):
    with service.database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE keys")
    with pytest.raises(Problem) as refused:
        service.keys.exist()
    assert "keys" in str(refused.value.__cause__.orig)
    assert service.database.engine.pool.checkedout() == 0
