"""Least squares as maximum likelihood, and how far its weights can be trusted."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import centre, column_norms
from ..numerics.inputs import EPS, Array, as_number, as_vector
from ..numerics.svd import Spectrum, decompose
from ..results.fit import Fit, weight_names
from ..results.tables import Result, Table
from .least_squares import least_squares


def log_likelihood(residuals: ArrayLike, beta: float) -> float:
    """log p(t | w, β) = N/2 · log(β / 2π) - β/2 · ‖r‖², for residuals r = t - b - Φw."""
    r, beta = as_vector(residuals, "residuals"), as_number(beta, "beta", positive=True)
    return float(len(r) / 2 * np.log(beta / (2 * np.pi)) - beta / 2 * (r @ r))


@dataclass(frozen=True, repr=False, eq=False)
class MaximumLikelihood(Result):
    """The most likely weights and noise precision.

    Attributes
    ----------
    fit
        The least-squares fit.
    beta
        N / RSS.
    noise_variance
        The unbiased estimate σ̂² = RSS / (N - rank), where the rank counts the intercept.
    """

    fit: Fit
    beta: float
    noise_variance: float
    log_likelihood: float
    _spectrum: Spectrum

    def _standard_error(self, combinations: Array) -> Array:
        """Of cᵀw, for each column c: σ̂ √(cᵀ(ΦᵀΦ)⁻¹c)."""
        s, Vt = self._spectrum.s, self._spectrum.Vt
        if len(s) < Vt.shape[1]:
            raise ValueError(
                "The columns are linearly dependent, so single weights have no standard errors. "
                "Remove duplicate or constant columns, or use cu.ridge_posterior."
            )
        return self.noise_variance**0.5 * column_norms((Vt / s[:, None]) @ combinations)

    @property
    def standard_errors(self) -> Array:
        """The square roots of the diagonal of σ̂² (ΦᵀΦ)⁻¹."""
        return self._standard_error(np.eye(len(self.fit.weights)))

    @property
    def intercept_error(self) -> float:
        """The standard error of b = mean(t) - mean(Φ)·w, whose two terms are uncorrelated."""
        problem = self._spectrum.problem
        of_mean = (problem.intercept * self.noise_variance / len(problem.t)) ** 0.5
        return float(np.hypot(of_mean, self._standard_error(problem.Phi_mean)))

    def table(self) -> Table:
        weights = self.fit.weights
        if len(self._spectrum.s) < len(weights):
            return self.fit.table()
        names = weight_names(self.fit.feature_names, len(weights))
        rows = list(zip(names, weights, self.standard_errors))
        if self._spectrum.problem.intercept:
            rows.insert(0, ("intercept", self.fit.intercept, self.intercept_error))
        note = f"Noise variance: {self.noise_variance:.4g} (unbiased), {1 / self.beta:.4g} (ML)."
        header = ["", "weight", "standard error", "z"]
        return Table(header, [(name, w, se, w / se) for name, w, se in rows], note)


def fits_exactly(spectrum: Spectrum) -> bool:
    """Whether the least-squares residual is no more than rounding error."""
    problem = spectrum.problem
    root_n = len(problem.t) ** 0.5
    sizes = problem.norms + root_n * abs(problem.Phi_mean / problem.scale)
    terms = column_norms(problem.t) + root_n * abs(problem.t_mean)
    return bool(spectrum.rss**0.5 <= 8 * EPS * (terms + sizes @ abs(spectrum.weights(0.0))))


def maximum_likelihood(
    Phi: ArrayLike, t: ArrayLike, *, intercept: bool = True
) -> MaximumLikelihood:
    """Maximise the Gaussian likelihood: w is the least-squares solution, and 1/β = RSS / N."""
    problem = centre(Phi, t, intercept)
    spectrum = decompose(problem)
    if fits_exactly(spectrum):
        raise ValueError(
            "The residuals are zero, so the likelihood grows without limit and there is no best "
            "beta. Use fewer columns or more points."
        )
    n, rss = len(problem.t), float(spectrum.rss)
    return MaximumLikelihood(
        fit=least_squares(Phi, t, intercept=intercept),
        beta=n / rss,
        noise_variance=rss / (problem.dimension - len(spectrum.s)),
        log_likelihood=float(-n / 2 * (np.log(2 * np.pi * rss / n) + 1)),
        _spectrum=spectrum,
    )
