"""Latent variables in formats that have no mark for them."""

import re

from singleworld.graph import Draft
from singleworld.problems import quoted

# `_` ends a word here, and so does a capital: `unobserved_U` and `UnmeasuredConfounder` both count.
_SAYS_LATENT = re.compile(r"(?:(?<![^\W\d_])|(?<=[a-z])(?=U))(?i:unobserved|unmeasured)(?![a-z])")


def mark_latent(draft: Draft, name: str, evidence: str) -> None:
    draft.note(name, latent=True)
    draft.warn(
        "inferred-latent",
        f"{quoted(name)} was read as latent, because {evidence}. If it is measured, send the graph as dagitty "
        "text or as a document, where `latent` is stated.",
    )


def says_latent(text: str) -> bool:
    return bool(_SAYS_LATENT.search(text))


def infer_latent(draft: Draft) -> Draft:
    """Go by names and labels, for each node that the file did not declare latent or measured."""
    for name, notes in draft.nodes.items():
        if "latent" not in notes and name not in draft.declared_measured:
            for part, text in (("name", name), ("label", notes.get("label", ""))):
                if found := _SAYS_LATENT.search(text):
                    mark_latent(draft, name, f'its {part} says "{found[0]}"')
                    break
    return draft
