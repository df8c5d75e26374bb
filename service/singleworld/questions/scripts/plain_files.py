"""Whether `read.csv` and `read_csv` read the data as we do, so that a script needs no reader of its own."""

from collections.abc import Collection, Sequence

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from singleworld.data.dataset import Dataset, Variable
from singleworld.data.sources import Cells
from singleworld.questions.framework.data_fields import source_of
from singleworld.questions.framework.query import Query


def plain_columns(query: Query, data: Dataset, names: Sequence[str], optional: Collection[str]) -> list[str] | None:
    """Those of `names` that the data have, or None if any takes more than the usual reader."""
    source, content = source_of(query, names), query["data"]
    names = [name for name in names if name not in optional or source.places(name)]
    if query.fields.get("na") or not all(name.isascii() and name in source.headings for name in names):
        return None
    if isinstance(content, str | bytes) and content[:4] != b"PAR1":
        if not content.isascii():
            return None
        options = csv.ConvertOptions(include_columns=names, null_values=["", "NA"], strings_can_be_null=True)
        try:
            text = pa.BufferReader(content.encode() if isinstance(content, str) else content)
            columns = csv.read_csv(text, csv.ReadOptions(use_threads=False), convert_options=options).columns
        except pa.ArrowException:
            return None
    else:
        columns = source.read([source.headings.index(name) for name in names])
    for name, cells in zip(names, columns, strict=True):
        if (cells.null_count and name not in query["outcomes"]) or not _is_plain(cells, data.variables.get(name)):
            return None
    return names


def _is_plain(cells: Cells, variable: Variable | None) -> bool:
    if not variable or variable.labels is None:
        return bool(pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type))
    labels = {*pc.unique(cells).to_pylist()}
    return labels == {*variable.labels} and not labels <= {"T", "F"}  # which R takes for truth values
