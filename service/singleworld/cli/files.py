"""The user's own files, as `check`, `push` and `pull` read and write them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from singleworld.core.problems import Problem


class FileProblem(Problem):
    def __init__(self, path: Path, problem: Problem) -> None:
        super().__init__(problem.code, f"{path}: {problem.detail}", **problem.extra)
        self.path = path


@contextmanager
def about_file(path: Path) -> Iterator[None]:
    """A refusal says which of several files it is about."""
    try:
        yield
    except Problem as problem:
        raise FileProblem(path, problem) from None


def write_whole(path: Path, text: str) -> None:
    """An interrupted write leaves the old file."""
    target = path.resolve()
    with TemporaryDirectory(dir=target.parent) as folder:
        (draft := Path(folder, target.name)).write_bytes(text.encode())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
