"""What the cells of a column mean. A message names a line and a column, never a cell's value."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from singleworld.core.budget import check_time
from singleworld.core.names import normal
from singleworld.core.patterns import regex
from singleworld.core.problems import invalid, quoted
from singleworld.data.dataset import NO_ROW_DROPPED, Variable
from singleworld.data.samples import Array
from singleworld.data.sources import Cells
from singleworld.formats.table import NUMBER

TRUTHS = {"true": 1, "false": 0, "yes": 1, "no": 0}
_MOST_LABELS = 500
_MOST_DECLARED = 50  # numbers that a data frame calls categories
_MOST_ROUND_THOUSANDS = 50
_MOST_CODES = 500  # a column with more numbers is a measurement, however they are spelt
# Also as MySQL and PostgreSQL (\N), Stata (.a), SPSS (sysmis) and spreadsheets (#DIV/0!) write it.
MISSING = r"[-–—.?_]*|n/?a|n\.a\.|na[nt]|[<(]?(na|null|missing)[>)]?|\\n|\.[a-z]|\$?sysmis|#(n/a|nv|\w+[!?]|div/0!)"
_NUMBER = NUMBER.pattern.replace(r"\u2212", "\u2212")
_MAYBE_THOUSANDS = "[-+\u2212]?[1-9][0-9]{0,2}[.,][0-9]{3}"
_PLAIN_BIT = r"[01]([.,]00?)?"
_NEGATIVE_ZERO = r"-0([.,]0+)?"  # rounding a small negative number writes -0.0
_MISSING_CODE = regex(r"-1|-?(?:9*[789]|7+|8+)")  # as surveys write "refused", "don't know" and "not asked"


@dataclass
class Column:
    name: str
    cells: Cells
    refuse_rows: Callable[[Array, str], None]  # given a mask, it names the first such row
    na: Collection[str] | None  # further codes for a missing value. None where the request does not say.
    decimal_commas: bool

    def refuse(self, faulty: Array, fault: str) -> None:
        self.refuse_rows(faulty, f"{quoted(self.name)} {fault}")

    def ids(self) -> Array:
        """A number from 0 for each different cell, of which none may be missing."""
        spellings, places = self._distinct()
        self.refuse(self._are_missing(spellings)[places], "is missing, so it is not known whose row this is.")
        return places

    def amounts(self) -> Array:
        """For a column of counts or weights."""
        variable = self._read(is_quantity=True)
        self.refuse(~(variable.values >= 0) | (variable.labels is not None), "is not a number of 0 or more.")
        return variable.values

    def variable(self, is_quantity: bool) -> Variable:
        """It holds numbers throughout, or labels throughout. Of a quantity, the size of a number always matters."""
        variable = self._read(is_quantity)
        is_sign = not is_quantity and variable.distinct[:4].tolist() == [-1, 0, 1]  # three categories either way
        if self.na is None and variable.labels is None and not is_sign:
            distinct = variable.distinct
            ends = np.unique(np.concatenate([distinct[:12], distinct[-12:]]))
            self.refuse(
                np.isin(variable.values, _apart_like_missing_codes(ends.tolist())),
                "has a number that lies apart from the rest, and looks like a code for a missing value. If it is a "
                f"real value, use `na: []`. If not, list it in `na`. {NO_ROW_DROPPED}",
            )
        return variable

    def _read(self, is_quantity: bool) -> Variable:
        check_time()
        kind = self.cells.type
        if pa.types.is_floating(kind) or pa.types.is_integer(kind) or pa.types.is_boolean(kind):
            variable = Variable(np.array(pc.cast(self.cells, pa.float64(), safe=False), float))
        else:
            variable = self._from_text(is_quantity)
        if variable.labels is None:
            self.refuse(np.abs(variable.values) >= 2**53, "is too large a number, or infinite.")
        if variable.labels is None and self.na:
            codes = _numbers(pa.array([*self.na], pa.string()))
            return replace(variable, values=np.where(np.isin(variable.values, codes), np.nan, variable.values))
        return variable

    def _distinct(self) -> tuple[Cells, Array]:
        """The different cells as text, and the place of each row's among them."""
        cells = pa.chunked_array([self.cells]) if isinstance(self.cells, pa.Array) else self.cells
        try:
            encoded = cells.unify_dictionaries() if pa.types.is_dictionary(cells.type) else cells.dictionary_encode()
            whole = encoded.combine_chunks()
            texts = pc.utf8_trim_whitespace(pc.cast(whole.dictionary, pa.string()))
        except pa.ArrowException:
            raise invalid(f"The column {quoted(self.name)} holds neither numbers nor text.") from None
        texts = pa.concat_arrays([texts.fill_null(""), pa.array([""])])  # the last is for an empty cell
        used, places = np.unique(whole.indices.cast(pa.int64()).fill_null(len(texts) - 1), return_inverse=True)
        trimmed = texts.take(used).dictionary_encode()
        return trimmed.dictionary, np.asarray(trimmed.indices)[places]

    def _are_missing(self, spellings: Cells) -> Array:
        codes = pa.array([code.lower() for code in self.na or ()], pa.string())
        return np.asarray(_match(spellings, MISSING) | np.asarray(pc.is_in(pc.utf8_lower(spellings), codes)))

    def _from_text(self, is_quantity: bool) -> Variable:
        spellings, places = self._distinct()
        missing = self._are_missing(spellings)
        numbers = np.where(missing, np.nan, _numbers(spellings))
        are_numbers = ~np.isnan(numbers)
        are_words = ~(are_numbers | missing)
        if are_words.sum() > _MOST_LABELS and not are_numbers.any():
            raise invalid(
                f"{quoted(self.name)} has more than {_MOST_LABELS} different labels. Group them, or use numbers."
            )
        are_truths = _match(spellings, "|".join(TRUTHS))
        if (are_words & ~are_truths).any():
            mixed = are_words & are_numbers.any()
            self.refuse(mixed[places], "holds text among numbers. Code the column one way, with no notes or totals.")
            words = [*map(normal, spellings.filter(are_words).to_pylist())]
            labels = sorted({*words})
            numbers[are_words] = [*map(labels.index, words)]
            return Variable(numbers[places], labels)
        self._check_separators(spellings, are_numbers, places, is_quantity)
        if not is_quantity and are_numbers.sum() <= _MOST_CODES:
            self._keep_codes_apart(spellings, numbers, places)
        numbers[are_words] = [TRUTHS[word.lower()] for word in spellings.filter(are_words).to_pylist()]
        declared = pa.types.is_dictionary(self.cells.type) and len(spellings) <= _MOST_DECLARED
        return Variable(numbers[places], declared_categorical=declared)

    def _check_separators(self, spellings: Cells, are_numbers: Array, places: Array, is_quantity: bool) -> None:
        doubtful = _match(spellings, _MAYBE_THOUSANDS) & are_numbers
        others, has_point = are_numbers & ~doubtful, _match(spellings, r".*\..*")
        # A cell such as 0.125 or 1.5 shows that points are decimal. If every cell is in doubt, only the scale is.
        # Many such values, and no plain one, are a measurement that was written with three decimals.
        scale_matters = is_quantity and doubtful.sum() <= _MOST_ROUND_THOUSANDS
        points_in_doubt = self.decimal_commas or (not (others & has_point).any() and (scale_matters or others.any()))
        self.refuse(
            (doubtful & (~has_point | points_in_doubt))[places],
            "has a number whose separator could mark thousands or decimals. Write it without a thousands separator, "
            "and with other than three decimals.",
        )

    def _keep_codes_apart(self, spellings: Cells, numbers: Array, places: Array) -> None:
        """`250.1` and `250.10` are one number, but two diagnoses."""
        numbers = np.where(_match(spellings, _NEGATIVE_ZERO), np.nan, numbers)
        _, same, counts = np.unique(numbers, return_inverse=True, return_counts=True, equal_nan=False)
        self.refuse(
            ((counts[same] > 1) & ~_match(spellings, _PLAIN_BIT))[places],
            "has a number that the column also spells another way, as with 01 and 1, or 2.1 and 2.10. If they are one "
            "value, spell it one way. If they are different codes, put a letter before every code.",
        )


def _match(texts: Cells, pattern: str) -> Array:
    return np.asarray(pc.match_substring_regex(texts, f"^(?:{pattern})$", ignore_case=True))


def _numbers(texts: Cells) -> Array:
    """NaN for what is not one."""
    chosen, numbers = _match(texts, _NUMBER), np.full(len(texts), np.nan)
    plain = pc.replace_substring(pc.replace_substring(texts.filter(chosen), ",", "."), "\u2212", "-")
    numbers[chosen] = pc.cast(plain, pa.float64())
    return numbers


def _apart_like_missing_codes(ordered: list[float]) -> list[float]:
    """Such as 9 beside 0 and 1, or -99 where nothing else is negative."""
    coded = [bool(_MISSING_CODE.fullmatch(f"{number:.15g}")) for number in ordered]
    if all(coded):
        return []
    low, high = coded.index(False), len(coded) - coded[::-1].index(False)
    reach = max(2, (ordered[high - 1] - ordered[low]) / 2)
    while high < len(ordered) and ordered[high] - ordered[high - 1] <= reach:  # 7, 8 and 9 at the end of a scale
        high += 1
    return [it for it in ordered[:low] if it < 0 and (ordered[low] >= 0 or ordered[low] - it > reach)] + ordered[high:]
