"""What a hidden common cause would have to be like to explain an estimate away, as an answer gives it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from singleworld.core.problems import quoted
from singleworld.core.shapes import doc
from singleworld.questions.framework.lines import Line, Point

_NAMED = 3


@dataclass(frozen=True)
class Benchmark:
    """A hidden cause as strong as a measured covariate."""

    variable: Annotated[str, doc("The covariate.")]
    treatment_share: Annotated[float, doc("The most that it would explain of the treatment's remaining variance.")]
    outcome_share: Annotated[float, doc("The same for the outcome.")]
    bias: Annotated[float | None, doc("The most that it would move `linear_estimate`. Null if there is no bound.")]
    explains_away: Annotated[bool, doc("Whether that could bring it to zero.")]


@dataclass(frozen=True)
class Sensitivity:
    e_value: Annotated[
        float | None, doc("The risk ratio, with both treatment and outcome, that would explain the estimate away.")
    ]
    e_value_interval: Annotated[float | None, doc("The same for the interval's nearer end; 1 if it holds no effect.")]
    approximate: Annotated[bool, doc("Whether a difference in means was turned into a risk ratio for these.")]
    linear_estimate: Annotated[float | None, doc("The effect in a linear regression, which the next two are about.")]
    robustness_value: Annotated[
        float | None, doc("The share of the remaining variance of treatment and outcome that would explain it away.")
    ]
    benchmark: Annotated[Benchmark | None, doc("Null without covariates.")]
    hidden_causes: Annotated[list[str], doc("The most direct that `fragility` names for the set, such as `A <-> Y`.")]

    def lines(self) -> Iterator[Line]:
        named = f" (such as {', or '.join(self.hidden_causes[:_NAMED])})" * bool(self.hidden_causes)
        yield f"To explain the estimate away, a hidden common cause{named} would have to:"
        if self.e_value is not None:
            interval = f"{self.e_value_interval:.2f} would bring the interval to no effect"
            yield Point(
                f"be tied to both treatment and outcome by a risk ratio of {'about ' * self.approximate}"
                f"{self.e_value:.2f} (the E-value); "
                f"{'the interval already holds no effect' if self.e_value_interval == 1 else interval}."
            )
        if self.robustness_value is not None:
            yield Point(
                f"explain {self.robustness_value:.1%} of the remaining variance of both (the robustness value). This "
                "is defined only for a linear regression, so one was fitted with the same covariates. Its effect is "
                f"{self.linear_estimate:.4g}; the nearer to the estimate, the better the share applies."
            )
        if it := self.benchmark:
            yield (
                f"One as strong as {quoted(it.variable)} would explain {it.treatment_share:.1%} of the treatment's and "
                f"{it.outcome_share:.1%} of the outcome's. "
                + (
                    "That could be enough."
                    if it.explains_away
                    else f"That is too weak: a bias of {it.bias:.2g} at most."
                )
            )
