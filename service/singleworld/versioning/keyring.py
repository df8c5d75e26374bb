"""The signing key and all else that whoever edits the database must not reach, in one file that its owner alone reads.

The file is read again when it changes, so a rotation needs no restart.
"""

import hmac
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import msgspec
from joserfc.errors import JoseError
from joserfc.jwk import OKPKey

from singleworld.core.problems import Problem
from singleworld.versioning.signatures import PublicKey, TrustedKeys, signed


@dataclass(frozen=True)
class _Content:
    private_key: dict[str, str | list[str]]  # a JWK
    public_keys: list[PublicKey]  # trusted too: earlier keys, and other servers'
    secret: str
    may_adopt: bool  # until the first start is over; kept here, where no edit of the database can wind it back
    noted_keys: dict[str, str] = field(default_factory=dict)


class _Loaded(NamedTuple):
    stamp: tuple[int, int, int]
    content: _Content
    key: OKPKey
    trusted: TrustedKeys


class Keyring:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._loaded: _Loaded | None = None

    @property
    def trusted(self) -> TrustedKeys:
        return self._current().trusted

    @property
    def key_id(self) -> str:
        return self._current().key.thumbprint()

    @property
    def noted_keys(self) -> Mapping[str, str]:
        """For each API key's name, when it was last bound or revoked."""
        return self._current().content.noted_keys

    def sign(self, content: object) -> str:
        return signed(content, self._current().key)

    def secret(self, purpose: str) -> bytes:
        """32 bytes, the same in every replica and after a rotation. One purpose's tell nothing of another's."""
        return hmac.digest(self._current().content.secret.encode(), purpose.encode(), "sha256")

    @contextmanager
    def starting(self, original: Callable[[], "Keyring | None"]) -> Iterator[bool]:
        """Makes the file if need be, as a copy of the `original` if there is one.

        Says whether this is the key's first start. A start that is killed does not count.
        """
        if self.file.exists() and not self._current().content.may_adopt:  # it may be on a read-only mount
            yield False
            return
        with self._locked():
            if not self.file.exists():
                new = _Content(_new_key(), [], secrets.token_urlsafe(32), may_adopt=True)
                self._write(other._current().content if (other := original()) else new)
            yield (content := self._current().content).may_adopt
            self._write(replace(content, may_adopt=False))

    def rotate(self) -> None:
        """The old private key is forgotten, and its public key stays trusted."""
        with self._locked():
            old = self._current()
            self._write(replace(old.content, private_key=_new_key(), public_keys=old.trusted.published().keys))

    def trust(self, others: TrustedKeys) -> None:
        with self._locked():
            old = self._current()
            added = [key for key in others.published().keys if key.kid not in old.trusted]
            self._write(replace(old.content, public_keys=[*old.content.public_keys, *added]))

    def note_keys(self, times: Mapping[str, str]) -> None:
        """No time moves back."""
        if any(name not in self.noted_keys or at > self.noted_keys[name] for name, at in times.items()):
            with self._locked():
                old = self._current().content
                later = {name: max(at, old.noted_keys.get(name, "")) for name, at in times.items()}
                self._write(replace(old, noted_keys=old.noted_keys | later))

    def forget_keys(self) -> None:
        if self.noted_keys:
            with self._locked():
                self._write(replace(self._current().content, noted_keys={}))

    def _current(self) -> _Loaded:
        try:
            found = self.file.stat()
            stamp = found.st_ino, found.st_mtime_ns, found.st_size
            if not self._loaded or self._loaded.stamp != stamp:
                content = msgspec.json.decode(self.file.read_bytes(), type=_Content)
                key = OKPKey.import_key(content.private_key)
                self._loaded = _Loaded(stamp, content, key, TrustedKeys([PublicKey.of(key), *content.public_keys]))
        except (OSError, ValueError, JoseError, Problem) as error:
            if not self._loaded:  # else it is being replaced, and what was read before still serves
                reason = error.strerror if isinstance(error, OSError) else "It is damaged"
                raise self._unusable("read", f"{reason}. Put back its backup") from None
        return self._loaded

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """The folder is locked, since the file is replaced."""
        import fcntl  # Windows has none, and verifies exports without it

        try:
            folder = os.open(self.file.resolve().parent, os.O_RDONLY)
            try:
                fcntl.flock(folder, fcntl.LOCK_EX)
                yield
            finally:
                os.close(folder)
        except OSError as error:
            advice = "Set SINGLEWORLD_SIGNING_KEY_FILE to a place that can be written, and that lasts"
            raise self._unusable("written", f"{error.strerror}. {advice}") from None

    def _write(self, content: _Content) -> None:
        """Whole or not at all, and on the disk before anything is signed with it."""
        target = self.file.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=f"{target.name}.") as scratch:
            (draft := Path(scratch, "new")).touch(mode=0o600)
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(content)))
            if target.exists() and os.geteuid() == 0:  # a rotation by root must not lock the service out
                os.chown(draft, target.stat().st_uid, target.stat().st_gid)
            _flush(draft)
            draft.replace(target)
        _flush(target.parent)

    def _unusable(self, how: str, why: str) -> Problem:
        return Problem("signing-key", f"The signing key {self.file} cannot be {how}: {why}.")


def _new_key() -> dict[str, str | list[str]]:
    return OKPKey.generate_key("Ed25519").as_dict(private=True)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
