"""Templates: dagitty's language with a `for t in 0..23` line, and names such as `LDL[t-1]`.

The text is read as a small graph whose nodes are the names as written, which `graph/expansion.py` then expands.
"""

import re

from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import quoted
from singleworld.formats.readers.common.attributes import FLAGS
from singleworld.formats.readers.common.statements import Attributes, Place
from singleworld.formats.readers.common.syntax_errors import syntax_error_at
from singleworld.formats.readers.common.time_ranges import OPENING_LINE, index_at, read_range
from singleworld.formats.readers.dagitty import Dagitty
from singleworld.graph import Draft
from singleworld.graph.expansion import Expansion
from singleworld.graph.indices import EVERY_TIME, Index, Reference, reference
from singleworld.graph.shapes import IS_ARROW

_MEANT_AS_INDEX = regex(r"\[ *+(?:[-+<>≤≥0-9\]]|[^\W\d](?!\w))")


class Template(Dagitty):
    TAKES_RUNS = False

    def __init__(self, text: str, start: int, opening: int) -> None:
        super().__init__(text, start)
        self._opening, (self._range, _) = opening, read_range(text, opening)
        letter = self._range.letter
        if letter in FLAGS:
            raise syntax_error_at(f"`[{letter}]` is a mark, so it cannot count time. Use `t`.", text, opening)
        self._subscripted = re.compile(rf"(.+)_\{{?{letter}(?:[-+][0-9]++)?\}}?").fullmatch
        self._references: dict[str, Reference] = {}
        self._places: dict[str, Place] = {}  # where each name first occurs
        self._singles: dict[str, None] = {}

    def statement(self) -> list[list[str]]:
        start = self.place.start(1)
        if not OPENING_LINE.match(self.text, start):
            return super().statement()
        times, end = read_range(self.text, start)
        if times != self._range:
            raise self.error(
                "a template has one `for` line, which holds for all of it. Remove this one. For a part of the "
                "times, write `L[0]` or `L[0..5]`."
            )
        self.skip_to(end)
        return [[]]

    def variable(self, name: str, place: Place) -> str:
        name, letter = self.draft.node(name), self._range.letter
        found = not self.after_line_end and index_at(self.text, self.place.start(1), letter)
        if found:
            series, index = name, Index.of(found[0])
            if index.low and index.high and index.low.moves == index.high.moves and index.low > index.high:
                raise self.error("the times of this index run backwards. Put the earlier one first.")
            self._references[name := self.draft.node(series + found[0])] = Reference(series, index)
            self.skip_to(found[1])
            self.previous = place[1]
        elif self.place[0] == "[" and _MEANT_AS_INDEX.match(self.text, self.place.start(1)):
            raise self.error(
                f"this is not a time index. After `for {letter} in …`, write `[{letter}]`, `[{letter}-1]`, "
                f"`[{letter}+1]`, `[<{letter}]`, `[<={letter}]`, `[3]` or `[0..5]`. Marks go in brackets of their own."
            )
        elif name == place[1] and (subscripted := self._subscripted(name)):
            raise self.doubt(
                f"{quoted(name)} could be one variable or a series. Write {quoted(f'{subscripted[1]}[{letter}]')} "
                'for a series, or put the name in "quotes".',
                place,
            )
        else:
            self._singles[name] = None
        self._places.setdefault(name, place)
        return name

    def value(self, key: str) -> str:
        """An indicator may have an index: `[missing=R[t]]`."""
        value = super().value(key)
        if key == "missing" and (found := index_at(self.text, self.place.start(1), self._range.letter)):
            self.skip_to(found[1])
            return value + found[0]
        return value

    def dispute_of_statement(self) -> str:
        return f"at {self.statement_start.start(1)}"

    def first_word(self, name: str) -> str:
        return self._references[name].series if name in self._references else name

    def refuse_index(self) -> None:
        if index_at(self.text, self.place.start(1), self._range.letter):
            raise self.error("an index follows one name, once. Write a group as `{A[t] B[t]}`.")

    def set_node(self, name: str, attributes: Attributes) -> None:
        if name in self._references and not self._references[name].picks.during(self._range.times, self._range.times):
            raise self.error(f"{self._outside(name)} Change it, or widen the `for` line.", self.statement_start)
        super().set_node(name, attributes)

    def _outside(self, name: str) -> str:
        return f"{quoted(name)} is outside the times {self._range.times[0]}..{self._range.times[-1]}."

    def settled(self) -> Draft:
        self._check_names()
        self._check_times()
        expansion = Expansion(self.draft, [*self._singles], self._references, self._range.times)
        self.draft = expansion.draft()
        self.draft.time_unit = self._range.unit
        self._doubt_strays()
        self.rename(lambda name: expansion.members(normal(name)))
        return super().settled()

    def _check_names(self) -> None:
        if not self._references:
            raise syntax_error_at(
                f"no name has a time index, so the `for` line does nothing. Write a variable that is measured at each "
                f"time as `L[{self._range.letter}]`, or remove the line.",
                self.text,
                self._opening,
            )
        series = {it.series for it in self._references.values()}
        joined = {end for edge in self.draft.edges for end in edge[:2]}
        for name in [*self._singles]:
            if name in series and name not in joined:  # `L [latent]` can only mean all of it
                del self._singles[name]
            elif (stem := reference(name).series) in series:
                raise self.doubt(
                    f"{quoted(stem)} is a series, but here it has no index. Write {quoted(f'{stem}[t]')} or "
                    f"{quoted(f'{stem}[0]')}, with any quotation marks around the name alone, or rename the variable.",
                    self._places[name],
                )
        self._references = {name: Reference(name, EVERY_TIME) for name in series} | self._references

    def _doubt_strays(self) -> None:
        for name in self._singles:
            series, _, time = name.rpartition("_")
            if time.isdigit() and series in self._references and "series" not in self.draft.nodes[name]:
                message = f"{quoted(name)} is not at one of the times of {quoted(series)}, so it is a single variable."
                self.draft.warn("outside-times", message)

    def _check_times(self) -> None:
        """An edge with an end outside the range is left out. But a cause from before the start may be a confounder."""
        times = self._range.times
        causes = {end for edge in self.draft.edges for end in edge[: 1 if IS_ARROW[edge[2]] else 2]}
        for name, (series, index) in self._references.items():
            if index.during(times, times) or index.moves:
                continue
            if name in causes and index.high and index.high.offset < times[0]:
                raise self.doubt(
                    f"{self._outside(name)} Leaving it out could hide a confounder. Widen the `for` line, or make it "
                    f"a single variable, such as {quoted(f'{series}_baseline')}.",
                    self._places[name],
                )
            self.draft.warn("outside-times", f"{self._outside(name)} It was left out, with its edges.")
