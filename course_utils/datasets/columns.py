"""Decide what each column is: numbers, categories, or something to leave out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..numerics.inputs import Array, Mask
from .cells import Cell, key, text
from .numerals import decimal_marks, parse, parse_column

MOST_CATEGORIES = 50
BLANK = {"", "na", "n/a", "n.a.", "nan", "null", "?", "<na>", "#n/a", "#div/0!", "#value!", "#num!"}
BLANK_NUMBER = BLANK | {"none", "-", "--", "–", "—", "."}  # these could be real categories

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{1,4}}\b.*|\d{{4}}-\d\d|\d{{1,2}}:\d\d.*"
    rf"|(\d{{1,2}}[-. ]+)?{_MONTH}[-, ]+\d.*|\d{{1,2}}[-. ]+{_MONTH}"
)
DATE_NAME = re.compile(r"(.* )?(date|datetime|timestamp)|date .*")
ID_NAME = re.compile(r"(.*[ .-])?(id|uuid|zip|zip code|postcode|phone)|id[ .-].*")
COUNTER_NAME = re.compile(
    r"|unnamed: \d+|\.\.\.1|#|index|level 0|row ?names?|(.* )?(no\.?|nr\.?|number|row|obs|case)"
    r"|serial|subject|patient|student|participant|respondent|sample|record"
)


@dataclass(eq=False)
class Column:
    """One column's name and cells, with the number of the row that each came from."""

    name: str
    cells: Sequence[Cell]
    row_numbers: Sequence[int]

    @cached_property
    def _sample(self) -> list[Cell]:
        """Enough of the filled cells, from all the way down, to tell the column's kind."""
        cells = [cell for cell in self.cells if cell != ""]
        return [cell for cell in cells[:: len(cells) // 300 + 1] if key(cell) not in BLANK]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of the cells, or of the different cells, are numbers."""
        counts = Counter(cell for cell in self._sample if key(cell) not in BLANK_NUMBER)
        numbers = [c for c in counts if not np.isnan([parse(c, "."), parse(c, ",")]).all()]
        most = 2 * sum(counts[c] for c in numbers) >= counts.total() or 2 * len(numbers) > len(
            counts
        )
        return bool(numbers) and most

    @cached_property
    def marks(self) -> set[str]:
        """The decimal mark that this column proves, if any."""
        return decimal_marks(self.cells) if self.is_numeric else set()

    @cached_property
    def labels(self) -> list[str | None]:
        """The cells as categories, each in its commonest spelling. None is a missing value."""
        spelling: dict[str, str] = {}
        counts = Counter(self.cells)
        for cell, _ in counts.most_common():
            spelling.setdefault(key(cell), text(cell))
        label = {cell: None if key(cell) in BLANK else spelling[key(cell)] for cell in counts}
        return [label[cell] for cell in self.cells]

    def why_not_categories(self) -> str | None:
        """Why this text cannot become indicator columns, or None if it can."""
        if 2 * sum(bool(DATE.fullmatch(key(cell))) for cell in self._sample) > len(self._sample):
            return "dates or times"
        counts = Counter(filter(None, self.labels))
        levels, n = len(counts), counts.total()
        if levels > MOST_CATEGORIES or levels == n > 2 or 2 * levels > n >= 10:
            return f"names or free text, with {levels} different values"
        return None

    def why_unwanted(self) -> str | None:
        """Why this column is left out unless it is asked for, or None if it is a feature."""
        name = key(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", self.name))
        if not self._sample:
            return "empty"
        if ID_NAME.fullmatch(name):
            return "an identifier"
        if DATE_NAME.fullmatch(name):
            return "dates or times"
        counts_rows = COUNTER_NAME.fullmatch(name) and len(set(self.cells)) == len(self.cells)
        if counts_rows and all(text(cell).isdigit() for cell in self.cells):
            return "row numbers"
        if not self.is_numeric and (reason := self.why_not_categories()):
            return reason
        blanks = BLANK_NUMBER if self.is_numeric else BLANK
        spread = self.cells[:: len(self.cells) // 300 + 1]
        if 2 * sum(key(cell) in blanks for cell in spread) > len(spread):
            return "mostly missing"
        return None

    def numbers(self, decimal: str | None, is_target: bool) -> Array:
        """The values, with NaN where one is missing. `decimal` is None if nothing settles it."""
        values = parse_column(self.cells, decimal or ".")
        if decimal is None:
            differs = abs(values - parse_column(self.cells, ",")) > 0
            if differs.any():
                raise ValueError(
                    f"{self._place(differs)} could have a decimal mark or a thousands separator. "
                    "Say which mark is the decimal one: decimal='.' or decimal=','."
                )
        unread = ~np.isfinite(values)
        unread[unread] = [
            key(self.cells[i]) not in BLANK_NUMBER for i in np.flatnonzero(unread).tolist()
        ]
        if unread.any():
            labels = "" if is_target else f" If these are labels, pass categories=[{self.name!r}]."
            raise ValueError(
                f"{self._place(unread)} is not a number like the rest. Correct it, or delete the "
                f"row if it holds units or repeats the names.{labels}"
            )
        if "%" in "".join(map(str, self.cells)):
            bare = np.array(["%" not in str(cell) for cell in self.cells]) & (abs(values) > 0)
            if bare.any():
                raise ValueError(
                    f"{self._place(bare)} has no % sign, but others do. Write them alike."
                )
        return values

    def _place(self, where: Mask) -> str:
        i = int(where.argmax())
        return f"In row {self.row_numbers[i]}, column {self.name!r}, {text(self.cells[i])[:40]!r}"
