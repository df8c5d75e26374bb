"""From a graph of names such as `LDL[t-1]` to one of ordinary variables. Its size is counted before it is made."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from singleworld.core.budget import check_time
from singleworld.core.series import member
from singleworld.graph.draft import Draft
from singleworld.graph.indices import EVERY_TIME, Bound, Index, Reference
from singleworld.graph.shapes import IS_ARROW, Edge


class Expansion:
    """A series that is ever indexed by t has every time. Any other has only the times that are named."""

    def __init__(self, folded: Draft, singles: Sequence[str], references: Mapping[str, Reference], times: range):
        self._folded, self._singles, self._references, self._times = folded, singles, references, times
        self._once = Index(*[Bound(moves=False, offset=times[0])] * 2)  # a single variable is a series of one
        self._series: dict[str, dict[int, str]] = {}
        self._rows = lru_cache(64)(self._find_rows)  # most edges share a few pairs of indices

    def draft(self) -> Draft:
        draft, folded = Draft(), self._folded
        draft.graph_class = folded.graph_class
        self._name_members(draft)
        self._count_edges(draft)
        for name in self._singles:
            draft.node(name)
        for series, timed in self._series.items():
            for time in timed:
                draft.member(series, time)
        # What is said of a few times outweighs what is said of all.
        for name in sorted(folded.declared, key=lambda it: (-len(self.members(it)), "latent" in folded.nodes[it], it)):
            check_time()
            for copy in self.members(name):
                notes = draft.nodes[draft.declare(copy)]
                if name in folded.declared_measured:
                    notes.pop("latent", None)
                notes.update(folded.nodes[name])
        draft.declared_measured.update(copy for name in folded.declared_measured for copy in self.members(name))
        for mark, names in folded.marks.items():
            draft.marks[mark].update(copy for name in names for copy in self.members(name))
        draft.warnings |= folded.warnings
        for edge in folded.edges:
            self._copy(edge, draft)
        return draft

    def members(self, name: str) -> list[str]:
        timed, index = self._end(name)
        return [timed[time] for time in index.during(self._times, self._times) if time in timed]

    def _end(self, name: str) -> tuple[Mapping[int, str], Index]:
        if name in self._references:
            series, index = self._references[name]
            return self._series[series], index
        return {self._times[0]: name}, self._once

    def _name_members(self, draft: Draft) -> None:
        count = 0
        for series, index in self._references.values():
            check_time()
            timed = self._series.setdefault(series, {})
            if index != EVERY_TIME and len(timed) < len(self._times):
                times = self._times if index.moves else index.during(self._times, self._times)
                draft.check_size(nodes=count - len(timed) + max(len(timed), len(times)))
                count -= len(timed)
                timed.update((time, member(series, time)) for time in times)
                count += len(timed)

    def _count_edges(self, draft: Draft) -> None:
        """Lines between the same two series may overlap, so only the largest counts. `Draft` counts the rest."""
        largest: dict[Edge, int] = {}
        total = 0
        for *ends, kind in self._folded.edges:
            check_time()
            source, target = (self._references[end].series if end in self._references else end for end in ends)
            count = sum(len(sources) for sources, _ in self._rows(*(self._end(end)[1] for end in ends)))
            if count > (known := largest.get((source, target, kind), 0)):
                largest[source, target, kind] = count
                draft.check_size(edges=(total := total + count - known))

    def _find_rows(self, source: Index, target: Index) -> list[tuple[range, int]]:
        """Each time of the target, after the times of the source that lead to it."""
        times = self._times
        return [(source.during(target.picking(time, times), times), time) for time in target.during(times, times)]

    def _copy(self, edge: Edge, draft: Draft) -> None:
        check_time()
        (tails, tail_index), (heads, head_index) = self._end(edge[0]), self._end(edge[1])
        rows, notes = self._rows(tail_index, head_index), self._folded.edges[edge] or {}
        sources = [tails[time] for times, _ in rows for time in times]
        targets = [heads[time] for times, time in rows for _ in times]
        if IS_ARROW[edge[2]] and not notes:
            draft.arrows(sources, targets)
            return
        for source, target in zip(sources, targets, strict=True):
            draft.edge(source, target, edge[2], **notes)
