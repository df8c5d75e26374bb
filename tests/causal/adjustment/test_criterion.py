from collections import Counter

from singleworld import ask
from tests.oracles.graphs import random_study, seeds, some
from tests.oracles.models import effect_error
from tests.oracles.paths import Criterion, is_causal, is_open, witness


def admissibility(study, adjust):
    return ask(study.graph.document(), "admissibility", adjust=sorted(adjust), **study.fields())


def check_reason(study, criterion, adjust, reason):
    graph, variables = study.graph, set(reason["variables"])
    path = reason["path"] and witness(graph, reason["path"])
    if path:
        assert set(path[0]) & study.treatments == {path[0][0]} or reason["code"].startswith(("desc", "sel"))
        assert path[0][0] in study.treatments
    match reason["code"]:
        case "unmeasured":
            assert variables <= adjust & graph.latent
        case "treatment-or-outcome":
            assert variables <= adjust & (study.treatments | study.outcomes)
        case "mediator":
            assert variables <= adjust & criterion.causal_nodes & set(path[0])
            assert is_causal(path)
            assert path[0][-1] in study.outcomes
        case "descendant-of-mediator" | "descendant-of-outcome":
            assert {path[0][-1]} == variables <= adjust & criterion.forbidden - criterion.causal_nodes
            assert is_causal(path)
            assert bool(set(path[0]) & study.outcomes) == (reason["code"] == "descendant-of-outcome")
        case "selection" if not path:
            tie = witness(criterion.backdoor_graph, reason["selection_path"])
            assert (tie[0][0] in study.outcomes, tie[0][-1] in study.selected) == (True, True)
            causes = criterion.backdoor_graph.ancestors(study.outcomes | study.selected)
            assert is_open(graph, tie, adjust & study.population_data & causes)
        case "selection" if is_causal(path):
            assert variables <= study.selected & criterion.forbidden & set(path[0])
        case _:
            assert path in criterion.biasing
            assert is_open(graph, path, adjust | study.selected)


def check_suggestion(criterion, adjust, suggestion):
    admissible = criterion.admissible_sets()
    assert (suggestion is not None) == bool(admissible)
    if suggestion:
        nearest = set(suggestion["adjust"])
        assert nearest in admissible
        assert len(nearest & adjust) == max(len(other & adjust) for other in admissible)
        assert not any(nearest & adjust <= other < nearest for other in admissible)
        assert (set(suggestion["add"]), set(suggestion["remove"])) == (nearest - adjust, adjust - nearest)


def test_verdicts_reasons_and_suggestions_agree_with_every_path():
    seen = Counter()
    for rng in seeds(1200, quick=720):
        study = random_study(rng, largest=8, most_bidirected=4, density=(0.15, 0.5))
        criterion = Criterion(study)
        adjust = some(rng, study.covariates, 0.5) | some(rng, study.treatments | study.outcomes, 0.02)
        answer = admissibility(study, adjust)
        assert answer["admissible"] == criterion.admits(adjust) == (not answer["reasons"]) == bool(answer["formula"])
        assert answer["backdoor"] == (answer["admissible"] and not adjust & study.graph.descendants(study.treatments))
        for reason in answer["reasons"]:
            check_reason(study, criterion, adjust, reason)
        if not answer["admissible"]:
            check_suggestion(criterion, adjust, answer["suggestion"])
        seen.update([reason["code"] for reason in answer["reasons"]] or ["admissible"])
    assert len(seen) == 8
    assert min(seen.values()) >= 10


def test_suggestions_are_nearest_among_colliders_and_selection():
    for rng in seeds(600):
        study = random_study(rng, selection=0.7, smallest=7, largest=8, most_bidirected=9, density=(0.05, 0.25))
        adjust = some(rng, study.covariates, 0.7)
        answer = admissibility(study, adjust)
        if not answer["admissible"]:
            check_suggestion(Criterion(study), adjust, answer["suggestion"])


def test_formulas_equal_the_effect_in_exact_models():
    checked = 0
    for rng in seeds(2000, quick=1400):
        study = random_study(rng, largest=6, most_bidirected=2)
        answer = admissibility(study, some(rng, study.covariates))
        if answer["suggestion"]:
            answer = admissibility(study, answer["suggestion"]["adjust"])
        if answer["formula"]:
            assert effect_error(study, answer["formula"], rng) < 1e-9
            checked += 1
    assert checked > 700


def plain_adjustment(study, adjust):
    def terms(names):
        return [{"variable": name, "symbol": name} for name in sorted(names)]

    outcome = {"op": "prob", "of": terms(study.outcomes), "given": terms(study.treatments | adjust), "selected": False}
    weight = {"op": "prob", "of": terms(adjust), "given": [], "selected": False}
    roles = {"treatment": study.treatments, "outcome": study.outcomes}
    return {
        "tree": {"op": "sum", "over": terms(adjust), "term": {"op": "product", "terms": [outcome, weight]}},
        "free": [term | {"role": role} for role, names in roles.items() for term in terms(names)],
    }


def test_a_refused_set_is_biased_in_some_exact_model():
    for rng in seeds(500, quick=250):
        study = random_study(rng, selection=0, largest=5, most_bidirected=2)
        adjust = some(rng, study.covariates - study.graph.latent)
        if not admissibility(study, adjust)["admissible"]:
            assert any(effect_error(study, plain_adjustment(study, adjust), rng) > 1e-9 for _ in range(200))


def test_the_order_of_the_input_changes_nothing():
    for rng in seeds(200):
        study = random_study(rng)
        fields = study.fields() | {"adjust": sorted(some(rng, study.covariates))}
        document = study.graph.document()
        answer = ask(document, "admissibility", **fields)
        for items in (*document.values(), *fields.values()):
            if isinstance(items, list):
                rng.shuffle(items)
        assert ask(document, "admissibility", **fields) == answer
