import pytest

pytestmark = pytest.mark.both_databases

QUESTION = "/v1/models/m/versions/latest/swig?treatments="
HIT, MISS = "singleworld; hit", "singleworld; fwd=miss"


@pytest.fixture
def replica(make_client, client):
    client.post("/v1/models", json={"name": "m", "graph": "A -> B -> C -> D"})
    return lambda **settings: make_client(**{"shared_cache_seconds": 0.0} | settings)


def execute(service, statement):
    with service.database.writing() as connection:
        result = connection.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None


def test_a_slow_answer_serves_another_replica(replica):
    first, second = replica().get(QUESTION + "A"), replica().get(QUESTION + "A")
    assert (first.headers["Cache-Status"], second.headers["Cache-Status"]) == (MISS, HIT)
    assert (first.data, first.headers["ETag"]) == (second.data, second.headers["ETag"])


def test_quick_answers_sent_graphs_and_data_never_reach_the_database(replica, service):
    replica(shared_cache_seconds=60.0).get(QUESTION + "A")
    assert replica().post("/v1/swig", json={"graph": "A -> Y", "treatments": "A"}).status_code == 200
    body = {"treatments": "A", "outcomes": "B", "data": "A,B\n0,0\n0,1\n1,0\n1,1\n"}
    assert replica().post("/v1/models/m/versions/1/estimate", json=body).status_code == 200
    assert execute(service, "SELECT count(*) FROM answers") == 0


def test_the_oldest_answers_make_room(replica):
    small = replica(shared_cache_bytes=40_000)
    for name in "ABC":
        small.get(QUESTION + name)
    other = replica(shared_cache_seconds=60.0)
    assert [other.get(QUESTION + name).headers["Cache-Status"] for name in "ABC"] == [MISS, HIT, HIT]


@pytest.mark.parametrize("damage", ["UPDATE answers SET content = '{}'", "DROP TABLE answers"])
def test_a_failing_cache_never_fails_a_request(replica, service, damage):
    first = replica().get(QUESTION + "A")
    execute(service, damage)
    second = replica().get(QUESTION + "A")
    assert (second.data, second.headers["Cache-Status"]) == (first.data, MISS)
