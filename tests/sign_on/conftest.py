import json
import time
import warnings

import pytest
from authlib.deprecate import AuthlibDeprecationWarning

from singleworld.application.sign_on import provider as fetching
from tests.sign_on.provider import AUDIENCE, RealProvider

ROLES = {
    "epi-team": {"cardio": "editor", "renal": "reader"},
    "CN=Renal,OU=Groups": {"renal": "editor", "cardio": "reader"},
    "auditors": {"*": "reader"},
}


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    warnings.simplefilter("ignore", AuthlibDeprecationWarning)  # the provider's own use of Authlib
    warnings.filterwarnings("error", module="singleworld")
    yield (started := RealProvider())
    started.close()


@pytest.fixture
def sign_on(provider):
    return {"oidc_issuer": provider.url, "oidc_audience": AUDIENCE, "oidc_roles": json.dumps(ROLES)}


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock by which the provider's keys age, and moves it on by hand."""
    now = [time.monotonic()]
    monkeypatch.setattr(fetching, "monotonic", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)
