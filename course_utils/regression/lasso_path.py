"""The lasso's exact path, followed from λ_max down, one event at a time.

w solves the lasso when the correlations c = Φᵀ(t - Φw) satisfy

    cⱼ = λ sign(wⱼ)   for the active weights (wⱼ ≠ 0),
    |cⱼ| <= λ         for the others.

While the active set and its signs stay the same, the first line is a linear system, so w and c
are straight lines in λ. The segment ends at a knot, where an inactive correlation reaches ±λ
and its column enters, or an active weight reaches 0 and its column leaves.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..numerics.centring import Problem
from ..numerics.inputs import Array, Indices
from ..numerics.progress import progress
from ..numerics.svd import Compressed, compress

ROUNDING = 1e-14  # a correlation below this share of ‖φⱼ‖‖t‖ counts as 0
TIE = 1e-12  # events this close, relative to λ, happen at the same knot


class Event(NamedTuple):
    """At the penalty `lam`, column `feature` (from 0) does `action`: "enter" or "leave"."""

    lam: float
    feature: int
    action: str


@dataclass(frozen=True, eq=False)
class Knots:
    """The corners of a path: λ falling, with a row of weights for each."""

    lams: Array
    weights: Array
    events: list[Event]

    def interpolate(self, lams: Array) -> Array:
        """Exact weights at each λ, because the path is straight between its knots."""
        last = len(self.lams) - 1
        below = np.minimum(np.searchsorted(-self.lams, -lams), last)
        above = np.maximum(below - 1, 0)
        length = self.lams[above] - self.lams[below]
        share = np.divide(lams - self.lams[below], length, out=0 * length, where=length > 0)
        # A λ within rounding of a knot is that knot, so that its zeros stay exact.
        share[abs(lams - self.lams[below]) <= ROUNDING * lams] = 0
        share[(abs(lams - self.lams[above]) <= ROUNDING * lams) & (length > 0)] = 1
        return share[:, None] * self.weights[above] + (1 - share[:, None]) * self.weights[below]


class ActiveSet:
    """The active columns, their signs, and the straight segment of the path that they define.

    Rotating Φ and t together changes no error and no correlation. We keep them rotated so that
    the k active columns form a triangle R in the top k rows. With z for the rotated t, the
    weights then solve R w = z[:k] - λ R⁻ᵀ signs, and z[k:] is what they cannot reach.

    Working with R, and never with RᵀR, keeps high polynomial degrees accurate. Each segment is
    solved afresh, so the weights' rounding errors do not pile up along the path.
    """

    def __init__(self, problem: Problem, small: Compressed) -> None:
        from scipy.linalg import blas, lapack

        self._add_product, self._rotate, self._solve = blas.dgemm, blas.drot, lapack.dtrtrs
        n, m = small.R.shape
        self.table = np.empty((n, m + 1))  # [Φ t], rotated
        self.table[:, :m], self.table[:, m] = small.R, small.z
        self.z = self.table[:, m]
        self.triangle = np.zeros((min(n, m),) * 2, order="F")
        self.columns = np.empty(0, dtype=np.intp)
        self.signs = np.zeros(m)  # 0 marks an inactive column
        norms = np.where(problem.norms > 0, problem.norms, 1.0)
        rounding = ROUNDING * np.linalg.norm(problem.t)
        self.least_correlation, self.least_weight = rounding * norms, rounding / norms

    def enter(self, j: int, sign: float) -> None:
        """Reflect the rows below the triangle, so that column j extends it."""
        k = len(self.columns)
        below = self.table[k:]
        mirror = below[:, j].copy()
        length = math.copysign(math.sqrt(mirror @ mirror), mirror[0])
        mirror[0] += length
        factor = -1 / (length * mirror.item(0))
        # below += factor · mirror (mirrorᵀ below), without a temporary table
        self._add_product(factor, mirror @ below, mirror, 1.0, below.T, trans_b=1, overwrite_c=1)
        below[1:, j] = 0
        self.triangle[: k + 1, k] = self.table[: k + 1, j]
        self._set(j, sign, np.concatenate([self.columns, [j]]))

    def leave(self, j: int) -> None:
        """Taking a column out leaves a step in the triangle. Rotate pairs of rows to mend it."""
        stays = self.columns != j
        columns, first = self.columns[stays], int(stays.argmin())
        for i, column in enumerate(columns[first:].tolist(), start=first):
            upper, lower = self.table[i], self.table[i + 1]
            a, b = upper.item(column), lower.item(column)
            length = math.hypot(a, b)
            self._rotate(upper, lower, a / length, b / length, overwrite_x=1, overwrite_y=1)
            lower[column] = 0
        k = len(columns)
        self.triangle[:k, first:k] = self.table[:k, columns[first:]]
        self._set(j, 0, columns)

    def _set(self, j: int, sign: float, columns: Indices) -> None:
        self.signs[j], self.columns = sign, columns
        self.R = self.triangle[:, : len(columns)]  # LAPACK looks only at the square part
        self.pull = self._solve(self.R, self.signs[columns], trans=1)[0]

    def weights(self, lam: float) -> Array:
        """All M weights at a λ on this segment."""
        w = np.zeros(len(self.signs))
        w[self.columns] = self._solve(self.R, self.z[: len(self.columns)] - lam * self.pull)[0]
        return w

    def next_event(self, lam: float, drop: bool) -> tuple[float, int, float]:
        """Where this segment ends, for which column, and the sign it would enter with.

        Each column has one condition that can fail, of the form λ · rate >= deficit.
        """
        k, A = len(self.columns), self.columns
        # An inactive column's correlation is a + λb, and must stay within ±λ.
        a, b = (self.z[k:] @ self.table[k:])[:-1], (self.pull @ self.table[:k])[:-1]
        side, deficit = np.sign(a), abs(a)
        rate = 1 - side * b
        real = deficit > self.least_correlation
        if drop:  # An active weight is w(0) - λd, and must keep its sign.
            against = -self.signs[A]
            deficit[A] = shortfall = against * self._solve(self.R, self.z[:k])[0]
            rate[A] = against * self._solve(self.R, self.pull)[0]
            real[A] = shortfall > self.least_weight[A]

        when = np.zeros(len(a))
        np.divide(deficit, np.maximum(rate, deficit / lam), out=when, where=real)
        # Among tied events take the lowest column, a rule that cannot go round in circles.
        j = int((when >= when.item(when.argmax()) * (1 - TIE)).argmax())
        return when.item(j), j, side.item(j)


def follow_path(problem: Problem, stop: float = 0.0, drop: bool = True) -> Knots:
    """The knots from λ_max down to `stop`. Without the `drop` step this is plain LARS."""
    small = compress(problem)
    active = ActiveSet(problem, small)
    correlations = small.z @ small.R
    correlations[abs(correlations) <= active.least_correlation] = 0
    lam = float(abs(correlations).max(initial=0))
    lams = [lam]
    weights: list[Array] = [np.zeros(len(correlations))]
    if lam <= stop:
        return Knots(np.array(lams), np.array(weights), [])

    j = int((abs(correlations) >= lam * (1 - TIE)).argmax())
    sign = np.sign(correlations[j])
    events, ties, size = [], 0, len(correlations) + 10
    for _ in progress(iter(range(1000 * size)), "Lasso knots"):
        if active.signs[j]:
            active.leave(j)
            events.append(Event(lam, j, "leave"))
            # Solve this knot again without column j, so that its weight is exactly 0.
            weights[-1] = np.where(weights[-1] == 0, 0.0, active.weights(lam))
        else:
            active.enter(j, sign)
            events.append(Event(lam, j, "enter"))

        end, j, sign = active.next_event(lam, drop)
        if end < lam * (1 - TIE) or end <= stop:
            lam, ties = max(end, stop), 0
            lams.append(lam)
            weights.append(active.weights(lam))
        else:
            ties += 1  # one more event at the same knot
        if lam == stop or ties > 5 * size:
            break

    knots = Knots(np.array(lams), np.array(weights), events)
    knots.weights[abs(knots.weights) <= active.least_weight] = 0
    return _verified(knots, stop, small, problem) if drop else knots


def violations(correlations: Array, w: Array, lam: float | Array) -> Array:
    """How far each correlation is from the optimality condition at the top of this file."""
    inactive = np.maximum(abs(correlations) - lam, 0)
    return np.where(w == 0, inactive, abs(correlations - lam * np.sign(w)))


def _verified(knots: Knots, stop: float, small: Compressed, problem: Problem) -> Knots:
    """Check every knot against the conditions, allowing for rounding and nothing more.

    On nearly dependent columns, λ can sink below the rounding error of the correlations, and
    the events after that are noise. The last sound weights then solve every smaller λ as well
    as arithmetic can tell, so the path ends with them. If they do not, there is no answer.
    """

    def sound(lams: Array, W: Array) -> Any:
        misses = violations((small.z - W @ small.R.T) @ small.R, W, lams[:, None])
        terms = np.linalg.norm(problem.t) + abs(W) @ problem.norms
        return (misses <= 1e-11 * np.outer(terms, problem.norms)).all(axis=1)

    count = int(np.append(sound(knots.lams, knots.weights), False).argmin())
    lams, W = knots.lams[:count], knots.weights[:count]
    if lams[-1] == stop:
        return knots
    if not sound(np.array([stop]), W[-1:])[0]:
        raise ArithmeticError(
            f"Rounding errors hide the path below λ = {lams[-1]:.3g}, because some columns are "
            "too nearly dependent. Ask for a larger λ, lower the degree, or rescale the inputs."
        )
    events = [event for event in knots.events if event.lam > lams[-1]]
    return Knots(np.append(lams, stop), np.vstack([W, W[-1]]), events)
