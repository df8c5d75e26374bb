"""Latent variables in formats that have no mark for them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from singleworld.graph import Draft
from singleworld.problems import quoted

# `_` ends a word here, and so does a capital: `unobserved_U` and `UnmeasuredConfounder` both count.
_SAYS_LATENT = re.compile(r"(?:(?<![^\W\d_])|(?<=[a-z])(?=U)|(?<=\\[nlr]))(?i:unobserved|unmeasured)(?![a-z])")
# How other tools' attributes say it: `hidden=true`, `measured=false`, `type=latent`.
HIDDEN = ("latent", "unobserved", "unobservable", "unmeasured", "hidden")
SEEN = ("observed", "observable", "measured")
CLASSES = ("type", "nodetype", "edgetype", "kind", "role", "status", "class", "group", "category")


def mark_latent(draft: Draft, name: str, evidence: str) -> None:
    draft.note(name, latent=True)
    draft.warn(
        "inferred-latent",
        f"{quoted(name)} was read as latent, because {evidence}. If it is measured, send the graph as dagitty "
        "text or as a document, where `latent` is stated.",
    )


def says_latent(text: str) -> bool:
    return bool(_SAYS_LATENT.search(text))


def sounds_latent(node: Mapping[str, Any]) -> bool:
    """Whether a reader would infer it of this node of a document, unless the writer says otherwise."""
    return says_latent(node["id"]) or says_latent(node.get("label", ""))


def infer_latent(draft: Draft) -> Draft:
    """Go by names and labels, for each node that the file did not declare latent or measured."""
    for name, evidence in _called_latent(draft):
        mark_latent(draft, name, evidence)
    return draft


def doubt_measured(draft: Draft, mark: str) -> Draft:
    """A format with a latent `mark` is taken at its word, but the mark is easily forgotten."""
    for name, evidence in _called_latent(draft):
        draft.warn(
            "unmarked-latent",
            f"{quoted(name)} was read as measured, although {evidence}. If it is not, mark it with {mark}.",
        )
    return draft


def _called_latent(draft: Draft) -> Iterator[tuple[str, str]]:
    for name, notes in draft.nodes.items():
        if (notes or "un" in name.lower()) and "latent" not in notes and name not in draft.declared_measured:
            for part, text in (("name", name), ("label", notes.get("label", ""))):
                if found := _SAYS_LATENT.search(text):
                    yield name, f'its {part} says "{found[0]}"'
                    break
