"""Random linear Gaussian models, for the bias and the asymptotic variance of a regression."""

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
        self._effects = effects
        total = np.linalg.inv(np.eye(len(graph.nodes)) - effects)
        self._covariance = total @ noise @ total.T

    def _residual_variance(self, node, given):
        places = [self._place[name] for name in (node, *given)]
        return 1 / np.linalg.inv(self._covariance[np.ix_(places, places)])[0, 0]

    def _slopes(self, node, given):
        places = [self._place[name] for name in given]
        slopes = np.linalg.solve(self._covariance[np.ix_(places, places)], self._covariance[places, self._place[node]])
        return dict(zip(given, slopes, strict=True))

    def biases(self, treatments, outcomes, adjust):
        """Of each treatment's coefficient, in the regression of each outcome."""
        effects = self._effects.copy()
        effects[[self._place[x] for x in treatments]] = 0
        truth = np.linalg.inv(np.eye(len(effects)) - effects)
        slopes = {y: self._slopes(y, treatments | adjust) for y in outcomes}
        return np.array(
            [slopes[y][x] - truth[self._place[y], self._place[x]] for x in sorted(treatments) for y in sorted(outcomes)]
        )

    def direct_biases(self, treatments, outcome, adjust):
        """How far each treatment's coefficient in the regression is from that in the outcome's own equation."""
        slopes, own = self._slopes(outcome, treatments | adjust), self._effects[self._place[outcome]]
        return np.array([slopes[x] - own[self._place[x]] for x in sorted(treatments)])

    def selection_biases(self, treatments, outcomes, adjust, selected, known):
        """How far each standardised mean moves with each selected variable. Population data weight `known`."""
        within = {z: self._slopes(z, adjust & known | selected) for z in adjust - known}
        slopes = [self._slopes(y, treatments | adjust | selected) for y in sorted(outcomes)]
        return np.array([it[s] + sum(it[z] * within[z][s] for z in within) for it in slopes for s in sorted(selected)])

    def variances(self, treatments, outcomes, adjust):
        """Of each treatment's coefficient, in the regression of each outcome."""
        return np.array(
            [
                self._residual_variance(y, treatments | adjust) / self._residual_variance(x, treatments - {x} | adjust)
                for x in sorted(treatments)
                for y in sorted(outcomes)
            ]
        )
