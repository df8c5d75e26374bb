"""Edges that may be absent. A dispute is one such edge, or several that stand or fall together."""

from collections.abc import Mapping
from typing import NamedTuple

from singleworld.graph.shapes import Edge, EdgeNotes


class Dispute(NamedTuple):
    edges: tuple[Edge, ...]  # sorted
    note: str | None


def disputes_among(edges: Mapping[Edge, EdgeNotes | None]) -> tuple[Dispute, ...]:
    """In the order of their first edges."""
    groups: dict[Edge | str, dict[Edge, bool | str]] = {}
    for edge, notes in sorted((edge, notes) for edge, notes in edges.items() if notes and "disputed" in notes):
        groups.setdefault(notes.get("dispute", edge), {})[edge] = notes["disputed"]
    return tuple(
        Dispute((*group,), next((it for it in group.values() if isinstance(it, str)), None))
        for group in groups.values()
    )


def rename_disputes(edges: Mapping[Edge, EdgeNotes | None]) -> None:
    """A dispute over several edges is named after the first, so that one graph has one digest."""
    for dispute in disputes_among(edges):
        source, target, kind = dispute.edges[0]
        for notes in filter(None, map(edges.get, dispute.edges)):
            notes.pop("dispute", None)
            if dispute.edges[1:]:
                notes["dispute"] = f"{source} {kind.arrow} {target}"
