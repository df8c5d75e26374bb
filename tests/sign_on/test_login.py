import html
import re
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from itsdangerous import TimestampSigner

from tests.sign_on.provider import ANA

ORIGIN = "https://lab.example"
PUBLIC = f"{ORIGIN}/causal"
SESSION = "__Secure-singleworld-session"
MODELS = "/v1/models?project=cardio"


class Visitor:
    """Carries cookies from one replica to the next, and never calls the same one twice running."""

    def __init__(self, replicas, provider):
        self.replicas, self.provider, self.cookies = replicas, provider, {}

    def call(self, url, method="GET", origin=None, **options):
        self.replicas.reverse()
        headers = {"Cookie": "; ".join(map("=".join, self.cookies.items()))} | ({"Origin": origin} if origin else {})
        client = self.replicas[0].application.test_client(use_cookies=False)
        reply = client.open(f"/causal{url.removeprefix(PUBLIC)}", method=method, headers=headers, **options)
        for line in reply.headers.getlist("Set-Cookie"):
            name, _, value = line.partition(";")[0].partition("=")
            self.cookies[name] = value
        return reply

    def begin(self, page="/"):
        return self.call("/sign-on/start", query_string={"next": page}).location

    def sign_in(self, page="/", **form):
        return self.call(self.provider.approve(self.begin(page), **form))

    def create(self, origin):
        return self.call(MODELS, "POST", origin, json={"name": "statins", "graph": "A -> Y"})


@pytest.fixture
def settings(sign_on, provider):
    return sign_on | provider.register(PUBLIC) | {"path_prefix": "/causal"}


@pytest.fixture
def visitor(make_client, settings, provider):
    return Visitor([make_client(**settings), make_client(**settings)], provider)


def assert_refused(visitor, reply, cause, status=403):
    assert (reply.status_code, cause in reply.text) == (status, True), reply.text
    assert visitor.call(MODELS).status_code == 401


def test_a_login_spans_replicas_and_returns_to_the_page(visitor, provider):
    page = visitor.call("/models?project=cardio&q=a+b")
    assert page.status_code == 401
    link = html.unescape(re.search(r'id="sign-in"[^>]* href="([^"]+)"', page.text)[1])
    reply = visitor.call(provider.approve(visitor.call(link).location))
    assert reply.location == f"{PUBLIC}/models?project=cardio&q=a+b"
    cookie = next(line for line in reply.headers.getlist("Set-Cookie") if line.startswith(SESSION))
    assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/causal", "Max-Age=28800"} <= {*cookie.split("; ")}
    assert visitor.create(ORIGIN).status_code == 201
    stored = visitor.call("/v1/models/statins/versions/1?project=cardio").json
    assert stored["author"].startswith("ana.ruiz@lab.example #")
    assert "private" in visitor.call(MODELS).headers["Cache-Control"]


def test_a_token_from_the_providers_own_endpoint_works_as_a_bearer(visitor, make_client, settings, provider):
    issued = {}
    provider.edit = lambda _, document: issued.update(document) or document
    visitor.sign_in()
    headers = {"Authorization": f"Bearer {issued['id_token']}"}
    for audience, status in [(settings["oidc_client_id"], 200), (settings["oidc_audience"], 401), ("", 401)]:
        assert make_client(**settings | {"oidc_audience": audience}).get(MODELS, headers=headers).status_code == status


def test_only_the_services_own_pages_may_write_with_a_session(visitor):
    visitor.sign_in()
    for origin in (None, "null", "https://wiki.lab.example", "http://lab.example", f"{ORIGIN}:8443"):
        assert visitor.create(origin).status_code == 403
        assert visitor.call("/sign-on/out", "POST", origin).status_code == 403
    assert visitor.call(MODELS).json["items"] == []
    assert visitor.call("/sign-on/out", "POST", ORIGIN).location == "/causal/sign-on/out"
    assert "/oauth2/end_session?client_id=" in visitor.call("/sign-on/out").text
    assert visitor.call(MODELS).status_code == 401


def test_the_return_address_stays_within_the_service(visitor):
    for page in ("//a.example", "https://a.example", "/\\a.example", "@a.example", "/../x", "/%2E%2e/x", "/\r\nX: y"):
        assert visitor.sign_in(page).location == f"{PUBLIC}/"


def test_a_callback_must_belong_to_this_browsers_last_attempt(visitor, provider):
    earlier = provider.approve(visitor.begin())
    state = parse_qs(urlsplit(visitor.begin()).query)["state"][0]
    assert_refused(visitor, visitor.call(earlier), "not the last one")
    # With the right state, the code is still bound to the earlier attempt by PKCE.
    assert_refused(visitor, visitor.call(re.sub("state=[^&]+", f"state={state}", earlier)), "invalid_grant")
    visitor.cookies.clear()
    assert_refused(visitor, visitor.call(earlier), "not the last one")


def test_a_token_for_another_attempt_or_client_is_refused(visitor, provider, settings):
    other_nonce = re.sub("nonce=[^&]+", "nonce=other", visitor.begin())
    assert_refused(visitor, visitor.call(provider.approve(other_nonce)), "nonce")
    provider.edit = lambda path, it: it | {"id_token": provider.token()} if path == "/oauth2/token" else it
    assert_refused(visitor, visitor.sign_in(), settings["oidc_client_id"])


def test_a_refusal_or_an_outage_is_explained(visitor, provider):
    provider.describe("u-2", {"name": "Ben", "groups": ["choir"]})
    assert_refused(visitor, visitor.sign_in(subject="u-2"), "is in no group")
    assert_refused(visitor, visitor.sign_in(action="deny"), "access_denied")
    callback = provider.approve(visitor.begin())
    provider.is_down = True
    assert_refused(visitor, visitor.call(callback), "provider is not available", 503)


def test_groups_that_the_token_lacks_are_asked_for(visitor, provider):
    provider.describe("u-1", {"email": ANA["email"], "email_verified": False})
    told = {"sub": "u-2", "groups": ["auditors"], "email_verified": True}
    provider.edit = lambda path, document: told if path == "/userinfo" else document
    assert_refused(visitor, visitor.sign_in(), "someone other")
    told["sub"] = "u-1"
    assert visitor.sign_in().status_code == 303
    assert re.search(r"u-1 #\w+ \(reader\)", visitor.call("/models").text)


def test_a_session_is_bounded_and_cannot_be_made_elsewhere(visitor, make_client, settings, provider, monkeypatch):
    visitor.sign_in()
    session = visitor.cookies[SESSION]
    provider.is_down = True
    assert visitor.call(MODELS).status_code == 200
    for change, status in [({"oidc_client_secret": "x" * 32}, 401), ({"oidc_roles": '{"it": {"*": "admin"}}'}, 403)]:
        same_database = Visitor([make_client(**settings | change)], provider)
        same_database.cookies = visitor.cookies
        assert same_database.call(MODELS).status_code == status
    visitor.begin()
    for wrong in (session[1:], "x", visitor.cookies["__Secure-singleworld-login"]):
        visitor.cookies[SESSION] = wrong
        assert visitor.call(MODELS).status_code == 401
    visitor.cookies[SESSION] = session
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) + 28_802)
    assert "session has ended" in visitor.call(MODELS).json["detail"]
