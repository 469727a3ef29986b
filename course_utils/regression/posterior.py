"""The Bayesian view of ridge: a Gaussian posterior, and the predictive band."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Centred, centre, column_lengths
from ..numerics.compression import compress
from ..numerics.inputs import Array, Mask, as_new_rows, as_number
from ..numerics.svd import svd
from ..results.fit import Fit, uncentre, weight_names
from ..results.tables import Result, Table
from .ridge import ridge_weights


def ridge_posterior(
    Phi: ArrayLike,
    t: ArrayLike,
    lam: float,
    beta: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> "RidgePosterior":
    """The posterior for noise N(0, 1/β), weights N(0, 1/(βλ)) and a flat prior on the intercept.

    It is w | t ~ N(ŵ, (ΦᵀΦ + λI)⁻¹ / β), where ŵ is the ridge fit.
    """
    lam, beta = as_number(lam, "lam"), as_number(beta, "beta", positive=True)
    data = compress(centre(Phi, t, intercept, standardize))
    U, s, V = svd(data)
    unseen = len(s) < len(V)  # whether there are directions that the data say nothing about
    if unseen and lam == 0:
        raise ValueError(
            "With lam = 0 and linearly dependent columns there is no posterior: some combination "
            "of the weights has infinite variance. Use lam > 0."
        )
    mean = ridge_weights(s, V, U.T @ data.t, lam)
    sd_along_V = 1 / np.sqrt(beta * (s**2 + lam))  # precisions add: βs² from data, βλ from prior
    sd_elsewhere = 1 / np.sqrt(beta * lam) if unseen else 0.0
    return RidgePosterior(uncentre(data, mean), lam, beta, data, V, sd_along_V, sd_elsewhere)


@dataclass(frozen=True, repr=False, eq=False)
class RidgePosterior(Result):
    """A Gaussian belief about the weights. `fit` is its mean, which is also its mode."""

    fit: Fit
    lam: float
    beta: float
    _data: Centred
    _V: Array
    _sd_along_V: Array
    _sd_elsewhere: float

    def _spread(self, rows: Array | Mask) -> Array:
        """A matrix L such that LLᵀ is the covariance of rows · w."""
        rows = rows / self._data.scale
        along = rows @ self._V
        if not self._sd_elsewhere:
            return along * self._sd_along_V
        elsewhere = rows - along @ self._V.T
        return np.hstack([along * self._sd_along_V, elsewhere * self._sd_elsewhere])

    @property
    def covariance(self) -> Array:
        """Of the weights, M × M, in Φ's own units."""
        spread = self._spread(np.eye(len(self._V)))
        return spread @ spread.T

    @property
    def weight_sd(self) -> Array:
        """The posterior standard deviation of each weight, without the M × M covariance."""
        V = self._V
        seen = column_lengths(V.T) ** 2  # the share of each weight's own direction that V spans
        variance = V**2 @ self._sd_along_V**2 + (1 - seen) * self._sd_elsewhere**2
        variance /= self._data.scale**2
        if self._sd_elsewhere:  # 1 - seen loses its digits near 0, so find those few in full
            few = np.flatnonzero(seen > 0.99)
            variance[few] = column_lengths(self._spread(few[:, None] == np.arange(len(V))).T) ** 2
        return np.sqrt(variance)

    def predictive_variance(self, Phi: ArrayLike, *, noise: bool = True) -> Array:
        """1/β + 1/(Nβ) + φᵀ Cov(w) φ for each centred row φ: noise, intercept and weights.

        With ``noise=False`` it is the variance of the curve, not of a new observation.
        """
        data = self._data
        rows = as_new_rows(Phi, len(self._V), data.feature_names) - data.Phi_mean
        of_noise, of_intercept = noise / self.beta, data.intercept / (data.N * self.beta)
        return of_noise + of_intercept + column_lengths(self._spread(rows).T) ** 2

    def band(self, Phi: ArrayLike, width: float = 2.0) -> tuple[Array, Array]:
        """The prediction minus and plus `width` predictive standard deviations."""
        mean, half = self.fit.predict(Phi), width * np.sqrt(self.predictive_variance(Phi))
        return mean - half, mean + half

    def table(self) -> Table:
        fit = self.fit
        rows = zip(weight_names(fit.feature_names, len(fit.weights)), fit.weights, self.weight_sd)
        return Table(["", "mean", "sd"], rows, f"λ = {self.lam:.4g}, β = {self.beta:.4g}.")
