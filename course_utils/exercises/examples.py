"""Random inputs for exercises: short numbers to check by hand, and never a degenerate case."""

import numpy as np
from numpy.random import Generator

from ..numerics.inputs import Array


def numbers(rng: Generator, *shape: int) -> Array:
    """Numbers between -3 and 5, with one decimal. Their mean is not 0, so centring matters."""
    return rng.integers(-30, 51, shape) / 10


def positive(rng: Generator) -> float:
    """A number that is not 1, so that a missing square or reciprocal shows."""
    return float(rng.choice([0.3, 0.7, 1.5, 2.5, 3.0]))


def design(rng: Generator, n: int, m: int) -> Array:
    """An N × M design that stays well conditioned when it is centred."""
    while True:
        Phi = numbers(rng, n, m)
        centred = Phi - Phi.mean(axis=0) * (n > m)
        if np.linalg.svd(centred, compute_uv=False).min() > 0.5:
            return Phi


def data(rng: Generator, size: int) -> tuple[Array, Array]:
    """A tall design and its targets."""
    return design(rng, size + 3, size), design(rng, size + 3, 1)[:, 0]


def data_and_weights(rng: Generator, size: int) -> tuple[Array, Array, Array]:
    """`data`, and some weights."""
    return *data(rng, size), numbers(rng, size)


def data_and_lam(rng: Generator, size: int) -> tuple[Array, Array, float]:
    """`data`, and a penalty."""
    return *data(rng, size), positive(rng)
