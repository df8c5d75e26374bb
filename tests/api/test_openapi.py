import json
import re

import jsonschema
import openapi_spec_validator
import pytest
import yaml

from singleworld.api.openapi import openapi_document
from singleworld.api.routes import OPERATIONS, openapi_yaml
from singleworld.questions.framework.question import EXAMPLE_GRAPH
from tests.helpers import ROOT

SPEC = json.loads(json.dumps(openapi_document(OPERATIONS)))


def test_the_committed_document_has_not_drifted():
    assert (ROOT / "openapi.yaml").read_bytes() == openapi_yaml(), "run `make generated`"


def test_the_document_is_valid_and_served(client):
    openapi_spec_validator.validate(SPEC)
    assert client.get("/openapi.json").json == SPEC == yaml.load(client.get("/openapi.yaml").data, yaml.CSafeLoader)


def test_the_document_stays_small():
    assert len(openapi_yaml()) < 300_000


def test_no_list_travels_where_a_generated_client_would_drop_it_when_empty():
    for path, operations in SPEC["paths"].items():
        for described in operations.values():
            assert all(it.get("schema", {}).get("type") != "array" for it in described["parameters"]), path
            if described["tags"][0].startswith("Questions"):
                assert [*described["requestBody"]["content"]] == ["application/json"], path


def followed(part):
    if "$ref" not in part:
        return part
    *_, kind, name = part["$ref"].split("/")
    return SPEC["components"][kind][name]


def conforms(value, schema):
    jsonschema.validate(value, {**schema, "components": SPEC["components"]})


@pytest.mark.parametrize("operation", [it for it in OPERATIONS if it.in_reference], ids=lambda operation: operation.id)
def test_every_example_works_and_its_reply_is_as_documented(make_client, service, operation):
    client = make_client(webhook_hosts="hooks.example.org")  # only a real server sends anything
    described = SPEC["paths"][operation.path][operation.method.lower()]
    assert described["description"]
    assert "422" in described["responses"]
    if "{name}" in operation.path:
        client.post("/v1/models", json={"name": "example", "graph": EXAMPLE_GRAPH})
        client.put("/v1/models/example/aliases/preregistered", json={"version": 1})
    if operation.path.startswith("/v1/key"):
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {service.keys.create('the-admin', 'admin')}"
    if "{key_name}" in operation.path:
        service.keys.create("cardiology:pipeline", "editor", ["cardiology"])
    parameters = [*map(followed, described["parameters"])]
    examples = {it["name"]: it["example"] for it in parameters if "example" in it}
    if "webhook" in examples:
        examples["webhook"] = client.post("/v1/webhooks", json={"url": "https://hooks.example.org"}).json["id"]
    path = re.sub(r"{(\w+)}", lambda name: examples.pop(name[1]), operation.path)
    body = described.get("requestBody", {}).get("content", {}).get("application/json")
    if body:
        conforms(body["example"], body["schema"])
    reply = client.open(path, method=operation.method, query_string=examples, json=body and body["example"])
    assert reply.status_code in operation.statuses, reply.text
    schema = followed(described["responses"][str(reply.status_code)])["content"][reply.mimetype]["schema"]
    if reply.is_json:
        conforms(json.loads(reply.data), schema)


def test_the_reference_page_needs_no_internet(client):
    page = client.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert assets
    for asset in assets:
        with client.get(asset) as reply:
            assert (asset[0], reply.status_code) == ("/", 200)
    assert '"validatorUrl": null' in page
