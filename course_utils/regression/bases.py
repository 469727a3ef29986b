"""Basis functions: recipes that turn inputs x into a design Φ.

A basis learns what it needs (a range, centres, knots) from the training inputs, once. Calling
it on any inputs then gives their rows of Φ. There is no column of ones: fits have an intercept.
"""

from abc import ABC, abstractmethod
from itertools import product
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.inputs import (
    Array,
    as_count,
    as_matrix,
    as_new_rows,
    as_number,
    as_vector,
    column_names,
)

MOST_COLUMNS = 10_000


def _within_limit(size: int) -> int:
    if size > MOST_COLUMNS:
        raise ValueError(
            f"That basis would pass the limit of {MOST_COLUMNS:,} columns. "
            "Ask for a lower degree, count or level."
        )
    return size


class Basis(ABC):
    """The part that all bases share. `size` is M, the number of basis functions."""

    def __init__(self, x: ArrayLike, size: int) -> None:
        inputs = as_matrix(x, "x")
        self.size, self._names = _within_limit(size), column_names(x)
        self.low, self.high = inputs.min(axis=0), inputs.max(axis=0)

    def __call__(self, x: ArrayLike) -> Array:
        """The design: Φ[n, j] = φⱼ(xₙ)."""
        return self._evaluate(as_new_rows(x, len(self.low), self._names, "x"))

    def __repr__(self) -> str:
        return f"{type(self).__name__} with {self.size} functions"

    def _unit(self, x: Array) -> Array:
        """Map the training range onto [0, 1]."""
        return (x - self.low) / np.where(self.high > self.low, self.high - self.low, 1.0)

    @abstractmethod
    def _evaluate(self, x: Array) -> Array: ...


class PolynomialBasis(Basis):
    """The powers u, u², ..., u^degree. With several inputs, every product up to that degree.

    Parameters
    ----------
    x
        The training inputs: N of them, or N × d.
    degree
        0 gives no columns at all, and so a constant fit.
    rescale
        If True, u is x with its training range mapped onto [-1, 1]. If False, u = x.
    """

    def __init__(self, x: ArrayLike, degree: int, *, rescale: bool = True) -> None:
        d, degree = as_matrix(x, "x").shape[1], as_count(degree, "degree", 0)
        super().__init__(x, comb(d + _within_limit(degree), d) - 1)
        self.degree, self.rescale = degree, rescale

    def _evaluate(self, x: Array) -> Array:
        u = 2 * self._unit(x) - 1 if self.rescale else x
        # Each product of one degree gives those of the next, times its last input or a later one.
        products: list[tuple[int, Array]] = [(0, np.ones(len(u)))]
        columns = []
        for _ in range(self.degree):
            products = [(j, p * u[:, j]) for last, p in products for j in range(last, u.shape[1])]
            columns += [p for _, p in products]
        return np.reshape(columns, (self.size, len(u))).T


class GaussianBasis(Basis):
    """Radial basis functions φⱼ(x) = exp(-‖x - cⱼ‖² / (2 width²)).

    Parameters
    ----------
    x
        The training inputs: N of them, or N × d. Distances are in their units.
    count
        How many centres: in all for "kmeans", along each input for "grid".
    centres
        "grid" (evenly spaced), "data" (one per point), "kmeans" (cluster means), or an array.
    width
        By default, the mean distance from a centre to the nearest different centre.
    seed
        For the start of k-means.
    """

    def __init__(
        self,
        x: ArrayLike,
        count: int = 10,
        *,
        centres: str | ArrayLike = "grid",
        width: float | None = None,
        seed: int = 0,
    ) -> None:
        inputs = as_matrix(x, "x")
        if isinstance(centres, str):
            self.centres = _place_centres(inputs, centres, as_count(count, "count"), seed)
        else:
            self.centres = as_new_rows(centres, inputs.shape[1], column_names(x), "centres").copy()
        super().__init__(x, len(self.centres))
        self.width = self._spacing() if width is None else as_number(width, "width", positive=True)

    def _spacing(self) -> float:
        from scipy.spatial import KDTree

        distinct = np.unique(self.centres, axis=0)
        if len(distinct) == 1:  # no neighbour to measure against
            return float(np.linalg.norm(self.high - self.low)) / 2 or 1.0
        return float(KDTree(distinct).query(distinct, k=2)[0][:, 1].mean())

    def _evaluate(self, x: Array) -> Array:
        from scipy.spatial.distance import cdist

        return np.exp(-cdist(x, self.centres, "sqeuclidean") / (2 * self.width**2))


def _place_centres(x: Array, rule: str, count: int, seed: int) -> Array:
    if rule == "data":
        return x.copy()
    if rule == "grid":
        if count ** x.shape[1] > MOST_COLUMNS:
            raise ValueError(
                f"A grid of {count} along each of {x.shape[1]} inputs passes the limit of "
                f"{MOST_COLUMNS:,} centres. Use centres='kmeans'."
            )
        steps = np.linspace(0, 1, count) if count > 1 else [0.5]
        return x.min(axis=0) + np.ptp(x, axis=0) * np.array(list(product(steps, repeat=x.shape[1])))
    if rule == "kmeans":
        from scipy.cluster.vq import kmeans2

        _within_limit(count)
        distinct = len(np.unique(x, axis=0))
        if count > distinct:
            raise ValueError(f"x has {distinct} distinct points: count cannot be more than that.")
        means, _ = kmeans2(x, count, iter=100, minit="++", seed=seed)
        return means[np.argsort(means[:, 0])]
    raise ValueError(f"centres must be 'grid', 'data', 'kmeans' or an array, not {rule!r}.")


class SplineBasis(Basis):
    """`count` B-splines of one input, on evenly spaced knots. They are cubic by default.

    They sum to 1, so one is redundant beside an intercept. Outside the training range the end
    polynomials carry on.
    """

    def __init__(self, x: ArrayLike, count: int = 10, *, degree: int = 3) -> None:
        self.degree = as_count(degree, "degree", 0)
        super().__init__(as_vector(x, "x"), as_count(count, "count", degree + 1))
        self._knots = np.pad(np.linspace(0, 1, count - degree + 1), degree, mode="edge")

    def _evaluate(self, x: Array) -> Array:
        from scipy.interpolate import BSpline

        u = self._unit(x)[:, 0]
        return BSpline.design_matrix(u, self._knots, self.degree, extrapolate=True).toarray()


class HaarBasis(Basis):
    """2^levels - 1 Haar wavelets of one input: 2^(j/2) ψ(2ʲu - k), with u in [0, 1].

    ψ is +1 on [0, ½) and -1 on [½, 1). Outside the training range the end values carry on.
    """

    def __init__(self, x: ArrayLike, levels: int = 3) -> None:
        self.levels = as_count(levels, "levels")
        super().__init__(as_vector(x, "x"), 2 ** _within_limit(self.levels) - 1)

    def _evaluate(self, x: Array) -> Array:
        u = np.clip(self._unit(x), 0, np.nextafter(1, 0))
        blocks = []
        for j in range(self.levels):
            k, position = np.divmod(2**j * u, 1)
            blocks.append(2 ** (j / 2) * np.where(position < 0.5, 1, -1) * (k == np.arange(2**j)))
        return np.hstack(blocks) + 0.0


def lagged(series: ArrayLike, lags: int) -> tuple[Array, Array]:
    """Predict a series from its own past: the row for sₙ is (sₙ₋₁, ..., sₙ₋lags).

    Returns
    -------
    Phi, t
        With len(series) - lags rows.
    """
    values, lags = as_vector(series, "series"), as_count(lags, "lags")
    if lags >= len(values):
        raise ValueError(f"The series has {len(values)} values, so lags must be less than that.")
    windows = np.lib.stride_tricks.sliding_window_view(values, lags + 1)
    return windows[:, -2::-1].copy(), windows[:, -1].copy()
