"""The `singleworld` command. It loads only the subcommand that is named."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from singleworld.cli.output import say
from singleworld.core.problems import Problem
from singleworld.core.version import __version__

_MODULES = {
    "serve": "server",
    "openapi": "server",
    "ask": "ask",
    "check": "check",
    "push": "sync",
    "pull": "sync",
    "keys": "keys",
    "signing": "signing",
    "backup": "backup",
    "verify": "verify",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 0, 1 for a negative verdict, or 2 for an error."""
    options = _start_process() if arguments is None else _parse(arguments)
    try:
        status: int = options.run(options)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (Problem, OSError) as error:
        say(f"error: {error}", sys.stderr)
        return 2
    return status


def _start_process() -> argparse.Namespace:
    """Modules are never garbage, so the collector is kept from searching them, as they load and at the exit."""
    # Our matrices are narrow. Threads that wait for them use more of the processor than the whole answer does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)
    gc.disable()
    options = _parse(sys.argv[1:])
    gc.freeze()
    gc.enable()
    return options


def _parse(words: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="singleworld", description="Causal graphs, SWIGs and identification.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    named = [_MODULES[word] for word in words[:1] if word in _MODULES]
    everything = [] if "--version" in words[:1] else dict.fromkeys(_MODULES.values())
    for module in named or everything:  # help and mistakes need them all
        import_module(f"{__name__}.{module}").add_commands(commands, words)
    return parser.parse_args(words)
