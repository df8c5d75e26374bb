"""What one graph assumes and another does not, in the study's terms. A graph's assumptions are what it leaves out."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from typing import Annotated, Literal, NamedTuple, TypeAlias

from singleworld.core.budget import check_time
from singleworld.core.patterns import regex
from singleworld.core.problems import listed, quoted
from singleworld.core.series import Relative, spans, time_key
from singleworld.core.shapes import doc
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import NOTHING, Nodes, gather, has, members, only
from singleworld.graph.shapes import IS_ARROW
from singleworld.versioning.allowed import Allowed

AssumptionKind: TypeAlias = Literal[
    "no-direct-effect",
    "no-hidden-cause",
    "no-further-cause",
    "variable",
    "measured",
    "recorded",
    "no-selection",
    "no-collider",
    "cause",
]
_Finding: TypeAlias = tuple[AssumptionKind, list[str], str]  # with the variables, and the words after "assumes"

_QUOTED = regex(r"`([^`]*)`")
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
    before, after = Allowed(old), Allowed(new)
    members_by_name = {
        name: (series, time) for it in (old, new) for series, timed in it.series.items() for time, name in timed.items()
    }
    return AssumptionChanges(
        made=worded("now assumes", _Contrast(after, before, "added", "removed", known).assumed()),
        dropped=worded("no longer assumes", _Contrast(before, after, "removed", "added", known).assumed()),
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
    """What `here` assumes and `there` does not. `ours` and `theirs` describe the variables that only one has."""

    def __init__(self, here: Allowed, there: Allowed, ours: str, theirs: str, known: _Known) -> None:
        self.known, self.here, self.there = known, here, there
        graph, other = here.graph, there.graph
        self.graph, self.other, self.ours, self.theirs = graph, other, ours, theirs
        self.shared = graph.in_order(graph.numbers.keys() & other.numbers.keys())
        self.numbers = {name: number for number, name in enumerate(self.shared)}
        self.latent = {*graph.named(graph.latent), *other.named(other.latent)}
        absent = [edge for edge in there.edges - here.edges if self._shares(*edge[:2])]
        absent.sort(key=lambda edge: (self.numbers[edge[0]], self.numbers[edge[1]]))
        self.absent_arrows = [edge[:2] for edge in absent if IS_ARROW[edge[2]]]
        self.absent_hidden_causes = [edge[:2] for edge in absent if not IS_ARROW[edge[2]]]
        self.most_pairs = _SPARE_PAIRS + len(here.edges ^ there.edges)

    def _shares(self, *names: str) -> bool:
        return all(name in self.numbers for name in names)

    def assumed(self) -> Iterator[_Finding]:
        yield from self._effects()
        yield from self._common_causes()
        yield from self._colliders()
        yield from self._causes()
        yield from self._variables()
        for name in self.other.named(self.other.latent):
            if self._shares(name) and not has(self.graph.latent, self.graph.numbers[name]):
                yield "measured", [name], f"that {quoted(name)} is measured"
        yield from self._recorded()
        for name in sorted({*self.other.marks["selected"]} - {*self.graph.marks["selected"]}):
            yield "no-selection", [name], f"that the sample is not restricted on {quoted(name)}"

    def _recorded(self) -> Iterator[_Finding]:
        for name in self.graph.in_order(filter(self._shares, self.other.missing)):
            indicator = self.graph.missing.get(name)
            if indicator and indicator != self.other.missing[name]:
                yield "recorded", [name, indicator], f"that {quoted(name)} is recorded where {quoted(indicator)} is 1"
            elif not indicator and name not in self.latent:
                yield "recorded", [name], f"that {quoted(name)} has no missing values"

    def _effects(self) -> Iterator[_Finding]:
        here, there = (
            self._links(it, it.graph.numbers.keys() - self.numbers).effects for it in (self.here, self.there)
        )
        carried = {name: there[name] & ~here[name] for name in self.shared}
        for source, target in self.absent_arrows:
            text = f"no direct effect of {quoted(source)} on {quoted(target)}"
            if has(here[source], self.numbers[target]):
                text += f", other than through the {self.ours} variables"
            elif self.here.has_arrow(target, source) and not self.there.has_arrow(target, source):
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
        """The measured pairs, each once, that only `there` gives a common cause that is latent or set aside."""
        here, there = (
            self._links(it, {*it.graph.named(it.graph.latent), *aside}).common_causes for it in (self.here, self.there)
        )
        measured = [name for name in self.shared if name not in self.latent]
        later, found = gather(self.numbers[name] for name in measured), {}
        for name in measured:
            later &= ~only(self.numbers[name])
            found[name] = there[name] & ~here[name] & later
        return found

    def _links(self, allowed: Allowed, aside: Collection[str]) -> _Links:
        if (key := (id(allowed), frozenset(aside))) not in self.known:
            self.known[key] = self._trace(allowed, aside)
        return self.known[key]

    def _trace(self, allowed: Allowed, aside: Collection[str]) -> _Links:
        names = allowed.graph.names
        effects, common = dict.fromkeys(names, NOTHING), dict.fromkeys(names, NOTHING)

        def reach(name: str) -> Nodes:
            """Where an arrow into the variable ends up."""
            return effects[name] if name in aside else self._node(name)

        def causes(name: str) -> Iterator[Nodes]:
            yield from map(reach, allowed.siblings[name])
            yield from (common[it] | effects[it] for it in allowed.parents[name] if it in aside)

        _fill(effects, names[::-1], lambda name: map(reach, allowed.children[name]), allowed.is_in_order)
        _fill(common, names, causes, allowed.is_in_order)
        return _Links({name: it & ~self._node(name) for name, it in effects.items()}, common)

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

    def _colliders(self) -> Iterator[_Finding]:
        """A class can allow each of two arrows into a variable, and yet not both."""
        for name in self.shared if self.graph.graph_class else ():
            check_time()
            both = {*self.here.parents[name]} & {*self.there.parents[name]}
            causes = [it for it in both if (self.here.rivals(it, name) & both) - self.there.rivals(it, name)]
            if causes := self.graph.in_order(causes):
                text = f"that {listed(causes)} do not both directly affect {quoted(name)}"
                if causes[2:]:
                    text = f"that some pairs among {listed(causes)} do not both directly affect {quoted(name)}"
                yield "no-collider", [*causes, name], text

    def _causes(self) -> Iterator[_Finding]:
        """Where an arrow of a MAG or PAG takes the place of a circle."""
        if self.other.graph_class != "pag" or self.graph.graph_class not in ("mag", "pag"):
            return
        for source, target, kind in sorted(self.here.edges & self.there.edges):
            if IS_ARROW[kind] and self.here.asserts(source, target) and not self.there.asserts(source, target):
                yield (
                    "cause",
                    [source, target],
                    f"that {quoted(source)} is a cause of {quoted(target)}, directly or not",
                )

    def _variables(self) -> Iterator[_Finding]:
        """One sentence stands for all the edges that a variable lacks."""
        graph = self.graph
        for name in graph.in_order(graph.numbers.keys() - self.numbers):
            check_time()
            node, tables = graph.numbers[name], (self.here.parents, self.here.children, self.here.siblings)
            causes, effects, siblings = (graph.in_order(it[name]) for it in tables)
            facts = [
                f"is directly affected only by {listed(causes)}" if causes else "has no cause in the graph",
                f"directly affects only {listed(effects)}" if effects else "affects nothing in the graph",
                f"shares an unnamed cause only with {listed(siblings)}" if siblings else "shares no unnamed cause",
            ]
            what = f"{self.ours} {'latent ' * has(graph.latent, node)}variable {quoted(name)}"
            yield "variable", [name], f"that the {what} {facts[0]}, {facts[1]}, and {facts[2]}"


def _fill(table: dict[str, Nodes], order: Sequence[str], parts: Callable[[str], Iterable[Nodes]], once: bool) -> None:
    """Each entry is the union of its parts. One pass does, unless a part can come later in the order."""
    while True:
        before = {**table}
        for name in order:
            check_time()
            table[name] = reduce(or_, parts(name), NOTHING)
        if once or table == before:
            return
