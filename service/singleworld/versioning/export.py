"""A whole history as one JSON file, which can be verified offline."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from typing import Annotated, Final, Literal

import orjson

from singleworld.core.budget import check_answer_size, check_time
from singleworld.core.shapes import UNSET, UnsetType, doc
from singleworld.graph import GraphDocument
from singleworld.versioning.audit import History
from singleworld.versioning.events import Event, WarningsIfAny
from singleworld.versioning.imports import Import
from singleworld.versioning.model import (
    Aliases,
    ModelRecord,
    Review,
    SourceText,
    VersionRecord,
)
from singleworld.versioning.signatures import KeySet
from singleworld.versioning.unchecked import Unchecked

FORMAT: Final = "singleworld-history"
FORMAT_VERSION: Final = 2  # 1 had no seals, and is still read


@dataclass(frozen=True, kw_only=True)
class ExportedVersion(VersionRecord):
    graph: GraphDocument
    source: SourceText
    warnings: WarningsIfAny = UNSET


@dataclass(frozen=True)
class Export:
    format: Annotated[Literal["singleworld-history"], doc("What the file is.")]
    format_version: Annotated[int, doc("Of this layout.")]
    head: Annotated[str, doc("The hash of the last event.")]
    model: ModelRecord
    aliases: Aliases
    reviews: Annotated[list[Review], doc("Oldest first.")]
    events: Annotated[list[Event], doc("Oldest first.")]
    versions: Annotated[list[ExportedVersion], doc("Oldest first.")]
    seals: Annotated[list[str] | UnsetType, doc("Each a compact JWS, oldest first. Not in format 1.")] = UNSET
    signing_keys: Annotated[KeySet | UnsetType, doc("As the file claims them, so no proof of who signed.")] = UNSET
    imports: Annotated[list[Import] | UnsetType, doc("Oldest first. Left out if it was never imported.")] = UNSET


def write_export(history: History, keys: KeySet) -> bytes:
    """An `Export`, made of the rows as they are, so that a damaged history goes out as evidence."""
    events = [*history.events]
    return orjson.dumps(
        {
            "format": FORMAT,
            "format_version": FORMAT_VERSION,
            "head": events[-1]["hash"] if events else None,
            "model": {field.name: history.model[field.name] for field in fields(ModelRecord)},
            "aliases": history.aliases,
            "reviews": [*history.reviews],
            "events": events,
            "versions": [*_serialised(history.versions)],
            "seals": [*(history.seals or ())],
            "signing_keys": keys,
            **({} if history.model["imports"] == [] else {"imports": history.model["imports"]}),
        }
    )


def _serialised(versions: Iterable[Unchecked]) -> Iterator[orjson.Fragment]:
    size = 0
    for version in versions:
        check_time()
        exported = version | {"graph": _graph(str(version["graph"]))}
        if exported["warnings"] == []:
            del exported["warnings"]
        content = orjson.dumps(exported)
        check_answer_size(size := size + len(content))
        yield orjson.Fragment(content)


def _graph(text: str) -> orjson.Fragment | str:
    """Text that tampering left unreadable goes out as a string, so that the file is JSON and shows the damage."""
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return text
    return orjson.Fragment(text)
