"""R and Python as text. A user's name or label enters a script only as a string of printable ASCII."""

import keyword
import re
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain, count
from math import isfinite

from singleworld.core.problems import invalid
from singleworld.data.terms import Factor, Term
from singleworld.simulation.expressions import NAMES, Step

_RESERVED = {
    *keyword.kwlist,
    *("repeat", "function", "next", "TRUE", "FALSE", "NULL", "Inf", "NaN", "NA"),
    *(f"NA_{kind}_" for kind in ("integer", "real", "complex", "character")),
    *("I", "np", "categories", "spline", "Intercept", "self"),  # a column would hide these from a Python formula
}
_WIDTH = 96
_ARITHMETIC = {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/"}
_COMPARISONS = {"Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}


class Language:
    """It gives each variable a plain name of its own, so one instance writes one script."""

    name: str
    truths: tuple[str, str]
    nothing: str
    brackets: str
    power: str
    log: str
    cell: str  # of a table and a plain name
    rule: str
    operations: Mapping[str, str]  # by `NAMES`. A sign joins its operands; anything else is a format.

    def __init__(self) -> None:
        self._plain: dict[str, str] = {}
        self._taken = {*_RESERVED}

    def plain(self, name: str) -> str:
        if name not in self._plain:
            letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
            stem = re.sub(r"^(?![A-Za-z])", "x", re.sub(r"\W+", "_", letters).strip("_")[:40])
            spellings = chain([stem, f"{stem}_"], (f"{stem}_{number}" for number in count(len(self._plain))))
            self._plain[name] = next(it for it in spellings if it not in self._taken)
            self._taken.add(self._plain[name])
        return self._plain[name]

    def column(self, name: str, table: str = "d") -> str:
        return self.cell.format(table, self.plain(name))

    def literal(self, value: object) -> str:
        match value:
            case None:
                return self.nothing
            case bool():
                return self.truths[value]
            case str():
                return '"{}"'.format(re.sub(r'["\\]|[^ -~]', _escaped, value))
            case int() | float():
                if not isfinite(value):
                    raise invalid("A script cannot hold an infinite number. Use a smaller one.")
                return repr(float(value)).removesuffix(".0")
        assert isinstance(value, Sequence)
        return self.brackets.format(_wrapped([*map(self.literal, value)], ","))

    def formula(self, terms: Sequence[Term]) -> str:
        return _wrapped([":".join(map(self._factor, term)) for term in terms] or ["1"], " +")

    def setting(self, setting: float | str | list[Step]) -> str:
        """A value, or a rule as a function of the table `w`."""
        if not isinstance(setting, list):
            return self.literal(setting)
        stack: list[str] = []
        for step in setting:
            if isinstance(step, tuple):
                stack[-step[1] :] = [self._operation(NAMES[step[0]], stack[-step[1] :])]
            else:
                stack.append(self.column(step, "w") if isinstance(step, str) else self.literal(step))
        return self.rule.format(stack[0])

    def _operation(self, name: str, operands: Sequence[str]) -> str:
        if name in ("And", "Or"):
            return self.operations[name].format(
                (" & " if name == "And" else " | ").join(f"({it} != 0)" for it in operands)
            )
        return self.operations[name].format(*operands)

    def _factor(self, factor: Factor) -> str:
        name = self.plain(factor.variable)
        if factor.form == "spline":
            return f"spline({name}, {factor.asked})"
        if factor.form == "step":
            return f"I(1 * ({name} > {self.literal(factor.knots[0])}))"
        if factor.form != "number":
            return f"{self.log if factor.form == 'log' else 'categories'}({name})"
        return f"I({name}{self.power}{factor.power})" if factor.power > 1 else name


class R(Language):
    name, truths, nothing, brackets, power, log = "r", ("FALSE", "TRUE"), "NA", "c({})", "^", "log"
    cell, rule = "{}${}", "function(w) {}"
    operations = (
        {name: f"({{}} {sign} {{}})" for name, sign in (_ARITHMETIC | _COMPARISONS | {"Mod": "%%", "Pow": "^"}).items()}
        | {name: f"{name}({{}})" for name in ("abs", "exp", "floor", "log", "sqrt")}
        | {"UAdd": "{}", "USub": "(-{})", "Not": "({} == 0)", "And": "({})", "Or": "({})"}
        | {"expit": "plogis({})", "logit": "qlogis({})", "max": "pmax({}, {})", "min": "pmin({}, {})"}
        | {"where": "ifelse(rep_len({}, n), {}, {})"}
    )

    def literal(self, value: object) -> str:
        return "character()" if value in ([], ()) else super().literal(value)

    def formula(self, terms: Sequence[Term]) -> str:
        return f"~ {super().formula(terms)}"


class Python(Language):
    name, truths, nothing, brackets, power, log = "python", ("False", "True"), "None", "[{}]", "**", "np.log"
    cell, rule = '{}["{}"]', "lambda w: {}"
    operations = (
        {name: f"({{}} {sign} {{}})" for name, sign in (_ARITHMETIC | {"Mod": "%", "Pow": "**"}).items()}
        | {name: f"(1.0 * ({{}} {sign} {{}}))" for name, sign in _COMPARISONS.items()}
        | {name: f"np.{name}({{}})" for name in ("abs", "exp", "floor", "log", "sqrt")}
        | {"UAdd": "{}", "USub": "(-{})", "Not": "(1.0 * ({} == 0))", "And": "(1.0 * ({}))", "Or": "(1.0 * ({}))"}
        | {"expit": "special.expit({})", "logit": "special.logit({})", "where": "np.where({}, {}, {})"}
        | {"max": "np.maximum({}, {})", "min": "np.minimum({}, {})"}
    )

    def formula(self, terms: Sequence[Term]) -> str:
        return '"{}"'.format(re.sub(r"\n +", ' "\n    "', super().formula(terms)))


LANGUAGES = {it.name: it for it in (R, Python)}


def _escaped(found: re.Match[str]) -> str:
    code = ord(found[0])
    return f"\\{found[0]}" if found[0] in '"\\' else f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def _wrapped(items: Sequence[str], sign: str) -> str:
    """Lines break only between items."""
    text = f"{sign} ".join(item.replace(" ", "\0") for item in items).replace(" +", "\0+")
    lines = textwrap.wrap(text, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace("\0", " ")
