"""How large is the effect in these data?"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from marshmallow import fields, validate

from singleworld.causal.adjustment.selection import undoes_selection
from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.core.shapes import JsonObject, doc, replace
from singleworld.core.validation import Choice, Count, Data, Text, about
from singleworld.data.results import METHODS, Diagnostics, Estimates, Method, MissingValues, StatedModel
from singleworld.graph.nodes import NOTHING
from singleworld.questions.framework.answer import Answer
from singleworld.questions.framework.contrasts import Contrast
from singleworld.questions.framework.data_fields import DATA, DATA_HELP, WithData
from singleworld.questions.framework.lines import Line
from singleworld.questions.framework.parts import Assumptions
from singleworld.questions.framework.prompts import Box, Chips, Either, Menu, Topic, marked, never, prompted
from singleworld.questions.framework.query import Query, Variables
from singleworld.questions.framework.question import Question
from singleworld.questions.framework.requests import SelectionRequest
from singleworld.questions.framework.sensitivities import Sensitivity
from singleworld.questions.wording import findings
from singleworld.questions.wording.effect_findings import POINT_NEEDS_MORE
from singleworld.questions.wording.estimates import MODELS_ARE_RIGHT, RECORDING_IS_MODELLED, model_lines, with_interval

if TYPE_CHECKING:
    from singleworld.questions.framework.studies import Study


class EstimateRequest(WithData, SelectionRequest):
    data = prompted(Data(DATA, required=True), "Data file", DATA_HELP)
    contrast = Contrast()
    adjust = prompted(
        Variables("Adjust for exactly these. Omit it to use the identifying formula, whatever the graph marks."),
        "Adjust for",
        control=Either({"What identifies the effect": None, "Exactly these": Chips()}),
    )
    method = prompted(
        Choice(
            "Fit regression models even to discrete data, and give this estimate first. With models, the default is "
            "`doubly_robust` where there is one.",
            METHODS,
            required=False,
        ),
        "Method",
        "Choosing one fits regression models even to discrete data.",
        Menu(
            {
                None: "What suits the data",
                "doubly_robust": "Doubly robust",
                "standardisation": "Standardisation",
                "weighting": "Weighting",
            }
        ),
        first=never,
    )
    outcome_terms = prompted(
        Text("The outcome model's terms, such as `A*sex + spline(age) + factor(education)`."),
        "Terms of the outcome model",
        control=Box("formula", "A*sex + spline(age) + factor(education)"),
        first=never,
    )
    treatment_terms = prompted(
        Text("The treatment model's terms. Each model must use every covariate."),
        "Terms of the treatment model",
        "Each model must use every covariate.",
        Box("formula", "sex + spline(age)"),
        first=never,
    )
    censoring_terms = prompted(
        Text("The terms of the model of loss to follow-up."),
        "Terms of the model of loss to follow-up",
        control=Box("formula", "A + sex + age"),
        first=never,
        when=marked("censoring"),
    )
    prevalence = prompted(
        fields.Float(
            validate=validate.Range(0, 1, min_inclusive=False, max_inclusive=False),
            metadata=about("The share of the population in whom the one variable of `population_data` is 1."),
        ),
        "Prevalence",
        "The share of the population in whom the variable known for all of it is 1.",
        when=marked("selected"),
    )
    seed = prompted(
        Count("Seeds the bootstrap of an exact evaluation.", least=0, load_default=0),
        "Seed of the bootstrap",
        first=never,
    )
    resamples = prompted(
        Count("The number of bootstrap replicates.", least=100, most=100_000, load_default=1000),
        "Bootstrap replicates",
        first=never,
    )
    benchmark = prompted(
        Text("The covariate that a hidden cause is compared with in `sensitivity`. By default, the strongest."),
        "Compare a hidden cause with",
        control=Box("variable", "The strongest covariate"),
        first=never,
    )
    format = Choice("`svg` plots the estimates, overlap, the weights and balance.", ["json", "svg"])


@dataclass(frozen=True)
class PositivityCheck:
    holds: Annotated[bool, doc("Whether every needed stratum has rows or, with models, overlap is good.")]
    stratum: Annotated[JsonObject | None, doc("One that has none: each variable's value.")]
    message: Annotated[str, doc("The same in words.")]


@dataclass(frozen=True, kw_only=True)
class EstimateAnswer(findings.Finding, Answer):
    estimate: Annotated[float | None, doc("The outcome's mean under the first setting, less the second.")] = None
    interval: Annotated[list[float] | None, doc("A 95% interval, `[low, high]`.")] = None
    method: Annotated[Method | Literal["exact"] | None, doc("What gave `estimate`. `exact` uses no model.")] = None
    estimates: Annotated[Estimates | None, doc("With models, each method's result.")] = None
    covariates: Annotated[list[str] | None, doc("With models, the variables that they adjust for.")] = None
    models: Annotated[list[StatedModel] | None, doc("The regressions that were fitted, if any.")] = None
    diagnostics: Annotated[Diagnostics | None, doc("With models: overlap, the weights and balance.")] = None
    missing_values: Annotated[MissingValues | None, doc("If a variable used is partly recorded.")] = None
    sensitivity: Annotated[Sensitivity | None, doc("By adjustment: what a hidden cause would have to be like.")] = None
    positivity: Annotated[PositivityCheck | None, doc("Null when there is no formula.")] = None
    bounds: Annotated[list[float] | None, doc("If not identified, `[low, high]`, ignoring sampling error.")] = None
    bounds_method: Annotated[str | None, doc("`natural`, `instrument` or `balke-pearl`.")] = None
    instrument: Annotated[str | None, doc("The instrument that the bounds use.")] = None
    rows: Annotated[int, doc("The number of units: the selected rows, complete or not, times their `counts`.")]
    instrument_given: Annotated[list[str], doc("The variables in whose strata the instrument is used, if any.")]

    @property
    def holds(self) -> bool:
        return self.estimate is not None

    def lines(self) -> Iterator[Line]:
        rows = f"{self.rows:,} rows"
        if self.estimate is not None and self.interval:
            caveat = ", but overlap is weak" if self.positivity and not self.positivity.holds else ""
            yield f"Estimate: {with_interval(self.estimate, self.interval)}, from {rows}{caveat}."
            first, second = (
                ", ".join(f"{quoted(name)} = {to}" for name, to in it.items()) for it in self.query["contrast"]
            )
            yield f"It is the mean of {listed(self.query['outcomes'])} under {first}, less that under {second}."
            if self.missing_values:
                yield self.missing_values.message
            if self.estimates and self.diagnostics and self.models:
                yield from model_lines(self.method, self.estimates, self.diagnostics, self.models)
        elif self.positivity:
            yield self.positivity.message
        elif self.bounds:
            low, high = self.bounds
            using = f", using {_instrument(self.instrument, self.instrument_given)}" if self.instrument else ""
            yield f"Bounds: {low:.4g} to {high:.4g}{using}, from {rows}, with no allowance for sampling error."
        if self.sensitivity:
            yield from self.sensitivity.lines()
        yield from self.described("The effect")

    def render(self, query: Query, format_name: str) -> str:
        if not (self.interval or self.diagnostics):
            return super().render(query, format_name)
        found = (
            {name: (it.estimate, it.interval) for name, it in vars(self.estimates).items() if it}
            if self.estimates
            else {}
        )
        if self.interval and not found:
            found = {"exact": (self.estimate, self.interval)}
        note = self.positivity.message if self.positivity else ""
        from singleworld.questions.framework.data_figures import estimate_figure

        return estimate_figure(query, found, self.diagnostics, f"{self.rows:,} rows. {note}")


def solve(query: Query) -> EstimateAnswer:
    from singleworld.questions.framework.studies import study_of

    return answered(study_of(query))


def answered(study: "Study") -> EstimateAnswer:
    from singleworld.questions.framework.incomplete import require_some_gap

    query = study.query
    require_some_gap(query, study.data, study.partly_recorded)
    if study.wants_models:
        return _by_models(study.for_models())
    if query["censoring"]:
        return _unanswered(study)
    answer = _by_strata(study)
    if answer.positivity and not answer.holds and study.measurements:
        query.warn(
            "models-used",
            f"Some strata have no rows, so models were fitted, with {listed(study.measurements)} read as amounts. "
            "If such numbers are codes, write `factor(name)` in the terms, or put a letter before each.",
        )
        return _by_models(study.for_models())
    return answer


def _unanswered(study: "Study") -> EstimateAnswer:
    return EstimateAnswer(**vars(study.estimand.finding), rows=study.data.units, instrument_given=[])


def _by_models(study: "Study") -> EstimateAnswer:
    from singleworld.data.diagnostics import check_form, check_separation, diagnose, weights_of_rows
    from singleworld.data.models import require_enough, unseen_level
    from singleworld.data.point import Estimation
    from singleworld.questions.framework.incomplete import missing_values
    from singleworld.questions.framework.robustness import sensitivity_of

    query, analysis, rows = study.query, study.analysis(), study.rows
    data, gaps = (
        rows.data,
        missing_values(query, study.data, study.partly_recorded, study.estimand.remedy, weights_of_rows(rows)),
    )
    design, method = analysis.design, _method(query, analysis.is_dose or analysis.design.front_door)
    covariates = [*design.covariates, *(() if design.front_door else design.later)]
    models = [*analysis.stated, *(it.stated("recording") for it in rows.models)]
    answer = replace(_unanswered(study), covariates=covariates, models=models, missing_values=gaps)
    if (level := unseen_level(data, analysis)) is not None:
        message = f"Positivity fails: no row has {quoted(design.treatment)} = {level} and an outcome. See `contrast`."
        return replace(answer, positivity=PositivityCheck(False, {design.treatment: level}, message))
    require_enough(data, analysis, query.warn)
    fitted = Estimation(rows, analysis)
    diagnostics, message = diagnose(fitted)
    positivity = PositivityCheck(diagnostics.overlap == "good", None, message)
    answer = replace(answer, diagnostics=diagnostics, positivity=positivity)
    if diagnostics.overlap == "none":
        return answer
    if diagnostics.overlap == "weak":
        query.warn("weak-overlap", message)
    check_separation(fitted, query.warn)
    estimates = fitted.estimates()
    check_form(fitted, estimates, bool({"outcome_terms", "treatment_terms"} & {*query.fields}), query.warn)
    chosen = getattr(estimates, method)
    assumptions = Assumptions(
        [*answer.assumptions, MODELS_ARE_RIGHT[method], *[RECORDING_IS_MODELLED] * bool(rows.models)]
    )
    answer = replace(answer, method=method, estimates=estimates, assumptions=assumptions)
    sensitivity = sensitivity_of(study, chosen.estimate, chosen.interval, chosen)
    return replace(answer, estimate=chosen.estimate, interval=chosen.interval, sensitivity=sensitivity)


def _method(query: Query, only_standardised: bool) -> Method:
    method: Method = query.fields.get("method", "standardisation" if only_standardised else "doubly_robust")
    if only_standardised and method != "standardisation":
        raise invalid("A continuous treatment and the front door have only `standardisation`. Omit `method`.")
    return method


def _by_strata(study: "Study") -> EstimateAnswer:
    from singleworld.data import estimation, evaluation
    from singleworld.questions.framework.incomplete import missing_values, prevalence_of
    from singleworld.questions.framework.robustness import sensitivity_of

    query, effect, coded, answer = study.query, study.effect, study.settings, _unanswered(study)
    (outcome,), formula, spare = query["outcomes"], answer.formula, query.graph.named(study.spare)
    partial = study.partly_recorded
    if not formula and query.missing and (partial or not all(map(study.data.is_discrete, study.needed))):
        query.warn("no-bounds", "Bounds need a treatment and an outcome that are discrete and fully recorded.")
        return answer
    variables = {name: it for name, it in study.data.variables.items() if name not in spare}
    sample = estimation.strata(replace(study.data, variables=variables).filled(partial), study.needed)
    answer = replace(answer, missing_values=missing_values(query, study.data, partial))
    if formula and formula.tree:
        options = {"seed": query["seed"], "resamples": query["resamples"], "selected": bool(effect.data.selected)}
        plug_in = evaluation.PlugIn(
            formula.tree, formula.free, study.estimand.averaged, prevalence_of(query, study.data)
        )
        try:
            estimate, interval = estimation.estimated(plug_in, sample, coded, outcome, query.warn, **options)
        except evaluation.Positivity as failure:
            message = f"{failure} Merge levels, collect such rows, or restrict the study to where they can occur."
            return replace(answer, positivity=PositivityCheck(False, {**failure.stratum}, message))
        positivity = PositivityCheck(True, None, "Every stratum that the formula needs has rows.")
        answer = replace(answer, sensitivity=sensitivity_of(study, estimate, interval, None), diagnostics=_drawn(study))
        return replace(answer, estimate=estimate, interval=interval, method="exact", positivity=positivity)
    if effect.data.generalises and not undoes_selection(effect, NOTHING):
        query.warn("no-bounds", "Selected rows do not bound the population's effect. Try `target: selected`.")
        return answer
    low, high, method, used = estimation.bounded(sample, coded, outcome, query.warn, study.instruments)
    answer = replace(answer, bounds=[low, high], bounds_method=method)
    if not used:
        return answer
    steps = [*answer.next_steps, f"The bounds use {_instrument(used.name, used.given)}. {POINT_NEEDS_MORE}"]
    return replace(answer, instrument=used.name, instrument_given=[*used.given], next_steps=steps)


def _drawn(study: "Study") -> Diagnostics | None:
    """An exact evaluation fits no model, unless its picture needs one for the weights."""
    from singleworld.data.diagnostics import diagnose
    from singleworld.data.point import Estimation

    if study.query.fields.get("format") == "svg":
        with suppress(Problem):
            study = study.for_models() if study.estimand.modelled else study
            analysis = study.analysis()
            return diagnose(Estimation(study.rows, analysis))[0]
    return None


def _instrument(name: str, given: Sequence[str]) -> str:
    return f"the instrument {quoted(name)}{f' within strata of {listed(given)}' if given else ''}"


QUESTION = Question(
    name="estimate",
    summary="How large is the effect in these data?",
    title="How large is the effect in my data?",
    topic=Topic.DATA,
    slow=True,
    description=(
        "Evaluates the identifying formula, or an admissible `adjust`: exactly on discrete data, and otherwise by "
        "standardisation, weighting and a doubly robust estimate. An empty stratum, or no overlap, gives no estimate. "
        "An effect that is not identified gets bounds."
    ),
    request=EstimateRequest,
    answer=EstimateAnswer,
    solve=solve,
    media_types={"svg": "image/svg+xml"},
    allows_for_events=True,
    allows_for_missing=True,
    allows_for_disputes=True,
    example={
        "treatments": ["A"],
        "outcomes": ["Y"],
        "adjust": ["L"],
        "data": "L,A,Y\n0,0,0\n0,0,1\n0,1,1\n0,1,1\n1,0,0\n1,0,0\n1,1,0\n1,1,1\n",
    },
)
