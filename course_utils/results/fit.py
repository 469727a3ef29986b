"""A fitted linear model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.inputs import Array, Names, as_data, as_new_rows
from .tables import Result, Table


def weight_names(names: Names | None, count: int) -> Names:
    """The columns' own names, or w1, w2, ... if they have none."""
    return names or tuple(f"w{j + 1}" for j in range(count))


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Result):
    """The model y = intercept + Φ · weights.

    With C outputs, `weights` is M × C and `intercept` has C entries.
    """

    weights: Array
    intercept: Any
    feature_names: Names | None = None

    def predict(self, Phi: ArrayLike) -> Array:
        """The predictions b + Φw, one per row of `Phi`."""
        rows = as_new_rows(Phi, len(self.weights), self.feature_names)
        return self.intercept + rows @ self.weights

    def residuals(self, Phi: ArrayLike, t: ArrayLike) -> Array:
        """The misses t - b - Φw."""
        _, targets = as_data(Phi, t, several_outputs=self.weights.ndim == 2)
        predictions = self.predict(Phi)
        if predictions.shape != targets.shape:
            raise ValueError(f"t must have shape {predictions.shape}, not {targets.shape}.")
        return targets - predictions

    def mse(self, Phi: ArrayLike, t: ArrayLike) -> float:
        """The mean squared residual, ‖t - b - Φw‖² / N."""
        return float(np.mean(self.residuals(Phi, t) ** 2))

    def table(self) -> Table:
        names = ["intercept", *weight_names(self.feature_names, len(self.weights))]
        values = np.concatenate([[self.intercept], self.weights]).reshape(len(names), -1)
        outputs = values.shape[1]
        header = ["weight"] if outputs == 1 else [f"output {c + 1}" for c in range(outputs)]
        return Table(["", *header], [(name, *row) for name, row in zip(names, values)])
