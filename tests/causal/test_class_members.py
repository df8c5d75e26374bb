"""Closures, members and refusals, against every way to fill in the edges."""

from itertools import combinations

import pytest

from singleworld.causal.classes.marks import Marks
from singleworld.causal.classes.meek import cpdag_of
from singleworld.causal.classes.members import members_of_class
from singleworld.causal.classes.zhang import pag_of
from singleworld.core.problems import Problem
from singleworld.formats.reading import read_graph
from singleworld.graph.nodes import has
from tests.oracles import classes
from tests.oracles.graphs import seeds


def written(graph, marks, pairs, unknown):
    def end(node, other, head):
        return head if has(marks.heads_from[node], other) else "" if has(marks.children[node], other) else "@"

    numbered = {pair: [graph.numbers[name] for name in pair] for pair in pairs}
    edges = {pair: f"{end(one, other, '<')}-{end(other, one, '>')}" for pair, (one, other) in numbered.items()}
    return {pair: edge.replace("@-@", unknown) for pair, edge in edges.items()}


def read(kind, nodes, edges):
    try:
        return read_graph(classes.text(kind, nodes, edges))
    except Problem as problem:
        if problem.code not in ("cycle", "not-a-dag"):
            raise
        return None


def scribbled(rng, kinds, most):
    nodes = [*"ABCDEF"[: rng.randint(4, 6)]]
    return nodes, {pair: rng.choice(kinds) for pair in rng.sample([*combinations(nodes, 2)], rng.randint(3, most))}


def test_a_pdag_is_read_exactly_when_it_has_a_member_and_its_closure_is_what_all_members_share():
    outcomes = set()
    for rng in seeds(200):
        nodes, edges = (
            scribbled(rng, ["--", "--", "--", "->", "<-"], 6) if rng.random() < 0.6 else classes.random_pdag(rng, 6)
        )
        members, graph = [*classes.fillings(nodes, edges)], read("pdag", nodes, edges)
        assert bool(members) == bool(graph)
        outcomes.add(bool(graph))
        if graph and graph.graph_class:
            found = members_of_class(graph)
            assert written(graph, found.one, edges, "--") in members
            assert written(graph, found.shared, edges, "--") == classes.summary(members, "--")
            everyone = classes.equivalent(nodes, members[0], "--")
            assert written(graph, cpdag_of(found.one), edges, "--") == classes.summary(everyone, "--")
    assert outcomes == {True, False}


def test_a_mag_is_read_exactly_when_it_is_ancestral_and_maximal():
    for rng in seeds(150):
        nodes, edges = scribbled(rng, ["<->", "<->", "->", "<-"], 6)
        is_mag = classes.is_ancestral(classes.as_graph(nodes, edges)) and classes.is_maximal(nodes, edges)
        assert bool(read("mag", nodes, edges)) == is_mag


# Random graphs seldom need the rules for discriminating paths and for tails.
RARE_MAGS = [
    "DA-> AB<-> BC<-> AC->",
    "DA-> BA-> BC-> AC->",
    "AB-> AC-> BD-> CD->",
    "BA-> DB-> AC-> BC-> DC-> EC->",
    "AB-> BC-> AC-> DB-> EB->",
    "AB-> AD-> BC-> DC-> AC->",
    "AB-> BC-> CD-> AE-> ED<->",
]


def mags():
    for text in RARE_MAGS:
        mag = {(word[0], word[1]): word[2:] for word in text.split()}
        yield sorted({node for pair in mag for node in pair}), mag
    yield from (classes.random_mag(rng)[:2] for rng in seeds(8))


def test_the_pag_of_a_mag_is_what_all_equivalent_mags_share():
    for nodes, mag in mags():
        members = classes.equivalent(nodes, mag, "@-@")
        pag, graph = classes.summary(members, "@-@"), read("mag", nodes, mag)
        assert written(graph, pag_of(Marks.of(graph)), mag, "@-@") == pag
        found = members_of_class(graph := read("pag", nodes, pag))
        assert found.from_data is None
        assert written(graph, found.one, mag, "@-@") in members


def test_any_pag_that_is_read_has_members_with_one_set_of_independencies():
    for rng in seeds(70):
        nodes, edges = scribbled(rng, ["@-@", "@-@", "@->", "<-@", "->", "<->"], 6)
        if graph := read("pag", nodes, edges):
            members = [it for it in classes.fillings(nodes, edges) if classes.is_maximal(nodes, it)]
            assert written(graph, members_of_class(graph).one, edges, "@-@") in members
            separations = [classes.separations(classes.as_graph(nodes, it)) for it in members]
            assert all(it == separations[0] for it in separations)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pdag { A -- B -- C -- D -- A }", "circle `A -- B -- C -- D -- A` has no chord"),
        ("pag { A @-@ B @-@ C @-@ D @-@ A }", "circle `A @-@ B @-@ C @-@ D @-@ A` has no chord"),
        ("pdag { A -> B -- C <- D }", "makes `C` a collider between `B` and `D`"),
        ("pdag { A -> B -> C -> D -- A }", "force the cycle `A -> B -> C -> D -> A`"),
        ("pdag { A -- B; A -> B }", "both `A -> B` and `A -- B`"),
        ("mag { A -> Y; A <-> Y }", "both `A <-> Y` and `A -> Y`"),
        (
            "mag { A -> M -> Y; A <-> Y }",
            "not ancestral. `A <-> Y` says that neither causes the other, yet it has `A -> M -> Y`",
        ),
        (
            "mag { A <-> B <-> C <-> D; B -> D; C -> A }",
            "not maximal. No set separates the ends of `A <-> B <-> C <-> D`",
        ),
        ("pag { D @-> A; B @-> A; A -> C; B @-> C }", "not complete. It has a circle at `B` on the edge to `C`"),
    ],
)
def test_a_graph_with_no_member_is_refused_with_the_cause(text, cause):
    with pytest.raises(Problem) as refusal:
        read_graph(text)
    assert refusal.value.code == "not-a-dag"
    assert cause in refusal.value.detail
