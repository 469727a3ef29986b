"""Polynomial ridge and lasso paths for every degree, worked out before the first slider moves."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from ..numerics.progress import progress
from ..regression.lasso_path import lasso_path
from ..regression.ridge import ridge_path
from ..results.tables import number_text
from .engine.controls import StepSlider, lam_slider, positions, slider
from .samples import TOP_DEGREE, Sample

DEGREES = range(TOP_DEGREE + 1)


@dataclass(frozen=True, eq=False)
class Sweep:
    """One degree's path over a slider's values of λ, with the errors along it."""

    path: Any
    train: Array
    test: Array
    Phi_grid: Array

    def curve(self, i: int) -> Array:
        """The fit at the slider's position i, on the sample's grid."""
        return self.path.intercepts[i] + self.Phi_grid @ self.path.weights[i]

    def errors(self, i: int) -> str:
        """The errors at position i, as text."""
        train = self.train[i] if self.train[i] > 1e-12 * self.train.max() else 0
        return f"Training error {number_text(train)}, test error {number_text(self.test[i])}."


def sweeps(data: Sample, method: str, lam: StepSlider) -> list[Sweep]:
    """A `Sweep` for each degree, of "ridge" or "lasso"."""
    solve, lams = {"ridge": ridge_path, "lasso": lasso_path}[method], positions(lam)
    found = []
    for degree in progress(DEGREES, "Degrees"):
        Phi, Phi_grid, _ = data.designs(degree)
        path = solve(Phi, data.t, lams)  # type: ignore[operator]
        found.append(Sweep(path, *data.errors(degree, path.predict), Phi_grid))
    return found


def penalty_slider(data: Sample, *methods: str, value: float, zero: bool = True) -> StepSlider:
    """A λ slider from next to no penalty to a flat fit. Only the lasso's λ has t's units."""
    n = len(data.t)
    tops = {"ridge": 40.0 * n, "lasso": n * float(np.std(data.t))}
    high = max(tops[method] for method in methods)
    low = min(tops[method] for method in methods) * 1e-10
    return lam_slider(low, high, value, zero=zero)


def degree_slider(value: int = 14, lowest: int = 0) -> Any:
    """A slider for the polynomial's degree."""
    return slider("degree", lowest, TOP_DEGREE, value)
