"""The exercises of lessons 06 to 08."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import solve

import course_utils as cu

from ..numerics.inputs import Array
from .definition import Function, Number, exercise
from .examples import data, data_and_lam, numbers, positive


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
)
def ridge_weights(Phi: Array, t: Array, lam: float) -> Array:
    M = Phi.shape[1]
    return np.linalg.solve(Phi.T @ Phi + lam * np.eye(M), Phi.T @ t)


ridge_weights.mistakes = {
    **wrong_lam(ridge_weights),
    "You added λ to every entry of ΦᵀΦ. It belongs on the diagonal alone.": (
        lambda Phi, t, lam: solve(Phi.T @ Phi + lam, Phi.T @ t)
    ),
    "That is least squares: λ has no effect.": lambda Phi, t, lam: ridge_weights(Phi, t, 0),
    "The design is transposed: ΦΦᵀ is N × N, and you need the M × M matrix ΦᵀΦ.": (
        lambda Phi, t, lam: solve(Phi @ Phi.T + lam * np.eye(len(t)), t)
    ),
}


def _penalised_intercept(Phi: Array, t: Array, lam: float) -> tuple[Number, Array]:
    w = ridge_weights(np.column_stack([np.ones(len(t)), Phi]), t, lam)
    return w[0], w[1:]


@exercise(
    data_and_lam,
    "Centre both Phi (column by column) and t, find w, and recover b from the two means.",
)
def ridge_with_intercept(Phi: Array, t: Array, lam: float) -> tuple[Number, Array]:
    means = Phi.mean(axis=0)
    centred = Phi - means
    A = centred.T @ centred + lam * np.eye(len(means))
    w = np.linalg.solve(A, centred.T @ (t - t.mean()))
    return t.mean() - means @ w, w


ridge_with_intercept.mistakes = {
    "You penalised the intercept. Centre the data instead of adding a column of ones.": (
        _penalised_intercept
    ),
    "The weights are right, but b = mean(t) holds only for centred columns.": (
        lambda Phi, t, lam: (t.mean(), ridge_with_intercept(Phi, t, lam)[1])
    ),
    "The order is reversed. Return b first.": lambda *a: ridge_with_intercept(*a)[::-1],
    **wrong_lam(ridge_with_intercept),
}


@exercise(
    lambda rng, size: (data(rng, size)[0], numbers(rng, size), positive(rng), positive(rng)),
    "There are two independent sources of doubt: the new noise, and the weights.",
)
def predictive_variance(Phi: Array, phi: Array, lam: float, beta: float) -> Number:
    precision = beta * (Phi.T @ Phi + lam * np.eye(len(phi)))
    return 1 / beta + phi @ np.linalg.solve(precision, phi)


predictive_variance.mistakes = {
    "The 1/(Nβ) term is the intercept's, and this model has none.": (
        lambda Phi, phi, lam, beta: predictive_variance(Phi, phi, lam, beta) + 1 / (len(Phi) * beta)
    ),
    "That is the noise alone. Add the doubt about w.": lambda Phi, phi, lam, beta: 1 / beta,
    "That is the variance of the curve. A new observation has noise too.": (
        lambda *a: predictive_variance(*a) - 1 / a[3]
    ),
    "You used λ as the prior's precision. That is α = βλ.": (
        lambda Phi, phi, lam, beta: predictive_variance(Phi, phi, lam / beta, beta)
    ),
    "That is the standard deviation.": lambda *a: predictive_variance(*a) ** 0.5,
}


# 07 The lasso


@exercise(
    data,
    "Put w = 0 into the optimality conditions. What is the residual then, given a free intercept?",
)
def lambda_max(Phi: Array, t: Array) -> Number:
    return np.abs(Phi.T @ (t - t.mean())).max()


lambda_max.mistakes = {
    "You forgot the intercept. With w = 0 the residual is t - mean(t).": (
        lambda Phi, t: abs(Phi.T @ t).max()
    ),
    "A factor of N: that is scikit-learn's alpha, λ/N.": lambda *a: lambda_max(*a) / len(a[1]),
    "A factor of 2: the error term has a ½.": lambda *a: 2 * lambda_max(*a),
    "A negative correlation counts too. Take absolute values.": (
        lambda Phi, t: (Phi.T @ (t - t.mean())).max()
    ),
}


def _candidate(rng: np.random.Generator, size: int) -> tuple[Array, Array, Array, float]:
    """A lasso solution for one λ, which has some zeros, offered as the answer for another."""
    Phi, t = data(rng, size)
    lam = abs(Phi.T @ t).max() * rng.uniform(0.3, 0.9)
    w = cu.lasso(Phi, t, lam, intercept=False).weights.round(1)
    w = w * rng.choice([1, -1])  # sometimes with the wrong signs
    return Phi, t, w + 0.0, round(lam * rng.uniform(0.3, 2), 1)


@exercise(
    _candidate,
    "Compute every correlation at once. np.where(w != 0, a, b) then picks between two rules.",
)
def condition_gaps(Phi: Array, t: Array, w: Array, lam: float) -> Array:
    c = Phi.T @ (t - Phi @ w)
    return np.where(w != 0, np.abs(c - lam * np.sign(w)), np.maximum(np.abs(c) - lam, 0))


def _ignoring_signs(Phi: Array, t: Array, w: Array, lam: float) -> Array:
    excess = abs(Phi.T @ (t - Phi @ w)) - lam
    return np.where(w != 0, abs(excess), np.maximum(excess, 0))


condition_gaps.mistakes = {
    "The sign matters: an active correlation must equal λ times the sign of its weight.": (
        _ignoring_signs
    ),
    "A zero weight's correlation need not equal λ. It only has to stay within ±λ.": (
        lambda Phi, t, w, lam: abs(abs(Phi.T @ (t - Phi @ w)) - lam)
    ),
    "You used the active rule for every weight. A zero weight has a rule of its own.": (
        lambda Phi, t, w, lam: abs(Phi.T @ (t - Phi @ w) - lam * np.sign(w))
    ),
    "A factor of 2: the correlations are compared with λ, not λ/2.": (
        lambda Phi, t, w, lam: condition_gaps(Phi, t, w, lam / 2)
    ),
}


# 08 The L_q family


@exercise(
    lambda rng, size: (np.linspace(-3, 3, 8 * size).round(2) + 0.003, positive(rng)),
    "There are two candidates: w = 0, which costs z²/2, and w = z, which costs λ.",
)
def hard_threshold(z: Array, lam: float) -> Array:
    return np.where(z**2 / 2 > lam, z, 0.0)


hard_threshold.mistakes = {
    "You cut at λ. Compare the two costs: the cut is where z²/2 = λ.": (
        lambda z, lam: z * (abs(z) > lam)
    ),
    "A factor of 2: you cut at √λ, forgetting the ½.": lambda z, lam: z * (z**2 > lam),
    "That is soft thresholding, q = 1.": lambda z, lam: z - np.clip(z, -lam, lam),
    "Large negative values should survive too.": lambda z, lam: z * (z > (2 * lam) ** 0.5),
}


@exercise(
    lambda rng, size: (*data_and_lam(rng, size), positive(rng)),
    "Add M made-up rows to Phi, with targets 0, whose squared residuals sum to lam2 * ‖w‖².",
)
def elastic_net(Phi: Array, t: Array, lam1: float, lam2: float) -> Array:
    M = Phi.shape[1]
    taller = np.vstack([Phi, np.sqrt(lam2) * np.eye(M)])
    return cu.lasso(taller, np.append(t, np.zeros(M)), lam1, intercept=False).weights


elastic_net.mistakes = {
    "The extra rows get squared, so they need √λ₂, not λ₂.": (
        lambda Phi, t, lam1, lam2: elastic_net(Phi, t, lam1, lam2**2)
    ),
    "A factor of 2: the ridge term's ½ is already supplied by the squared error.": (
        lambda Phi, t, lam1, lam2: elastic_net(Phi, t, lam1, lam2 / 2)
    ),
    "Pass intercept=False, or the made-up rows take part in fitting an intercept.": (
        lambda Phi, t, lam1, lam2: (
            cu.lasso(
                np.vstack([Phi, lam2**0.5 * np.eye(Phi.shape[1])]),
                np.pad(t, (0, Phi.shape[1])),
                lam1,
            ).weights
        )
    ),
}
