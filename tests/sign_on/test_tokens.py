import base64
import hmac
import json
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from joserfc import jwk, jwt

from singleworld import server
from singleworld.core.problems import Problem
from singleworld.core.settings import Settings
from singleworld.server import build_app
from singleworld.versioning.model import NAME
from tests.helpers import refusal

MODELS = "/v1/models?project=cardio"


@pytest.fixture
def client(make_client, sign_on):
    return make_client(**sign_on)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def status(client, token):
    return client.get(MODELS, headers=bearer(token)).status_code


def create(client, token, name="statins", project="cardio"):
    return client.post(f"/v1/models?project={project}", json={"name": name, "graph": "A -> Y"}, headers=bearer(token))


def author(client, token, name):
    assert create(client, token, name).status_code == 201
    return client.get(f"/v1/models/{name}/versions/1?project=cardio", headers=bearer(token)).json["author"]


def segment(value):
    return (
        base64.urlsafe_b64encode(value if isinstance(value, bytes) else json.dumps(value).encode()).decode().strip("=")
    )


def test_a_token_runs_out_however_often_its_request_was_repeated(client, provider, monkeypatch):
    asked = {"json": {"graph": "A -> Y"}, "headers": bearer(provider.token())}
    assert [client.post("/v1/graph", **asked).status_code for _ in range(3)] == [200] * 3
    next_year = time.time() + 365 * 86_400
    monkeypatch.setattr(time, "time", lambda: next_year)
    assert "expired" in client.post("/v1/graph", **asked).json["detail"]


def test_a_faulty_token_is_refused_with_its_cause(client, provider):
    now, good = int(time.time()), provider.token()
    header, _, signature = good.split(".")
    symmetric = f"{segment({'alg': 'HS256', 'kid': provider.key.kid})}.{segment(provider.claims())}"
    by_public_key = hmac.digest(provider.key.as_pem(private=False), symmetric.encode(), "sha256")
    stranger = jwk.RSAKey.generate_key(auto_kid=True)
    faults = [
        (provider.token(exp=now - 60), "expired"),
        (provider.token(exp=None), "`exp`"),
        (provider.token(exp="never"), "`exp`"),
        (provider.token(nbf=now + 600), "`nbf`"),
        (provider.token(aud="payroll"), "`aud` must be `singleworld-api`"),
        (provider.token(aud=["singleworld-api-test"]), "`aud`"),
        (provider.token(aud=None), "`aud`"),
        (provider.token(iss=f"{provider.url}/other"), "`iss`"),
        (provider.token(iss=None), "`iss`"),
        (provider.token(sub=None), "`sub`"),
        (provider.token(sub=""), "`sub`"),
        (provider.token(stranger), "not signed by"),
        (provider.token(stranger, {"kid": provider.key.kid}), "not signed by"),
        (f"{header}.{segment(provider.claims(sub='u-2'))}.{signature}", "not signed by"),
        (f"{header}.{segment(provider.claims())}.", "not signed by"),
        (f"{segment({'alg': 'none'})}.{segment(provider.claims())}.", "asymmetric"),
        (f"{symmetric}.{segment(by_public_key)}", "asymmetric"),
        *((junk, "neither") for junk in ("", "abc", "a.b.c", "é.é.é", f"{segment([1])}.e30.", "e30.e30.")),
    ]
    for token, cause in faults:
        reply = create(client, token)
        assert (reply.status_code, cause in reply.json["detail"]) == (401, True), reply.json
    assert client.get(MODELS, headers=bearer(good)).json["items"] == []
    assert status(client, provider.token(aud=["payroll", "singleworld-api"])) == 200


def test_keys_of_other_kinds_work_beside_one_that_cannot_be_read(client, provider):
    key = jwk.ECKey.generate_key("P-256", auto_kid=True)
    more = [{"kty": "RSA", "n": "?"}, {"kty": "new"}, 7, key.as_dict(private=False)]
    provider.edit = lambda path, document: {"keys": more + document["keys"]} if path == "/jwks" else document
    assert status(client, provider.token(key, {"alg": "ES256"})) == 200
    assert status(client, jwt.encode({"alg": "RS256"}, provider.claims(), provider.key)) == 200


def test_a_rotated_key_is_picked_up_and_the_old_one_dropped(client, provider, wait):
    old = provider.token()
    assert [status(client, old) for _ in range(3)] == [200] * 3
    assert provider.calls["/jwks"] == 1
    provider.rotate()
    wait(6)
    assert (status(client, provider.token()), status(client, old)) == (200, 401)
    assert provider.calls["/jwks"] == 2


def test_a_withdrawn_key_stops_working_though_no_new_one_is_seen(client, provider, wait):
    old = provider.token()
    assert status(client, old) == 200
    provider.rotate()
    wait(301)
    assert status(client, old) == 401


@pytest.mark.parametrize("is_down", [False, True])
def test_unknown_key_ids_cause_one_fetch(client, provider, wait, is_down):
    key, provider.is_down = provider.key, is_down
    tokens = [provider.token(key, {"kid": f"unknown-{n}"}) for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        statuses = {*pool.map(lambda token: status(client.application.test_client(), token), tokens)}
    assert statuses == {503 if is_down else 401}
    assert provider.calls["/.well-known/openid-configuration"] == 1


def test_an_outage_is_a_503_once_the_known_keys_will_not_do(make_service, sign_on, provider, wait):
    client, known = build_app(service := make_service(**sign_on)).test_client(), provider.token()
    assert status(client, known) == 200
    provider.rotate()
    provider.is_down = True
    wait(301)
    assert (status(client, known), status(client, provider.token())) == (200, 503)
    wait(3600)
    reply = create(client, known)
    assert (reply.status_code, reply.json["code"], reply.headers["Retry-After"]) == (503, "provider-unavailable", "2")
    assert client.get(MODELS).status_code == 401
    assert status(client, service.keys.create("pipeline", "reader")) == 200
    provider.is_down = False
    wait(6)
    assert status(client, provider.token()) == 200


@pytest.mark.parametrize("change", [{"issuer": "http://127.0.0.1"}, {"jwks_uri": None}, {"token_endpoint": "ftp://x"}])
def test_a_provider_that_describes_itself_wrongly_is_not_trusted(client, provider, change, caplog):
    provider.edit = lambda _, document: document | change
    assert status(client, provider.token()) == 503
    assert next(iter(change)) in caplog.text.lower()


def test_sign_on_ends_the_local_mode(client):
    assert [client.get(path).status_code for path in (MODELS, "/v1/nothing", "/", "/models")] == [401] * 4
    assert status(client, "sw_unknown") == 401
    assert client.get("/healthz", headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 200


def test_groups_give_the_highest_of_their_roles_in_each_project(client, provider):
    def may_write(groups, name):
        token = provider.token(groups=groups)
        return [it for it in ("cardio", "renal", "other") if create(client, token, name, it).status_code == 201]

    assert may_write(["epi-team"], "a") == ["cardio"]
    assert may_write("CN=Renal,OU=Groups", "b") == ["renal"]
    assert may_write(["epi-team", "auditors", {}, "CN=Renal,OU=Groups"], "c") == ["cardio", "renal"]
    assert may_write(["auditors"], "d") == []
    for groups, expected in [(["auditors"], 200), (["epi-team"], 403)]:
        assert (
            client.get("/v1/models?project=other", headers=bearer(provider.token(groups=groups))).status_code
            == expected
        )


def test_someone_with_no_mapped_group_is_told_so(client, provider):
    for groups, cause in [(["choir", "EPI-TEAM", "*"], "in no group"), ([], "in no group"), (None, "claim `groups`")]:
        reply = client.post("/v1/separation", json={}, headers=bearer(provider.token(groups=groups)))
        assert (reply.status_code, cause in reply.json["detail"]) == (403, True)


@pytest.mark.parametrize(
    ("name", "claims"),
    [
        ("realm_access.roles", {"realm_access": {"roles": ["auditors"]}}),
        ("https://lab.example/groups", {"https://lab.example/groups": ["auditors"]}),
    ],
)
def test_the_groups_may_be_in_another_claim(make_client, sign_on, provider, name, claims):
    client = make_client(**sign_on, oidc_groups_claim=name)
    assert (status(client, provider.token(**claims)), status(client, provider.token())) == (200, 403)


@pytest.mark.both_databases
def test_an_author_keeps_one_name_that_nobody_else_can_have(client, make_client, sign_on, provider):
    ana = author(client, provider.token(), "a")
    assert re.fullmatch(r"ana\.ruiz@lab\.example #[0-9a-f]{12}", ana)
    assert author(make_client(**sign_on), provider.token(email="ana.li@lab.example"), "b") == ana
    others = [
        {},  # her address, given to someone else
        {"email_verified": False, "preferred_username": "ana.ruiz@lab.example"},
        {"email_verified": "false", "name": ana.replace("@", "＠")},
        {"email": None, "client_id": "pipeline"},
        {"email": None, "name": "Zoë\x00\n<b>" + "x" * 300},
    ]
    names = [author(client, provider.token(sub=f"v-{n}", **it), f"m{n}") for n, it in enumerate(others)]
    assert len({ana, *names}) == 6
    assert [name.partition(" #")[0] for name in (names[1], names[3])] == ["ana.ruiz", "pipeline"]
    assert not any("@" in name for name in names[1:])
    assert all(name.count("#") == 1 and name.isprintable() and not NAME.fullmatch(name) for name in names)


def test_settings_that_could_not_work_are_refused(make_service, sign_on):
    login = {"oidc_client_id": "pages", "oidc_client_secret": "s" * 32, "public_url": "https://lab.example"}
    for change, cause in [
        ({"oidc_issuer": ""}, "OIDC_ISSUER must be too"),
        ({"oidc_issuer": "http://login.lab.example"}, "https://"),
        ({"oidc_audience": ""}, "or both"),
        ({"oidc_roles": ""}, "OIDC_ROLES must be too"),
        ({"oidc_roles": "epi=editor"}, "must be JSON"),
        ({"oidc_roles": '{"epi": "editor"}'}, "must be JSON"),
        ({"oidc_roles": '{"epi": {"cardio": "owner"}}'}, "`owner`"),
        ({"oidc_roles": '{"epi": {"a b": "reader"}}'}, "`a b`"),
        ({"oidc_roles": '{"epi": {"a": "reader"}, "epi": {"b": "reader"}}'}, "twice"),
        (login | {"public_url": ""}, "PUBLIC_URL must be too"),
        (login | {"public_url": "http://lab.example"}, "https://"),
        (login | {"path_prefix": "/causal"}, "PATH_PREFIX"),
        (login | {"oidc_client_secret": "secret"}, "16 random"),
        (login | {"oidc_scopes": "openid,email"}, "spaces"),
    ]:
        assert cause in refusal("invalid-request", make_service, **sign_on | change).detail


def test_without_a_provider_authlib_is_not_loaded():
    code = (
        "import sys, singleworld.server as s; s.build_app(s.Service(s.Settings())); sys.exit('authlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_with_sign_on_the_service_may_listen_beyond_loopback(sign_on, database_url, monkeypatch):
    started = []
    monkeypatch.setattr(server._Server, "run", lambda it: started.append(it.settings.host))
    monkeypatch.setattr(server.logs, "capture_logging", lambda: None)
    monkeypatch.setattr(server, "prepare_database", lambda *_: False)
    refusal("invalid-request", server.serve, Settings(database_url, host="0.0.0.0"))
    server.serve(Settings(database_url, host="0.0.0.0", **sign_on))
    assert started == ["0.0.0.0"]


def test_a_project_that_only_a_group_names_is_listed_and_keeps_its_spelling(make_client, sign_on, provider):
    client, auditor = make_client(**sign_on), {"Authorization": f"Bearer {provider.token(groups=['auditors'])}"}
    listed = client.get("/v1/projects", headers=auditor).json["items"]
    assert [it["name"] for it in listed] == ["cardio", "default", "renal"]
    assert "only in case" in client.get("/v1/models?project=Renal", headers=auditor).json["detail"]


@pytest.mark.parametrize("twin", ["Renal", "Default"])
def test_groups_may_not_spell_a_project_in_two_ways(make_service, sign_on, twin):
    roles = f'{{"a": {{"renal": "editor"}}, "b": {{"{twin}": "reader"}}}}'
    with pytest.raises(Problem, match=f"SINGLEWORLD_OIDC_ROLES, `{twin}` differs only in case"):
        make_service(**sign_on | {"oidc_roles": roles})


def test_an_account_under_another_label_is_no_second_opinion(make_client, sign_on, provider, tmp_path):
    """Each server keeps the label that it first saw, so a history that has moved can hold two."""
    sign_on |= {"oidc_roles": '{"epi-team": {"*": "admin"}}'}
    old, new = make_client(**sign_on), make_client(**sign_on, database_url=f"sqlite:///{tmp_path / 'new.db'}")
    ana, renamed, namesake = (
        {"Authorization": f"Bearer {provider.token(**it)}"}
        for it in ({}, {"email": "a.lind@lab.example"}, {"sub": "u-2"})
    )
    old.post("/v1/models", json={"name": "m", "graph": "A -> Y"}, headers=ana)
    new.post("/v1/models/import", data=old.get("/v1/models/m/export", headers=ana).data, headers=renamed)
    reviews = [
        new.post("/v1/models/m/versions/1/reviews", json={"verdict": "approve"}, headers=it).json
        for it in (renamed, namesake)
    ]
    assert [(it["author"].split("@")[0], it["own"]) for it in reviews] == [("a.lind", True), ("ana.ruiz", False)]
