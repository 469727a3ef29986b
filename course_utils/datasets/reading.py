"""`read_table`: from a spreadsheet to a `Dataset`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..numerics.inputs import Array, Mask
from .bundled import Dataset
from .cells import find_columns, key, read_grid
from .columns import Column
from .totals import total_rows

MOST_ENTRIES = 50_000_000  # of the design, once categories have become columns


def read_table(
    path: Any,
    target: str | None = None,
    features: Sequence[str] | None = None,
    *,
    categories: Sequence[str] = (),
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a CSV, TSV or xlsx file of up to 200 MB, and print what was left out or recoded.

    Parameters
    ----------
    path
        The file's name, or an open binary file.
    target
        The column to predict. Letter case and spacing do not matter in names.
    features
        The columns to predict it from. By default, all but identifiers, dates and free text.
    categories
        Columns to treat as categories although they look like numbers or free text.
    sep, decimal, encoding, sheet
        Needed only when an error message asks for them.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    grid = read_grid(path, sep, encoding, sheet)
    table = find_columns(grid, None if target is None else str(target))
    columns = [Column(n, cells, table.row_numbers) for n, cells in zip(table.names, table.columns)]
    notes = table.notes

    goal = _named(target, columns)
    labelled = [_named(name, columns) for name in _as_list(categories)]
    if not goal.is_numeric:
        raise ValueError(
            f"The target {goal.name!r} must hold numbers, but most of its cells do not: row "
            f"{goal.row_numbers[0]} has {goal.cells[0]!r}. Correct them, or choose another column."
        )
    chosen = _choose(columns, goal, features, labelled, notes)
    numeric = [goal, *(c for c in chosen if c.is_numeric and c not in labelled)]

    # A column that does not prove its own decimal mark follows the rest of the file.
    marks = set().union(*(column.marks for column in numeric))
    usual = marks.pop() if len(marks) == 1 else None
    values = {}
    for column in numeric:
        mark = decimal or next(iter(column.marks), usual)
        if mark is None and grid.separator == "," and not any("," in str(c) for c in column.cells):
            mark = "."
        values[column] = column.numbers(mark, is_target=column is goal)

    totals = total_rows(columns, list(values.values()))
    if totals.any():
        notes.append(f"Left out {_count(totals.sum(), 'row')} of totals. {_listed(goal, totals)}")
    keep = _complete_rows([goal, *chosen], values, notes) & ~totals
    blocks: dict[str, Array] = {}
    for column in chosen:
        new = (
            {column.name: values[column][keep]}
            if column in values
            else _indicators(column, keep, notes)
        )
        if repeated := (blocks.keys() | {goal.name}) & new.keys():
            raise ValueError(f"Two columns are called {repeated.pop()!r}. Rename one of them.")
        blocks |= new
        if len(blocks) * keep.sum() > MOST_ENTRIES:
            raise ValueError(
                f"That is over {MOST_ENTRIES:,} numbers. Pick fewer with features=[...]."
            )
    if not blocks:
        raise ValueError(" ".join(["No column is left to predict from.", *notes]))

    for note in notes:
        print(note)
    X = np.column_stack(list(blocks.values()))
    return Dataset(X, values[goal][keep], tuple(blocks), goal.name, notes=tuple(notes))


def _as_list(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _named(name: str | None, columns: list[Column]) -> Column:
    exact = [column for column in columns if column.name == name]
    found = exact or [c for c in columns if name is not None and key(c.name) == key(str(name))]
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are called {name!r}. Rename all but one.")
    if not found:
        problem = "Name the target" if name is None else f"There is no column {name!r}"
        names = [column.name for column in columns if column.name]
        listed = ", ".join(map(repr, names[:60])) + (", ..." if len(names) > 60 else "")
        raise ValueError(f"{problem}. The columns, read from the header row, are {listed}.")
    return found[0]


def _choose(
    columns: list[Column],
    goal: Column,
    features: Sequence[str] | None,
    labelled: list[Column],
    notes: list[str],
) -> list[Column]:
    """The features that were asked for, or else every column that makes a sensible one."""
    if features is not None:
        chosen = [_named(name, columns) for name in _as_list(features)]
        if goal in chosen:
            raise ValueError(f"{goal.name!r} is the target, so remove it from features.")
        for column in chosen:
            if not (column.is_numeric or column in labelled) and column.why_not_categories():
                raise ValueError(
                    f"Column {column.name!r} holds {column.why_not_categories()}. Remove it from "
                    f"features, turn it into numbers, or pass categories=[{column.name!r}]."
                )
        return chosen

    chosen, unwanted = [], []
    for place, column in enumerate(columns, start=1):
        if column is goal:
            continue
        reason = None if column in labelled else column.why_unwanted()
        if not column.name and reason == "empty":
            continue
        column.name = column.name or f"column {place}"
        if reason:
            unwanted.append(f"{column.name!r} ({reason})")
        else:
            chosen.append(column)
    if unwanted:
        notes.append(f"Left out {_count(len(unwanted), 'column')}: {', '.join(unwanted)}.")
    return chosen


def _complete_rows(columns: list[Column], values: dict[Column, Array], notes: list[str]) -> Mask:
    """Which rows have a value in every one of the columns."""
    gaps = {
        c: np.isnan(values[c]) if c in values else np.array([label is None for label in c.labels])
        for c in columns
    }
    missing = np.any(list(gaps.values()), axis=0)
    where = ", ".join(f"{gap.sum()} in {c.name!r}" for c, gap in gaps.items() if gap.any())
    if missing.all():
        raise ValueError(f"Every row has a missing value: {where}. Pick fewer features=[...].")
    if missing.any():
        notes.append(
            f"Left out {_count(missing.sum(), 'row')} of {len(missing)} for missing values "
            f"({where}). {_listed(columns[0], missing)}"
        )
    return ~missing


def _indicators(column: Column, keep: Mask, notes: list[str]) -> dict[str, Array]:
    """A 0/1 column for each category but the first, which the intercept stands for."""
    labels = np.array(column.labels, dtype=object)[keep]
    first, *others = sorted(set(labels), key=key)
    if len(others) * len(labels) > MOST_ENTRIES:
        raise ValueError(f"Column {column.name!r} has too many categories. Leave it out.")
    if others:
        made = _count(len(others), "indicator column")
        notes.append(f"{column.name!r} became {made}, measured against {first!r}.")
    else:
        notes.append(f"Left out {column.name!r}, which is always {first!r}.")
    return {f"{column.name}={level}": (labels == level).astype(float) for level in others}


def _listed(column: Column, rows: Mask) -> str:
    numbers = np.array(column.row_numbers)[rows]
    return f"Row numbers: {', '.join(map(str, numbers[:10]))}{', ..' * (len(numbers) > 10)}."


def _count(number: Any, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
