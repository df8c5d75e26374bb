"""Typed values as JSON. A dataclass is the one declaration of a shape: its JSON and its schema follow from it.

A field that may be left out of the JSON defaults to `UNSET`. A `Struct` is a dataclass that is quicker to make and to
declare: a dataclass costs every command that loads it a millisecond. Parts that come by the thousand are `Struct`s, and
so are values that stay inside the package.
"""

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

import msgspec
from msgspec import UNSET, Struct, UnsetType

__all__ = [
    "UNSET",
    "Json",
    "JsonObject",
    "OwnJson",
    "Struct",
    "UnsetType",
    "doc",
    "from_json",
    "json_schemas",
    "recast",
    "replace",
    "to_json",
]

Json: TypeAlias = Any
JsonObject: TypeAlias = dict[str, Json]
Shape = TypeVar("Shape")


def doc(description: str, **schema: object) -> msgspec.Meta:
    """For `Annotated`: what the API reference says of a field."""
    return msgspec.Meta(description=description, extra_json_schema=schema or None)


class OwnJson:
    """A value whose JSON is not made of its fields."""

    json_schema: JsonObject

    def json(self) -> Json:
        raise NotImplementedError

    @classmethod
    def from_json(cls, value: Json) -> Self:
        raise NotImplementedError


def to_json(value: object) -> Json:
    return msgspec.to_builtins(value, enc_hook=lambda own: own.json())


def from_json(shape: type[Shape], value: Json) -> Shape:
    """Raises `msgspec.ValidationError` for what does not have the shape."""
    return msgspec.convert(value, shape, dec_hook=lambda own, inner: own.from_json(inner))


def json_schemas(shapes: Iterable[type], reference: str) -> tuple[tuple[JsonObject, ...], dict[str, JsonObject]]:
    """The schema of each shape, and the named parts that they refer to by the template `reference`."""
    schemas, named = msgspec.json.schema_components(shapes, schema_hook=_own_schema, ref_template=reference)
    for schema in named.values():
        del schema["title"]
        for key, part in schema.get("properties", {}).items():
            if part.pop("default", UNSET) is not UNSET:  # a default only spares the code; the field is always sent
                schema["required"].append(key)
    return schemas, named


def _own_schema(shape: type) -> JsonObject:
    if not issubclass(shape, OwnJson):
        raise NotImplementedError(shape)
    return {**shape.json_schema}


if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the changes, of a `Struct` too
else:

    def replace(value, /, **changes):
        """A changed copy of a dataclass or a `Struct`, as `copy.replace` gives from Python 3.13."""
        return (msgspec.structs if isinstance(value, Struct) else dataclasses).replace(value, **changes)


def recast(shape: type[Shape], value: object, **changes: object) -> Shape:
    """Like `replace`, into another dataclass. A field that `shape` lacks is left behind."""
    shared = {key: part for key, part in vars(value).items() if key in vars(shape)["__dataclass_fields__"]}
    return shape(**shared | changes)
