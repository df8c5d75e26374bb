"""The PostgreSQL that the tests share keeps nothing from one for the next."""

import pytest
from sqlalchemy import text

from singleworld.store import tables

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)

CONTENTS = [
    "SELECT table_name, column_name, data_type FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT tgname, tgenabled FROM pg_trigger WHERE NOT tgisinternal",
    "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = 'public'",
    *(f"TABLE {table}" for table in (tables.VERSION_TABLE, *tables.metadata.tables)),
]


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM signers",
        "ALTER TABLE feed ALTER first TYPE bigint",
        "ALTER TABLE events DISABLE TRIGGER events_no_change",
        f"UPDATE {tables.VERSION_TABLE} SET version_num = '0001'",
    ],
)
def test_lent_tables_are_as_a_migration_leaves_them(scratch_postgres, service, client, change):
    def contents():
        with service.database.reading() as connection:
            return [sorted(connection.execute(text(query))) for query in CONTENTS]

    assert client.post("/v1/models", json={"name": "m", "graph": "A"}).status_code == 201
    with service.database.writing() as connection:
        connection.exec_driver_sql(change)
    scratch_postgres.clear()
    scratch_postgres.lend_tables()
    lent = contents()
    with service.database.writing() as connection:
        connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    service.database.migrate()
    assert lent == contents()
