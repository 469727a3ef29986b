"""Take the intercept out of a problem, and put it back afterwards.

Whatever w is, the best intercept is b = mean(t) - mean(Φ)·w. So every solver can work on
centred data, where there is no intercept left to penalise by mistake.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..results.fit import Fit
from .inputs import EPS, Array, Indices, Names, as_data, column_names


def column_norms(A: Array) -> Array:
    """The length of each column, without a squared copy of the matrix."""
    return np.sqrt(A @ A if A.ndim == 1 else np.einsum("ij,ij->j", A, A))


def subtract_means(A: Array, in_place: bool = False) -> tuple[Array, Array, Array]:
    """The centred columns, their means and their lengths. A constant becomes exactly 0."""
    n = len(A)
    average = np.full(n, 1 / n)
    mean = average @ A
    centred = np.subtract(A, mean, out=A if in_place else None)
    norms, offsets = column_norms(centred), n**0.5 * abs(mean)
    if (offsets < 4 * norms).all():
        return centred, mean, norms
    # Beside a large mean, that mean's rounding error matters, and may be all that is left.
    drift = average @ centred
    centred -= drift
    norms = column_norms(centred)
    varies = norms > 2 * EPS * offsets
    if not varies.all():
        centred *= varies
    return centred, mean + drift, norms * varies


@dataclass(frozen=True, eq=False)
class Problem:
    """The design and targets as a solver sees them: centred and scaled, if that was asked for."""

    Phi: Array
    t: Array
    norms: Array  # of Phi's columns, as they stand here
    Phi_mean: Array
    t_mean: Any
    scale: Array  # what each column was divided by
    intercept: bool
    names: Names | None

    @property
    def dimension(self) -> int:
        """How many directions t can vary in: centring takes one of the N away."""
        return len(self.t) - self.intercept

    def original_units(self, weights: Array) -> tuple[Array, Array]:
        """Weights and intercepts for the caller's own columns, from rows of solver's weights."""
        weights = weights / self.scale
        return weights, self.t_mean - weights @ self.Phi_mean

    def fit(self, weights: Array) -> Fit:
        """The caller's model, from one solution of shape (M,), or (C, M) for C outputs."""
        weights, intercept = self.original_units(weights)
        return Fit(weights.T, intercept if intercept.ndim else float(intercept), self.names)


def centre(
    Phi: ArrayLike,
    t: ArrayLike,
    intercept: bool = True,
    standardize: bool = False,
    several_outputs: bool = False,
) -> Problem:
    """Check the data, centre it if there is an intercept, and scale it if asked."""
    if standardize and not intercept:
        raise ValueError(
            "standardize=True centres the columns, which needs an intercept. "
            "Remove intercept=False, or scale the columns yourself."
        )
    design, targets = as_data(Phi, t, several_outputs)
    return _problem(design, targets, intercept, standardize, column_names(Phi), in_place=False)


def centre_rows(Phi: Array, t: Array, rows: Indices, intercept: bool, standardize: bool) -> Problem:
    """`centre` for some rows of data that it has accepted already."""
    return _problem(Phi.take(rows, axis=0), t[rows], intercept, standardize, None, in_place=True)


def _problem(
    design: Array,
    targets: Array,
    intercept: bool,
    standardize: bool,
    names: Names | None,
    in_place: bool,
) -> Problem:
    n, m = design.shape
    if intercept:
        design, Phi_mean, norms = subtract_means(design, in_place)
        targets, t_mean, _ = subtract_means(targets)
    else:
        Phi_mean, t_mean, norms = np.zeros(m), np.zeros(()), column_norms(design)
    scale = np.ones(m)
    if standardize:
        scale = np.where(norms > 0, norms / n**0.5, 1.0)
        design /= scale  # our own centred copy, never the caller's array
        norms = norms / scale
    return Problem(design, targets, norms, Phi_mean, t_mean, scale, bool(intercept), names)


def standardized(X: ArrayLike) -> Array:
    """Each column with mean 0 and variance 1 (divisor N): (x - mean) / sd. A constant gives 0."""
    return centre(X, np.zeros(np.shape(X)[:1]), standardize=True).Phi
