"""Gradient descent: reach the bottom of the error bowl by many small steps downhill."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Centred, centre
from ..numerics.inputs import Array, as_count, as_new_rows, as_number
from ..numerics.progress import progress
from ..results.fit import Fit, uncentre
from ..results.tables import Result, Table

MOST_NUMBERS = 50_000_000  # every step's weights are kept


def gradient_descent(
    Phi: ArrayLike,
    t: ArrayLike,
    steps: int,
    eta: float | None = None,
    *,
    lam: float = 0.0,
    start: ArrayLike | None = None,
    batch: int | None = None,
    seed: int = 0,
    intercept: bool = True,
) -> "Descent":
    """Repeat w ← w + η (Φᵀ(t - Φw) - λw), which is a step down ½‖t - Φw‖² + (λ/2)‖w‖².

    Parameters
    ----------
    eta
        The step size η. By default 1 / (s₁² + λ), half of the largest that is stable.
    start
        The first weights. By default they are 0.
    batch, seed
        Estimate each gradient from this many rows, drawn at random. That needs a smaller `eta`.
    """
    data = centre(Phi, t, intercept)
    (N, M), lam, rng = data.Phi.shape, as_number(lam, "lam"), np.random.default_rng(seed)
    if (as_count(steps, "steps", 0) + 1) * M > MOST_NUMBERS:
        raise ValueError(f"With {M} weights, at most {MOST_NUMBERS // M - 1:,} steps can be kept.")
    eta = _step_size(eta, data, lam, batch)
    path = np.zeros((steps + 1, M))
    if start is not None:
        path[0] = as_new_rows(start, M, data.feature_names, "start")

    with np.errstate(over="ignore", invalid="ignore"):
        for k in progress(range(steps), "Steps"):
            rows = slice(None) if batch is None else rng.integers(N, size=batch)
            w, design = path[k], data.Phi[rows]
            downhill = N / len(design) * design.T @ (data.t[rows] - design @ w) - lam * w
            path[k + 1] = w + eta * downhill
    if not np.isfinite(path).all():
        raise ValueError(f"The steps grew until they overflowed. Use a smaller eta than {eta:.3g}.")
    return Descent(path, eta, data)


def _step_size(eta: float | None, data: Centred, lam: float, batch: int | None) -> float:
    if batch is not None:
        as_count(batch, "batch")
    if eta is not None:
        return as_number(eta, "eta", positive=True)
    # The most curved that the error of any batch can be.
    longest_row = (data.Phi**2).sum(axis=1).max()
    steepest = data.N * longest_row if batch else np.linalg.svdvals(data.Phi).max(initial=0) ** 2
    return 1 / (float(steepest) + lam or 1.0)


def descent_shares(s: Array, eta: float, steps: ArrayLike) -> Array:
    """How much of least squares' fit along each direction is reached from 0: 1 - (1 - ηs²)^k."""
    return 1 - (1 - eta * s**2) ** np.asarray(steps)


@dataclass(frozen=True, repr=False, eq=False)
class Descent(Result):
    """`weights` has a row for the start, and one after each step of size `eta`."""

    weights: Array
    eta: float
    _data: Centred

    def at(self, step: int) -> Fit:
        """The model after so many steps."""
        if as_count(step, "step", 0) >= len(self.weights):
            raise ValueError(f"Only {len(self.weights) - 1} steps were taken.")
        return uncentre(self._data, self.weights[step])

    @property
    def fit(self) -> Fit:
        """The model after the last step."""
        return self.at(len(self.weights) - 1)

    def predict(self, Phi: ArrayLike) -> Array:
        """Predictions with a row per point and a column per step."""
        return uncentre(self._data, self.weights.T).predict(Phi)

    def table(self) -> Table:
        table = self.fit.table()
        table.note = f"After {len(self.weights) - 1} steps of size {self.eta:.3g}."
        return table
