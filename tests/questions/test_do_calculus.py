import re
from collections import Counter

import pytest

from singleworld import ask
from singleworld.core.problems import Problem
from tests.causal.identification.test_strategies import cut
from tests.oracles.graphs import random_study, seeds, some
from tests.oracles.models import Model, settings
from tests.oracles.paths import is_open, separated, witness

CONFOUNDED = "L -> A -> Y; L -> Y"


def rule_graph(graph, rule, treatments, variables, given):
    graph = cut(graph, treatments)
    return {1: graph, 2: cut(graph, out_of=variables), 3: cut(graph, variables - graph.ancestors(given))}[rule]


def value(model, side, values):
    """One side of an equation, read from its text."""
    event, _, condition = side[2:-1].partition(" | ")
    done = {name.upper() for name in re.findall(r"do\((\w)\)", condition)}
    seen = {term[0].upper() for term in condition.split(", ") if term and not term.startswith("do(")}
    world = model.world({name: values[name] for name in done})
    outcome = model.units(world, {name: values[name] for name in event.upper().split(", ")})
    return model.chance(outcome, model.units(world, {name: values[name] for name in seen}))


def test_rules_agree_with_path_enumeration_and_their_equations_hold():
    seen = Counter()
    for rng in seeds(600, quick=300):
        study, rule = random_study(rng, largest=6, most_bidirected=2, density=(0.2, 0.5)), rng.randint(1, 3)
        variables, held = study.treatments, some(rng, study.covariates, 0.3)
        given = some(rng, study.covariates - held)
        roles = {"treatments": held, "outcomes": study.outcomes, "variables": variables, "given": given}
        answer = ask(study.graph.document(), "do-calculus", rule=rule, selected=study.selected, **roles)
        graph = rule_graph(study.graph, rule, held, variables, given | study.selected)
        blocking = held | given | study.selected
        assert answer["applies"] == separated(graph, variables, study.outcomes, blocking)
        seen[rule, answer["applies"]] += 1
        if answer["applies"]:
            model, sides = Model(study.graph, rng), answer["equation"].split(" = ")
            for values in settings(set().union(*roles.values())):
                left, right = (value(model, side, values | dict.fromkeys(study.selected, 1)) for side in sides)
                assert abs(left - right) < 1e-9
        else:
            path = witness(graph, answer["path"])
            assert path[0][0] in variables
            assert path[0][-1] in study.outcomes
            assert is_open(graph, path, blocking)
    assert len(seen) == 6
    assert min(seen.values()) > 20


@pytest.mark.parametrize(
    ("fields", "equation"),
    [
        ({"rule": 1, "variables": "L", "outcomes": "Z", "treatments": "A"}, "P(z | do(a), l) = P(z | do(a))"),
        ({"rule": 2, "variables": "A", "outcomes": "Y", "given": "L"}, "P(y | do(a), l) = P(y | a, l)"),
        ({"rule": 3, "variables": "A", "outcomes": "L"}, "P(l | do(a)) = P(l)"),
    ],
)
def test_equations_are_in_do_notation(fields, equation):
    assert ask(f"{CONFOUNDED}; A -> Z", "do-calculus", **fields)["equation"] == equation


def test_marks_are_defaults_and_selection_is_conditioned_on():
    graph = "dag { A [exposure] Y [outcome] S [selected] A -> Y -> S }"
    answer = ask(graph, "do-calculus", rule=2, variables="A")
    assert answer["equation"] == "P(y | do(a), S=1) = P(y | a, S=1)"
    assert answer["query"]["treatments"] == []
    assert '"selected": []' in answer["warnings"][0]["message"]


@pytest.mark.parametrize(
    "fields",
    [{"rule": 4}, {"rule": 2.5}, {"rule": True}, {"variables": []}, {"treatments": "A"}, {"given": "A"}],
)
def test_bad_requests_are_refused(fields):
    with pytest.raises(Problem, match=next(iter(fields))):
        ask(CONFOUNDED, "do-calculus", **{"rule": 2, "variables": "A", "outcomes": "Y"} | fields)
