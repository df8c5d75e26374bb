"""What a database or an export holds may have been edited by hand. It gets a type only once it is seen to fit one."""

from collections.abc import Iterator
from types import UnionType
from typing import TypeAlias, TypeVar

import msgspec
import orjson
from msgspec import ValidationError

from singleworld.core.hashing import text_digest
from singleworld.core.problems import Problem, quoted
from singleworld.core.shapes import to_json
from singleworld.graph import GraphDocument

Unchecked: TypeAlias = dict[str, object]  # a row, or a part of an export
Shape = TypeVar("Shape")


def altered(name: str) -> Problem:
    return Problem(
        "damaged-history", f"The stored history of {quoted(name)} has been altered. Its `verify` says where."
    )


def exactly(shape: type[Shape] | UnionType, value: object) -> Shape:
    """Raises `ValidationError`, also for a key that the shape lacks, which `convert` alone would pass over."""
    typed: Shape = msgspec.convert(value, shape)
    if (known := to_json(typed)) != value:
        raise ValidationError(next(_unknown_keys(value, known, "$"), "A number cannot be kept exactly"))
    return typed


def _unknown_keys(value: object, known: object, place: str) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(known, dict):
        for key, part in value.items():
            if key not in known:
                yield f"There is no field {quoted(key)} at {quoted(place)}"
            elif part != known[key]:
                yield from _unknown_keys(part, known[key], f"{place}.{key}")
    elif isinstance(value, list) and isinstance(known, list):
        for index, (part, known_part) in enumerate(zip(value, known, strict=True)):
            yield from _unknown_keys(part, known_part, f"{place}[{index}]")


def readable(shape: type[Shape] | UnionType, value: object) -> Shape | None:
    try:
        return exactly(shape, value)
    except ValidationError:
        return None


def checked(shape: type[Shape] | UnionType, name: str, value: object) -> Shape:
    """Something stored of the model `name`, unless tampering left it unfit to compute with."""
    typed: Shape | None = readable(shape, value)
    if typed is None:
        raise altered(name)
    return typed


def checked_graph(name: str, text: str, digest: str) -> GraphDocument:
    """Answers are cached under the digest, so a stored graph that does not give it must never be used."""
    if text_digest(text) != digest:
        raise altered(name)
    try:
        return msgspec.json.decode(text, type=GraphDocument)
    except (msgspec.DecodeError, RecursionError):
        raise altered(name) from None


def is_writable(value: object, depth: int) -> bool:
    """Whether it can be written that deep inside other JSON. orjson reads deeper than it writes."""
    for _ in range(depth):
        value = [value]
    try:
        orjson.dumps(value)
    except orjson.JSONEncodeError:
        return False
    return True
