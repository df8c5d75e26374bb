"""From a study by adjustment to its sensitivity."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from singleworld.causal.adjustment.criterion import is_admissible
from singleworld.causal.adjustment.fragility import Threats
from singleworld.core.names import normal
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.shapes import replace
from singleworld.data import sensitivity
from singleworld.data.dataset import Dataset
from singleworld.data.results import Difference
from singleworld.graph.nodes import Nodes
from singleworld.questions.framework.sensitivities import Benchmark, Sensitivity
from singleworld.questions.framework.studies import Study

_MOST_THREATS = 100  # as `fragility` lists by default
_MOST_CAUSES = 10


def sensitivity_of(
    study: Study, estimate: float, interval: Sequence[float], modelled: Difference | None
) -> Sensitivity | None:
    """None unless the estimate is by adjustment for one treatment. `modelled` is None for an exact evaluation."""
    query, adjust = study.query, study.estimand.covariates
    is_plain = modelled or not (study.estimand.remedy or study.estimand.modelled)  # else strata would mislead
    if adjust is None or study.estimand.front_door or not study.can_be_modelled or not is_plain:
        if "benchmark" in query.stated and not is_plain:
            raise invalid("With missing values or a `prevalence`, `benchmark` needs models. Use `method` too.")
        if "benchmark" in query.stated:
            raise invalid("`benchmark` is for an estimate by adjustment, and this is none. Leave it out.")
        return None
    (treatment,), (outcome,) = {*study.settings[0]}, query["outcomes"]
    covariates, data = query.graph.named(adjust), study.rows.data
    if (empty := np.isnan(data.variables[outcome].values)).any():
        data = data.take(~empty)
    codes = [data.variables[treatment].code_of(it[treatment]) for it in study.settings]
    if binary := data.variables[outcome].is_binary:
        ratio = (modelled or sensitivity.stratified(data, treatment, codes, outcome, covariates)).risk_ratio
        ratios = [ratio.estimate, *ratio.interval] if ratio else []
    else:
        ratios = sensitivity.approximate_ratios([estimate, *interval], data.variables[outcome].values, data.mass)
    found = Sensitivity(None, None, not binary, None, None, None, _hidden_causes(study, adjust))
    if ratios and all(0 < it < math.inf for it in ratios):
        of_interval = sensitivity.e_value_of_interval(*ratios[1:])
        found = replace(found, e_value=sensitivity.e_value(ratios[0]), e_value_interval=of_interval)
    candidates = _candidates(query.fields.get("benchmark"), covariates)
    if model := _linear_model(data, treatment, codes, outcome, covariates):
        found = replace(found, linear_estimate=model.coefficient, robustness_value=model.robustness_value)
        found = replace(found, benchmark=_strongest(model, candidates))
    return found if found.e_value or model else None


def _linear_model(
    data: Dataset, treatment: str, codes: Sequence[float], outcome: str, covariates: Sequence[str]
) -> sensitivity.LinearModel | None:
    """Its coefficient is the contrast's: of a dose's line, or between the rows at the two levels."""
    if codes[0] == codes[1]:
        return None
    variable = data.variables[treatment]
    if not variable.is_measurement and len(variable.distinct) > 2:
        data = data.take(np.isin(variable.values, codes))
    steps = data.variables[treatment].values / (codes[0] - codes[1])
    return sensitivity.linear_model(data, steps, data.variables[outcome].values, covariates)


def _candidates(stated: str | None, covariates: Sequence[str]) -> Sequence[str]:
    if stated and normal(stated) not in covariates:
        raise invalid(
            f"`benchmark` names {quoted(stated)}, but must be a covariate that is adjusted for: "
            f"{listed(covariates) or 'there is none'}."
        )
    return [normal(stated)] if stated else covariates


def _strongest(model: sensitivity.LinearModel, names: Sequence[str]) -> Benchmark | None:
    if not (bounds := {name: model.bound(name) for name in names}):
        return None
    name, (of_treatment, of_outcome, bias) = max(bounds.items(), key=lambda it: it[1].bias)
    return Benchmark(name, of_treatment, of_outcome, bias if bias < math.inf else None, bias >= abs(model.coefficient))


def _hidden_causes(study: Study, adjust: Nodes) -> list[str]:
    names = study.query.graph.names
    threats = islice(Threats(study.effect, adjust), _MOST_THREATS) if is_admissible(study.effect, adjust) else ()
    return [f"{names[it.source]} <-> {names[it.target]}" for it in threats if not it.directed][:_MOST_CAUSES]
