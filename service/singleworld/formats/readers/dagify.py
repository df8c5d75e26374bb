"""ggdag's `dagify(y ~ x + z, x ~~ z, ...)`, alone or in an R script. No R is run."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from singleworld.budget import check_time
from singleworld.formats.hidden import doubt_measured
from singleworld.formats.syntax import syntax_error_at
from singleworld.graph import Draft
from singleworld.graph.names import normal, unknown_variable
from singleworld.problems import Problem, quoted

_TOKEN = re.compile(
    r"""(?P<comment>(?:\#|//|```)[^\n]*+)
    | (?P<string>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
    | (?P<number>(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?L?(?![\w.]))
    | (?P<name>[\w.]++|`[^`\n]++`)
    | (?P<sign><-|["'].*|\S)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u\{?([0-9a-fA-F]{4})\}?|(.))", re.DOTALL)
_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_MARKS = {"exposure": "treatments", "outcome": "outcomes"}
_SETTERS = {"latents", "exposures", "outcomes", "adjustedNodes"}
_EDITORS = {"dag_saturate", "dag_prune", "setVariableStatus"}
_ADJUSTERS = {"control_for", "adjust_for"}


class _Token(NamedTuple):
    kind: str  # a sign is its own kind
    text: str
    offset: int


_Tokens: TypeAlias = list[_Token]


def recognises(text: str) -> bool:
    return "dagify" in text and bool(_calls(list(_tokens(text))))


def read(text: str) -> Draft:
    return doubt_measured(_Script(text).read(), "`latent = …`")


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        check_time()
        kind, word = str(found.lastgroup), found[0]
        if kind == "string" or (kind == "name" and word[0] == "`"):
            word = _ESCAPE.sub(_unescaped, word[1:-1])
        if kind != "comment":
            yield _Token(word if kind == "sign" else kind, word, found.start())


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1], 16)) if escape[1] else {"n": "\n", "t": "\t"}.get(escape[2], escape[2])


def _calls(tokens: _Tokens) -> list[int]:
    pairs = enumerate(pairwise(tokens))
    return [at for at, (name, after) in pairs if name[:2] == ("name", "dagify") and after.kind == "("]


def _kinds(tokens: _Tokens) -> list[str]:
    return [token.kind for token in tokens]


class _Script:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_tokens(text))
        self.draft = Draft()

    def error(self, message: str, token: _Token) -> Problem:
        return syntax_error_at(message, self.text, token.offset)

    def read(self) -> Draft:
        calls = _calls(self.tokens)
        if not calls:
            raise syntax_error_at("expected a call such as `dagify(y ~ x + z, x ~ z)`.", self.text, 0)
        if len(calls) > 1:
            raise self.error("a second `dagify()` starts here. Send one graph at a time.", self.tokens[calls[1]])
        self._check_other_calls()
        options: dict[str, _Tokens] = {}
        for key, value in self._arguments(self.tokens, calls[0] + 1)[0]:
            if key not in (*_MARKS, "latent", "labels", "coords"):
                self._formula(key, value)
            elif key in options:
                raise self.error(f"`{key}` is given twice. Give it once, with `c(...)`.", value[0])
            else:
                options[key] = self._resolved(value, calls[0])
        for key, value in options.items():
            if [token[:2] for token in value] != [("name", "NULL")]:
                self._option(key, value)
        return self.draft

    def _check_other_calls(self) -> None:
        for at, token in enumerate(self.tokens):
            after = _kinds(self.tokens[at + 1 : at + 5])
            assigned = after in (["(", "name", ")", "<-"], ["(", "name", ")", "="])
            if (token.text in _SETTERS and assigned) or (token.text in _EDITORS and after[:1] == ["("]):
                message = f"`{token.text}()` changes the graph, and R is not run. Say it all inside `dagify()`."
                raise self.error(message, token)
            if token.text in _ADJUSTERS and after[:1] == ["("]:  # a script often tries several sets
                self.draft.warn("ignored-code", f"`{token.text}()` was not read. Name its variables in `adjust`.")

    def _arguments(self, tokens: _Tokens, opening: int) -> tuple[list[tuple[str, _Tokens]], int]:
        """Each argument's name, or "", with its value; and where the call ends."""
        arguments, depth, start = [], 0, opening + 1
        for at in range(opening, len(tokens)):
            depth += _NESTING.get(tokens[at].kind, 0)
            if depth == 0 or (depth == 1 and tokens[at].kind == ","):
                value, start = tokens[start:at], at + 1
                if len(value) > 2 and value[1].kind == "=":
                    arguments.append((value[0].text, value[2:]))
                elif value:
                    arguments.append(("", value))
            if depth == 0:
                return arguments, at + 1
        raise self.error("this `(` is never closed. Look for a missing `)` or quote.", tokens[opening])

    def _formula(self, key: str, tokens: _Tokens) -> None:
        both_ways = _kinds(tokens[1:3]) == ["~", "~"]
        causes = tokens[2 + both_ways :]
        shape = ["name", *["~"] * (1 + both_ways), "name", *["+", "name"] * (len(causes) // 2)]
        if _kinds(tokens) != shape or any(token.text in (".", "...") for token in tokens):
            raise self.error(
                f"the argument {quoted(key or tokens[0].text)} of `dagify()` cannot be read without running R. Write "
                "formulas such as `y ~ x + z` or `x ~~ z`, with commas between them, and then `exposure`, `outcome`, "
                "`latent`, `labels` or `coords`.",
                tokens[0],
            )
        for cause in causes[::2]:
            self.draft.edge(cause.text, tokens[0].text, "bidirected" if both_ways else "directed")

    def _resolved(self, value: _Tokens, call: int) -> _Tokens:
        """A variable stands for its value if the script sets it to a literal and does nothing else with it."""
        if _kinds(value) != ["name"]:
            return value
        uses = [at for at in range(call) if self.tokens[at][:2] == value[0][:2]]
        if len(uses) != 1 or self.tokens[uses[0] + 1].kind not in ("<-", "="):
            return value
        start = uses[0] + 2
        end = self._arguments(self.tokens, start + 1)[1] if self.tokens[start + 1].kind == "(" else start + 1
        complete = end <= call and self.tokens[end].kind in ("name", ";")
        return self.tokens[start:end] if complete else value

    def _items(self, value: _Tokens) -> list[tuple[str, _Tokens]]:
        """The items of `c(...)` or `list(...)`. Anything else is one item."""
        if len(value) > 2 and value[0].text in ("c", "list") and value[1].kind == "(":
            items, end = self._arguments(value, 1)
            if end == len(value):
                return items
        return [("", value)]

    def _option(self, key: str, value: _Tokens) -> None:
        items = self._items(value)
        if key == "coords":
            self._positions(dict(items))
        elif key == "labels":
            for name, label in items:
                if normal(name) in self.draft.nodes and _kinds(label) == ["string"]:
                    self.draft.note(name, label=label[0].text)
                else:
                    self._left_out(f"The label of {quoted(name)}" if name else "`labels`")
        else:
            for _, item in items:
                self._role(key, item)

    def _role(self, key: str, item: _Tokens) -> None:
        if _kinds(item) != ["string"]:
            message = f'`{key}` cannot be read without running R. Write the names out: `{key} = c("a", "b")`.'
            raise self.error(message, item[0])
        if (name := normal(item[0].text)) not in self.draft.nodes:
            raise unknown_variable(name, self.draft.nodes, f"`{key}`")
        if key == "latent":
            self.draft.note(name, latent=True)
        else:
            self.draft.mark(name, _MARKS[key])

    def _positions(self, axes: dict[str, _Tokens]) -> None:
        across, down = (dict(self._items(axes.get(axis, []))) for axis in "xy")
        for name in across:
            pos = [_number(axis.get(name, [])) for axis in (across, down)]
            if normal(name) in self.draft.nodes and None not in pos:
                self.draft.note(name, pos=pos)
            else:
                self._left_out(f"The position of {quoted(name)}" if name else "`coords`")

    def _left_out(self, what: str) -> None:
        self.draft.warn(
            "unknown-attribute", f"{what} was ignored: only plain values, named for variables of the graph, are read."
        )


def _number(tokens: _Tokens) -> float | None:
    plain = _kinds(tokens) in (["number"], ["-", "number"])
    return float("".join(token.text for token in tokens).removesuffix("L")) if plain else None
