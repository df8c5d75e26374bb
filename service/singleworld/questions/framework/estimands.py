"""What the graph decides of an estimate: the formula, and the variables that regression models would use."""

from dataclasses import dataclass

from singleworld.causal.adjustment.criterion import adjustment_formula, find_minimal_set, is_admissible
from singleworld.causal.identification.front_door import find_mediators
from singleworld.causal.identification.strategies import Identified, identify
from singleworld.causal.longitudinal.trials import BackInTime, Roles, Trial
from singleworld.causal.missingness.standardising import Remedy
from singleworld.causal.study import Effect
from singleworld.core.problems import invalid
from singleworld.core.shapes import replace, to_json
from singleworld.data.evaluation import variables
from singleworld.graph.nodes import NOTHING, Nodes, first
from singleworld.questions.framework.course_formulas import course_formula
from singleworld.questions.framework.courses import judged
from singleworld.questions.framework.formulas import effect_formula
from singleworld.questions.framework.parts import Assumption, Assumptions
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.uncertainty import listed_disputes
from singleworld.questions.wording import courses, findings
from singleworld.questions.wording.effect_findings import finding_of
from singleworld.questions.wording.reasons import reasons_against, spelled, suggestion


@dataclass(frozen=True)
class Estimand:
    finding: findings.Finding
    averaged: bool = False  # whether the formula's outermost sum is an idle average
    covariates: Nodes | None = None  # None unless regression can evaluate the formula
    later: Nodes = NOTHING  # what follows treatment: causes of censoring, or the front door's mediators
    front_door: bool = False
    remedy: Remedy | None = None  # the rows that regression would use, unless it is all of them as they are
    modelled: "Estimand | None" = None  # another way to the same effect, for when models are needed
    hindrance: str = ""  # why missing values leave none

    def variables(self, query: Query) -> Nodes:
        """Those whose columns it reads, and the indicators that it holds at 1."""
        formula = self.finding.formula
        used = query.nodes("treatments") | query.nodes("outcomes") | (self.covariates or NOTHING) | self.later
        if query["censoring"]:
            return used
        if self.finding.holds and not (formula and formula.tree):
            raise invalid("The effect is identified, but its formula is too long to evaluate. Use a smaller graph.")
        used |= query.graph.nodes(variables([formula.tree] if formula and formula.tree else []))
        return used | self.remedy.variables if self.remedy else used


def adjusted(query: Query, effect: Effect, adjust: Nodes, field: str = "`adjust`") -> Estimand:
    """Refuses a set that is not admissible."""
    covariates = query.listed(adjust) or "nothing"
    if not is_admissible(effect, adjust):
        reasons = reasons_against(query, effect, adjust)
        nearest = suggestion(query, effect, adjust)
        instead = nearest and (query.listed(query.graph.nodes(nearest.adjust, "`adjust`")) or "nothing")
        raise invalid(
            f"Adjusting for {covariates} is not admissible{_if_disputed(query)}. "
            f"{' '.join(reason.message for reason in reasons)} "
            + (f"Adjust for {instead} instead, or omit {field}." if instead else f"No set is, so omit {field}."),
            reasons=to_json(reasons),
        )
    assumed = Assumption("exchangeability", f"Exchangeability: adjusting for {covariates} leaves no confounding.")
    formula = effect_formula(query, adjustment_formula(effect, adjust))
    return Estimand(findings.identified(query, "adjustment", formula, [assumed, findings.POSITIVITY]), False, adjust)


def _if_disputed(query: Query) -> str:
    if not query.graph.disputes:
        return ""
    return f" when all that is disputed is taken as real ({listed_disputes(query.graph)})"


def searched(query: Query, effect: Effect, at_hand: Nodes) -> Estimand:
    """The simplest formula. If that adjusts for what has no column, another set may do."""
    found = identify(effect)
    adjust = found.sets[0] if isinstance(found, Identified) and found.strategy == "adjustment" else None
    if adjust and adjust & ~at_hand and (other := find_minimal_set(effect, allowed=at_hand)) is not None:
        return adjusted(query, effect, other)
    finding = finding_of(query, effect, found, offer_bounds=False)
    return Estimand(finding, isinstance(found, Identified) and found.averaged, adjust)


def through_front_door(query: Query, effect: Effect, estimand: Estimand, used: Nodes) -> Estimand:
    """The same estimand, with mediators and covariates if a formula in these variables is a front door."""
    if not estimand.finding.holds or effect.data.selected:
        return estimand
    within = effect.from_data(replace(effect.data, latent=effect.dag.nodes & ~used))
    for given in (used & ~(effect.affected | effect.treatments | effect.outcomes), NOTHING):
        if mediators := find_mediators(within, given):
            return replace(estimand, covariates=given, later=mediators, front_door=True)
    return estimand


def censored(query: Query, adjust: Nodes | None, at_hand: Nodes) -> Estimand:
    """The effect had no one been lost, by the criterion of `target-trial`."""
    trial = _trial(query)
    plan = trial.plan(query.latent, {})
    if adjust is None:
        hidden = query.graph.dag.nodes & ~(at_hand | trial.prevented | trial.treatments | trial.outcomes)
        found = judged(trial.plan(query.latent | hidden, {}), None)
        found = judged(plan, None) if found.obstacle else found
        blocks = found.blocks
    else:
        for other in ("treatments", "outcomes", "censoring"):
            query.require_disjoint("adjust", other)
        blocks = [NOTHING, adjust]
    every = blocks[0] | blocks[1]
    if adjust is not None or not found.obstacle:  # one outcome model is enough if every covariate can come first
        early = judged(plan, [every & plan.before[0], every & ~plan.before[0]])
        found = early if adjust is not None or not courses.reasons_against(query, early) else found
    if reasons := courses.reasons_against(query, found):
        why = [f"The path {spelled(query, path)} is open." for _, path in found.steps if path]
        why = why or [reason.message for reason in reasons]
        if adjust is not None:
            raise invalid(
                f"Adjusting for {query.listed(adjust) or 'nothing'} is not admissible{_if_disputed(query)}. "
                f"{' '.join(why)} Omit `adjust` and any terms to search for a set.",
                reasons=to_json(reasons),
            )
        steps = ["No covariates allow for both treatment and censoring.", *why, "`target-trial` finds a repair."]
        return Estimand(findings.Finding(status="unknown", assumptions=Assumptions(), next_steps=steps))
    assumed = Assumption(
        "sequential-exchangeability",
        f"Exchangeability: given {query.listed(every) or 'no covariate'}, neither treatment nor loss to follow-up "
        f"({query.listed(trial.prevented)}) is confounded with the outcome. The effect is that had no one been lost.",
    )
    formula = course_formula(query, found, trial.prevented)
    finding = findings.identified(query, "sequential", formula, [assumed, findings.POSITIVITY])
    return Estimand(finding, covariates=found.blocks[0], later=found.blocks[1])


def _trial(query: Query) -> Trial:
    graph, roles = query.graph, Roles(*map(query.nodes, Roles._fields))
    query.require_disjoint("treatments", "outcomes", "censoring")
    query.require_measured("censoring")
    if query["selected"]:
        raise invalid('An estimate cannot allow for both selection and censoring. Use `"selected": []`.')
    try:
        trial = Trial(graph.dag, graph.names, [None] * len(graph.names), roles, direct=False, initiation=False)
    except BackInTime:
        trial = None
    if not trial or trial.order != [first(roles.treatments), first(roles.censoring)]:
        raise invalid(
            f"Loss to follow-up, {query.listed(roles.censoring)}, must come after the treatment and before the "
            "outcome. If the outcome itself causes it, covariates cannot remove the bias."
        )
    return trial
