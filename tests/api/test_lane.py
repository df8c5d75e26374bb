"""The lane for long work. A route of the test's own stays in it for as long as the test likes."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import event

from singleworld.api.access import admitted
from singleworld.application import lane
from singleworld.application.shares import Busy, Shares
from singleworld.application.turns import Runner, Turns
from singleworld.core import budget
from singleworld.core.budget import Budget, check_time, expect_long_work
from singleworld.server import build_app
from tests.helpers import LONG_LISTING

EFFECT = {"treatments": "A", "outcomes": "Y"}
CLAIM = {"name": "primary", "question": "admissibility", "query": EFFECT | {"adjust": "L"}}
MODEL = {"name": "m", "graph": "L -> A -> Y; L -> Y", "claims": [CLAIM]}


class Loaded:
    def __init__(self, service):
        self.service, self.app = service, build_app(service)
        self._joined, self._done = threading.Semaphore(0), threading.Event()
        self.app.add_url_rule("/v1/stay", view_func=self._stay)

    def _stay(self):
        with admitted(self.service, "reader", "any"):
            expect_long_work()
            self._joined.release()
            self._done.wait(60)
        return {}

    def call(self, path, body=None, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return self.app.test_client().open(path, method="POST" if body else "GET", json=body, headers=headers)

    @contextmanager
    def staying(self, *keys):
        self._done.clear()
        with ThreadPoolExecutor(len(keys)) as pool:
            try:
                for key in keys:
                    pool.submit(self.call, "/v1/stay", key=key)
                    assert self._joined.acquire(timeout=30)
                yield
            finally:
                self._done.set()


@pytest.fixture
def loaded(make_service):
    return lambda **settings: Loaded(make_service(**settings))


@pytest.fixture
def all_is_long(monkeypatch):
    monkeypatch.setattr(budget, "SLICE", -1)
    monkeypatch.setattr(lane, "SLICE", 0)
    monkeypatch.setattr(lane, "_MOVING", 0)
    monkeypatch.setattr(lane, "_ALLOWANCE", -1)


def test_a_key_cannot_fill_the_lane_against_another(loaded):
    server = loaded(long_requests=4, threads=1)
    first, second, third, fourth = (server.service.keys.create(name, "reader") for name in "abcd")
    with server.staying(first, first, second):
        refusal = server.call("/v1/adjustment-sets", LONG_LISTING, first)
        assert (refusal.status_code, refusal.json["code"]) == (429, "too-many-requests")
        assert refusal.headers["Retry-After"] == "2"
        assert len(server.call("/v1/adjustment-sets", LONG_LISTING | {"limit": 5000}, third).json["sets"]) == 5000
    with server.staying(first, first, second, third):
        refusal = server.call("/v1/adjustment-sets", LONG_LISTING, fourth)
        assert (refusal.status_code, refusal.json["code"], refusal.headers["Retry-After"]) == (503, "busy", "2")
        assert server.call("/v1/graph", {"graph": "A -> Y"}, first).status_code == 200


def test_one_slow_step_such_as_an_import_does_not_make_a_request_long(loaded):
    server = loaded(long_requests=2)
    with server.staying(None), lane.Visit(server.service.lane, None) as visit, Budget(server.service.settings, visit):

        def slow_step():
            end = time.thread_time() + 0.04
            while time.thread_time() < end:
                pass
            check_time()

        slow_step()
        slow_step()
        with pytest.raises(Busy):
            slow_step()


def test_a_handful_of_medium_requests_queue(loaded):
    server = loaded(threads=2)
    with ThreadPoolExecutor(8) as pool:
        limits = range(3000, 3008)
        replies = pool.map(lambda limit: server.call("/v1/adjustment-sets", LONG_LISTING | {"limit": limit}), limits)
        assert [len(reply.json["sets"]) for reply in replies] == [*limits]


def test_work_in_another_thread_or_process_needs_a_place(loaded, monkeypatch):
    monkeypatch.setattr(lane, "_ALLOWANCE", 60)
    server, chain = loaded(long_requests=2), " -> ".join(f"V{number}" for number in range(100))
    simulation = {"graph": "A -> Y", "mechanisms": {"A": "bernoulli(0.5)", "Y": "A"}, "rows": 300_000} | EFFECT
    with server.staying(None):
        assert server.call("/v1/graph/drawing", {"graph": chain}).status_code == 429
        assert server.call("/v1/simulate", simulation).status_code == 429


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/models/m/versions/1/adjustment-sets", EFFECT | {"kind": "all"}),
        ("/v1/models/m/versions/1/batch", {"questions": [{"question": "controls"} | EFFECT] * 2}),
        ("/v1/models/m/versions", {"graph": "L -> A -> Y; L -> Y; Z -> A"}),
        ("/v1/models", MODEL | {"name": "other"}),
        ("/v1/models/m/versions/1/reviews", {"verdict": "object", "comment": "No."}),
        ("/v1/models/m/verify", None),
    ],
)
def test_a_refusal_at_any_point_is_the_whole_reply_and_leaves_nothing(loaded, all_is_long, monkeypatch, path, body):
    server = loaded(shared_cache_seconds=0)
    server.call("/v1/models", MODEL)
    writes, checks, refused_at = [], 0, 0

    def pace(*_):
        nonlocal checks
        if (checks := checks + 1) == refused_at:
            raise Busy("busy", "long requests")

    event.listen(server.service.database.engine, "before_cursor_execute", lambda *it: writes.append(it[2] == "COMMIT"))
    monkeypatch.setattr(lane.Visit, "pace", pace)
    while checks >= refused_at:
        checks, refused_at = 0, refused_at + 1
        reply = server.call(path, body)
        if checks >= refused_at:
            assert (reply.status_code, reply.json["code"], any(writes)) == (503, "busy", False)
    assert reply.status_code in (200, 201)
    assert reply.headers.get("Cache-Status") != "singleworld; hit"


def test_a_transaction_never_waits_for_the_lane(service, all_is_long, monkeypatch):
    waits = []
    monkeypatch.setattr(service.lane.turns, "wait", waits.append)
    with lane.Visit(service.lane, None) as visit, Budget(service.settings, visit):
        with service.database.writing():
            check_time()
        assert not waits
        check_time()
        assert waits


def test_writers_that_wait_leave_room_for_readers(make_service):
    shared = make_service(threads=2, time_budget=0.05).lane
    with lane.Visit(shared, None, writes=True):
        with pytest.raises(Busy), lane.Visit(shared, None, writes=True):
            pass
        with lane.Visit(shared, None), pytest.raises(Busy), lane.Visit(shared, None):
            pass


def test_turns_go_by_caller_and_not_by_request():
    turns, order, gate = Turns(), [], Runner("gate", float("inf"), 60)
    turns.wait(gate)

    def run(team):
        runner = Runner(team, float("inf"), 60)
        for _ in range(3):
            turns.wait(runner)
            order.append(team)
        turns.leave(runner)

    with ThreadPoolExecutor(4) as pool:
        pool.map(run, "aaab")
        while len(turns._waiting) < 4:
            time.sleep(0.01)
        turns.leave(gate)
    assert sorted(order[:6]) == [*"aaabbb"]


def test_each_further_caller_gets_half_of_what_is_left():
    shares, taken = Shares(16, "things"), []
    for caller in "abcdef":
        with suppress(Busy):
            while True:
                shares.take(caller)
                taken.append(caller)
    assert [*map(taken.count, "abcdef")] == [8, 4, 2, 1, 1, 0]
