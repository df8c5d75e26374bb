"""From a request for an estimate to its data, and to the regression models that they call for."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from singleworld.causal.adjustment.criterion import population_weights
from singleworld.causal.adjustment.optimal import optimal_set
from singleworld.causal.instruments import find_instruments
from singleworld.causal.missingness.rows import indicators, partly_recorded
from singleworld.causal.missingness.standardising import Remedy
from singleworld.causal.study import Effect
from singleworld.core.lazy import lazy
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.shapes import replace
from singleworld.data.bounds import Instrument
from singleworld.data.dataset import MOST_CATEGORIES, NO_ROW_DROPPED, Dataset, Variable
from singleworld.data.estimation import checked_settings
from singleworld.data.models import Analysis, Design, analysis_of
from singleworld.data.samples import Setting
from singleworld.data.sources import in_row
from singleworld.data.stand_ins import StandIns
from singleworld.data.steps import with_steps
from singleworld.data.terms import parse_terms, variables_in
from singleworld.graph.nodes import NOTHING, Nodes, gather, has
from singleworld.questions.framework import estimands, remedied
from singleworld.questions.framework.at_hand import data_at_hand
from singleworld.questions.framework.contrasts import settings_of
from singleworld.questions.framework.data_fields import dataset_of, source_of
from singleworld.questions.framework.effects import as_if_complete, effect_of
from singleworld.questions.framework.estimands import Estimand
from singleworld.questions.framework.incomplete import joint_name, stand_ins
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.uncertainty import refuse_open_directions

_MODELS_COVER = (
    "Regression models cover one treatment, by adjustment within the sample or by the front door, and this formula is "
    "neither. "
)
_MOST_INSTRUMENTS = 20
_ROWS_PER_COVARIATE = 100  # with fewer, covariates that only add precision cost more than they give


@dataclass(frozen=True)
class Study:
    query: Query
    effect: Effect
    estimand: Estimand
    data: Dataset
    needed: Sequence[str]  # by the formula
    settings: Sequence[Setting]  # of the treatments, as the data code them
    instruments: Sequence[Instrument]
    spare: Nodes  # covariates that were read in case they add precision

    @property
    def partly_recorded(self) -> list[str]:
        """Of the variables that the estimand uses."""
        return self.query.graph.named(partly_recorded(data_at_hand(self.query)) & self.estimand.variables(self.query))

    @lazy
    def rows(self) -> StandIns:
        """Those that models are fitted to."""
        return stand_ins(self.query, self.data, self.estimand.remedy or Remedy())

    @property
    def wants_models(self) -> bool:
        """Otherwise the formula is evaluated stratum by stratum."""
        query = self.query
        asked = query.fields.get("method") or _given_terms(query) or query["censoring"]
        return self.estimand.finding.holds and bool(asked or not all(map(self.data.is_discrete, self.needed)))

    @property
    def measurements(self) -> list[str]:
        """What models could smooth over, such as age in years, should its strata be too thin."""
        names = (name for name in self.needed if name not in self.query["outcomes"] and self.can_be_modelled)
        return [name for name in names if self.data.variables[name].is_measurement]

    @property
    def can_be_modelled(self) -> bool:
        estimand = self.estimand.modelled or self.estimand
        if estimand.covariates is None or len(self.query["treatments"]) > 1:
            return False
        return bool(estimand.remedy) or not population_weights(self.effect, estimand.covariates)

    def for_models(self) -> Self:
        """With an estimand that they can evaluate: if we may choose, by the complete columns of least variance."""
        if modelled := self.estimand.modelled:
            needed = self.query.graph.named(modelled.variables(self.query))
            return replace(self, estimand=modelled, needed=needed)
        names = self.query.graph.named(self.spare)
        usable = self.query.graph.nodes(name for name in names if _is_usable(self.data.variables.get(name)))
        found = usable and optimal_set(self.effect, NOTHING, usable | (self.estimand.covariates or NOTHING))
        if not found or found.adjust.bit_count() * _ROWS_PER_COVARIATE > self.data.units:
            return self
        return replace(self, estimand=estimands.adjusted(self.query, self.effect, found.adjust))

    def analysis(self) -> Analysis:
        query, estimand = self.query, self.estimand
        if not self.can_be_modelled:
            continuous = [name for name in self.needed if not self.data.is_discrete(name)]
            raise invalid(
                f"{estimand.hindrance} So regression models cannot evaluate this formula. " * bool(estimand.hindrance)
                + _MODELS_COVER * (not estimand.hindrance)
                + (
                    f"It needs strata, but {quoted(continuous[0])} looks continuous. Group it into a few levels."
                    if continuous
                    else "Omit `method` and the terms, to evaluate it exactly."
                )
                + " For treatments over time, ask `target-trial`." * (len(query["treatments"]) > 1)
            )
        (treatment,), (outcome,), named = query["treatments"], query["outcomes"], query.graph.named
        covariates, censoring = named(estimand.covariates or NOTHING), next(iter(query["censoring"]), None)
        design = Design(treatment, outcome, covariates, named(estimand.later), censoring, estimand.front_door)
        data = self.rows.data
        if estimand.remedy and (predicted := estimand.remedy.predicted):
            hides_treatment = query.missing.get(treatment) in named(predicted)
            design = design._replace(censoring=joint_name(query, predicted), hides_treatment=hides_treatment)
        if design.front_door and len(data.variables[treatment].distinct) > 2:
            raise invalid(f"With models, the front door needs a treatment of two levels. Group {quoted(treatment)}.")
        if not design.censoring and "censoring" in _given_terms(query):
            raise invalid("`censoring_terms` needs a variable that is marked `[censoring]`.")
        given = _given_terms(query)
        return with_steps(data, analysis_of(data, design, [it[treatment] for it in self.settings], given), given)


def study_of(query: Query) -> Study:
    _refuse_what_needs_a_trial(query)
    refuse_open_directions(query.graph, "No estimate is offered")
    if query.graph.disputes:  # what is right with all of them is right with any
        query.warn(
            "disputed-edges",
            "This allows for every disputed edge, so a formula or bounds hold whichever are real. If it is not "
            "identified, `identification` says which disputes that hinges on.",
        )
    as_recorded, settings, graph = effect_of(query), _settings(query), query.graph
    effect, partial = as_if_complete(as_recorded), partly_recorded(as_recorded.data)
    sampled_on = remedied.of_known_prevalence(query, effect)
    if len(query["outcomes"]) > 1:
        raise invalid(f"An estimate is for one outcome. Ask about each of {query.listed(effect.outcomes)} alone.")
    source, (outcome,), treatments = source_of(query), query["outcomes"], query["treatments"]
    at_hand = graph.nodes(name for name in graph.names if source.places(name)) & ~query.latent
    estimand, is_chosen = _estimand(query, as_recorded, at_hand & ~partial)
    if estimand.covariates is None and not query["censoring"]:
        estimand = estimands.through_front_door(query, effect, estimand, estimand.variables(query))
    estimand = remedied.with_missing(query, as_recorded, estimand, is_chosen, at_hand)
    used = estimand.variables(query)
    further = estimand.modelled.variables(query) if estimand.modelled else NOTHING
    read = _to_read(as_recorded, used | further | sampled_on, at_hand)
    spare = NOTHING
    if is_chosen and estimand.finding.strategy == "adjustment" and not (effect.data.selected or used & partial):
        best = optimal_set(effect, NOTHING, at_hand & ~partial)
        spare = best.adjust & ~used if best else NOTHING
    found = () if estimand.finding.holds else islice(find_instruments(effect), _MOST_INSTRUMENTS)
    instruments = [Instrument(graph.names[node], graph.named(given)) for node, given in found]
    optional = dict.fromkeys([*(name for it in instruments for name in (it.name, *it.given)), *graph.named(spare)])
    columns = graph.named(read | query.nodes("censoring") & at_hand)
    data = dataset_of(query, source, sorted(columns), [*optional], [outcome, *treatments])
    data = data.with_indicators({name: it for name, it in query.missing.items() if name in graph.named(read & partial)})
    if not has(partial, graph.numbers[outcome]):
        data = _with_censoring(query, data)
    data.require_complete(sorted({*graph.named(read & ~partial)} - {outcome}))
    data = replace(data, fault=in_row)  # which lets go of a CSV file's text
    if "na" not in query.fields and data.variables[outcome].distinct[:4].tolist() == [1, 2, 3]:
        raise invalid(
            f"The outcome {quoted(outcome)} holds only 1, 2 and 3, which may be codes for yes, no and unknown. If "
            "it is a scale whose mean you want, use `na: []`. If not, code the event as 1 and its absence as 0."
        )
    coded = checked_settings(data, settings, outcome, query.warn)
    return Study(query, effect, estimand, data, sorted(graph.named(used)), coded, instruments, spare)


def _refuse_what_needs_a_trial(query: Query) -> None:
    lost = query["censoring"]
    timed = any(query.graph.time_of(name) is not None for name in lost)
    if query["competing"] or timed or len(lost) > 1 or len({*query["treatments"]} - {*lost}) > 1:
        query.refuse_events()


def _settings(query: Query) -> list[Setting]:
    """Of the treatments alone. The echoed `contrast` also sets censoring to 0."""
    prevented = dict.fromkeys({*query["censoring"]} - {*query["treatments"]}, 0)
    for setting in query.fields.get("contrast", ()):
        if any(setting.pop(name, 0) != 0 for name in prevented):
            raise invalid(f"`contrast` can set {listed(prevented)} only to 0: the effect is that had no one been lost.")
    settings = settings_of(query)
    query.fields["contrast"] = [it | prevented for it in settings]
    return [*settings]


def _given_terms(query: Query) -> dict[str, str]:
    return {role: text for role in ("outcome", "treatment", "censoring") if (text := query.fields.get(f"{role}_terms"))}


def _estimand(query: Query, as_recorded: Effect, at_hand: Nodes) -> tuple[Estimand, bool]:
    """Had no cell been missing, and whether the covariates were left to us. Without `adjust`, any terms name them."""
    effect, stated = as_if_complete(as_recorded), "adjust" in query.stated
    in_terms = _in_terms(query, effect)
    adjust = query.nodes("adjust") if stated else in_terms
    if stated and in_terms and (extra := in_terms & ~query.nodes("adjust")):
        raise invalid(f"A term uses {query.listed(extra)}, which is not in `adjust`. Remove it, or add it there.")
    weighted = "prevalence" in query.fields and remedied.with_prevalence(query, as_recorded, adjust, at_hand)
    if query["censoring"]:
        estimand = estimands.censored(query, adjust, at_hand)
    elif weighted:
        estimand = weighted
    elif adjust is None or (not stated and optimal_set(effect, NOTHING, effect.candidates) is None):
        estimand = estimands.searched(query, effect, at_hand)
    else:
        estimand = estimands.adjusted(query, effect, adjust, "`adjust`" if stated else "the terms")
    if not stated:
        del query.fields["adjust"]  # echoed as `[]`, it would be another question
    return estimand, adjust is None


def _in_terms(query: Query, effect: Effect) -> Nodes | None:
    given, unread = _given_terms(query), dict.fromkeys(query.graph.names, Variable(np.ones(1)))
    terms = [term for role, text in given.items() for term in parse_terms(text, unread, f"`{role}_terms`")]
    return query.graph.nodes(variables_in(terms)) & ~effect.treatments if given else None


def _to_read(effect: Effect, wanted: Nodes, at_hand: Nodes) -> Nodes:
    """An indicator is read where it has a column, and is otherwise told by the empty cells of its variable."""
    data = effect.data
    wanted |= gather(it.variable for it in data.missing if has(wanted & ~at_hand, it.indicator)) & at_hand
    return wanted & ~(indicators(data, wanted) & ~at_hand) | indicators(data, wanted) & at_hand


def _with_censoring(query: Query, data: Dataset) -> Dataset:
    """Where censoring has no column, the empty outcomes tell."""
    (outcome,) = query["outcomes"]
    empty = np.isnan(data.variables[outcome].values)
    if not query["censoring"]:
        data.refuse(
            empty,
            f"{quoted(outcome)} is missing. If such people dropped out, add a variable marked `[censoring]` to the "
            f"graph, with an arrow from each cause of dropping out; it needs no column. {NO_ROW_DROPPED}",
        )
        return data
    (name,) = query["censoring"]
    data = replace(data, variables={name: Variable(1.0 * empty), **data.variables})
    data.require_complete([name])
    if not data.variables[name].is_binary:
        raise invalid(f"{quoted(name)} records censoring, so it must be 1 for those who were lost, and 0 for the rest.")
    lost = data.variables[name].values == 1
    if (lost | empty).all():
        raise invalid(f"No row has both {quoted(name)} = 0 and an outcome. Code those who were lost as 1.")
    data.refuse(
        empty & ~lost, f"{quoted(outcome)} is missing, though {quoted(name)} is 0. Set that to 1 for everyone lost."
    )
    hidden = replace(data.variables[outcome], values=np.where(lost, np.nan, data.variables[outcome].values))
    return replace(data, variables={**data.variables, outcome: hidden})


def _is_usable(variable: Variable | None) -> bool:
    return bool(variable and not np.isnan(variable.values).any() and len(variable.labels or ()) <= MOST_CATEGORIES)
