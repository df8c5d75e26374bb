"""The attributes by which a file says that an edge is disputed. To pass one over would make the edge certain."""

from collections.abc import Mapping
from functools import lru_cache

from singleworld.core.names import similar
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, quoted
from singleworld.formats.readers.common.signs import CATEGORIES, spelling, word_of
from singleworld.graph.draft import dispute_in

_NEARLY = regex("disput|uncertain$|contested$|doubtful$")


@lru_cache(256)
def may_mean_disputed(key: str) -> bool:
    return bool(_NEARLY.match(spelt := spelling(key)) or (spelt[:1] == "d" and _is_slip(spelt)))


def _is_slip(word: str) -> bool:
    return bool(similar(word, ["disputed"])) and len({*word} ^ {*"disputed"}) < 2


def dispute_of(attributes: Mapping[str, object]) -> tuple[bool | str, str | None]:
    """Whether the edge is disputed, or the note on why; and the name of a dispute that it shares."""
    disputed: bool | str = False
    shared = None
    for key, value in attributes.items():
        if key == "dispute":
            shared = str(value) if dispute_in(str(value)) or word_of(value) == "0" else None
        elif may_mean_disputed(key):
            if (said := dispute_in(str(value))) and spelling(key) != "disputed":
                raise ambiguous(
                    f"The edge attribute {quoted(key)} may say that the edge is disputed. If so, call it `disputed`. "
                    "If not, remove it."
                )
            disputed = said or disputed
        elif word_of(value) == "disputed" and spelling(key) in (*CATEGORIES, "style"):
            disputed = disputed or True
    return disputed, shared
