"""From a source to a dataset: which columns are meant, which rows count, and for how much."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from singleworld.core.budget import report_progress
from singleworld.core.problems import Problem, invalid, listed, quoted
from singleworld.data.cells import Column
from singleworld.data.dataset import Dataset, Variable
from singleworld.data.design import PARTS, Part, beside_a_grid, doubt, named_like, would_matter
from singleworld.data.samples import Array
from singleworld.data.sources import Source

FEWEST_CLUSTERS = 30


@dataclass(frozen=True)
class Wanted:
    """What to take from a source. A variable may have missing values; its user says where it must not."""

    variables: Collection[str]  # all those of the graph, whose columns are never taken for anything else
    needed: Sequence[str]
    optional: Sequence[str] = ()  # each is left out unless it has one column that can be read
    quantities: Collection[str] = ()  # of the rest, a number may be a code
    ids: Sequence[str] = ()  # columns in which only sameness matters, and whose repeats are expected
    selected: Sequence[str] = ()
    design: Mapping[Part, str | None] = field(default_factory=dict)  # its columns, as far as the request says
    na: Collection[str] | None = None


def read_dataset(source: Source, wanted: Wanted) -> Dataset:
    report_progress("Reading the data")
    places = _places(source, [*wanted.needed, *wanted.ids])
    for name in wanted.optional:
        if len(found := source.places(name)) == 1 and found[0] not in places.values():
            places[name] = found[0]
    selected = _places(source, [name for name in wanted.selected if source.places(name)])
    design = _design_places(source, wanted.design, places)
    taken = {*design.values(), *places.values(), *(at for name in wanted.variables for at in source.places(name))}
    spare = [place for place in range(len(source.headings)) if place not in taken]
    unstated = [part for part in PARTS if part not in wanted.design]
    suspects = [(part, place) for part in unstated for place in spare if named_like(part, source.headings[place])]
    rows = _Rows(source, {*places.values(), *selected.values(), *design.values(), *(at for _, at in suspects)}, wanted)
    if "counts" in unstated and (place := beside_a_grid(source, len(rows.data.rows), spare)) is not None:
        raise doubt("counts", source.headings[place])
    for name, place in selected.items():
        rows.keep_selected(name, place)
    for part, place in suspects:
        if would_matter(part, rows.column(place).cells):
            raise doubt(part, source.headings[place])
    rows.weigh(design)
    variables = {}
    for name, place in places.items():
        with suppress(*([Problem] if name in wanted.optional and name not in wanted.needed else [])):
            variables[name] = _variable(rows.last_use_of(place, name), wanted)
        pa.default_memory_pool().release_unused()  # or the numbers and models would come on top of the cells' text
    return replace(rows.data, variables=variables)


def _variable(column: Column, wanted: Wanted) -> Variable:
    if column.name in wanted.ids:
        return Variable(column.ids().astype(float))
    return column.variable(column.name in wanted.quantities)


class _Rows:
    """The rows that count so far."""

    def __init__(self, source: Source, places: Collection[int], wanted: Wanted) -> None:
        self._source, self._na = source, wanted.na
        self._cells = dict(zip(places, source.read([*places]), strict=True))
        if not (size := max(map(len, self._cells.values()), default=0)):
            raise invalid("`data` has a header but no rows. Give it one row for each unit.")
        self.data = Dataset({}, np.ones(size), None, None, np.arange(size), source.fault)

    def column(self, place: int, name: str | None = None) -> Column:
        source = self._source
        return Column(
            name or source.headings[place], self._cells[place], self.data.refuse, self._na, source.decimal_commas
        )

    def last_use_of(self, place: int, name: str) -> Column:
        """Its text is let go with it."""
        column = self.column(place, name)
        del self._cells[place]
        return column

    def _keep(self, chosen: Array) -> None:
        if not chosen.all():
            self.data = self.data.take(chosen)
            self._cells = {place: cells.filter(chosen) for place, cells in self._cells.items()}

    def keep_selected(self, name: str, place: int) -> None:
        variable = self.column(place, name).variable(is_quantity=False)
        replace(self.data, variables={name: variable}).require_complete([name])
        if len(levels := variable.levels) == 1 and levels != [0]:
            return
        if levels != [0, 1]:
            raise invalid(
                f"The study is selected on {quoted(name)}, but that column does not say which rows are. Code it 1 for "
                "the selected and 0 for the rest, or send only the selected rows."
            )
        self._keep(variable.values == 1)

    def weigh(self, design: Mapping[Part, int]) -> None:
        if "counts" in design:
            counts = (column := self.column(design["counts"])).amounts()
            column.refuse(counts % 1 > 0, "is not a whole number. For sampling weights, use `weights`.")
            self.data = replace(self.data, counts=counts)
        if "weights" in design:
            self.data = replace(self.data, weights=self.column(design["weights"]).amounts())
        if not self.data.mass.any():
            raise invalid("Every row of `data` has a count or a weight of 0.")
        self._keep(self.data.mass > 0)
        if (weights := self.data.weights) is not None:
            self.data = replace(self.data, weights=weights / np.average(weights, weights=self.data.counts))
        if "cluster" in design:
            clusters = (column := self.column(design["cluster"])).ids()
            if (count := clusters.max() + 1) < FEWEST_CLUSTERS:
                raise invalid(
                    f"{quoted(column.name)} has {count} clusters, and an interval needs at least {FEWEST_CLUSTERS}. "
                    "If they are sites, put the site in the graph as a covariate instead."
                )
            self.data = replace(self.data, clusters=clusters)


def _design_places(source: Source, stated: Mapping[Part, str | None], variables: Mapping[str, int]) -> dict[Part, int]:
    places: dict[Part, int] = {}
    for part, name in stated.items():
        if not name:
            continue
        if len(found := source.places(name)) != 1:
            raise invalid(f"`{part}` names {quoted(name)}, but `data` has {len(found) or 'no'} columns of that name.")
        if found[0] in places.values() or (part != "cluster" and found[0] in variables.values()):
            raise invalid(f"`{part}` names {quoted(name)}, a column that already has another use.")
        places[part] = found[0]
    return places


def _places(source: Source, names: Sequence[str]) -> dict[str, int]:
    found = {name: source.places(name) for name in names}
    if absent := [name for name in names if not found[name]]:
        raise invalid(
            f"`data` has no column for {listed(absent)}. Send a table whose header names the variables as the graph "
            "does. If a covariate was not measured, list it in `latent`."
        )
    takers = Counter(map(tuple, found.values()))
    for name, places in found.items():
        if len(places) > 1:
            raise invalid(f"`data` has {len(places)} columns for {quoted(name)}. Remove or rename all but one.")
        if takers[tuple(places)] > 1:
            sharing = [other for other in names if found[other] == places]
            raise invalid(f"One column of `data` could be any of {listed(sharing)}. Give each its own, named exactly.")
    return {name: places[0] for name, places in found.items()}
