"""`singleworld serve` and `singleworld openapi`."""

import argparse
import sys
from collections.abc import Sequence

from singleworld.cli.output import Commands
from singleworld.core.problems import invalid
from singleworld.core.settings import Settings
from singleworld.core.shapes import replace

_OPTIONS = {"host": str, "port": int, "workers": int}


def add_commands(commands: Commands, _: Sequence[str]) -> None:
    parser = commands.add_parser("serve", help="run the service under gunicorn")
    for name, kind in _OPTIONS.items():
        parser.add_argument(f"--{name}", type=kind, help=f"default: {getattr(Settings, name)}")
    parser.set_defaults(run=_serve)
    commands.add_parser("openapi", help="print the OpenAPI document as YAML").set_defaults(run=_openapi)


def _serve(options: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise invalid(
            "`singleworld serve` needs Linux or macOS. On Windows, run it in WSL or Docker. "
            "The other commands and the Python library need no server."
        )
    from singleworld.server import serve

    stated = {name: value for name in _OPTIONS if (value := vars(options)[name]) is not None}
    serve(replace(Settings.from_environment(), **stated))
    return 0


def _openapi(_: argparse.Namespace) -> int:
    from singleworld.api.routes import openapi_yaml

    sys.stdout.buffer.write(openapi_yaml())
    return 0
