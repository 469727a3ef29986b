"""The bundled data, and the running example."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.inputs import Array, Mask, Names, as_count, as_floats, as_number
from ..resources import DATA
from ..results.tables import Result, Table

TARGETS = {
    "diabetes": "y",
    "filip": "y",
    "gasoline": "octane",
    "longley": "y",
    "mcycle": "accel",
    "prostate": "lpsa",
    "sunspots": "sunspots",
}


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Result):
    """Inputs `X` (N × d) and targets `t` (N), with their names.

    `train` marks the training rows of a published split, or is None. `notes` says what was
    left out or recoded when the table was read.
    """

    X: Array
    t: Array
    feature_names: Names
    target_name: str = "t"
    train: Mask | None = None
    notes: tuple[str, ...] = ()

    def table(self) -> Table:
        names = [*self.feature_names, f"{self.target_name} (target)"]
        rows = [
            (name, column.mean(), column.std(), column.min(), column.max())
            for name, column in zip(names, [*self.X.T, self.t])
        ]
        size = f"Rows: {len(self.t)}. Features: {len(self.feature_names)}."
        return Table(["column", "mean", "sd", "min", "max"], rows, " ".join([size, *self.notes]))


def load(name: str) -> Dataset:
    """A bundled data set, in its original units.

    Parameters
    ----------
    name
        "diabetes", "filip", "gasoline", "longley", "mcycle", "prostate" or "sunspots".
    """
    if name not in TARGETS:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from {', '.join(TARGETS)}, "
            "or read your own file with cu.read_table."
        )
    header, *lines = (DATA / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    columns = dict(zip(header.split(","), np.loadtxt(lines, delimiter=",").T))
    t = columns.pop(TARGETS[name]).copy()
    train = columns.pop("train") == 1 if "train" in columns else None
    return Dataset(np.column_stack(list(columns.values())), t, tuple(columns), TARGETS[name], train)


def true_function(x: ArrayLike) -> Array:
    """The curve behind the running example, f(x) = -1.5 x + x² / 9."""
    x = as_floats(x, "x")
    return -1.5 * x + x**2 / 9


def running_example(n: int = 21, noise: float = 2.0, seed: int = 9) -> tuple[Array, Array]:
    """`n` evenly spaced x on [0, 20], and t = f(x) + Gaussian noise of standard deviation `noise`.

    Returns
    -------
    x, t
    """
    x = np.linspace(0, 20, as_count(n, "n"))
    errors = np.random.default_rng(seed).standard_normal(n)
    return x, true_function(x) + as_number(noise, "noise") * errors
