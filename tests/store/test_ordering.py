import pytest
from sqlalchemy import insert

from singleworld.store.tables import aliases, keys, models

pytestmark = pytest.mark.both_databases

NAMES = ["10", "9", "a-c", "a.b", "a_a", "AB", "Ab", "ab", "Ibis", "index", "J", "zebra", "Zoo"]
MODEL = {"description": "", "created_at": "then", "archived": False, "latest": 1, "claims_hold": True}


@pytest.fixture
def client(client, service):
    """With names in two cases, as 0.1.0 stored them, and on PostgreSQL with a collation that has other ideas."""
    with service.database.writing() as connection:
        for table, column in (("models", "name"), ("keys", "name"), ("aliases", "alias")):
            if not service.database.is_sqlite:
                connection.exec_driver_sql(f'ALTER TABLE {table} ALTER {column} TYPE text COLLATE "tr-x-icu"')
        for name in reversed(NAMES):
            connection.execute(insert(models).values(MODEL | {"id": name, "name": name}))
            connection.execute(insert(aliases).values(model="Zoo", alias=name, version=1, locked=False))
    return client


@pytest.mark.parametrize("limit", [1, 2, 100])
def test_pages_of_models_ignore_case_and_miss_none(client, limit):
    found, url = [], f"/v1/models?limit={limit}"
    while url:
        page = client.get(url).json
        found += [it["name"] for it in page["items"]]
        url = page["next"]
    assert found == NAMES


def test_case_is_ignored_alike_in_a_search_and_in_a_new_name(client):
    assert [it["name"] for it in client.get("/v1/models?search=I").json["items"]] == ["Ibis", "index"]
    assert client.post("/v1/models", json={"name": "ibis", "graph": "A"}).json["code"] == "name-taken"


def test_aliases_and_keys_have_the_same_order(client, service):
    assert [*client.get("/v1/models/Zoo").json["aliases"]] == NAMES
    with service.database.writing() as connection:
        for name in reversed(NAMES):
            connection.execute(insert(keys).values(name=name, hash=name, role="reader", created_at="then"))
    assert [it.name for it in service.keys.all()] == NAMES
