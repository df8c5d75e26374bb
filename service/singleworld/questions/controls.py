"""Which controls of this regression are good, which are bad, and which are missing?"""

from collections.abc import Iterator

from marshmallow import Schema

from singleworld.causal.adjustment import Effect, is_admissible
from singleworld.causal.repair import nearest_set
from singleworld.causal.roles import needed_members, optional_members, roles_of
from singleworld.graph.nodes import Nodes, grow, has, members
from singleworld.problems import quoted
from singleworld.questions.answers import BaseAnswer, boolean, many, string, strings
from singleworld.questions.effects import effect_of, selection_remedies
from singleworld.questions.query import Query
from singleworld.questions.question import Answer, Question
from singleworld.questions.requests import AdjustedRequest

_DISTORTS = "so adjusting for it biases the estimate, whatever it does for precision"


class Control(Schema):
    variable = string("Each variable but the treatments and outcomes.")
    roles = strings(
        "Of `confounder`, `mediator`, `collider`, `instrument`, `outcome-predictor`, `descendant-of-mediator`, "
        "`descendant-of-outcome` and `neutral`."
    )
    advice = string(
        "`drop` also means: leave it out. Any choice among the `optional` ones is safe.",
        ["keep", "drop", "add", "optional", "unmeasured"],
    )
    message = string("The reason, in one sentence.")


class ControlsAnswer(BaseAnswer):
    admissible = boolean("Whether `adjust` is admissible as it stands.")
    recommended = strings("Those to keep or add. Null if no measured set is admissible.", allow_none=True)
    controls = many(Control, "Sorted by name.")


def solve(query: Query) -> Answer:
    effect, adjust = effect_of(query), query.nodes("adjust")
    if ends := adjust & (effect.treatments | effect.outcomes):
        query.warn(
            "treatment-or-outcome",
            f"A treatment or an outcome cannot be a control. Take {query.listed(ends)} out of `adjust`.",
        )
    nearest = nearest_set(effect, adjust)
    roles = roles_of(effect, nearest)
    if nearest is None:
        query.warn("no-admissible-set", "No measured set is admissible, so bias can remain after all this advice.")
        for remedy in selection_remedies(query, effect):
            query.warn("selection", remedy)
    advised = _without_a_remedy(effect, adjust, roles) if nearest is None else _advised(effect, adjust, nearest, roles)
    controls: list[Answer] = []
    unadvised = effect.dag.nodes & ~(effect.treatments | effect.outcomes)
    for nodes, advice, why in [*_unusable(effect, adjust, roles), *advised]:
        for node in members(nodes & unadvised):
            name = query.graph.names[node]
            controls.append(
                {
                    "variable": name,
                    "roles": [role for role, holders in roles.items() if has(holders, node)],
                    "advice": ("keep" if has(adjust, node) else "add") if advice == "use" else advice,
                    "message": f"{quoted(name)} {why}.",
                }
            )
        unadvised &= ~nodes
    controls.sort(key=lambda control: control["variable"])
    recommended = [control["variable"] for control in controls if control["advice"] in ("keep", "add")]
    return {
        "admissible": is_admissible(effect, adjust),
        "recommended": None if nearest is None else recommended,
        "controls": controls,
    }


# Each rule is some nodes, the advice for them and its reason. The first rule that holds a node counts.
Rules = Iterator[tuple[Nodes, str, str]]

_INSTRUMENT = "predicts only the treatment, so it removes no bias, costs precision and amplifies any bias that is left"
_PREDICTOR = "predicts only the outcome, so it changes no bias and improves precision"
_NEUTRAL = "causes no bias and is not needed to remove any; it may help or cost some precision"


def _unusable(effect: Effect, adjust: Nodes, roles: dict[str, Nodes]) -> Rules:
    yield (
        effect.selected,
        "drop",
        "is the same for every selected unit, so as a control it adds no precision and removes no bias, not even any "
        "that selecting on it causes",
    )
    yield (
        effect.latent & adjust,
        "unmeasured",
        "is unmeasured, so take it out of `adjust`: it can serve neither against bias nor for precision",
    )
    yield (
        effect.latent & roles["confounder"],
        "unmeasured",
        "is an unmeasured confounder, so the estimate is biased, however precise, unless others block its paths",
    )
    yield effect.latent, "unmeasured", "is unmeasured, so it can serve neither against bias nor for precision"
    yield roles["mediator"], "drop", f"carries part of the effect, {_DISTORTS}"
    yield roles["descendant-of-outcome"], "drop", f"is affected by the outcome, {_DISTORTS}"
    yield roles["descendant-of-mediator"], "drop", f"is affected by a mediator, {_DISTORTS}"


def _advised(effect: Effect, adjust: Nodes, nearest: Nodes, roles: dict[str, Nodes]) -> Rules:
    instruments = grow(nearest & roles["instrument"], lambda nodes: is_admissible(effect, nearest & ~nodes))
    used = nearest & ~instruments
    yield needed_members(effect, used), "use", "blocks a biasing path that no other does, at any cost in precision"
    yield used & roles["outcome-predictor"], "use", _PREDICTOR
    yield (
        used & roles["confounder"],
        "use",
        "is a confounder that others also block, so it adds no bias and may affect precision",
    )
    yield used, "use", _NEUTRAL
    yield roles["instrument"], "drop", _INSTRUMENT
    optional = optional_members(effect, used, effect.candidates & ~used & ~roles["instrument"])
    yield optional & adjust, "use", _NEUTRAL  # it clashed only with an instrument, which is now gone
    yield optional & roles["outcome-predictor"], "optional", _PREDICTOR
    yield optional, "optional", _NEUTRAL
    yield roles["collider"], "drop", f"is or descends from a collider and can open a non-causal path, {_DISTORTS}"
    yield (
        effect.candidates,
        "drop",
        "can open a non-causal path beside the optional ones, a bias that no precision repays",
    )


def _without_a_remedy(effect: Effect, adjust: Nodes, roles: dict[str, Nodes]) -> Rules:
    yield (
        roles["confounder"],
        "use",
        "is a confounder, so it may remove some bias at any cost in precision, though not all",
    )
    yield roles["instrument"], "drop", _INSTRUMENT
    colliders = effect.dag.descendants(roles["collider"] & ~effect.dag.ancestors(effect.treatments | effect.outcomes))
    yield colliders, "drop", "is or descends from a collider, so it can add bias, whatever it does for precision"
    for nodes, why in (
        (roles["outcome-predictor"], _PREDICTOR),
        (effect.candidates, "cannot remove the bias, and may help or cost some precision"),
    ):
        yield nodes & adjust, "use", why
        yield nodes, "optional", why


def describe(answer: Answer) -> Iterator[str]:
    yield f"The controls are {'' if answer['admissible'] else 'not '}admissible as they stand."
    yield from (f"{control['advice']:<10} {control['message']}" for control in answer["controls"])


QUESTION = Question(
    name="controls",
    summary="Audit the controls of a regression",
    description=(
        "Gives every other variable its roles and advice. Following all the advice gives an admissible set "
        "whenever one exists."
    ),
    request=AdjustedRequest,
    answer=ControlsAnswer,
    solve=solve,
    describe=describe,
    example={"treatments": ["A"], "outcomes": ["Y"], "adjust": ["L", "Z"]},
    verdict=lambda answer: answer["admissible"],
)
