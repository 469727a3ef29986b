"""Basis functions."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import colormaps
from numpy.typing import ArrayLike

from ...datasets.bundled import load
from ...plots import style
from ...regression.bases import Basis, GaussianBasis, HaarBasis, PolynomialBasis, SplineBasis
from ...regression.least_squares import least_squares
from ..engine.controls import slider, steps, switch
from ..engine.explorer import Explorer
from ..parts import draw_sample, line
from ..penalties import degree_slider
from ..samples import Sample, sample


def _basis_explorer(data: Sample, build: Callable[..., Basis], **controls: Any) -> Explorer:
    """The fit, the basis functions and the design, for the basis that the controls `build`."""
    figure, (left, middle, right) = style.panels(3, [1.5, 1.15, 0.8])
    draw_sample(left, data)
    curve = line(left, style.FIT, "fit")
    functions = line(middle, style.FAINT, "each φⱼ", color=style.BLUE, alpha=0.7)
    one = line(middle, style.SECOND, "the middle one")
    middle.set(xlabel="x", ylabel="φⱼ(x), scaled to peak at 1", ylim=(-1.1, 1.1))
    middle.set(xlim=left.get_xlim())
    image = right.imshow([[0.0]], extent=(0, 1, 0, 1), aspect="auto", interpolation="none")
    right.set(xlabel="columns j", ylabel="rows, in order of x", xticks=[], yticks=[])
    style.legend(left)
    style.legend(middle)
    style.legend(right, title="Φ: white 0, blue +, red −")
    rows = np.argsort(data.x)[:: -(-len(data.x) // 150)]
    colours = colormaps["RdBu"]

    def update(**values: Any) -> str:
        basis = build(**values)
        Phi, Phi_grid = basis(data.x), basis(data.grid)
        Phi = Phi * (abs(Phi).max(axis=0) > 1e-3)  # a bump with no data under it gets no weight
        fit = least_squares(Phi, data.t)
        curve.set_data(data.grid, fit.predict(Phi_grid))
        peaks = abs(Phi_grid).max(axis=0, initial=1e-12)
        shapes = (Phi_grid / peaks).T
        functions.set_data(*style.strokes(data.grid[::2], shapes[:, ::2]))
        one.set_data(*style.strokes(data.grid, shapes[basis.size // 2 :][:1]))
        cells = Phi[rows] / peaks if basis.size else np.zeros((1, 1))
        image.set_data(colours(0.5 + cells / 2, bytes=True))
        error = round(fit.mse(Phi, data.t) / data.t.var(), 12) * data.t.var()
        return f"M = {basis.size} basis functions, plus the intercept. Training error {error:.4g}."

    return Explorer(figure, update, [curve, functions, one, image], **controls)


def polynomial_degree(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Explorer:
    """Least squares with a polynomial of any degree."""
    data = sample(x, t, test=False)
    return _basis_explorer(
        data, lambda degree: PolynomialBasis(data.x, degree), degree=degree_slider(3)
    )


def basis_families(x: ArrayLike | None = None, t: ArrayLike | None = None) -> Explorer:
    """Four families of basis functions, on the motorcycle data unless you give your own."""
    if x is None and t is None:
        crash = load("mcycle")
        x, t = crash.X, crash.t
    data = sample(x, t, test=False)

    def build(count: int, family: str, width: float) -> Basis:
        if family == "Gaussian":
            return GaussianBasis(data.x, count, width=width * float(np.ptp(data.x)) / (count - 1))
        if family == "spline":
            return SplineBasis(data.x, count)
        if family == "Haar":  # as many whole levels as the count allows
            return HaarBasis(data.x, (count + 1).bit_length() - 1)
        return PolynomialBasis(data.x, count)

    width = steps("width", [0.1, 0.2, 0.3, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0], 1.0)
    family = switch("family", ["Gaussian", "spline", "Haar", "polynomial"])
    return _basis_explorer(
        data, build, count=slider("count", 4, 31, 10), family=family, width=width
    )
