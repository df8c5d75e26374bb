"""Arithmetic as text, read against a whitelist into steps for a stack. Nothing is ever executed as Python."""

import ast
import threading
from collections.abc import Callable, Collection, Mapping
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import listed, quoted

Values: TypeAlias = NDArray[np.float64]
Operation: TypeAlias = Callable[..., Values | float]
Step: TypeAlias = float | str | tuple[Operation, int]  # a number, a variable, or a function and its arity

_PARSING = threading.Lock()  # on some Pythons, `ast.parse` in two threads at once raises a SystemError
_MOST_TOKENS = 1000
_TOKEN = regex(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|`(?P<quoted>(?:[^`]|``)+)`"
    r"|(?P<word>[^\W\d]\w*)|(?P<sign>\*\*|[<>=!]=|[-+*/%^<>(),])|\S"
)


class Fault(Exception):
    """What is wrong with a mechanism, as the rest of a sentence that starts by naming it."""


def _logical(test: Callable[..., ArrayLike]) -> Operation:
    """1 or 0. An undefined operand stays undefined, where numpy would say false."""
    return lambda *operands: np.where(np.isnan(reduce(np.maximum, operands)), np.nan, test(*operands))


_FUNCTIONS: dict[str, tuple[Operation, int]] = {
    "abs": (np.abs, 1),
    "exp": (np.exp, 1),
    "expit": (lambda x: 1 / (1 + np.exp(-x)), 1),
    "floor": (np.floor, 1),
    "log": (np.log, 1),
    "logit": (lambda p: np.log(p) - np.log1p(-p), 1),
    "max": (np.maximum, 2),
    "min": (np.minimum, 2),
    "sqrt": (np.sqrt, 1),
    "where": (lambda test, yes, no: np.where(np.isnan(test), np.nan, np.where(test, yes, no)), 3),
}
_OPERATORS: dict[type[ast.AST], Operation] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
    ast.Pow: np.power,
    ast.UAdd: np.positive,
    ast.USub: np.negative,
    ast.Not: _logical(np.logical_not),
    ast.And: _logical(lambda *operands: reduce(np.logical_and, operands)),
    ast.Or: _logical(lambda *operands: reduce(np.logical_or, operands)),
    ast.Eq: _logical(np.equal),
    ast.NotEq: _logical(np.not_equal),
    ast.Lt: _logical(np.less),
    ast.LtE: _logical(np.less_equal),
    ast.Gt: _logical(np.greater),
    ast.GtE: _logical(np.greater_equal),
}
NAMES: Mapping[Operation, str] = {function: name for name, (function, _) in _FUNCTIONS.items()} | {
    function: sign.__name__ for sign, function in _OPERATORS.items()
}


def parse(text: str, parents: Collection[str] | None, heads: Collection[str]) -> tuple[str | None, list[list[Step]]]:
    """One of `heads` and the steps of its arguments, or None and the steps of a plain expression.

    Without `parents`, it may use any name.
    """
    source, words = _masked(text)
    try:
        with _PARSING:
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):  # the last two are the parser's own limits on depth
        raise Fault("cannot be read. Check its brackets and operators, and put odd names in backticks.") from None
    match tree:
        case ast.Call(ast.Name(head), arguments, []) if words[head] in heads:
            return words[head], [_steps(argument, words, parents, heads) for argument in arguments]
    return None, [_steps(tree, words, parents, heads)]


def _masked(text: str) -> tuple[str, dict[str, str]]:
    """Python would fold `ﬁ` into `fi` and trip on `lambda`, so its parser sees only stand-ins for names."""
    tokens: list[str] = []
    words: dict[str, str] = {}
    for token in _TOKEN.finditer(normal(text)):
        if len(tokens) == _MOST_TOKENS:
            raise Fault(f"has more than {_MOST_TOKENS:,} names, numbers and signs. Move a part to a new variable.")
        if token["number"]:
            tokens.append(token[0] + "." * token[0].isdigit())
        elif token["sign"] or token["word"] in ("and", "or", "not"):
            tokens.append(token[0].replace("^", "**"))
        elif token.lastgroup:
            tokens.append(f"n{len(words)}")
            words[tokens[-1]] = token[token.lastgroup].replace("``", "`")
        else:
            raise Fault(f"holds {quoted(token[0])}, which is not allowed. If it is in a name, put that in backticks.")
    return " ".join(tokens), words


def _steps(
    tree: ast.expr, words: Mapping[str, str], parents: Collection[str] | None, heads: Collection[str]
) -> list[Step]:
    steps: list[Step] = []
    pending = [tree]
    while pending:
        operands: list[ast.expr]
        match pending.pop():
            case ast.Constant(float(number)):
                steps.append(number)
                continue
            case ast.Name(name):
                if parents is not None and words[name] not in parents:
                    known = f"Its parents are {listed(sorted(parents))}" if parents else "It has none"
                    raise Fault(f"uses {quoted(words[name])}, which is not a parent. {known}; draw any missing arrow.")
                steps.append(words[name])
                continue
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]):
                function, operands = _OPERATORS[type(operator)], [left, right]
            case ast.UnaryOp(sign, operand):
                function, operands = _OPERATORS[type(sign)], [operand]
            case ast.BoolOp(connective, operands):
                function = _OPERATORS[type(connective)]
            case ast.Call(ast.Name(name), operands, []):
                function = _function(words[name], len(operands), heads)
            case _:
                raise Fault("is not plain arithmetic. Write `2*(A + B)` with its `*`, and `0 < A and A < 1` in full.")
        steps.append((function, len(operands)))
        pending += operands
    return steps[::-1]


def _function(name: str, count: int, heads: Collection[str]) -> Operation:
    if name in heads:
        raise Fault(f"has {quoted(name)} inside an expression. Put it outermost, or give that noise its own variable.")
    if name not in _FUNCTIONS:
        raise Fault(f"calls {quoted(name)}. The functions are {listed([*heads, *_FUNCTIONS], most=99)}.")
    function, arity = _FUNCTIONS[name]
    if count != arity:
        raise Fault(f"gives {quoted(name)} {count} arguments, but it takes {arity}.")
    return function


def evaluate(steps: list[Step], world: Mapping[str, Values]) -> Values | float:
    """An array, or one number where no variable is used."""
    stack: list[Values | float] = []
    for step in steps:
        if isinstance(step, tuple):
            function, arity = step
            stack[-arity:] = [function(*stack[-arity:])]
        else:
            stack.append(world[step] if isinstance(step, str) else step)
    return stack.pop()
