"""Experiments that need the truth: draw many samples, fit each, and look at the spread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..datasets.bundled import true_function
from ..numerics.inputs import Array, as_count, as_number, as_vector
from ..numerics.progress import progress
from ..results.tables import Result, Table
from .bases import PolynomialBasis
from .ridge import ridge


@dataclass(frozen=True, repr=False, eq=False)
class BiasVariance(Result):
    """Fits to many samples. `curves` holds one per column, at the test inputs `x`.

    The errors are averaged over `x`, and test_error = bias_squared + variance + noise.
    """

    x: Array
    truth: Array
    curves: Array
    noise: float
    train_error: float

    @property
    def mean_curve(self) -> Array:
        return self.curves.mean(axis=1)

    @property
    def bias_squared(self) -> float:
        return float(np.mean((self.mean_curve - self.truth) ** 2))

    @property
    def variance(self) -> float:
        return float(self.curves.var(axis=1).mean())

    @property
    def test_error(self) -> float:
        return float(np.mean((self.curves - self.truth[:, None]) ** 2)) + self.noise

    def table(self) -> Table:
        row = [self.bias_squared, self.variance, self.noise, self.test_error]
        return Table(["bias²", "variance", "noise", "test error"], [row])


def bias_variance(
    degree: int,
    lam: float = 0.0,
    *,
    n: int = 21,
    noise: float = 2.0,
    samples: int = 200,
    seed: int = 0,
    f: Callable[[Array], Array] = true_function,
    interval: tuple[float, float] = (0, 20),
) -> BiasVariance:
    """Estimate E(t - y)² = (E y - f)² + Var y + σ² for a polynomial ridge fit.

    Every sample has the same `n` evenly spaced inputs on `interval`, and fresh noise of standard
    deviation `noise`. The defaults are the running example. Samples come in pairs with
    opposite noise, which makes the mean fit exact: a large variance cannot pass for bias.
    """
    x, x_test = np.linspace(*interval, as_count(n, "n")), np.linspace(*interval, 201)
    pairs = (as_count(samples, "samples", 2) + 1) // 2
    errors = np.random.default_rng(seed).standard_normal((pairs, n))
    errors = np.vstack([errors, -errors])
    targets = (f(x) + as_number(noise, "noise") * errors).T
    basis = PolynomialBasis(x, degree)
    Phi = basis(x)
    fits = ridge(Phi, targets, lam)  # each sample is one output, so one SVD serves them all
    curves = fits.predict(basis(x_test))
    return BiasVariance(x_test, f(x_test), curves, float(noise) ** 2, fits.mse(Phi, targets))


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Result):
    """Mean training and test error at each sample size, and the noise variance."""

    sizes: Array
    train_error: Array
    test_error: Array
    noise: float

    def table(self) -> Table:
        rows = zip(self.sizes.astype(int), self.train_error, self.test_error)
        return Table(["N", "training error", "test error"], rows)


def learning_curve(
    degree: int,
    sizes: Sequence[int] | ArrayLike,
    lam: float = 0.0,
    *,
    noise: float = 2.0,
    samples: int = 200,
    seed: int = 0,
    f: Callable[[Array], Array] = true_function,
    interval: tuple[float, float] = (0, 20),
) -> LearningCurve:
    """The mean squared errors of `bias_variance`, for each N in `sizes`."""
    counts = as_vector(sizes, "sizes").round()
    errors = []
    for n in progress(counts, "Sample sizes"):
        run = bias_variance(
            degree, lam, n=int(n), noise=noise, samples=samples, seed=seed, f=f, interval=interval
        )
        errors.append((run.train_error, run.test_error))
    train, test = np.transpose(errors)
    return LearningCurve(counts, train, test, float(noise) ** 2)
