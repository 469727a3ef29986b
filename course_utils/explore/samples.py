"""The data behind an explorer of one input: the running example, or a copy of the user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..datasets.bundled import running_example, true_function
from ..numerics.inputs import Array, as_points
from ..regression.bases import PolynomialBasis
from ..regression.splits import holdout

TOP_DEGREE = 25


@dataclass(frozen=True, eq=False)
class Sample:
    """Training points, and what to test on: the known truth, or else some held-out points."""

    x: Array
    t: Array
    x_test: Array
    t_test: Array
    noise_variance: float = 0.0  # to be added to the test error, when t_test is free of noise
    truth: Callable[[Array], Array] | None = None

    @cached_property
    def grid(self) -> Array:
        """Where curves are drawn."""
        everywhere = np.append(self.x, self.x_test)
        return np.linspace(everywhere.min(), everywhere.max(), 201)

    @cached_property
    def _powers(self) -> list[Array]:
        basis = PolynomialBasis(self.x, TOP_DEGREE)
        Phi = basis(self.x)
        return [Phi, basis(self.grid), basis(self.x_test) if len(self.x_test) else Phi[:0]]

    def designs(self, degree: int) -> list[Array]:
        """Polynomial designs for the training points, the grid and the test points."""
        return [Phi[:, :degree] for Phi in self._powers]

    def errors(self, degree: int, predict: Callable[[Array], Array]) -> tuple[Array, Array]:
        """Training and test error, of one fit or of each fit on a path."""
        Phi, _, Phi_test = self.designs(degree)
        train = np.mean((predict(Phi).T - self.t) ** 2, axis=-1)
        test = np.mean((predict(Phi_test).T - self.t_test) ** 2, axis=-1)
        return train, test + self.noise_variance


def simulated(x: Array, t: Array, noise: float = 2.0) -> Sample:
    """Points from the running example, whose expected test error can be computed."""
    x_test = np.linspace(0, 20, 201)
    return Sample(x, t, x_test, true_function(x_test), noise**2, true_function)


def sample(x: ArrayLike | None, t: ArrayLike | None, test: bool = True) -> Sample:
    """The running example if x and t are None. Otherwise a quarter is held out, if `test`."""
    if x is None and t is None:
        return simulated(*running_example())
    if x is None or t is None:
        raise ValueError("Pass both x and t, or neither.")
    inputs, targets = as_points(x, t)
    if len(targets) < (7 if test else 3) or not np.ptp(inputs) or not np.ptp(targets):
        raise ValueError(f"This needs at least {7 if test else 3} points, and x and t must vary.")
    n = len(targets)
    train, held_out = holdout(n) if test else (np.arange(n), np.arange(0))
    return Sample(inputs[train], targets[train], inputs[held_out], targets[held_out])
