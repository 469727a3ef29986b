"""Matrices as maps."""

import numpy as np

from ...plots import style
from ..engine.controls import slider
from ..engine.explorer import Explorer
from ..engine.handles import handle
from ..engine.words import Label
from ..marks import CIRCLE, line, region, weight_plane

SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1.0]])


def matrix_map() -> Explorer:
    """A 2 × 2 matrix, given by its columns, turns the unit circle into an ellipse."""
    figure, (left, right) = style.panels(2, height=3.9)
    weight_plane(left, 1.6)
    weight_plane(right, 2.5)
    first, second = handle(right, "column 1", 2, -1), handle(right, "column 2", 2, 1)
    right.set(xlabel="$y_1$", ylabel="$y_2$", xlim=(-4.2, 4.2), ylim=(-4.2, 4.2))
    marks = []
    for ax, name in [(left, "w"), (right, "Φw")]:
        square = region(ax, "unit square" if ax is left else "its image")
        curve, axes = line(ax, style.FIT, lw=1.6), line(ax, style.THIRD, lw=1.6)
        marks.append((square, curve, axes, line(ax, style.SECOND, name, ls="-", marker="o", ms=4)))
    marks[0][2].set_label("$v_1, v_2$")
    marks[1][2].set_label("$s_1u_1, s_2u_2$")
    names = [Label(f"column {j}", "#222222") for j in (1, 2)]
    for label in names:
        right.add_artist(label)
    style.legend(left)
    style.legend(right)

    def update(angle: int, first: tuple[float, float], second: tuple[float, float]) -> str:
        Phi = np.column_stack([first, second])
        _, s, Vt = np.linalg.svd(Phi)
        w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        for (square, curve, axes, arrow), M in zip(marks, [np.eye(2), Phi]):
            square.set_xy(SQUARE @ M.T)
            curve.set_data(M @ CIRCLE.T)
            axes.set_data(*style.strokes(*(row[:, None] * [-1, 1] for row in M @ Vt.T)))
            arrow.set_data(np.outer(M @ w, [0, 1]))
        for label, column, side in zip(names, Phi.T, [-0.7, 0.7]):
            label.set_position(column + [0, side])
        return (
            f"‖Φw‖ = {np.linalg.norm(Phi @ w):.2f}. Singular values {s[0]:.2f} and {s[1]:.2f}. "
            f"Determinant {np.linalg.det(Phi):z.2f}."
        )

    angle = slider("angle of w", 0, 355, 0, 5, play=True)
    moving = [*marks[0], *marks[1], *names]
    return Explorer(figure, update, moving, angle=angle, first=first, second=second)
