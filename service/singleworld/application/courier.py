"""Delivering webhooks in the background, as Standard Webhooks (standardwebhooks.com) lays down.

Each webhook with messages due gets a thread, which holds no lock or connection of the database while it sends.
So a slow receiver delays only its own messages.
"""

import asyncio
import logging
import random
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Event, Thread

import httpx
import orjson
import standardwebhooks

from singleworld.application.destinations import checked_proxy
from singleworld.application.service import Service
from singleworld.core.problems import Problem
from singleworld.core.shapes import to_json
from singleworld.core.version import __version__
from singleworld.store.outbox import Message, Outbox

_MINUTE, _HOUR = 60, 3600
RETRY_SECONDS = (5, 30, 5 * _MINUTE, 30 * _MINUTE, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 24 * _HOUR, 24 * _HOUR)
_POLL_SECONDS = 1.0
_log = logging.getLogger(__name__)


class Courier:
    def __init__(self, service: Service) -> None:
        self._outbox, self._seconds = Outbox(service.database), service.settings.webhook_seconds
        self._destinations, self._proxy = service.destinations, checked_proxy(service.settings.webhook_proxy)
        self._feed = service.feed
        self._trusted = ssl.create_default_context()  # the system's authorities, so also an institution's own
        self._stopping = Event()
        self._watcher = Thread(target=self._watch, name="webhooks", daemon=True)

    def start(self) -> None:
        self._watcher.start()

    def stop(self) -> None:
        """Lets the attempts under way end, so that a restart repeats none."""
        self._stopping.set()
        self._watcher.join(2 * self._seconds)

    def _watch(self) -> None:
        senders: dict[str, Thread] = {}
        while not self._stopping.wait(_POLL_SECONDS):
            senders = {webhook: thread for webhook, thread in senders.items() if thread.is_alive()}
            with _surviving():
                for webhook in set(self._outbox.ready()) - senders.keys():
                    (thread := Thread(target=self.send_due, args=[webhook], name=webhook, daemon=True)).start()
                    senders[webhook] = thread
        for thread in senders.values():
            thread.join()

    def send_due(self, webhook: str) -> None:
        with _surviving():
            while not self._stopping.is_set() and (message := self._outbox.lease(webhook, 2 * self._seconds)):
                if failure := self._attempt(message):
                    _log.warning("The webhook %s did not take %s. %s", webhook, message.id, failure)
                self._outbox.record(message, failure, _retry_in(message.attempts))

    def _attempt(self, message: Message) -> str | None:
        """Why it failed. That never quotes the receiver, or the URL's path, which may be a secret."""
        try:
            status = asyncio.run(self._post(self._destinations.checked(message.url), message))
        except Problem as refusal:
            return refusal.detail
        except TimeoutError:
            return f"The receiver did not answer within {self._seconds:g} seconds."
        except Exception as error:  # whatever it is, it must count as an attempt, or it would block the rest
            return f"The request failed with {_cause(error)}."
        if httpx.codes.is_success(status):
            return None
        return f"The receiver answered {status}." + " Redirects are not followed." * httpx.codes.is_redirect(status)

    async def _post(self, url: httpx.URL, message: Message) -> int:
        """Asynchronous for the sake of one deadline: httpx's own timeouts start again with every byte."""
        body, sent_at = self._body(message), datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": f"singleworld/{__version__}",
            "webhook-id": message.id,
            "webhook-timestamp": str(int(sent_at.timestamp())),
            "webhook-signature": standardwebhooks.Webhook(message.secret).sign(message.id, sent_at, body.decode()),
        }
        # The environment's proxy was set for other programs, and would see every message.
        client = httpx.AsyncClient(
            verify=self._trusted, proxy=self._proxy, trust_env=False, follow_redirects=False, timeout=None
        )
        sending = client.stream("POST", url, content=body, headers=headers)  # the reply's body is never read
        async with client, asyncio.timeout(self._seconds), sending as reply:
            return reply.status_code

    def _body(self, message: Message) -> bytes:
        if not (items := self._feed.items([message.entry])):
            raise Problem("damaged-history", "The event is no longer stored. Verify the model's history.")
        data = to_json(items[0])
        kind = "model-imported" if message.entry.imported else data["event"]["type"]
        return orjson.dumps({"type": kind, "timestamp": message.created_at, "data": data})


def _retry_in(earlier_attempts: int) -> float | None:
    """With jitter, so that what failed together does not come back together."""
    return RETRY_SECONDS[earlier_attempts] * random.uniform(1, 1.1) if earlier_attempts < len(RETRY_SECONDS) else None


def _cause(error: BaseException) -> str:
    """The system's own error says most, such as ConnectionRefusedError or SSLCertVerificationError."""
    chain = [error]
    while (deeper := chain[-1].__cause__ or chain[-1].__context__) and deeper not in chain:
        chain.append(deeper)
    return type(next((it for it in chain if isinstance(it, OSError) and it.errno), error)).__name__


@contextmanager
def _surviving() -> Iterator[None]:
    """The messages are still in the outbox, for the next round."""
    try:
        yield
    except Problem as problem:
        _log.warning("Webhooks are held up. %s", problem.detail)
    except Exception:
        _log.exception("Webhooks are held up.")
