"""A PostgreSQL database that the tests of one process use in turn."""

from contextlib import closing, suppress

import psycopg
from sqlalchemy import make_url

from singleworld.store.database import Database
from singleworld.store.tables import VERSION_TABLE, metadata

# A row's `xmin` changes whenever the row does, so this tells whether anything in a schema was made, altered or dropped.
# Triggers are compared whole, since switching one off and on rewrites its row.
_OUTLINE = """
WITH relations AS (SELECT oid FROM pg_class WHERE relnamespace = %(schema)s::regnamespace)
SELECT oid, xmin::text FROM pg_class WHERE oid IN (TABLE relations)
UNION ALL SELECT attrelid, xmin::text FROM pg_attribute WHERE attrelid = ANY (ARRAY(TABLE relations))
UNION ALL SELECT oid, pg_trigger::text FROM pg_trigger WHERE tgrelid IN (TABLE relations)
UNION ALL SELECT oid, xmin::text FROM pg_constraint WHERE conrelid IN (TABLE relations)
UNION ALL SELECT oid, xmin::text FROM pg_proc WHERE pronamespace = %(schema)s::regnamespace
ORDER BY 1, 2
"""
_TABLES = ", ".join(metadata.tables)
APPEND_ONLY = "versions", "events", "reviews", "seals", "key_changes"
TRIGGERS_OFF, TRIGGERS_ON = (
    ";".join(f"ALTER TABLE {table} {switch} TRIGGER {table}_no_change" for table in APPEND_ONLY)
    for switch in ("DISABLE", "ENABLE")
)
_EMPTYING = f"""
LOCK {_TABLES};
{TRIGGERS_OFF};
{"".join(f"DELETE FROM {table.name};" for table in reversed(metadata.sorted_tables))}
{TRIGGERS_ON};
SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S' AND relnamespace = 'public'::regnamespace
"""


class Scratch:
    """Emptying tables is far quicker than making them. So a migrated schema, `spare`, is lent to test after test."""

    def __init__(self, url):
        self.url, self._connection = url, psycopg.connect(url, autocommit=True)
        self._make_spare()

    def clear(self):
        """Leaves `public` with nothing in it."""
        try:
            self._connection.execute("SELECT 1")
        except psycopg.OperationalError:  # some tests end every connection to their database
            self._connection = psycopg.connect(self.url, autocommit=True)
        if self._is_lent and self._state("public") == self._as_migrated:
            self._connection.execute(_EMPTYING)
            self._connection.execute(f"VACUUM {_TABLES}")  # or the last test would decide where new rows lie
            self._connection.execute("ALTER SCHEMA public RENAME TO spare; CREATE SCHEMA public")
            self._is_lent = False
            return
        self._connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        if self._is_lent:
            self._make_spare()

    def lend_tables(self):
        """Makes `public` as a migration would, unless something is in it."""
        with suppress(psycopg.errors.DependentObjectsStillExist):
            if not self._is_lent:
                self._connection.execute("DROP SCHEMA public; ALTER SCHEMA spare RENAME TO public")
                self._is_lent = True

    def close(self):
        self._connection.close()

    def _make_spare(self):
        self._connection.execute("CREATE SCHEMA spare")
        url = make_url(self.url).update_query_dict({"options": "-csearch_path=spare"})
        with closing(Database(url.render_as_string(hide_password=False))) as database:
            database.migrate()
        self._as_migrated, self._is_lent = self._state("spare"), False

    def _state(self, schema):
        outline = self._connection.execute(_OUTLINE, {"schema": schema}).fetchall()
        with suppress(psycopg.errors.UndefinedTable):
            return outline, self._connection.execute(f"TABLE {schema}.{VERSION_TABLE}").fetchall()
