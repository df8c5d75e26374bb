from collections import Counter
from copy import copy
from functools import partial

import numpy as np
import pytest

from singleworld import ask
from tests.causal.longitudinal.test_trials import Unfolder, risks
from tests.oracles.data_sets import Reader, random_data
from tests.oracles.graphs import Graph, random_graph, random_study, seeds, some
from tests.oracles.models import Model
from tests.oracles.paths import Criterion, witness
from tests.oracles.trials import RandomTrial, TrialModel


def elsewhere(model, rng, source):
    """The units of a data set's population, in which other mechanisms are at work."""
    other, fresh = copy(model), Model(model.graph, rng)
    other._responses = model._responses | {it: fresh._responses[it] for it in source.get("differs", ())}
    for node in source.get("randomized", ()):
        other._responses[node] = np.repeat([[0], [1], [1], [0]], model._responses[node].shape[1], axis=1)
    return other.world({}), model.weights


def random_course(rng):
    graph = random_graph(rng, 5, 6, most_bidirected=2, density=(0.2, 0.55))
    *order, outcome = sorted(rng.sample(graph.nodes, rng.choice([2, 3, 3])), key=graph.nodes.index)
    others = {*graph.nodes} - {*order, outcome}
    graph.latent = some(rng, others, 0.1)
    fields = random_data(rng, graph.measured, others - graph.latent, order, graph.nodes)
    fields |= {"treatments": order, "outcomes": [outcome]}
    if rng.random() < 0.3:
        earlier = {*graph.nodes[: graph.nodes.index(order[-1]) + 1]} - graph.latent - {*fields.get("selected", ())}
        fields["plan"] = {order[-1]: sorted(some(rng, earlier))}
    elif rng.random() < 0.15:
        fields["regime"] = "dynamic"
    return graph, fields


def test_a_plan_from_other_data_is_exact():
    seen = Counter()
    for rng in seeds(120):
        graph, fields = random_course(rng)
        answer = ask(graph.document(), "sequential", **fields)
        seen[answer["ignorable"], "sources" in fields, fields.get("target")] += 1
        if not answer["ignorable"]:
            assert all(witness(graph, it["path"]) for it in answer["reasons"] if it["path"])
            continue
        assert ask(graph.document(), "sequential", **fields, covariates=answer["covariates"])["ignorable"]
        model, (outcome,) = Model(graph, rng), fields["outcomes"]
        rules = dict.fromkeys(fields.get("plan", ()), lambda values: sum(values.values()) % 2)
        reader = Reader(fields, graph.measured, partial(elsewhere, model, rng), rules)
        among = (
            model.units(model.factual, dict.fromkeys(fields["selected"], 1))
            if fields.get("target") == "selected"
            else True
        )
        for setting, value in risks(answer["formula"], reader):
            wanted = setting.pop(outcome)
            for node, reads in fields.get("plan", {}).items():
                so_far = model.world(setting) | setting
                setting[node] = rules[node]({name: so_far[name] for name in reads})
            assert value == pytest.approx(model.chance(model.world(setting)[outcome] == wanted, among))
    assert len(seen) == 8


def trial_elsewhere(model, rng, source):
    other, fresh = copy(model), TrialModel(model.trial, rng)
    other._chances = model._chances | {it: fresh._chances[it] for it in source.get("differs", ())}
    other._chances |= {it: np.full_like(model._chances[it], 0.4) for it in source.get("randomized", ())}
    return other


def followed_elsewhere(model, rng, source):
    return as_columns(trial_elsewhere(model, rng, source))


def as_columns(model, setting=None):
    units, weights = zip(*model._units(setting), strict=True)
    return {name: np.array([it.get(name, 2) for it in units]) for name in model.graph.nodes}, np.array(weights)


def test_a_trial_from_other_data_is_exact():
    seen = Counter()
    for rng in seeds(150, quick=75):
        trial = RandomTrial(rng, density=rng.uniform(0.1, 0.35), hidden=rng.uniform(0, 0.25))
        free = {*trial.covariates} - {*trial.of("A")} - {it for reads in trial.reads.values() for it in reads}
        fields = random_data(rng, trial.graph.measured, free, trial.treatments, trial.nodes)
        answer = ask(trial.document(), "target-trial", **trial.fields(), **fields)
        seen[answer["ignorable"], "sources" in fields, "missing" in fields] += 1
        if not answer["ignorable"]:
            continue
        model = TrialModel(trial, rng)
        reader = Reader(fields, trial.graph.measured, partial(followed_elsewhere, model, rng), model.rules)
        for setting, value in risks(answer["formula"], reader):
            columns, weights = as_columns(model, setting)
            if fields.get("target") == "selected":
                if fields["selected"][0] in trial.full_graph().descendants(trial.order):
                    continue  # this model has one world at a time
                weights = weights * (columns[fields["selected"][0]] == 1)
            had_it = np.any([columns[name] == 1 for name in trial.of("Y")], axis=0)
            assert value == pytest.approx(weights[had_it].sum() / weights.sum())
    assert len(seen) == 8


def test_each_factor_of_a_folded_formula_is_right_in_the_source_that_it_names():
    class BySource(Unfolder):
        def chance(self, factor, values, clock):
            self.joint = joints[factor["source"]]
            return super().chance(factor, values, clock)

    rng = next(seeds(1))
    trial = RandomTrial(rng, visits=3, kinds="LAY", density=1, hidden=0)
    trial.set_design("total", "sustained")
    trial.reads, model, doses = {}, TrialModel(trial, rng), {"A_0": 1, "A_1": 0, "A_2": 1}
    sources = [
        {"name": "trial", "randomized": trial.of("A"), "differs": trial.of("VL")},
        {"name": "registry", "differs": trial.of("Y")},
    ]
    joints = {it["name"]: trial_elsewhere(model, rng, it).observed() for it in sources}
    folded = ask(trial.document(), "target-trial", sources=sources)["formula"]["folded"]
    assert BySource(model, folded).risk(doses) == pytest.approx(model.risk(doses), abs=1e-9)


def test_one_treatment_is_ignorable_under_selection_when_a_set_is_admissible():
    seen = Counter()
    for rng in seeds(150):
        study = random_study(rng, selection=1, several=0)
        study.population_data -= study.graph.latent | study.selected
        if Criterion(study).admissible_sets() and study.outcomes <= study.graph.descendants(study.treatments):
            seen[ask(study.graph.document(), "sequential", **study.fields())["ignorable"]] += 1
    assert seen[True] > 15
    assert not seen[False]


def test_a_trial_of_every_treatment_needs_no_covariate_however_confounded_the_target():
    graph = Graph(["A", "L", "B", "Y"], {("A", "L"), ("L", "B"), ("B", "Y")}, {("A", "Y"), ("B", "Y")})
    sources = [{"name": "trial", "randomized": ["A", "B"]}]
    answer = ask(graph.document(), "sequential", treatments=["A", "B"], outcomes=["Y"], sources=sources)
    assert answer["covariates"] == [[], []]
