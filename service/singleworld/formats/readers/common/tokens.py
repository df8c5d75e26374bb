"""The names, strings, arrows and comments of the languages that write `A -> {B C} [attributes]`."""

import re

from singleworld.core.patterns import regex
from singleworld.graph.class_rules import edge_of_selection
from singleworld.graph.shapes import Edge, EdgeKind

FORWARD = {"->", "-->", "→", "⟶", "–>", "—>"}
BACKWARD = {"<-", "<--", "←", "⟵", "<–", "<—"}
BOTH = {"<->", "<-->", "↔", "⟷", "<–>", "<—>"}
KINDS = {
    **dict.fromkeys(FORWARD | BACKWARD, EdgeKind.DIRECTED),
    **dict.fromkeys(BOTH, EdgeKind.BIDIRECTED),
    **dict.fromkeys(["--", "---"], EdgeKind.UNDIRECTED),
    **dict.fromkeys(["@->", "o->", "<-@", "<-o"], EdgeKind.CIRCLE_ARROW),
    **dict.fromkeys(["@-@", "o-o"], EdgeKind.CIRCLE_CIRCLE),
}
REVERSED = BACKWARD | {"<-@", "<-o"}
ARROWS = {*KINDS, "--@", "@--"}
END = ""

_LETTER = r"""[^\s"#;,=:<>{}\[\]()@|~!?&*+\\`“”„‘；，、←-⇿⟵-⟿➔-➿⤀-⥿⬀-⬑⭠-⮹🠀-🣿–—/\-]"""
_LATEX_INDEX = r"""(?<=[_^])\{(?!\s)(?:[^{}\[\]<>←-⇿";\n]++|\{[^{}<>\n]*+\})++\}"""
# A hyphen or slash stays in a name unless it starts an arrow or a comment.
_INSIDE = rf"[-–](?![->–]|\.{{1,3}}->)|/(?![/*])|\#(?=[0-9])|{_LATEX_INDEX}"
NAME = rf"(?!')-?{_LETTER}++(?:(?:{_INSIDE}){_LETTER}*+)*+"
STRING = r'"(?:[^"\\]++|\\.)*+"'
_SINGLE_QUOTED = rf"'(?:[^'\\\n]++|\\.|(?<=\w)'(?={_LETTER}))*+'"  # may hold an apostrophe: 'Crohn's disease'
COMMENT = r"(?://|\#)[^\n\v\f\x85\u2028\u2029]*+|/\*.*?\*/"
# The start of a comment that may as well be part of the name before it.
_CUT = "|".join(
    [
        rf"\#(?<={_LETTER}\#)(?![ \t]++\w)",  # SNP#a, C# -> Y
        rf"\#(?<={_LETTER}[ ]\#)[0-9]++[ \t]*+(?:[\n;\[}}→←↔]|-++>|<-|\Z)",  # SNP #1
        rf"//(?<={_LETTER}//)(?=\S)|//(?<=\w://)",  # a//b, https://
        rf"/\*(?<={_LETTER}/\*)(?!\s|[^\n*;>]*+\*/(?!{_LETTER}))",  # a/*b, but not a/*note*/
    ]
)
_UNCLOSED = r"""/\*.*|["'].*"""  # taken whole, so that the rest of the text is searched only once
ARROW = "|".join(re.escape(arrow) for arrow in sorted(ARROWS, key=len, reverse=True) if "o" not in arrow)
# A circle mark is a letter, so it counts only between spaces: `o->Y` is an arrow from the variable `o`.
_CIRCLE = r"(?<=\S[ ])(?:o->|<-o|o-o)(?=[ ])"


def tokenizer(*strings: str) -> re.Pattern[str]:
    """Line ends are tokens; other white space and comments are passed over."""
    token = "|".join([r"\n", _CIRCLE, _SINGLE_QUOTED, *strings, ARROW, NAME, _UNCLOSED, r"\S", r"\Z"])
    return regex(rf"(?:[^\S\n]++|(?=[#/])(?!{_CUT})(?:{COMMENT}))*+({token})", re.DOTALL)


WHOLE_NAME = regex(NAME)
WHOLE_STRING = regex(STRING, re.DOTALL)
SINGLE_QUOTED = regex(_SINGLE_QUOTED, re.DOTALL)
CUT = regex(_CUT)
TIME_INDEX = regex(rf"(?<={_LETTER})\[(?:[0-9]++|[tijk] ?(?:[-+] ?[0-9]++)?)\]")
LINE_END = regex(r"[ \t]*+(?:\n|\#|//)")
_ESCAPE = regex(r'\\(?:(["\\])|u00([01][0-9a-f])|\n)')


def edge_written(left: str, arrow: str, right: str) -> Edge:
    """The only arrows of no kind have a tail and a circle."""
    if arrow not in KINDS:
        raise edge_of_selection(f"{left} {arrow} {right}")
    return (right, left, KINDS[arrow]) if arrow in REVERSED else (left, right, KINDS[arrow])


def unescaped(text: str) -> str:
    """A backslash protects a quotation mark or itself, spells a control character, or joins two lines."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[2], 16)) if escape[2] else escape[1] or "", text)


def single_unquoted(token: str) -> str:
    return unescaped(token[1:-1].replace("\\'", "'"))
