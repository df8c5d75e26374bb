"""A real worker, under a cap on its memory, refuses or answers whatever it is sent, and stays alive."""

import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from singleworld import Problem, ask
from singleworld.core.budget import Budget
from singleworld.core.settings import MEGABYTE, Settings
from singleworld.formats import read_graph
from singleworld.questions import QUESTIONS
from tests.helpers import Server

CAPPED = ("sh", "-c", 'ulimit -v 1500000 && exec "$@"', "sh", sys.executable, "-m", "singleworld")
V = [f"V{number}" for number in range(10_000)]
LONG = [name.ljust(500, "x") for name in V[:2000]]


def group(names):
    return "{" + " ".join(names) + "}"


def chain(names):
    return " -> ".join(names)


GRAPHS = {
    "chain": chain(V),
    "layers": chain(group(V[start : start + 10]) for start in range(0, len(V), 10)),
    "star": f"V0 -> {group(V[1:-1])} -> V9999",
    "bidirected": chain(V) + "".join(f"\n{one} <-> {other}" for one, other in zip(V, V[2:], strict=False)),
    "hidden hub": f"V4998 [latent]\n{group(V[:4998])} -> V4998 -> {group(V[4999:-1])} -> V9999",
}


def serving(tmp_path_factory, time_budget):
    folder = tmp_path_factory.mktemp("limits")
    server = Server(folder, CAPPED, database_url=f"sqlite:///{folder}/db", workers=1, time_budget=time_budget)
    yield server.wait()
    server.kill()


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    yield from serving(tmp_path_factory, time_budget=50)


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    yield from serving(tmp_path_factory, time_budget=1.5)


def assert_refused(reply, status, code):
    assert (reply.status, reply.json.get("code")) == (status, code), reply.content[:300]


@pytest.mark.parametrize(
    "graph",
    [f"{group(V[:4000])} -> {group(V[4000:8000])}", "dag " + "{" * 100_000, chain([*V, "Y"])],
    ids=["edges", "braces", "nodes"],
)
def test_a_graph_past_a_limit_is_refused(patient, graph):
    assert_refused(patient.call("POST", "/v1/graph", {"graph": graph}), 413, "too-large")


@pytest.mark.parametrize("depth", [500, 100_000])
def test_deeply_nested_json_is_refused(patient, depth):
    body = b'{"graph": %b%b}' % (b"[" * depth, b"]" * depth)
    assert_refused(patient.call("POST", "/v1/graph", body), 400, "malformed-body")


@pytest.mark.parametrize("send", [iter, b"".join], ids=["chunked", "whole"])
def test_a_client_that_sends_too_much_gets_the_refusal(patient, send):
    assert_refused(patient.call("POST", "/v1/graph", send([b" " * MEGABYTE] * 40)), 413, "too-large")


def test_a_body_of_tiny_lists_is_refused(patient):
    body = b'{"graph": "A -> Y", "sets": [%b[]]}' % (b"[]," * 5_000_000)
    assert_refused(patient.call("POST", "/v1/screening", body), 413, "too-large")


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        ("swig", {"graph": chain(V), "treatments": V[:5000], "labels": "uniform"}),
        ("independence", {"graph": GRAPHS["layers"], "treatments": V[1::3], "x": V[::3], "y": V[2::3]}),
        ("identification", {"graph": chain(LONG), "treatments": LONG[:1000], "outcomes": LONG[1000:]}),
        ("sequential", {"graph": chain(LONG), "treatments": LONG[:-1:2], "outcomes": LONG[-1:]}),
    ],
)
def test_an_enormous_answer_is_refused(patient, question, fields):
    assert_refused(patient.call("POST", f"/v1/{question}", fields), 413, "too-large")


def test_an_enormous_g_formula_is_refused(patient):
    treatments, covariates = LONG[:600:2], LONG[1:600:2]
    edges = [chain(LONG[:600]), *(f"{name} -> Y" for name in LONG[:600]), *map(chain, pairwise(covariates))]
    fields = {"graph": "\n".join(edges), "treatments": treatments, "outcomes": ["Y"]}
    assert_refused(patient.call("POST", "/v1/identification", fields), 413, "too-large")


def test_too_many_questions_are_refused(patient):
    fields = {"graph": "A -> Y", "questions": [{"question": "graph"}] * 10_001}
    assert_refused(patient.call("POST", "/v1/batch", fields), 413, "too-large")


def test_a_slow_batch_stops_and_others_are_served_meanwhile(hasty):
    slow = {"question": "screening", "treatments": ["V5000"], "outcomes": ["V9999"], "sets": [["V0"]] * 100}
    with ThreadPoolExecutor() as pool:
        batch = pool.submit(hasty.call, "POST", "/v1/batch", {"graph": GRAPHS["chain"], "questions": [slow] * 1000})
        rounds = 0
        while not batch.done():
            assert hasty.call("GET", "/healthz").status == 200
            assert hasty.call("POST", "/v1/swig", {"graph": f"A -> Y{rounds}", "treatments": ["A"]}).status == 200
            rounds += 1
    results = batch.result().json["results"]
    assert rounds > 1
    assert len(results) == 1000
    assert results[-1]["problem"]["code"] == "too-complex"


def requests(treatments):
    effect, others = {"treatments": treatments, "outcomes": ["V9999"]}, V[5:9900:3]
    yield from ((name, {}) for name in ("graph", "implications"))
    yield from ((name, effect) for name in ("controls", "sequential", "identification"))
    yield from (("adjustment-sets", effect | {"kind": kind}) for kind in ("minimal", "all", "optimal", "min-cost"))
    yield from ((name, effect | {"adjust": others}) for name in ("admissibility", "fragility"))
    yield "swig", {"treatments": treatments}
    yield "independence", {"treatments": treatments, "x": ["V9999"], "y": treatments, "given": others}
    yield "screening", effect | {"sets": others}
    yield "instruments", effect | {"treatments": treatments[:1]}
    yield "do-calculus", effect | {"rule": 3, "variables": others}
    yield "mediation", effect | {"mediators": others}
    yield "counterfactual", {"event": [{"variable": "V9999", "value": 1, "under": dict.fromkeys(treatments, 1)}]}


def outcome(graph, name, fields):
    try:
        with Budget(Settings(time_budget=0.04)):
            QUESTIONS[name].ask(graph, fields)
    except Problem as problem:
        return problem.code
    return "answered"


@pytest.mark.parametrize("shape", GRAPHS)
def test_questions_on_the_largest_graphs_answer_or_stop(shape):
    graph = read_graph(GRAPHS[shape])
    graph.dag.ancestors(graph.dag.descendants(1))
    for name, fields in [*requests(["V5002"]), *requests(V[1:9000:3])]:
        assert outcome(graph, name, fields) in ("answered", "too-complex", "too-large"), name


@pytest.mark.parametrize("shape", sorted(GRAPHS.keys() - {"bidirected", "hidden hub"}))
def test_the_class_of_the_largest_measured_graphs_is_found_or_stops(shape):
    fields = {"treatments": ["V5002"], "outcomes": ["V9999"]}
    assert outcome(read_graph(GRAPHS[shape]), "equivalence", fields) in ("answered", "too-complex")


def test_thousands_of_adjusted_mediators_are_all_named():
    answer = ask(GRAPHS["chain"], "admissibility", treatments="V0", outcomes="V9999", adjust=V[1:9001])
    assert {name for reason in answer["reasons"] for name in reason["variables"]} == set(V[1:9001])
    assert answer["suggestion"]["adjust"] == []


def test_large_simulations_at_once_all_answer(patient):
    fields = {"graph": "A -> Y", "treatments": "A", "outcomes": "Y", "rows": 1_000_000}
    fields["mechanisms"] = {"A": "bernoulli(0.5)", "Y": "normal(A, 1)"}
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda seed: patient.call("POST", "/v1/simulate", fields | {"seed": seed}), range(4))
    assert [reply.json["truth"] for reply in replies] == pytest.approx([1] * 4)
