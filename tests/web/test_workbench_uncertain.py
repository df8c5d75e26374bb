"""Disputed edges and classes of graphs in the workbench and in a notebook."""

import re
from itertools import product

import pytest

from singleworld import admissibility, independence, read_graph
from singleworld.web.examples import EXAMPLES

COFFEE = EXAMPLES["Coffee: the authors disagree"]
ROLES = "A [exposure]; Y [outcome]"
PDAG = f"pdag {{ {ROLES}; L -> A; Z -> A; A -> Y; L -> Y; L -- K }}"
PAG = f"pag {{ {ROLES}; L @-> A; Z @-> A; A -> Y; L -> Y }}"
VISITS = "for t in 0..5\nA[t] [exposure]; Y[t] [outcome]; U [latent]\nL[t] -> A[t] -> Y[t]; U -> Y[t]; A[t-1] -> L[t]\n"
UNCERTAIN = [
    COFFEE,
    PDAG,
    PAG,
    f"mag {{ {ROLES}; L <-> A; A -> Y }}",
    f"{ROLES}; A -> Y; L -> Y; L -> A [disputed]; A -> L [disputed]",
    f"{ROLES}; B [exposure]; A -> L -> B -> Y; L -> Y; L <-> A [disputed]",
    f"{VISITS}U -> A[t] [disputed]",
    f"{VISITS}W[t] -> L[t] [disputed]\nL[t] -> W[t] [disputed]",
]


def view(client, graph, **state):
    return client.post("/workbench", json={"graph": graph, **state}).json


def drawn_as(svg, fact):
    return {*re.findall(rf'data-source="([^"]*)" data-target="([^"]*)"[^>]* data-{fact}', svg)}


def test_a_verdict_that_depends_names_and_draws_its_hinge(client):
    parts = view(client, COFFEE)["parts"]
    assert "Only the dispute over <code>Stress -&gt; Coffee</code> matters" in parts["verdict"]
    assert "Studies differ" in parts["verdict"]
    assert "Repair: adjust for Age, Stress" in parts["verdict"]
    assert drawn_as(parts["dag"], 'disputed="hinge"') == {("Stress", "Coffee")}
    assert drawn_as(parts["dag"], 'emphasis="path"') == {("Stress", "Coffee"), ("Stress", "BP")}
    assert len(drawn_as(parts["dag"], "disputed")) == len(drawn_as(parts["swig"], "disputed")) == 3
    assert "whichever of the disputed edges" in view(client, COFFEE, chosen={"Stress": ["adjust"]})["parts"]["verdict"]


def test_a_trial_that_depends_draws_its_hinge(client):
    parts = view(client, f"{VISITS}U -> A[t] [disputed]")["parts"]
    assert "Only the dispute over <code>U -&gt; A[t]</code> matters" in parts["verdict"]
    assert ("U", "A_0") in drawn_as(parts["dag"], 'disputed="hinge"')


def test_any_role_in_a_class_leaves_a_drawing_to_click_again(client):
    for graph, role in product([PDAG, PAG], ["latent", "selected", "treatments", "censoring"]):
        shown = view(client, graph, chosen={"L": [role]})
        assert shown["roles"]["L"] == [role]
        assert "<svg" in shown["parts"]["dag"]


@pytest.mark.parametrize("graph", UNCERTAIN)
def test_a_click_keeps_the_disputes_and_the_class_and_there_is_a_verdict(client, graph):
    written = read_graph(graph).document()
    shown = view(client, graph, chosen={"Salt": ["adjust"], "L": ["adjust"]})
    clicked = read_graph(shown["graph"]).document()
    assert clicked["adjust"] != written["adjust"]
    assert clicked | {"adjust": []} == written | {"adjust": []}
    assert "<svg" in shown["parts"]["dag"]
    assert "There is no verdict" not in shown["parts"]["verdict"]


@pytest.mark.parametrize(("graph", "name"), [(PDAG, "PDAG"), (PAG, "PAG")])
def test_a_class_has_its_path_lit_and_says_what_needs_a_dag(client, graph, name):
    parts = view(client, graph)["parts"]
    assert f"<h2>{name} " in parts["dag"]
    assert drawn_as(parts["dag"], 'emphasis="path"') == {("L", "A"), ("L", "Y")}
    assert parts["dag"].count('class="edge"') == len(read_graph(graph).document()["edges"])
    assert "needs a single DAG" in parts["swig"]
    assert "Use L" in parts["details"]


def test_a_notebook_draws_disputes_hinges_and_classes():
    assert len(drawn_as(read_graph(COFFEE)._repr_svg_(), "disputed")) == 3
    assert drawn_as(read_graph(PDAG)._repr_svg_(), 'kind="undirected"') == {("K", "L")}
    assert drawn_as(admissibility(COFFEE)._repr_html_(), 'disputed="hinge"') == {("Stress", "Coffee")}
    in_swig = independence(COFFEE, x=["BP(coffee)"], y=["Coffee"], given=["Age"])
    assert drawn_as(in_swig._repr_html_(), 'disputed="hinge"') == {("Stress", "Coffee")}
    in_class = independence(PDAG, x=["K"], y=["A"], treatments=[])
    assert drawn_as(in_class._repr_html_(), 'emphasis="path"') == {("K", "L"), ("L", "A")}
