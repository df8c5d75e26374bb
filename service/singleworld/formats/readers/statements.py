"""One tokenizer and parser for the family of languages that write `A -> {B C} [attributes]`.

A dialect is a subclass that says what the attributes mean.
"""

import re
from typing import ClassVar, TypeAlias

from singleworld.budget import check_time, limits
from singleworld.formats.syntax import syntax_error_at
from singleworld.graph import Draft
from singleworld.graph.draft import not_a_dag
from singleworld.problems import Problem, quoted

Attributes: TypeAlias = dict[str, str]
Place: TypeAlias = re.Match[str]

FORWARD = {"->", "-->", "→", "⟶", "–>", "—>"}
BACKWARD = {"<-", "<--", "←", "⟵", "<–", "<—"}
BOTH = {"<->", "<-->", "↔", "⟷", "<–>", "<—>"}
UNDECIDED = {"--", "---", "@->", "<-@", "@-@", "--@", "@--", "o->", "<-o", "o-o"}
ARROWS = FORWARD | BACKWARD | BOTH | UNDECIDED
END = ""
_TOKENS_BETWEEN_CLOCKS = 4096

_LETTER = r"""[^\s"#;,=:<>{}\[\]()@|~!?&*+\\`“”„‘←-⇿⟵-⟿➔-➿–—/\-]"""
# A hyphen or slash stays in a name unless it starts an arrow or a comment.
NAME = rf"-?{_LETTER}++(?:(?:[-–](?![->–]|\.{{1,3}}->)|/(?![/*])){_LETTER}*+)*+"
STRING = r'"(?:[^"\\]++|\\.)*+"'
COMMENT = r"(?://|\#)[^\n]*+|/\*.*?\*/"
_UNCLOSED = r'/\*.*|".*'  # taken whole, so that the rest of the text is searched only once
_ARROW = "|".join(re.escape(arrow) for arrow in sorted(ARROWS, key=len, reverse=True) if "o" not in arrow)
# A circle mark is a letter, so it counts only between spaces: `o->Y` is an arrow from the variable `o`.
_CIRCLE = r"(?<=\S[ ])(?:o->|<-o|o-o)(?=[ ])"


def tokenizer(*strings: str) -> re.Pattern[str]:
    """Line ends are tokens; other white space and comments are passed over."""
    token = "|".join([r"\n", _CIRCLE, *strings, _ARROW, NAME, _UNCLOSED, r"\S", r"\Z"])
    return re.compile(rf"(?:[^\S\n]++|{COMMENT})*+({token})", re.DOTALL)


_IS_NAME = re.compile(NAME).fullmatch
_IS_STRING = re.compile(STRING, re.DOTALL).fullmatch
_ESCAPE = re.compile(r'\\(?:(["\\])|u00([01][0-9a-f])|\n)')


def unescaped(text: str) -> str:
    """A backslash protects a quotation mark or itself, spells a control character, or joins two lines."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[2], 16)) if escape[2] else escape[1] or "", text)


class StatementParser:
    TOKENS: ClassVar[re.Pattern[str]] = tokenizer(STRING)

    def __init__(self, text: str, start: int = 0) -> None:
        self.text = text
        self.draft = Draft()
        self._matches = self.TOKENS.finditer(text, start)
        self._until_clock = _TOKENS_BETWEEN_CLOCKS
        self.token = self.previous = END
        self.after_line_end = False
        self.depth = 0
        self._words: dict[str, str] = {}
        self.advance()
        self.statement_start: Place = self.place

    # What a dialect decides

    def set_node(self, name: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def add_edges(self, left: list[str], arrow: str, right: list[str], attributes: Attributes) -> None:
        if arrow in UNDECIDED:
            raise not_a_dag(
                f"The edge {quoted(f'{left[0]} {arrow} {right[0]}')} is undirected or has a circle mark, "
                "as in a CPDAG or PAG"
            )
        if arrow in BACKWARD:
            left, right = right, left
        notes = {key: attributes[key] for key in ("label", "rationale") if key in attributes} if attributes else {}
        for source in left:
            for target in right:
                self.draft.edge(source, target, "bidirected" if arrow in BOTH else "directed", **notes)
            if len(right) > 100:  # edges that are repeated do not count towards the limit
                check_time()

    def set_option(self, key: str, value: str) -> None:
        """Options say how to draw, so they are passed over."""

    def between_statements(self, earlier: list[list[str]]) -> None:
        """Called after a statement, with its operands, when no line end follows it."""
        if self.token in (";", ","):
            self.advance()

    # Tokens

    def advance(self) -> str:
        """Move to the next token that is not a line end, and return the one that was left."""
        self.previous, self.after_line_end = self.token, False
        for match in self._matches:
            if (token := match[1]) != "\n":
                self.token, self.place = token, match
                break
            self.after_line_end = True
        self._until_clock -= 1
        if not self._until_clock:
            self._until_clock = _TOKENS_BETWEEN_CLOCKS
            check_time()
        return self.previous

    def skip_to(self, offset: int) -> None:
        """Go on from the start of a later statement."""
        check_time()
        self._matches, self.token = self.TOKENS.finditer(self.text, offset), ";"
        self.advance()

    def value(self, key: str) -> str:
        return self.word("a value")

    def word(self, wanted: str) -> str:
        """A bare or quoted word."""
        token = self.token
        if (word := self._words.get(token)) is None:
            if (word := self.unquoted(token)) is None:
                raise self.unexpected(wanted)
            self._words[token] = word
        self.advance()
        return word

    def unquoted(self, token: str) -> str | None:
        if _IS_STRING(token):
            return unescaped(token[1:-1])
        return token if token not in ARROWS and _IS_NAME(token) else None

    def error(self, message: str, place: Place | None = None) -> Problem:
        return syntax_error_at(message, self.text, min((place or self.place).start(1), len(self.text.rstrip())))

    def unexpected(self, wanted: str) -> Problem:
        if self.token.startswith('"') and not _IS_STRING(self.token):
            return self.error("this quotation mark is never closed.")
        found = quoted(self.token) if self.token else "the end of the text"
        odd = len(self.token) == 1 and self.token not in "{}[];," and not self.token.isalnum()
        hint = ' Arrows are `->`, `<-` and `<->`; a name with other signs needs "straight quotes".' * odd
        return self.error(f"expected {wanted}, but found {found}.{hint}")

    # Grammar

    def statements(self, closer: str) -> list[str]:
        """Read up to `closer`, and return the nodes that were named."""
        named: dict[str, None] = {}
        while self.token != closer:
            if self.token == ";":
                self.advance()
                continue
            if self.token == END:
                raise self.unexpected(f"`{closer}`")
            operands = self.statement()
            if self.depth:
                named.update((name, None) for operand in operands for name in operand)
            if self.token == "," or not self.after_line_end:
                self.between_statements(operands)
        return list(named)

    def statement(self) -> list[list[str]]:
        start = self.place
        operands, arrows = [self.operand(starts=True)], []
        while self.token in ARROWS:
            arrows.append(self.advance())
            operands.append(self.operand(starts=False))
            if not operands[-1] or not operands[-2]:
                raise self.error("an arrow leads to or from an empty group.", start)
        attributes = self.attributes() if self.token == "[" else {}
        self.statement_start = start
        for step, arrow in enumerate(arrows):
            self.add_edges(operands[step], arrow, operands[step + 1], attributes)
        if attributes and not arrows:
            for name in operands[0]:
                self.set_node(name, attributes)
        return operands

    def operand(self, starts: bool) -> list[str]:
        if self.token == "{":
            return self.group()
        name = self.word("a variable" if starts else "a variable after the arrow")
        if starts and self.token == "=":  # an option of the drawing, such as `bb="0,0,1,1"`
            self.advance()
            self.set_option(name, self.value(name))
            return []
        return [self.draft.node(name)]

    def group(self) -> list[str]:
        self.depth += 1
        if self.depth > (most := limits().max_nesting):
            raise Problem("too-large", f"Braces are nested more than {most} deep. Flatten the groups.")
        self.advance()
        named = self.statements("}")
        self.advance()
        self.depth -= 1
        return named

    def attributes(self) -> Attributes:
        """`[key=value, flag]`. A flag has the value `true`."""
        attributes = {}
        while self.token == "[":
            self.advance()
            while self.token != "]":
                key, value = self.word("an attribute or `]`"), "true"
                if self.token == "=":
                    self.advance()
                    value = self.value(key.lower())
                attributes[key.lower()] = value
                if self.token in (",", ";"):
                    self.advance()
            self.advance()
        return attributes
