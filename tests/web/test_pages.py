"""What every page of stored things has: its headers, its refusals and its guard."""

import pytest

PAGES = ["/models", "/models/cohort", "/models/cohort/versions/1/report"]


@pytest.fixture(autouse=True)
def cohort(client):
    client.post("/v1/models", json={"name": "cohort", "graph": "A -> Y", "description": "confidential"})


@pytest.mark.parametrize("path", [*PAGES, "/models/missing"])
def test_a_page_has_a_strict_policy_and_is_never_kept(client, path):
    headers = client.get(path).headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")
    assert "Set-Cookie" not in headers


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/models/missing", 404),
        ("/models/%3Cscript%3Ex", 404),
        ("/models/missing/versions/1/report", 404),
        ("/models/cohort/versions/2/report", 404),
        ("/models/cohort?before=x", 422),
        ("/models/cohort?before=99999999999999999999", 422),
        ("/models?limit=0", 422),
    ],
)
def test_a_refusal_is_a_page(client, path, status):
    reply = client.get(path)
    assert (reply.status_code, reply.mimetype) == (status, "text/html")
    assert "<script>" not in reply.text


@pytest.mark.parametrize("path", PAGES)
def test_nothing_stored_shows_without_a_key(client, service, path):
    key = service.keys.create("reviewer", "reader")
    assert "confidential" in client.get(path, headers={"Authorization": f"Bearer {key}"}).text
    service.keys.revoke("reviewer")
    for headers in ({}, {"Authorization": "Bearer wrong"}, {"Authorization": f"Bearer {key}"}):
        reply = client.get(path, headers=headers)
        assert reply.status_code == 401
        assert reply.text == client.get("/models/missing", headers=headers).text
