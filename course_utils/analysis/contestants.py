"""The models that `compare` scores: the course's own, and the reader's."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..numerics.inputs import Array, Names
from ..results.fit import Fit


def standard_error(values: Array) -> float:
    """Of their mean: sd / √N."""
    return float(values.std(ddof=1) / len(values) ** 0.5)


@dataclass(frozen=True, eq=False)
class Contestant:
    """One method with one way of tuning it, and its squared miss on each test row.

    `fit` is from the training rows. `learn(X, t)` fits the same setting to other rows.
    """

    fit: Any
    setting: str
    losses: Array
    cv_error: float | None  # on the training rows, if CV did the tuning
    learn: Callable[[Array, Array], Any]

    @property
    def test_error(self) -> float:
        return float(self.losses.mean())

    @property
    def se(self) -> float:
        """The standard error of `test_error`."""
        return standard_error(self.losses)


def named(X: Array, names: Names) -> Any:
    """X as a DataFrame, so that what is fitted to it knows its features' names."""
    import pandas as pd

    return pd.DataFrame(X, columns=list(names), copy=False)


def with_names(fit: Any, names: Names) -> Any:
    return replace(fit, feature_names=names) if isinstance(fit, Fit) else fit


class Guest:
    """A fresh copy of somebody's `estimator`, fitted to X and t."""

    def __init__(self, estimator: Any, names: Names, X: Array, t: Array) -> None:
        if isinstance(estimator, type) or not all(
            hasattr(estimator, m) for m in ("fit", "predict")
        ):
            raise TypeError(
                "An estimator needs fit(X, t) and predict(X), as LinearRegression() has, with its "
                f"brackets. {estimator!r} will not do."
            )
        clone = getattr(estimator, "__sklearn_clone__", None)
        self.estimator, self._names = clone() if clone else deepcopy(estimator), names
        self.estimator.fit(named(X.copy(), names), t.copy())

    def predict(self, X: Array) -> Array:
        return np.ravel(self.estimator.predict(named(X.copy(), self._names)))
