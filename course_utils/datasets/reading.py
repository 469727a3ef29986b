"""`read_table`: from a spreadsheet to a `Dataset`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from ..numerics.inputs import Mask
from .cells import key, text
from .columns import Column, commonest_spellings
from .dataset import GAP, Coding, Dataset, check_entries, fill_gaps, known_means
from .roles import CATEGORIES, LEFT_OUT, NUMBERS, Role, suggested_role
from .sheets import Sheet, read_sheet
from .summaries import summary_rows


def read_table(
    path: Any,
    target: str | None = None,
    features: Sequence[str] | None = None,
    *,
    categories: Sequence[str] = (),
    missing: str = "fill",
    header: int | None = None,
    sheet: str | int | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a table of up to 200 MB, and print what was left out or recoded.

    Parameters
    ----------
    path
        A text file or workbook, by name or already open, or a DataFrame.
    target
        The column to predict. Letter case and spacing do not matter in names.
    features
        The columns to predict it from. By default, all but identifiers, dates and free text.
    categories
        Columns to treat as categories just as they are typed, whatever they look like.
    missing
        "fill" keeps a row that lacks a feature: a missing category is a category of its own,
        and a missing number becomes the mean, with a 0/1 feature to mark it. "drop" leaves it out.
    header
        The number of the row of names, counting from 1, or False if there is none.
    sheet, sep, decimal, encoding
        Needed only when a message asks for them.
    """
    options: dict[str, Any] = {"sheet": sheet, "sep": sep, "decimal": decimal, "encoding": encoding}
    table = read_sheet(path, [] if target is None else [target], header=header, **options)
    data = as_dataset(without_summaries(table), target, features, categories, missing)
    for note in data.notes:
        print(note)
    return data


def without_summaries(sheet: Sheet) -> Sheet:
    """The sheet without its totals, averages and the like."""
    found = summary_rows(sheet.columns)
    if not found.any():
        return sheet
    columns = [Column(c.name, c.cells[~found], c.decimal, c.declared) for c in sheet.columns]
    note = f"Left out {_count(found.sum(), 'row')} of totals or other summaries."
    return replace(sheet, columns=columns, notes=[*sheet.notes, f"{note} {_listed(sheet, found)}"])


def as_dataset(
    sheet: Sheet,
    target: str | None,
    features: Sequence[str] | None = None,
    categories: Sequence[str] = (),
    missing: str = "fill",
) -> Dataset:
    """Turn a sheet's columns into numbers. The arguments are those of `read_table`."""
    if missing not in ("fill", "drop"):
        raise ValueError(f"missing must be 'fill' or 'drop', not {missing!r}.")
    if target is None:
        raise sheet.complaint("Name the target.")
    notes, goal = list(sheet.notes), sheet.column(target)
    labelled = [sheet.column(name) for name in _as_list(categories)]
    values = {goal: _targets(goal, notes)}
    roles = _choose(sheet, goal, features, labelled, notes)
    for column, role in roles.items():
        values[column] = _values(column, role, column in labelled, notes)

    gaps = {c: v == GAP if v.dtype == object else np.isnan(v) for c, v in values.items()}
    keep = _rows_kept(sheet, gaps if missing == "drop" else {goal: gaps[goal]}, notes)
    codings = [_coding(column, values[column][keep], notes) for column in roles]
    names = [name for coding in codings for name in coding.feature_names]
    if not names:
        raise ValueError(" ".join(["No column is left to predict from.", *notes]))
    if repeated := [name for name, n in Counter([*names, goal.name]).items() if n > 1]:
        raise ValueError(f"Two columns are called {repeated[0]!r}. Rename one of them.")
    check_entries(len(names) * keep.sum())
    if filled := {c: gaps[c][keep] for c, coding in zip(roles, codings) if coding.gaps}:
        notes.append(f"Filled missing numbers with the mean, and marked them ({_tally(filled)}).")

    X = np.array(
        [f for c, coding in zip(roles, codings) for f in coding.features(values[c][keep])]
    ).T
    X = fill_gaps(X, known_means(X)) if filled else X
    return Dataset(
        X, values[goal][keep], tuple(names), goal.name, None, tuple(notes), tuple(codings)
    )


def _as_list(names: Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _targets(goal: Column, notes: list[str]) -> Any:
    goal.require_saved_values()
    if not goal.is_numeric:
        example = f"such as {text(goal.sample[0])!r}" if goal.sample else "which are empty"
        times = " Write a duration as h:mm:ss." * (":" in example)
        raise ValueError(
            f"The target {goal.name!r} must hold numbers, but most of its cells, {example}, do "
            f"not. Correct them, or choose another column.{times}"
        )
    if goal.measure:
        notes.append(f"{goal.name!r} holds {goal.measure}.")
    return goal.numbers(goal.unit)


def _choose(
    sheet: Sheet,
    goal: Column,
    features: Sequence[str] | None,
    labelled: list[Column],
    notes: list[str],
) -> dict[Column, Role]:
    """The features that were asked for, or else every column that makes a sensible one."""
    asked = [sheet.column(name) for name in _as_list(features or [])]
    if goal in asked:
        raise ValueError(f"{goal.name!r} is the target, so remove it from features.")
    roles, unwanted = {}, []
    for column in [c for c in sheet.columns if c is not goal] if features is None else asked:
        role = Role(CATEGORIES, "") if column in labelled else suggested_role(column)
        if role.kind == LEFT_OUT and column in asked:
            role = _role_if_asked(column, role.reason)
        if role.kind == LEFT_OUT:
            unwanted.append(f"{column.name!r} ({role.reason})")
        else:
            roles[column] = role
    if unwanted:
        notes.append(f"Left out {_count(len(unwanted), 'column')}: {', '.join(unwanted)}.")
    return roles


def _role_if_asked(column: Column, reason: str) -> Role:
    if column.is_numeric:
        return Role(NUMBERS, column.measure or NUMBERS)
    if reason.startswith(("dates", "names", "empty")):
        raise ValueError(
            f"Column {column.name!r} cannot be a feature as it stands ({reason}). Remove it from "
            f"features, turn it into numbers, or pass categories=[{column.name!r}]."
        )
    return Role(CATEGORIES, reason)


def _values(column: Column, role: Role, as_typed: bool, notes: list[str]) -> Any:
    """A feature's numbers, or its labels."""
    column.require_saved_values()
    if role.kind == NUMBERS:
        if role.reason != NUMBERS:
            notes.append(f"{column.name!r} holds {role.reason}.")
        advice = f" If these are labels, pass categories=[{column.name!r}]."
        return column.numbers(column.unit, advice)
    spelling = {} if as_typed else commonest_spellings(column.labels())
    if spelling:
        merged = ", ".join(f"{rare!r} as {usual!r}" for rare, usual in spelling.items())
        notes.append(f"Read {merged}. To keep them apart, pass categories=[{column.name!r}].")
    return column.labels(spelling)


def _rows_kept(sheet: Sheet, gaps: dict[Column, Mask], notes: list[str]) -> Mask:
    """Which rows have none of these gaps."""
    lost = np.any(list(gaps.values()), axis=0)
    if lost.all():
        raise ValueError(f"Every row has a missing value: {_tally(gaps)}. Pass missing='fill'.")
    if lost.any():
        notes.append(
            f"Left out {_count(lost.sum(), 'row')} of {len(lost)} for missing values "
            f"({_tally(gaps)}). {_listed(sheet, lost)}"
        )
    return ~lost


def _coding(column: Column, values: Any, notes: list[str]) -> Coding:
    if values.dtype != object:
        return Coding(column.name, gaps=bool(np.isnan(values).any()), unit=column.unit)
    levels = sorted(set(values), key=lambda level: (level == GAP, key(level), level))
    if len(levels) > 1:
        made = _count(len(levels) - 1, "indicator column")
        notes.append(f"{column.name!r} became {made}, measured against {levels[0]!r}.")
    else:
        notes.append(f"Left out {column.name!r}, which is always {levels[0]!r}.")
    for a, b in pairwise(levels):
        if a.casefold() == b.casefold():
            notes.append(f"In {column.name!r}, {a!r} and {b!r} are different categories.")
            break
    return Coding(column.name, tuple(levels))


def _tally(gaps: dict[Column, Mask]) -> str:
    return ", ".join(f"{gap.sum()} in {c.name!r}" for c, gap in gaps.items() if gap.any())


def _listed(sheet: Sheet, rows: Mask) -> str:
    numbers = sheet.rows[rows]
    return f"Row numbers: {', '.join(map(str, numbers[:10]))}{', ..' * (len(numbers) > 10)}."


def _count(number: Any, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
