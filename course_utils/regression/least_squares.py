"""Least squares: the projection of t onto the column space of Φ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import centre, column_norms
from ..numerics.inputs import Array, as_data, as_matrix
from ..numerics.svd import Spectrum, decompose
from ..results.fit import Fit
from ..results.tables import Result, Table


def least_squares(Phi: ArrayLike, t: ArrayLike, *, intercept: bool = True) -> Fit:
    """Minimise ‖t - b - Φw‖². If many w do, return the shortest.

    Parameters
    ----------
    Phi
        The design, N × M.
    t
        The targets: N of them, or N × C for C outputs.
    intercept
        Whether to fit b. If not, b = 0.
    """
    problem = centre(Phi, t, intercept, several_outputs=True)
    spectrum = decompose(problem)
    fit = problem.fit(spectrum.weights(0.0))
    if 1e6 < spectrum.condition < 1e12 and len(spectrum.s) == len(fit.weights):
        return _refine(fit, spectrum, *as_data(Phi, t, several_outputs=True))
    return fit


def _refine(fit: Fit, spectrum: Spectrum, Phi: Array, t: Array) -> Fit:
    """Win back digits on a hard design: fit the residuals, computed with extra precision."""
    intercept, Vt = spectrum.problem.intercept, spectrum.Vt
    w = fit.weights.astype(np.longdouble)
    residuals = t - (Phi @ w + fit.intercept)
    residuals -= intercept * residuals.mean(axis=0)
    w += ((residuals.T @ Phi) @ Vt.T / spectrum.s**2 @ Vt).T
    b = (intercept * (t - Phi @ w).mean(axis=0)).astype(float)
    return Fit(w.astype(float), b if b.ndim else float(b), fit.feature_names)


@dataclass(frozen=True, repr=False, eq=False)
class Projection(Result):
    """t = fitted + residuals, at right angles. `rank` counts the intercept."""

    fitted: Array
    residuals: Array
    leverage: Array
    rank: int
    rss: float
    tss: float

    @property
    def r_squared(self) -> float:
        """1 - RSS / TSS, where TSS is about the mean if there is an intercept, or else about 0."""
        if self.tss == 0:
            raise ValueError("t is constant, so there is no variation for R² to measure.")
        return 1 - self.rss / self.tss

    def table(self) -> Table:
        row = [self.rank, self.rss, self.r_squared if self.tss else "none", self.leverage.max()]
        return Table(["rank", "RSS", "R²", "largest leverage"], [row])


def project(Phi: ArrayLike, t: ArrayLike, *, intercept: bool = True) -> Projection:
    """Split t into Ht and t - Ht, where H = UUᵀ and U's orthonormal columns span the model."""
    problem = centre(Phi, t, intercept)
    spectrum = decompose(problem)
    inside = spectrum.U @ spectrum.z
    return Projection(
        fitted=problem.t_mean + inside,
        residuals=problem.t - inside,
        leverage=column_norms(spectrum.U.T) ** 2 + problem.intercept / len(inside),
        rank=len(spectrum.s) + problem.intercept,
        rss=float(spectrum.rss),
        tss=float(problem.t @ problem.t),
    )


def leverage(Phi: ArrayLike, *, intercept: bool = True) -> Array:
    """The hat matrix's diagonal, hᵢ = ∂yᵢ/∂tᵢ, found without forming the N × N matrix."""
    design = as_matrix(Phi)
    return project(design, np.zeros(len(design)), intercept=intercept).leverage
