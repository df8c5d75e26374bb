"""One parser for the family of languages that write `A -> {B C} [attributes]`.

A dialect is a subclass that says what the attributes mean.
"""

import re
from typing import ClassVar, TypeAlias

from singleworld.core.budget import check_time, limits
from singleworld.core.names import normal
from singleworld.core.problems import Problem, quoted
from singleworld.formats.readers.common.disputed import dispute_of
from singleworld.formats.readers.common.split_names import Join, Joins
from singleworld.formats.readers.common.syntax_errors import ambiguity, place_of, syntax_error_at
from singleworld.formats.readers.common.tokens import (
    ARROW,
    ARROWS,
    CUT,
    END,
    LINE_END,
    SINGLE_QUOTED,
    STRING,
    TIME_INDEX,
    WHOLE_NAME,
    WHOLE_STRING,
    edge_written,
    single_unquoted,
    tokenizer,
    unescaped,
)
from singleworld.graph import Draft

Attributes: TypeAlias = dict[str, str]
Place: TypeAlias = re.Match[str]

_TOKENS_BETWEEN_CLOCKS = 4096


class StatementParser:
    TOKENS: ClassVar[re.Pattern[str]] = tokenizer(STRING)

    def __init__(self, text: str, start: int = 0) -> None:
        self.text, self._start = text, start
        self.draft = Draft()
        self._matches = self.TOKENS.finditer(text, start)
        self._until_clock = _TOKENS_BETWEEN_CLOCKS
        self.token = self.previous = END
        self.after_line_end = False
        self.depth = 0
        self.joins = Joins()
        self._words: dict[str, str] = {}
        self._alone: list[str] = []  # names that were a whole statement, unless their group turns out to have an arrow
        self.advance()
        self.statement_start: Place = self.place

    # What a dialect decides

    def set_node(self, name: str, attributes: Attributes) -> None:
        raise NotImplementedError

    def add_edges(self, left: list[str], arrow: str, right: list[str], attributes: Attributes) -> None:
        label, rationale = attributes.get("label"), attributes.get("rationale")
        disputed, dispute = dispute_of(attributes)
        dispute = dispute or (self.dispute_of_statement() if disputed else None)
        for one in left:
            for other in right:
                self.draft.edge(*edge_written(one, arrow, other), label, rationale, disputed, dispute)
            if len(right) > 100:  # edges that are repeated do not count towards the limit
                check_time()

    def dispute_of_statement(self) -> str | None:
        """What the disputed edges of this statement share, if they stand or fall together."""
        return None

    def variable(self, name: str, place: Place) -> str:
        """The node that a word names. The parser is just past the word."""
        return self.draft.node(name)

    def first_word(self, name: str) -> str:
        """The word that a node's name was written with."""
        return name

    def refuse_index(self) -> None:
        """Called at the bracket that opens attributes."""
        if index := TIME_INDEX.match(self.text, self.place.start(1)):
            raise self.doubt(
                f'`{index[0]}` could be an attribute or part of the name. Put the name in "quotes", or use `_`, '
                "as in `L_0`."
            )

    def set_option(self, key: str, value: str) -> None:
        """Options say how to draw, so they are passed over."""

    def between_statements(self, earlier: list[list[str]]) -> None:
        """Called after a statement, with its operands, when neither `;` nor a line end follows it."""
        if self.token == ",":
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
        if token[:1] == '"' and WHOLE_STRING.fullmatch(token):
            return unescaped(token[1:-1])
        if token[:1] == "'" and SINGLE_QUOTED.fullmatch(token):
            return single_unquoted(token)
        return token if token not in ARROWS and WHOLE_NAME.fullmatch(token) else None

    def error(self, message: str, place: Place | None = None) -> Problem:
        return syntax_error_at(message, self.text, min((place or self.place).start(1), len(self.text.rstrip())))

    def doubt(self, message: str, place: Place | None = None) -> Problem:
        """The refusal of text that can be read in two ways."""
        return ambiguity(message, *place_of(self.text, (place or self.place).start(1)))

    def unexpected(self, wanted: str) -> Problem:
        if self.token.startswith(('"', "'")) and self.unquoted(self.token) is None:
            return self.error("this quotation mark is never closed.")
        if CUT.match(self.text, self.place.start(1)) or self.text.startswith("://", self.place.start(1)):
            return self.doubt(
                'this could start a comment or be part of a name. Put the name in "quotes", or a space on each side '
                "of the comment sign."
            )
        found = quoted(self.token) if self.token else "the end of the text"
        odd = len(self.token) == 1 and self.token not in "{}[];," and not self.token.isalnum()
        hint = ' Arrows are `->`, `<-` and `<->`; a name with other signs needs "straight quotes".' * odd
        return self.error(f"expected {wanted}, but found {found}.{hint}")

    # Grammar

    def statements(self, closer: str) -> list[str]:
        """Read up to `closer`, and return the nodes that were named."""
        named: dict[str, None] = {}
        joins: list[Join] = []
        earlier: list[list[str]] = []  # the statement before, if it ends in a bare name that only spaces follow
        has_commas = False
        while self.token != closer:
            if self.token == ";":
                self.advance()
                continue
            if self.token == END:
                raise self.unexpected(f"`{closer}`")
            before, start, operands = self.previous, self.place, self.statement()
            if earlier and [*map(self.first_word, operands[0][:1])] == [normal(start[1])]:
                joins.append(Join(before, start, len(earlier) == 1, len(operands) == 1 and self.previous != "]"))
            if self.depth:
                named.update((name, None) for operand in operands for name in operand)
                has_commas |= self.token == "," or (len(operands[0]) > 1 and start[1] != "{")
            earlier = []
            if (self.after_line_end and self.token != ",") or self.token == ";":
                if len(operands) > 1 and self.token != closer:
                    self.joins.separated = True
                continue
            if self.token != "," and operands[-1][-1:] == [normal(self.previous)]:
                earlier = operands
            self.between_statements(operands)
            if earlier and self.place[0] == "{":
                raise self.doubt(
                    f'this brace could start a group or be part of {quoted(self.previous)}. Put the name in "quotes", '
                    "or `;` before the group."
                )
        self.joins.add(joins, is_list=self.depth > 0 and not has_commas)
        if not self.depth:
            self._finish(wrapped=closer != END)
        return list(named)

    def _finish(self, wrapped: bool) -> None:
        for name in self._alone:
            self.draft.declare(name)
        tokens = (match[1] for match in self.TOKENS.finditer(self.text, self._start, self.place.end()))
        if join := self.joins.split_name(self.draft, tokens, wrapped):
            raise self.doubt(
                f'{quoted(join.name)} could be one name or two. Put it in "quotes" for one, put `;` between two, or '
                f"write a list as `{{A B}} -> C`.{'' if wrapped else ' A table needs commas or tabs.'}",
                join.place,
            )

    def statement(self) -> list[list[str]]:
        start, known = self.place, len(self._alone)
        operands, arrows = [self.operand(starts=True)], []
        while self.token in ARROWS:
            arrows.append(self.token)
            operands.append(self._arrow_and_operand(in_chain=len(arrows) > 1))
            if not operands[-1] or not operands[-2]:
                raise self.error("an arrow leads to or from an empty group.", start)
        attributes = self.attributes() if self.token == "[" else {}
        self.statement_start = start
        for step, arrow in enumerate(arrows):
            self.add_edges(operands[step], arrow, operands[step + 1], attributes)
        if arrows:
            del self._alone[known:]
        elif attributes:
            for name in operands[0]:
                self.set_node(self.draft.declare(name), attributes)
        elif self.previous != "}":
            self._alone += operands[0]
        return operands

    def _arrow_and_operand(self, in_chain: bool) -> list[str]:
        """An edge may run over two lines, but not so that a line looks like a statement with a name missing."""
        arrow = self.place
        if in_chain and self.after_line_end:
            raise self.doubt(
                "this arrow could start from the first or the last variable of the line above. Name its start."
            )
        self.advance()
        if not self.after_line_end or self.token == "{":
            return self.operand(starts=False)
        operand = self.operand(starts=False)
        goes_on = self.token == "[" or (self.token in ARROWS and not LINE_END.match(self.text, self.place.end()))
        if goes_on and not self.after_line_end:
            raise self.doubt(
                "this arrow could be unfinished or lead on to the next line. Finish it on its own line, or remove it.",
                arrow,
            )
        return operand

    def operand(self, starts: bool) -> list[str]:
        if self.token == "{":
            return self.group()
        if self.token[:1] == "'" and re.search(ARROW, self.token) and self.unquoted(self.token):
            raise self.doubt('these single quotes hold an arrow. Remove them, or use "double quotes" for one name.')
        place, name = self.place, self.word("a variable" if starts else "a variable after the arrow")
        if starts and self.token == "=":  # an option, such as `bb="0,0,1,1"`
            self.advance()
            self.set_option(name, self.value(name))
            return []
        return [self.variable(name, place)]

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
        self.refuse_index()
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
