"""The evidence p(t | λ, β) for ridge: the probability of the data with the weights averaged out."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Problem, centre
from ..numerics.inputs import Array, as_lams, as_number
from ..numerics.svd import Spectrum, decompose
from ..results.tables import Result, Table
from .grids import edge_message, edge_of, require_variation, warn_of_edge
from .ridge import ridge_range


@dataclass(frozen=True, repr=False, eq=False)
class Evidence(Result):
    """The log evidence at each λ, and the β that went with it."""

    lams: Array
    log_evidence: Array
    betas: Array

    @property
    def _best(self) -> int:
        return int(np.nanargmax(self.log_evidence))

    @property
    def best_lam(self) -> float:
        return float(self.lams[self._best])

    @property
    def best_beta(self) -> float:
        return float(self.betas[self._best])

    @property
    def best_log_evidence(self) -> float:
        """The number by which to compare degrees and bases, on the same t."""
        return float(self.log_evidence[self._best])

    @property
    def edge(self) -> str | None:
        """Whether the best λ is the grid's "smallest" or "largest"; otherwise None."""
        return edge_of(self.lams, self.best_lam)

    def table(self) -> Table:
        row = (self.best_lam, self.best_beta, f"{self.best_log_evidence:.2f}")
        return Table(["best λ", "β", "log evidence"], [row], edge_message(self.edge))


@dataclass(frozen=True, repr=False, eq=False)
class RidgeEvidence(Evidence):
    """log_evidence = fit - complexity.

    `fit` is the log-likelihood of the ridge weights, with the intercept integrated out.
    `complexity` is βλ‖ŵ‖²/2 + ½ log det(I + ΦᵀΦ/λ), and is never negative.
    """

    fit: Array
    complexity: Array


def gaussian_constant(problem: Problem, beta: Array) -> Array:
    """The log-likelihood of a perfect fit. An intercept, integrated out, uses up one point."""
    of_intercept = problem.intercept * np.log(len(problem.t)) / 2
    return problem.dimension / 2 * np.log(beta / (2 * np.pi)) - of_intercept


def as_beta(beta: float | None, problem: Problem) -> float | None:
    """A given noise precision, or None if there is enough in the data to estimate one."""
    if beta is None:
        require_variation(problem)
        return None
    return as_number(beta, "beta", positive=True)


def _terms(spectrum: Spectrum, lams: Any, beta: float | None) -> tuple[Any, Any, Any, Any]:
    """At one λ or many: the RSS, the penalty λ‖ŵ‖², β, and Σ s² / (s² + λ)."""
    squares = spectrum.s**2
    totals = np.add.outer(lams, squares)
    kept, shrunk = squares / totals, spectrum.z**2 / totals
    rss = spectrum.rss + lams**2 * (shrunk / totals).sum(axis=-1)
    penalty = lams * (kept * shrunk).sum(axis=-1)
    betas = spectrum.problem.dimension / (rss + penalty) if beta is None else beta + 0 * lams
    return rss, penalty, betas, kept.sum(axis=-1)


def _evaluate(spectrum: Spectrum, lams: Array, beta: float | None) -> RidgeEvidence:
    rss, penalty, betas, _ = _terms(spectrum, lams, beta)
    fit = gaussian_constant(spectrum.problem, betas) - betas * rss / 2
    complexity = (betas * penalty + np.log1p(spectrum.s**2 / lams[:, None]).sum(axis=1)) / 2
    return RidgeEvidence(lams, fit - complexity, betas, fit, complexity)


def maximise_evidence(spectrum: Spectrum, beta: float | None) -> RidgeEvidence:
    """The evidence on a grid that reaches every peak, with the peaks themselves added to it."""
    from scipy.optimize import brentq

    def slope(log_lam: Any) -> Any:
        """Twice the log evidence's slope against log λ."""
        _, penalty, betas, kept = _terms(spectrum, np.exp(log_lam), beta)
        return kept - betas * penalty

    high, low = ridge_range(spectrum)
    length = np.sum((spectrum.z / spectrum.s) ** 2)
    noise = spectrum.rss / max(spectrum.problem.dimension, 1) if beta is None else 1 / beta
    if noise > 0 and length > 0:  # the slope is 0 only where λ = Σ s²/(s² + λ) / (β‖ŵ‖²)
        low = min(max(np.log(noise / length / 100), low - 70), low)
    logs = np.linspace(high, low, max(100, int(3 * (high - low))))

    slopes, flat = slope(logs), 1e-12  # smaller slopes are rounding, on the plateau at either end
    brackets = np.flatnonzero((slopes[:-1] < -flat) & (slopes[1:] > flat))
    peaks = [brentq(slope, logs[i], logs[i + 1], xtol=1e-9) for i in brackets]
    return _evaluate(spectrum, np.exp(np.sort(np.append(logs, peaks))[::-1]), beta)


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
    problem = centre(Phi, t, intercept, standardize)
    beta = as_beta(beta, problem)
    if lams is None:
        return maximise_evidence(decompose(problem), beta)
    result = _evaluate(decompose(problem), as_lams(lams, positive=True), beta)
    warn_of_edge(result.edge)
    return result
