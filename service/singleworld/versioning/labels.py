"""What each event is filed under, so that the few which bear on a question are found without reading the rest."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias, assert_never

from singleworld.core.hashing import digest, text_digest
from singleworld.core.shapes import Struct
from singleworld.formats.picture import edge_of
from singleworld.graph import GraphDocument
from singleworld.versioning.claims import Claim
from singleworld.versioning.events import (
    AliasSet,
    Event,
    ModelArchived,
    ModelCreated,
    ModelRestored,
    ReviewAdded,
    VersionAdded,
)

# `claims` marks the first version, and each that changes what is claimed or accepts a break. No other drops a claim.
# `disputes` marks each version whose disputed edges or their notes differ from those of the one before.
LabelKind: TypeAlias = Literal["version", "claims", "content", "message", "disputes", "review", "alias", "archive"]

_DIGITS = 16  # of a digest. What is found by it is still compared in full.


class Label(Struct, frozen=True):
    kind: LabelKind
    subject: str
    sequence: int


class Labeller:
    """Takes events in their order. `claims` are those of the version before them."""

    def __init__(self, claims: Iterable[Claim] | None = None) -> None:
        self._asked = None if claims is None else _asked(claims)

    def labels(self, event: Event) -> list[Label]:
        return [Label(kind, subject, event.sequence) for kind, subject in self._subjects(event)]

    def _subjects(self, event: Event) -> Iterator[tuple[LabelKind, str]]:
        match event:
            case ModelCreated(payload=added) | VersionAdded(payload=added):
                yield "version", str(added.version)
                yield "content", (content := content_subject(added.digest, added.claims))
                yield "message", message_subject(content, added.message)
                earlier, self._asked = self._asked, _asked(added.claims)
                if earlier != self._asked or added.accepted_broken:
                    yield "claims", ""
            case ReviewAdded():
                yield "review", str(event.payload.version)
            case AliasSet():
                yield "alias", event.payload.alias
            case ModelArchived() | ModelRestored():
                yield "archive", ""
            case _:
                assert_never(event)


def dispute_labels(sequence: int, before: GraphDocument | None, graph: GraphDocument) -> list[Label]:
    """Of the event that adds `graph`. An event holds only a digest, so these need the graphs themselves."""
    return [Label("disputes", "", sequence)] if _disputed(before) != _disputed(graph) else []


def _disputed(graph: GraphDocument | None) -> list[object]:
    edges = graph["edges"] if graph else ()
    return [(*edge_of(it), it["disputed"], it.get("dispute")) for it in edges if "disputed" in it]


def _asked(claims: Iterable[Claim]) -> list[object]:
    return [(claim.name, claim.asked) for claim in claims]


def content_subject(graph_digest: str, claims: Iterable[Claim]) -> str:
    """Shared by the versions of one graph whose claims ask the same, whether or not a search was frozen."""
    wordings = [
        [claim.name, claim.question, {key: value for key, value in claim.query.items() if key != claim.searched}]
        for claim in claims
    ]
    return digest([graph_digest, wordings])[:_DIGITS]


def message_subject(content: str, message: str) -> str:
    return text_digest(content + message)[:_DIGITS]
