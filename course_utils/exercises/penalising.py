"""The exercises of lessons 06 to 08."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import solve

import course_utils as cu

from ..inputs import Array
from .definition import Function, exercise
from .examples import data, data_and_lam, data_and_weights, numbers, positive


def wrong_lam(right: Callable[[Array, Array, float], Any]) -> dict[str, Function]:
    """The mistakes of scale that any function of (Phi, t, lam) invites."""
    return {
        "A factor of 2: your λ is twice too large. Mind the ½ on each term.": (
            lambda Phi, t, lam: right(Phi, t, 2 * lam)
        ),
        "A factor of 2: your λ is half what it should be. Mind the ½ on each term.": (
            lambda Phi, t, lam: right(Phi, t, lam / 2)
        ),
        "A factor of N: your λ is N times too large. The error is a sum, not a mean.": (
            lambda Phi, t, lam: right(Phi, t, lam * len(t))
        ),
        "A factor of N: you divided λ by N, which this objective does not.": (
            lambda Phi, t, lam: right(Phi, t, lam / len(t))
        ),
    }


# 06 Ridge


@exercise(
    data_and_lam,
    "Add lam times np.eye(M) to Phi.T @ Phi, and use np.linalg.solve.",
    {
        **wrong_lam(lambda *a: ridge_weights(*a)),
        "You added λ to every entry of ΦᵀΦ. It belongs on the diagonal alone.": (
            lambda Phi, t, lam: solve(Phi.T @ Phi + lam, Phi.T @ t)
        ),
        "That is least squares: λ has no effect.": lambda Phi, t, lam: ridge_weights(Phi, t, 0),
        "The design is transposed: ΦΦᵀ is N × N, and you need the M × M matrix ΦᵀΦ.": (
            lambda Phi, t, lam: solve(Phi @ Phi.T + lam * np.eye(len(t)), t)
        ),
    },
)
def ridge_weights(Phi: Array, t: Array, lam: float) -> Array:
    M = Phi.shape[1]
    return np.linalg.solve(Phi.T @ Phi + lam * np.eye(M), Phi.T @ t)


def _penalised_intercept(Phi: Array, t: Array, lam: float) -> tuple[float, Array]:
    w = ridge_weights(np.column_stack([np.ones(len(t)), Phi]), t, lam)
    return w[0], w[1:]


@exercise(
    data_and_lam,
    "Centre both Phi (column by column) and t, find w, and recover b from the two means.",
    {
        "You penalised the intercept. Centre the data instead of adding a column of ones.": (
            _penalised_intercept
        ),
        "The weights are right, but b = mean(t) holds only for centred columns.": (
            lambda Phi, t, lam: (t.mean(), ridge_with_intercept(Phi, t, lam)[1])
        ),
        "The order is reversed. Return b first.": lambda *a: ridge_with_intercept(*a)[::-1],
        **wrong_lam(lambda *a: ridge_with_intercept(*a)),
    },
)
def ridge_with_intercept(Phi: Array, t: Array, lam: float) -> tuple[float, Array]:
    means = Phi.mean(axis=0)
    centred = Phi - means
    A = centred.T @ centred + lam * np.eye(len(means))
    w = np.linalg.solve(A, centred.T @ (t - t.mean()))
    return t.mean() - means @ w, w


@exercise(
    lambda rng, size: (data(rng, size)[0], numbers(rng, size), positive(rng), positive(rng)),
    "There are two independent sources of doubt: the new noise, and the weights.",
    {
        "That is the noise alone. Add the doubt about w.": lambda Phi, phi, lam, beta: 1 / beta,
        "That is the variance of the curve. A new observation has noise too.": (
            lambda *a: predictive_variance(*a) - 1 / a[3]
        ),
        "You used λ as the prior's precision. That is α = βλ.": (
            lambda Phi, phi, lam, beta: predictive_variance(Phi, phi, lam / beta, beta)
        ),
        "That is the standard deviation.": lambda *a: predictive_variance(*a) ** 0.5,
    },
)
def predictive_variance(Phi: Array, phi: Array, lam: float, beta: float) -> float:
    precision = beta * (Phi.T @ Phi + lam * np.eye(len(phi)))
    return 1 / beta + phi @ np.linalg.solve(precision, phi)


# 07 The lasso


@exercise(
    data,
    "Put w = 0 into the optimality conditions. What is the residual then, given a free intercept?",
    {
        "You forgot the intercept. With w = 0 the residual is t - mean(t).": (
            lambda Phi, t: abs(Phi.T @ t).max()
        ),
        "A factor of N: that is scikit-learn's alpha, λ/N.": lambda *a: lambda_max(*a) / len(a[1]),
        "A factor of 2: the error term has a ½.": lambda *a: 2 * lambda_max(*a),
        "A negative correlation counts too. Take absolute values.": (
            lambda Phi, t: (Phi.T @ (t - t.mean())).max()
        ),
    },
)
def lambda_max(Phi: Array, t: Array) -> float:
    return np.abs(Phi.T @ (t - t.mean())).max()


@exercise(
    lambda rng, size: (*data_and_weights(rng, size), positive(rng)),
    "Take a gradient step of size 1/L on the squared error. Then soft-threshold: by how much?",
    {
        "The threshold must shrink with the step: it is λ/L, not λ.": (
            lambda Phi, t, w, lam: proximal_step(Phi, t, w, lam * np.linalg.norm(Phi, 2) ** 2)
        ),
        "That is the gradient step alone, with no thresholding.": (
            lambda Phi, t, w, lam: proximal_step(Phi, t, w, 0)
        ),
        "A factor of 2: the penalty is λ‖w‖₁, with no ½.": (
            lambda Phi, t, w, lam: proximal_step(Phi, t, w, lam / 2)
        ),
    },
)
def proximal_step(Phi: Array, t: Array, w: Array, lam: float) -> Array:
    L = np.linalg.norm(Phi, 2) ** 2
    z = w + Phi.T @ (t - Phi @ w) / L
    return np.sign(z) * np.maximum(np.abs(z) - lam / L, 0)


# 08 The L_q family


@exercise(
    lambda rng, size: (np.linspace(-3, 3, 8 * size).round(2) + 0.003, positive(rng)),
    "There are two candidates: w = 0, which costs z²/2, and w = z, which costs λ.",
    {
        "You cut at λ. Compare the two costs: the cut is where z²/2 = λ.": (
            lambda z, lam: z * (abs(z) > lam)
        ),
        "A factor of 2: you cut at √λ, forgetting the ½.": lambda z, lam: z * (z**2 > lam),
        "That is soft thresholding, q = 1.": lambda z, lam: z - np.clip(z, -lam, lam),
        "Large negative values should survive too.": lambda z, lam: z * (z > (2 * lam) ** 0.5),
    },
)
def hard_threshold(z: Array, lam: float) -> Array:
    return np.where(z**2 / 2 > lam, z, 0.0)


@exercise(
    lambda rng, size: (*data_and_lam(rng, size), positive(rng)),
    "Add M made-up rows to Phi, with targets 0, whose squared residuals sum to lam2 * ‖w‖².",
    {
        "The extra rows get squared, so they need √λ₂, not λ₂.": (
            lambda Phi, t, lam1, lam2: elastic_net(Phi, t, lam1, lam2**2)
        ),
        "A factor of 2: the ridge term's ½ is already supplied by the squared error.": (
            lambda Phi, t, lam1, lam2: elastic_net(Phi, t, lam1, lam2 / 2)
        ),
        "Pass intercept=False, or the made-up rows take part in fitting an intercept.": (
            lambda Phi, t, lam1, lam2: cu.lasso(
                np.vstack([Phi, lam2**0.5 * np.eye(Phi.shape[1])]), np.pad(t, (0, Phi.shape[1])), lam1
            ).weights
        ),
    },
)
def elastic_net(Phi: Array, t: Array, lam1: float, lam2: float) -> Array:
    M = Phi.shape[1]
    taller = np.vstack([Phi, np.sqrt(lam2) * np.eye(M)])
    return cu.lasso(taller, np.append(t, np.zeros(M)), lam1, intercept=False).weights
