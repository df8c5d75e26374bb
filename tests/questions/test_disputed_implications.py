"""What a disputed graph claims, and which of its disputes data could settle, held to every variant."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from singleworld import ask
from tests.oracles.graphs import random_graph, seeds, some, subsets
from tests.oracles.paths import separated
from tests.oracles.variants import dispute


def independencies(graph):
    return {
        (frozenset(pair), frozenset(given))
        for pair in combinations(sorted(graph.measured), 2)
        for given in subsets(graph.measured - {*pair})
        if separated(graph, {pair[0]}, {pair[1]}, given)
    }


def stated(items):
    return {(frozenset(it["x"] + it["y"]), frozenset(it["given"])) for it in items}


def test_claims_and_tests_of_disputes_agree_with_every_variant():
    seen = Counter()
    for rng in seeds(45):
        graph = random_graph(rng, smallest=4, largest=5, most_bidirected=1, density=(0.3, 0.7))
        graph.latent = some(rng, graph.nodes[:2], 0.3)
        disputed = dispute(rng, graph, most=3, turned=0.25)
        implied = {edges: independencies(variant) for edges, variant in disputed.variants().items()}
        is_acyclic = len(implied) == 2 ** len(disputed.disputes)
        always, answer = set.intersection(*implied.values()), ask(disputed.document(), "implications")
        assert stated(answer["independencies"]) <= always
        if is_acyclic:
            assert {pair for pair, _ in stated(answer["independencies"])} == {pair for pair, _ in always}
        for edges, test in zip(sorted(disputed.disputes, key=min), answer["disputes"], strict=True):
            telling = set.intersection(*(it for real, it in implied.items() if not edges & real)) - always
            if test["testable"]:
                assert set() < stated(test["independencies"]) <= telling
            elif is_acyclic:
                assert not telling
            seen[test["testable"], is_acyclic] += 1
    assert len(seen) == 4


def test_data_cannot_tell_a_direction_without_a_third_variable():
    turning = "A -> M [disputed]; M -> A [disputed]"
    first, _ = ask(turning, "implications")["disputes"]
    assert (first["testable"], first["along_with"]) == (False, ["M -> A"])
    assert [it["statement"] for it in first["independencies"]] == ["A ⊥ M"]
    tests = ask(f"Z -> A; {turning}", "implications")["disputes"]
    assert [it["independencies"][0]["statement"] for it in tests] == ["M ⊥ Z", "M ⊥ Z | A"]


def test_confounding_along_an_arrow_is_named_as_beyond_the_data():
    (test,) = ask("A -> Y; A <-> Y [disputed]", "implications")["disputes"]
    assert (test["testable"], test["independencies"]) == (False, [])


def test_data_call_for_the_real_edge_alone_with_the_tests_corrected_together():
    noise = np.random.default_rng(1).normal(size=(4, 600))
    level, smoking = noise[:2]
    treatment = level + smoking + noise[2]
    rows = np.column_stack([level, smoking, treatment, treatment + level + noise[3]])
    data = "L,S,A,Y\n" + "\n".join(",".join(f"{it:.4f}" for it in row) for row in rows)
    answer = ask("L -> {A Y}; A -> Y; S -> A [disputed]; S -> Y [disputed]", "implications", data=data)
    assert answer["consistent"] is True
    assert {it["dispute"]: it["supported"] for it in answer["disputes"]} == {"S -> A": True, "S -> Y": False}
    (real,) = answer["disputes"][0]["independencies"]
    assert real["adjusted_p_value"] / real["p_value"] == pytest.approx(2)


def test_over_time_a_test_is_among_those_still_followed():
    graph = "for t in 0..2\nA[t] [exposure]; Y[t] [outcome]; C[t] [censoring]\n"
    graph += "A[t] -> Y[t]; L[t] -> A[t]\nL[t] -> C[t] [disputed]"
    (test,) = ask(graph, "implications")["disputes"]
    assert test["dispute"] == "L[t] -> C[t]"
    assert [it.get("free_of", []) for it in test["independencies"]] == [
        [],
        ["C_0", "Y_0"],
        ["C_0", "C_1", "Y_0", "Y_1"],
    ]
