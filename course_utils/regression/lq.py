"""The L_q family: sizes, thresholding rules, and global solutions for two weights.

The penalty is (λ/q) Σ|wⱼ|^q, which is the lasso's at q = 1 and ridge's at q = 2. As q → ∞ it
becomes the box |wⱼ| <= 1. For q = 0 it is defined as λ times the number of non-zero weights.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Centred, centre
from ..numerics.inputs import Array, as_floats, as_number
from ..results.fit import Fit, uncentre
from .least_squares import least_squares


def _as_q(q: float) -> float:
    return np.inf if q == np.inf else as_number(q, "q")


def lq_norm(w: ArrayLike, q: float) -> Array:
    """‖w‖_q = (Σ|wⱼ|^q)^(1/q) along the last axis. q = 0 counts, and q = ∞ takes the largest."""
    return np.linalg.norm(as_floats(w, "w"), _as_q(q), axis=-1)


def threshold(z: ArrayLike, lam: float, q: float = 1) -> Array:
    """The w that minimises ½(w - z)² + (λ/q)|w|^q, for each z. Where 0 ties, it is 0.

    q = 0 is hard thresholding at √(2λ), q = 1 is soft thresholding, and q = 2 is z / (1 + λ).
    """
    z, lam, q = as_floats(z, "z"), as_number(lam, "lam"), _as_q(q)
    if lam == 0:
        return z.copy()
    if q == 0:
        return np.where(z**2 > 2 * lam, z, 0.0)
    if q == 1:
        return z - np.clip(z, -lam, lam)
    if q == np.inf:
        return np.clip(z, -1, 1)
    # Bisect for w + λ w^(q-1) = |z|, on the stretch where the left side rises.
    size = abs(z)
    low = np.minimum((lam * (1 - q)) ** (1 / (2 - q)) if q < 1 else 0.0, size)
    step = size - low
    with np.errstate(divide="ignore", over="ignore"):
        for _ in range(54):
            step = step / 2
            middle = low + step
            low = np.where(middle + lam * middle ** (q - 1) < size, middle, low)
    if q < 1:  # not convex: that local minimum must also beat w = 0
        low = np.where((low - size) ** 2 / 2 + lam / q * low**q < size**2 / 2, low, 0.0)
    return np.sign(z) * low + 0.0


def lq_boundary(q: float, position: ArrayLike) -> Array:
    """Points with ‖w‖_q = 1, for q > 0. Positions 0, 1, 2, 3 lie exactly on the axes."""
    position = np.asarray(position, dtype=float)
    first, second = abs(position % 4 - 2) - 1, abs((position - 1) % 4 - 2) - 1
    diamond = np.stack([first, second], axis=-1)
    return diamond / np.linalg.norm(diamond, q, axis=-1, keepdims=True)


def _two_columns(Phi: ArrayLike, t: ArrayLike, intercept: bool) -> tuple[Centred, Array, Array]:
    data = centre(Phi, t, intercept)
    if data.Phi.shape[1] != 2 or not data.lengths.all():
        raise ValueError("This solver needs exactly two columns in Phi, and both must vary.")
    return data, data.Phi.T @ data.Phi, data.t @ data.Phi


def _error(w: Array, gram: Array, correlations: Array) -> Array:
    """½‖t - Φw‖², less the constant ½‖t‖²."""
    return ((w @ gram / 2 - correlations) * w).sum(axis=-1)


def _search(cost: Callable[[Array], Array], grid: Array) -> Array:
    """The global minimum along a line: zoom in on each of the grid's lowest dips."""
    values = np.concatenate([[np.inf], cost(grid), [np.inf]])
    dips = np.flatnonzero((values[1:-1] < values[:-2]) & (values[1:-1] <= values[2:]))
    best = grid[dips[np.argsort(values[dips + 1])[:12]]]
    offsets = (grid[1] - grid[0]) * np.arange(-32, 33) / 32
    for _ in range(4):
        trials = best[:, None] + offsets
        best, offsets = trials[np.arange(len(best)), cost(trials).argmin(axis=1)], offsets / 32
    return best[cost(best).argmin()]


def _lowest(costs: Array) -> int:
    """The first cost that is lowest to within rounding, so list the sparse candidates first."""
    return int((costs <= costs.min() + 1e-14 * abs(costs.min())).argmax())


def lq_constrained(
    Phi: ArrayLike, t: ArrayLike, q: float, bound: float, *, intercept: bool = True
) -> Fit:
    """For two columns, the global minimum of ‖t - b - Φw‖² subject to ‖w‖_q <= bound."""
    q, bound = _as_q(q), as_number(bound, "bound")
    data, gram, correlations = _two_columns(Phi, t, intercept)
    w = least_squares(Phi, t, intercept=intercept).weights
    if lq_norm(w, q) <= bound:
        return uncentre(data, w)
    # Otherwise the answer is on the boundary, or on an axis when the columns are dependent.
    reach = np.inf if q == 0 and bound >= 1 else bound * (q > 0)
    candidates = np.diag(np.clip(correlations / np.diag(gram), -reach, reach))
    if q > 0:

        def on_boundary(position: Array) -> Array:
            """Each quadrant takes one unit, in which |w₁/w₂| runs over about 60 powers of ten."""
            quadrant, share = np.divmod(position, 1)
            ratio = np.exp(np.sinh(10 * share - 5))
            w = np.stack([(-1) ** quadrant * ratio, (-1) ** (quadrant // 2)], axis=-1)
            w /= np.maximum(ratio, 1)[..., None]
            return bound * w / np.linalg.norm(w, q, axis=-1, keepdims=True)

        best = _search(lambda p: _error(on_boundary(p), gram, correlations), np.arange(2048) / 512)
        candidates = np.vstack([candidates, on_boundary(best)])
    return uncentre(data, candidates[_lowest(_error(candidates, gram, correlations))] + 0.0)


def lq_penalised(
    Phi: ArrayLike, t: ArrayLike, q: float, lam: float, *, intercept: bool = True
) -> Fit:
    """For two columns, the global minimum of ½‖t - b - Φw‖² + (λ/q) Σ|wⱼ|^q."""
    q, lam = _as_q(q), as_number(lam, "lam")
    data, gram, correlations = _two_columns(Phi, t, intercept)
    free = least_squares(Phi, t, intercept=intercept).weights
    if lam == 0 or not free.any():
        return uncentre(data, free)
    if q == np.inf:
        return lq_constrained(Phi, t, q, 1.0, intercept=intercept)

    def complete(first: Array) -> Array:
        """Given w₁, the best w₂ is a thresholding problem."""
        z = (correlations[1] - gram[0, 1] * first) / gram[1, 1]
        return np.stack([first, threshold(z, lam / gram[1, 1], q)], axis=-1)

    def cost(first: Array) -> Array:
        w = complete(first)
        penalty = (w != 0) if q == 0 else abs(w) ** q / q
        return _error(w, gram, correlations) + lam * penalty.sum(axis=-1)

    # The answer has ‖w‖_q <= ‖free‖_q; and a single column's own fit covers q near 0.
    alone = abs(correlations[0]) / gram[0, 0]
    reach = 2 * max(alone, float(lq_norm(free, max(q, 0.25))))

    def first_weight(position: Array) -> Array:
        """From -reach to reach, in steps that shrink towards 0, since units may differ widely."""
        return reach * np.sinh(60 * position) / np.sinh(60)

    best = _search(lambda p: cost(first_weight(p)), np.arange(-4096, 4097) / 4096)
    candidates = np.array([0, first_weight(best)])
    return uncentre(data, complete(candidates)[_lowest(cost(candidates))])
