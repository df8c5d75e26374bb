"""lavaan's model syntax: `y ~ a*x + z`, `x ~~ z`, `factor =~ x1 + x2`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import listed, quoted
from singleworld.formats.readers.common.signs import infer_latent
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.graph import Draft
from singleworld.graph.shapes import EdgeKind

_NAME = r"(?:[^\W\d]|\.(?!\d))[\w.\u0300-\u036f]*+"
_NUMBER = r"-?\s*+(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_START = regex(rf"(?:\s|[#!].*+)*+(?:efa\([^()]*+\)\*|{_NAME}[ \t+]*+)++(?:=\s?~|<?~(?![>~]?>))")
_COMMENT = regex(r"[#!].*+")
_LINE = regex(r"[^\n;]++")
_ARROW = regex(r"->|<-(?!\s*+[\d.])")
_OPERATOR = regex(r'"[^"]*+"|(=\s?~|<~|~\*~|~\s?~|~|:=|==|[<>|])')
_MODIFIER = rf"""(?:(?:{_NAME})?\([^()]*+\)|{_NUMBER}|{_NAME}|"[^"]*+"|'[^']*+')\s*+[*?]\s*+"""
_TERM = regex(rf"\s*+((?:{_MODIFIER})*+)({_NAME}(?:\s*+:\s*+{_NAME})*+|[01](?![\w.]))\s*+(\+\s*+(?=\S)|\Z)")
_NIL = r"\s*+-?(?:0++\.?0*+|\.0++)\s*+"
_FIXED_AT_ZERO = regex(rf"(?:^|[*?])(?:{_NIL}|\s*+c?\({_NIL}(?:,{_NIL})*+\)\s*+)\*")
_ABOUT_PARAMETERS = (":=", "==", "<", ">", "|", "~*~")  # definitions, constraints, thresholds and scales


def recognises(text: str) -> bool:
    return "~" in text and bool(_START.match(text))


def read(text: str) -> Draft:
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    model = _Model()
    for start, operator, end in _formulas(text):
        sign = re.sub(r"\s", "", operator[0])
        if sign not in _ABOUT_PARAMETERS:
            effects = [name for name, _ in _terms(text, start, operator.start())]
            for term, is_zero in _terms(text, operator.end(), end):
                for name in effects:
                    model.add(name, sign, term, is_zero)
    model.add_default_covariances()
    return infer_latent(model.draft)


def _formulas(text: str) -> list[tuple[int, re.Match[str], int]]:
    """Where each starts, its operator, and where it ends. A line without an operator continues the one before."""
    found: list[tuple[int, re.Match[str], int]] = []
    for line in _LINE.finditer(text):
        check_time()
        operator = next((it for it in _OPERATOR.finditer(text, *line.span()) if it[1]), None)
        if re.match(r"\s*+(?:group|level|block|class)\s*+:(?!=)", line[0]):
            raise syntax_error_at(
                "a model of several groups or levels is several graphs. Send one.", text, line.start()
            )
        if _ARROW.search(line[0]) or (not operator and not found and line[0].strip()):
            message = "expected a formula such as `y ~ x + z` or `x ~~ z`. Formulas and arrows cannot be mixed."
            raise syntax_error_at(message, text, line.start())
        if operator:
            found.append((line.start(), operator, line.end()))
        elif found:
            found[-1] = (*found[-1][:2], line.end())
    return found


def _terms(text: str, at: int, end: int) -> Iterator[tuple[str, bool]]:
    """Each term of a sum, and whether its coefficient is fixed at zero."""
    while True:
        check_time()
        if not (term := _TERM.match(text, at, end)):
            rest = text[at:end].strip().partition("\n")[0]
            found = quoted(rest[:40]) if rest else "nothing"
            message = f"expected variables joined by `+`, as in `y ~ a*x + z`, and found {found}."
            raise syntax_error_at(message, text, text.find(rest, at))
        yield term[2], bool(_FIXED_AT_ZERO.search(term[1]))
        if not term[3]:
            return
        at = term.end()


class _Model:
    def __init__(self) -> None:
        self.draft = Draft()
        self._left: defaultdict[str, set[str]] = defaultdict(set)  # by operator, the names on that side of it
        self._right: defaultdict[str, set[str]] = defaultdict(set)
        self._stated: set[frozenset[str]] = set()

    def add(self, left: str, sign: str, term: str, is_zero: bool) -> None:
        check_time()
        left = self.draft.node(left)
        if sign in ("=~", "<~"):
            self.draft.note(left, latent=True)
        if term in ("0", "1"):  # an intercept, or a factor with no indicators
            self._left["=~" if sign == "=~" else "~1"].add(left)
            return
        for right in (self.draft.node(name.strip()) for name in term.split(":")):  # both sides of an interaction
            self._left[sign].add(left)
            self._right[sign].add(right)
            self._stated.add(frozenset((left, right) if sign == "~~" else ()))
            if is_zero or (sign == "~~" and left == right):
                continue
            source, target = (left, right) if sign == "=~" else (right, left)
            self.draft.edge(source, target, EdgeKind.BIDIRECTED if sign == "~~" else EdgeKind.DIRECTED)

    def add_default_covariances(self) -> None:
        """What lavaan's `sem()` lets covary unasked. Leaving these out could pass a confounded effect as clean."""
        factors = self._left["=~"] | self._left["<~"]
        explained = self._left["~"] | self._right["=~"]
        predictors = self._right["~"] | self._right["<~"]
        modelled = self._left["~~"] | self._right["~~"] | self._left["~1"]
        groups = {
            "nothing explains them": predictors - explained - factors - modelled,
            "they are factors that nothing explains": self._left["=~"] - explained,
            "they are outcomes that explain nothing else": self._left["~"] - predictors - self._right["=~"],
        }
        for reason, group in groups.items():
            pairs = (pair for pair in combinations(sorted(group), 2) if frozenset(pair) not in self._stated)
            added: set[str] = set()
            for pair in pairs:
                self.draft.edge(*pair, EdgeKind.BIDIRECTED)
                added.update(pair)
            if added:
                self.draft.warn(
                    "default-covariance",
                    f"{listed(sorted(added))} were joined by `<->`: lavaan lets them covary, since {reason}. "
                    "To rule that out, write `a ~~ 0*b`.",
                )
