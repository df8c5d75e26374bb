from collections import Counter

import pytest

from singleworld import ask
from singleworld.core.problems import Problem
from tests.oracles.graphs import random_study, seeds, some, subsets
from tests.oracles.models import Model, settings
from tests.oracles.paths import Criterion, separated, split, witness

CONDITIONAL = "W -> Z -> A -> M -> Y; W -> Y; A <-> Y"


def instruments(graph, **fields):
    return ask(graph, "instruments", **{"treatments": "A", "outcomes": "Y"} | fields)


def pairs(answer):
    return [(item["variable"], item["given"]) for item in answer["instruments"]]


def studies(count, quick=None):
    for rng in seeds(count, quick):
        study = random_study(rng, selection=0, smallest=5, largest=8, most_bidirected=4, density=(0.15, 0.4))
        study.treatments = {min(study.treatments)}
        roles = {"treatments": sorted(study.treatments), "outcomes": sorted(study.outcomes)}
        yield rng, study, roles, study.covariates - study.graph.latent - study.graph.descendants(study.treatments)


def is_instrument(study, cut_graph, variable, given):
    relevant = not separated(study.graph, {variable}, study.treatments, given)
    return relevant and separated(cut_graph, {variable}, study.outcomes, given)


def test_the_search_lists_exactly_the_ancestral_instruments_and_one_if_any_exists():
    seen = Counter()
    for _, study, roles, usable in studies(800, quick=400):
        cut_graph, swig = Criterion(study).backdoor_graph, split(study.graph, study.treatments)
        works = {z: [w for w in subsets(usable - {z}) if is_instrument(study, cut_graph, z, w)] for z in usable}
        ancestral = [z for z in usable if any(w <= cut_graph.ancestors(study.outcomes | {z}) for w in works[z])]
        found = pairs(instruments(study.graph.document(), **roles))
        assert sorted(variable for variable, _ in found) == sorted(ancestral)
        assert bool(found) == any(works.values())
        assert found == sorted(found, key=lambda pair: bool(pair[1]))
        for variable, given in found:
            assert [w for w in works[variable] if w <= set(given)] == [set(given)]
            assert bool(given) == (set() not in works[variable])
            assert separated(swig, {variable}, study.outcomes, given, fixed={it.lower() for it in study.treatments})
        seen.update(["conditional" if given else "plain" for _, given in found] or ["none"])
        seen["not ancestral"] += sum(map(bool, works.values())) - len(found)
    assert len(seen) == 4
    assert min(seen.values()) >= 10


def test_a_given_set_lists_exactly_its_instruments():
    listed = 0
    for rng, study, roles, usable in studies(1000):
        cut_graph = Criterion(study).backdoor_graph
        given = some(rng, usable) | some(rng, study.graph.nodes, 0.03)
        expected = [z for z in sorted(usable - given) if given <= usable and is_instrument(study, cut_graph, z, given)]
        answer = instruments(study.graph.document(), given=sorted(given), **roles)
        assert sorted(pairs(answer)) == [(variable, sorted(given)) for variable in expected]
        listed += len(expected)
    assert listed > 100


def test_an_omitted_set_is_not_an_empty_one():
    searched, plain = instruments(CONDITIONAL), instruments(CONDITIONAL, given=[])
    assert (pairs(searched), pairs(plain)) == ([("Z", ["W"])], [])
    assert (bool(searched["assumptions"]), plain["assumptions"]) == (True, [])
    assert instruments(CONDITIONAL, **searched["query"]) == searched
    assert "Omit `given`" in plain["summary"]


def test_a_set_that_the_search_skips_can_be_tried():
    graph = "Z -> C <-> A -> Y; A <-> Y"
    assert pairs(instruments(graph)) == [("C", [])]
    assert "only ancestors" in instruments(graph)["summary"]
    assert pairs(instruments(graph, given="C")) == [("Z", ["C"])]


def test_a_descendant_of_the_treatment_is_not_used():
    assert instruments("Z <- A -> Y")["summary"].startswith("No instrument exists")
    assert "Take `M` out of `given`" in instruments(CONDITIONAL, given=["M", "W"])["summary"]


def test_several_treatments_are_refused():
    with pytest.raises(Problem, match="each alone"):
        instruments(CONDITIONAL, treatments=["A", "M"])


def selected_studies(count, quick=None, **sizes):
    for rng in seeds(count, quick):
        study = random_study(rng, selection=1, several=0, smallest=5, density=(0.15, 0.4), **sizes)
        yield rng, study, study.covariates - study.graph.latent - study.graph.descendants(study.treatments)


def survives(study, criterion, variable, given):
    if study.selected & criterion.forbidden or (study.target == "population" and not criterion.weights(given)):
        return False
    return is_instrument(study, criterion.backdoor_graph, variable, given | study.selected)


def test_under_selection_instruments_and_reasons_agree_with_every_path():
    seen = Counter()
    for rng, study, usable in selected_studies(700, quick=350, largest=8, most_bidirected=4):
        criterion, graph, given = Criterion(study), study.graph.document(), some(rng, usable)
        expected = [z for z in sorted(usable - given) if survives(study, criterion, z, given)]
        assert sorted(dict(pairs(instruments(graph, given=sorted(given), **study.fields())))) == expected
        answer = instruments(graph, **study.fields())
        assert all(survives(study, criterion, variable, set(needs)) for variable, needs in pairs(answer))
        if study.target == "selected" or criterion.weights(set()):
            exists = any(survives(study, criterion, z, w) for z in usable for w in subsets(usable - {z}))
            assert bool(pairs(answer)) == exists
        for reason in answer["reasons"]:
            path = witness(study.graph, reason["path"] or reason["selection_path"])
            seen["tie" if not reason["path"] else "below" if path[0][0] in study.treatments else "opened"] += 1
        seen[study.target] += bool(pairs(answer))
    assert len(seen) == 5
    assert min(seen.values()) >= 5


def test_under_selection_an_instrument_is_independent_of_the_potential_outcome_and_bounds_hold():
    bounded = Counter()
    for rng, study, _ in selected_studies(80, largest=5, most_bidirected=1):
        (treatment,), (outcome,) = study.treatments, study.outcomes
        study.population_data = set()
        if study.graph.nodes.index(treatment) > study.graph.nodes.index(outcome):
            continue
        study.graph.arrows |= {(treatment, outcome), *(("U", it) for it in some(rng, study.selected) | {treatment})}
        study.graph.bidirected.add((treatment, outcome))
        study.graph.nodes.insert(0, "U")
        if not (found := pairs(instruments(study.graph.document(), **study.fields()))):
            continue
        model = Model(study.graph, rng)
        sample = model.units(model.factual, dict.fromkeys(study.selected, 1))
        events = [model.units(model.world({treatment: value}), {outcome: 1}) for value in (1, 0)]
        for variable, given in found:
            for stratum in settings(given):
                arms = [sample & model.units(model.factual, stratum | {variable: value}) for value in (0, 1)]
                assert all(model.chance(it, arms[0]) == pytest.approx(model.chance(it, arms[1])) for it in events)
        whose = sample if study.target == "selected" else True
        truth = model.chance(events[0], whose) - model.chance(events[1], whose)
        assert truth == pytest.approx(model.chance(events[0], sample) - model.chance(events[1], sample))
        names = sorted(study.graph.measured - study.selected)
        cells = [(cell, model.chance(model.units(model.factual, cell), sample)) for cell in settings(names)]
        rows = [",".join(map(str, [*cell.values(), round(1e8 * share)])) for cell, share in cells]
        data = "\n".join([",".join([*names, "people"]), *rows])
        answer = ask(study.graph.document(), "estimate", data=data, counts="people", **study.fields())
        if answer["bounds"]:
            assert answer["bounds"][0] - 1e-6 <= truth <= answer["bounds"][1] + 1e-6
            bounded[study.target] += bool(answer["instrument"])
    assert min(bounded["population"], bounded["selected"]) >= 3


def test_a_harmless_selection_costs_nothing_and_a_harmful_one_shows_its_path():
    graph = "S [selected]; Z -> A -> Y; A <-> Y"
    harmless, harmful = instruments(f"{graph}; Z -> S"), instruments(f"{graph}; A -> S")
    assert (pairs(harmless), harmless["reasons"]) == ([("Z", [])], [])
    assert (pairs(harmful), harmful["reasons"][0]["path"]["text"]) == ([], "Z -> A <-> Y")


def test_a_cause_of_selection_and_outcome_limits_whose_effect_it_is():
    graph = "S [selected]; Z -> A -> Y; A <-> Y; Age -> {S Y}"
    assert pairs(instruments(graph)) == []
    assert instruments(graph)["reasons"][0]["selection_path"]["text"] == "Y <- Age -> S"
    assert pairs(instruments(graph, target="selected")) == [("Z", [])]
    assert pairs(instruments(graph, population_data="Age")) == [("Z", ["Age"])]


def test_large_graphs_are_answered():
    chain = [[f"V{i}", f"V{i + 1}"] for i in range(9_990)] + [["V9990", "A"], ["A", "Y"]]
    many, none = instruments({"edges": chain}), instruments({"edges": [*chain, ["V9990", "Y"]]})
    assert (len(many["instruments"]), many["complete"]) == (100, False)
    assert "cut short" in many["summary"]
    assert (none["instruments"], none["complete"]) == ([], True)
