"""The rows that an estimate uses where cells are missing, and how its answer tells of them."""

from collections.abc import Sequence

import numpy as np

from singleworld.causal.missingness.standardising import Remedy
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.shapes import replace
from singleworld.data.dataset import Dataset, Variable
from singleworld.data.results import Handling, MissingValues, Weights
from singleworld.data.samples import Prevalence
from singleworld.data.stand_ins import Chance, StandIns, recorded
from singleworld.graph.nodes import Nodes
from singleworld.questions.framework.query import Query


def prevalence_of(query: Query, data: Dataset) -> Prevalence | None:
    if "prevalence" not in query.fields:
        return None
    (name,) = query["population_data"]
    if data.variables[name].levels != [0, 1]:
        raise invalid(f"`prevalence` is the share with {quoted(name)} = 1, so that column must hold both 0 and 1 only.")
    return Prevalence(name, query["prevalence"])


def require_some_gap(query: Query, data: Dataset, partial: Sequence[str]) -> None:
    """A file whose incomplete rows were taken out would pass for one that has none."""
    rows = recorded(data, [query.missing[name] for name in partial])
    if partial and rows.all():
        raise invalid(
            f"No cell of {listed(partial)} is empty, though the graph says that some are missing. If the incomplete "
            'rows were removed, send them too. If there were none, remove the mark or use `"missing": {}`.'
        )


def joint_name(query: Query, indicators: Nodes) -> str:
    """Of the column that is 1 where they all are."""
    return " & ".join(query.graph.named(indicators))


def stand_ins(query: Query, data: Dataset, remedy: Remedy) -> StandIns:
    """A row that gives only its covariates is as if censored, in a column named for its indicators."""
    named, variables = query.graph.named, {**data.variables}
    for it in remedy.chances:
        variables[joint_name(query, it.indicators)] = Variable(1.0 * recorded(data, named(it.indicators)))
    if remedy.predicted:
        (outcome,), seen = query["outcomes"], recorded(data, named(remedy.predicted))
        variables[joint_name(query, remedy.predicted)] = Variable(1.0 * ~seen)
        variables[outcome] = replace(variables[outcome], values=np.where(seen, variables[outcome].values, np.nan))
        data = replace(data, variables=variables).filled(query["treatments"])
    else:
        data = replace(data, variables=variables)
    chances = [Chance(joint_name(query, it.indicators), named(it.given), named(it.among)) for it in remedy.chances]
    return StandIns(data, named(remedy.kept), chances, prevalence_of(query, data) if remedy.sampled_on else None)


def missing_values(
    query: Query, data: Dataset, partial: Sequence[str], remedy: Remedy | None = None, weights: Weights | None = None
) -> MissingValues | None:
    """`remedy` is None for an exact evaluation."""
    if not partial:
        return None
    complete = int(data.counts @ recorded(data, [query.missing[name] for name in partial]))
    handling: Handling
    if remedy is None:
        handling, how = "formula", "Each term of the formula was taken from the rows that record its variables."
    elif weights:
        handling = "weighting"
        how = (
            f"Each was weighted by one over its chance of being complete, given {query.listed(remedy.variables)}. "
            f"They are then worth {weights.effective_rows:,.0f} rows, and the largest weight is "
            f"{weights.largest:.1f} times the mean."
        )
    elif remedy.predicted:
        rows = "all rows" if not remedy.kept else "all rows that record the covariates"
        handling, how = (
            "outcome-model",
            f"The outcome model was fitted to them, and its predictions averaged over {rows}.",
        )
    else:
        handling, how = "complete-rows", "Only they were used, which the graph shows to bring no bias."
    message = f"Missing values: {complete:,} of the {data.units:,} rows record {listed(partial)}. {how}"
    return MissingValues(handling, complete, weights, message)
