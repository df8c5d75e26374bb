"""Variables as a paper prints them: `LDL[t-1]` and `LDL_3` get their time as a subscript."""

import re
from typing import TypeVar

from singleworld.core.patterns import regex
from singleworld.core.shapes import replace
from singleworld.formats.prose import Block, Bullets, Code, Line, Name, Paragraph, Section, Table, each_span
from singleworld.graph import CompiledGraph

_Block = TypeVar("_Block", bound=Block)

_INDEXED = regex(r"(.+)\[((?:<=?)?t(?:[-+][0-9]+)?|[0-9]+(?:\.\.[0-9]+)?)\]", re.DOTALL)


def with_subscripts(block: _Block, graph: CompiledGraph) -> _Block:
    def line(spans: Line) -> Line:
        return [_typeset(span, graph) if isinstance(span, Code) else span for span in each_span(spans)]

    match block:
        case Section(_, blocks):
            return replace(block, blocks=[with_subscripts(it, graph) for it in blocks])
        case Paragraph(spans):
            return replace(block, line=line(spans))
        case Bullets(items):
            return replace(block, items=[*map(line, items)])
        case Table(_, rows):
            return replace(block, rows=[[*map(line, row)] for row in rows])
    return block


def _typeset(code: Code, graph: CompiledGraph) -> Code:
    if (text := code.text) in graph.numbers:
        time = graph.time_of(text)
        return Name(text, graph.series_of(graph.numbers[text]), "" if time is None else str(time))
    if (found := _INDEXED.fullmatch(text)) and found[1] in graph.series:
        return Name(text, found[1], found[2].replace("<=", "≤").replace("-", "−").replace("..", "–"))
    return Name(text, text) if text in graph.series else code
