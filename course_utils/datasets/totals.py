"""Find the rows that only add up other rows. Left in, each would be a huge outlier."""

import re
from typing import Any

import numpy as np

from ..numerics.inputs import Array, Mask
from .columns import Column

TOTAL = re.compile(r"\b(sub-?)?(totals?|sum)\b", re.IGNORECASE)


def _agree(computed: Any, written: float) -> bool:
    """To within the rounding of a printed table."""
    return written != 0 and abs(computed - written) <= 1e-3 * abs(written)


def total_rows(columns: list[Column], numbers: list[Array]) -> Mask:
    """Which rows are totals, given the numeric columns' values with the target's first.

    A row that says "total" counts if its target is the sum of the rows since the last total, or
    of all the rows above. An unlabelled last row must be the sum in the target and most columns.
    """
    t, totals = numbers[0], np.zeros(len(numbers[0]), dtype=bool)
    labelled: set[int] = set()
    for column in columns:
        if not column.is_numeric:
            labels = {cell for cell in set(column.cells) if TOTAL.search(str(cell))}
            labelled.update(
                i for i, cell in enumerate(column.cells if labels else ()) if cell in labels
            )

    start, running = 0, np.concatenate([[0], np.nancumsum(t)])
    counted_twice = 0.0
    for i in sorted(labelled):
        if _agree(running[i] - running[start], t[i]) or _agree(running[i] - counted_twice, t[i]):
            totals[i], start, counted_twice = True, i + 1, counted_twice + t[i]

    above = ~totals[:-1]
    sums = [_agree(np.nansum(values[:-1][above]), values[-1]) for values in numbers]
    if above.sum() >= 3 and sums[0] and sum(sums) > max(1, len(sums) / 2):
        totals[-1] = True
    return totals
