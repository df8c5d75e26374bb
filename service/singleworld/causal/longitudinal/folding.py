"""Folding the g-formula (Robins 1986), so that its length does not grow with the number of visits.

P(l_0) P(l_1 | l_0, a_0) P(l_2 | l_0, l_1, a_0, a_1) and so on is one pattern: each l, given its past. Where every time
repeats the same stages like this, they are written once, under a product over t.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count, groupby, pairwise
from typing import TypeAlias

from msgspec import field

from singleworld.causal.formula.folded import Folded, FoldedFactor, FoldedTerm, ProductOverTime
from singleworld.causal.formula.notation import plain_timed
from singleworld.causal.longitudinal.folded_origins import Origins
from singleworld.causal.longitudinal.g_formula import Kind, Stage
from singleworld.core.problems import listed, quoted
from singleworld.core.series import offset, spans, time_key
from singleworld.core.shapes import Struct
from singleworld.graph import CompiledGraph
from singleworld.graph.nodes import NOTHING, Node, Nodes, gather, has, members

FEWEST_TIMES = 3
_MOST_LAGS = 2  # a rule that reads more of one series is written as reading its history
_MOST_NAMED = 2  # one letter stands for a block of more
_LEVELS = {Kind.PREVENTED: 0, Kind.SURVIVED: 0, Kind.EVENT: 0}

_Key: TypeAlias = tuple[Kind, str]  # a kind of stage, and the series that gives it its time


class _Slot(Struct):
    """A stage that comes round at each time."""

    kind: Kind
    series: str
    stages: dict[int, Stage] = field(default_factory=dict)
    symbols: list[tuple[str, int, bool]] = field(default_factory=list)  # each with its lag, and whether it is summed


def fold(graph: CompiledGraph, course: Sequence[Stage], outcomes: Nodes) -> Folded | None:
    """None where the times are few, or do not repeat one order."""
    folding = _Folding(graph, course, outcomes)
    return folding.folded() if folding.slots and folding.is_regular() and folding.name_slots() else None


class _Folding:
    def __init__(self, graph: CompiledGraph, course: Sequence[Stage], outcomes: Nodes) -> None:
        self.graph, self.outcomes, self.legend = graph, outcomes, list[str]()
        keys = [self._key(stage) for stage in course]
        anchors = Counter(key[1] for key in keys if key and key[0] is not Kind.BLOCK)
        repeating = [place for place, key in enumerate(keys) if key and anchors[key[1]] >= FEWEST_TIMES]
        start, end = (repeating[0], repeating[-1] + 1) if repeating else (0, 0)
        self.unbroken = len(repeating) == end - start
        self.before, body, self.after = [*course[:start]], [*course[start:end]], course[end:]
        if body and body[0].kind is Kind.BLOCK:  # what is measured only once goes before the product
            later = {self._series(node) for stage in body[1:] for node in members(stage.nodes)} - {None}
            once = gather(node for node in members(body[0].nodes) if self._series(node) not in later)
            if any(one.nodes & ~once and other.nodes & once for one, other in combinations(body[0].draws, 2)):
                once = NOTHING  # a data set gives it only given what repeats
            self.before += [body[0].part(once)] if once else []
            body[0] = body[0].part(~once)
        self.rounds: dict[int, list[_Key]] = {}
        slots: dict[_Key, _Slot] = {}
        for stage in body:
            if stage.nodes and (key := self._key(stage)) and stage.anchor is not None:
                slots.setdefault(key, _Slot(*key)).stages[time := self._time(stage.anchor)] = stage
                self.rounds.setdefault(time, []).append(key)
        self.body_times = [self._time(stage.anchor) for stage in body if stage.anchor is not None]
        fullest = max(self.rounds.values(), key=len, default=[])
        self.slots = [slots[key] for key in fullest] if len(fullest) == len(slots) else []
        names = {*graph.series, *(name for name in graph.names if graph.time_of(name) is None)}
        self.lowered = Counter([*map(str.lower, names), "k", "t"])  # the indices are taken
        self.origins = Origins(graph, course, self._letter)

    def _series(self, node: Node) -> str | None:
        return self.graph.node_notes[self.graph.names[node]].get("series")

    def _time(self, node: Node) -> int:
        return self.graph.time_at(node) or 0

    def _key(self, stage: Stage) -> _Key | None:
        series = None if stage.anchor is None else self._series(stage.anchor)
        return (stage.kind, series) if series else None

    def is_regular(self) -> bool:
        places = {(slot.kind, slot.series): place for place, slot in enumerate(self.slots)}
        once = [stage.kind for stage in [*self.before, *self.after]].count(Kind.EVENT)
        return (
            self.unbroken
            and all(earlier <= later for earlier, later in pairwise(self.body_times))
            and all(places[one] < places[other] for keys in self.rounds.values() for one, other in pairwise(keys))
            and (not once or (once == 1 and all(slot.kind is not Kind.EVENT for slot in self.slots)))
        )

    def _symbol(self, name: str, kind: Kind) -> str:
        """A variable at a fixed level keeps its name, and a value is in lower case where that is unambiguous."""
        return name if kind in _LEVELS or self.lowered[name.lower()] > 1 else name.lower()

    def _letter(self, choices: str, meaning: str, index: str = "") -> str:
        letters = (letter + "*" * stars for stars in count() for letter in choices)
        letter = next(it for it in letters if not self.lowered[it])
        self.lowered[letter] = 1
        self.legend.append(f"{letter}{index} stands for {meaning}.")
        return letter

    def name_slots(self) -> bool:
        """A block goes by its series if each always comes there at one lag. Otherwise one letter stands for it."""
        contents = [*map(self._contents, self.slots)]
        uses = Counter(series for content in contents for series, _, _ in content)
        outside = (node for stage in [*self.before, *self.after] for node in members(stage.nodes & ~self.outcomes))
        uses.update({*map(self._series, outside)})
        for slot, content in zip(self.slots, contents, strict=True):
            covariates = slot.kind is Kind.BLOCK and not any(is_outcome for _, _, is_outcome in content)
            by_series = all(series and uses[series] == 1 for series, _, _ in content)
            if (
                by_series
                and covariates
                and len(content) > _MOST_NAMED
                and all(map(self._is_throughout, content.values()))
            ):
                names = listed((f"{series}[{offset(lag)}]" for series, lag, _ in sorted(content)), most=99)
                slot.symbols.append((self._letter("lzw", names, "_t"), 0, True))
            elif by_series:
                ruled = any(stage.reads is not None for stage in slot.stages.values())
                for (series, lag, is_outcome), times in sorted(content.items()):
                    summed = ruled or (slot.kind is Kind.BLOCK and not is_outcome)
                    slot.symbols.append((self._symbol(str(series), slot.kind), lag, summed))
                    if not self._is_throughout(times):
                        held = spans(time - lag for time in times)
                        self.legend.append(f"Here {quoted(series)} is only at times {held}.")
            elif covariates:
                meaning = f"the further covariates that are needed before {quoted(f'{slot.series}[t]')}"
                slot.symbols.append((self._letter("lzw", meaning, "_t"), 0, True))
            else:
                return False
        return True

    def _is_throughout(self, times: Sequence[int]) -> bool:
        return len(times) > self.body_times[-1] - self.body_times[0]

    def _contents(self, slot: _Slot) -> dict[tuple[str | None, int, bool], list[int]]:
        """The times at which it holds each series, by the lag and by whether that is an outcome."""
        contents: dict[tuple[str | None, int, bool], list[int]] = {}
        for time, stage in slot.stages.items():
            for node in members(stage.nodes):
                key = self._series(node), time - self._time(node), has(self.outcomes, node)
                contents.setdefault(key, []).append(time)
        return contents

    def folded(self) -> Folded:
        first, last = self.body_times[0], self.body_times[-1]
        over, factors, opening = self._outside(self.before, [])
        event = next((place for place, slot in enumerate(self.slots) if slot.kind is Kind.EVENT), None)
        places = range(len(self.slots))
        if event is None:
            over += self._histories(last, len(self.slots), only_summed=True)
            closing_over, closing, _ = self._outside(self.after, opening + self._histories(last, len(self.slots)))
            over, factors = over + closing_over, closing[-1:] + factors + closing[:-1]
            ranges, event_times = [(places, str(last))], None
        else:
            over += self._histories("k", event, only_summed=True)
            happens = FoldedTerm(self.slots[event].symbols[0][0], "k", value=1)
            past = opening + self._histories("k", event)
            factors = [self.origins.factor([happens], past, self.slots[event].stages), *factors]
            ranges, event_times = (
                [(places[:event], "k"), (places[event:], "k-1")],
                [min(self.slots[event].stages), last],
            )
        products = [
            ProductOverTime(str(first), end, inside)
            for chosen, end in ranges
            if (inside := [factor for place in chosen for factor in self._factors(place, opening)])
        ]
        example = next(symbol for slot in self.slots for symbol, _, _ in slot.symbols)
        overbar = f"An overbar marks a history: {plain_timed(example, 't', True)} is every value up to time t."
        return Folded(event_times, over, factors, products, [overbar, *self.legend, *self.origins.legend])

    def _histories(self, now: str | int, place: int, only_summed: bool = False) -> list[FoldedTerm]:
        """All that the slots have held, when the one at `place` is reached at the time `now`."""
        terms = []
        for number, slot in enumerate(self.slots):
            for symbol, lag, summed in slot.symbols:
                lag += number >= place
                time = offset(lag, now) if isinstance(now, str) else str(now - lag)
                if summed or not only_summed:
                    terms.append(FoldedTerm(symbol, time, True, _LEVELS.get(slot.kind)))
                if only_summed and any(stage.natural for stage in slot.stages.values()):
                    terms.append(FoldedTerm(f"{symbol}'", time, True))
        return terms

    def _factors(self, place: int, opening: list[FoldedTerm]) -> Iterator[FoldedFactor]:
        slot = self.slots[place]
        now = [FoldedTerm(symbol, offset(lag), value=_LEVELS.get(slot.kind)) for symbol, lag, _ in slot.symbols]
        past = opening + self._histories("t", place)
        rules = {time: stage for time, stage in slot.stages.items() if stage.reads is not None}
        if rules:
            natural = [FoldedTerm(f"{now[0].symbol}'", "t")] * any(stage.natural for stage in rules.values())
            if natural:
                yield self.origins.factor(natural, past, {time: it for time, it in rules.items() if it.natural})
            yield FoldedFactor(now, [*self._read(rules), *natural], planned=True)
            if len(rules) < len(slot.stages):
                self.legend.append(f"Where {quoted(slot.series)} has no rule, the plan gives it its fixed value.")
        elif slot.kind not in (Kind.TREATMENT, Kind.PREVENTED):
            yield self.origins.factor(now, past, slot.stages)

    def _read(self, rules: dict[int, Stage]) -> Iterator[FoldedTerm]:
        """All that the rule reads at any time. Its chance is the same given more than it reads."""
        read = {(node, time) for time, it in rules.items() for node in members((it.reads or NOTHING) & ~it.nodes)}
        yield from self._terms(gather(node for node, _ in read if not self._series(node)), Kind.BLOCK)
        lagged = sorted({(series, time - self._time(node)) for node, time in read if (series := self._series(node))})
        for series, group in groupby(lagged, lambda it: it[0]):
            lags, symbol = [lag for _, lag in group], self._symbol(series, Kind.BLOCK)
            whole = len(lags) > _MOST_LAGS
            yield from (FoldedTerm(symbol, offset(lag), whole) for lag in (lags[:1] if whole else lags))

    def _outside(
        self, course: Sequence[Stage], past: list[FoldedTerm]
    ) -> tuple[list[FoldedTerm], list[FoldedFactor], list[FoldedTerm]]:
        """Stages that come once: what they sum over, their factors, and the past after them."""
        over, factors = list[FoldedTerm](), list[FoldedFactor]()
        for stage in (whole.part(draw.nodes) for whole in course for draw in whole.terms):
            now = self._terms(stage.nodes, stage.kind)
            if stage.kind is Kind.EVENT:  # the outcome's only record
                now = [FoldedTerm(term.symbol, term.time, value=1) for term in now]
            grouped = stage.kind is Kind.BLOCK and len(now) > _MOST_NAMED and not stage.nodes & self.outcomes
            if grouped:
                now = [FoldedTerm(self._letter("vuw", listed(self.graph.named(stage.nodes), most=99)))]
            if stage.reads is not None:
                natural = [FoldedTerm(f"{it.symbol}'", it.time) for it in now] * stage.natural
                read = self._terms(stage.reads & ~stage.nodes, Kind.BLOCK)
                factors += [self.origins.factor(natural, past, {0: stage})] * stage.natural
                factors.append(FoldedFactor(now, read + natural, True))
                over += now + natural
            elif stage.kind not in (Kind.TREATMENT, Kind.PREVENTED):
                omitted = self._terms(stage.terms[0].omitted, Kind.BLOCK)
                factors.append(self.origins.factor(now, [it for it in past if it not in omitted], {0: stage}))
                summed = stage.nodes & ~self.outcomes if stage.kind is Kind.BLOCK else NOTHING
                over += now if grouped else self._terms(summed, stage.kind)
            past = past + now
        return over, factors, past

    def _terms(self, nodes: Nodes, kind: Kind) -> list[FoldedTerm]:
        terms = []
        for name in sorted(self.graph.named(nodes), key=time_key):
            notes = self.graph.node_notes[name]
            time = str(notes["time"]) if "time" in notes else None
            terms.append(FoldedTerm(self._symbol(notes.get("series", name), kind), time, value=_LEVELS.get(kind)))
        return terms
