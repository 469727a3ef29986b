"""From ridge to kernels."""

import numpy as np

from ...plots import style
from ...regression import kernels
from ..engine.controls import steps
from ..engine.explorer import Explorer
from ..engine.handles import Cloud, points
from ..marks import between, line, region

LENGTHS = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0, 1.4, 2.0, 3.0, 5.0, 7.0, 10.0]


def gaussian_process() -> Explorer:
    """Points under a posterior band. The prior gives the curve a standard deviation of 1."""
    grid, length = np.linspace(0, 10, 201), steps("length ℓ", LENGTHS, 1.0)
    figure, (left, right) = style.panels(2, [2, 1])
    left.set(xlabel="x", ylabel="t", xlim=(0, 10), ylim=(-3.5, 3.5))
    band, curve = region(left, "the curve, ±2 sd"), line(left, style.FIT, "posterior mean")
    dots = line(left, style.DATA, ms=5.5)
    data = points(left, [0.7, 1.6, 2.3, 3.4, 8.2, 9.0], [-0.6, 0.7, 1.1, 0.2, -0.9, -0.2], fewest=1)
    shape = line(right, style.FIT)
    right.set(xlabel="distance between inputs", ylabel="kernel k", xlim=(0, 10), ylim=(0, 1.05))
    style.legend(left)

    def update(length: float, noise: float, points: Cloud) -> str:
        belief = kernels.gaussian_process(points.x, points.t, length, noise**2, noise**-2)
        dots.set_data(points.x, points.t)
        curve.set_data(grid, belief.predict(grid))
        band.set_xy(between(grid, *belief.band(grid, noise=False), left))
        shape.set_data(grid, kernels.gaussian_kernel([0], grid, length)[0])
        return f"Points: {len(points.x)}. Log evidence {belief.log_evidence:z.2f}."

    noise = steps("noise σ", [0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0], 0.1)
    moving = [band, curve, dots, shape]
    return Explorer(figure, update, moving, length=length, noise=noise, points=data)
