"""Names that may be one variable spelt in two ways.

`Age -> A; age -> Y` has no confounder as typed, so such a slip turns a no into a yes.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex

_APART = "\0"  # no name holds it, so many names can be treated as one text
_ACCENTS = regex("[\u0300-\u036f]")
_INVISIBLE = regex(
    "[\x01-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e01ef]"
)
# What a paste from a terminal, Markdown or HTML leaves around a word. One star stays: `Y*` is not `Y`.
_MARKUP = regex(r"\x1b\[[\d;]*+m|</?(?:[biu]|em|strong|su[bp])>")
_EMPHASIS = regex(r"([*_]{1,3}+)(.+)\1")
_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚‛′ʹʼ`´", "'")
    | dict.fromkeys('"“”„‟″«»', "''")
    | dict.fromkeys("‐‑‒–—―−⁻₋﹣－", "-")
    | dict.fromkeys("{}$", "")  # LaTeX's, which are not printed
    | {"。": "."}
)
# Cyrillic and Greek letters, and the Latin ones that they cannot be told from.
_SAME_SHAPE = str.maketrans("АВЕКМНОРСТУХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο∆", "ABEKMHOPCTYXIJSaeopcyxijsABEZHIKMNOPTYXoΔ")
# The same once case is lost, and the letters whose accent Unicode does not take apart.
_SAME_IN_A_WORD = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ∆øłđı", "abekmhopctyxijsabezhikmnoptyxδoldi")
_NOT_A_LETTER = regex(r"[^\w\0]|_")
# Only inside a name: `CD4-` is not `CD4`, nor `X_-1` `X_1`.
_GAP = regex(r"(?<=[^\W_])(?: - |[-.']|\.?[ _]++)(?=[^\W_])")


def spelt_alike(names: Collection[str]) -> list[list[str]]:
    """The groups that differ only in case, accents, look-alike letters, spaces or punctuation."""
    # A slip is rare, so all the names are screened at once by their letters and digits alone.
    outlines = _NOT_A_LETTER.sub("", _letters(_as_seen(_APART.join(names)))).split(_APART)
    if len(set(outlines)) == len(outlines):
        return []
    outline = dict(zip(names, outlines, strict=True))
    return [group for close in _repeats(names, outline.__getitem__) for group in _repeats(close, _spelling)]


def confusable(group: list[str]) -> list[list[str]]:
    """Of names that are spelt alike. Mathematics tells single letters apart by case and accent: `X`, `x`, `X̄`."""
    if len(_spelling(group[0])) > 1:
        return [group]
    return _repeats(group, lambda name: _trimmed(name).translate(_SAME_SHAPE))


def _repeats(names: Iterable[str], key: Callable[[str], str]) -> list[list[str]]:
    check_time()
    groups = defaultdict(list)
    for name in names:
        groups[key(name)].append(name)
    return [sorted(group) for group in groups.values() if len(group) > 1]


def _spelling(name: str) -> str:
    return _GAP.sub(_closed, _letters(_trimmed(name))).replace(" ", "")


def _closed(gap: re.Match[str]) -> str:
    """A gap between digits counts: `L_1_2` is not `L_12`."""
    return "_" if (gap.string[gap.start() - 1] + gap.string[gap.end()]).isdigit() else ""


def _trimmed(name: str) -> str:
    """Without the punctuation of a sentence around it. A prime stays: `A'` is not `A`."""
    name = " ".join(_as_seen(name).split()).rstrip(" .,;:")
    if emphasised := _EMPHASIS.fullmatch(name):
        return emphasised[2]
    return name.strip("' ") if name.startswith("'") else name


def _as_seen(text: str) -> str:
    return unicodedata.normalize("NFKD", _INVISIBLE.sub("", _MARKUP.sub("", text)).translate(_SIGNS))


def _letters(text: str) -> str:
    return _ACCENTS.sub("", text).casefold().translate(_SAME_IN_A_WORD)
