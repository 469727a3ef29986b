"""Panels that several explorers share. Each keeps its changing artists in `moving`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from ..numerics.inputs import Array
from ..plots import style
from .samples import TOP_DEGREE, Sample

_ANGLES = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def line(ax: Axes, look: style.Style, label: str | None = None, **changes: Any) -> Line2D:
    """An empty line, for `update` to fill."""
    return ax.plot([], [], label=label, **look | changes)[0]


def region(ax: Axes, label: str | None = None, **changes: Any) -> Polygon:
    """An empty shaded region, for `update` to fill."""
    patch = Polygon(np.zeros((1, 2)), label=label, **style.SHADE | changes)
    ax.add_artist(patch)
    return patch


def cursor(ax: Axes, label: str | None = None, **changes: Any) -> Line2D:
    """A vertical rule. Move it with ``set_xdata([x])``."""
    across = ax.get_xaxis_transform()
    rule = Line2D([np.nan], [0, 1], transform=across, label=label, **style.CURSOR | changes)
    ax.add_artist(rule)
    return rule


def pointer(ax: Axes, label: str, marker: str, colour: str, height: float) -> Line2D:
    """A marker at a fixed height on the panel. Move it with ``set_xdata([x])``."""
    mark = cursor(ax, label, marker=marker, ms=8, ls="", color=colour, clip_on=False)
    mark.set_ydata([height])
    return mark


def ellipse(centre: Array, precision: Array, radius: float) -> Array:
    """The points w, a row each, with (w - centre)ᵀ precision (w - centre) = radius²."""
    values, vectors = np.linalg.eigh(precision)
    return centre + radius * (CIRCLE / np.sqrt(values)) @ vectors.T


def between(x: Array, low: Array, high: Array, ax: Axes) -> Array:
    """The outline of a band, cut off a little outside the panel so that it stays drawable."""
    outline = np.clip(np.append(low, high[::-1]), *style.padded(np.array(ax.get_ylim()), 3))
    return np.column_stack([np.append(x, x[::-1]), outline])


def draw_sample(ax: Axes, data: Sample, points: bool = True) -> None:
    """The points, and the truth or the held-out points, on axes that leave room for a wild fit."""
    if data.truth:
        ax.plot(data.grid, data.truth(data.grid), label="truth", **style.TRUTH)
    elif len(data.x_test):
        shown = style.thinned(len(data.x_test))
        ax.plot(data.x_test[shown], data.t_test[shown], label="test", **style.HELD_OUT)
    if points:
        shown = style.thinned(len(data.x))
        ax.plot(
            data.x[shown],
            data.t[shown],
            **style.vary(style.DATA, ms=4.5 if len(data.x) < 60 else 3),
        )
    ax.set(xlabel="x", ylabel="t", xlim=style.padded(data.grid, 0.03))
    ax.set_ylim(style.padded(np.append(data.t, data.t_test), 0.35))


class LamAxis:
    """A logarithmic λ axis for a slider's values. λ = 0 stands apart, at the left end."""

    def __init__(self, ax: Axes, lams: Sequence[float]) -> None:
        self.lams = np.array(lams)
        low, high = np.log10(self.lams[self.lams > 0][[0, -1]])
        self._zero = low - (high - low) / 12
        powers = np.arange(round(high), low + 0.01 * (high - low), -np.ceil((high - low) / 4))
        labels = [f"$10^{{{power:.0f}}}$" if power else "1" for power in powers]
        has_zero = lams[0] == 0
        ax.set_xticks([*powers, *[self._zero] * has_zero], [*labels, *["0"] * has_zero])
        self.x = self.place(self.lams)
        ax.set(xlabel="λ", xlim=style.padded(self.x, 0.03))
        self.cursor = cursor(ax)

    def place(self, lam: Any) -> Array:
        """Where on the axis a λ goes. One beyond the slider's range goes to the nearer end."""
        positive = self.lams[self.lams > 0]
        return np.where(lam == 0, self._zero, np.log10(np.clip(lam, positive[0], positive[-1])))

    def show(self, lam: float) -> int:
        """Move the cursor, and return which of the slider's values λ is."""
        self.cursor.set_xdata([self.place(lam)])
        return int(self.lams.searchsorted(lam))


class ErrorPanel:
    """Training and test error on a logarithmic axis."""

    def __init__(self, ax: Axes, data: Sample, noise_floor: bool = True) -> None:
        self.train = line(ax, style.FIT, "training")
        self.test = line(ax, style.SECOND, "test")
        if noise_floor and data.noise_variance:
            ax.axhline(data.noise_variance, label="noise", **style.TRUTH)
        error_axis(ax, data, "mean squared error")
        self.moving: list[Artist] = [self.train, self.test]

    def show(self, x: Array, train: Array, test: Array) -> None:
        self.train.set_data(x, np.maximum(train, 1e-300))
        self.test.set_data(x, np.maximum(test, 1e-300))


def error_axis(ax: Axes, data: Sample, label: str) -> None:
    """A logarithmic y axis, from well below the noise to well above a constant's error."""
    style.log_axis(ax, "y")
    order = np.argsort(data.x)
    rough_noise = np.mean(np.diff(data.t[order]) ** 2) / 2
    ax.set(ylabel=label, ylim=(min(rough_noise, data.t.var()) / 12, data.t.var() * 8))


class WeightPanel:
    """A polynomial's weights as bars, on an axis that is linear near 0 and logarithmic beyond."""

    def __init__(self, ax: Axes, data: Sample, mark_zeros: bool = True) -> None:
        power = round(np.log10(data.t.std()))
        self.unit = 10.0**power / 10
        ticks = np.array([-6, -3, 0, 3, 6])
        sizes = [f"${'-' * int(k < 0)}10^{{{abs(k) + power - 1}}}$" if k else "0" for k in ticks]
        ax.set_yticks(self._squash(np.sign(ticks) * 10.0 ** abs(ticks) * self.unit), sizes)
        ax.set(xlabel="power of x", ylabel="weight (signed log scale)")
        ax.set(xlim=(0, TOP_DEGREE + 1), ylim=(-19, 19), xticks=[1, 5, 10, 15, 20, 25])
        ax.axhline(0, **style.FAINT)
        self.bars = line(ax, style.FIT, "weight", lw=3.5, solid_capstyle="butt")
        label = "exactly 0" if mark_zeros else None
        self.zeros = line(ax, style.HELD_OUT, label, marker="o", ms=4)
        self.moving: list[Artist] = [self.bars, self.zeros]
        style.legend(ax)

    def _squash(self, weights: Array) -> Array:
        return np.arcsinh(weights / self.unit)

    def show(self, weights: Array) -> None:
        powers = np.arange(1.0, len(weights) + 1)
        self.bars.set_data(*style.stems(powers, 0, self._squash(weights)))
        self.zeros.set_data(powers[weights == 0], weights[weights == 0])


def weight_plane(ax: Axes, reach: float) -> None:
    """Square axes for two weights, through the origin."""
    ax.axhline(0, **style.FAINT)
    ax.axvline(0, **style.FAINT)
    ax.set(xlabel="$w_1$", ylabel="$w_2$", xlim=(-reach, reach), ylim=(-reach, reach), aspect=1)


def two_features(correlation: float, w_ls: Array) -> tuple[Array, Array]:
    """A 2 × 2 problem with unit columns, and this correlation and least-squares solution."""
    Phi = np.array([[1, correlation], [0, np.sqrt(1 - correlation**2)]])
    return Phi, Phi @ w_ls


def contour_through(Phi: Array, w_ls: Array, w: Array) -> Array:
    """The ellipse of equal squared error that passes through w."""
    return ellipse(w_ls, Phi.T @ Phi, float(np.linalg.norm(Phi @ (w - w_ls))))


def pair(w: Array) -> str:
    """Two weights as text. An exact zero is written as a bare 0."""
    return "(" + ", ".join(f"{value:.2f}" if value else "0" for value in w) + ")"
