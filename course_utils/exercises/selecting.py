"""The exercises of lessons 09 to 11."""

import numpy as np
from numpy.random import Generator

import course_utils as cu

from ..numerics.inputs import Array
from .definition import Number, exercise
from .examples import data, data_and_lam, design, numbers, positive
from .penalising import ridge_weights, wrong_lam

# 09 Cross-validation


def _fold(rng: Generator, size: int) -> tuple[Array, Array, Array, Array, float]:
    return *data(rng, size), design(rng, size + 1, size), numbers(rng, size + 1), positive(rng)


def _scaled_error(Z: Array, t: Array, Z_test: Array, t_test: Array, lam: float) -> Number:
    return cu.ridge(Z, t, lam).mse(Z_test, t_test)


def _scaled(X: Array, by: Array, ddof: int = 0) -> Array:
    return (X - by.mean(axis=0)) / by.std(axis=0, ddof=ddof)


@exercise(
    _fold,
    "Compute one mean and one standard deviation per column, from X alone. Use them twice.",
)
def fold_error(X: Array, t: Array, X_out: Array, t_out: Array, lam: float) -> Number:
    mean, sd = X.mean(axis=0), X.std(axis=0)
    fit = cu.ridge((X - mean) / sd, t, lam)
    return fit.mse((X_out - mean) / sd, t_out)


fold_error.mistakes = {
    "The held-out rows need scaling too, in the same way as the training rows.": (
        lambda X, t, V, v, lam: _scaled_error(_scaled(X, X), t, V, v, lam)
    ),
    "Your scaling leaks across folds: the held-out rows helped to set it.": (
        lambda X, t, V, v, lam: _scaled_error(
            _scaled(X, np.vstack([X, V])), t, _scaled(V, np.vstack([X, V])), v, lam
        )
    ),
    "You scaled the held-out rows by their own mean and spread. Use the training rows'.": (
        lambda X, t, V, v, lam: _scaled_error(_scaled(X, X), t, _scaled(V, V), v, lam)
    ),
    "The columns were not standardised at all.": _scaled_error,
    "Your standard deviation divides by N - 1. This course uses N.": (
        lambda X, t, V, v, lam: _scaled_error(_scaled(X, X, 1), t, _scaled(V, X, 1), v, lam)
    ),
}


def _curve(rng: Generator, size: int) -> tuple[Array, Array, Array]:
    """A U-shaped CV curve whose standard errors grow with λ."""
    steps = np.arange(-2.0, size + 2)
    shift = rng.integers(10, 50) / 10
    return 2**steps, shift + steps**2 / 10, np.round(0.15 + 0.18 * np.maximum(steps, 0), 2)


@exercise(
    _curve,
    "The limit is the lowest error plus the standard error at that same place.",
)
def one_se_rule(lams: Array, mse: Array, se: Array) -> Number:
    best = mse.argmin()
    return lams[mse <= mse[best] + se[best]].max()


one_se_rule.mistakes = {
    "That is the λ with the lowest error.": lambda lams, mse, se: lams[mse.argmin()],
    "You went towards smaller λ. The simpler model has the larger λ.": (
        lambda lams, mse, se: lams[mse <= mse.min() + se[mse.argmin()]].min()
    ),
    "You used each λ's own standard error. Use the one at the minimum.": (
        lambda lams, mse, se: lams[mse <= mse.min() + se].max()
    ),
}


# 10 The evidence


@exercise(
    data_and_lam,
    "Find the ridge weights, then Q. Set the derivative of N/2 log β - βQ/2 to zero.",
)
def best_beta(Phi: Array, t: Array, lam: float) -> Number:
    w = cu.ridge(Phi, t, lam, intercept=False).weights
    Q = np.sum((t - Phi @ w) ** 2) + lam * (w @ w)
    return len(t) / Q


best_beta.mistakes = {
    "You left the penalty out of Q, which is RSS + λ‖w‖².": (
        lambda Phi, t, lam: len(t) / np.sum((t - Phi @ ridge_weights(Phi, t, lam)) ** 2)
    ),
    "That is the variance, 1/β.": lambda *a: 1 / best_beta(*a),
    "N - 1 is for a model with an intercept. This one has none, so use N.": (
        lambda Phi, t, lam: best_beta(Phi, t, lam) * (len(t) - 1) / len(t)
    ),
    **wrong_lam(best_beta),
}


@exercise(
    lambda rng, size: (*data_and_lam(rng, size), positive(rng)),
    "np.linalg.slogdet(C)[1] is log det C, and t @ np.linalg.solve(C, t) is the quadratic form.",
)
def evidence_from_covariance(Phi: Array, t: Array, lam: float, beta: float) -> Number:
    C = (np.eye(len(t)) + Phi @ Phi.T / lam) / beta
    return -(np.linalg.slogdet(2 * np.pi * C)[1] + t @ np.linalg.solve(C, t)) / 2


evidence_from_covariance.mistakes = {
    "You used λ as the prior's precision. That is α = βλ.": (
        lambda Phi, t, lam, beta: evidence_from_covariance(Phi, t, lam / beta, beta)
    ),
    "The constant -(N/2) log 2π is missing.": (
        lambda *a: evidence_from_covariance(*a) + len(a[1]) / 2 * np.log(2 * np.pi)
    ),
    "You used β as the variance. It is the precision, 1/variance.": (
        lambda Phi, t, lam, beta: evidence_from_covariance(Phi, t, lam, 1 / beta)
    ),
}


# 11 A whole analysis


@exercise(
    lambda rng, size: (
        positive(rng),
        numbers(rng, size),
        numbers(rng, size),
        4 + numbers(rng, size),
    ),
    "Write out b + Σ wⱼ (xⱼ - meanⱼ) / sdⱼ, and collect the terms that do not contain x.",
)
def original_units(b: float, w: Array, mean: Array, sd: Array) -> tuple[Number, Array]:
    weights = w / sd
    return b - weights @ mean, weights


original_units.mistakes = {
    "You multiplied by the standard deviations. Divide by them.": (
        lambda b, w, mean, sd: original_units(b, w, mean, 1 / sd)
    ),
    "The weights are right, but the intercept changes too.": lambda b, w, mean, sd: (b, w / sd),
    "Correct the intercept with the new weights, not the standardised ones.": (
        lambda b, w, mean, sd: (b - w @ mean, w / sd)
    ),
}


def _unpaired(t: Array, y1: Array, y2: Array) -> tuple[Number, Number]:
    variances = [np.var((t - y) ** 2, ddof=1) / len(t) for y in (y1, y2)]
    return paired_gap(t, y1, y2)[0], sum(variances) ** 0.5


@exercise(
    lambda rng, size: tuple(numbers(rng, 3, size + 2)),
    "Make one number per test row first: the difference of the two squared misses.",
)
def paired_gap(t: Array, y1: Array, y2: Array) -> tuple[Number, Number]:
    gaps = (t - y1) ** 2 - (t - y2) ** 2
    return gaps.mean(), gaps.std(ddof=1) / np.sqrt(len(gaps))


paired_gap.mistakes = {
    "The two errors are not independent. They share their rows, so pair them.": _unpaired,
    "That is the standard deviation. Divide it by √N.": (
        lambda *a: (paired_gap(*a)[0], paired_gap(*a)[1] * len(a[0]) ** 0.5)
    ),
    "You divided by N where N - 1 belongs. Pass ddof=1.": (
        lambda *a: (paired_gap(*a)[0], paired_gap(*a)[1] * (1 - 1 / len(a[0])) ** 0.5)
    ),
    "The sign is reversed: it is the first model's error minus the second's.": (
        lambda t, y1, y2: paired_gap(t, y2, y1)
    ),
}
