"""The authorization code flow with PKCE, and the session that it ends in.

The browser carries all state, signed with a key derived from the client secret. So any replica can take any step,
and nothing in the database can make a session.
"""

import hashlib
import logging
import secrets
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import requests
from authlib.common.urls import add_params_to_uri
from authlib.integrations.base_client import OAuthError
from authlib.integrations.requests_client import OAuth2Session
from authlib.oidc.core import CodeIDToken
from itsdangerous import BadData, URLSafeTimedSerializer
from joserfc.errors import JoseError

from singleworld.application.sign_on.callers import LEEWAY, Callers, Member
from singleworld.application.sign_on.provider import TIMEOUT, get_object, unavailable
from singleworld.core.problems import Problem, attempt, quoted
from singleworld.core.settings import Settings
from singleworld.core.shapes import JsonObject
from singleworld.store.rights import Caller

_LONGEST_COOKIE = 3900  # browsers drop one of 4,096 bytes in silence

log = logging.getLogger(__name__)


class _Attempt(NamedTuple):
    state: str
    nonce: str
    verifier: str
    return_to: str


class Cookie:
    """A value that only this service can have written, for this purpose, and not long ago."""

    def __init__(self, settings: Settings, purpose: str, seconds: int) -> None:
        self.seconds = seconds
        self.path = f"/{settings.path_prefix.strip('/')}"
        self.secure = urlsplit(settings.public_url).scheme == "https"
        # A browser takes a `__Host-` cookie from no other subdomain, but allows it no path.
        prefix = ("__Host-" if self.path == "/" else "__Secure-") if self.secure else ""
        self.name = f"{prefix}singleworld-{purpose}"
        self._signer = URLSafeTimedSerializer(
            settings.oidc_client_secret,
            salt=" ".join([purpose, settings.oidc_issuer, settings.public_url]),
            signer_kwargs={"key_derivation": "hmac", "digest_method": hashlib.sha256},
        )

    def write(self, value: tuple[object, ...]) -> str:
        return self._signer.dumps(value)

    def read(self, text: str) -> Any:
        try:
            return self._signer.loads(text, max_age=self.seconds)
        except BadData:
            return None


class Login:
    def __init__(self, settings: Settings, callers: Callers) -> None:
        self._settings, self._callers = settings, callers
        parts = urlsplit(settings.public_url.lower())
        self.origin = f"{parts.scheme}://{parts.netloc}".removesuffix(":443" if parts.scheme == "https" else ":80")
        self.url = f"{self.origin}/{settings.path_prefix.strip('/')}".rstrip("/")
        self.attempt = Cookie(settings, "login", 600)
        self.session = Cookie(settings, "session", settings.session_seconds)

    def begin(self, return_to: str) -> tuple[str, str]:
        """Where to send the browser, and the `attempt` cookie to leave with it."""
        begun = _Attempt(secrets.token_urlsafe(), secrets.token_urlsafe(), secrets.token_urlsafe(48), return_to)
        with self._client() as client:
            endpoint = self._endpoint("authorization_endpoint")
            url, _ = client.create_authorization_url(endpoint, begun.state, begun.verifier, nonce=begun.nonce)
        return url, self.attempt.write(begun)

    def finish(self, cookie: str, answer: dict[str, str]) -> tuple[str, str]:
        """The page that was first asked for, and the `session` cookie."""
        begun = _Attempt(*kept) if (kept := self.attempt.read(cookie)) else None
        if begun and not answer.get("code"):  # not every provider sends the state with a refusal
            raise _failed(f"The provider did not sign you in: {quoted(answer.get('error', 'no code'))}.")
        if not begun or not secrets.compare_digest(begun.state.encode(), answer.get("state", "").encode()):
            raise _failed("This sign-in took over ten minutes, or is not the last one that this browser began.")
        session = self.session.write(self._callers.member(self._claims(begun, answer["code"])))
        if len(session) > _LONGEST_COOKIE:
            raise _failed("More of your groups have a role here than a cookie can hold. Tell an administrator.")
        return begun.return_to, session

    def caller(self, cookie: str) -> Caller:
        if not (kept := self.session.read(cookie)):
            raise Problem("unauthorized", "Your session has ended. Sign in again; another tab will do.")
        return self._callers.caller(Member(*kept))

    def provider_exit(self) -> str | None:
        """Where the provider ends its own session, if it says so and is up."""
        if isinstance(published := attempt(self._callers.provider.published), Problem):
            return None
        url = published.metadata.get("end_session_endpoint")
        return add_params_to_uri(url, {"client_id": self._settings.oidc_client_id}) if url else None

    def _claims(self, begun: _Attempt, code: str) -> JsonObject:
        tokens, client_id = self._redeem(begun, code), self._settings.oidc_client_id
        expected = {"nonce": begun.nonce, "client_id": client_id, "access_token": tokens.get("access_token")}
        try:
            found = self._callers.verified(str(tokens.get("id_token")), client_id)
            CodeIDToken(found.claims, found.header, params=expected).validate(leeway=LEEWAY)
        except Problem as problem:  # a 401 would be the sign-in page again, with no word of why
            raise (_failed(problem.detail) if problem.code == "unauthorized" else problem) from None
        except JoseError as error:
            raise _failed(f"The provider's token is not for this sign-in ({error.description}).") from None
        url = self._callers.provider.published().metadata.get("userinfo_endpoint")
        if self._callers.groups(found.claims) is not None or not url:
            return found.claims
        try:  # some providers tell the groups only here
            more = get_object(url, {"Authorization": f"Bearer {tokens.get('access_token')}"})
        except (requests.RequestException, ValueError) as error:
            raise _outage("userinfo_endpoint", error) from None
        if more.get("sub") != found.claims["sub"]:
            raise _failed("The provider described someone other than who signed in.")
        # An address and its mark of verification must come from the same place.
        return found.claims | more | {"iss": found.claims["iss"]} | _address(found.claims, more)

    def _redeem(self, begun: _Attempt, code: str) -> JsonObject:
        try:
            with self._client() as client:
                endpoint = self._endpoint("token_endpoint")
                return client.fetch_token(endpoint, code=code, code_verifier=begun.verifier, allow_redirects=False)
        except OAuthError as error:
            log.warning("sign-on provider refused a code: %s", error.error)
            raise _failed(f"The provider refused to finish the sign-in: {quoted(error.error)}.") from None
        except (requests.RequestException, ValueError) as error:
            raise _outage("token_endpoint", error) from None

    def _endpoint(self, name: str) -> str:
        if url := self._callers.provider.published().metadata.get(name):
            return str(url)
        raise _outage(name, KeyError())

    def _client(self) -> OAuth2Session:
        methods = self._callers.provider.published().metadata.get("token_endpoint_auth_methods_supported")
        return OAuth2Session(
            self._settings.oidc_client_id,
            self._settings.oidc_client_secret,
            "client_secret_basic" if not methods or "client_secret_basic" in methods else "client_secret_post",
            scope=self._settings.oidc_scopes,
            redirect_uri=f"{self.url}/sign-on/callback",
            code_challenge_method="S256",
            default_timeout=TIMEOUT,
        )


def _address(*sources: JsonObject) -> JsonObject:
    source = next((it for it in sources if it.get("email_verified") is True), {})
    return {name: source.get(name) for name in ("email", "email_verified")}


def _failed(cause: str) -> Problem:
    return Problem("forbidden", cause)


def _outage(endpoint: str, error: Exception) -> Problem:
    log.error("sign-on provider unavailable: %s at its %s", type(error).__name__, endpoint)  # its text may hold a token
    return unavailable()
