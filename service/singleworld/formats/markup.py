"""Sentences and formulas as HTML, in which users' text stays text."""

from collections.abc import Sequence
from html import unescape

from markupsafe import Markup, escape

from singleworld.causal.formula.notation import Notation, plain_symbol
from singleworld.core.patterns import regex
from singleworld.core.series import parts
from singleworld.core.shapes import replace
from singleworld.formats.control_characters import running, visible
from singleworld.formats.equations import Formula, left_side
from singleworld.formats.prose import Blank, Code, Line, Name, Span, each_span, sentence

_LETTER = regex("([A-Za-z])([0-9]*)")
_PHRASE = regex(r"\w\w+(?: \w+)+")
_TAG = regex("<[^>]*>")
_ARROWS = {"<->": "↔", "->": "→", "<-": "←"}
_ARROW = regex(f"(?<= )(?:{'|'.join(_ARROWS)})(?= )")
# `Y(a)=Y`, where a name in small letters is its own value. The right side of a formula has the name alone.
_ECHO = regex(r"(?<=[(, ])(\w+)(\((?:[^()]|\([^()]*\))*+\))=\1(?=[,) ])")
# A stack cannot go on over a page, so one whose markup is longer than this is written as running text.
_LONGEST_STACK = 1500
_WIDEST_UNDER_SUM = 24  # characters: more would push the sign far from its term


def _symbol(name: str) -> str:
    """`bdi` keeps two names in a right-to-left script from changing places."""
    stem = name.rstrip("'") or name
    if (member := parts(stem)) and not member[0][-2:].isdigit():  # `wt82_71` is no `wt82` at time 71
        written = _symbol(member[0]) + _index(str(member[1]))
    elif letter := _LETTER.fullmatch(stem):
        written = f"<var>{letter[1]}</var>" + (f"<sub>{letter[2]}</sub>" if letter[2] else "")
    else:
        written = f"<bdi>{escape(visible(stem))}</bdi>"
    return written + "′" * (len(name) - len(stem))


def _name(name: str) -> str:
    """Plain words need no quotes, since commas part the names and a line does not end inside one."""
    stem = name.rstrip("'")
    if _PHRASE.fullmatch(stem):
        return f"<bdi>{stem.replace(' ', '&nbsp;')}</bdi>" + "′" * (len(name) - len(stem))
    return _symbol(plain_symbol(name))


def _index(time: str) -> str:
    return f"<sub>{time.replace('-', '−')}</sub>" if time else ""


def _running_timed(symbol: str, time: str, history: bool) -> str:
    return (f'<span style="text-decoration: overline">{symbol}</span>' if history else symbol) + _index(time)


def _running_sum(over: list[str], term: str) -> str:
    return f"∑<sub>{{{', '.join(over)}}}</sub> {term}"


def _running_fraction(numerator: str, denominator: str) -> str:
    return f"[{numerator}]&nbsp;/ [{denominator}]"


def _sum(over: list[str], term: str) -> str:
    bound = ", ".join(over)
    if len(unescape(_TAG.sub("", bound))) > _WIDEST_UNDER_SUM:
        return _running_sum(over, term)
    return f'<span class="sum"><span>∑</span><small>{bound}</small></span> {term}'


def _fraction(numerator: str, denominator: str) -> str:
    if len(numerator) + len(denominator) > _LONGEST_STACK:
        return _running_fraction(numerator, denominator)
    return f'<span class="fraction"><span>{numerator}</span><span>{denominator}</span></span>'


# HTML, because browsers do not break MathML into lines. Factors are joined by a dot, so that a line
# which ends between two of them does not look like the end of the formula.
_HTML = Notation(
    symbol=_name,
    setting="{}={}",
    probability="<var>P</var>",
    conditional="{}&nbsp;| {}",
    comma=", ",
    times="&nbsp;· ",
    sum=_sum,
    fraction=_fraction,
    brackets="[{}]",
    fraction_needs_brackets=False,
    plan="plan",
    timed=lambda symbol, time, history: (
        (f'<span class="history">{symbol}</span>' if history else symbol) + _index(time)
    ),
    ranged=lambda sign, below, above: (
        f"{'∑' if sign == 'sum' else '∏'}{_index(below)}<sup>{above.replace('-', '−')}</sup>"
    ),
    sourced=lambda name: f"<var>P</var><sub><bdi>{escape(visible(name))}</bdi></sub>",
)
_RUNNING = replace(_HTML, sum=_running_sum, fraction=_running_fraction, timed=_running_timed)
# A factor over time is long, so a line ends between two where it can.
_NEXT = '</span> <span class="factor">'


def _stacked_range(sign: str, below: str, above: str) -> str:
    limits = f'<span class="limits"><small>{above}</small><small>{below}</small></span>'
    return f"{'∑' if sign == 'sum' else '∏'}{limits.replace('-', '−')}"


_FOLDED = replace(
    _HTML,
    ranged=_stacked_range,
    times=f"{_NEXT}×&nbsp;",
    sum=lambda over, term: f"∑<sub>{', '.join(over)}</sub>{_NEXT}{term}",
)


def _sign(character: str) -> str:
    return f"{escape(character)}{'<wbr>' * (character == ',')}"


def equation(formula: Formula, selected: Sequence[str] = (), styled: bool = True) -> Markup:
    """An answer's formula, which wraps to any width. `selected` is that of its query.

    Sums and fractions are stacked only where the pages' style sheet is at hand.
    """
    notation = _HTML if styled else _RUNNING
    left = left_side(_ECHO.sub(r"\1\2", visible(formula.estimand)), notation, _sign)
    if styled and formula.folded:
        right = f'<span class="factor">{formula.written(_FOLDED)}</span>'
    else:
        right = formula.written(notation, selected)
    spoken = visible(f"{formula.estimand} = {formula.text}")
    return Markup('<div class="formula" role="math" aria-label="{}">{}</div>').format(
        spoken, Markup(f"{left}&nbsp;= {right}")
    )


def spans(line: Line) -> Markup:
    return Markup().join(map(_span, each_span(line)))


def _span(span: Span) -> str:
    match span:
        case Name(_, stem, index):
            return Markup("<i><bdi>{}</bdi></i>" + "<sub>{}</sub>" * bool(index)).format(visible(stem), index)
        case Code(text):
            return Markup("<code>{}</code>").format(visible(text))
        case Blank():
            return Markup("<mark>{}</mark>").format(span.text)
    return running(span)


def with_arrows(span: Span) -> Span:
    """For readers who draw their graphs, and have never typed `->`."""
    if isinstance(span, Name | Blank):
        return span
    drawn = _ARROW.sub(lambda found: _ARROWS[found[0]], span if isinstance(span, str) else span.text)
    return drawn if isinstance(span, str) else Code(drawn)


def in_print(line: Line) -> list[Span]:
    """A path gets real arrows, and a name stays as it is spelt."""
    return [with_arrows(span) if isinstance(span, str) else span for span in each_span(line)]


def message(text: str) -> Markup:
    """One of the engine's, with names between backticks."""
    return spans(sentence(text))
