"""The signs by which a file says that a variable is latent, selected or adjusted for, or an arrow confounded.

This is the one vocabulary of every reader. An attribute or a class states a thing. A name, a label or a dashed
outline only suggests it, and gives way to what is stated.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product
from typing import NamedTuple

from singleworld.core.patterns import regex
from singleworld.core.problems import Problem, invalid, quoted
from singleworld.graph import Draft
from singleworld.graph.draft import dispute_in
from singleworld.graph.missing import needs_indicator
from singleworld.graph.shapes import EVENT_MARKS, GraphNode, NodeNotes

HIDDEN = ("latent", "unobserved", "unobservable", "unobs", "unmeasured", "unmeasurable", "unrecorded", "hidden")
SEEN = ("measured", "observed", "observable")
# What a word means: `latent`, `measured`, or one of the graph's marks.
MEANINGS = {
    word: meaning
    for meaning, words in {
        "latent": HIDDEN,
        "measured": SEEN,
        "selected": ("selected", "selection"),
        "adjust": ("adjusted", "adjust", "adjustment", "conditioned", "conditioning", "controlled"),
        "treatments": ("exposure", "treatment"),
        "outcomes": ("outcome",),
        "censoring": ("censoring",),
        "competing": ("competing", "competingevent", "competingrisk"),
    }.items()
    for word in words
}
OWN_WORDS = {"latent": "latent", "selected": "selected", "adjust": "adjusted"}
STATED_WORDS = OWN_WORDS | {mark: mark for mark in EVENT_MARKS}  # no name or look suggests an event mark
CATEGORIES = ("type", "nodetype", "edgetype", "kind", "role", "status", "class", "classes", "group", "category")
UNSAID = ("", "nan", "na", "none")  # igraph and pandas fill the gaps of an attribute with these
TRUTH = dict.fromkeys(("true", "yes", "1", "1.0"), True) | dict.fromkeys(("false", "no", "0", "0.0"), False)

_OWN_KEYS = ("latent", "measured", "exposure", "treatment", "outcome", "adjusted", "selected")
_PHRASES = {
    *product(("un", "non", "not", "never"), (*SEEN, "recorded", "collected")),
    *product(["unknown"], ("confounder", "confounders", "confounding", "factor", "factors")),
}
# "Latent TB infection" and "hidden hunger" are things that studies measure.
_TWO_SENSES = ("latent", "hidden")
_MEASURED_SENSE = regex(
    r"tb|tuberculosis|infections?|virus|viral|hiv|cmv|ebv|hsv|herpes|syphilis|toxoplasmosis|reservoir|autoimmune"
    r"|ltbi|tbi|hpv|hbv|hcv|diabetes|deficiency|caries|sugars?|salt|homelessness"
    r"|period|phase|heat|hunger|costs?|fees?"
)
_FILLER = regex(
    r"is|for|on|the|set|cluster|sample|bias|(?:var|variable|node|covariate|confounder|factor|style|[a-z])s?|class"
)
_CONFOUNDING = regex(r"(?<!un)confound|common[\W_]?cause|correlat|covar(?:y|ies|iance)|back[\W_]?door", re.I)
_MAY_SAY = regex("|".join(sorted({word[:5] for word in (*MEANINGS, *(last for _, last in _PHRASES))})), re.I)
_WORD = regex(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])|[^\W\d_]++")
_LINE_BREAK = regex(r"\\[nlr]")
_TAG = regex(r"[(\[:,\n]([^()\[\]:,\n]++)")
_DASHES = regex(r"dash|dotted|^(?:--|-\.|:)$")


class Sign(NamedTuple):
    meaning: str  # `latent`, or one of the graph's marks
    evidence: str = ""  # none is needed for the words that we write ourselves
    holds: bool = True
    sure: bool = True  # if not, neither obeying it nor passing over it is safe


class EdgeLook(NamedTuple):
    dashed: bool = False
    labelled_confounding: bool = False  # people also label the arrows of a measured confounder so
    typed_confounding: bool = False  # `type: confounding`: such an arrow, or a hidden common cause
    confounded: bool = False  # `confounded: true`: an arrow, with a hidden common cause beside it


def word_of(value: object) -> str:
    """A plain value as lower-case text. Anything nested is no word, and is never walked."""
    return str(value).strip(' "').lower() if isinstance(value, str | int | float | None) else "..."


def spelling(key: object) -> str:
    return re.sub(r"[\W_]", "", word_of(key)).removeprefix("is")


def _words(text: str) -> list[str]:
    """`_` ends a word, and so does a capital: `unobserved_U` and `UnmeasuredConfounder` are two words each."""
    return [word.lower() for word in _WORD.findall(_LINE_BREAK.sub(" ", text))]


def whole_meaning(text: str) -> str | None:
    """What a text means if it says nothing else, as "Adjustment set" does."""
    words = [word for word in _words(text) if not _FILLER.fullmatch(word)]
    return MEANINGS.get(words[0]) if len(words) == 1 else None


def says_latent(text: str) -> bool:
    words = _words(text) if _MAY_SAY.search(text) else []
    found = {word for word in words if MEANINGS.get(word) == "latent"}
    return bool(
        found.difference(_TWO_SENSES)
        or (found and not any(map(_MEASURED_SENSE.fullmatch, words)))
        or _PHRASES.intersection(pairwise(words))
    )


def _sign(meaning: str, evidence: str, holds: bool = True) -> Sign:
    return Sign("latent", evidence, not holds) if meaning == "measured" else Sign(meaning, evidence, holds)


def text_signs(text: str, part: str) -> Iterator[Sign]:
    """What a variable's name or label suggests, as in "Unmeasured need" or "In hospital (selected)"."""
    if not _MAY_SAY.search(text):
        return
    evidence = f"its {part} is {quoted(text)}"
    if says_latent(text):
        yield Sign("latent", evidence)
    elif whole_meaning(text) == "selected":
        yield Sign("selected", evidence, sure=False)
    for tag in _TAG.findall(text):
        if (meaning := whole_meaning(tag)) in (*OWN_WORDS, "measured"):
            # "Income (adjusted)" may be adjusted for inflation, and "Asthma (controlled)" by a drug.
            yield _sign(meaning, evidence)._replace(sure=meaning != "adjust" or len(_words(tag)) > 1)


def category_sign(text: str, evidence: str) -> Sign | None:
    """What a class or a type states, such as `latent` or `selectionNode`."""
    if not _MAY_SAY.search(text):
        return None
    meaning = "latent" if says_latent(text) else whole_meaning(text) or MEANINGS.get(spelling(text))
    return _sign(meaning, evidence) if meaning in (*STATED_WORDS, "measured") else None


def class_sign(name: str) -> Sign | None:
    if spelling(name) == "disputed":
        raise only_edges_are_disputed("a class of variables")
    if spelling(name) == "missing":
        raise needs_indicator("as a class")
    return category_sign(name, "" if spelling(name) in _OWN_KEYS else f"its class is {quoted(name)}")


def title_sign(title: str) -> Sign | None:
    """What the title of a box suggests of the variables in it. "Selected covariates" may be a mere choice."""
    sign = category_sign(title, f"it is in the group {quoted(title)}")
    return sign._replace(sure=sign.meaning != "selected") if sign and sign.holds and sign.meaning in OWN_WORDS else None


def only_edges_are_disputed(what: str) -> Problem:
    return invalid(f"Only an edge can be disputed, not {what}. Mark each edge that may be absent as `disputed`.")


def attribute_sign(owner: object, key: str, value: object) -> Sign | None:
    """What an attribute states, such as `observed="no"`, `is_selected: true` or `type=latent`."""
    spelt, word = spelling(key), word_of(value)
    evidence = f"its {quoted(key)} is {quoted(word)}"
    if (spelt == "disputed" and dispute_in(word)) or (spelt in CATEGORIES and word == "disputed"):
        raise only_edges_are_disputed(quoted(owner))
    if spelt in CATEGORIES and word == "missing":
        raise needs_indicator(f"as the {quoted(key)} of {quoted(owner)}")
    if spelt in CATEGORIES:
        return category_sign(value, evidence) if isinstance(value, str) else None
    meaning = MEANINGS.get(spelt) or whole_meaning(key)
    if meaning and word in TRUTH:
        if spelt == "hidden" and not TRUTH[word]:  # to a drawing tool, this says only that the node is shown
            return None
        own = key in _OWN_KEYS and (TRUTH[word] or key != "measured")
        return _sign(meaning, "" if own else evidence, TRUTH[word])
    if MEANINGS.get(spelt) in ("latent", "measured") and word not in UNSAID:
        raise invalid(f"The attribute {quoted(key)} at {quoted(owner)} must be true or false, or yes or no.")
    return None


def draws_dashes(key: str, value: object) -> bool:
    """Whether an attribute of a node or an edge makes its line dashed or dotted."""
    spelt, word = spelling(key), word_of(value)
    if spelt in ("dashed", "dashes", "dotted"):
        return TRUTH.get(word, isinstance(value, list))
    return (spelt.endswith("style") or spelt in ("lty", "linetype")) and bool(_DASHES.search(word))


def says_confounding(value: object) -> bool:
    """Whether a text on an edge speaks of a common cause."""
    return isinstance(value, str) and bool(_CONFOUNDING.search(value) or says_latent(value))


def look_of_edge(attributes: Mapping[str, object]) -> EdgeLook:
    if not attributes:
        return EdgeLook()
    flags = {spelling(key) for key, value in attributes.items() if TRUTH.get(word_of(value))}
    types = [value for key, value in attributes.items() if spelling(key) in CATEGORIES]
    return EdgeLook(
        dashed=any(draws_dashes(key, value) for key, value in attributes.items()),
        labelled_confounding=any(says_confounding(attributes.get(key)) for key in ("label", "xlabel")),
        typed_confounding=any(map(says_confounding, [*types, *flags - {"confounded"}])),
        confounded="confounded" in flags,
    )


def obey(draft: Draft, name: str, sign: Sign) -> None:
    if sign.meaning == "latent":
        draft.note(name, latent=sign.holds)
    elif sign.holds:
        draft.mark(name, sign.meaning)
    if sign.holds and sign.evidence and (word := OWN_WORDS.get(sign.meaning)):
        shown = quoted(draft.nodes[name].get("series", name))
        draft.warn(
            "inferred-latent" if word == "latent" else "inferred-mark",
            f"{shown} was read as {word}, because {sign.evidence}. If it is not, {how_to_state(sign, False)}.",
        )


def how_to_state(sign: Sign, holds: bool) -> str:
    word = OWN_WORDS[sign.meaning]
    if holds:
        return f"give it the attribute `{word}=true` (in Mermaid, the class `{word}`)"
    if word == "latent":
        return "change that, or give it the attribute `measured=true` (in Mermaid, the class `measured`)"
    return f"change that, or give it the attribute `{word}=false`"


def signs_of_node(name: str, notes: NodeNotes | GraphNode) -> list[Sign]:
    return [*text_signs(notes.get("series", name), "name"), *text_signs(notes.get("label", ""), "label")]


def sounds_latent(node: GraphNode) -> bool:
    """Whether a reader would take this node of a document for more than it is, unless told that it is measured."""
    return any(sign.holds for sign in signs_of_node(node["id"], node))


def infer_latent(draft: Draft) -> Draft:
    """Go by names and labels, for each node that the file did not state to be latent or measured."""
    for name, notes in draft.nodes.items():
        if (notes or _MAY_SAY.search(name)) and "latent" not in notes and name not in draft.declared_measured:
            signs = (sign for sign in signs_of_node(name, notes) if sign.meaning == "latent" and sign.holds)
            if sign := next(signs, None):
                obey(draft, name, sign)
    return draft


def infer_marks(draft: Draft, names: Iterable[str]) -> None:
    """Go by remarks such as "In hospital (selected)", for the nodes of which the file states no such thing."""
    for name in names:
        if "latent" not in (notes := draft.nodes[name]) and name not in draft.declared_measured:
            for sign in signs_of_node(name, notes) if notes or _MAY_SAY.search(name) else ():
                if sign.sure and sign.meaning != "latent":
                    obey(draft, name, sign)
