"""In whom each variable is recorded when censoring and events end follow-up, and the data as a row a person."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from singleworld.causal.longitudinal.trials import BackInTime, Roles, in_sequence
from singleworld.core.lazy import lazy
from singleworld.core.problems import invalid, quoted
from singleworld.core.shapes import replace
from singleworld.graph.nodes import NOTHING, Node, Nodes, has, members, only, unite
from singleworld.graph.variants import Choice
from singleworld.questions.framework.data_fields import dataset_of, source_of
from singleworld.questions.framework.query import Query
from singleworld.questions.framework.rivals import blaming, carried, rivals_of
from singleworld.questions.framework.trials import require_same_order

if TYPE_CHECKING:
    from singleworld.data.dataset import Dataset
    from singleworld.data.sources import Source


class Recording:
    """The order is that of a target trial. A variable is recorded where every ending before it is 0."""

    def __init__(self, query: Query) -> None:
        query.require_measured("censoring", "competing")
        query.require_disjoint("censoring", "competing", "selected")
        self._query, self._graph = query, query.graph
        self._measured = query.graph.nodes(query.graph.names) & ~(query.latent | query.nodes("selected"))
        self.marked = query.nodes("censoring") | query.nodes("competing")
        self.endings = self.marked | self._outcome_events()

    @lazy
    def endings_before(self) -> dict[Node, Nodes]:
        """For each node, in order. Empty if nothing ends follow-up."""
        if not self.endings:
            return {}
        query = self._query
        if not query.graph.disputes:
            return self._endings_before(query)
        return blaming(query, query.graph.variants.every, self._in_any)

    def endings_of(self, one: Node, other: Node) -> Nodes:
        """Both are recorded where these are 0."""
        return self.endings_before.get(one, NOTHING) | self.endings_before.get(other, NOTHING)

    def _in_any(self, query: Query, among: Choice) -> dict[Node, Nodes]:
        """A variable is taken as recorded only where it is in every variant. All must order the endings alike."""
        tables = [self._endings_before(it) for it in (query.in_variant(NOTHING), *rivals_of(query, among))]
        orders = [[self._graph.names[node] for node in table if has(self.endings, node)] for table in tables]
        for order in orders[1:]:
            require_same_order(orders[0], order)
        before = {node: unite(table[node] for table in tables) for node in tables[-1]}
        return dict(sorted(before.items(), key=lambda it: (it[1].bit_count(), has(self.endings, it[0]))))

    def _endings_before(self, variant: Query) -> dict[Node, Nodes]:
        """In one DAG, though in the numbering of the whole graph."""
        graph = variant.graph
        outcomes = variant.nodes("outcomes") | carried(self.endings & ~self.marked, self._graph, graph)
        roles = Roles(variant.nodes("treatments"), variant.nodes("censoring"), variant.nodes("competing"), outcomes)
        try:
            _, sequence = in_sequence(graph.dag, graph.names, [*map(graph.time_of, graph.names)], roles)
        except BackInTime as fault:
            raise invalid(
                f"The arrow {graph.names[fault.cause]} -> {graph.names[fault.effect]} runs back in time, so it is not "
                "known what was recorded before follow-up ended. Turn it round, or correct the times."
            ) from None
        before, so_far = {}, NOTHING
        for node in (self._graph.numbers[graph.names[it]] for it in sequence):
            before[node] = so_far
            so_far |= self.endings & only(node)
        return before

    def people(self, used: Collection[str]) -> "Dataset":
        """Those of these variables and of the endings that the data have."""
        graph, source = self._graph, self._source
        if {"id", "time"} & self._query.fields.keys() or any(self._column(it) != it for it in graph.names):
            return self._followed(graph.nodes(used) | self.endings or self._measured)
        measured = graph.named(self._measured)
        present = [name for name in measured if source.places(name)]
        wanted = {*used, *graph.named(self.endings), *self._query["outcomes"] * bool(self.marked)}
        missing = {} if self.endings else self._query.missing  # after an ending, an empty cell tells nothing
        wanted |= {name for name, it in missing.items() if it in wanted} | {missing[it] for it in wanted & {*missing}}
        data = dataset_of(self._query, source, [name for name in present if name in wanted] or present[:1] or measured)
        for name in graph.named(self.endings):
            if name in data.variables and not data.variables[name].is_binary:
                raise invalid(f"{quoted(name)} ends follow-up, so it must be 1 where it happened, and 0 until then.")
        return self._with_censoring(data.with_indicators(missing))

    @lazy
    def _source(self) -> "Source":
        return source_of(self._query, [self._query.fields.get(key, key) for key in ("id", "time")])

    def _column(self, name: str) -> str:
        """In long data, that of its series."""
        series = self._graph.series_of(self._graph.numbers[name])
        return series if self._source.places(series) and not self._source.places(name) else name

    def _outcome_events(self) -> Nodes:
        """A series of outcomes records an event, as in a trial, unless the data show it to be a measurement."""
        graph, query = self._graph, self._query
        series = {graph.series_of(node) for node in members(query.nodes("outcomes"))} & graph.series.keys()
        records = graph.nodes(name for it in series for name in graph.series[it].values()) & self._measured
        if not records or "data" not in query.fields:
            return records if self.marked else NOTHING
        from singleworld.data.design import PARTS
        from singleworld.data.reading import Wanted, read_dataset

        columns = sorted(filter(self._source.places, {*map(self._column, graph.named(records))}))
        wanted = Wanted(graph.names, columns, design=dict.fromkeys(PARTS), na=query.fields.get("na"))
        found = read_dataset(self._source, wanted).variables.values() if columns else ()
        return records if all(it.is_binary for it in found) else NOTHING

    def _followed(self, wanted: Nodes) -> "Dataset":
        from singleworld.data.protocol import Record, Role
        from singleworld.questions.framework.protocols import read_follow_up

        graph, nodes = self._graph, self._query.nodes
        roles: dict[Role, Nodes] = {"censoring": nodes("censoring"), "competing": nodes("competing")}
        roles |= {"outcome": self.endings, "covariate": wanted}
        records = [
            Record(graph.names[node], graph.series_of(node), graph.time_at(node), role)
            for node in self.endings_before or members(wanted)
            for role in [role for role, marked in roles.items() if has(marked, node)][:1]
            if self._source.places(self._column(graph.names[node]))
        ]
        if not records:
            raise invalid("`data` has no column for any variable that could be tested. Name them as the graph does.")
        return read_follow_up(self._query, records)[0].people

    def _with_censoring(self, data: "Dataset") -> "Dataset":
        """As in `estimate`: where the one censoring variable has no column, the empty outcomes tell."""
        import numpy as np

        from singleworld.data.dataset import Variable

        lost, outcomes = self._query["censoring"], self._query["outcomes"]
        if self._graph.named(self.endings) != lost or not len(lost) == len(outcomes) == 1:
            return data
        if outcomes[0] not in data.variables:
            return data
        empty = Variable(1.0 * np.isnan(data.variables[outcomes[0]].values))
        return replace(data, variables={lost[0]: empty, **data.variables})
