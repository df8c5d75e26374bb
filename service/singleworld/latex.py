"""Users' text inside LaTeX, where it must stay text."""

import re

_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    **{chr(control): " " for control in (*range(32), 127)},
}
_ESCAPES = str.maketrans(_SPECIAL)
LETTER = re.compile(r"([A-Za-z])(?:_?([0-9]+))?(\**)")


def text(words: str) -> str:
    return words.translate(_ESCAPES)


def symbol(name: str) -> str:
    """For math mode: `a1'` is a letter with an index and a prime, and anything longer is upright text."""
    stem = name.rstrip("'") or name
    primes = name[len(stem) :]
    if not (letter := LETTER.fullmatch(stem)):
        return rf"\text{{{text(stem)}}}{primes}"
    return letter[1] + (f"_{{{letter[2]}}}" if letter[2] else "") + primes + (f"^{{{letter[3]}}}" if letter[3] else "")
