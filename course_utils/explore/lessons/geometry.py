"""The geometry of least squares."""

import numpy as np

from ...numerics.inputs import Array
from ...plots import style
from ...regression.least_squares import least_squares
from ..engine.controls import slider
from ..engine.explorer import Explorer
from ..engine.handles import grip
from ..engine.words import Label
from ..marks import Spot, line, region


def _camera(turn: float, tilt: float) -> Array:
    """The 3 × 2 matrix that takes a point in space to the screen. It has orthonormal columns."""
    a, e = np.radians([turn, tilt])
    right = [-np.sin(a), np.cos(a), 0]
    up = [-np.cos(a) * np.sin(e), -np.sin(a) * np.sin(e), np.cos(e)]
    return np.array([right, up]).T


def _unit(v: Array) -> Array:
    length = np.linalg.norm(v)
    return v / length if length > 1e-9 else 0 * v


def projection() -> Explorer:
    """N = 3 and M = 2: t, the plane of the two columns, and the closest point on it."""
    figure, (space, side) = style.panels(2, [2.3, 1], height=4.0)
    space.set(xlim=(-4.9, 4.9), ylim=(-2.3, 3.9), aspect=1)
    space.set_axis_off()
    plane = region(space, "column space")
    frame = line(space, style.FAINT, "an axis per point")
    columns = line(space, style.CURSOR, "columns φ₁, φ₂", lw=2.2, marker="o", ms=3)
    target = line(space, style.THIRD, "t", marker="o", markevery=[1], ms=8)
    fitted = line(space, style.FIT, "Φw", marker="s", markevery=[1], ms=7, lw=3)
    residual = line(space, style.SECOND, "r = t − Φw")
    corner = line(space, style.CURSOR)
    names = [Label(f"point {n}", style.GREY) for n in (1, 2, 3)]
    names += [Label("φ₁", "#222222"), Label("φ₂", "#222222"), Label("t", style.GREEN)]
    for name in names:
        space.add_artist(name)
    style.legend(space, 3)
    bars = line(side, style.FIT, lw=22, solid_capstyle="butt")
    side.axhline(0, **style.FAINT)
    side.set(xlim=(-0.6, 3.6), ylim=(-12, 12), ylabel="value")
    side.set_xticks(range(4), ["$w_1$", "$w_2$", "φ₁ᵀr", "φ₂ᵀr"])
    zeros = line(side, style.HELD_OUT, marker="o")
    overflows = [Spot(side, style.vary(style.SPOT, marker="", ms=12)) for _ in range(2)]

    # The columns lie in a fixed, slightly tilted plane, on either side of `along`.
    along, across = _unit(np.array([1.0, 1.0, 0.3])), _unit(np.array([-1.0, 1.0, 0.0]))
    origin = np.zeros(3)

    def update(turn: int, angle: int, tilt: int, t1: float, t2: float, t3: float) -> str:
        half = np.radians(angle) / 2
        Phi = 2 * np.column_stack(
            [np.cos(half) * along + s * np.sin(half) * across for s in (-1, 1)]
        )
        t = np.array([t1, t2, t3])
        w = least_squares(Phi, t, intercept=False).weights
        y = Phi @ w
        r = t - y
        camera, gap = _camera(turn, tilt), np.full(3, np.nan)

        def on_screen(*points: Array) -> Array:
            return (np.array(points) @ camera).T

        breadth = 2.6 if angle else 0.04  # with parallel columns the plane collapses to a line
        corners = [(-1.6, -1), (3.8, -1), (3.8, 1), (-1.6, 1)]
        plane.set_xy(on_screen(*(a * along + b * breadth * across for a, b in corners)).T)
        frame.set_data(on_screen(*(p for e in np.eye(3) for p in (origin, 3.6 * e, gap))))
        columns.set_data(on_screen(Phi[:, 0], origin, Phi[:, 1]))
        target.set_data(on_screen(origin, t))
        fitted.set_data(on_screen(origin, y))
        residual.set_data(on_screen(y, t))
        tips = [*(4.1 * np.eye(3)), *(Phi.T + np.outer([-0.5, 0.5], across)), t + 0.4 * _unit(t)]
        for name, place in zip(names, on_screen(*tips).T):
            name.set_position(np.clip(place, (-4.3, -2.1), (4.3, 3.7)))
        up, back = 0.35 * _unit(r), -0.35 * _unit(y)
        corner.set_data(on_screen(y + up, y + up + back, y + back))
        bars.set_data(*style.stems(np.arange(4.0), 0, np.append(w, Phi.T @ r)))
        zeros.set_data([2, 3], Phi.T @ r)
        for j, overflow in enumerate(overflows):
            overflow.show(j, w[j])
        dots = ", ".join(f"{value:z.6f}" for value in Phi.T @ r)
        return (
            f"w = ({w[0]:z.2f}, {w[1]:z.2f}), Φᵀr = ({dots}). "
            f"‖t‖² = {t @ t:.2f}, ‖Φw‖² = {y @ y:.2f}, ‖r‖² = {r @ r:.2f}."
        )

    turn, tilt = slider("turn", -180, 180, -35, 5), slider("tilt", -10, 90, 30, 5)
    grip(space, turn, tilt, at=lambda turn, tilt: (-turn / 30, -tilt / 30), drag="turn")
    moving = [plane, frame, columns, target, fitted, residual, corner, *names, bars, zeros]
    return Explorer(
        figure,
        update,
        [*moving, *(overflow.artist for overflow in overflows)],
        turn=turn,
        angle=slider("angle φ₁φ₂", 0, 90, 70, 2),
        tilt=tilt,
        t1=slider("t₁", -2.0, 2.0, 0.9, 0.1),
        t2=slider("t₂", -2.0, 2.0, 1.7, 0.1),
        t3=slider("t₃", -1.5, 2.8, 2.8, 0.1),
    )
