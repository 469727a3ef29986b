"""The lasso: least squares with an L1 penalty, which sets some weights to exactly 0."""

from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Problem, centre
from ..numerics.inputs import Array, as_lams, as_number, as_vector
from ..results.fit import Fit, weight_names
from ..results.paths import RegularizationPath
from ..results.tables import Table
from .lasso_path import Event, Knots, follow_path, violations


def lasso(
    Phi: ArrayLike, t: ArrayLike, lam: float, *, intercept: bool = True, standardize: bool = False
) -> Fit:
    """Minimise ½‖t - b - Φw‖² + λ‖w‖₁, exactly. The arguments are those of `ridge`.

    At λ = 0 the answer is the path's limit: a least-squares fit with the smallest ‖w‖₁.
    """
    lam = as_number(lam, "lam")
    problem = centre(Phi, t, intercept, standardize)
    return problem.fit(follow_path(problem, stop=lam).weights[-1])


class LassoPath(RegularizationPath):
    """Lasso fits for many λ, with the knots and events of the path through them."""

    q = 1

    def __init__(self, problem: Problem, lams: Array | None, drop: bool = True) -> None:
        if not problem.intercept:  # uncentred, these are the caller's arrays, which may change
            problem = replace(problem, Phi=problem.Phi.copy(), t=problem.t.copy())
        self._drop = drop
        self._known = known = follow_path(problem, 0.0 if lams is None else lams.min(), drop)
        if lams is None:
            super().__init__(problem, known.lams.copy(), known.weights)
        else:
            super().__init__(problem, lams, known.interpolate(lams))

    @cached_property
    def _whole(self) -> Knots:
        """The path all the way to λ = 0, which a grid of large λ did not need."""
        if self._known.lams[-1] == 0:
            return self._known
        return follow_path(self._problem, drop=self._drop)

    @property
    def lam_max(self) -> float:
        """max |φⱼᵀt| on centred data: the smallest λ at which every weight is 0."""
        return float(self._known.lams[0])

    @property
    def knots(self) -> Array:
        """The values of λ at which the path bends, from λ_max down to 0."""
        return self._whole.lams

    @property
    def events(self) -> list[Event]:
        """Each time that a column enters or leaves, in order. Tied events share a knot."""
        return self._whole.events

    def _solve(self, lam: float) -> Array:
        knots = self._known if lam >= self._known.lams[-1] else self._whole
        return knots.interpolate(np.array([lam]))[0]

    def lam_for_bound(self, bound: float) -> float:
        bound = as_number(bound, "bound")
        if not self._drop:
            raise ValueError(
                "Plain LARS solves no problem with a bound on ‖w‖₁. Look it up by lam."
            )
        return float(np.interp(bound, abs(self._whole.weights).sum(axis=1), self._whole.lams))

    def event_table(self) -> Table:
        """The `events`, with the columns' names."""
        names = weight_names(self.feature_names, self.weights.shape[1])
        rows = [(k + 1, e.lam, names[e.feature], e.action + "s") for k, e in enumerate(self.events)]
        return Table(["step", "λ", "feature", "event"], rows)


def lasso_path(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike | None = None,
    *,
    intercept: bool = True,
    standardize: bool = False,
    drop: bool = True,
) -> LassoPath:
    """`lasso` at every λ in `lams`, or by default at the knots, between which w(λ) is straight.

    ``drop=False`` gives plain LARS, which keeps a column even when its weight crosses 0.
    """
    grid = None if lams is None else as_lams(lams)
    return LassoPath(centre(Phi, t, intercept, standardize), grid, drop)


def lasso_violation(
    Phi: ArrayLike,
    t: ArrayLike,
    weights: ArrayLike,
    lam: float,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> float:
    """How far `weights` are from solving the lasso, in the units of λ. A solution gives 0.

    With c = Φᵀ(t - b - Φw) and the best b, this is the largest of |cⱼ - λ sign(wⱼ)| over the
    non-zero weights and of |cⱼ| - λ over the rest.
    """
    problem = centre(Phi, t, intercept, standardize)
    w = as_vector(weights, "weights")
    if len(w) != len(problem.scale):
        raise ValueError(f"There are {len(w)} weights, but Phi has {len(problem.scale)} columns.")
    w = w * problem.scale
    correlations = (problem.t - problem.Phi @ w) @ problem.Phi
    return float(violations(correlations, w, as_number(lam, "lam")).max())
