"""bnlearn's model strings, `[A][B|A][C|A:B]`: bare, as R prints them, or assigned to a name.

A CPDAG has no model string. It comes as a table, from `arcs()` or `amat()`.
"""

import re

from singleworld.core.budget import check_time
from singleworld.core.names import normal, unknown_variable
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, ambiguous, quoted
from singleworld.formats.readers import csv
from singleworld.formats.readers.common.classes import Stated, agreed
from singleworld.formats.readers.common.signs import infer_latent
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.formats.readers.csv.codings import Coding
from singleworld.graph import Draft

_NODE = regex(r'\[([^\[\]|"\n]++)(?:\|([^\[\]|"]++))?\]')
_AROUND = regex(
    r"""(?:\[1\][ ]"|[\s"',;)]|\#.*+|library\(\w++\)|paste0?\("""
    r"""|[\w.]++[ ]*+(?:<-(?!>)|=))*+"""
)
_SURE = regex(
    rf"""^[ \t]*+(?:(?:\[1\] |[\w.]++ *+(?:<-|=) *+)?["'])?(?:{_NODE.pattern}){{2}}""",
    re.MULTILINE,
)
# What `print()` shows of a network: the string stands between these two headings.
_PRINTED = regex(r"^[ \t]*+model:[ \t]*+\n(?=\s*+\[)([^\n]*+\n(?:[ \t]*+\[.*+\n)*+)[ \t]*+nodes:", re.MULTILINE)
_SUMMARY = regex(r".*+(?:\s*+[a-z][^:\n\"]*+:.*+)*+")
_ARCS = regex(r"^[ \t]*+arcs:[ \t]*+([0-9]++)", re.MULTILINE)
_PROMPT = regex(r"^>.*+", re.MULTILINE)


def recognises(text: str) -> bool:
    start = len(text) - len(text.lstrip(" \t\n\"'"))
    first = _NODE.match(text, start)
    bare = first and "," not in first[0] and text[first.end() :].lstrip(" \t\n\"'")[:1] in ("", "[")
    return bool(bare or _SURE.search(text) or _PRINTED.search(text))


def read(text: str, stated: Stated = None) -> Draft:
    printed = _PRINTED.search(text)
    if printed and re.search(r"\[(?:partially directed|undirected) graph\]", printed[1]):
        return _read_arcs_below(text, printed.end(), agreed(stated, "pdag"))
    if not recognises(text) and csv.recognises(text):
        return csv.read(text, stated, Coding.BNLEARN)
    at, end = printed.span(1) if printed else (0, len(text))
    draft = Draft()
    parents: dict[str, list[str]] = {}
    while (at := _past_wrapping(text, at, end)) < end:
        check_time()
        if not (node := _NODE.match(text, at, end)):
            found = quoted(text[at : at + 40].partition("\n")[0])
            message = f"expected `[node]` or `[node|parent:parent]`, and found {found}. Send the model string alone."
            raise syntax_error_at(message, text, at)
        if (name := draft.declare(node[1].strip())) in parents:
            raise syntax_error_at(f"{quoted(name)} is listed twice. List it once, with all its parents.", text, at)
        parents[name] = node[2].split(":") if node[2] else []
        at = node.end()
    for name, listed in parents.items():
        for parent in map(str.strip, listed):
            if normal(parent) not in parents:
                raise unknown_variable(parent, parents, f"The list of parents of {quoted(name)}")
            draft.edge(parent, name)
    return infer_latent(draft)


def _read_arcs_below(text: str, start: int, stated: Stated) -> Draft:
    """The summary of a CPDAG only counts its edges."""
    end = next(_SUMMARY.finditer(text, start)).end()
    rest = "\n" * text.count("\n", 0, end) + _PROMPT.sub("", text[end:])
    if not csv.recognises(rest):
        raise Problem(
            "not-a-dag",
            "bnlearn's summary says that the network has undirected arcs, as a CPDAG does, but does not list them. "
            "Paste what `arcs()` or `amat()` prints below it.",
        )
    draft = csv.read(rest, stated, Coding.BNLEARN)
    if (count := _ARCS.search(text, start, end)) and count[1] != str(len(draft.edges)):
        raise ambiguous(f"bnlearn's summary counts {count[1]} arcs, but the table has {len(draft.edges)}. Send it all.")
    return draft


def _past_wrapping(text: str, at: int, end: int) -> int:
    return next(_AROUND.finditer(text, at, end)).end()
