"""The evidence."""

import numpy as np
from numpy.typing import ArrayLike

from ...datasets.bundled import Dataset, load
from ...numerics.centring import standardized
from ...plots import style
from ...regression import lasso_evidence as propagation
from ...regression.evidence import ridge_evidence
from ...regression.lasso_path import lasso_path
from ...results.edges import whole_curve
from ..engine.controls import lam_slider, positions
from ..engine.explorer import Explorer
from ..parts import ErrorPanel, LamAxis, draw_sample, error_axis, line
from ..penalties import DEGREES, degree_slider, penalty_slider, sweeps
from ..samples import sample
from .cross_validation import cv_by_degree


def evidence(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Explorer:
    """Three judges on one λ axis: test error, 5-fold cross-validation and the log evidence."""
    data = sample(x, t)
    lam = penalty_slider(data, "ridge", value=1e-4, zero=False)
    lams = np.array(positions(lam))
    fits, scores = sweeps(data, "ridge", lam), [cv.mse for cv in cv_by_degree(data, lams)]
    with whole_curve():
        logs = [ridge_evidence(data.designs(d)[0], data.t, lams).log_evidence for d in DEGREES]

    figure, _ = style.panels(2, height=4.4)
    figure.clear()
    grid = figure.subplot_mosaic([["fit", "errors"], ["fit", "cv"], ["fit", "evidence"]])
    for ax in grid.values():
        ax.spines[["top", "right"]].set_visible(False)
    draw_sample(grid["fit"], data)
    curve, errors = line(grid["fit"], style.FIT, "fit"), ErrorPanel(grid["errors"], data)
    axes = [LamAxis(grid[name], positions(lam)) for name in ("errors", "cv", "evidence")]
    cv_line, log_line = line(grid["cv"], style.THIRD), line(grid["evidence"], style.FOURTH)
    stars = [line(grid[name], style.CROSS) for name in ("errors", "cv", "evidence")]
    stars[0].set_label("best")
    error_axis(grid["cv"], data, "CV error")
    grid["errors"].set(ylabel="error", xlabel="", xticklabels=[])
    grid["cv"].set(xlabel="", xticklabels=[])
    top, null = np.max(logs), logs[0][0]
    depth = max(top - null, 10) * 1.6
    grid["evidence"].set(ylabel="log evidence", ylim=(top - depth, top + depth / 8))
    style.legend(grid["fit"])
    style.legend(grid["errors"], 4)

    def update(lam: float, degree: int) -> str:
        sweep, places = fits[degree], axes[0].x
        i = [axis.show(lam) for axis in axes][0]
        curve.set_data(data.grid, sweep.curve(i))
        errors.show(places, sweep.train, sweep.test)
        cv_line.set_data(places, scores[degree])
        log_line.set_data(places, logs[degree])
        bests = [sweep.test.argmin(), scores[degree].argmin(), logs[degree].argmax()]
        for star, best, values in zip(stars, bests, [sweep.test, scores[degree], logs[degree]]):
            star.set_data([places[best]], [values[best]])
        return (
            f"Test error {sweep.test[i]:.3g}, CV error {scores[degree][i]:.3g}, log evidence "
            f"{logs[degree][i]:.1f}. Their best λ: "
            + ", ".join(f"{lams[b]:g}" for b in bests)
            + "."
        )

    moving = [curve, *errors.moving, cv_line, log_line, *stars, *(axis.cursor for axis in axes)]
    return Explorer(figure, update, moving, lam=lam, degree=degree_slider(lowest=1))


def lasso_evidence(data: Dataset | None = None) -> Explorer:
    """The lasso's evidence against λ, with its mode beside the posterior's mean and spread."""
    data = load("diabetes") if data is None else data
    Phi, names = standardized(data.X), data.feature_names
    best = propagation.lasso_evidence(Phi, data.t).best_lam
    lam = lam_slider(best / 25, best * 30, best, zero=False)
    with whole_curve():
        result = propagation.lasso_evidence(Phi, data.t, positions(lam))
    modes = lasso_path(Phi, data.t, result.lams).weights
    shown = np.sort(np.argsort(-np.nanmax(abs(result.mean), axis=0))[:15])
    places = np.arange(float(len(shown)))

    figure, (left, right) = style.panels(2, [1, 1.4], height=3.6)
    axis = LamAxis(left, positions(lam))
    left.plot(axis.x, result.log_evidence, **style.FIT)
    left.plot(axis.place(result.best_lam), result.best_log_evidence, label="highest", **style.CROSS)
    left.set(ylabel="log evidence")
    bars = line(right, style.FIT, "±2 sd", lw=1.6)
    means = line(right, style.SPOT, "posterior mean", ms=7)
    mode = line(right, style.HELD_OUT, "mode (the lasso)", ms=5.5, mew=1.5)
    right.axhline(0, **style.FAINT)
    right.set_xticks(places, [style.literal(names[j], 10) for j in shown], rotation=60)
    reach = np.nanmax(abs(result.mean[:, shown]) + result.sd[:, shown]) * 1.15
    right.set(ylabel="standardised weight", xlim=(-0.7, len(shown) - 0.3), ylim=(-reach, reach))
    style.legend(left)
    style.legend(right)

    def update(lam: float) -> str:
        i = axis.show(lam)
        mean, sd = result.mean[i, shown], result.sd[i, shown]
        bars.set_data(*style.stems(places - 0.15, mean - 2 * sd, mean + 2 * sd))
        means.set_data(places - 0.15, mean)
        mode.set_data(places + 0.2, modes[i, shown])
        return (
            f"Log evidence {result.log_evidence[i]:.1f}. Exact zeros: {np.sum(modes[i] == 0)} in "
            f"the mode, {np.sum(result.mean[i] == 0)} in the mean."
        )

    return Explorer(figure, update, [axis.cursor, bars, means, mode], lam=lam)
