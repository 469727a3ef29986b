"""The Bayesian view of ridge: a Gaussian posterior, and the predictive band."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import centre, column_norms
from ..numerics.inputs import Array, as_new_rows, as_number
from ..numerics.svd import Spectrum, decompose
from ..results.fit import Fit, weight_names
from ..results.tables import Result, Table


@dataclass(frozen=True, repr=False, eq=False)
class RidgePosterior(Result):
    """w | t ~ N(ŵ, (ΦᵀΦ + λI)⁻¹ / β), where ŵ is the ridge `fit`."""

    spectrum: Spectrum
    lam: float
    beta: float

    @property
    def fit(self) -> Fit:
        """The posterior mean, which is also its mode."""
        return self.spectrum.problem.fit(self.spectrum.weights(self.lam))

    @property
    def proper(self) -> bool:
        """False when λ = 0 leaves some direction that neither the prior nor the data limit."""
        return self.lam > 0 or len(self.spectrum.s) == self.spectrum.Vt.shape[1]

    def _spread(self, rows: Array) -> Array:
        """A matrix L such that LLᵀ is the covariance of rows · w."""
        s, Vt = self.spectrum.s, self.spectrum.Vt
        rows = rows / self.spectrum.problem.scale
        along = rows @ Vt.T
        spread = along / np.sqrt(s**2 + self.lam)
        if len(s) < Vt.shape[1]:  # directions that the data never saw keep their prior variance
            spread = np.hstack([spread, (rows - along @ Vt) / np.sqrt(self.lam)])
        return spread / np.sqrt(self.beta)

    @property
    def covariance(self) -> Array:
        """Of the weights, M × M, in Φ's own units."""
        spread = self._spread(np.eye(self.spectrum.Vt.shape[1]))
        return spread @ spread.T

    @property
    def weight_sd(self) -> Array:
        """The posterior standard deviation of each weight."""
        return np.sqrt(np.diag(self.covariance))

    def predictive_variance(self, Phi: ArrayLike, *, noise: bool = True) -> Array:
        """1/β + 1/(Nβ) + φᵀ Cov(w) φ for each centred row φ: noise, intercept and weights.

        With ``noise=False`` it is the variance of the curve, not of a new observation.
        """
        problem = self.spectrum.problem
        rows = as_new_rows(Phi, len(problem.scale), problem.names) - problem.Phi_mean
        level = (noise + problem.intercept / len(problem.t)) / self.beta
        return level + column_norms(self._spread(rows).T) ** 2

    def band(self, Phi: ArrayLike, width: float = 2.0) -> tuple[Array, Array]:
        """The prediction minus and plus `width` predictive standard deviations."""
        mean, half = self.fit.predict(Phi), width * np.sqrt(self.predictive_variance(Phi))
        return mean - half, mean + half

    def table(self) -> Table:
        fit = self.fit
        rows = zip(weight_names(fit.feature_names, len(fit.weights)), fit.weights, self.weight_sd)
        return Table(["", "mean", "sd"], rows, f"λ = {self.lam:.4g}, β = {self.beta:.4g}.")


def ridge_posterior(
    Phi: ArrayLike,
    t: ArrayLike,
    lam: float,
    beta: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> RidgePosterior:
    """The posterior for noise N(0, 1/β), weights N(0, 1/(βλ)) and a flat prior on the intercept."""
    lam, beta = as_number(lam, "lam"), as_number(beta, "beta", positive=True)
    posterior = RidgePosterior(decompose(centre(Phi, t, intercept, standardize)), lam, beta)
    if not posterior.proper:
        raise ValueError(
            "With lam = 0 and linearly dependent columns there is no posterior: some combination "
            "of the weights has infinite variance. Use lam > 0."
        )
    return posterior
