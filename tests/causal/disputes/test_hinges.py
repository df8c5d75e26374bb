from singleworld.causal.adjustment.criterion import is_admissible
from singleworld.causal.disputes.hinges import largest_choices
from singleworld.core.budget import Budget
from singleworld.formats import read_graph
from singleworld.questions.framework.certainty import Verdict
from singleworld.questions.framework.effects import effect_of
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.requests import AdjustedRequest
from singleworld.questions.framework.weighing import edges_of, weigh
from tests.oracles.graphs import Study, random_graph, random_study, seeds, some
from tests.oracles.paths import Criterion
from tests.oracles.variants import dispute, reported, weighed


def edge_set(graph, choice):
    return frozenset((it.source, it.target, it.kind) for it in edges_of(graph, choice))


def admissible(query):
    assert all(parents < 1 << node for node, parents in enumerate(query.graph.dag.parents))
    return is_admissible(effect_of(query), query.nodes("adjust"))


def test_a_verdict_on_plain_dags_is_weighed_as_by_trying_every_variant():
    seen = set()
    for rng in seeds(150):
        study = random_study(rng, largest=6)
        disputed, adjust = dispute(rng, study.graph), some(rng, study.covariates, 0.3)
        verdicts = {
            edges: Criterion(Study(**vars(study) | {"graph": graph})).admits(adjust)
            for edges, graph in disputed.variants().items()
        }
        graph = read_graph(disputed.document())
        query = Query(graph, AdjustedRequest, study.fields() | {"adjust": sorted(adjust)})
        with Budget():
            found = weigh(query, admissible, graph.nodes(study.treatments | study.outcomes | study.selected | adjust))
        assert reported(Verdict(**found.fields).as_dict()) == weighed(verdicts)
        assert verdicts[edge_set(graph, found.shown)] == found.holds
        seen.add((found.certainty, graph.has_cycle))
    assert len(seen) == 6


def test_the_largest_choices_are_the_variants_that_no_other_holds():
    for rng in seeds(100):
        disputed = dispute(rng, random_graph(rng, largest=5), turned=0.8)
        variants, graph = disputed.variants(), read_graph(disputed.document())
        found = [edge_set(graph, it) for it in largest_choices(graph.variants, graph.variants.every)]
        largest = [edges for edges in variants if not any(edges < other for other in variants)]
        assert sorted(map(sorted, found)) == sorted(map(sorted, largest))
