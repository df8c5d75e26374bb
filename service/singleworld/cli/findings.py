"""What `check` finds, printed for a terminal or as GitHub's workflow commands."""

import os
import re
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

from singleworld.cli.output import say
from singleworld.core.series import parts

_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_IN_PROPERTY = _IN_MESSAGE | {ord(":"): "%3A", ord(","): "%2C"}


@dataclass(frozen=True)
class Finding:
    level: Literal["error", "warning"]
    message: str
    file: Path
    line: int | None = None

    def print(self) -> None:
        place = f"{self.file}:{self.line}" if self.line else self.file
        if self.level == "error":
            say(f"{place}: {self.message}")
        else:
            say(f"warning: {place}: {self.message}", sys.stderr)

    def annotate(self) -> None:
        """GitHub finds a file by its path from the root of the repository."""
        file = os.path.relpath(self.file, os.environ.get("GITHUB_WORKSPACE") or None).translate(_IN_PROPERTY)
        say(
            f"::{self.level} file={file},line={self.line or 1},title=singleworld::{self.message.translate(_IN_MESSAGE)}"
        )


def line_of_path(text: str, nodes: list[str]) -> int | None:
    """The last line that names both ends of an edge of the path. Readers keep no places, so this is a guess."""
    edges = [(_mention(one), _mention(other)) for one, other in pairwise(nodes)]
    for number, line in reversed([*enumerate(re.split(r"\r\n?|\n", text), 1)]):
        if not line.lstrip().startswith(("#", "//", "%%")) and any(a.search(line) and b.search(line) for a, b in edges):
            return number
    return None


def _mention(node: str) -> re.Pattern[str]:
    name = re.sub(r"(?<=.)\(.*\)$", "", node)  # a potential outcome is drawn as its variable
    spellings = [rf"{re.escape(node)}(?!\w)", rf"{re.escape(name)}(?!\w)"]
    if member := parts(name):
        spellings.append(rf"{re.escape(member[0])}\[")
    return re.compile(rf"(?<!\w)(?:{'|'.join(spellings)})")
