"""The evidence p(t | λ, β) for ridge: the probability of the data with the weights averaged out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Centred, centre
from ..numerics.compression import compress
from ..numerics.inputs import Array, as_lams, as_number
from ..numerics.svd import SVD, svd, unreachable_rss
from ..results.edges import warn_of_edge
from ..results.scores import Evidence
from .grids import log_grid, require_variation, ridge_range
from .ridge import directions_kept


@dataclass(frozen=True, repr=False, eq=False)
class RidgeEvidence(Evidence):
    """log_evidence = fit - complexity.

    `fit` is the log-likelihood of the ridge weights, with the intercept integrated out.
    `complexity` is βλ‖ŵ‖²/2 + ½ log det(I + ΦᵀΦ/λ), and is never negative.
    """

    fit: Array
    complexity: Array


def ridge_evidence(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike | None = None,
    beta: float | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> RidgeEvidence:
    """log p(t) = (N-1)/2 · log(β/2π) - βQ/2 - ½ log det(I + ΦᵀΦ/λ) - ½ log N, exactly.

    Φ and t are centred, and Q = RSS + λ‖ŵ‖². Without an intercept, write N for N - 1 and drop
    the last term.

    Parameters
    ----------
    lams
        Positive penalties to choose among. By default the evidence is maximised over all λ.
    beta
        The noise precision. By default it is the best one for each λ, (N - 1) / Q.
    """
    data = compress(centre(Phi, t, intercept, standardize))
    model = GaussianModel(data, svd(data), as_beta(beta, data))
    grid = model.grid_with_peaks() if lams is None else as_lams(lams, positive=True)

    rss, penalty, betas = model.ridge_fit(grid)  # Q = rss + penalty
    log_det = np.log1p(model.s**2 / grid[:, None]).sum(axis=1)  # of I + ΦᵀΦ/λ
    fit = gaussian_constant(data, betas) - betas * rss / 2
    complexity = betas * penalty / 2 + log_det / 2
    result = RidgeEvidence(grid, fit - complexity, betas, fit, complexity)
    if lams is not None:
        warn_of_edge(result.edge)
    return result


def gaussian_constant(data: Centred, beta: Array) -> Array:
    """The log-likelihood of a perfect fit. An intercept, integrated out, uses up one point."""
    return data.dimension / 2 * np.log(beta / (2 * np.pi)) - data.intercept * np.log(data.N) / 2


def as_beta(beta: float | None, data: Centred) -> float | None:
    """A given noise precision, or None if there is enough in the data to estimate one."""
    if beta is None:
        require_variation(data)
        return None
    return as_number(beta, "beta", positive=True)


class GaussianModel:
    """Ridge along the singular directions, where t has the coordinates z = Uᵀt."""

    def __init__(self, data: Centred, spectrum: SVD, beta: float | None) -> None:
        U, self.s, _ = spectrum
        self.z, self.least_rss = U.T @ data.t, unreachable_rss(data, U)
        self.dimension, self.beta = data.dimension, beta

    def ridge_fit(self, lam: Any) -> tuple[Any, Any, Any]:
        """At one λ or many: the RSS, the penalty λ‖ŵ‖², and the given β or else the best."""
        ratio = (self.z / np.add.outer(lam, self.s**2)) ** 2  # (zⱼ / (sⱼ² + λ))²
        rss = self.least_rss + lam**2 * ratio.sum(axis=-1)
        penalty = lam * (ratio @ self.s**2)
        return rss, penalty, self.beta + 0 * lam if self.beta else self.dimension / (rss + penalty)

    def slope(self, log_lam: Any) -> Any:
        """Twice the log evidence's slope against log λ: Σ s² / (s² + λ) - βλ‖ŵ‖²."""
        lam = np.exp(log_lam)
        _, penalty, beta = self.ridge_fit(lam)
        return directions_kept(self.s, lam) - beta * penalty

    def grid_with_peaks(self) -> Array:
        """Values of λ that reach past every peak of the evidence, with the peaks among them."""
        high, low = ridge_range(self.s)
        squared_length = np.sum((self.z / self.s) ** 2)  # ‖ŵ‖² is never more
        noise = 1 / self.beta if self.beta else self.least_rss / max(self.dimension, 1)
        if noise > 0 and squared_length > 0:  # the slope is 0 only where λ = Σ s²/(s² + λ) / β‖ŵ‖²
            low = np.clip(noise / squared_length / 100, 1e-30 * low, low)
        grid = log_grid(high, low, 7)
        return np.sort(np.append(grid, np.exp(_peaks(self.slope, np.log(grid)))))[::-1]


def _peaks(slope: Callable[[Any], Any], falling: Array) -> list[float]:
    """The maxima of a function, from its slope on a falling grid."""
    from scipy.optimize import brentq

    slopes, flat = slope(falling), 1e-12  # smaller slopes are rounding, on a plateau at either end
    brackets = np.flatnonzero((slopes[:-1] < -flat) & (slopes[1:] > flat))
    return [brentq(slope, falling[i], falling[i + 1], xtol=1e-9) for i in brackets]
