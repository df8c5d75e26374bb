"""Where data come from: a CSV file, a Parquet file or a data frame. Each gives its columns as Arrow arrays."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from singleworld.core.budget import limits
from singleworld.core.names import folded, normal
from singleworld.core.problems import Problem, invalid
from singleworld.formats.decoding import decode
from singleworld.formats.readers.common.syntax_errors import PlacedProblem
from singleworld.formats.table import LongTable, heading

Cells = Any  # an Arrow array


class Source(ABC):
    decimal_commas = False  # whether a point may well mark thousands

    def __init__(self, headings: Sequence[str], names: Collection[str]) -> None:
        """`names` are those that will be sought."""
        self._names = {*names}
        guarded = {heading(name): name for name in names if heading(name) not in self._names}
        self.headings = [guarded.get(cell, cell) for cell in map(normal, headings)]
        self._alike = defaultdict[str, list[int]](list)
        for place, cell in enumerate(self.headings):
            self._alike[folded(cell)].append(place)

    def places(self, name: str) -> list[int]:
        """The columns with exactly this name, or else with it in another case or spacing that is no other name."""
        alike = self._alike.get(folded(name), [])
        exact = [place for place in alike if self.headings[place] == name]
        return exact or [place for place in alike if self.headings[place] not in self._names]

    @abstractmethod
    def read(self, places: Sequence[int]) -> list[Cells]: ...

    def fault(self, row: int, words: str) -> Problem:
        """`words` never quote a cell."""
        return in_row(row, words)


def in_row(row: int, words: str) -> Problem:
    return invalid(f"In row {row + 1:,} of `data`, {words}")


def open_source(data: object, names: Collection[str]) -> Source:
    if isinstance(data, bytes) and data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return _Parquet(data, names)
    if isinstance(data, str | bytes):
        return _Csv(data if isinstance(data, str) else decode(data), names)
    return _Frame(data, names)


def _check_size(rows: int, columns: int) -> None:
    if rows * columns > (most := limits().max_data_cells):
        raise Problem(
            "too-large",
            f"The columns that are needed of `data` have more than {most:,} cells. Send fewer rows, or raise "
            "SINGLEWORLD_MAX_DATA_CELLS.",
        )


def _on_line(line: int, words: str) -> Problem:
    return invalid(f"On line {line} of `data`, {words}", line=line)


@contextmanager
def _faults_of_data() -> Iterator[None]:
    """Graphs come in tables too, and a `syntax` problem points into the graph's text."""
    try:
        yield
    except PlacedProblem as fault:
        raise _on_line(fault.extra["line"], fault.message[0].lower() + fault.message[1:]) from None


class _Csv(Source):
    @_faults_of_data()
    def __init__(self, text: str, names: Collection[str]) -> None:
        self._table = LongTable(text, [*names, *map(heading, names)])
        self.decimal_commas = self._table.delimiter == ";"
        super().__init__(self._table.header.cells, names)

    @_faults_of_data()
    def read(self, places: Sequence[int]) -> list[Cells]:
        pieces, rows = [[pa.array([], pa.string())] for _ in places], 0
        for columns in self._table.columns():
            _check_size(rows := rows + len(columns[0]), len(places))
            for place, column in zip(places, pieces, strict=True):
                column.append(pa.array(columns[place], pa.string()))
        return [pa.chunked_array(column) for column in pieces]

    def fault(self, row: int, words: str) -> Problem:
        return _on_line(self._table.line_of(row), words)


class _Parquet(Source):
    def __init__(self, content: bytes, names: Collection[str]) -> None:
        self._content = content
        try:
            self._file = self._open()
            self._fields = self._file.schema_arrow.names
        except (pa.ArrowException, OSError):
            raise _damaged() from None
        super().__init__(self._fields, names)

    def read(self, places: Sequence[int]) -> list[Cells]:
        metadata, names = self._file.metadata, [self._fields[place] for place in places]
        _check_size(sum(metadata.row_group(it).num_rows for it in range(metadata.num_row_groups)), len(places))
        try:  # as dictionaries, a long text that is stored once is not repeated in memory
            table = self._open(names).read(names)
        except (pa.ArrowException, OSError):
            raise _damaged() from None
        return [table[name] for name in names]

    def _open(self, dictionaries: Sequence[str] | None = None) -> Any:
        from pyarrow.parquet import ParquetFile  # slow to import, and a CSV file does without

        return ParquetFile(pa.BufferReader(self._content), read_dictionary=dictionaries)


def _damaged() -> Problem:
    return Problem("malformed-body", "`data` starts like a Parquet file, but cannot be read. Save it again.")


class _Frame(Source):
    def __init__(self, frame: Any, names: Collection[str]) -> None:
        import narwhals  # slow to import, and a file does without

        try:
            self._frame = narwhals.from_native(frame, eager_only=True)
        except TypeError:
            raise invalid("`data` must be a CSV or Parquet file's content, or a data frame that is not lazy.") from None
        except narwhals.exceptions.DuplicateError:
            raise invalid("`data` has two columns of one name. Remove or rename one.") from None
        super().__init__([*map(str, self._frame.columns)], names)

    def read(self, places: Sequence[int]) -> list[Cells]:
        _check_size(len(self._frame), len(places))
        return [self._column(self._frame.get_column(self._frame.columns[place])) for place in places]

    def _column(self, series: Any) -> Cells:
        try:
            return series.to_arrow()
        except pa.ArrowException:  # a pandas column of mixed objects
            return pa.array([None if null else str(it) for it, null in zip(series, series.is_null(), strict=True)])
