"""Cross-validation: score each candidate on rows that it was not fitted to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.centring import Problem, centre, centre_rows, column_norms
from ..numerics.inputs import Array, Indices, Mask, as_data, as_lams
from ..numerics.progress import progress
from ..numerics.svd import Spectrum, decompose
from ..results.tables import Result, Table
from .grids import edge_message, edge_of, require_variation, warn_of_edge
from .lasso_path import follow_path
from .ridge import ridge_grid
from .splits import Folds, Split, as_splits
from .subsets import best_subset


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """Scores for some `candidates`. `fold_mse` has a row per fold and a column per candidate."""

    candidates: Any
    fold_mse: Array
    fold_sizes: Array

    @property
    def mse(self) -> Array:
        """The error pooled over all held-out points."""
        return self.fold_sizes @ self.fold_mse / self.fold_sizes.sum()

    @property
    def se(self) -> Array:
        """The standard deviation of the K folds' errors, over √K. NaN for a single split."""
        k = len(self.fold_mse)
        if k == 1:
            return np.full(len(self.candidates), np.nan)
        return np.array([errors.std(ddof=1) for errors in self.fold_mse.T]) / k**0.5

    @property
    def best(self) -> Any:
        """The candidate with the lowest error."""
        return self.candidates[self.mse.argmin()]

    def _near_best(self) -> list[Any]:
        mse = self.mse
        limit = mse.min() + np.nan_to_num(self.se[mse.argmin()])
        return [candidate for candidate, error in zip(self.candidates, mse) if error <= limit]

    @property
    def one_se(self) -> Any:
        """The first candidate within one standard error of the best: list the simplest first."""
        return self._near_best()[0]

    def table(self) -> Table:
        rows = zip(self.candidates, self.mse, self.se)
        return Table(["candidate", "CV error", "standard error"], rows, f"Best: {self.best}.")


class PenaltyCV(CrossValidation):
    """Cross-validation whose candidates are values of λ."""

    @property
    def lams(self) -> Array:
        return self.candidates

    @property
    def best_lam(self) -> float:
        """The λ with the lowest error, and the largest such λ if several tie."""
        mse = self.mse
        return float(self.lams[mse == mse.min()].max())

    @property
    def one_se_lam(self) -> float:
        """The largest λ whose error is within one standard error of the lowest."""
        return float(max(self._near_best()))

    best, one_se = best_lam, one_se_lam

    @property
    def edge(self) -> str | None:
        """Whether the best λ is the grid's "smallest" or "largest"; otherwise None."""
        return edge_of(self.lams, self.best_lam)

    def table(self) -> Table:
        mse, se = self.mse, self.se
        rules = {"lowest error": self.best_lam, "one standard error": self.one_se_lam}
        at = {rule: int((self.lams == lam).argmax()) for rule, lam in rules.items()}
        rows = [(rule, self.lams[i], mse[i], se[i]) for rule, i in at.items()]
        return Table(["rule", "λ", "CV error", "standard error"], rows, edge_message(self.edge))


def _score(splits: Sequence[Split], losses: Callable[..., Array]) -> tuple[Array, Array]:
    """The one loop over folds. `losses(train, test)` gives each candidate's mean loss."""
    scores = [(losses(train, test), len(test)) for train, test in progress(splits, "Folds")]
    errors, sizes = zip(*scores)
    return np.array(errors, dtype=float), np.array(sizes, dtype=float)


def cross_validate(
    fit: Callable[[Array, Array, Any], Any],
    X: ArrayLike,
    t: ArrayLike,
    candidates: Iterable[Any],
    folds: Folds = 10,
    seed: int = 0,
    *,
    loss: Callable[[Array, Array], Array] = lambda t, y: (t - y) ** 2,
) -> CrossValidation:
    """CV(c) = (1/N) Σₙ loss(tₙ, the prediction for xₙ of candidate c, fitted without n's fold).

    Parameters
    ----------
    fit
        ``fit(X_train, t_train, candidate)`` returns a `Fit`, or a function from X to predictions.
        Whatever it learns (a basis, a scaling, a selection) is learnt inside the fold.
    candidates
        Degrees, names, tuples of settings: anything that `fit` understands.
    folds, seed
        A number K (shuffled by `seed`), "loo", a label per row, or (train, test) pairs.
    loss
        Of targets and predictions, point by point. Squared error by default.
    """
    inputs, targets = as_data(X, t)
    inputs = inputs[:, 0] if np.ndim(X) == 1 else inputs
    choices = list(candidates)
    if not choices:
        raise ValueError("candidates is empty: give at least one.")

    def mean_loss(train: Indices, test: Indices, candidate: Any) -> float:
        model = fit(inputs[train], targets[train], candidate)
        predictions = np.ravel(getattr(model, "predict", model)(inputs[test]))
        if len(predictions) != len(test) or not np.isfinite(predictions).all():
            raise ValueError(f"The fit for {candidate!r} must predict one finite number per row.")
        return float(np.mean(loss(targets[test], predictions)))

    scores = _score(
        as_splits(folds, len(targets), seed),
        lambda train, test: np.array([mean_loss(train, test, c) for c in choices]),
    )
    return CrossValidation(choices, *scores)


def _path_errors(
    solve: Callable[[Problem], Array], Phi: Array, t: Array, intercept: bool, standardize: bool
) -> Callable[..., Array]:
    """Score a whole path on a fold. Centring and scaling see the training rows alone."""

    def errors(train: Indices, test: Indices) -> Array:
        problem = centre_rows(Phi, t, train, intercept, standardize)
        weights = solve(problem) / problem.scale
        misses = (Phi[test] - problem.Phi_mean) @ weights.T
        misses -= (t[test] - problem.t_mean)[:, None]
        return column_norms(misses) ** 2 / len(misses)

    return errors


def ridge_cv(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike | None = None,
    folds: Folds = 10,
    seed: int = 0,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> PenaltyCV:
    """Cross-validate `ridge`, with the same λ in every fold. See `cross_validate` for `folds`.

    Leave-one-out needs no refitting: its misses are (tₙ - yₙ) / (1 - hₙ). With `standardize`
    that does not hold, since each fold has its own scaling, so all N fits are made.
    """
    design, targets = as_data(Phi, t)
    splits = as_splits(folds, len(targets), seed)
    shortcut = isinstance(folds, str) and not standardize
    problem = centre(design, targets, intercept, standardize)
    require_variation(problem)
    if lams is None or shortcut:
        spectrum = decompose(problem)
    grid = ridge_grid(spectrum) if lams is None else as_lams(lams)

    refit = _path_errors(
        lambda fold: decompose(fold).weights(grid), design, targets, intercept, standardize
    )
    if shortcut:
        errors, doubtful = _leave_one_out(spectrum, grid)
        for row in progress(np.flatnonzero(doubtful).tolist(), "Rows of leverage 1"):
            errors[row] = refit(*splits[row])
        result = PenaltyCV(grid, errors, np.ones(len(targets)))
    else:
        result = PenaltyCV(grid, *_score(splits, refit))
    if lams is not None:
        warn_of_edge(result.edge)
    return result


def _leave_one_out(spectrum: Spectrum, lams: Array) -> tuple[Array, Mask]:
    """Squared leave-one-out misses, N × len(lams), and the rows where rounding spoils them.

    Both t - y and 1 - h are summed from their parts: one outside the column space, and one
    that the penalty gives up in each direction. Subtracting h from 1 would fail at small λ.
    """
    problem, U, z = spectrum.problem, spectrum.U, spectrum.z
    n, squares = len(U), spectrum.s[:, None] ** 2
    residual: Array
    slack: Array
    doubtful = np.zeros(n, dtype=bool)
    if len(z) == problem.dimension:  # nothing is outside, and λ cancels from the ratio
        given_up, residual, slack = 1 / (squares + lams), np.zeros(n), np.zeros(n)
    else:
        given_up, residual = lams / (squares + lams), problem.t - U @ z
        slack = 1 - problem.intercept / n - column_norms(U.T) ** 2

    errors = np.empty((n, len(lams)))
    for start in range(0, n, 2048):  # in blocks, to keep the temporary arrays small
        rows = slice(start, start + 2048)
        one_minus_h = slack[rows, None] + U[rows] ** 2 @ given_up
        if len(z) < problem.dimension:
            doubtful[rows] = one_minus_h[:, lams.argmin()] < 1e-5
            one_minus_h[doubtful[rows]] = 1
        errors[rows] = (
            (residual[rows, None] + U[rows] @ (z[:, None] * given_up)) / one_minus_h
        ) ** 2
    return errors, doubtful


def lasso_grid(problem: Problem) -> Array:
    """At least 100 values of λ, from λ_max to below the path's last knot."""
    knots = follow_path(problem).lams
    if knots[0] == 0:
        return np.geomspace(1, 1e-3, 100)
    decades = np.clip(np.log10(knots[0] / knots[-2]) + 1, 3, 15)
    return knots[0] * np.logspace(0, -decades, max(100, int(12 * decades)))


def lasso_cv(
    Phi: ArrayLike,
    t: ArrayLike,
    lams: ArrayLike | None = None,
    folds: Folds = 10,
    seed: int = 0,
    *,
    intercept: bool = True,
    standardize: bool = False,
) -> PenaltyCV:
    """Cross-validate `lasso`, with the same λ in every fold. See `cross_validate` for `folds`."""
    design, targets = as_data(Phi, t)
    splits = as_splits(folds, len(targets), seed)
    problem = centre(design, targets, intercept, standardize)
    require_variation(problem)
    grid = lasso_grid(problem) if lams is None else as_lams(lams)

    def solve(fold: Problem) -> Array:
        return follow_path(fold, stop=grid.min()).interpolate(grid)

    errors = _path_errors(solve, design, targets, intercept, standardize)
    result = PenaltyCV(grid, *_score(splits, errors))
    if lams is not None:
        warn_of_edge(result.edge)
    return result


def subset_cv(
    Phi: ArrayLike, t: ArrayLike, folds: Folds = 10, seed: int = 0, *, intercept: bool = True
) -> CrossValidation:
    """Cross-validate the size of `best_subset`, repeating the search inside each fold."""
    design, targets = as_data(Phi, t)

    def errors(train: Indices, test: Indices) -> Array:
        fits = best_subset(design[train], targets[train], intercept=intercept)
        return np.array([fit.mse(design[test], targets[test]) for fit in fits])

    scores = _score(as_splits(folds, len(targets), seed), errors)
    return CrossValidation(list(range(design.shape[1] + 1)), *scores)
