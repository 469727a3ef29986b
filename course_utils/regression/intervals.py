"""Split conformal prediction: intervals from the misses on rows that the fit never saw."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.inputs import as_number, as_vector


def conformal_margin(residuals: ArrayLike, level: float = 0.9) -> float:
    """The k-th smallest of n held-out |residuals|, where k = ⌈(n + 1) · level⌉.

    If a new row is drawn as those rows were, its miss is equally likely to take any rank among
    the n + 1. So prediction ± margin holds its target with probability k / (n + 1) >= level, on
    average over rows and samples. The held-out rows must have had no say in the fit. If k > n they
    are too few, and the margin is infinite.
    """
    misses = np.sort(abs(as_vector(residuals, "residuals")))
    if not as_number(level, "An interval's level", positive=True) < 1:
        raise ValueError(f"An interval's level is between 0 and 1, such as 0.9, not {level}.")
    n = len(misses)
    k = math.ceil(round((n + 1) * level, 9))  # 100 · 0.55 must not become 55.00000000000001
    return float(misses[k - 1]) if k <= n else math.inf
