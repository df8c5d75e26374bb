"""Template filters that turn answers into markup in which users' text stays text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markupsafe import Markup, escape

from singleworld.causal.notation import Notation
from singleworld.formats.prose import Code, sentence


def _symbol(name: str) -> str:
    stem = name.rstrip("'") or name
    written = f"<mn>{escape(stem)}</mn>" if stem.isdigit() else f"<mi>{escape(stem)}</mi>"
    if len(stem) > 1 and stem[0].isalpha() and stem[1:].isdigit():
        written = f"<msub><mi>{escape(stem[0])}</mi><mn>{stem[1:]}</mn></msub>"
    primes = "′" * (len(name) - len(stem))
    return f"<msup>{written}<mo>{primes}</mo></msup>" if primes else written


_OPEN, _CLOSE, _COMMA = '<mo stretchy="false">(</mo>', '<mo stretchy="false">)</mo>', "<mo>,</mo>"
_GIVEN = '<mo stretchy="false" lspace="0.2em" rspace="0.2em">|</mo>'
_MATHML = Notation(
    symbol=_symbol,
    setting="{}<mo>=</mo>{}",
    probability=f"<mrow><mi>P</mi>{_OPEN}{{}}{_CLOSE}</mrow>",
    conditional=f"<mrow><mi>P</mi>{_OPEN}{{}}{_GIVEN}{{}}{_CLOSE}</mrow>",
    comma=_COMMA,
    times='<mspace width="0.2em"></mspace>',
    sum=lambda over, term: f"<mrow><munder><mo>∑</mo><mrow>{_COMMA.join(over)}</mrow></munder>{term}</mrow>",
    fraction="<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
    brackets="<mrow><mo>[</mo>{}<mo>]</mo></mrow>",
    fraction_needs_brackets=False,
)


_TOKEN = re.compile(r"""(?P<name>"(?:[^"\\]|\\.)*+"'*+|\w++'*+)|\S""")


def _estimand(text: str) -> Markup:
    """Its names are set like those of the formula, and all else as operators."""
    tokens = (
        _symbol(token[0]) if token["name"] else f'<mo stretchy="false">{escape(token[0])}</mo>'
        for token in _TOKEN.finditer(text)
    )
    return Markup("".join(tokens))


def mathml(formula: Mapping[str, Any], selected: Sequence[str] = ()) -> Markup:
    """An answer's formula as an equation. `selected` is that of its query."""
    right = Markup(_MATHML.write(formula["tree"], formula["free"], selected))
    template = Markup('<math display="block" aria-label="{0} = {1}"><mrow>{2}</mrow><mo>=</mo>{3}</math>')
    return template.format(formula["estimand"], formula["text"], _estimand(formula["estimand"]), right)


def spans(line: Sequence[str | Code]) -> Markup:
    parts = [line] if isinstance(line, str) else line
    return Markup().join(Markup("<code>{}</code>").format(it.text) if isinstance(it, Code) else it for it in parts)


FILTERS: dict[str, Callable[..., Markup]] = {
    "mathml": mathml,
    "spans": spans,
    "message": lambda text: spans(sentence(text)),  # one of the engine's, with names between backticks
}
