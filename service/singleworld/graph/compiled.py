"""A checked graph as the engine holds it: its names, its compiled structure and what its author noted on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import cast

from singleworld.core.lazy import lazy
from singleworld.core.names import normal, unknown_variable
from singleworld.core.problems import invalid, listed, quoted
from singleworld.core.series import LAST_TIME, spans, time_key
from singleworld.graph.dag import Dag
from singleworld.graph.disputes import Dispute, disputes_among
from singleworld.graph.folding import Folding
from singleworld.graph.indices import EVERY_TIME, NOW, reference
from singleworld.graph.nodes import NOTHING, Node, Nodes, gather, members, only
from singleworld.graph.shapes import (
    EVENT_MARKS,
    MARKS,
    Edge,
    EdgeKind,
    EdgeNotes,
    GraphClass,
    GraphDocument,
    NodeNotes,
    Notice,
)
from singleworld.graph.variants import Choice, NumberedDispute, Variants


@dataclass(frozen=True, eq=False, repr=False)
class CompiledGraph:
    """Made by `Draft.build`. Node numbers depend on the graph alone, never on the order of the input."""

    names: tuple[str, ...]
    numbers: Mapping[str, int]
    latent: Nodes
    marks: Mapping[str, tuple[str, ...]]
    node_notes: Mapping[str, NodeNotes]
    edges: Mapping[Edge, EdgeNotes | None]
    warnings: tuple[Notice, ...]
    series: Mapping[str, Mapping[int, str]]  # the members of each, in time order
    time_unit: str | None
    direction_assumed: bool = False  # it came from a matrix that does not say which way its arrows run
    graph_class: GraphClass | None = None
    has_cycle: bool = False  # through a disputed arrow

    def __repr__(self) -> str:
        return f"<CompiledGraph of {len(self.names)} nodes and {len(self.edges)} edges>"

    @lazy
    def disputes(self) -> tuple[Dispute, ...]:
        return disputes_among(self.edges)

    @lazy
    def missing(self) -> Mapping[str, str]:
        """The indicator of each partly recorded variable."""
        return {name: notes["missing"] for name, notes in sorted(self.node_notes.items()) if "missing" in notes}

    def dispute_name(self, number: int) -> str:
        """Its edge, or its edges as a template states them: `Frailty -> {A[t] C[t]}`."""
        (source, target, kind), *others = edges = self.disputes[number].edges
        if not others:
            return f"{source} {kind.arrow} {target}"
        return "; ".join(map(str, Folding(self.series).edges(edges)))

    @lazy
    def dag(self) -> Dag:
        """With every disputed edge."""
        if self.graph_class or self.has_cycle:
            raise AssertionError("no one DAG stands for this graph")
        return self._dag_of(self.edges)

    @lazy
    def variants(self) -> Variants:
        numbers, numbered = self.numbers, []
        for dispute in self.disputes:
            arrows, bidirected = list[tuple[Node, Node]](), list[tuple[Node, Node]]()
            pairs = {EdgeKind.DIRECTED: arrows, EdgeKind.BIDIRECTED: bidirected}
            for source, target, kind in dispute.edges:
                pairs[kind].append((numbers[source], numbers[target]))
            numbered.append(NumberedDispute(arrows, bidirected))
        return Variants(self._dag_of(self._firm_edges), numbered, self.has_cycle)

    def warning_of_impossible_disputes(self) -> "CompiledGraph":
        """Who disputes only `M -> A` beside `A -> M` has left no direction open, and most likely meant to."""
        if not (impossible := self.variants.impossible):
            return self
        message = (
            f"The disputed {listed(map(self.dispute_name, members(impossible)))} would close a cycle with arrows that "
            "are not disputed, so every verdict takes it to be absent. To leave a direction open, dispute both arrows."
        )
        return replace(self, warnings=(Notice("impossible-dispute", message), *self.warnings))

    @lazy
    def _firm_edges(self) -> Mapping[Edge, EdgeNotes | None]:
        return {edge: notes for edge, notes in self.edges.items() if not (notes and "disputed" in notes)}

    def variant(self, choice: Choice) -> "CompiledGraph":
        """The plain DAG in which just these disputes are real. Only with `has_cycle` are its nodes numbered anew."""
        chosen = dict.fromkeys(edge for number in members(choice) for edge in self.disputes[number].edges)
        variant = replace(self, edges={**self._firm_edges, **chosen}, has_cycle=False)
        if not self.has_cycle:
            return variant
        names = tuple(self.names[node] for node in self.variants.order(choice))
        numbers = {name: number for number, name in enumerate(names)}
        latent = gather(numbers[self.names[node]] for node in members(self.latent))
        return replace(variant, names=names, numbers=numbers, latent=latent)

    def _dag_of(self, edges: Iterable[Edge]) -> Dag:
        numbers = self.numbers
        parents, children, siblings = ([NOTHING] * len(numbers) for _ in range(3))
        singletons = [*map(only, range(len(numbers)))]
        tables = {EdgeKind.DIRECTED: (parents, children), EdgeKind.BIDIRECTED: (siblings, siblings)}
        for source, target, kind in edges:
            tail, head = numbers[source], numbers[target]
            into, out_of = tables[kind]
            into[head] |= singletons[tail]
            out_of[tail] |= singletons[head]
        return Dag(parents, children, siblings)

    def nodes(self, names: Iterable[str], where: str = "The request") -> Nodes:
        found = NOTHING
        for name in names:
            number = self.numbers.get(name)
            found |= (
                only(number) if number is not None else gather(map(self.numbers.__getitem__, self.meant(name, where)))
            )
        return found

    def meant(self, name: str, where: str, time: int | None = None) -> list[str]:
        """The variable of this name, or the members that `LDL`, `LDL[0..5]` or, at a `time`, `LDL[t-1]` picks."""
        if (name := normal(name)) in self.numbers:
            return [name]
        series, index = reference(name)
        if (timed := self.series.get(series)) is None:
            known = [*self.series, *(it for it in self.names if "series" not in self.node_notes[it])]
            raise unknown_variable(series if self.series else name, known if self.series else self.names, where)
        if time is None and index.moves and index != NOW:
            raise invalid(
                f"{where} names {quoted(name)}, but has no time t. Write {quoted(series)} for the whole series."
            )
        chosen = EVERY_TIME if time is None and index == NOW else index
        times = chosen.times(time or 0, 0, LAST_TIME)
        found = [timed[it] for it in (times if len(times) < len(timed) else timed) if it in timed and it in times]
        if not found and not index.moves:
            raise invalid(f"{where} names {quoted(name)}, but the times of {quoted(series)} are {spans(timed)}.")
        return found

    def time_of(self, name: str) -> int | None:
        return self.node_notes[name].get("time")

    def time_at(self, node: Node) -> int | None:
        return self.time_of(self.names[node])

    def series_among(self, nodes: Iterable[Node]) -> list[str]:
        """`series_of` each, without repeats."""
        return [*dict.fromkeys(map(self.series_of, nodes))]

    def series_of(self, node: Node) -> str:
        """The name of its series, or else its own."""
        name = self.names[node]
        return self.node_notes[name].get("series", name)

    def known_nodes(self, names: Iterable[object]) -> Nodes | None:
        """Like `nodes`, for when it is called very often. None unless all are names in normal form."""
        found, singletons = NOTHING, self._singletons
        try:
            for name in names:
                found |= singletons[name]
        except (KeyError, TypeError):
            return None
        return found

    @lazy
    def _singletons(self) -> Mapping[object, Nodes]:
        return {name: only(number) for name, number in self.numbers.items()}

    def named(self, nodes: Nodes) -> list[str]:
        """The names of `nodes`, sorted."""
        return self.in_order([self.names[node] for node in members(nodes)])

    def in_order(self, names: Iterable[str]) -> list[str]:
        """Sorted by name, with the members of a series by time."""
        return sorted(names, key=self._ranks.__getitem__) if self.series else sorted(names)

    @lazy
    def _ranks(self) -> Mapping[str, int]:
        return {name: rank for rank, name in enumerate(sorted(self.names, key=time_key))}

    def document(self) -> GraphDocument:
        """The canonical node-link form: everything sorted, and nothing that was left unsaid."""
        nodes = [{"id": name, **dict(sorted(self.node_notes[name].items()))} for name in sorted(self.names)]
        for node in nodes:
            if isinstance(position := node.get("pos"), tuple):
                node["pos"] = list(position)
        document: dict[str, object] = {
            "directed": True,
            "nodes": nodes,
            "edges": [
                {"source": edge[0], "target": edge[1], "kind": edge[2]}
                | (dict(sorted(notes.items())) if (notes := self.edges[edge]) else {})
                for edge in sorted(self.edges)
            ],
            **{str(mark): list(self.marks[mark]) for mark in MARKS},
            **{str(mark): list(self.marks[mark]) for mark in EVENT_MARKS if self.marks[mark]},
            **({"class": self.graph_class} if self.graph_class else {}),
            **({"time_unit": self.time_unit} if self.time_unit else {}),
        }
        return cast(GraphDocument, document)

    @lazy
    def canonical(self) -> str:
        """The document in its RFC 8785 form."""
        from singleworld.core.hashing import canonical  # it loads OpenSSL, which most commands do without

        return canonical(self.document())

    @lazy
    def digest(self) -> str:
        from singleworld.core.hashing import text_digest

        return text_digest(self.canonical)

    @lazy
    def weight(self) -> int:
        """Roughly the most memory that this graph holds, closures and `canonical` included, in bytes."""
        notes = [*self.node_notes.values(), *filter(None, self.edges.values())]
        texts = [*self.names, *map(str, filter(None, notes))]
        characters = sum(map(len, chain(texts, chain.from_iterable(self.edges)))) + 42 * len(self.edges)
        width = 1 if all(map(str.isascii, texts)) else 4  # one wide character widens all of `canonical`
        copies = 3 if self.graph_class or self.disputes else 1  # for a member's marks, or for the variants
        tables = copies * len(self.names) ** 2 * 2 // 3
        return 2000 + tables + 800 * len(self.names) + 150 * len(self.edges) + 200 * len(notes) + 2 * width * characters
