"""oidc-provider-mock on loopback, with a count of requests, an outage switch, and the check of PKCE that it lacks."""

import base64
import hashlib
import json
import threading
import time
import warnings
from collections import Counter
from functools import cache
from operator import attrgetter
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import flask
import requests
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from joserfc import jwk, jwt
from werkzeug.serving import make_server

with warnings.catch_warnings(record=True):  # it uses what Authlib has deprecated
    from authlib.jose import RSAKey
    from oidc_provider_mock import _app as mock

    class _IdTokens(mock.OpenIDCode):
        """The provider is written for Authlib before 1.10, which renamed these hooks and moved two attributes."""

        def resolve_client_private_key(self, client):
            return jwk.RSAKey.import_key(self.get_jwt_config(None)["key"])

        def get_client_algorithm(self, client):
            return self.get_jwt_config(None)["alg"]

        def get_client_claims(self, client):
            return {"iss": self.get_jwt_config(None)["iss"], "aud": [client.id]}

        def generate_user_info(self, user, scope, claims=None):
            return super().generate_user_info(user, scope)


AUDIENCE = "singleworld-api"
ANA = {"email": "ana.ruiz@lab.example", "email_verified": True, "groups": ["epi-team", "choir"]}


mock.OpenIDCode = _IdTokens
for moved in ("redirect_uri", "data"):
    setattr(FlaskOAuth2Request, moved, property(attrgetter(f"payload.{moved}")))


_first_key = cache(RSAKey.generate_key)  # slow to make, so every provider starts with the same


@cache
def _private_key(text):
    """Loading one checks its primes, which takes far longer than signing."""
    return jwk.RSAKey.import_key(json.loads(text))


class RealProvider:
    def __init__(self):
        self.calls, self.is_down, self.edit = Counter(), False, lambda path, document: document
        self._challenges = {}
        with patch.object(RSAKey, "generate_key", _first_key):
            app = mock.app(require_client_registration=True, require_nonce=True)
        app.before_request(self._before)
        app.after_request(self._after)
        self._server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.describe("u-1", ANA)

    def _before(self):
        request, self._storage = flask.request, flask.g.oidc_provider_mock_storage
        self.calls[request.path] += 1
        if self.is_down:
            return "Down for maintenance", 502
        if request.path == "/oauth2/token":
            digest = hashlib.sha256(request.form.get("code_verifier", "").encode()).digest()
            if self._challenges.get(request.form["code"]) != ("S256", base64.urlsafe_b64encode(digest)[:-1].decode()):
                return {"error": "invalid_grant"}, 400
        return None

    def _after(self, reply):
        asked = flask.request.args
        for code in parse_qs(urlsplit(reply.location or "").query).get("code", []):
            self._challenges[code] = asked.get("code_challenge_method"), asked.get("code_challenge")
        if reply.is_json and reply.status_code == 200:
            reply.set_data(flask.json.dumps(self.edit(flask.request.path, reply.json)))
        return reply

    def describe(self, subject, claims):
        requests.put(f"{self.url}/users/{subject}", json=claims).raise_for_status()

    def register(self, public_url):
        """The settings of a login."""
        wanted = {"redirect_uris": [f"{public_url}/sign-on/callback"]}
        client = requests.post(f"{self.url}/oauth2/clients", json=wanted).json()
        return {
            "public_url": public_url,
            "oidc_client_id": client["client_id"],
            "oidc_client_secret": client["client_secret"],
        }

    def approve(self, url, subject="u-1", **form):
        """Fill in the provider's form, and give the address to which it sends the browser back."""
        return requests.post(url, {"sub": subject, **form}, allow_redirects=False).headers["Location"]

    @property
    def key(self):
        return _private_key(self._storage.jwk.as_json(is_private=True))

    def rotate(self):
        self._storage.jwk = RSAKey.generate_key(is_private=True)

    def claims(self, **changes):
        now = int(time.time())
        claims = {"iss": self.url, "aud": AUDIENCE, "sub": "u-1", "iat": now, "exp": now + 600} | ANA | changes
        return {name: value for name, value in claims.items() if value is not None}

    def token(self, key=None, header=None, **changes):
        """Signed with the provider's own key, since its endpoint issues no faulty tokens."""
        key = key or self.key
        return jwt.encode({"alg": "RS256", "kid": key.kid} | (header or {}), self.claims(**changes), key)

    def close(self):
        self._server.shutdown()
        self._server.server_close()
