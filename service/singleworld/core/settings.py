"""Every setting, each read from the variable `SINGLEWORLD_<NAME>`."""

import os
import re
from collections.abc import Mapping
from typing import Any, Self

from msgspec import structs

from singleworld.core.problems import invalid
from singleworld.core.shapes import Struct, replace

MEGABYTE = 2**20
_OWN_PATHS = {"v1", "models", "workbench", "static", "docs", "healthz", "readyz", "metrics", "openapi", "sign-on"}


class Settings(Struct, frozen=True):
    database_url: str = "sqlite:///singleworld.db"
    signing_key_file: str = ""
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 2
    threads: int = 8
    long_requests: int = 16
    stall_seconds: int = 20
    keep_alive_seconds: int = 2
    shutdown_seconds: int = 30
    cors_origins: str = ""
    path_prefix: str = ""
    webhook_hosts: str = ""
    webhook_proxy: str = ""
    webhook_seconds: float = 15.0
    public_url: str = ""
    oidc_issuer: str = ""
    oidc_roles: str = ""
    oidc_groups_claim: str = "groups"
    oidc_audience: str = ""
    oidc_client_id: str = ""
    oidc_client_secret: str = ""
    oidc_scopes: str = "openid profile email"
    session_seconds: int = 8 * 3600
    answer_cache_bytes: int = 64 * MEGABYTE
    shared_cache_bytes: int = 256 * MEGABYTE
    shared_cache_seconds: float = 0.1
    graph_cache_bytes: int = 128 * MEGABYTE
    max_nodes: int = 10_000
    max_edges: int = 100_000
    max_nesting: int = 100
    max_body_bytes: int = 16 * MEGABYTE
    max_answer_bytes: int = 64 * MEGABYTE
    max_batch: int = 10_000
    max_drawn_nodes: int = 300
    max_simulated_cells: int = 12_000_000
    max_data_bytes: int = 256 * MEGABYTE
    max_data_cells: int = 50_000_000
    max_history_bytes: int = 256 * MEGABYTE
    time_budget: float = 10.0
    history_time_budget: float = 300.0
    data_time_budget: float = 300.0

    def __post_init__(self) -> None:
        if self.path_prefix.strip("/"):
            _check_prefix(self.path_prefix)

    def __repr__(self) -> str:
        """Some of them are secrets."""
        return "Settings(...)"

    @property
    def buffer_bytes(self) -> int:
        """What one caller's uploads may hold in a process's memory, and so may the replies that no one is reading."""
        return self.threads * self.max_body_bytes

    @property
    def for_whole_histories(self) -> Self:
        most = self.max_history_bytes
        return replace(self, max_body_bytes=most, max_answer_bytes=most, time_budget=self.history_time_budget)

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        values: dict[str, Any] = {}
        for name, default in structs.asdict(cls()).items():
            variable = f"SINGLEWORLD_{name.upper()}"
            if text := environment.get(variable):
                values[name] = _parse(variable, text, type(default))
        return cls(**values)


def _check_prefix(prefix: str) -> None:
    parts = prefix.strip("/").split("/")
    if not all(re.fullmatch(r"[\w~-][\w.~-]*", part, re.ASCII) for part in parts):
        raise invalid(f"SINGLEWORLD_PATH_PREFIX is {prefix!r}, but must be a plain path such as /causal.")
    if parts[0].partition(".")[0] in _OWN_PATHS:  # a request could then be read as stripped or as not
        raise invalid(f"SINGLEWORLD_PATH_PREFIX starts with /{parts[0]}, as the service's own paths do. Use another.")


def _parse(variable: str, text: str, kind: type) -> object:
    try:
        value = kind(text)
        if kind is str or value >= 0:
            return value
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise invalid(f"{variable} is {text!r}, but must be {wanted}, zero or more.")
