"""What one graph assumes and another does not, in the study's terms. A graph's assumptions are what it leaves out."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from typing import Annotated, Literal, NamedTuple, TypeAlias, assert_never

from singleworld.core.budget import check_time
from singleworld.core.problems import listed, quoted
from singleworld.core.series import Relative, spans, time_key
from singleworld.core.shapes import doc
from singleworld.graph import CompiledGraph, EdgeKind
from singleworld.graph.nodes import NOTHING, Nodes, gather, has, members, only
from singleworld.graph.shapes import Edge

AssumptionKind: TypeAlias = Literal[
    "no-direct-effect", "no-hidden-cause", "no-further-cause", "variable", "measured", "no-selection"
]
_Finding: TypeAlias = tuple[AssumptionKind, list[str], str]  # with the variables, and the words after "assumes"
_Pairs: TypeAlias = list[tuple[str, str]]

_QUOTED = re.compile(r"`([^`]*)`")
_SPARE_PAIRS = 20  # one latent cause of n variables joins n² pairs, so past this many they share a sentence


@dataclass(frozen=True)
class Assumption:
    kind: Annotated[AssumptionKind, doc("What sort of assumption it is.")]
    variables: Annotated[
        list[str], doc("Those that it is about. In a pair, a cause comes first. Over time, every member.")
    ]
    text: Annotated[str, doc("Such as: now assumes no direct effect of `X` on `Y`.")]


@dataclass(frozen=True)
class AssumptionChanges:
    made: Annotated[list[Assumption], doc("What `to` assumes and `from` does not.")]
    dropped: Annotated[list[Assumption], doc("What `from` assumes and `to` does not.")]


class _Links(NamedTuple):
    """For each variable, those that it is linked to by paths that pass only through the variables set aside."""

    effects: dict[str, Nodes]
    common_causes: dict[str, Nodes]


# By a graph's `id` and the variables set aside. Both directions of a comparison need the same links.
_Known: TypeAlias = dict[tuple[int, frozenset[str]], _Links]


def assumptions_changed(old: CompiledGraph, new: CompiledGraph) -> AssumptionChanges:
    def worded(opening: str, found: Iterator[_Finding]) -> list[Assumption]:
        folded = _folded(found, members_by_name) if members_by_name else found
        return [Assumption(kind, names, f"{opening} {text}") for kind, names, text in folded]

    known: _Known = {}
    members_by_name = {
        name: (series, time) for it in (old, new) for series, timed in it.series.items() for time, name in timed.items()
    }
    return AssumptionChanges(
        made=worded("now assumes", _Contrast(new, old, "added", "removed", known).assumed()),
        dropped=worded("no longer assumes", _Contrast(old, new, "removed", "added", known).assumed()),
    )


def _folded(found: Iterable[_Finding], places: Mapping[str, tuple[str, int]]) -> Iterator[_Finding]:
    """Findings that are one sentence at several times are said once, for a time t."""

    def from_t(now: int, name: re.Match[str]) -> str:
        series, time = places.get(name[1], (None, 0))
        return name[0] if series is None else quoted(Relative(series, now - time))

    alike: dict[tuple[AssumptionKind, str], list[tuple[int, _Finding]]] = {}
    for finding in found:
        check_time()
        kind, names, text = finding
        now = max((places[name][1] for name in names if name in places), default=0)
        alike.setdefault((kind, _QUOTED.sub(partial(from_t, now), text)), []).append((now, finding))
    for (kind, text), group in alike.items():
        names = sorted({name for _, finding in group for name in finding[1]}, key=time_key)
        yield (kind, names, f"{text}, for t = {spans(now for now, _ in group)}") if group[1:] else group[0][1]


class _Contrast:
    """What `graph` assumes and `other` does not. `ours` and `theirs` describe the variables that only one has."""

    def __init__(self, graph: CompiledGraph, other: CompiledGraph, ours: str, theirs: str, known: _Known) -> None:
        self.known = known
        self.graph, self.other, self.ours, self.theirs = graph, other, ours, theirs
        self.shared = graph.in_order(graph.numbers.keys() & other.numbers.keys())
        self.numbers = {name: number for number, name in enumerate(self.shared)}
        self.latent = {*graph.named(graph.latent), *other.named(other.latent)}
        absent = [edge for edge in other.edges.keys() - graph.edges.keys() if self._shares(*edge[:2])]
        absent.sort(key=lambda edge: (self.numbers[edge[0]], self.numbers[edge[1]]))
        self.absent_arrows, self.absent_hidden_causes = _by_kind(absent)
        self.most_pairs = _SPARE_PAIRS + len(graph.edges.keys() ^ other.edges.keys())

    def _shares(self, *names: str) -> bool:
        return all(name in self.numbers for name in names)

    def assumed(self) -> Iterator[_Finding]:
        yield from self._effects()
        yield from self._common_causes()
        yield from self._variables()
        for name in self.other.named(self.other.latent):
            if self._shares(name) and not has(self.graph.latent, self.graph.numbers[name]):
                yield "measured", [name], f"that {quoted(name)} is measured"
        for name in sorted({*self.other.marks["selected"]} - {*self.graph.marks["selected"]}):
            yield "no-selection", [name], f"that the sample is not restricted on {quoted(name)}"

    def _effects(self) -> Iterator[_Finding]:
        here, there = (self._links(it, it.numbers.keys() - self.numbers).effects for it in (self.graph, self.other))
        carried = {name: there[name] & ~here[name] for name in self.shared}
        for source, target in self.absent_arrows:
            text = f"no direct effect of {quoted(source)} on {quoted(target)}"
            if has(here[source], self.numbers[target]):
                text += f", other than through the {self.ours} variables"
            elif (target, source, EdgeKind.DIRECTED) in self.graph.edges:
                text += " (the arrow is reversed)"
            carried[source] &= ~only(self.numbers[target])
            yield "no-direct-effect", [source, target], text
        why = f" (the {self.theirs} variables carry one)"
        yield from self._pairs("no-direct-effect", carried, "no direct effect of {} on {}" + why)

    def _common_causes(self) -> Iterator[_Finding]:
        hidden = self._unconfounded(set())
        yield from self._pairs("no-hidden-cause", hidden, "that {} and {} share no hidden cause")
        for source, target in self.absent_hidden_causes:
            if not self.latent.isdisjoint((source, target)):
                text = f"that {listed([source, target])} share no hidden cause that the graph leaves unnamed"
                yield "no-hidden-cause", [source, target], text
        # To leave out a common cause is to assume that there is none, even if it could be measured.
        further = self._unconfounded(self.graph.numbers.keys() ^ self.other.numbers.keys())
        further = {name: others & ~hidden[name] for name, others in further.items()}
        why = f" (the {self.theirs} variables give them one)"
        yield from self._pairs("no-further-cause", further, "that {} and {} share no further cause" + why)

    def _unconfounded(self, aside: set[str]) -> dict[str, Nodes]:
        """The measured pairs, each once, that only `other` gives a common cause that is latent or set aside."""
        here, there = (self._links(it, {*it.named(it.latent), *aside}).common_causes for it in (self.graph, self.other))
        measured = [name for name in self.shared if name not in self.latent]
        later, found = gather(self.numbers[name] for name in measured), {}
        for name in measured:
            later &= ~only(self.numbers[name])
            found[name] = there[name] & ~here[name] & later
        return found

    def _links(self, graph: CompiledGraph, aside: Collection[str]) -> _Links:
        if (key := (id(graph), frozenset(aside))) not in self.known:
            self.known[key] = self._trace(graph, aside)
        return self.known[key]

    def _trace(self, graph: CompiledGraph, aside: Collection[str]) -> _Links:
        children, siblings = _neighbours(graph)
        effects: dict[str, Nodes] = {}
        reach: dict[str, Nodes] = {}  # where an arrow into the variable ends up
        for name in reversed(graph.names):
            check_time()
            effects[name] = reduce(or_, (reach[child] for child in children[name]), NOTHING)
            reach[name] = effects[name] if name in aside else self._node(name)
        common = dict.fromkeys(graph.names, NOTHING)
        for name in graph.names:
            check_time()
            common[name] = reduce(or_, (reach[sibling] for sibling in siblings[name]), common[name])
            if name in aside:
                for child in children[name]:
                    common[child] |= common[name] | effects[name]
        return _Links(effects, common)

    def _node(self, name: str) -> Nodes:
        return only(self.numbers[name]) if name in self.numbers else NOTHING

    def _pairs(self, kind: AssumptionKind, pairs: Mapping[str, Nodes], template: str) -> Iterator[_Finding]:
        if (count := sum(others.bit_count() for others in pairs.values())) > self.most_pairs:
            involved = reduce(or_, (others | self._node(name) for name, others in pairs.items() if others))
            names = [self.shared[node] for node in members(involved)]
            text = template.format("the one", "the other")
            yield kind, names, f"for each of {count:,} pairs among {listed(names)} {text}"
            return
        for name, others in pairs.items():
            for other in (self.shared[node] for node in members(others)):
                yield kind, [name, other], template.format(quoted(name), quoted(other))

    def _variables(self) -> Iterator[_Finding]:
        """One sentence stands for all the edges that a variable lacks."""
        graph = self.graph
        for name in graph.in_order(graph.numbers.keys() - self.numbers):
            check_time()
            node, dag = graph.numbers[name], graph.dag
            causes, effects, siblings = (graph.named(it[node]) for it in (dag.parents, dag.children, dag.siblings))
            facts = [
                f"is directly affected only by {listed(causes)}" if causes else "has no cause in the graph",
                f"directly affects only {listed(effects)}" if effects else "affects nothing in the graph",
                f"shares an unnamed cause only with {listed(siblings)}" if siblings else "shares no unnamed cause",
            ]
            what = f"{self.ours} {'latent ' * has(graph.latent, node)}variable {quoted(name)}"
            yield "variable", [name], f"that the {what} {facts[0]}, {facts[1]}, and {facts[2]}"


def _neighbours(graph: CompiledGraph) -> tuple[Mapping[str, list[str]], Mapping[str, list[str]]]:
    children, siblings = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    arrows, hidden_causes = _by_kind(graph.edges)
    for source, target in arrows:
        children[source].append(target)
    for source, target in hidden_causes:
        siblings[source].append(target)
        siblings[target].append(source)
    return children, siblings


def _by_kind(edges: Iterable[Edge]) -> tuple[_Pairs, _Pairs]:
    """The ends of the arrows that these edges allow, and those of the hidden common causes."""
    arrows, hidden_causes = [], []
    for source, target, kind in edges:
        match kind:
            case EdgeKind.DIRECTED:
                arrows.append((source, target))
            case EdgeKind.BIDIRECTED:
                hidden_causes.append((source, target))
            case EdgeKind.UNDIRECTED:
                arrows += [(source, target), (target, source)]
            case EdgeKind.CIRCLE_ARROW:
                arrows.append((source, target))
                hidden_causes.append((source, target))
            case EdgeKind.CIRCLE_CIRCLE:
                arrows += [(source, target), (target, source)]
                hidden_causes.append((source, target))
            case _:
                assert_never(kind)
    return arrows, hidden_causes
