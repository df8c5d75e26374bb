"""A formula's tree in print. Plain text and LaTeX are two notations for one walk of the tree."""

import json
from collections.abc import Callable, Sequence

from singleworld.causal.formula.tree import (
    AddTree,
    ConstantTree,
    FreeTerm,
    PlanTree,
    ProbTree,
    ProductTree,
    RatioTree,
    SumTree,
    Tree,
)
from singleworld.core import latex
from singleworld.core.patterns import regex
from singleworld.core.shapes import UNSET, Struct


class Notation(Struct, frozen=True):
    symbol: Callable[[str], str]
    setting: str  # each template takes the written parts
    probability: str
    conditional: str
    comma: str
    times: str
    sum: Callable[[list[str], str], str]
    fraction: Callable[[str, str], str]
    brackets: str
    fraction_needs_brackets: bool
    plan: str  # what takes the place of `P` in a plan's chance
    timed: Callable[[str, str, bool], str]  # a symbol at a time, and whether it has the overbar of a history
    ranged: Callable[[str, str, str], str]  # `sum` or `product`, with what is below and above the sign
    sourced: Callable[[str], str]  # what takes the place of `P` in the data set of this name

    def chance(self, of: Sequence[str], given: Sequence[str], planned: bool = False, source: str = "") -> str:
        """From parts that are already written."""
        event = self.comma.join(of)
        inside = self.conditional.format(event, self.comma.join(given)) if given else event
        sign = self.plan if planned else self.sourced(source) if source else self.probability
        return f"{sign}({inside})"

    def write(self, tree: Tree, free: Sequence[FreeTerm], selected: Sequence[str]) -> str:
        """A free term with a value is written as `Y=1`. `selected` names what the sample is restricted on."""
        return _Writer(self, free, selected).write(tree)


class _Writer(dict[str, str]):
    """Also the written form of each symbol, made when it is first met."""

    def __init__(self, notation: Notation, free: Sequence[FreeTerm], selected: Sequence[str]) -> None:
        self._notation = notation
        self._selection = [self._setting(name, 1) for name in selected]
        self.update((it.symbol, self._setting(it.variable, it.value)) for it in free if it.value is not UNSET)

    def __missing__(self, symbol: str) -> str:
        written = self[symbol] = self._notation.symbol(symbol)
        return written

    def _setting(self, name: str, value: object) -> str:
        return self._notation.setting.format(self._notation.symbol(name), self._notation.symbol(value_text(value)))

    def write(self, tree: Tree) -> str:
        notation = self._notation
        match tree:
            case ProbTree():
                selection = [self._setting(name, 1) for name in tree.selected_on or ()] or self._selection
                given = [self[term.symbol] for term in tree.given] + selection * tree.selected
                return notation.chance([self[term.symbol] for term in tree.of], given, source=tree.source or "")
            case PlanTree():
                of, given = ([self[term.symbol] for term in terms] for terms in (tree.of, tree.given))
                return notation.chance(of, given, planned=True)
            case AddTree():
                # It brings its own brackets, so a sum in a later term may reach as far right as it can.
                return notation.brackets.format(" + ".join(map(self.write, tree.terms)))
            case SumTree():
                return notation.sum([self[term.symbol] for term in tree.over], self.write(tree.term))
            case ProductTree():
                # A sum reaches as far right as it can, so only one that something follows needs brackets.
                *leading, final = tree.terms
                return notation.times.join([*map(self._closed, leading), self.write(final)])
            case RatioTree():
                write = self._closed if notation.fraction_needs_brackets else self.write
                return notation.fraction(write(tree.numerator), write(tree.denominator))
            case ConstantTree():
                return self[str(tree.value)]

    def _closed(self, tree: Tree) -> str:
        written = self.write(tree)
        return (
            written
            if isinstance(tree, ProbTree | PlanTree | AddTree | ConstantTree)
            else self._notation.brackets.format(written)
        )


_WORD = regex(r"-?[\w.]+[*']*")


def value_text(value: object) -> str:
    """Booleans are spelled as a request spells them."""
    return json.dumps(value) if isinstance(value, bool) else str(value)


def plain_symbol(name: str) -> str:
    """A name that could be taken for several is quoted."""
    if _WORD.fullmatch(name):
        return name
    stem = name.rstrip("'")
    return json.dumps(stem, ensure_ascii=False) + name[len(stem) :]


def overlined(symbol: str) -> str:
    return symbol + "\u0304" if len(symbol) == 1 else "".join(f"{letter}\u0305" for letter in symbol)


def plain_timed(symbol: str, time: str, history: bool) -> str:
    index = f"_{time}" if time.isalnum() else f"_{{{time}}}"
    return (overlined(symbol) if history else symbol) + index * bool(time)


def _latex_timed(symbol: str, time: str, history: bool) -> str:
    return (rf"\overline{{{symbol}}}" if history else f"{{{symbol}}}") + f"_{{{time}}}" * bool(time)


def probability(event: Sequence[str], given: Sequence[str] = ()) -> str:
    """In plain text, from parts that are already written."""
    return f"P({', '.join(event)} | {', '.join(given)})" if given else f"P({', '.join(event)})"


TEXT = Notation(
    symbol=plain_symbol,
    setting="{}={}",
    probability="P",
    conditional="{} | {}",
    comma=", ",
    times=" ",
    sum=lambda over, term: f"Σ_{over[0]} {term}" if len(over) == 1 else f"Σ_{{{','.join(over)}}} {term}",
    fraction="{} / {}".format,
    brackets="[{}]",
    fraction_needs_brackets=True,
    plan="plan",
    timed=plain_timed,
    ranged=lambda sign, below, above: f"{'Σ' if sign == 'sum' else 'Π'}_{{{below}}}^{{{above}}}",
    sourced=lambda name: f"P_{plain_symbol(name)}",
)
LATEX = Notation(
    symbol=latex.symbol,
    setting="{}={}",
    probability="P",
    conditional=r"{} \mid {}",
    comma=", ",
    times=r"\, ",
    sum=lambda over, term: rf"\sum_{{{', '.join(over)}}} {term}",
    fraction=r"\frac{{{}}}{{{}}}".format,
    brackets=r"\left[{}\right]",
    fraction_needs_brackets=False,
    plan=r"\operatorname{plan}",
    timed=_latex_timed,
    ranged=lambda sign, below, above: ("\\sum" if sign == "sum" else "\\prod") + f"_{{{below}}}^{{{above}}}",
    sourced=lambda name: rf"P_{{\text{{{latex.portable_text(name)}}}}}",
)


def statement(x: Sequence[str], y: Sequence[str], given: Sequence[str]) -> str:
    return f"{', '.join(x)} ⊥ {', '.join(y)}{' | ' * bool(given)}{', '.join(given)}"
