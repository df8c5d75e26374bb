from math import prod

import pytest

from singleworld import Problem, ask
from tests.oracles.graphs import Graph, random_graph, seeds, some
from tests.oracles.models import Evaluator, Model, settings
from tests.oracles.paths import is_open, separated, split, witness


def labelled(name, label):
    return f"{name}({','.join(sorted(label)).lower()})" if label else name


def minimal_label(graph, name, treatments):
    return {half.upper() for half in split(graph, treatments).ancestors({name}) if half.islower()}


def swig_of(graph, treatments, label=minimal_label):
    bare = split(graph, treatments)
    ids = {name: name if name.islower() else labelled(name, label(graph, name, treatments)) for name in bare.nodes}
    arrows, bidirected = ({(ids[a], ids[b]) for a, b in edges} for edges in (bare.arrows, bare.bidirected))
    return ids, Graph(list(ids.values()), arrows, bidirected)


LABELS = {
    "minimal": minimal_label,
    "descendants": lambda graph, name, treatments: (graph.ancestors({name}) - {name}) & treatments,
    "uniform": lambda graph, name, treatments: treatments,
}


@pytest.mark.parametrize("labels", LABELS)
def test_swigs_are_split_and_labelled_by_the_definition(labels):
    for rng in seeds(400):
        graph = random_graph(rng)
        treatments = some(rng, graph.nodes)
        _, expected = swig_of(graph, treatments, LABELS[labels])
        swig = ask(graph.document(), "swig", treatments=sorted(treatments), labels=labels)["swig"]
        assert sorted(node["id"] for node in swig["nodes"]) == sorted(expected.nodes)
        for node in swig["nodes"]:
            printed = labelled(node["variable"], node["under"])
            assert node["id"] == (printed if node["kind"] == "random" else printed.lower())
        edges = [(edge["kind"], edge["source"], edge["target"]) for edge in swig["edges"]]
        assert sorted(edge[1:] for edge in edges if edge[0] == "directed") == sorted(expected.arrows)
        assert sorted(sorted(e[1:]) for e in edges if e[0] == "bidirected") == sorted(map(sorted, expected.bidirected))


def observed_term(text):
    of, _, given = text[2:-1].partition(" | ")
    terms = [{"variable": item[0], "symbol": item[-1]} for item in [of, *filter(None, given.split(", "))]]
    return {"op": "prob", "of": terms[:1], "given": terms[1:], "selected": False}


def test_the_observed_factorization_is_the_joint_distribution_under_the_intervention():
    for rng in seeds(100):
        graph = random_graph(rng, largest=5, most_bidirected=0)
        setting = {name: rng.randrange(2) for name in sorted(some(rng, graph.nodes))}
        terms = ask(graph.document(), "swig", treatments=list(setting))["factorization"]["terms"]
        model = Model(graph, rng)
        evaluator, world = Evaluator(model), model.world(setting)
        for values in settings(graph.nodes):
            scope = {name: (name, value) for name, value in values.items()}
            scope |= {name.lower(): (name, value) for name, value in setting.items()}
            product = prod(evaluator.value(observed_term(term["observed"]), scope) for term in terms)
            assert product == pytest.approx(model.chance(model.units(world, values)), abs=1e-12)


def three_sides(rng, names):
    names = rng.sample(names, len(names))
    cut = 1 + (len(names) > 4 and rng.random() < 0.3)
    return names[:cut], names[cut : 2 * cut], sorted(some(rng, names[2 * cut :]))


def test_independence_agrees_with_every_path():
    for rng in seeds(3000, quick=1500):
        graph = random_graph(rng, largest=8, density=(0.15, 0.5))
        treatments = some(rng, graph.nodes, 0.25)
        ids, swig = swig_of(graph, treatments)
        sides = three_sides(rng, list(ids))
        x, y, given = ([ids[name] for name in side] for side in sides)
        written = (x, y, given) if rng.random() < 0.5 else sides
        fields = dict(zip(("x", "y", "given"), written, strict=True))
        answer = ask(graph.document(), "independence", treatments=sorted(treatments), **fields)
        fixed = {name.lower() for name in treatments}
        assert answer["independent"] == separated(swig, x, y, given, fixed) == (answer["path"] is None)
        if answer["path"]:
            path = witness(swig, answer["path"])
            assert (path[0][0] in x, path[0][-1] in y, is_open(swig, path, given, fixed)) == (True, True, True)


def test_an_independence_between_potential_outcomes_holds_in_exact_models():
    independent = refused = 0
    for rng in seeds(1500, quick=750):
        graph = random_graph(rng, largest=5, most_bidirected=2)
        names = rng.sample(graph.nodes, 3)
        labels = [{name: int(rng.random() < 0.8) for name in sorted(some(rng, graph.nodes, 0.3))} for _ in names]
        x, y, given = (
            f"{name}({','.join(f'{key}={value}' for key, value in label.items())})" if label else name
            for name, label in zip(names, labels, strict=True)
        )
        own = [
            {key: label[key] for key in minimal_label(graph, name, set(label))}
            for name, label in zip(names, labels, strict=True)
        ]
        every_world = (
            {key: value - 1 for key, value in zip(graph.nodes, digits, strict=True) if value}
            for digits in ([number // 3**place % 3 for place in range(len(graph.nodes))] for number in range(3**5))
        )
        try:
            answer = ask(graph.document(), "independence", x=x, y=y, given=given)
        except Problem as problem:
            code = problem.code
        else:
            code = None
        if code:
            assert code == "cross-world"
            refused += 1
            assert refused > 40 or not any(
                own == [{key: world[key] for key in minimal_label(graph, name, set(world))} for name in names]
                for world in every_world
            )
        elif answer["independent"]:
            model = Model(graph, rng)
            a, b, c = (model.world(label)[name] == 1 for name, label in zip(names, labels, strict=True))
            assert model.chance(a, b & c) == pytest.approx(model.chance(a, c), abs=1e-9)
            independent += 1
    assert min(independent, refused) > 100
