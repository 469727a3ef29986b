"""Cross-validation."""

import numpy as np
from matplotlib.colors import LogNorm
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike

from ...numerics.inputs import Array, Indices
from ...plots import style
from ...regression.cross_validation import PenaltyCV, ridge_cv
from ...regression.ridge import ridge_path
from ...regression.splits import k_fold
from ...results.edges import whole_curve
from ...results.tables import number_text
from ..engine.controls import positions, slider
from ..engine.explorer import Explorer
from ..parts import LamAxis, draw_sample, error_axis, line
from ..penalties import DEGREES, degree_slider, penalty_slider, sweeps
from ..samples import Sample, sample


def cv_by_degree(data: Sample, lams: Array) -> list[PenaltyCV]:
    """5-fold cross-validation of ridge at each degree, over a slider's values of λ."""
    with whole_curve():
        return [ridge_cv(data.designs(degree)[0], data.t, lams, folds=5) for degree in DEGREES]


def cv_folds(
    x: ArrayLike | None = None, t: ArrayLike | None = None, *, degree: int = 14
) -> Explorer:
    """Step through the folds: what each is fitted to, and what it misses."""
    data = sample(x, t, test=False)
    Phi, Phi_grid, _ = data.designs(degree)
    n, lam = len(data.t), penalty_slider(data, "ridge", value=0.1)
    lams, most = positions(lam), min(n, 21)

    def fit_folds(k: int) -> list[tuple[Indices, Array, Array, Array]]:
        found = []
        for train, test in k_fold(n, k):
            path = ridge_path(Phi[train], data.t[train], lams)
            y = path.predict(Phi[test])
            errors = np.mean((y.T - data.t[test]) ** 2, axis=1)
            found.append((test, path.predict(Phi_grid), y, errors))
        return found

    fitted = {k: fit_folds(k) for k in range(2, most + 1)}
    figure, (left, right) = style.panels(2, [1.3, 1])
    draw_sample(left, data)
    curve = line(left, style.FIT, "fit to the other folds")
    misses, held_out = (
        line(left, style.SECOND, ls="-", lw=1.4),
        line(left, style.HELD_OUT, "held out", ms=7),
    )
    bars = line(right, style.FAINT, lw=7, solid_capstyle="butt")
    current = line(right, style.SECOND, ls="-", lw=7, solid_capstyle="butt")
    pooled = line(right, style.FIT, "CV error, pooled over all folds")
    error_axis(right, data, "held-out error")
    right.set(xlabel="fold", xlim=(0, most + 1), xticks=range(1, most + 1, 2))
    style.legend(left)
    style.legend(right)

    def update(fold: int, k: int, lam: float) -> str:
        i, fold = lams.index(lam), min(fold, k)
        test, curves, y, _ = fitted[k][fold - 1]
        errors = np.array([each[3][i] for each in fitted[k]])
        score = errors @ [len(each[0]) for each in fitted[k]] / n
        shown = slice(None, None, -(-len(test) // 200))
        curve.set_data(data.grid, curves[:, i])
        held_out.set_data(data.x[test[shown]], data.t[test[shown]])
        misses.set_data(*style.stems(data.x[test[shown]], data.t[test[shown]], y[shown, i]))
        floor = right.get_ylim()[0]
        heights = np.maximum(errors, floor)
        bars.set_data(*style.stems(np.arange(1.0, k + 1), floor, heights))
        current.set_data([fold, fold], [floor, heights[fold - 1]])
        pooled.set_data([0, k + 1], [score, score])
        return (
            f"Fold {fold} of {k} has error {number_text(errors[fold - 1])}. "
            f"Pooled over all {k}, the CV error is {number_text(score)}."
        )

    fold, k = slider("fold", 1, most, 1), slider("K", 2, most, min(5, most))
    moving = [curve, misses, held_out, bars, current, pooled]
    return Explorer(figure, update, moving, fold=fold, k=k, lam=lam)


def cv_map(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Explorer:
    """The 5-fold CV error of every pair of λ and degree, and the fit where you stand."""
    data = sample(x, t)
    lam = penalty_slider(data, "ridge", value=1e-4)
    fits = sweeps(data, "ridge", lam)
    figure, (left, right) = style.panels(2, [1, 1.15])
    draw_sample(left, data)
    curve, axis = line(left, style.FIT, "fit to all the points"), LamAxis(right, positions(lam))
    scores = np.array([cv.mse for cv in cv_by_degree(data, axis.lams)])
    low = max(scores.min(), 1e-6 * data.t.var())
    levels = np.geomspace(low * 0.999, max(2 * data.t.var(), 2 * low), 10)
    filled = right.contourf(
        axis.x, DEGREES, np.clip(scores, low, levels[-1] * 2), levels,
        norm=LogNorm(), cmap="YlGnBu", extend="max",
    )  # fmt: skip
    key = figure.colorbar(filled, label="CV error", format="%.3g", ticks=levels[::3])
    key.ax.yaxis.set_minor_locator(NullLocator())
    best_degree, best = np.unravel_index(scores.argmin(), scores.shape)
    right.plot(axis.x[best], best_degree, label="lowest", clip_on=False, **style.CROSS)
    here = line(right, style.SPOT, "you", color=style.ORANGE, ms=10, clip_on=False)
    right.set(ylabel="degree", xlim=axis.x[[0, -1]])
    style.legend(left)
    style.legend(right)

    def update(lam: float, degree: int) -> str:
        i = int(axis.lams.searchsorted(lam))
        curve.set_data(data.grid, fits[degree].curve(i))
        here.set_data([axis.x[i]], [degree])
        return (
            f"CV error {number_text(scores[degree, i])}, "
            f"test error {number_text(fits[degree].test[i])}. The lowest CV error is "
            f"{number_text(scores.min())}, at degree {best_degree} and λ = {axis.lams[best]:g}."
        )

    return Explorer(figure, update, [curve, here], lam=lam, degree=degree_slider())
