"""The release, and the engine: the release with a fingerprint of its code."""

from functools import cache
from pathlib import Path

__version__ = "0.2.0"


@cache
def engine() -> str:
    """Changes with any change to the source, so that no cached answer outlives the code that gave it."""
    return f"{__version__}+{fingerprint(Path(__file__).parents[1])}"


def fingerprint(package: Path) -> str:
    import hashlib  # it loads OpenSSL, which most commands do without

    digest = hashlib.sha256()
    sources = {*package.rglob("*.py"), *package.glob("questions/scripts/templates/*")}
    # Only a wheel has the migrations inside the package, and it must give the same fingerprint as its checkout.
    files = sources - {*package.glob("migrations/**/*.py")}
    for name in sorted(file.relative_to(package).as_posix() for file in files):
        digest.update(name.encode() + b"\0" + (package / name).read_bytes() + b"\0")
    return digest.hexdigest()[:12]
