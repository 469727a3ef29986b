"""The exercises of lessons 01 to 05."""

import numpy as np
from numpy.linalg import inv, solve

from ..numerics.inputs import Array
from .definition import Number, exercise
from .examples import data, data_and_weights, design, numbers, positive

# 01 Least squares


@exercise(
    data_and_weights,
    "Phi @ w gives all the predictions at once. For a vector r, r @ r is its sum of squares.",
)
def sum_of_squares(Phi: Array, t: Array, w: Array) -> Number:
    residuals = t - Phi @ w
    return residuals @ residuals


sum_of_squares.mistakes = {
    "You took the mean of the squares. E is their sum: a factor of N larger.": (
        lambda Phi, t, w: sum_of_squares(Phi, t, w) / len(t)
    ),
    "A factor of 2: this course's E has no ½.": lambda *a: sum_of_squares(*a) / 2,
    "That is the residual's length. E is its square.": lambda *a: sum_of_squares(*a) ** 0.5,
    "You squared the sum. Square first, then add.": lambda Phi, t, w: sum(t - Phi @ w) ** 2,
}


@exercise(
    lambda rng, size: (design(rng, size + 2, 1)[:, 0], numbers(rng, size + 2)),
    "Stack a column of ones beside x with np.column_stack, then solve the normal equations.",
)
def fit_line(x: Array, t: Array) -> Array:
    Phi = np.column_stack([np.ones(len(x)), x])
    return np.linalg.solve(Phi.T @ Phi, Phi.T @ t)


fit_line.mistakes = {
    "The order is reversed. Return the intercept first.": lambda x, t: fit_line(x, t)[::-1],
    "There is no column of ones, so your line must pass through the origin.": (
        lambda x, t: np.array([x @ t / (x @ x)])
    ),
    "x and t have swapped roles: this predicts x from t.": lambda x, t: fit_line(t, x),
}


@exercise(
    lambda rng, size: (numbers(rng, 2 * size + 1), size),
    "The column for lag k is a slice of the series that starts at d - k and stops k from the end.",
)
def lag_design(series: Array, d: int) -> Array:
    return np.column_stack([series[d - k : -k] for k in range(1, d + 1)])


lag_design.mistakes = {
    "The lags are in the wrong order. Put the most recent value first.": (
        lambda series, d: lag_design(series, d)[:, ::-1]
    ),
    "Your first column is the target itself: the future has leaked into the design.": (
        lambda series, d: lag_design(np.append(series[1:], 0), d)
    ),
}


# 02 Basis functions


def _powers(u: Array, degree: int) -> Array:
    return u[:, None] ** np.arange(1, degree + 1)


@exercise(
    lambda rng, size: (design(rng, 4, 1)[:, 0], design(rng, size + 1, 1)[:, 0], size),
    "Take the minimum and maximum of x_train, but transform x_new. u[:, None] makes a column.",
)
def polynomial_design(x_train: Array, x_new: Array, degree: int) -> Array:
    low, high = x_train.min(), x_train.max()
    u = 2 * (x_new - low) / (high - low) - 1
    return u[:, None] ** np.arange(1, degree + 1)


polynomial_design.mistakes = {
    "You rescaled by the new points' own range. The weights only fit the training range.": (
        lambda x_train, x_new, degree: polynomial_design(x_new, x_new, degree)
    ),
    "These are powers of the raw x. Map x to u first.": lambda _, x, d: _powers(x, d),
    "You mapped the training range onto [0, 1], not [-1, 1].": (
        lambda old, new, degree: _powers((new - old.min()) / np.ptp(old), degree)
    ),
    "Leave out the power 0: the fit has its own intercept.": (
        lambda old, new, d: np.column_stack([new**0, polynomial_design(old, new, d)])
    ),
}


@exercise(
    lambda rng, size: (numbers(rng, size + 1), numbers(rng, size), 1 + positive(rng)),
    "x[:, None] - centres is the table of all differences, with a row per point.",
)
def gaussian_design(x: Array, centres: Array, width: float) -> Array:
    return np.exp(-((x[:, None] - centres) ** 2) / (2 * width**2))


gaussian_design.mistakes = {
    "A factor of 2 is missing: divide by 2 * width**2.": lambda *a: gaussian_design(*a) ** 2,
    "The width should be squared.": lambda x, c, width: gaussian_design(x, c, width**0.5),
    "Put brackets round the denominator: (2 * width**2).": (
        lambda x, c, width: gaussian_design(x, c, 1 / width)
    ),
}


# 03 Geometry


@exercise(
    lambda rng, size: (design(rng, size + 1, size),),
    "np.linalg.solve(A, B) accepts a whole matrix B, and gives the inverse of A times B.",
)
def hat_matrix(Phi: Array) -> Array:
    return Phi @ np.linalg.solve(Phi.T @ Phi, Phi.T)


hat_matrix.mistakes = {
    "ΦΦᵀ projects only when the columns are orthonormal. (ΦᵀΦ)⁻¹ goes in the middle.": (
        lambda Phi: Phi @ Phi.T
    ),
    "That is I - H, which makes residuals.": lambda Phi: np.eye(len(Phi)) - hat_matrix(Phi),
    "That matrix turns t into w. Multiply by Φ to reach the fitted values.": (
        lambda Phi: np.linalg.pinv(Phi)
    ),
    "The design is transposed: you projected onto its rows.": lambda Phi: np.eye(Phi.shape[1]),
}


@exercise(
    lambda rng, size: (design(rng, size, size + 2), numbers(rng, size)),
    "The shortest solution is a combination of the rows: w = Φᵀa. Put that into Φw = t.",
)
def minimum_norm(Phi: Array, t: Array) -> Array:
    return Phi.T @ np.linalg.solve(Phi @ Phi.T, t)


minimum_norm.mistakes = {
    "That is a, with one entry per point. The weights are Φᵀa.": (
        lambda Phi, t: solve(Phi @ Phi.T, t)
    ),
    "Φᵀt lies among the rows, but does not solve Φw = t.": lambda Phi, t: Phi.T @ t,
}


# 04 Maximum likelihood


@exercise(
    lambda rng, size: (numbers(rng, size + 1), positive(rng)),
    "Add up the logarithm of one Gaussian density per residual.",
)
def gaussian_log_likelihood(residuals: Array, beta: float) -> Number:
    N = len(residuals)
    return N / 2 * np.log(beta / (2 * np.pi)) - beta / 2 * (residuals @ residuals)


gaussian_log_likelihood.mistakes = {
    "You used β as the variance. It is the precision, 1/variance.": (
        lambda r, beta: gaussian_log_likelihood(r, 1 / beta)
    ),
    "The constant -(N/2) log 2π is missing.": (
        lambda r, beta: len(r) / 2 * np.log(beta) - beta / 2 * (r @ r)
    ),
    "A factor of N: each point brings its own normalising constant.": (
        lambda r, beta: np.log(beta / (2 * np.pi)) / 2 - beta / 2 * (r @ r)
    ),
    "That is the negative log-likelihood.": lambda *a: -gaussian_log_likelihood(*a),
}


def _rss(Phi: Array, t: Array) -> Number:
    return sum_of_squares(Phi, t, np.linalg.lstsq(Phi, t)[0])


def _errors(Phi: Array, variance: Number) -> Array:
    return np.sqrt(variance * np.diag(inv(Phi.T @ Phi)))


@exercise(
    data,
    "Fit w, estimate the noise variance from the residuals, then use the covariance's diagonal.",
)
def standard_errors(Phi: Array, t: Array) -> Array:
    N, M = Phi.shape
    residuals = t - Phi @ np.linalg.solve(Phi.T @ Phi, Phi.T @ t)
    variance = residuals @ residuals / (N - M)
    return np.sqrt(variance * np.diag(np.linalg.inv(Phi.T @ Phi)))


standard_errors.mistakes = {
    "You divided by N where N - M belongs. The fit has used up M degrees of freedom.": (
        lambda Phi, t: _errors(Phi, _rss(Phi, t) / len(t))
    ),
    "You divided by N - 1, which is right only for M = 1. Use N - M.": (
        lambda Phi, t: _errors(Phi, _rss(Phi, t) / (len(t) - 1))
    ),
    "You divided by N - M - 1, but here M already counts any constant column.": (
        lambda Phi, t: _errors(Phi, _rss(Phi, t) / (len(t) - Phi.shape[1] - 1))
    ),
    "Those are variances. Take the square root.": lambda *a: standard_errors(*a) ** 2,
}


# 05 Overfitting


@exercise(
    lambda rng, size: (*data(rng, size), design(rng, size + 1, size), numbers(rng, size + 1)),
    "Two steps, on two different sets of rows: find w, then average the squared misses.",
)
def held_out_error(Phi: Array, t: Array, Phi_test: Array, t_test: Array) -> Number:
    w = np.linalg.solve(Phi.T @ Phi, Phi.T @ t)
    return np.mean((t_test - Phi_test @ w) ** 2)


held_out_error.mistakes = {
    "That is the training error.": lambda Phi, t, *_: held_out_error(Phi, t, Phi, t),
    "You fitted to the test rows.": lambda _, __, Phi, t: held_out_error(Phi, t, Phi, t),
    "The test rows have leaked into the fit.": (
        lambda A, a, B, b: held_out_error(np.vstack([A, B]), np.append(a, b), B, b)
    ),
    "A factor of N: take the mean, not the sum.": lambda *a: held_out_error(*a) * len(a[3]),
}


@exercise(
    lambda rng, size: (numbers(rng, size + 1, size), numbers(rng, size)),
    "Average over the samples (axis 0) first. Average over the inputs last.",
)
def bias_and_variance(fits: Array, truth: Array) -> tuple[Number, Number]:
    mean_fit = fits.mean(axis=0)
    return np.mean((mean_fit - truth) ** 2), np.mean((fits - mean_fit) ** 2)


bias_and_variance.mistakes = {
    "Your first number is bias² plus variance. Average the fits before you square.": (
        lambda fits, f: (np.mean((fits - f) ** 2), fits.var(axis=0).mean())
    ),
    "Your variance runs along each curve. Take it across the samples, axis 0.": (
        lambda fits, f: (bias_and_variance(fits, f)[0], fits.var(axis=1).mean())
    ),
    "Your variance mixes all the inputs together. Take it at each input, then average.": (
        lambda fits, f: (bias_and_variance(fits, f)[0], fits.var())
    ),
    "Square the bias at each input before averaging, or its signs cancel.": (
        lambda fits, f: (np.mean(fits - f) ** 2, fits.var(axis=0).mean())
    ),
}
