"""A formula as Word's own equations (Office Math), one for each line, since LibreOffice never breaks one."""

import re
from collections.abc import Iterator, Sequence

from singleworld.causal.formula.notation import Notation, plain_symbol
from singleworld.core.patterns import regex
from singleworld.core.series import parts
from singleworld.formats.drawing.typesetting import printable, xml_text
from singleworld.formats.equations import Formula, left_side

_COLUMNS = 90
_LONGEST_INDEX = 40
_LETTER = regex("([A-Za-z])([0-9]*)")
_TAG = regex("<[^>]*>")
# Where a line may end: between two factors, or failing that after a comma. No name holds a control character.
_FACTOR, _COMMA = "\x01", "\x02"


# A notation mixes its markup with bare signs, so all is written inside an open run, which an element interrupts.
# The run is normal text, which no program reads as an operator or a keyword.
_FONT = '<w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman"/></w:rPr>'
_OPEN, _CLOSE = f'<m:r><m:rPr><m:nor/></m:rPr>{_FONT}<m:t xml:space="preserve">', "</m:t></m:r>"
_MATH_FONT = _FONT.replace("Times New Roman", "Cambria Math")


def _element(tag: str, properties: str = "", **arguments: str) -> str:
    inside = "".join(f"<m:{name}>{_OPEN}{text}{_CLOSE}</m:{name}>" for name, text in arguments.items())
    return f"{_CLOSE}<m:{tag}>{properties}{inside}</m:{tag}>{_OPEN}"


def _italic(letter: str) -> str:
    return f"{_CLOSE}<m:r>{_MATH_FONT}<m:t>{letter}{_CLOSE}{_OPEN}"


def _index(time: str) -> str:
    return re.sub("[a-z]", lambda letter: _italic(letter[0]), time.replace("-", "−"))


def _timed(symbol: str, time: str, history: bool = False) -> str:
    if history:
        symbol = _element("bar", '<m:barPr><m:pos m:val="top"/></m:barPr>', e=symbol)
    return _element("sSub", e=symbol, sub=_index(time)) if time else symbol


def _symbol(name: str) -> str:
    stem = name.rstrip("'") or name
    if member := parts(stem):
        written = _timed(_symbol(member[0]), str(member[1]))
    elif letter := _LETTER.fullmatch(stem):
        written = _timed(_italic(letter[1]), letter[2])
    else:
        written = xml_text(printable(stem))
    return written + "′" * (len(name) - len(stem))


def _sum(over: list[str], term: str) -> str:
    """A long index is shared among several signs."""
    indices = (it.removesuffix(", ") for it in _filled([f"{it}, " for it in over], _LONGEST_INDEX))
    return "".join(f"{_element('sSub', e='∑', sub=index)} {_FACTOR}" for index in indices) + term


def _ranged(sign: str, below: str, above: str) -> str:
    return _element("sSubSup", e="∑" if sign == "sum" else "∏", sub=_index(below), sup=_index(above))


_NOTATION = Notation(
    symbol=lambda name: _symbol(plain_symbol(name)),
    setting="{} = {}",
    probability=_italic("P"),
    conditional=f"{{}} | {_COMMA}{{}}",
    comma=f", {_COMMA}",
    times=f" {_FACTOR}× ",
    sum=_sum,
    fraction=f"{{}} {_FACTOR}/ {{}}".format,
    brackets="[{}]",
    fraction_needs_brackets=True,
    plan="plan",
    timed=_timed,
    ranged=_ranged,
    sourced=lambda name: _element("sSub", e=_italic("P"), sub=xml_text(printable(name))),
)


def equation_lines(formula: Formula, selected: Sequence[str]) -> Iterator[str]:
    """Each is the inside of an `m:oMath`."""
    left = left_side(formula.estimand, _NOTATION, _sign)
    factors = f"{left} {_FACTOR}= {formula.written(_NOTATION, selected)}".split(_FACTOR)
    pieces = [piece for factor in factors for piece in _filled(factor.split(_COMMA), _COLUMNS)]
    return (f"{_OPEN}{line}{_CLOSE}".replace(_OPEN + _CLOSE, "") for line in _filled(pieces, _COLUMNS))


def _sign(character: str) -> str:
    return {",": _NOTATION.comma, "=": " = "}.get(character) or xml_text(printable(character))


def _filled(pieces: Sequence[str], columns: int) -> list[str]:
    """As many pieces to a line as fit."""
    lines, used = [""], 0
    for piece in pieces:
        width = len(_TAG.sub("", piece))
        if used and used + width > columns:
            lines.append("")
            used = 0
        lines[-1] += piece
        used += width
    return lines
