"""What commands share."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO, TypeAlias

from singleworld.core.patterns import regex

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = argparse.Action

_CONTROL = regex("[\x00-\x1f\x7f-\x9f]")


def say(line: str, stream: TextIO | None = None) -> None:
    """Print one line. A control character in a user's name is shown, never obeyed by the terminal."""
    stream = stream or sys.stdout
    shown = _CONTROL.sub(lambda control: repr(control[0])[1:-1], line)
    encoding = stream.encoding or "utf-8"
    print(shown.encode(encoding, "backslashreplace").decode(encoding), file=stream)


@contextmanager
def shown_progress() -> Iterator[Callable[[str], None] | None]:
    """On a terminal, one line says what is being done, and is cleared at the end."""

    def show(stage: str) -> None:
        print(f"\r\x1b[K{_CONTROL.sub(' ', stage)[:70]}", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield None
        return
    try:
        yield show
    finally:
        show("")
