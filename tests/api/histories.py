"""A history to test with, and ways to tamper with it."""

import hashlib
import json
from contextlib import contextmanager
from itertools import product

import rfc8785

from singleworld.store import tables
from tests.helpers import unsealed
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


def rehashed(export):
    export["head"] = None
    for event in export["events"]:
        event["previous"] = export["head"]
        del event["hash"]
        export["head"] = event["hash"] = hashlib.sha256(rfc8785.dumps(event)).hexdigest()
    return json.dumps(unsealed(export))
