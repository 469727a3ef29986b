"""Ridge regression: least squares with each singular direction shrunk by s² / (s² + λ)."""

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Centred, centre
from ..numerics.compression import compress
from ..numerics.inputs import Array, as_lams, as_number
from ..numerics.svd import svd
from ..results.fit import Fit, uncentre
from ..results.paths import RegularizationPath
from .grids import ridge_grid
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
    data = centre(Phi, t, intercept, standardize, several_outputs=True)  # takes b out
    data = compress(data)  # fewer rows with the same errors, if there are very many
    U, s, V = svd(data)  # Φ = U diag(s) Vᵀ
    w = (V * s / (s**2 + lam)) @ (U.T @ data.t)  # w = Σⱼ sⱼ / (sⱼ² + λ) · (uⱼᵀt) vⱼ
    return uncentre(data, w)  # puts b back


def ridge_path(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> "RidgePath":
    """`ridge` at every λ in `lams`: w(λ) = V diag(s / (s² + λ)) Uᵀt, where Φ = U diag(s) Vᵀ."""
    data = compress(centre(Phi, t, intercept, standardize))
    U, s, V = svd(data)  # the costly step, and the same for every λ
    grid = ridge_grid(s) if lams is None else as_lams(lams)
    return RidgePath(data, grid, s, V, z=U.T @ data.t)


def ridge_weights(s: Array, V: Array, z: Array, lams: float | Array) -> Array:
    """V diag(s / (s² + λ)) z, where z = Uᵀt. With many λ, a row for each."""
    return (s * z / np.add.outer(lams, s**2)) @ V.T


def directions_kept(s: Array, lams: float | Array) -> Array:
    """Σ s² / (s² + λ) for each λ: the degrees of freedom, apart from an intercept's."""
    return (s**2 / np.add.outer(lams, s**2)).sum(axis=-1)


class RidgePath(RegularizationPath):
    """Ridge fits for many λ, all from one SVD.

    Attributes
    ----------
    singular_values
        The non-zero ones, of the centred (and perhaps standardised) design.
    """

    q = 2

    def __init__(self, data: Centred, lams: Array, s: Array, V: Array, z: Array) -> None:
        super().__init__(data, lams, ridge_weights(s, V, z, lams))
        self.singular_values, self._V, self._z = s, V, z

    @property
    def degrees_of_freedom(self) -> Array:
        """Σ s² / (s² + λ) for each λ, plus 1 for an intercept."""
        return directions_kept(self.singular_values, self.lams) + self._data.intercept

    def _solve(self, lam: float) -> Array:
        return ridge_weights(self.singular_values, self._V, self._z, lam)

    def lam_for_bound(self, bound: float) -> float:
        from scipy.optimize import brentq

        bound = as_number(bound, "bound")
        s, z = self.singular_values, self._z

        def excess(log_lam: float) -> float:
            return float(np.linalg.norm(s * z / (s**2 + np.exp(log_lam)))) - bound

        if excess(-np.inf) <= 0:
            return 0.0
        if bound == 0:
            return np.inf
        # Below `low`, λ is lost in rounding; and ‖w‖ <= ‖Φᵀt‖/λ gives `high`.
        low, high = 2 * np.log(s.min()) - 40, np.log(2 * np.linalg.norm(s * z) / bound)
        return float(np.exp(brentq(excess, low, high, xtol=1e-14)))
