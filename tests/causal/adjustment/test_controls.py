"""Each reason that `controls` gives is a claim about a regression with and without one variable."""

from typing import NamedTuple

import numpy as np

from singleworld import ask
from singleworld.questions.wording.controls import REASONS
from tests.oracles.graphs import random_study, seeds, some
from tests.oracles.linear import LinearModel
from tests.oracles.paths import Criterion

ROUNDING = 1e-7
MODELS = 3
MOST_MODELS = 2000


class Fit(NamedTuple):
    bias: np.ndarray
    variance: np.ndarray


def fit(model, study, adjust):
    roles = study.treatments, study.outcomes
    bias = model.biases(*roles, adjust | study.selected)
    if study.selected and study.target == "population":
        *_, known = study.population_data, *Criterion(study).weights(adjust)
        bias = np.append(bias, model.selection_biases(*roles, adjust, study.selected, known))
    return Fit(bias, model.variances(*roles, adjust | study.selected))


class Trial:
    """The advised regression without one variable, and with it, in random models."""

    def __init__(self, study, used, name, rng):
        self.study, self.name, self.rest, self._rng = study, name, used - {name}, rng

    def _fits(self, count):
        for _ in range(count):
            model = LinearModel(self.study.graph, self._rng)
            yield fit(model, self.study, self.rest), fit(model, self.study, self.rest | {self.name})

    def always(self, *claims):
        return all(claim(*fits) for fits in self._fits(MODELS) for claim in claims)

    def can(self, *claims):
        """A search, since in any one model an effect may be too small to see."""
        return all(any(claim(*fits) for fits in self._fits(MOST_MODELS)) for claim in claims)


def size(bias):
    return np.abs(bias).max()


def unbiased_without(old, _):
    return size(old.bias) < ROUNDING


def unbiased_with(_, new):
    return size(new.bias) < ROUNDING


def biased_without(old, _):
    return size(old.bias) > ROUNDING


def biased_with(_, new):
    return size(new.bias) > ROUNDING


def same_bias(old, new):
    return size(old.bias - new.bias) < ROUNDING


def other_bias(old, new):
    return not same_bias(old, new)


def more_bias(old, new):
    return np.linalg.norm(new.bias) > np.linalg.norm(old.bias) + ROUNDING


def less_bias(old, new):
    return more_bias(new, old)


def no_less_bias(old, new):
    return not less_bias(old, new)


def more_precise(old, new):
    return (new.variance < old.variance * (1 - ROUNDING)).any()


def less_precise(old, new):
    return more_precise(new, old)


def no_more_precise(old, new):
    return not more_precise(old, new)


def no_less_precise(old, new):
    return not less_precise(old, new)


def distorts(trial):
    return trial.can(biased_with, more_bias)


def is_needed(trial):
    return trial.always(unbiased_with) and trial.can(biased_without)


def is_unmeasured(trial):
    return trial.name in trial.study.graph.latent


def amplifies(trial):
    """It always does for one treatment, when nothing that the treatment affects is held fixed."""
    study = trial.study
    plain = len(study.treatments) == 1 and not study.selected
    certain = plain and not study.graph.descendants(study.treatments) & (trial.rest | {trial.name})
    return trial.can(more_bias) and (not certain or trial.always(no_less_bias))


CLAIMS = {
    "selected": lambda it: it.name in it.study.selected,
    "unmeasured-control": is_unmeasured,
    "unmeasured-confounder": lambda it: is_unmeasured(it) and it.can(biased_without, less_bias),
    "unmeasured": is_unmeasured,
    "mediator": distorts,
    "descendant-of-outcome": distorts,
    "descendant-of-mediator": distorts,
    "collider": distorts,
    "blocks-path": is_needed,
    "undoes-selection": is_needed,
    "tied-to-selection": lambda it: it.always(unbiased_without),
    "lessens-bias": lambda it: it.can(less_bias, biased_with),
    "amplifies-bias": amplifies,
    "shifts-bias": lambda it: it.can(biased_with, other_bias),
    "after-treatment": lambda it: it.name in Criterion(it.study).forbidden and it.can(biased_with),
    "leaves-bias": lambda it: it.can(biased_with),
    "costs-precision": lambda it: it.always(same_bias, no_more_precise) and it.can(less_precise),
    "improves-precision": lambda it: it.always(same_bias, no_less_precise) and it.can(more_precise),
    "changes-nothing": lambda it: it.always(same_bias, no_more_precise, no_less_precise),
}


def trials(count, quick=None):
    for rng in seeds(count, quick):
        study = random_study(rng, largest=8, most_bidirected=4, density=(0.15, 0.5))
        answer = ask(study.graph.document(), "controls", adjust=some(rng, study.covariates), **study.fields())
        used = {it["variable"] for it in answer["controls"] if it["advice"] in ("keep", "add")}
        yield from ((it, Trial(study, used, it["variable"], rng)) for it in answer["controls"])


def test_every_reason_is_true_of_linear_models():
    seen = set()
    for control, trial in trials(1200, quick=600):
        assert CLAIMS[control["code"]](trial), control
        seen.add(control["code"])
    assert seen == CLAIMS.keys() == set(REASONS)
