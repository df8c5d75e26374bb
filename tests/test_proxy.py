"""Behind a proxy: refused until there is a key, and kept inside a path prefix."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest
import yaml

from singleworld.core.settings import Settings
from tests.helpers import refusal
from tests.nginx import nginx, version

MODEL = {"name": "m", "graph": "L -> A -> Y; L -> Y"}
SIGNS = (
    "Via Forwarded X-Forwarded-For X-Forwarded-Proto X-Forwarded-Ssl X-Forwarded-Port X-Forwarded-Prefix Max-Forwards "
    "X-Real-IP True-Client-IP CF-Connecting-IP CF-Ray CDN-Loop X-Original-URI X-Envoy-Internal Tailscale-User-Login "
    "X-Varnish X-Scheme X-Script-Name Proxy-Connection Remote-User Front-End-Https"
)


@pytest.mark.parametrize("header", SIGNS.split())
def test_without_keys_a_forwarding_header_is_refused_by_name(client, header):
    reply = client.post("/v1/models", json=MODEL, headers={header: "1"})
    assert reply.status_code == 403
    assert f"`{header.lower()}`" in reply.json["detail"].lower()


def test_the_headers_of_browsers_and_tracing_are_no_sign(client):
    names = "Referer Sec-Fetch-Site Sec-CH-UA Upgrade-Insecure-Requests X-Request-Id X-Requested-With Traceparent"
    assert client.get("/v1/models", headers=dict.fromkeys(names.split(), "1")).status_code == 200


def test_nginx_is_refused_without_keys_unless_it_leaves_no_sign(start_server, service, tmp_path):
    server = start_server(workers=1)
    modern = "proxy_http_version 1.1;"
    refused = {
        "plain": "" if version() < (1, 29, 7) else "proxy_http_version 1.0;",
        "via": f"{modern} proxy_set_header Via '1.1 nginx';",
        "scheme": f"{modern} proxy_set_header X-Forwarded-Proto $scheme;",
        "script": f"{modern} proxy_set_header SCRIPT_NAME /v1;",
        "host": f"{modern} proxy_set_header Host study.example;",
    }
    # docs/guides/access.md says that these two are let in.
    unseen = {"silent": modern, "underscores": f"{modern} proxy_set_header X_Forwarded_For $remote_addr;"}
    ways = refused | unseen
    locations = " ".join(f"location /{way}/ {{ proxy_pass {server.url}/; {lines} }}" for way, lines in ways.items())
    with nginx(tmp_path, locations) as proxy:

        def statuses(**options):
            return {way: proxy.get(f"/{way}/v1/models", **options).status_code for way in ways}

        assert statuses() == dict.fromkeys(refused, 403) | dict.fromkeys(unseen, 200)
        key = service.keys.create("one", "reader")
        assert statuses() == dict.fromkeys(ways, 401)
        assert statuses(headers={"Authorization": f"Bearer {key}"}) == dict.fromkeys(ways, 200)


@pytest.mark.parametrize("way", ["stripped", "kept", "SCRIPT_NAME"])
def test_nothing_points_outside_the_prefix(start_server, service, tmp_path, monkeypatch, way):
    if way == "SCRIPT_NAME":
        monkeypatch.setenv("SCRIPT_NAME", "/lab/causal")
        server = start_server(wait=False, workers=1)
        server.url += "/lab/causal"
        server.wait()
    else:
        server = start_server(workers=1, path_prefix="/lab/causal")
    target = f"http://127.0.0.1:{server.port}{'/' * (way == 'stripped')}"
    with nginx(tmp_path, f"location /lab/causal/ {{ proxy_pass {target}; }}") as proxy:
        proxy.headers["Authorization"] = f"Bearer {service.keys.create('one', 'admin')}"
        for name in "mn":
            created = proxy.post("/lab/causal/v1/models", json=MODEL | {"name": name})
            assert proxy.get(created.headers["Location"]).json()["name"] == name
        proxy.post("/lab/causal/v1/models/m/versions", json={"graph": "A -> Y"}).raise_for_status()
        proxy.put("/lab/causal/v1/models/m/aliases/final", json={"version": 1}).raise_for_status()
        following = proxy.get("/lab/causal/v1/models?limit=1").json()["next"]
        assert proxy.get(following).json()["items"][0]["name"] == "n"

        assert proxy.get("/lab/causal/openapi.json").json()["servers"] == [{"url": "/lab/causal"}]
        if way == "stripped":  # once, as it is slow
            text = proxy.get("/lab/causal/openapi.yaml").text
            assert yaml.load(text, yaml.CSafeLoader) == proxy.get("/lab/causal/openapi.json").json()

        seen = crawl(proxy, ["/lab/causal/", "/lab/causal/models?limit=1", "/lab/causal/models?search=none"])
        ends = ["docs/swagger-ui.css", "openapi.json", "static/page.js", "models/n", "models/m/versions/1/report"]
        assert {f"/lab/causal/{end}" for end in ends} <= seen


def crawl(proxy, waiting):
    """Follows every address in every page. nginx answers 410 to one outside the prefix."""
    seen = set(waiting)
    while waiting:
        reply = proxy.get(page := waiting.pop())
        assert reply.status_code == 200, page
        if reply.headers["Content-Type"].startswith("text/html"):
            for link in re.findall(r'(?:href=|src=|(?<!data-)action=|"url": )"([^"]*)"', reply.text):
                if (address := urlsplit(urljoin(page, html.unescape(link)))._replace(fragment="").geturl()) not in seen:
                    seen.add(address)
                    waiting.append(address)
    return seen


@pytest.mark.parametrize("prefix", ["/causal", "causal", "/causal/"])
def test_the_prefix_is_a_whole_part_of_the_path_and_opens_nothing(make_client, service, prefix):
    client = make_client(path_prefix=prefix)
    assert 'href="/causal/models"' in client.get("/causal").text
    assert client.get("/causalv1/models").status_code == 404
    service.keys.create("one", "admin")
    assert {client.get(path).status_code for path in ("/v1/models", "/causal/v1/models", "/causal/v1/none")} == {401}


@pytest.mark.parametrize("prefix", ["https://study.example/causal", "/a b", "/a//b", "/a/../b", '/"', "/é", "/a?b"])
def test_a_prefix_must_be_a_plain_path(prefix):
    assert "/causal" in refusal("invalid-request", Settings, path_prefix=prefix).detail


def test_a_prefix_may_not_start_as_a_route_does(client):
    for first in {rule.rule.split("/")[1] for rule in client.application.url_map.iter_rules()} - {""}:
        assert first in refusal("invalid-request", Settings, path_prefix=f"/{first}/causal").detail
