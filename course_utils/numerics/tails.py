"""One Laplace prior times one Gaussian: the integral that the lasso's evidence is built from."""

import numpy as np

from .inputs import Array


def _half_line(x: Array) -> tuple[Array, Array, Array]:
    """The log integral, mean and variance of exp(-u²/2 - xu) over u > 0."""
    from scipy.special import erfcx

    clipped = np.maximum(x, -30)  # further left erfcx overflows, and the integral is a Gaussian's
    log_mass = np.log(np.sqrt(np.pi / 2) * erfcx(clipped / np.sqrt(2))) + (x**2 - clipped**2) / 2
    hazard = np.exp(-log_mass)
    mean = hazard - x
    variance = 1 - hazard * mean
    far = x > 30  # there those subtractions cancel, but a continued fraction converges at once
    if far.any():
        y = x[far]
        tail = 2 / (y + 3 / (y + 4 / (y + 5 / (y + 6 / y))))
        mean[far] = 1 / (y + tail)
        variance[far] = mean[far] * (tail - mean[far])
    return log_mass, mean, variance


def laplace_moments(rate: Array, precision: Array, shift: Array) -> tuple[Array, Array, Array]:
    """The log integral, mean and variance of (a/2) exp(-a|w|) · exp(-τw²/2 + νw).

    Here a, τ and ν are `rate`, `precision` and `shift`. On each side of 0 the product is a
    truncated Gaussian, so the whole is a mixture of two.
    """
    root = np.sqrt(precision)
    log_mass, mean, variance = _half_line(np.stack([rate - shift, rate + shift]) / root)
    log_total = np.logaddexp(*log_mass)
    right, left = np.exp(log_mass - log_total)
    spread = right * variance[0] + left * variance[1] + right * left * (mean[0] + mean[1]) ** 2
    middle = right * mean[0] - left * mean[1]
    return log_total + np.log(rate / (2 * root)), middle / root, spread / precision
