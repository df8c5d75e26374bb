"""The feed: every event of the caller's projects, once and in order."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlalchemy import event

from singleworld.store.announcing import announce_import
from tests.helpers import BREAKING, CLAIMED, ROOT, bearer
from tests.receiver import eventually


def follow(client, after="start", headers=None, **query):
    """All that is new, and the cursor after it."""
    items = []
    while (page := client.get("/v1/events", query_string={"after": after, **query}, headers=headers).json)["items"]:
        assert len(page["items"]) <= query.get("limit", 100)
        items, after = items + page["items"], page["cursor"]
    assert page["cursor"] == after
    return items, after


def named(items):
    return [f"{it['project']}/{it['model']}#{it['event']['sequence']}" for it in items]


def create(client, name, project="default", headers=None):
    reply = client.post(f"/v1/models?project={project}", json={"name": name, **CLAIMED}, headers=headers)
    assert reply.status_code == 201


@pytest.mark.both_databases
def test_every_kind_of_event_comes_with_what_it_broke(client):
    assert client.get("/v1/events").json == {"items": [], "cursor": "start"}
    create(client, "m")
    assert client.post("/v1/models/m/versions", json={"graph": BREAKING["graph"]}).status_code == 409
    client.post("/v1/models/m/versions", json=BREAKING)
    client.post("/v1/models/m/versions", json={"graph": BREAKING["graph"], "message": "It fails still."})
    client.put("/v1/models/m/aliases/plan", json={"version": 1})
    client.post("/v1/models/m/versions/1/reviews", json={"verdict": "approve"})
    client.delete("/v1/models/m")
    client.post("/v1/models/m/restore")
    items, _ = follow(client, limit=3)
    assert [it["event"] for it in items] == client.get("/v1/models/m/history").json["items"]
    assert [it["broken"] for it in items] == [[], ["age-suffices"], [], [], [], [], []]
    assert not any(it["imported"] for it in items)


@pytest.mark.both_databases
def test_a_caller_sees_only_their_projects_however_the_pages_are_cut(client, service):
    writes = ["heart/a", "lung/a", "kidney/a", "lung/b", "heart/b", "kidney/b", "heart/c"]
    for project, name in (it.split("/") for it in writes):
        create(client, name, project)
    _, foreign_cursor = follow(client, project="kidney")
    both = bearer(service.keys.create("both", "reader", ["heart", "lung"]))
    for limit in (1, 2, 100):
        assert named(follow(client, headers=both, limit=limit)[0]) == [f"{it}#1" for it in writes if "kidney" not in it]
    assert named(follow(client, headers=both, project="lung")[0]) == ["lung/a#1", "lung/b#1"]
    assert named(follow(client, foreign_cursor, both)[0]) == ["heart/c#1"]
    assert client.get("/v1/events?project=kidney", headers=both).status_code == 403
    assert len(follow(client, headers=bearer(service.keys.create("all", "reader")))[0]) == len(writes)


@pytest.mark.both_databases
def test_an_import_comes_whole_where_it_happened_and_a_page_can_end_inside_it(client):
    create(client, "m", "old")
    client.post("/v1/models/m/versions?project=old", json=BREAKING)
    client.post("/v1/models/m/versions/1/reviews?project=old", json={"verdict": "approve"})
    _, cursor = follow(client)
    client.post("/v1/models/import?project=new", data=client.get("/v1/models/m/export?project=old").data)
    client.delete("/v1/models/m?project=new")
    for limit in (1, 2, 100):
        items, _ = follow(client, cursor, limit=limit)
        assert named(items) == ["new/m#1", "new/m#2", "new/m#3", "new/m#4"]
        assert [it["imported"] for it in items] == [True, True, True, False]
    inside = client.get(f"/v1/events?after={cursor}&limit=1").json["cursor"]
    assert follow(client, inside, project="old")[0] == []


def test_what_was_stored_before_the_upgrade_is_in_the_feed(make_client, tmp_path):
    release, key = ROOT / "tests/store/released/0.1.0", bearer("sw_for-tests-only")
    shutil.copyfile(release / "database.sqlite", tmp_path / "singleworld.db")
    export = json.loads((release / "export.json").read_bytes())
    items, _ = follow(make_client(), headers=key, limit=2)
    hashes = [it["event"]["hash"] for it in items if it["model"] == export["model"]["name"]]
    assert hashes == [it["hash"] for it in export["events"]]


def test_tampering_stops_no_reader(service, client):
    for name in "abc":
        create(client, name)
    with service.database.writing() as connection:
        for trigger in connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'trigger'").all():
            connection.exec_driver_sql(f"DROP TRIGGER {trigger.name}")
        connection.exec_driver_sql("UPDATE events SET payload = '{' WHERE model = 'a'")
        connection.exec_driver_sql("UPDATE models SET project = 'other' WHERE id = 'b'")
    assert named(follow(client)[0]) == ["default/a#1", "default/c#1"]


def test_a_cursor_that_the_feed_did_not_give_is_refused(client):
    create(client, "m")
    token = follow(client)[1].partition("-")[0]
    for cursor in ("7", "", f"{'0' * 24}-1", f"{token}-2", f"{token}-0"):
        reply = client.get(f"/v1/events?after={cursor}")
        assert (reply.status_code, "no cursor" in reply.json["detail"]) == (422, True)


def test_a_page_costs_the_same_behind_a_long_feed_of_another_project(service, client):
    def steps_of_pages():
        steps = []
        counting = lambda connection, *_: connection.set_progress_handler(lambda: steps.append(1), 1)  # noqa: E731
        event.listen(service.database.engine, "checkout", counting)
        for projects in (["quiet"], None):
            assert service.feed.page(projects, "start", 1).items
        event.remove(service.database.engine, "checkout", counting)
        service.database.close()
        return len(steps)

    create(client, "m", "busy")
    create(client, "m", "quiet")
    steps_of_pages()  # it reads the schema
    short = steps_of_pages()
    with service.database.writing() as connection:
        for _ in range(500):
            announce_import(connection, "busy", "busy/m")
    service.database.close()
    assert 0 < steps_of_pages() < 1.1 * short


@pytest.mark.both_databases
def test_a_reader_among_concurrent_writers_misses_and_repeats_nothing(make_client):
    reader, writers = make_client(), [make_client() for _ in range(4)]
    for number in range(3):
        create(reader, f"m{number}")

    def write(number):
        for turn in range(15):
            path = f"/v1/models/m{(number + turn) % 3}/versions/1/reviews"
            assert writers[number].post(path, json={"verdict": "approve"}).status_code == 201

    seen, cursor = [], "start"
    with ThreadPoolExecutor(4) as pool:
        writing = [pool.submit(write, number) for number in range(4)]
        while not all(it.done() for it in writing):
            items, cursor = follow(reader, cursor, limit=7)
            seen += items
    assert [it.result() for it in writing] == [None] * 4
    seen += follow(reader, cursor)[0]
    assert (len(seen), seen) == (63, follow(reader)[0])
    for name in ("m0", "m1", "m2"):
        history = reader.get(f"/v1/models/{name}/history").json["items"]
        assert [it["event"] for it in seen if it["model"] == name] == history


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
@pytest.mark.parametrize("moment", ["IMMEDIATE", "DEFERRED"], ids=["before-its-commit", "inside-its-commit"])
def test_a_write_that_stalls_is_not_passed_over(make_client, database_url, moment):
    slow, quick, reader = make_client(), make_client(), make_client()
    with ThreadPoolExecutor(2) as pool, psycopg.connect(database_url, autocommit=True) as holder:
        holder.execute(f"""
            CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
                AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON feed DEFERRABLE INITIALLY {moment}
                FOR EACH ROW WHEN (NEW.model = 'slow') EXECUTE FUNCTION stall();
            SELECT pg_advisory_lock(1)""")
        stalled = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()"
        first = pool.submit(create, slow, "slow")
        eventually(lambda: holder.execute(stalled).fetchone() == (1,))
        second = pool.submit(create, quick, "quick")
        eventually(lambda: second.done() or holder.execute(stalled).fetchone() == (2,))
        early, cursor = follow(reader)
        holder.execute("SELECT pg_advisory_unlock(1)")
        first.result(), second.result()
    assert named(early) == ["default/quick#1"] * (moment == "IMMEDIATE")  # only a commit itself holds up others
    assert sorted(named(early + follow(reader, cursor)[0])) == ["default/quick#1", "default/slow#1"]
