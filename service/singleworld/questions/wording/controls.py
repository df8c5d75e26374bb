"""Why a control should stay, go or be added."""

from typing import Literal, TypeAlias

ControlCode: TypeAlias = Literal[
    "selected",
    "unmeasured-control",
    "unmeasured-confounder",
    "unmeasured",
    "mediator",
    "descendant-of-outcome",
    "descendant-of-mediator",
    "collider",
    "blocks-path",
    "undoes-selection",
    "tied-to-selection",
    "open-direction",
    "blocks-disputed-path",
    "may-bias",
    "lessens-bias",
    "amplifies-bias",
    "shifts-bias",
    "after-treatment",
    "leaves-bias",
    "costs-precision",
    "improves-precision",
    "changes-nothing",
]

_DISTORTS = "so adjusting for it biases the estimate, whatever it does for precision"
_WORTH_IT = "so use it even if it costs precision"
_GIVEN = "given the advised controls"
# Each sentence is a result about linear models, and the tests hold it to them by its code.
REASONS: dict[ControlCode, str] = {
    "selected": (
        "is the same for every selected unit, so as a control it adds no precision and removes no bias, not even any "
        "that selecting on it causes"
    ),
    "unmeasured-control": (
        "is unmeasured, so take it out of `adjust`: it can serve neither against bias nor for precision"
    ),
    "unmeasured-confounder": "is an unmeasured confounder, so the estimate is biased, however precise",
    "unmeasured": "is unmeasured, so it can serve neither against bias nor for precision",
    "mediator": f"carries part of the effect, {_DISTORTS}",
    "descendant-of-outcome": f"is affected by the outcome, {_DISTORTS}",
    "descendant-of-mediator": f"is affected by a mediator, {_DISTORTS}",
    "collider": f"is or descends from a collider and opens a non-causal path, {_DISTORTS}",
    "blocks-path": f"blocks a biasing path that the other advised controls leave open, {_WORTH_IT}",
    "undoes-selection": f"is needed to undo the bias of selection with its population data, {_WORTH_IT}",
    "tied-to-selection": (
        "is tied to the selection and is not needed against bias, so it is safer left out, whatever it does for "
        "precision"
    ),
    "lessens-bias": (
        f"acts as a confounder {_GIVEN}, so it can remove some bias, though not all, whatever it does for precision"
    ),
    "amplifies-bias": (
        f"is tied to the outcome only through the treatment, {_GIVEN}, so it can amplify the bias that is left, "
        "whatever it does for precision"
    ),
    "shifts-bias": (
        "is or descends from a collider, so it changes the bias, with no assurance of lessening it, whatever it does "
        "for precision"
    ),
    "after-treatment": "lies on or below a causal path, and cannot remove all the bias, whatever it does for precision",
    "leaves-bias": "cannot remove all the bias, whatever it does for precision",
    "costs-precision": f"predicts only the treatment, {_GIVEN}, so it changes no bias and costs precision",
    "improves-precision": f"predicts only the outcome, {_GIVEN}, so it changes no bias and improves precision",
    "changes-nothing": f"predicts neither treatment nor outcome, {_GIVEN}, so it changes neither bias nor precision",
}
# These speak of the variants that disputed arrows allow, where they leave a direction open.
DISPUTED_REASONS: dict[ControlCode, str] = {
    "open-direction": (
        "lies on or below a causal path if the disputed arrows run one way, and not if they run another, so settle "
        "them first: adjusting for it may cause bias, whatever it does for precision"
    ),
    "blocks-disputed-path": f"is needed against bias if the disputed arrows run a certain way, {_WORTH_IT}",
    "may-bias": (
        "is not needed against bias, and may be tied to the treatment or the selection by disputed arrows, so it is "
        "safer left out, whatever it does for precision"
    ),
}
