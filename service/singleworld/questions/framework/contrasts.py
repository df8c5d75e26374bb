"""What `simulate` and `estimate` share: the two settings of the treatments."""

import re
from math import isfinite
from typing import Any

from marshmallow import ValidationError, fields

from singleworld.core.names import checked_text, normal
from singleworld.core.patterns import regex
from singleworld.core.problems import ambiguous, invalid, listed
from singleworld.core.validation import about
from singleworld.questions.framework.prompts import Box, Entries, Rows, marked_treatments, never, prompted
from singleworld.questions.framework.query import Query, by_member

_LIKE_CENSORING = regex(
    r"^c_?\d*$|cens|drop.?out|dropped|ltfu|lost|loss.?to|attrit|withdr|missing|observed|follow|retain", re.IGNORECASE
)


class Contrast(fields.Field[list[dict[str, Any]]]):
    def __init__(self, more: str = "") -> None:
        description = (
            'Two settings of the treatments, as `[{"A": 1}, {"A": 0}]`. Defaults to ones against zeros.' + more
        )
        super().__init__(metadata=about(description, type="array", items={"type": "object"}, minItems=2, maxItems=2))
        prompted(
            self,
            "Compare",
            "If empty, treatment 1 is compared with treatment 0.",
            Rows("setting", Entries(Box("level"), marked_treatments), count=2),
            first=never,
        )

    def _deserialize(self, value: object, *_: object, **__: object) -> list[dict[str, Any]]:
        if not isinstance(value, list | tuple) or len(value) != 2 or not all(isinstance(it, dict) for it in value):
            raise ValidationError('Must be two settings of the treatments, such as `[{"A": 1}, {"A": 0}]`.')
        return [{normal(str(name)): _level(level) for name, level in setting.items()} for setting in value]


def _level(value: Any) -> float | str:
    if isinstance(value, str):
        return checked_text(value)
    if isinstance(value, int) and abs(value) < 2**53:
        return int(value)
    if isinstance(value, float) and isfinite(value):
        return value
    raise ValidationError("Each treatment must be set to a number or a label.")


def settings_of(query: Query) -> list[dict[str, Any]]:
    """The query's `contrast`, with its default filled in. A value is a number, or text for a label."""
    treatments = query["treatments"]
    if "contrast" not in query.fields:
        query.fields["contrast"] = _all_against_none(query)
    settings: list[dict[str, Any]] = query["contrast"]
    if query.graph.series:
        settings[:] = (by_member(query.graph, setting, "`contrast`") for setting in settings)
    for setting in settings:
        if setting.keys() != set(treatments):
            raise invalid(
                f"Each setting in `contrast` must set exactly the treatments, {listed(treatments)}, but one sets "
                f"{listed(setting) or 'nothing'}."
            )
    return settings


def _all_against_none(query: Query) -> list[dict[str, Any]]:
    """Beside a treatment, censoring is set to 0 on both sides: nobody wants the effect of losing everyone."""
    treatments, marks = query["treatments"], query.graph.marks
    prevented = {*marks["censoring"], *marks["competing"]} & {*treatments}
    prevented = prevented if len(prevented) < len(treatments) else set()
    likely = [name for name in treatments if name not in prevented and _LIKE_CENSORING.search(name)]
    if 0 < len(likely) < len(treatments):
        raise ambiguous(
            f"{listed(likely)} may record loss to follow-up, and then all ones against all zeros would compare losing "
            'everyone with losing no one. Use `contrast`, such as `[{"A": 1, "C": 0}, {"A": 0, "C": 0}]`.'
        )
    return [{name: 0 if name in prevented else value for name in treatments} for value in (1, 0)]
