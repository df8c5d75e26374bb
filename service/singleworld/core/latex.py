"""Users' text inside LaTeX, where it must stay text and must not stop pdfLaTeX."""

import unicodedata

from singleworld.core.patterns import regex
from singleworld.core.series import parts

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
_MATH = {
    **{
        unicodedata.lookup(f"greek {'small' if name.islower() else 'capital'} letter {name}".replace("mbd", "md")): name
        for name in _GREEK.split()
    },
    **{"ς": "varsigma", "\N{MICRO SIGN}": "mu", "\N{INCREMENT}": "Delta", "→": "to", "←": "gets", "∞": "infty"},
    **{"≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "×": "times", "±": "pm", "·": "cdot"},
}
_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    **dict.fromkeys("\t\n\r", " "),
    **{sign: rf"{{$\{name}$}}" for sign, name in _MATH.items()},
    **{sign: f"{{$_{digit}$}}" for digit, sign in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{sign: f"{{$^{power}$}}" for sign, power in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", strict=True)},
    **{"′": "{$'$}", "\N{MINUS SIGN}": "{$-$}", "°": r"{$^\circ$}"},
    # Greek letters that TeX has no name for, since they look Latin.
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
}
_ESCAPES = str.maketrans(_SPECIAL)
_LIGATURE = regex(r"([-,'])(?=\1)")  # `--`, `,,` and `''` would each become one sign
# All but what pdfLaTeX prints with no package: its own fonts have no ogonek, for one, and no thorn.
_NO_GLYPH = regex("[^ -~\xa0¡£§¿À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİ-ķĹ-ľŁ-ňŌ-ťŨ-űŴ-žȘ-ț–—‘’“”…€]")
LETTER = regex(r"([A-Za-z])(?:_?([0-9]+))?(\**)")


def text(words: str) -> str:
    """For text mode, where the document says what to do about other scripts."""
    return _LIGATURE.sub(r"\1{}", words.translate(_ESCAPES))


def portable_text(words: str) -> str:
    """For text mode in any document: a character that pdfLaTeX has no glyph for is printed as its code."""
    return _NO_GLYPH.sub(lambda found: f"[U+{ord(found[0]):04X}]", text(words))


def symbol(name: str) -> str:
    """For math mode: `a1'` is a letter with an index and a prime, and anything longer is upright text."""
    stem = name.rstrip("'") or name
    primes = name[len(stem) :]
    if not (letter := LETTER.fullmatch(stem)):
        if timed := parts(stem):
            return rf"\text{{{portable_text(timed[0])}}}_{{{timed[1]}}}{primes}"
        return rf"\text{{{portable_text(stem)}}}{primes}"
    return letter[1] + (f"_{{{letter[2]}}}" if letter[2] else "") + primes + (f"^{{{letter[3]}}}" if letter[3] else "")
