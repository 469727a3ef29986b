"""Polynomial ridge and lasso fits along a λ slider, worked out when they are first wanted."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from ..regression.cross_validation import ridge_cv
from ..regression.lasso_path import lasso_path
from ..regression.ridge import ridge_path
from ..results.edges import whole_curve
from ..results.fit import Fit
from ..results.tables import number_text
from .engine.controls import LamSlider, lam_slider, positions, slider
from .samples import TOP_DEGREE, Sample

PATHS: dict[str, Callable[..., Any]] = {"ridge": ridge_path, "lasso": lasso_path}


@dataclass(frozen=True, eq=False)
class Sweep:
    """One degree's path over a slider's values of λ, with the errors along it."""

    data: Sample
    degree: int
    path: Any
    train: Array
    test: Array

    def curve(self, fit: Fit) -> Array:
        """A fit's heights on the sample's grid."""
        return fit.predict(self.data.designs(self.degree)[1])

    def errors(self, fit: Fit) -> tuple[str, str]:
        """A fit's training and test error, as text."""
        train, test = self.data.errors(self.degree, fit.predict)
        return number_text(train if train > 1e-12 * self.train.max() else 0), number_text(test)

    def caption(self, fit: Fit) -> str:
        return "Training error {}, test error {}.".format(*self.errors(fit))


def sweeper(lam: LamSlider) -> Callable[[Sample, str, int], Sweep]:
    """A function from a sample, "ridge" or "lasso", and a degree, to their `Sweep`."""
    lams = np.array(positions(lam))

    @lru_cache(maxsize=64)
    def sweep(data: Sample, method: str, degree: int) -> Sweep:
        path = PATHS[method](data.designs(degree)[0], data.t, lams)
        return Sweep(data, degree, path, *data.errors(degree, path.predict))

    return sweep


def five_fold_errors(data: Sample, degree: int, lams: Any) -> Array:
    """Ridge's 5-fold cross-validation error at each λ."""
    with whole_curve():
        return ridge_cv(data.designs(degree)[0], data.t, lams, folds=5).mse


def penalty_slider(data: Sample, *methods: str, value: float, zero: bool = True) -> LamSlider:
    """A λ slider from next to no penalty to a flat fit. Only the lasso's λ has t's units."""
    n = len(data.t)
    tops = {"ridge": 40.0 * n, "lasso": n * float(np.std(data.t))}
    high = max(tops[method] for method in methods)
    low = min(tops[method] for method in methods) * 1e-10
    return lam_slider(low, high, value, zero=zero)


def degree_slider(value: int = 14, lowest: int = 0) -> Any:
    """A slider for the polynomial's degree."""
    return slider("degree", lowest, TOP_DEGREE, value)
