"""The bundled data, and the running example."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.inputs import Array, as_count, as_floats, as_number
from ..resources import DATA
from .dataset import Dataset

TARGETS = {
    "ames": "sale_price",
    "diabetes": "y",
    "filip": "y",
    "gasoline": "octane",
    "longley": "y",
    "mcycle": "accel",
    "penguins": "bill_depth_mm",
    "prostate": "lpsa",
    "sunspots": "sunspots",
}
WITH_CATEGORIES = ("ames", "penguins")


def load(name: str) -> Dataset:
    """A bundled data set, in its original units.

    Parameters
    ----------
    name
        "ames", "diabetes", "filip", "gasoline", "longley", "mcycle", "penguins", "prostate" or
        "sunspots". Categories are coded as by `read_table`.
    """
    if name not in TARGETS:
        raise ValueError(
            f"There is no data set called {name!r}. Choose from {', '.join(TARGETS)}, "
            "or read your own file with cu.read_table."
        )
    path = DATA / f"{name}.csv"
    if name in WITH_CATEGORIES:  # only these need pandas
        from .reading import as_dataset, chosen_roles, read_sheet

        sheet = read_sheet(path)
        return as_dataset(sheet, TARGETS[name], chosen_roles(sheet))
    header, *lines = path.read_text(encoding="utf-8").splitlines()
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
