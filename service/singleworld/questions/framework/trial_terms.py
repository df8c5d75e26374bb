"""A user's terms for the regressions of a trial, written once for every visit: `spline(LDL[t]) + LDL[t-1] + Age`."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from singleworld.core.budget import check_time
from singleworld.core.problems import invalid, listed
from singleworld.data.dataset import Variable
from singleworld.data.protocol import Model
from singleworld.data.stage_terms import by_series
from singleworld.data.terms import MOST_COLUMNS, Factor, Term, parse_terms, variables_in
from singleworld.graph.nodes import Nodes
from singleworld.questions.framework.query import Query


class _AnyName(dict[str, Variable]):
    """The graph judges the names, at each time."""

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> Variable:
        return Variable(np.array([1.0, 2.0]))


class StatedTerms:
    """Those of one field, which may be absent."""

    def __init__(self, query: Query, key: str) -> None:
        self._query, self._where, text = query, f"`{key}`", query.fields.get(key)
        self._terms = parse_terms(text, _AnyName(), self._where) if text else None
        self._unused, self._is_applied = variables_in(self._terms or []), False

    def model(self, needed: Nodes, known: Nodes, time: int | None) -> Model:
        """A term is left out where its variable is not `known`, as `LDL[t-1]` is not at the first visit."""
        graph = self._query.graph
        if self._terms is None:
            return Model(graph.named(needed))
        names, terms = {*graph.named(known)}, list[Term]()
        for term in self._terms:
            for factors in product(*(self._members(it, names, time) for it in term)):
                check_time()
                terms.append(factors)
                if len(terms) > MOST_COLUMNS:
                    raise invalid(f"{self._where} stands for more than {MOST_COLUMNS} terms at one visit. Use fewer.")
        used, treatments = variables_in(terms), self._query["treatments"]
        latest = [members[-1] for members in by_series(graph.named(needed)).values() if members[-1] not in used]
        if dropped := [name for name in latest if name not in treatments]:
            raise invalid(
                f"{self._where} leaves out {listed(dropped)}, which the graph needs"
                f"{'' if time is None else f' at time {time}'}. Add a term for it."
            )
        terms += [(Factor(name, "categories"),) for name in latest]
        self._is_applied = True
        return Model(sorted(variables_in(terms)), [*dict.fromkeys(terms)], self._where)

    def require_used(self) -> None:
        if self._terms is not None and not self._is_applied:
            raise invalid(f"The trial has no model for {self._where} to describe. Remove it.")
        if self._unused:
            raise invalid(
                f"{self._where} uses {listed(sorted(self._unused))}, which is in the history of none of its models. "
                "Remove it or, if it is measured in time, list it with the others in `covariates`."
            )

    def _members(self, factor: Factor, known: set[str], time: int | None) -> Iterator[Factor]:
        graph, name = self._query.graph, factor.variable
        if name in graph.series and name not in graph.numbers and time is not None:
            name = f"{name}[t]"  # as in long data
        for member in graph.meant(name, self._where, time):
            if member in known:
                self._unused.discard(factor.variable)
                yield factor._replace(variable=member)
