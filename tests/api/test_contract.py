"""No reply lies outside the OpenAPI document: for generated requests, and for real questions on random graphs."""

from functools import cache

import hypothesis
import pytest
import schemathesis
from hypothesis import strategies
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from singleworld.api.openapi import openapi_document
from singleworld.api.routes import OPERATIONS
from singleworld.core.validation import instance
from singleworld.formats import read_graph
from singleworld.questions import QUESTIONS
from singleworld.questions.framework.question import EXAMPLE_GRAPH
from tests.oracles.graphs import DEPTH, random_study, seeds, some

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
STORED = {"name": "example", "version": "latest", "alias": "preregistered", "key_name": "spare"}


@cache
def contract():
    constants = {"enabled": DEPTH > 1}  # finding them in our source takes seconds, and a few examples use hardly any
    config = schemathesis.Config.from_dict(
        {"generation": {"with-security-parameters": False}, "analysis": {"constants": constants}}
    )
    return schemathesis.openapi.from_dict(openapi_document(OPERATIONS), config=config)


@pytest.fixture
def api(client):
    assert client.post("/v1/models", json={"name": "example", "graph": EXAMPLE_GRAPH}).status_code == 201
    contract().app = client.application

    def described(path, method):
        operation = contract()[path][method]
        operation.app = client.application  # it is cached, with the app of the first test that asked for it
        return operation

    return described


def checked_reply(case, headers=None):
    reply = case.call_and_validate(checks=CHECKS, headers=headers, environ_base={"REMOTE_ADDR": "127.0.0.1"})
    assert reply.status_code not in (401, 403), "a request that is turned away at the door tests nothing"
    return reply


@pytest.mark.parametrize("operation", [it for it in OPERATIONS if it.in_reference], ids=lambda operation: operation.id)
def test_generated_requests_get_documented_replies(api, service, operation):
    headers = None
    if operation.path.startswith("/v1/key"):  # the first key cannot be made over HTTP
        service.keys.create("spare", "reader")
        headers = {"Authorization": f"Bearer {service.keys.create('the-admin', 'admin')}"}
    described = api(operation.path, operation.method)
    stored = {key: value for key, value in STORED.items() if f"{{{key}}}" in operation.path}
    modes = schemathesis.GenerationMode
    cases = [described.as_strategy(modes.POSITIVE, path_parameters=stored), described.as_strategy(modes.POSITIVE)]
    if instance(operation.request).fields:
        cases.append(described.as_strategy(modes.NEGATIVE, path_parameters=stored))

    @hypothesis.seed(0)
    @hypothesis.settings(
        max_examples=3 * DEPTH,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(strategies.one_of(cases))
    def check(case):
        checked_reply(case, headers)

    check()


def random_request(rng, question):
    """Random strings seldom form a graph, so these requests are what reaches the answers."""
    study = random_study(rng, smallest=4, largest=6, most_bidirected=2)
    graph, covariates = study.graph, sorted(study.covariates)
    treatments, outcomes = sorted(study.treatments, key=graph.nodes.index), sorted(study.outcomes)
    columns = sorted(graph.measured)
    rows = [[rng.choice("01") for _ in columns] for _ in range(rng.choice([12, 300]))]

    def few():
        return sorted(some(rng, covariates, 0.3))

    if question.name == "simulate":
        graph.bidirected = set()
    if question.name == "equivalence":  # of a DAG that is wholly measured
        graph.bidirected, graph.latent = set(), set()
    one = covariates[:1]
    needed = study.fields() | {
        "treatments": treatments,
        "x": outcomes,
        "y": treatments,
        "sets": [few(), few()],
        "rule": rng.randint(1, 3),
        "variables": one,
        "mediators": one,
        "event": [{"variable": outcomes[0], "under": {treatments[0]: 0}, "value": 1}],
        "data": "\n".join(map(",".join, [columns, *rows])),
        "resamples": 100,
        "rows": 200,
        "mechanisms": {node: f"bernoulli(expit({'+'.join(['0', *graph.parents(node)])}))" for node in graph.nodes},
    }
    optional = {
        "adjust": few(),
        "given": few(),
        "exclude": few(),
        "covariates": [few()] + [[]] * (len(treatments) - 1),
        "evidence": {treatments[0]: 1},
        "explain": rng.random() < 0.5,
        "limit": 1,
        "kind": rng.choice(["all", "optimal", "min-cost"]),
        "labels": rng.choice(["descendants", "uniform"]),
        "regime": "dynamic",
    }
    if question.name == "counterfactual":
        optional["given"] = [{"variable": rng.choice(columns), "value": rng.randint(0, 1)}]
    if question.name == "fragility":  # of an adjustment set, or of blocks
        for key in rng.choice([["adjust"], ["covariates", "regime"]]):
            del optional[key]
    if question.name == "analysis":  # of an estimate, or of a trial
        del needed["resamples"], optional["adjust"], optional["covariates"]
        needed |= {"outcomes": outcomes[:1], "of": rng.choice(["estimate", "target-trial"])}
    offered = needed | {key: optional[key] for key in sorted(some(rng, optional, 0.5))}
    known = instance(question.request).fields
    return {"graph": graph.document()} | {key: value for key, value in offered.items() if key in known}


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_real_answers_are_as_documented(api, question):
    operation, answers, verdicts = api(f"/v1/{question.name}", "POST"), [], set()
    for rng in seeds(30):
        reply = checked_reply(
            operation.Case(body=(body := random_request(rng, question)), media_type="application/json")
        )
        if reply.status_code == 200:
            answers.append(reply.json())
            verdicts.add(question.ask(read_graph(body.pop("graph")), body).holds)
    assert len(answers) >= 10
    assert verdicts in ({None}, {True, False})


@pytest.mark.parametrize("change", [{"admissible": None}, {"warnings": [{"code": "no-message"}]}])
def test_the_checks_notice_a_null_and_a_missing_field(api, client, change):
    body = {"graph": EXAMPLE_GRAPH, **QUESTIONS["admissibility"].example}
    operation, reply = api("/v1/admissibility", "POST"), client.post("/v1/admissibility", json=body)
    assert operation.is_valid_response(reply)
    reply.data = client.application.json.dumps(reply.json | change)
    assert not operation.is_valid_response(reply)
