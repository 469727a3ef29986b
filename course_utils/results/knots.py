"""The corners of a lasso path, which are all that is needed to know the whole of it."""

from typing import NamedTuple

import numpy as np

from ..numerics.inputs import Array, RoundingError
from ..numerics.rounding import ROUNDING


class Event(NamedTuple):
    """At the penalty `lam`, column `feature` (from 0) does `action`: "enter" or "leave"."""

    lam: float
    feature: int
    action: str


class Knots(NamedTuple):
    """λ falling, with a row of weights for each, and the events that made the corners."""

    lams: Array
    weights: Array
    events: list[Event]

    def reaching(self, lam: float) -> "Knots":
        """These knots, if they go down as far as `lam`. Only rounding can have stopped them."""
        if lam < self.lams[-1]:
            raise RoundingError(
                f"Rounding errors hide the lasso's path below λ = {self.lams[-1]:.3g}, because "
                "some columns are too nearly dependent. Only a larger λ can be solved for."
            )
        return self

    def interpolate(self, lams: Array) -> Array:
        """Exact weights at each λ, because the path is straight between its knots."""
        self.reaching(lams.min())
        below = np.searchsorted(-self.lams, -lams)
        above = np.maximum(below - 1, 0)
        low, high = self.lams[below], self.lams[above]
        share = np.divide(lams - low, high - low, out=np.zeros(len(lams)), where=high > low)
        # A λ within rounding of a knot is that knot, so that its zeros stay exact.
        share[lams - low <= ROUNDING * lams] = 0
        share[high - lams <= ROUNDING * lams] = 1
        return share[:, None] * self.weights[above] + (1 - share[:, None]) * self.weights[below]
