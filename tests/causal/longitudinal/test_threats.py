from collections import Counter
from copy import copy
from functools import partial
from itertools import combinations, permutations

from singleworld import ask
from singleworld.core.problems import Problem, attempt
from tests.causal.longitudinal.test_sequential import Course
from tests.oracles.graphs import Graph, seeds
from tests.oracles.paths import is_open, witness
from tests.oracles.trials import RandomTrial


def each_added(graph):
    """Every absent edge that closes no cycle, with the graph that has it."""
    arrows = [
        ((a, b, "directed"), graph.arrows | {(a, b)}, graph.bidirected)
        for a, b in permutations(graph.nodes, 2)
        if a not in graph.descendants([b]) and (a, b) not in graph.arrows
    ]
    pairs = [
        ((*it, "bidirected"), graph.arrows, {*graph.bidirected, it}) for it in combinations(sorted(graph.nodes), 2)
    ]
    for edge, directed, bidirected in arrows + pairs:
        larger = Graph(graph.nodes, directed, bidirected)
        larger.latent = graph.latent
        yield edge, larger


def course_on(course, graph):
    changed = copy(course)
    changed.graph, changed.future = graph, [graph.descendants(course.order[t:]) for t in range(len(course.order))]
    changed.swig = Graph(graph.nodes, {it for it in graph.arrows if it[0] not in course.order}, graph.bidirected)
    return changed


def test_the_threats_to_a_sequential_verdict_are_the_edges_that_overturn_it():
    seen = Counter()
    for rng in seeds(150, quick=75):
        course, regime = Course(rng, smallest=5, largest=7, density=(0.05, 0.3)), rng.choice(["static", "dynamic"])
        course = course.with_rules(rng) if regime == "static" and rng.random() < 0.5 else course
        fields = {"treatments": course.order, "outcomes": sorted(course.study.outcomes), "plan": course.reads}
        answer = ask(course.graph.document(), "fragility", regime=regime, **fields)
        assert answer["covariates"] == course.ask(regime)["covariates"]
        if not answer["admissible"]:
            continue
        changed = {edge: course_on(course, graph) for edge, graph in each_added(course.graph)}
        threats = {(it["source"], it["target"], it["kind"]): it for it in answer["threats"]}
        assert threats.keys() == {edge for edge, it in changed.items() if not it.works(regime, answer["covariates"])}
        for edge, threat in threats.items():
            witness(changed[edge].graph, threat["path"])
            assert not threat["repair"] or changed[edge].works(regime, threat["covariates"])
            seen[threat["code"], bool(threat["repair"])] += 1
    assert {code for code, _ in seen} == {"open-path", "out-of-order", "descendant-of-treatment"}
    assert seen["open-path", True] > 20


def time_of(name):
    return int(name.partition("_")[2] or -1)


def kind_of(source, target, kind):
    """The two series, and the lag."""
    lag = time_of(target) - time_of(source) if "_" in source and "_" in target else 0
    return source[0], target[0], kind, lag


def test_the_threats_to_a_trial_are_the_edges_that_overturn_it():
    seen = Counter()
    for rng in seeds(45):
        trial = RandomTrial(rng, density=0.2, hidden=0.15)
        answer = ask(trial.document(), "fragility", limit=999, **trial.fields())
        if not answer["admissible"]:
            continue
        blocks, overturning = answer["covariates"], {}
        for (a, b, kind), graph in each_added(trial.graph):
            changed = copy(trial)
            changed.graph = graph
            if kind == "bidirected" or trial.nodes.index(a) < trial.nodes.index(b):
                holds = changed.works(blocks)
            elif time_of(a) == time_of(b):  # the order may change, which the oracle takes as given
                again = attempt(partial(ask, changed.document(), "target-trial", covariates=blocks, **trial.fields()))
                holds = not isinstance(again, Problem) and again["ignorable"]
                seen["reordered", holds] += 1
            else:
                continue
            if not holds:
                overturning[a, b, kind] = changed
        found = set()
        for threat in answer["threats"]:
            edge = threat["source"], threat["target"], threat["kind"]
            found |= {(*kind_of(*edge)[:3], lag) for lag in threat.get("lags", [0])}
            changed = overturning[edge]
            if threat["code"] == "open-path" and (edge[2] == "bidirected" or edge[0] in trial.before(edge[1])):
                history = dict(changed.histories(blocks))[threat["path"]["nodes"][0]]
                assert is_open(changed.swig(), witness(changed.swig(), threat["path"]), history)
                assert not threat["repair"] or changed.works(threat["covariates"])
            seen[threat["code"]] += 1
        assert found == {kind_of(*edge) for edge in overturning}
    assert len(seen) == 5


def test_an_arrow_from_a_covariate_does_not_reorder_the_treatments():
    study = "for t in 0..1; {A[t] B[t]} -> Y[t]; A[t] [exposure]; B[t] [exposure]; Y[t] [outcome]"
    for arrow in ("L -> A[t]", "L -> B[t]"):
        assert ask(f"{study}; {arrow}", "target-trial")["order"] == ["A_0", "B_0", "A_1", "B_1"]
