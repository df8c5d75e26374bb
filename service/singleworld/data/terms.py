"""A regression's terms, such as `spline(age) + sex:age`, and its matrix. Users' text is parsed, never evaluated."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from math import prod
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from singleworld.core.budget import check_time, limits
from singleworld.core.names import normal, unknown_variable
from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.data.dataset import MOST_CATEGORIES, Variable
from singleworld.data.samples import Array
from singleworld.data.splines import FEWEST_KNOTS, MOST_KNOTS, USUAL_KNOTS, basis, knots_of

MOST_COLUMNS = 500
_MOST_CROSSED = 4
_NAME = r"`[^`]+`|[^`+*:^()\s](?:[^`+*:^()]*[^`+*:^()\s])?"
_FACTOR = regex(
    rf"\s*(?:spline\(\s*(?P<knotted>{_NAME})\s*,\s*(?P<knots>\d{{1,3}})\s*\)"
    rf"|step\(\s*(?P<stepped>{_NAME})\s*,\s*(?P<cut>-?\d{{1,20}}(?:\.\d+)?(?:e[-+]?\d\d?)?)\s*\)"
    rf"|(?P<form>factor|log|spline)\(\s*(?P<inner>{_NAME})\s*\)"
    rf"|(?P<bare>{_NAME})(?:\s*\^\s*(?P<power>[1-4]))?)\s*(?:(?P<sign>[+*:])|\Z)"
)


class Factor(NamedTuple):
    """`categories` gives an indicator for each level but the first."""

    variable: str
    form: Literal["number", "categories", "log", "spline", "step"] = "number"
    power: int = 1
    knots: tuple[float, ...] = ()  # of a spline, or the value above which a step is 1
    asked: int = 0  # how many knots, of which ties may have left fewer

    def __str__(self) -> str:
        name = self.variable if re.fullmatch(r"[\w.\[\]-]+", self.variable) else f"`{self.variable}`"
        if self.form == "number":
            return name + f"^{self.power}" * (self.power > 1)
        if self.form == "step":
            return f"step({name}, {repr(self.knots[0]).removesuffix('.0')})"
        if self.form == "spline":
            return f"spline({name}, {self.asked})"
        return f"{'log' if self.form == 'log' else 'factor'}({name})"


Term: TypeAlias = tuple[Factor, ...]  # their product. Every model also has an intercept.


def written(terms: Iterable[Term]) -> str:
    """As `parse_terms` reads it."""
    return " + ".join(":".join(map(str, term)) for term in terms) or "1"


def spline(name: str, variable: Variable, counts: Array, knots: int) -> Factor:
    """It includes the line."""
    return Factor(name, "spline", knots=knots_of(variable.values, counts, knots), asked=knots)


def default_terms(variables: Mapping[str, Variable], counts: Array | None = None, knots: int = 0) -> list[Term]:
    """Indicators for what has few levels. Another number gets a line and a square, or given `counts` a spline."""
    terms: list[Term] = []
    for name, variable in variables.items():
        distinct = variable.distinct
        few = len(distinct) <= MOST_CATEGORIES and not (distinct % 1).any()
        if variable.labels is not None or (len(distinct) > 2 and (few or variable.declared_categorical)):
            terms.append((Factor(name, "categories"),))
        elif counts is not None and variable.is_measurement:
            terms.append((spline(name, variable, counts, knots or USUAL_KNOTS),))
        else:
            terms += [(Factor(name, power=power),) for power in (1, 2)[: 1 + (len(distinct) > 2)]]
    return terms


def parse_terms(text: str, variables: Mapping[str, Variable], where: str, counts: Array | None = None) -> list[Term]:
    """`a:b` is a product, `a*b` is `a + b + a:b`, and `a^2` is a square."""
    terms, crossed, at = list[Term](), [list[Factor]()], 0
    while text.strip() != "1":
        if not (found := _FACTOR.match(text, at)):
            raise invalid(
                f"{where} cannot be read from character {at + 1}. Write terms such as "
                "`spline(age) + dose^2 + factor(education) + log(income) + sex*age`."
            )
        crossed[-1].append(_factor(found, variables, where, counts))
        if found["sign"] == "*":
            crossed.append([])
        elif found["sign"] != ":":
            terms, crossed = [*terms, *_crossings(crossed, where)], [[]]
        if not found["sign"]:
            break
        at = found.end()
    return [*dict.fromkeys(terms)]


def _factor(found: re.Match[str], variables: Mapping[str, Variable], where: str, counts: Array | None) -> Factor:
    name = normal((found["knotted"] or found["stepped"] or found["inner"] or found["bare"]).strip("`"))
    if name not in variables:
        raise unknown_variable(name, variables, where)
    variable, form = variables[name], "spline" if found["knots"] else "step" if found["cut"] else found["form"]
    if variable.labels is not None and (form in ("log", "spline", "step") or found["power"]):
        raise invalid(f"{where} does arithmetic on {quoted(name)}, which holds labels.")
    if form == "log" and (variable.distinct <= 0).any():
        raise invalid(f"{where} takes the log of {quoted(name)}, which is not always above 0.")
    if form == "factor" or variable.labels is not None:
        return Factor(name, "categories")
    if form == "step":
        return Factor(name, "step", knots=(float(found["cut"]),))
    if form == "spline":
        if not FEWEST_KNOTS <= (knots := int(found["knots"] or USUAL_KNOTS)) <= MOST_KNOTS:
            raise invalid(f"{where} gives {quoted(name)} {knots} knots. Use {FEWEST_KNOTS} to {MOST_KNOTS}.")
        if len(variable.distinct) > 1:
            return spline(name, variable, np.ones(len(variable.values)) if counts is None else counts, knots)
    return Factor(name, "log") if form == "log" else Factor(name, power=int(found["power"] or 1))


def _crossings(crossed: Sequence[Sequence[Factor]], where: str) -> Iterator[Term]:
    if sum(map(len, crossed)) > _MOST_CROSSED:
        raise invalid(f"{where} multiplies more than {_MOST_CROSSED} variables in one term.")
    for size in range(1, len(crossed) + 1):
        for chosen in combinations(crossed, size):
            yield tuple(sorted({factor for factors in chosen for factor in factors}))


def variables_in(terms: Collection[Term]) -> set[str]:
    return {factor.variable for term in terms for factor in term}


def width(terms: Sequence[Term], variables: Mapping[str, Variable]) -> int:
    """The number of coefficients."""
    return 1 + sum(prod(_width(it, variables[it.variable]) for it in term) for term in terms)


def _width(factor: Factor, variable: Variable) -> int:
    return {"categories": len(variable.distinct) - 1, "spline": len(factor.knots) - 1}.get(factor.form, 1)


def checked_width(terms: Sequence[Term], variables: Mapping[str, Variable], size: int) -> int:
    if (wide := width(terms, variables)) > MOST_COLUMNS or wide * size > 2 * limits().max_data_cells:
        raise Problem(
            "too-large", f"A model would have {wide:,} columns of {size:,} rows. Use fewer terms, or merge levels."
        )
    return wide


def matrix(terms: Sequence[Term], variables: Mapping[str, Variable], values: Mapping[str, Array], size: int) -> Array:
    """An intercept, then each term's columns. `variables` give the levels, so that other `values` give like columns."""
    columns, place = np.ones((size, checked_width(terms, variables, size)), order="F"), 1
    for term in terms:
        check_time()
        for parts in product(*(_columns(it, variables[it.variable], values[it.variable]) for it in term)):
            for part in parts:
                columns[:, place] *= part
            place += 1
    return columns


def _columns(factor: Factor, variable: Variable, values: Array) -> list[Array]:
    if factor.form == "categories":
        return [values == level for level in variable.distinct[1:]]
    if factor.form == "spline":
        return basis(values, factor.knots)
    if factor.form == "step":
        return [values > factor.knots[0]]
    if factor.form == "log":
        return [np.log(values)]
    return [values if factor.power == 1 else values**factor.power]  # a first power would be a copy
