from collections import Counter
from math import prod

import pytest

from singleworld import ask
from tests.oracles.graphs import Graph, seeds
from tests.oracles.models import Evaluator, settings
from tests.oracles.paths import is_open, separated, witness
from tests.oracles.trials import RandomTrial, TrialModel


def asked(trial, **fields):
    return ask(trial.document(), "target-trial", **trial.fields(), **fields)


def holds_reads(trial, blocks):
    return all({*trial.reads.get(node, ())} <= history | {node} for node, history in trial.histories(blocks))


def test_the_search_finds_blocks_exactly_when_some_work():
    seen = Counter()
    for rng in seeds(250, quick=125):
        trial = RandomTrial(rng)
        answer = asked(trial)
        assert answer["order"] == trial.order
        assert answer["ignorable"] == any(map(trial.works, trial.all_blocks()))
        if answer["ignorable"]:
            assert trial.works(answer["covariates"])
            assert asked(trial, covariates=answer["covariates"])["ignorable"]
        seen[answer["ignorable"], trial.effect, bool(trial.reads)] += 1
    assert len(seen) == 8


def test_given_blocks_are_judged_by_the_definition_and_a_no_has_an_open_path():
    seen = Counter()
    for rng in seeds(400, quick=200):
        trial = RandomTrial(rng)
        blocks = rng.choice([it for it in trial.all_blocks() if holds_reads(trial, it)])
        answer = asked(trial, covariates=blocks)
        assert answer["ignorable"] == trial.works(blocks) == bool(answer["formula"]) == (not answer["repair"])
        for step, (node, history) in zip(answer["steps"], trial.histories(blocks), strict=True):
            if step["path"]:
                path = witness(trial.swig(), step["path"])
                assert path[0][0] == node
                assert is_open(trial.swig(), path, history)
        seen[answer["ignorable"]] += 1
    assert min(seen[True], seen[False]) > 80


def test_a_repair_works_and_has_nothing_to_spare():
    def works_once_measured(trial, names, pairs):
        document = trial.document()
        for node in document["nodes"]:
            node["latent"] = node["id"] in trial.graph.latent and node.get("series", node["id"]) not in names
        document["edges"] = [it for it in document["edges"] if isinstance(it, list) or not pairs]
        return ask(document, "target-trial", **trial.fields())["ignorable"]

    seen = Counter()
    for rng in seeds(300, quick=150):
        trial = RandomTrial(rng, hidden=0.4)
        if repair := asked(trial)["repair"]:
            names, pairs = repair["measure"], repair["common_causes"]
            assert works_once_measured(trial, names, pairs)
            assert not any(works_once_measured(trial, {*names} - {name}, pairs) for name in names)
            assert not pairs or not works_once_measured(trial, names, [])
            seen[len(names), len(pairs)] += 1
    assert seen.keys() >= {(1, 0), (2, 0), (0, 1), (1, 1)}


def risks(formula, evaluator):
    free = {term["symbol"]: term for term in formula["free"]}
    for doses in settings(symbol for symbol, term in free.items() if "value" not in term):
        scope = {symbol: (term["variable"], term.get("value", doses.get(symbol))) for symbol, term in free.items()}
        yield dict(scope[symbol] for symbol in doses), evaluator.value(formula["tree"], scope)


def test_the_formula_is_the_risk_in_exact_models_with_absorbing_events():
    seen = Counter()
    for rng in seeds(250):
        trial = RandomTrial(rng)
        blocks = rng.choice(
            [None, *(it for it in trial.all_blocks() if holds_reads(trial, it))][:: rng.choice([1, 999])]
        )
        if formula := asked(trial, covariates=blocks)["formula"]:
            model = TrialModel(trial, rng)
            for doses, risk in risks(formula, Evaluator(model, rules=model.rules)):
                assert risk == pytest.approx(model.risk(doses), abs=1e-9)
            seen[trial.effect, any(node in reads for node, reads in trial.reads.items())] += 1
    assert len(seen) == 4
    assert seen.total() > 80


def test_a_weighting_model_loses_nothing_of_the_history():
    checked = 0
    for rng in seeds(300):
        trial = RandomTrial(rng, density=0.25, hidden=0.1)
        answer = asked(trial)
        histories = trial.histories(answer["covariates"] or [])
        for model, (node, history) in zip(answer["weights"] or [], histories, strict=False):
            at_risk = history & {*trial.events, *trial.prevented}
            assert {*model["given"]} <= history - at_risk
            given = at_risk | {*model["given"]}
            assert separated(trial.full_graph(), {node}, history - given, given)
            checked += given != history
    assert checked > 100


class Unfolder:
    """Reads a folded formula as a paper's reader would, for series that all run from 0."""

    def __init__(self, model, folded):
        self.model, self.folded, self.joint = model, folded, model.observed()

    def names(self, term, clock):
        stem, prime = term["symbol"].rstrip("'").upper(), "'" * term["symbol"].endswith("'")
        if term["time"] is None:
            return [stem]
        end = self.time(term["time"], clock)
        times = range(end + 1) if term["history"] else [end] * (end >= 0)
        return [f"{stem}_{time}{prime}" for time in times]

    @staticmethod
    def time(text, clock):
        return int(text) if text.isdigit() else clock[text[0]] + int(text[1:] or 0)

    def chance(self, factor, values, clock):
        of, given = (
            {
                name.rstrip("'"): values[name] if term["value"] is None else term["value"]
                for term in factor[side]
                for name in self.names(term, clock)
            }
            for side in ("of", "given")
        )
        if factor["planned"]:
            ((node, value),) = of.items()
            return abs(1 - value - self.model.rules[node](given))
        mass = lambda event: self.joint[tuple(event.get(it, slice(None)) for it in self.model.graph.nodes)].sum()  # noqa: E731
        return mass(given | of) / mass(given)

    def risk(self, doses):
        first, last = self.folded["event_times"] or (0, 0)
        total = 0
        for k in range(first, last + 1):
            factors = [(factor, {"k": k}) for factor in self.folded["factors"]]
            for it in self.folded["products"]:
                times = range(int(it["first"]), self.time(it["last"], {"k": k}) + 1)
                factors += [(factor, {"k": k, "t": t}) for t in times for factor in it["factors"]]
            for values in settings(name for term in self.folded["over"] for name in self.names(term, {"k": k})):
                total += prod(self.chance(factor, doses | values, clock) for factor, clock in factors)
        return total


@pytest.mark.parametrize(
    ("kinds", "effect", "reads"),
    [
        ("LAY", "total", None),
        ("LACY", "total", None),
        ("LADY", "total", None),
        ("LADY", "direct", None),
        ("LAY", "total", lambda t: [f"L_{t}", f"A_{t - 1}"][: 1 + (t > 0)]),
        ("LAY", "total", lambda t: [f"A_{t}"]),
    ],
)
def test_the_folded_formula_is_the_risk_too(kinds, effect, reads):
    rng = next(seeds(1))
    trial = RandomTrial(rng, visits=3, kinds=kinds, density=1, hidden=0)
    trial.set_design(effect, "sustained")
    trial.reads = {f"A_{time}": reads(time) for time in range(3)} if reads else {}
    model, doses = TrialModel(trial, rng), {"A_0": 1, "A_1": 0, "A_2": 1}
    folded = asked(trial, covariates=["V", "L"])["formula"]["folded"]
    assert Unfolder(model, folded).risk({} if reads else doses) == pytest.approx(model.risk(doses), abs=1e-9)


def test_an_outcome_at_the_end_is_the_chance_of_having_it_without_the_competing_event():
    rng = next(seeds(1))
    trial = RandomTrial(rng, visits=3, kinds="LAD", density=1, hidden=0)
    arrows = {(cause, "Y") for cause in trial.of("VLA")}
    trial.nodes = [*trial.nodes, "Y"]
    trial.graph = Graph(trial.nodes, trial.graph.arrows | arrows, set(), trial.graph.latent)
    trial.set_design("total", "sustained")
    trial.reads = {}
    model, formula = TrialModel(trial, rng), asked(trial, covariates=["V", "L"])["formula"]
    for doses, risk in risks(formula, Evaluator(model)):
        assert risk == pytest.approx(model.risk(doses), abs=1e-9)
        assert Unfolder(model, formula["folded"]).risk(doses) == pytest.approx(risk, abs=1e-9)
