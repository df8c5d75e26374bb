"""Graphs in R code, which is followed and never run. The rest of the package is loaded only for text that needs it."""

import re
from typing import NamedTuple

from singleworld.core.patterns import regex
from singleworld.formats.readers.finding.picking import FoundGraph

# The functions that make a graph of a string, and the string's format. None stands for whichever it looks like.
MAKERS = {
    **dict.fromkeys(("dagitty", "as.dagitty")),
    **dict.fromkeys(("sem", "cfa", "growth", "lavaan", "lavaanify"), "lavaan"),
    "grViz": "dot",
    "mermaid": "mermaid",
    "model2network": "bnlearn",
}
# What `latents(g) <- …` and its like replace.
SETTERS = {"exposures": "treatments", "outcomes": "outcomes", "adjustedNodes": "adjust", "latents": "latent"}
ADJUSTERS = ("control_for", "adjust_for", "ggdag_adjust")

# A call where R could have one, and not a word in a label, such as "drawn with dagitty (3.1)".
_MAKER = r"(?:as\.)?dagitty|dagify|grViz|mermaid|model2network"
_CALL = regex(
    rf"""(?:^|[-=(,;:>{{~)])[ \t]*+(?:(?:{_MAKER})[ \t]*+\(|dag\(\s*+["']|do\.call\([\w:"]*?dagify)"""
    rf"|%>%\s*+(?:\w++::)?(?:{_MAKER})\b",
    re.MULTILINE,
)
_WORDS = ("dagitty", "dagify", "grViz", "mermaid", "model2network", "dag(")  # far quicker to look for
_FIT = regex(r"""\b(?:sem|cfa|lavaan|lavaanify)\((?:\s*+["']|[^()]*?\b(?:model|data)\s*+=)|\blibrary\(lavaan""")
_STRING = regex(
    r"""^[ \t]*+[\w.]++[ \t]*+(?:<-|=)\s*+(?:[rR]["']-*+[(\[{]|["'])(?:\s|\#.*+)*+"""
    r"""(?:(?:strict )?(?:dag|digraph)\b[^{\n"']*+\s*+\{|[\w.+ \t]++(?:=~|<?~))""",
    re.MULTILINE,
)
_CHANGE = regex(rf"\b(?:{'|'.join([*SETTERS, *ADJUSTERS, 'setVariableStatus'])})\(|<-[ ]*+[\w.:]++\(")


class Code(NamedTuple):
    """A stretch of R in a file."""

    start: int
    end: int
    runs: bool = True  # a chunk may be switched off


def may_hold_graph(text: str) -> bool:
    if any(word in text for word in _WORDS) and _CALL.search(text):
        return True
    if "~" in text and _FIT.search(text):
        return True
    return ("~" in text or "{" in text) and ("<-" in text or "=" in text) and bool(_STRING.search(text))


def may_change_graph(text: str) -> bool:
    return bool(_CHANGE.search(text))


def choices(text: str, code: list[Code]) -> list[FoundGraph]:
    from singleworld.formats.readers.r.graphs import choices_in

    return choices_in(text, code)
