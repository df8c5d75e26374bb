"""Tests of a graph in which censoring and events end follow-up."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from singleworld import ask, read_graph
from tests.helpers import refusal
from tests.oracles.cohorts import SERIES, as_long, cohort, graph

DROPOUT = "A [exposure]; Y [outcome]; lost [censoring]; Z -> A -> Y; L -> {A Y lost}; A -> lost; W -> Y; K -> lost"


def with_dropout(rng, n, edge=0.0):
    z, level, w, k = rng.normal(size=(4, n))
    a = 1 * (rng.random(n) < expit(z + level))
    lost = rng.random(n) < expit(a + level + 2 * k - 1)
    y = a + np.exp(level / 2) + w + edge * z + rng.exponential(size=n)
    return pd.DataFrame({"Z": z, "L": level, "W": w, "K": k, "A": a, "Y": np.where(lost, np.nan, y), "lost": 1 * lost})


def by_pair(answer):
    return {frozenset(it["x"] + it["y"]): it for it in answer["independencies"]}


def test_a_pair_is_tested_where_it_is_recorded_and_the_empty_outcomes_can_tell_where():
    rows = with_dropout(np.random.default_rng(0), 1000)
    answer = ask(DROPOUT, "implications", data=rows)
    assert answer["consistent"]
    assert answer == ask(DROPOUT, "implications", data=rows.drop(columns="lost"))
    found, stayed = by_pair(answer), rows[rows.lost == 0]
    assert found[frozenset("KY")]["statement"] == "K ⊥ Y | A, L, lost=0"  # in everyone, nothing need be given
    for pair, text, part in (("KY", "{A L} -> {K Y}; A -> L", stayed), ("KL", "K; L", rows)):
        assert found[frozenset(pair)]["p_value"] == pytest.approx(
            by_pair(ask(text, "implications", data=part, weights=None))[frozenset(pair)]["p_value"]
        )
    assert found[frozenset(["lost", "Y"])]["untested"] == "`Y` is recorded only where `lost` is 0."


def test_a_missing_edge_is_found_and_the_set_must_serve_for_censoring_too():
    rows = with_dropout(np.random.default_rng(0), 1000, 0.5)
    found = by_pair(ask(DROPOUT, "implications", data=rows, adjust=["L"]))
    assert [pair for pair, it in found.items() if it["rejected"]] == [frozenset("ZY")]
    assert "K -> Y" in found[frozenset("KY")]["spoiling_edges"]


def test_what_holds_only_in_everyone_is_listed_as_untestable():
    text = "Y [outcome]; lost [censoring]; U [latent]; X -> lost; U -> {lost Y}"
    (item,) = ask(text, "implications")["independencies"]
    assert item["statement"] == "X ⊥ Y"
    assert "does not imply it among those still followed" in item["untested"]


def test_each_statement_of_a_trial_holds_given_every_earlier_ending():
    text = f"{graph(3)}U [latent]; U -> {{LDL[t] MI[t]}}"
    drawn = nx.DiGraph((it["source"], it["target"]) for it in read_graph(text).document()["edges"])
    order = ["Age", *(f"{series}_{time}" for time in range(3) for series in SERIES)]
    items = [it for it in ask(text, "implications")["independencies"] if "untested" not in it]
    assert len(items) > 20
    for it in items:
        last = max(map(order.index, it["x"] + it["y"] + it["given"]))
        assert {*it.get("free_of", ())} == {name for name in order[:last] if name[:-2] in SERIES[2:]}
        assert nx.is_d_separator(drawn, {*it["x"]}, {*it["y"]}, {*it["given"], *it.get("free_of", ())})


def test_a_trial_tests_its_own_graph_from_wide_or_long_data():
    rows = cohort(1, 1500, 2)
    wide = ask(graph(2), "implications", data=rows)
    assert wide["consistent"]
    assert all("recorded only where" in it["untested"] for it in wide["independencies"] if "untested" in it)
    assert ask(graph(2), "implications", data=as_long(rows)) == wide
    wrong = ask(graph(2).replace("Statin[t-1] -> Statin[t]; ", ""), "implications", data=rows)["independencies"][0]
    assert (wrong["x"], wrong["y"], wrong["rejected"]) == (["Statin_0"], ["Statin_1"], True)
    assert "`fragility`" in refusal("invalid-request", ask, graph(2), "implications", data=rows, adjust=["Age"]).detail


@pytest.mark.parametrize("is_event", [True, False])
def test_a_series_of_outcomes_ends_follow_up_unless_it_is_a_measurement(is_event):
    x, first, second = np.random.default_rng(0).normal(size=(3, 300))
    if is_event:
        first, second = 1 * (first > 1), 1 * ((first > 1) | (second > 1))  # the 1 is carried forward
    rows = pd.DataFrame({"X": x, "Y_0": first, "Y_1": second})
    answer = ask("for t in 0..1\nX; Y[t] [outcome]", "implications", data=rows)
    assert answer["consistent"]
    assert ("untested" in by_pair(answer)[frozenset(["Y_0", "Y_1"])]) == is_event


def test_long_data_with_nothing_to_test_say_so():
    answer = ask("for t in 0..1\nLDL[t-1] -> LDL[t]", "implications", data=as_long(cohort(0, 5, 2)))
    assert (answer["independencies"], answer["consistent"]) == ([], None)


def test_censoring_must_be_coded_0_and_1():
    rows = with_dropout(np.random.default_rng(0), 100)
    problem = refusal("invalid-request", ask, DROPOUT, "implications", data=rows.assign(lost=rows.lost + 1))
    assert "`lost` ends follow-up" in problem.detail
