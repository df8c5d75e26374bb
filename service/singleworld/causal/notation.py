"""A formula's tree in print. Plain text and LaTeX are two notations for one walk of the tree."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from singleworld import latex
from singleworld.causal.formula_tree import Tree


@dataclass(frozen=True)
class Notation:
    symbol: Callable[[str], str]
    bar: str
    space: str
    sum: Callable[[list[str]], str]
    brackets: str

    def write(self, tree: Tree, selected: Sequence[str]) -> str:
        """`selected` names the variables that the sample is restricted on."""
        match tree["op"]:
            case "prob":
                given = self._symbols(tree["given"])
                if tree["selected"]:
                    given += [f"{self.symbol(name)}=1" for name in selected]
                condition = self.bar + ", ".join(given) if given else ""
                return f"P({', '.join(self._symbols(tree['of']))}{condition})"
            case "sum":
                return f"{self.sum(self._symbols(tree['over']))} {self.write(tree['term'], selected)}"
            case _:
                # A sum reaches as far right as it can, so only one that something follows needs brackets.
                *leading, final = tree["terms"]
                written = [self._closed(term, selected) for term in leading]
                return self.space.join([*written, self.write(final, selected)])

    def _closed(self, tree: Tree, selected: Sequence[str]) -> str:
        written = self.write(tree, selected)
        return written if tree["op"] == "prob" else self.brackets.format(written)

    def _symbols(self, terms: list[Tree]) -> list[str]:
        return [self.symbol(term["symbol"]) for term in terms]


_WORD = re.compile(r"[\w.]+[*']*")


def plain_symbol(name: str) -> str:
    """A name that could be taken for several is quoted."""
    if _WORD.fullmatch(name):
        return name
    stem = name.rstrip("'")
    return json.dumps(stem, ensure_ascii=False) + name[len(stem) :]


TEXT = Notation(
    symbol=plain_symbol,
    bar=" | ",
    space=" ",
    sum=lambda over: f"Σ_{over[0]}" if len(over) == 1 else f"Σ_{{{','.join(over)}}}",
    brackets="[{}]",
)
LATEX = Notation(
    symbol=latex.symbol,
    bar=r" \mid ",
    space=r"\, ",
    sum=lambda over: rf"\sum_{{{', '.join(over)}}}",
    brackets=r"\left[{}\right]",
)
