from collections import Counter

import pytest

from singleworld import ask
from singleworld.core.budget import Budget
from singleworld.core.settings import Settings
from tests.helpers import refusal
from tests.oracles.graphs import random_study, seeds, some, subsets
from tests.oracles.linear import LinearModel
from tests.oracles.paths import Criterion

SIZES = {"smallest": 5, "largest": 9, "most_bidirected": 4, "density": (0.15, 0.45)}
EFFECT = {"treatments": "A", "outcomes": "Y"}


def cases(count, quick=None, **options):
    """A study, a way to ask about it, what must be included, and the sets that meet the constraints."""
    for rng in seeds(count, quick):
        study = random_study(rng, **SIZES | options)
        include = some(rng, study.covariates, 0.06)
        exclude = some(rng, study.covariates - include, 0.08)
        fields = study.fields() | {"include": include, "exclude": exclude, "limit": 1000}
        sets = [it for it in Criterion(study).admissible_sets() if include <= it and not exclude & it]
        yield rng, study, fields, sets


def sets_of(study, **fields):
    answer = ask(study.graph.document(), "adjustment-sets", **fields)
    assert answer["complete"]
    return answer, [set(names) for names in answer["sets"]]


def test_lists_agree_with_brute_force():
    for _, study, fields, admissible in cases(900, quick=450):
        minimal = [one for one in admissible if not any(other < one for other in admissible)]
        assert sets_of(study, kind="all", **fields)[1] == admissible
        assert sets_of(study, **fields)[1] == minimal


def test_minimal_sets_are_all_found_where_there_are_many():
    for rng in seeds(60):
        layers = [[f"{letter}{place}" for place in range(rng.randint(2, 3))] for letter in "BCD"]
        arrows = [
            [tail, head]
            for upper, lower in zip([["A"], *layers], [*layers, ["Y"]], strict=True)
            for tail in upper
            for head in lower
            if rng.random() < 0.7
        ]
        graph = {"edges": [pair[::-1] if pair[1] < "D" else pair for pair in arrows] + [["A", "Y"]]}
        names = {end for pair in arrows for end in pair} - {"A", "Y"}
        every = list(subsets(names))
        verdicts = ask(graph, "screening", sets=[sorted(it) for it in every], **EFFECT)["admissible"]
        admissible = [it for it, verdict in zip(every, verdicts, strict=True) if verdict]
        minimal = [sorted(one) for one in admissible if not any(other < one for other in admissible)]
        assert ask(graph, "adjustment-sets", **EFFECT)["sets"] == minimal


def test_the_cheapest_set_agrees_with_brute_force():
    for rng, study, fields, admissible in cases(700, quick=350):
        costs = {name: rng.choice([0, 0.1, 0.2, 0.3, 2, 7.5]) for name in sorted(some(rng, study.covariates, 0.8))}
        answer, found = sets_of(study, kind="min-cost", costs=costs, **fields)
        assert bool(found) == bool(admissible)
        if found:
            totals = [sum(costs.get(name, 1) for name in it) for it in admissible]
            assert totals[admissible.index(found[0])] == pytest.approx(min(totals)) == answer["cost"]


def test_a_guaranteed_set_has_the_least_variance_in_linear_models():
    seen = Counter()
    for rng, study, fields, admissible in cases(900, quick=450, selection=0.1):
        answer, found = sets_of(study, kind="optimal", **fields)
        assert len(found) == bool(admissible)
        assert not found or found[0] in admissible
        seen[bool(found), answer["guaranteed"]] += 1
        if answer["guaranteed"]:
            model = LinearModel(study.graph, rng)
            best = model.variances(study.treatments, study.outcomes, found[0])
            for other in admissible:
                assert (best <= model.variances(study.treatments, study.outcomes, other) * (1 + 1e-6)).all()
    assert min(seen[True, True], seen[True, False]) > 50


@pytest.mark.parametrize(
    ("graph", "expected", "guaranteed"),
    [
        ("Z -> A -> M -> Y; C -> {A Y}; P -> M", ["C", "P"], True),
        ("A -> Y; P -> C <-> Y", ["C", "P"], True),
        ("A -> Y; A <-> M <-> Y", [], False),
        ("A -> Y; Z -> A; Z -> C <-> Y", ["C", "Z"], False),
    ],
)
def test_the_optimal_set_follows_hidden_causes_of_the_outcome(graph, expected, guaranteed):
    answer = ask(graph, "adjustment-sets", kind="optimal", **EFFECT)
    assert (answer["sets"], answer["guaranteed"]) == ([expected], guaranteed)


def test_screening_agrees_with_every_path():
    for rng in seeds(300):
        study = random_study(rng)
        criterion, every = Criterion(study), list(subsets(set(study.graph.nodes) - study.selected))
        answer = ask(study.graph.document(), "screening", sets=[sorted(it) for it in every], **study.fields())
        assert answer["admissible"] == [criterion.admits(it) for it in every]


def test_screening_reads_a_bare_name_as_one_name_and_refuses_the_rest():
    graph = "{K L KL} -> A -> Y; KL -> Y"
    assert ask(graph, "screening", sets=["KL", ("K", "L"), ["KL", "KL"]], **EFFECT)["admissible"] == [True, False, True]
    assert "`sets[1]`" in refusal("unknown-variable", ask, graph, "screening", sets=[[], ["k"]], **EFFECT).detail
    refusal("invalid-request", ask, graph, "screening", sets=[[["K"]]], **EFFECT)


MANY = "A -> Y;" + "".join(f"A <- K{number} <- L{number} -> Y;" for number in range(40))


@pytest.mark.parametrize("kind", ["minimal", "all"])
def test_the_first_hundred_of_two_to_the_forty_come_at_once(kind):
    answer = ask(MANY, "adjustment-sets", kind=kind, **EFFECT)
    assert (len({tuple(names) for names in answer["sets"]}), answer["complete"]) == (100, False)
    assert "cut short" in answer["summary"]


def test_a_list_that_just_fits_is_complete():
    assert ask("A <- K <- L -> Y", "adjustment-sets", limit=2, **EFFECT)["complete"]


def test_running_out_of_time_is_never_none_exists():
    with Budget(Settings(time_budget=0.3)):
        answer = ask(MANY, "adjustment-sets", limit=100_000, **EFFECT)
    assert (bool(answer["sets"]), answer["complete"]) == (True, False)


@pytest.mark.parametrize(
    ("graph", "fields", "sets", "words"),
    [
        ("A -> Y", {}, [[]], "Adjust for nothing"),
        ("A -> Y; A <-> Y", {}, [], "No admissible set exists"),
        ("A -> M -> Y", {"include": "M"}, [], "No admissible set holds `M`"),
        ("L -> {A Y}", {"exclude": "L"}, [], "meets `include` and `exclude`"),
    ],
)
def test_no_set_and_the_empty_set_are_told_apart(graph, fields, sets, words):
    answer = ask(graph, "adjustment-sets", **EFFECT | fields)
    assert (answer["sets"], words in answer["summary"]) == (sets, True)


def test_no_set_under_selection_says_what_would_give_one():
    graph = "S [selected]; L -> {A Y S}; A -> {Y S}"
    summary = ask(graph, "adjustment-sets", **EFFECT)["summary"]
    assert "`population_data` on `L`" in summary
    assert "`target: selected`" in summary
    assert ask(graph, "adjustment-sets", population_data="L", **EFFECT)["sets"] == [["L"]]


def test_a_large_cost_is_not_rounded():
    answer = ask("L -> {A Y}; A -> Y", "adjustment-sets", kind="min-cost", costs={"L": 1234567.5}, **EFFECT)
    assert "costs 1,234,567.5." in answer["summary"]
