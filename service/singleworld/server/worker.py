"""gunicorn's threaded worker, changed so that a slow client holds up no one else.

Every connection in use has a thread, made on demand, and loses it when the client stalls. How many requests are
at work is bounded further in, by the lane.
"""

import errno
import select
import socket
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic
from typing import Any, TypeVar

from gunicorn.util import close_graceful  # type: ignore[import-untyped]
from gunicorn.workers.gthread import TConn, ThreadWorker  # type: ignore[import-untyped]

from singleworld.application.lane import past_a_slice
from singleworld.core.settings import Settings

_SLOWEST = 10_000  # bytes a second
_LOOK_AGAIN = 1.0  # seconds
# A cheap request gives up the GIL at each of its system calls, and beside long work waits this long to get it back.
# But every thread that waits wakes as often, so with hundreds of them the interval must be longer.
# With no long work it is Python's own, so that cheap requests do not keep interrupting each other.
_SWITCH_SECONDS, _SWITCH_SECONDS_BESIDE_LONG_WORK, _SWITCH_SECONDS_A_THREAD = 0.005, 0.0005, 0.00002

Result = TypeVar("Result")


class _Client(socket.socket):
    """Waiting for the client uses up its credit of time, and bytes earn it back. So a trickle is a stall too."""

    def __init__(self, accepted: socket.socket, settings: Settings, unsent: dict["_Client", int]) -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        super().setblocking(False)
        self.settings, self.unsent = settings, unsent  # the second is of all the worker's clients
        self.credit = 0.0

    def settimeout(self, _: float | None, /) -> None:
        """It times its own waits. gunicorn would switch five times a request, and each time give up the GIL."""

    setblocking = settimeout

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        received = self._patiently(select.POLLIN, super().recv, size, flags)
        self._earn(len(received))
        return received

    def sendall(self, content: Any, flags: int = 0, /) -> None:
        rest = memoryview(content)
        self.unsent[self] = len(rest)
        try:
            while rest:
                self._earn(sent := self._patiently(select.POLLOUT, super().send, rest, flags))
                rest = rest[sent:]
        finally:
            del self.unsent[self]

    def send(self, content: Any, flags: int = 0, /) -> int:
        """gunicorn sends `100 Continue` this way, and counts on a socket that waits."""
        self.sendall(content, flags)
        return len(content)

    def _patiently(self, event: int, transfer: Callable[..., Result], *arguments: object) -> Result:
        while self.credit > 0:
            try:
                return transfer(*arguments)
            except BlockingIOError:
                self._wait_for(event)
        raise ConnectionResetError(errno.ECONNRESET, "The client stalled.")

    def _wait_for(self, event: int) -> None:
        (poller := select.poll()).register(self, event)
        began = monotonic()
        is_ready = poller.poll(1000 * (min(self.credit, _LOOK_AGAIN) if self in self.unsent else self.credit))
        self.credit = 0 if not is_ready and self._crowds_memory() else self.credit - (monotonic() - began)

    def _earn(self, size: int) -> None:
        self.credit = min(self.credit + size / _SLOWEST, self.settings.stall_seconds)

    def _crowds_memory(self) -> bool:
        return self in self.unsent and sum(self.unsent.copy().values()) > self.settings.buffer_bytes


class Worker(ThreadWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._unsent: dict[_Client, int] = {}
        super().init_process()

    def notify(self) -> None:
        """Called on each round of the main loop."""
        threads = self.nr_conns - len(self.keepalived_conns)
        least = _SWITCH_SECONDS_BESIDE_LONG_WORK if past_a_slice else _SWITCH_SECONDS
        sys.setswitchinterval(max(least, threads * _SWITCH_SECONDS_A_THREAD))
        super().notify()

    def get_thread_pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.worker_connections)

    def handle(self, conn: TConn) -> object:
        if not isinstance(conn.sock, _Client):
            conn.sock = _Client(conn.sock, self.app.settings, self._unsent)
            conn.data_ready = True  # or gunicorn would wait for the first byte on a second file descriptor
        conn.sock.credit = self.app.settings.stall_seconds
        if not (keep_alive := super().handle(conn)) and conn.sock.fileno() >= 0:
            # This waits for the client, and gunicorn would do it on the loop that accepts connections.
            close_graceful(socket.socket(fileno=conn.sock.detach()))
        return keep_alive

    def finish_request(self, conn: TConn, handled: Future[object]) -> None:
        if conn.sock.fileno() < 0:
            self.nr_conns -= 1
        else:
            super().finish_request(conn, handled)
