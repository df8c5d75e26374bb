"""An import trusts `holds`, so it must say what the whole answer says, and refuse what that refuses."""

import pytest

from singleworld.core.budget import Budget
from singleworld.core.problems import Problem, attempt
from singleworld.formats import read_graph
from singleworld.questions import QUESTIONS
from tests.oracles.classes import random_mag, random_pdag, text
from tests.oracles.graphs import random_study, seeds, some
from tests.oracles.sources import random_sources
from tests.oracles.variants import dispute


def of_one_sample(rng):
    study = random_study(rng, selection=0.5)
    return study.graph, study.fields()


def random_request(rng):
    """A graph of any kind, its variables, and fields that need not make sense together."""
    graph, fields = rng.choice([of_one_sample, of_one_sample, random_sources])(rng)
    source, nodes, kind = graph.document(), graph.nodes, rng.choice(["dag", "dag", "disputed", "pdag", "mag"])
    if kind == "disputed":
        source = dispute(rng, graph).document()
    elif kind != "dag":
        nodes, edges, *_ = (random_pdag if kind == "pdag" else random_mag)(rng)
        source, (treatment, outcome) = text(kind, nodes, edges), rng.sample(nodes, 2)
        fields = {"treatments": [treatment], "outcomes": [outcome]}
    others = sorted({*nodes} - {*fields["treatments"], *fields["outcomes"]})
    if others and rng.random() < 0.2:
        fields["missing"] = {rng.choice(nodes): rng.choice(others)}
    if rng.random() < 0.1:
        fields[rng.choice(["latent", "selected", "population_data", "censoring"])] = [rng.choice(nodes)]
    return read_graph(source), nodes if rng.random() < 0.1 else others, fields


def own_fields(rng, name, variables, fields):
    if name == "identification":
        return fields | {"given": sorted(some(rng, variables, 0.05))}
    return {key: it for key, it in fields.items() if key not in ("sources", "given")} | {
        "adjust": sorted(some(rng, variables)),
        "effect": rng.choice(["total", "total", "direct"]),
        "measure": rng.choice(["risk", "risk", "odds-ratio"]),
    }


def outcome(work, *arguments):
    with Budget():
        found = attempt(work, *arguments)
    return found.code if isinstance(found, Problem) else found


@pytest.mark.parametrize("name", [name for name, question in QUESTIONS.items() if question.decide])
def test_the_verdict_alone_is_that_of_the_whole_answer(name):
    question, seen = QUESTIONS[name], set()
    for rng in seeds(400):
        graph, variables, fields = random_request(rng)
        fields = own_fields(rng, name, variables, fields)
        whole = outcome(lambda *asked: question.ask(*asked).holds, graph, fields)
        assert outcome(question.holds, graph, fields) == whole, (graph.document(), fields)
        seen.add(whole)
    assert seen >= {True, False, "invalid-request"}
