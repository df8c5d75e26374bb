"""A DAG's class, held to every way of directing its edges that gives the same independencies."""

from itertools import combinations, pairwise, product
from math import factorial

import pytest

import singleworld
from singleworld import ask
from tests.oracles.graphs import Graph, Study, random_study, seeds, some, subsets
from tests.oracles.paths import Criterion, is_open, separated, witness

TRIANGLE = "L -> A -> Y; L -> Y"
EFFECT = {"treatments": "A", "outcomes": "Y"}


def directions(graph):
    """Every acyclic way to direct the edges."""
    for arrows in product(*((arrow, arrow[::-1]) for arrow in sorted(graph.arrows))):
        other = Graph(graph.nodes, {*arrows})
        if not any(tail in other.descendants({head}) for tail, head in arrows):
            yield other


def colliders(graph):
    triples = ((one, node, other) for node in graph.nodes for one, other in combinations(graph.parents(node), 2))
    return {it for it in triples if not {it[::2], it[::-2]} & graph.arrows}


def independencies(graph):
    pairs = (pair for pair in combinations(graph.nodes, 2) if not {pair, pair[::-1]} & graph.arrows)
    return [separated(graph, {x}, {y}, given) for x, y in pairs for given in subsets({*graph.nodes} - {x, y})]


def equivalent(graph, same=colliders):
    own = same(graph)
    return [it for it in directions(graph) if same(it) == own]


def pairs(arrows):
    return {(it["source"], it["target"]) for it in arrows}


def small_studies(count, **sizes):
    for rng in seeds(count):
        while len((study := random_study(rng, selection=0, most_bidirected=0, **sizes)).graph.arrows) > 9:
            pass
        study.graph.latent = set()
        yield rng, study


def assert_class(answer, graph, members):
    reversible = {arrow for member in members for arrow in graph.arrows - member.arrows}
    assert pairs(answer["reversible"]) == reversible
    assert answer["members"] == len(members)
    alone = {arrow for member in members if len(turned := graph.arrows - member.arrows) == 1 for arrow in turned}
    assert pairs(it for it in answer["reversible"] if it["alone"]) == alone
    edges = answer["graph"]["edges"]
    assert pairs(it for it in edges if it["kind"] == "directed") == graph.arrows - reversible
    assert pairs(it for it in edges if it["kind"] == "undirected") == {tuple(sorted(it)) for it in reversible}


def test_the_class_is_every_dag_with_the_same_independencies():
    for _, study in small_studies(25, largest=5):
        members = equivalent(study.graph, independencies)
        assert_class(ask(study.graph.document(), "equivalence"), study.graph, members)


def test_a_set_survives_when_every_member_admits_it():
    for rng, study in small_studies(120, smallest=4, largest=6, density=(0.4, 0.9)):
        graph, certain = study.graph, some(rng, study.graph.arrows, rng.choice([0, 0.2, 0.4]))
        members = [it for it in equivalent(graph) if certain <= it.arrows]
        criteria = [Criterion(Study(it, study.treatments, study.outcomes)) for it in members]
        as_drawn = Criterion(study).admissible_sets()
        adjust = rng.choice(as_drawn) if as_drawn and rng.random() < 0.85 else some(rng, study.covariates)
        roles = {"treatments": study.treatments, "outcomes": study.outcomes, "adjust": adjust}
        answer = ask(graph.document(), "equivalence", **roles, certain=[" -> ".join(it) for it in certain])
        assert_class(answer, graph, members)
        failing = [graph.arrows - it.study.graph.arrows for it in criteria if not it.admits(adjust)]
        assert answer["survives"] == (not failing) == (answer["failure"] is None)
        if failing:
            surviving = [it for it in as_drawn if all(criterion.admits(it) for criterion in criteria)]
            assert_failure(answer["failure"], graph, adjust, failing, surviving)


def assert_failure(failure, graph, adjust, failing, surviving):
    """`failing` has the arrows that each failing member turns."""
    turned, settling = pairs(failure["turned"]), pairs(failure["settled_by"])
    assert turned in failing
    assert not any(it < turned for it in failing)
    member = Graph(graph.nodes, graph.arrows - turned | {it[::-1] for it in turned})
    assert failure["reasons"]
    for reason in failure["reasons"]:
        path = witness(member, reason["path"])
        assert reason["code"] != "open-path" or is_open(member, path, adjust)
    if turned:
        assert all(it & settling for it in failing)
        assert all(any(it & settling == {arrow} for it in failing) for arrow in settling)
    assert {*failure["suggestion"]["adjust"]} in surviving if surviving else failure["suggestion"] is None


def test_no_member_has_a_causal_path_back_in_time():
    for rng, study in small_studies(80, smallest=4, largest=6):
        nodes = study.graph.nodes
        times = {node: place // 2 for place, node in enumerate(nodes) if rng.random() < 0.6}
        names = {node: f"{node}_{times[node]}" if node in times else node for node in nodes}
        graph = Graph([*names.values()], {(names[tail], names[head]) for tail, head in study.graph.arrows})
        document = graph.document()
        for node, record in zip(nodes, document["nodes"], strict=True):
            record |= {"series": node, "time": times[node]} if node in times else {}
        back = [(names[late], names[early]) for late in times for early in times if times[early] < times[late]]
        members = [it for it in equivalent(graph) if not any(early in it.descendants({late}) for late, early in back)]
        assert_class(ask(document, "equivalence"), graph, members)


def test_a_confounder_cannot_be_told_from_a_mediator():
    said = str(singleworld.equivalence(TRIANGLE, **EFFECT, adjust="L", certain="A -> Y")).splitlines()
    assert said[:4] == [
        "Adjusting for `L` is admissible for the effect of `A` on `Y` as drawn, but not in the equivalent DAG that "
        "turns `L -> A` round.",
        "- `L` lies on the causal path A -> L -> Y. Adjusting for it removes part of the effect; drop it.",
        "No set works in every equivalent DAG.",
        "Your set does, if you can name `L -> A` as `certain`.",
    ]


def test_the_class_is_a_graph_that_reads_back():
    pdag = ask('A -> B [rationale="why"]; C -> A; {B D} -> E', "equivalence")["graph"]
    assert ask(pdag, "graph")["graph"] == pdag
    assert pdag["class"] == "pdag"
    assert pdag["edges"][0] == {"source": "A", "target": "B", "kind": "undirected", "rationale": "why"}


@pytest.mark.parametrize(("size", "members"), [(17, factorial(17)), (18, None)])
def test_a_count_is_exact_or_null(size, members):
    complete = "; ".join(f"V{tail} -> V{head}" for tail, head in combinations(range(size), 2))
    assert ask(complete, "equivalence")["members"] == members


def test_a_long_chain_turns_all_that_is_upstream():
    chain = "; ".join(f"V{tail} -> V{head}" for tail, head in pairwise(range(300)))
    answer = ask(chain, "equivalence", treatments="V150", outcomes="V151")
    assert (answer["members"], len(answer["failure"]["turned"])) == (300, 151)
    assert pairs(answer["failure"]["settled_by"]) == {("V150", "V151")}


def test_a_certain_arrow_may_join_series_or_names_that_hold_an_arrow():
    assert ask("for t in 0..3\nL[t] -> A[t]", "equivalence", certain="L -> A")["members"] == 1
    assert ask('"x->y" -> "b c"', "equivalence", certain="x->y -> b c")["members"] == 1
    assert ask('a -> "b c"', "equivalence", certain='a -> "b c"')["members"] == 1


@pytest.mark.parametrize(
    ("graph", "fields", "named"),
    [
        (TRIANGLE, {"latent": "L"}, "unmeasured, here `L`"),
        ("A -> Y; A <-> Y", {}, "`A <-> Y`"),
        (TRIANGLE, {"selected": "L"}, "selection, here on `L`"),
        ("A -> Y [disputed]", {}, "disputed"),
        ("pdag { A -- Y }", {}, "needs a DAG"),
        (TRIANGLE, {"adjust": "L"}, "Give both"),
        (TRIANGLE, {"certain": "Y -> A"}, "no such arrow"),
        (TRIANGLE, {"certain": "L -> A -> Y"}, "on its own"),
        (TRIANGLE, {"certain": "K -> A"}, "`K`"),
    ],
)
def test_what_it_cannot_answer_is_refused_by_name(graph, fields, named):
    with pytest.raises(singleworld.Problem, match=named):
        ask(graph, "equivalence", **fields)
