"""Ridge regression: least squares with each singular direction shrunk by s² / (s² + λ)."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import centre
from ..numerics.inputs import Array, as_lams, as_number
from ..numerics.svd import Spectrum, decompose
from ..results.fit import Fit
from ..results.paths import RegularizationPath
from .least_squares import least_squares


def ridge(
    Phi: ArrayLike, t: ArrayLike, lam: float, *, intercept: bool = True, standardize: bool = False
) -> Fit:
    """Minimise ½‖t - b - Φw‖² + (λ/2)‖w‖². On centred data, w = (ΦᵀΦ + λI)⁻¹Φᵀt.

    Parameters
    ----------
    Phi, t
        The design (N × M) and the targets (N, or N × C).
    lam
        The penalty λ >= 0. At 0 this is `least_squares`.
    intercept
        Whether to fit b, which is never penalised.
    standardize
        Whether to penalise the weights of unit-variance columns. The weights returned are in
        Φ's own units either way.
    """
    lam = as_number(lam, "lam")
    if lam == 0 and not standardize:
        return least_squares(Phi, t, intercept=intercept)
    problem = centre(Phi, t, intercept, standardize, several_outputs=True)
    return problem.fit(decompose(problem).weights(lam))


def ridge_range(spectrum: Spectrum) -> tuple[float, float]:
    """The log λ that shrinks every direction away, and the log λ that leaves them all alone."""
    s = spectrum.s if len(spectrum.s) else np.ones(1)
    return np.log(1e3 * s.max() ** 2), np.log(1e-3 * s.min() ** 2)


def ridge_grid(spectrum: Spectrum) -> Array:
    """100 values of λ over the `ridge_range`, the largest first."""
    return np.exp(np.linspace(*ridge_range(spectrum), num=100))


class RidgePath(RegularizationPath):
    """Ridge fits for many λ, all from one SVD."""

    q = 2

    def __init__(self, spectrum: Spectrum, lams: Array) -> None:
        super().__init__(spectrum.problem, lams, spectrum.weights(lams))
        self._spectrum = spectrum

    @property
    def singular_values(self) -> Array:
        """The non-zero singular values of the centred (and perhaps standardised) design."""
        return self._spectrum.s

    @property
    def degrees_of_freedom(self) -> Array:
        """Σ s² / (s² + λ) for each λ, plus 1 for an intercept."""
        return self._spectrum.degrees_of_freedom(self.lams)

    def _solve(self, lam: float) -> Array:
        return self._spectrum.weights(lam)

    def lam_for_bound(self, bound: float) -> float:
        from scipy.optimize import brentq

        bound = as_number(bound, "bound")
        s, z = self._spectrum.s, self._spectrum.z

        def excess(log_lam: float) -> float:
            return float(np.linalg.norm(s * z / (s**2 + np.exp(log_lam)))) - bound

        if excess(-np.inf) <= 0:
            return 0.0
        if bound == 0:
            return np.inf
        # Below `low`, λ is lost in rounding; and ‖w‖ <= ‖Φᵀt‖/λ gives `high`.
        low, high = 2 * np.log(s.min()) - 40, np.log(2 * np.linalg.norm(s * z) / bound)
        return float(np.exp(brentq(excess, low, high, xtol=1e-14)))


def ridge_path(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> RidgePath:
    """`ridge` at every λ in `lams`: w(λ) = V diag(s / (s² + λ)) Uᵀt, where Φ = U diag(s) Vᵀ."""
    spectrum = decompose(centre(Phi, t, intercept, standardize))
    return RidgePath(spectrum, ridge_grid(spectrum) if lams is None else as_lams(lams))
