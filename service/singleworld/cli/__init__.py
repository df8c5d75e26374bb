"""The `singleworld` command. A command imports the server only when it needs it."""

import argparse
import os
import sys
from collections.abc import Sequence

from singleworld.cli import ask, backup, check, keys, server, signing, sync, verify
from singleworld.cli.output import say
from singleworld.core.problems import Problem
from singleworld.core.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 0, 1 for a negative verdict, or 2 for an error."""
    parser = argparse.ArgumentParser(prog="singleworld", description="Causal graphs, SWIGs and identification.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    words = sys.argv[1:] if arguments is None else arguments
    server.add_commands(commands)
    ask.add_commands(commands, words)
    check.add_commands(commands)
    sync.add_commands(commands)
    keys.add_commands(commands)
    signing.add_commands(commands)
    backup.add_commands(commands)
    verify.add_commands(commands)
    options = parser.parse_args(words)
    try:
        status: int = options.run(options)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (Problem, OSError) as error:
        say(f"error: {error}", sys.stderr)
        return 2
    return status
