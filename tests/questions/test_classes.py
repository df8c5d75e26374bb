"""Answers on a `pdag`, `mag` or `pag`, against the enumeration of its members."""

import random
from dataclasses import dataclass
from itertools import pairwise

import pytest

import singleworld
from singleworld.core.problems import Problem
from tests.oracles import classes, paths
from tests.oracles.graphs import Study, seeds, some, subsets
from tests.oracles.linear import LinearModel


@dataclass
class Case:
    kind: str
    nodes: list
    edges: dict
    members: list  # DAGs, or MAGs
    models: list  # DAGs, with any hidden causes
    has_knowledge: bool = False

    def __post_init__(self):
        print(text := classes.text(self.kind, self.nodes, self.edges))
        self.graph = singleworld.read_graph(text)

    def in_members(self, path):
        """Check that a reported path has the graph's own edges, and give it as each member has it."""
        nodes = path["nodes"]
        assert len({*nodes}) == len(nodes)
        assert path["edges"] == [classes.both_ways(self.edges)[pair] for pair in pairwise(nodes)]
        for member in self.members:
            steps = [classes.both_ways(member)[pair] for pair in pairwise(nodes)]
            yield classes.as_graph(self.nodes, member), (nodes, steps)


def random_case(rng, kind):
    if kind == "pdag":
        nodes, edges = classes.random_pdag(rng, 6)
        while not 0 < [*edges.values()].count("--") < 7:
            nodes, edges = classes.random_pdag(rng, 6)
        members = [*classes.fillings(nodes, edges)]
        return Case(kind, nodes, edges, members, [classes.as_graph(nodes, it) for it in members])
    nodes, mag, source = classes.random_mag(rng)
    members = [mag] if kind == "mag" else classes.equivalent(nodes, mag, "@-@")
    edges = drawn = classes.summary(members, "@-@")
    if kind == "pag with knowledge":
        edges = {pair: mag[pair] if rng.random() < 0.4 else edge for pair, edge in drawn.items()}
        members = [it for it in members if all(it[pair] in classes.FILLINGS.get(e, [e]) for pair, e in edges.items())]
    models = [source, *(model for member in members for model in classes.with_hidden_causes(nodes, member))]
    return Case(kind[:4].strip(), nodes, edges, members, models, edges != drawn)


def random_effect(rng, case):
    counts = [1 + (len(case.nodes) > 4 and rng.random() < 0.25) for _ in range(2)]
    chosen = sorted(rng.sample(case.nodes, sum(counts)), key=case.nodes.index if rng.random() < 0.8 else None)
    return {*chosen[: counts[0]]}, {*chosen[counts[0] :]}


def ask(question, case, **fields):
    return singleworld.ask(case.graph, question, **{k: sorted(v) if type(v) is set else v for k, v in fields.items()})


def check_independence(rng, case):
    x, y = random_effect(rng, case)
    given = some(rng, {*case.nodes} - x - y)
    answer = ask("independence", case, x=x, y=y, given=given)
    assert {paths.separated(model, x, y, given) for model in case.models} == {answer["independent"]}
    assert singleworld.separated(case.graph, x, y, given) == answer["independent"]
    if not answer["independent"]:
        assert all(paths.is_open(graph, path, given) for graph, path in case.in_members(answer["path"]))


def check_reasons(case, answer, adjust, verdicts):
    assert answer["reasons"]
    for reason in answer["reasons"]:
        readings = [*case.in_members(reason["path"])]
        if reason["code"] == "not-amenable":
            assert {*reason["variables"]} == {*reason["path"]["nodes"][:2]}
            assert any(paths.is_causal(path) for _, path in readings)
            continue
        assert not any(verdicts)  # any other reason must hold whoever is right
        if reason["code"] == "open-path":
            assert all(paths.is_open(graph, path, adjust) and not paths.is_causal(path) for graph, path in readings)
        else:
            causal = [paths.is_causal(path) for _, path in readings]
            assert any(causal) if "if the open edges" in reason["message"] else all(causal)


def check_effect(rng, case):
    """It gives whether the effect was amenable."""
    treatments, outcomes = random_effect(rng, case)
    sets, effect = [*subsets({*case.nodes} - treatments - outcomes)], {"treatments": treatments, "outcomes": outcomes}
    print(effect)
    criteria = [paths.Criterion(Study(model, treatments, outcomes)) for model in case.models]
    admissible = [adjust for adjust in sets if all(it.admits(adjust) for it in criteria)]
    try:
        screened = ask("screening", case, **effect, sets=[*map(sorted, sets)])
    except Problem as problem:
        if case.has_knowledge and problem.code == "not-a-dag":
            return None
        raise
    assert screened["admissible"] == [adjust in admissible for adjust in sets]
    assert [*map(singleworld.Effect(case.graph, **effect).admissible, sets)] == screened["admissible"]
    is_amenable = "not-amenable" not in [it["code"] for it in screened["warnings"]]

    adjust = rng.choice(sets)
    answer = ask("admissibility", case, **effect, adjust=adjust)
    if adjust in admissible:
        affected = any(model.descendants(treatments) & adjust for model in case.models)
        assert answer["backdoor"] == (not affected) or (case.has_knowledge and not answer["backdoor"])
    else:
        check_reasons(case, answer, adjust, [it.admits(adjust) for it in criteria])
        assert {*answer["suggestion"]["adjust"]} in admissible if admissible else not answer["suggestion"]

    found = {
        kind: ask("adjustment-sets", case, **effect, kind=kind) for kind in ("all", "minimal", "min-cost", "optimal")
    }
    minimal = [adjust for adjust in admissible if not any(other < adjust for other in admissible)]
    assert sorted(found["all"]["sets"]) == sorted(map(sorted, admissible))
    assert sorted(found["minimal"]["sets"]) == sorted(map(sorted, minimal))
    assert [*map(len, found["min-cost"]["sets"])] == sorted(map(len, admissible))[:1]
    assert [{*it} in admissible for it in found["optimal"]["sets"]] == [True] * bool(admissible)
    if found["optimal"]["guaranteed"]:
        model = LinearModel(rng.choice(case.models), random.Random(0))
        least = model.variances(treatments, outcomes, {*found["optimal"]["sets"][0]})
        assert all((least <= model.variances(treatments, outcomes, it) * (1 + 1e-6)).all() for it in admissible)

    status = ask("identification", case, **effect)["status"]
    assert status == ("identified" if admissible else "unknown" if is_amenable else "not-identified")
    if not is_amenable:
        assert any(disagrees_with_a_member(it, criteria) for it in criteria)
    return is_amenable


def disagrees_with_a_member(criterion, criteria):
    """The first arrow of a causal path has a hidden cause beside it, or another member turns it round."""
    graph = criterion.study.graph
    first_arrows = graph.arrows - criterion.backdoor_graph.arrows
    against = graph.bidirected | {(head, tail) for other in criteria for tail, head in other.study.graph.arrows}
    return bool(first_arrows & against)


@pytest.mark.parametrize(("kind", "count"), [("pdag", 30), ("mag", 12), ("pag", 5), ("pag with knowledge", 6)])
def test_every_answer_is_that_of_all_members(kind, count):
    amenable = set()
    for rng in seeds(count):
        try:
            case = random_case(rng, kind)
        except Problem as problem:
            if kind == "pag with knowledge" and "background knowledge" in problem.detail:
                continue
            raise
        for _ in range(3):
            check_independence(rng, case)
            amenable.add(check_effect(rng, case))
    assert amenable >= {True, False}


def test_an_open_direction_is_named_with_the_way_to_settle_it():
    graph = "pdag { A -- M -> Y; A -> Y; L -> Y }"
    (reason,) = singleworld.admissibility(graph, treatments="A", outcomes="Y", adjust=[]).reasons
    assert (reason.code, reason.path.text) == ("not-amenable", "A -- M -> Y")
    assert "`A -> M` or `M -> A`" in reason.message
    assert singleworld.adjustment_sets(graph, treatments="A", outcomes="Y").reasons == [reason]


def test_a_path_through_a_parent_of_the_treatment_is_not_possibly_causal():
    assert singleworld.Effect("pdag { A -- B -- Y; Y -> A }", "A", "Y").warnings[0].code == "no-causal-path"
    assert len(singleworld.Effect("pdag { A -- B -- Y; Y -> A }", "A", "Y").warnings) == 1


def test_an_arrow_is_visible_through_a_chain_of_colliders():
    assert singleworld.Effect("mag { I -> C <-> A -> Y; C -> Y }", "A", "Y").admissible(["C"])
    assert not singleworld.Effect("mag { C <-> A -> Y; C -> Y }", "A", "Y").admissible(["C"])


def test_edges_past_the_first_ten_are_named_together():
    graph = "pdag {" + "; ".join(f"A{n} -- Y{n}" for n in range(12)) + "}"
    names = {key: [f"{letter}{n}" for n in range(12)] for key, letter in (("treatments", "A"), ("outcomes", "Y"))}
    reasons = singleworld.admissibility(graph, **names, adjust=[]).reasons
    assert (len(reasons), len({name for it in reasons for name in it.variables})) == (11, 24)


@pytest.mark.parametrize("held", ["X", "W"])
@pytest.mark.parametrize(
    ("graph", "shape"),
    [("pdag { {Q B} -> {X W}; X -- W }", "Q -> {} <- B"), ("pag { {Q B} @-> {X W}; X @-@ W }", "Q @-> {} <-@ B")],
)
def test_the_path_that_is_shown_is_open_in_every_member(graph, shape, held):
    path = shape.format(held)
    assert singleworld.independence(graph, x="Q", y="B", given=held).path.text == path
    assert [
        it.path.text for it in singleworld.admissibility(graph, treatments="Q", outcomes="B", adjust=held).reasons
    ] == [path]


def test_a_latent_variable_is_never_offered():
    graph = "pdag { K -- L; L -> A; Z -> A; L -> Y; A -> Y }"
    assert singleworld.adjustment_sets(graph, treatments="A", outcomes="Y").sets == [["L"]]
    assert singleworld.adjustment_sets(graph, treatments="A", outcomes="Y", latent="L").sets == []
    assert singleworld.identification(graph, treatments="A", outcomes="Y", latent="L").status == "unknown"


@pytest.mark.parametrize(("given", "status"), [("L", "identified"), ("M", "unknown")])
def test_a_condition_must_come_before_treatment_in_every_member(given, status):
    graph = "pdag { A -- M; A -> Y; L -> Y }"
    assert singleworld.identification(graph, treatments="A", outcomes="Y", given=given).status == status


@pytest.mark.parametrize(
    ("question", "fields", "named"),
    [
        ("admissibility", {"treatments": "A", "outcomes": "Y", "selected": "S"}, "Selection, here on `S`"),
        ("independence", {"x": "Y(a)", "y": "A"}, "`Y(a)`"),
        ("independence", {"x": "Y", "y": "S", "treatments": "A"}, "An intervention"),
        ("controls", {"treatments": "A", "outcomes": "Y"}, "`pag`"),
        ("screening", {"treatments": "A", "outcomes": "Y", "sets": [[]]}, "background knowledge"),
    ],
)
def test_what_is_not_proven_for_a_class_is_refused_by_name(question, fields, named):
    with pytest.raises(Problem) as refusal:
        singleworld.ask("pag { S @-> A -> Y }", question, **fields)
    assert refusal.value.code == "not-a-dag"
    assert named in refusal.value.detail


def test_a_direct_effect_is_refused():
    with pytest.raises(Problem, match="direct"):
        singleworld.Effect("pag { I @-> A; J @-> A; A -> Y }", "A", "Y", effect="direct")


def test_an_independence_is_drawn_with_the_marks_of_the_class():
    drawing = singleworld.independence("pag { A @-> C <-@ B }", x="A", y="B", given="C", format="svg").content
    assert "A @-&gt; C &lt;-@ B" in drawing


def test_an_open_edge_does_not_rule_out_the_sets_of_each_member():
    answer = singleworld.admissibility("pdag { A -- Y }", treatments="A", outcomes="Y", adjust=[])
    assert str(answer).endswith("is admissible in every graph that this one stands for.")


@pytest.mark.parametrize(
    ("question", "fields"),
    [("controls", {"adjust": []}), ("adjustment-sets", {"effect": "direct"}), ("adjustment-sets", {"selected": "L"})],
)
def test_what_needs_a_dag_gives_a_way_out_of_a_mag_too(question, fields):
    with pytest.raises(Problem, match="write the one that you believe as a `dag`") as caught:
        singleworld.ask("mag { L -> A -> Y }", question, treatments="A", outcomes="Y", **fields)
    assert caught.value.code == "not-a-dag"
