"""Find the rows that only summarise other rows. Fitted as data, each would be an outlier.

A label such as "Average" is a hint. The proof is that the row's numbers are that statistic of
other rows.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ..numerics.inputs import Array, Indices, Mask
from .columns import Column

Statistic = Callable[[Array], float]

sd = partial(np.std, ddof=1)
TOTAL = r"(grand |sub-? ?)?(totals?|sum)"
STATISTICS: dict[str, list[Statistic]] = {
    rf"{TOTAL}|all|overall": [np.sum, np.mean],
    r"mean|average|avg": [np.mean],
    r"median": [np.median],
    r"sd|s\.d|std|st(d|andard)?[. ]*dev(iation)?": [sd, np.std],
    r"se|sem|st(d|andard)[. ]*err(or)?": [lambda x: sd(x) / len(x) ** 0.5],
    r"var|variance": [partial(np.var, ddof=1), np.var],
    r"min|minimum": [np.min],
    r"max|maximum": [np.max],
    r"range": [np.ptp],
    r"count|n": [len],
}
EDGE = 8  # rows at the top and at the bottom, where a summary needs no label that we know
TRIAL = 20  # rows with one label, after which it is known to be an ordinary category


def summary_rows(columns: list[Column]) -> Mask:
    """Which rows are totals, subtotals, averages and the like."""
    numbers = [column.values for column in columns if column.is_numeric]
    hints = list(_hints(columns))
    found, labelled = np.zeros((2, len(columns[0].cells)), dtype=bool)
    for rows, *_ in hints:
        labelled[rows] = True

    for rows, statistics, limit in hints:
        neighbours = labelled if len(rows) == 1 else np.isin(np.arange(len(found)), rows) | found
        proven = []
        for tried, i in enumerate(rows):
            if tried >= TRIAL and 2 * len(proven) < tried:
                break
            groups = _groups(i, neighbours, labelled, found)
            if any(_chance(numbers, i, group, statistics) <= limit for group in groups):
                proven.append(i)
        found[proven] = 2 * len(proven) >= len(rows)

    n = len(found)
    for i in [*range(max(n - EDGE, 3), n), *range(min(2, n - 3))]:
        others = ~found & ((np.arange(n) < i) if i >= 3 else (np.arange(n) > i))
        if not found[i] and others.sum() >= 3:
            found[i] = (
                _chance(numbers, i, others, [np.sum]) < 1e-3
                or _chance(numbers, i, others, [np.mean, sd]) < 1e-6
                or _is_loose_total(columns, i, others)
            )
    return found


def _hints(columns: list[Column]) -> Iterator[tuple[Indices, list[Statistic], float]]:
    """Rows that share a label, the statistics that it names, and how much chance it excuses."""
    any_name = re.compile(rf"(?i)\b({'|'.join(STATISTICS)})\b")
    for column in columns:
        words = [word for word in column.words if any_name.search(word)]
        for name, statistics in STATISTICS.items() if words else ():
            if labels := [word for word in words if re.search(rf"(?i)\b({name})\b", word)]:
                rows = np.flatnonzero(column.holds(labels))
                plain = all(re.fullmatch(rf"(?i)({name})\W*", label) for label in labels)
                yield rows, statistics, 1 if plain and len(rows) == 1 else 0.05


def _groups(i: int, neighbours: Mask, labelled: Mask, found: Mask) -> Iterator[Indices]:
    """The rows that row i might summarise: the run above it, the run below it, or them all."""
    for side in (np.arange(i - 1, -1, -1), np.arange(i + 1, len(found))):
        side = side[np.logical_or.accumulate(~labelled[side])]  # past any other summaries
        yield side[~np.logical_or.accumulate(labelled[side] & neighbours[side]) & ~labelled[side]]
    yield np.flatnonzero(~labelled)
    yield np.flatnonzero(~found & (np.arange(len(found)) != i))


def _chance(
    numbers: list[Array], i: int, rows: Indices | Mask, statistics: list[Statistic]
) -> float:
    """Roughly how likely row i is to match these rows' statistics as it does by accident.

    It is infinite unless most of the row's numbers match, to the digits that they are given in.
    """
    chances = []
    telling = [values for values in numbers if 0 < abs(values[i]) < np.inf][:9]
    for values in telling:
        written, group = values[i], values[rows]
        group = group[np.isfinite(group)]
        step = _last_digit(written)
        for statistic in statistics:
            if len(group) < (1 if statistic is np.sum else 2):
                continue
            if abs(statistic(group) - written) <= step * (0.5001 + (statistic is np.sum)):
                spread = max(np.std(group), abs(written - np.mean(group)), step * (len(group) > 1))
                chances.append(min(step / (spread or abs(written)), 1))
                break
    return float(np.prod(chances)) if 2 * len(chances) > len(telling) else np.inf


def _last_digit(value: float) -> float:
    """The place of a number's last digit, of at most ten: 0.01 for 3.25, and 1 for 300."""
    digits, _, exponent = f"{value:.9e}".partition("e")
    return min(1.0, 10.0 ** (int(exponent) - len(digits.partition(".")[2].rstrip("0"))))


def _is_loose_total(columns: list[Column], i: int, others: Mask) -> bool:
    """Whether row i alone says "Total", and is unlike data although it does not add up.

    That happens when rows were removed after it was written, or when some columns are rates.
    """
    for column in columns:
        label = column.cells.iloc[i]
        if re.fullmatch(rf"(?i){TOTAL}\W*", str(label)) and column.holds([label]).sum() == 1:
            numbers = [c.values for c in columns if c.is_numeric]
            above_all = [v[i] > np.nanmax(v[others], initial=0) for v in numbers if v[i] > 0]
            return column.is_numeric or 2 * sum(above_all) >= len(above_all)
    return False
