"""Turn what the caller passed into arrays of floats, or say what to change."""

import math
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Names = tuple[str, ...]

EPS = float(np.finfo(float).eps)


def as_floats(values: ArrayLike, name: str) -> Array:
    """Finite floats. Integers are converted at once, before a power can overflow them."""
    if values is None or values is Ellipsis:
        raise ValueError(f"{name} is {values}: pass numbers.")
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries. Drop those rows or fill them in.")
    try:
        given = np.asarray(values)
        if given.dtype.kind in "cmM":
            raise TypeError(f"it holds {given.dtype}")
        array = given.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must hold real numbers only, in rows of equal length ({error}). "
            "cu.read_table turns a table with text or gaps into numbers."
        ) from None
    flat = array.ravel(order="K")
    if not math.isfinite(np.vdot(flat, flat)):
        bad = np.argwhere(~np.isfinite(np.atleast_1d(array)))
        if len(bad) == 0:
            raise ValueError(f"{name} has values too large to square. Use larger units.")
        where = f", first in row {bad[0][0]} (counting from 0)" if array.ndim else ""
        raise ValueError(f"{name} contains NaN or infinity{where}. Drop or replace those values.")
    return array


def as_matrix(values: ArrayLike, name: str = "Phi") -> Array:
    """A matrix with one row per point. A 1-D input is a single column."""
    array = as_floats(values, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} needs one row per point, but its shape is {array.shape}.")
    if len(array) == 0:
        raise ValueError(f"{name} is empty: it needs at least one row.")
    return array[:, None] if array.ndim == 1 else array


def as_vector(values: ArrayLike, name: str) -> Array:
    """A 1-D array. A single column is flattened, so that it cannot broadcast to N × N."""
    array = as_matrix(values, name)
    if array.shape[1] != 1:
        raise ValueError(f"{name} must be a single column here, but its shape is {array.shape}.")
    return array[:, 0]


def as_data(Phi: ArrayLike, t: ArrayLike, several_outputs: bool = False) -> tuple[Array, Array]:
    """A design of shape (N, M), with targets of shape (N,) or, if allowed, (N, C)."""
    design, targets = as_matrix(Phi), as_matrix(t, "t")
    if len(design) != len(targets):
        hint = " Phi looks transposed: try Phi.T." if design.shape[1] == len(targets) else ""
        raise ValueError(
            f"Phi has {len(design)} rows but t has {len(targets)}: "
            f"they must have the same length, one row per point.{hint}"
        )
    if targets.shape[1] == 1:
        return design, targets[:, 0]
    if not several_outputs or targets.shape[1] == 0:
        raise ValueError(f"t has {targets.shape[1]} columns. Pass one output at a time.")
    return design, targets


def as_new_rows(values: ArrayLike, columns: int, names: Names | None, name: str = "Phi") -> Array:
    """New points for something built on `columns` columns. Named columns are matched by name."""
    rows = as_matrix(np.atleast_1d(as_floats(values, name)), name)
    if np.ndim(values) == 1 and len(rows) == columns:
        rows = rows.T
    if rows.shape[1] != columns:
        raise ValueError(
            f"{name} has {rows.shape[1]} columns, but the training data had {columns}. "
            "Build new rows in the same way, with the same basis."
        )
    given = column_names(values)
    if names is None or given is None or given == names:
        return rows
    if sorted(given) != sorted(set(names)):
        raise ValueError(f"{name} has columns {given}, but the training data had {names}.")
    return rows[:, [given.index(column) for column in names]]


def column_names(table: Any) -> Names | None:
    """A DataFrame's column names, or None for a plain array."""
    return tuple(map(str, table.columns)) if hasattr(table, "columns") else None


def as_number(value: Any, name: str, positive: bool = False) -> float:
    """One number that is at least 0, or above 0 if `positive`."""
    array = as_floats(value, name)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, but its shape is {array.shape}.")
    number = float(array)
    if number < 0 or (positive and number == 0):
        rule = "must be positive" if positive else "cannot be negative"
        raise ValueError(f"{name} {rule}, but it is {number:g}.")
    return number


def as_lams(lams: ArrayLike, positive: bool = False) -> Array:
    """A grid of penalties, in the order given."""
    grid = as_vector(np.atleast_1d(as_floats(lams, "lams")), "lams").copy()
    as_number(grid.min(), "Every λ in lams" if positive else "A λ in lams", positive)
    return grid


def as_count(value: Any, name: str, least: int = 1) -> int:
    """A whole number that is at least `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(value)
