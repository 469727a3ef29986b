"""Least squares."""

import numpy as np
from numpy.typing import ArrayLike

from ...datasets.bundled import load
from ...numerics.inputs import Array, as_vector
from ...plots import style
from ...regression.bases import lagged
from ...regression.least_squares import least_squares
from ..engine.controls import slider
from ..engine.explorer import Explorer
from ..parts import cursor, draw_sample, ellipse, line, region
from ..samples import Sample, sample


def line_sample(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Sample:
    """The user's points, or eight noisy points near the line t = 1 + 0.8 x."""
    if x is None and t is None:
        x = np.arange(8.0)
        t = 1 + 0.8 * x + np.random.default_rng(5).normal(0, 1, 8)
    return sample(x, t, test=False)


def line_by_hand(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Explorer:
    """Set a line's intercept and slope yourself, and watch the squares and the error bowl."""
    data = line_sample(x, t)
    Phi = np.column_stack([np.ones_like(data.x), data.x])
    best = least_squares(Phi, data.t, intercept=False).weights
    lowest = np.sum((data.t - Phi @ best) ** 2)
    slope_reach = data.t.std() / data.x.std()
    reach = np.array([np.sqrt(np.mean(data.x**2)), 1]) * slope_reach

    figure, (left, right) = style.panels(2, [1.3, 1])
    draw_sample(left, data)
    left.set_xlim(style.padded(data.x, 0.15))
    fit = line(left, style.FIT, "your line")
    squares = region(
        left, "squared residuals", facecolor=style.ORANGE, alpha=0.3, edgecolor=style.ORANGE, lw=1
    )
    for radius in np.arange(1, 9) * 0.35 * data.t.std() * len(Phi) ** 0.5:
        right.plot(*ellipse(best, Phi.T @ Phi, radius).T, **style.FAINT)
    right.plot(*best, label="lowest E", **style.CROSS)
    here = line(right, style.SPOT, "your line")
    low, high = best - reach, best + reach
    right.set(xlabel="intercept $w_0$", ylabel="slope $w_1$")
    right.set(xlim=style.padded(np.array([low[0], high[0]])))
    right.set(ylim=style.padded(np.array([low[1], high[1]])))
    style.legend(left)
    style.legend(right)
    shown = slice(None, None, -(-len(Phi) // 100))

    def update(w0: float, w1: float) -> str:
        y = w0 + w1 * data.x
        fit.set_data(data.grid[[0, -1]], w0 + w1 * data.grid[[0, -1]])
        here.set_data([w0], [w1])
        # Give each square the same width as height on the screen, whatever the axes' units.
        to_x = (
            np.ptp(left.get_xlim()) / np.ptp(left.get_ylim()) * left.bbox.height / left.bbox.width
        )
        xs, ys, ts = data.x[shown], y[shown], data.t[shown]
        far = xs - abs(ts - ys) * to_x * np.sign((ts - ys) * (w1 or 1))
        outlines = style.strokes(np.c_[xs, far, far, xs, xs], np.c_[ys, ys, ts, ts, ys])
        squares.set_xy(np.column_stack(outlines))
        return f"E = {np.sum((data.t - y) ** 2):.4g}. The lowest possible is {lowest:.4g}."

    squares.set_closed(False)
    w0 = slider("intercept", low[0], high[0], best[0] + 0.7 * reach[0])
    w1 = slider("slope", low[1], high[1], best[1] - 0.7 * reach[1])
    return Explorer(figure, update, [fit, squares, here], w0=w0, w1=w1)


def series_lags(series: ArrayLike | None = None) -> Explorer:
    """Predict each value from the d before it. The last quarter is kept for testing."""
    values = load("sunspots").t if series is None else as_vector(series, "series").copy()
    if len(values) < 20 or not np.ptp(values):
        raise ValueError("This needs a series of at least 20 values that vary.")
    top, held_out = min(40, len(values) // 4), len(values) // 4
    Phi, t = lagged(values, top)  # every d is fitted and scored on the same targets
    train, test = slice(None, -held_out), slice(-held_out, None)
    lags = np.arange(1, top + 1)
    fits = [least_squares(Phi[train, :d], t[train]) for d in lags]

    def errors(rows: slice) -> Array:
        return np.array([fit.mse(Phi[rows, :d], t[rows]) for d, fit in zip(lags, fits)])

    train_error, test_error = errors(train), errors(test)
    shown = slice(-min(held_out, 300), None)
    times = (np.arange(len(values)) + (1700 if series is None else 0))[shown]

    figure, (left, middle, right) = style.panels(3, [1.8, 1, 1])
    left.plot(times, t[shown], label="actual", **style.vary(style.DATA, ms=3))
    forecast = line(left, style.FIT, "predicted one step ahead", lw=1.6)
    left.set(xlabel="year" if series is None else "time", ylim=style.padded(values))
    left.set(ylabel="sunspot number" if series is None else "value")
    bars = line(middle, style.FIT, lw=2.5, solid_capstyle="butt")
    middle.axhline(0, **style.FAINT)
    every_weight = np.concatenate([[0], *(fit.weights for fit in fits)])
    middle.set(xlabel="lag", ylabel="weight", xlim=(0, top + 1), ylim=style.padded(every_weight))
    right.plot(lags, train_error, label="training", **style.FIT)
    right.plot(lags, test_error, label="test", **style.SECOND)
    right.set(xlabel="number of lags d", ylabel="mean squared error", ylim=(0, None))
    rule = cursor(right)
    style.legend(left)
    style.legend(right)

    def update(lags: int) -> str:
        fit = fits[lags - 1]
        forecast.set_data(times, fit.predict(Phi[shown, :lags]))
        bars.set_data(*style.stems(np.arange(1.0, lags + 1), 0, fit.weights))
        rule.set_xdata([lags])
        return f"Training error {train_error[lags - 1]:.4g}, test error {test_error[lags - 1]:.4g}."

    return Explorer(figure, update, [forecast, bars, rule], lags=slider("lags d", 1, top, 1))
