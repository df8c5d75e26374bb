"""Which events a report depends on. The last seal holds its digest, so that none can be hidden from a spot check."""

from collections.abc import Iterable
from typing import TypeAlias

from singleworld.versioning.labels import Label, LabelKind

Outline: TypeAlias = dict[str, dict[str, list[int]]]  # the events' numbers, by a label's kind and subject

_ALL_COUNT: tuple[LabelKind, ...] = ("claims", "disputes", "review")
OUTLINED: tuple[LabelKind, ...] = (*_ALL_COUNT, "alias", "archive")  # of these two, only the last event counts


def extend(outline: Outline, labels: Iterable[Label]) -> Outline:
    """In place, by labels of the `OUTLINED` kinds, oldest first."""
    for label in labels:
        events = outline.setdefault(label.kind, {}).setdefault(label.subject, [])
        if label.kind not in _ALL_COUNT:
            events.clear()
        events.append(label.sequence)
    return outline
