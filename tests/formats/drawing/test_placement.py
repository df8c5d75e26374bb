"""When Graphviz fails, the reply says so. Its process is kept only while it is sound."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from subprocess import Popen

import pytest

from singleworld.core.budget import Budget
from singleworld.core.settings import Settings
from singleworld.formats.drawing import engine
from singleworld.formats.drawing.placement import place
from tests.helpers import refusal

MISSING = "libXrender.so.1: cannot open shared object file"
IN_PROCESS_AND_IN_A_CHILD = pytest.mark.parametrize("nodes", [2, 100])


def chain(nodes, width=None):
    return place([40 + 40j] * nodes, [(node, node + 1) for node in range(nodes - 1)], (), 40, width)


@pytest.fixture
def graphviz_does(tmp_path, monkeypatch):
    def replace(code):
        engine.release()
        (tmp_path / "pygraphviz.py").write_text(code)
        monkeypatch.delitem(sys.modules, "pygraphviz", raising=False)
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return replace


@IN_PROCESS_AND_IN_A_CHILD
def test_a_missing_library_is_named(graphviz_does, nodes):
    graphviz_does(f"raise ImportError({MISSING!r})")
    assert MISSING in refusal("layout-failed", chain, nodes).detail


def test_a_killed_child_is_no_lack_of_time(graphviz_does):
    graphviz_does("import os; os.kill(os.getpid(), 9)")
    assert "status -9" in refusal("layout-failed", chain, 100).detail


def test_a_service_that_cannot_draw_is_not_ready_but_still_answers(graphviz_does, client):
    graphviz_does(f"raise ImportError({MISSING!r})")
    for reply in (client.get("/readyz"), client.post("/v1/graph", json={"graph": "A -> Y", "format": "svg"})):
        assert (reply.status_code, reply.json["code"]) == (500, "layout-failed")
    assert client.post("/v1/graph", json={"graph": "A -> Y", "format": "dot"}).status_code == 200
    workbench = client.post("/workbench", json={"text": "A -> Y"})
    assert (workbench.status_code, MISSING in workbench.text) == (200, True)


@IN_PROCESS_AND_IN_A_CHILD
def test_layout_needs_no_temporary_folder(tmp_path, monkeypatch, nodes):
    with monkeypatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
        centres, _ = chain(nodes)
    assert len(set(centres)) == nodes


@pytest.fixture
def children(monkeypatch):
    def start(*words, **options):
        started.append(Popen(*words, **options))
        return started[-1]

    started = []
    engine.release()
    monkeypatch.setattr(engine, "Popen", start)
    return started


def test_one_child_serves_until_it_ends_and_remembers_nothing(children):
    first = chain(100)
    assert (len(chain(70)[0]), chain(100), len(children)) == (70, first, 1)
    children[0].kill()
    children[0].wait()
    assert (chain(100), len(children)) == (first, 2)


def test_a_child_that_runs_out_of_time_is_ended(graphviz_does, children):
    graphviz_does("import time; time.sleep(60)")
    with Budget(Settings(time_budget=0.1)):
        refusal("too-complex", chain, 100)
    assert children[0].returncode == -9


def test_layouts_at_one_time_each_get_their_own_answer(children):
    with ThreadPoolExecutor(3) as threads:
        assert [len(centres) for centres, _ in threads.map(chain, range(70, 76))] == [*range(70, 76)]
    assert sum(it.poll() is None for it in children) == 1


@pytest.mark.parametrize(("nodes", "width", "routed"), [(30, None, 0), (30, 400, 29), (302, None, 301)])
def test_arrows_are_routed_only_in_a_packed_or_crowded_picture(nodes, width, routed):
    _, routes = chain(nodes, width)
    assert len(routes) == routed
