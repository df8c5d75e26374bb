"""Random linear Gaussian models, for the asymptotic variance of a regression."""

import numpy as np


class LinearModel:
    def __init__(self, graph, rng):
        self._place = {node: place for place, node in enumerate(graph.nodes)}
        effects = np.zeros((len(graph.nodes),) * 2)
        noise = np.diag([rng.uniform(0.1, 2) for _ in graph.nodes])
        for tail, head in sorted(graph.arrows):
            effects[self._place[head], self._place[tail]] = rng.uniform(-2, 2)
        for pair in sorted(graph.bidirected):
            loading = np.zeros(len(graph.nodes))
            loading[[self._place[end] for end in pair]] = rng.uniform(-2, 2), rng.uniform(-2, 2)
            noise += np.outer(loading, loading)
        total = np.linalg.inv(np.eye(len(graph.nodes)) - effects)
        self._covariance = total @ noise @ total.T

    def _residual_variance(self, node, given):
        places = [self._place[name] for name in (node, *given)]
        return 1 / np.linalg.inv(self._covariance[np.ix_(places, places)])[0, 0]

    def variances(self, treatments, outcomes, adjust):
        """Of each treatment's coefficient, in the regression of each outcome."""
        return np.array(
            [
                self._residual_variance(y, treatments | adjust) / self._residual_variance(x, treatments - {x} | adjust)
                for x in sorted(treatments)
                for y in sorted(outcomes)
            ]
        )
