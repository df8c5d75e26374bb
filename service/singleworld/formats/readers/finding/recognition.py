"""Recognise the format of one graph's text from its content, and read it."""

from functools import cache
from pkgutil import resolve_name
from typing import Protocol, cast

from singleworld.formats.readers.common.classes import Stated, agreed, take_class_line
from singleworld.formats.readers.finding.foreign import refuse_foreign_text
from singleworld.graph import Draft


class Reader(Protocol):
    def recognises(self, text: str, /) -> bool: ...
    def read(self, text: str, /) -> Draft: ...


class ClassReader(Protocol):
    """One whose edges mean different things in different classes of graphs."""

    def read(self, text: str, stated: Stated, /) -> Draft: ...


# Tried in this order. Text that none recognises is plain arrows, which the dagitty reader takes too.
_READERS = {
    "json": "node_link",
    "graphml": "graphml",
    "dot": "dot",
    "dagitty": "dagitty",
    "gml": "gml",
    "mermaid": "mermaid",
    "lavaan": "lavaan",
    "tetrad": "tetrad",
    "causal-fusion": "causal_fusion",
    "bnlearn": "bnlearn",
    "dagitty-blocks": "dagitty_blocks",
    "csv": "csv",
}
# Never recognised: only `graph_format` can say which way a matrix runs.
_STATED = {"matrix": "csv:MATRIX", "pcalg": "csv:PCALG", "causal-learn": "csv:CAUSAL_LEARN"}
_NEED_CLASS = {"tetrad", "bnlearn", "csv", *_STATED}
TEXT_FORMATS = (*_READERS, *_STATED)


def recognised(text: str) -> str | None:
    return next((name for name in _READERS if _reader(name).recognises(text)), None)


def read_text(text: str, graph_format: str | None) -> Draft:
    stated, text = take_class_line(text)
    if graph_format == "dagitty" and _reader("dagitty-blocks").recognises(text):
        graph_format = "dagitty-blocks"
    graph_format = graph_format or recognised(text)
    if graph_format in (None, "csv", "bnlearn", "dagitty-blocks"):  # these have no heading to be sure by
        refuse_foreign_text(text)
    reader = _reader(graph_format or "dagitty")
    draft = cast(ClassReader, reader).read(text, stated) if graph_format in _NEED_CLASS else reader.read(text)
    stated = agreed(stated, draft.graph_class)
    draft.graph_class = None if stated == "dag" else stated
    return draft


@cache
def _reader(graph_format: str) -> Reader:
    """Imported on first use, as compiling every reader's patterns takes longer than most answers."""
    return cast(Reader, resolve_name(f"singleworld.formats.readers.{(_READERS | _STATED)[graph_format]}"))
