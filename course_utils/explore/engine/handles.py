"""Things to take hold of in a figure: a point, a slider's grip, and the data themselves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ...numerics.inputs import Array, as_points
from .controls import Control, slider

MOST_POINTS = 300


def to_panel(ax: Axes, places: ArrayLike) -> Array:
    """From the data's coordinates to the panel's, which run from 0 to 1 each way."""
    found = (ax.transScale + ax.transLimits).transform(np.reshape(places, (-1, 2)).astype(float))
    return np.clip(np.nan_to_num(found), -10, 10)  # 0 on a logarithmic axis is infinitely far


def from_panel(ax: Axes, places: ArrayLike) -> Array:
    """The inverse of `to_panel`."""
    return (ax.transScale + ax.transLimits).inverted().transform(np.reshape(places, (-1, 2)))


class Grip(Artist):
    """Made by `grip`. It waits in its axes until an `Explorer` takes it for the browser."""

    def __init__(self, ax: Axes, x: Any, y: Any, follows: Sequence[Any], at: Any, drag: str):
        super().__init__()
        self.ax, self.x, self.y, self.at, self.drag = ax, x, y, at, drag
        self.sliders = [control for control in (x, y, *follows) if control is not None]

    def place(self, *values: float) -> Array:
        """Where on its panel the grip is, when its sliders have these values."""
        ax, (x, y) = self.ax, self.at(*values)
        corner = from_panel(ax, [0.06, 0.06])[0]
        return to_panel(ax, [corner[0] if x is None else x, corner[1] if y is None else y])[0]


def grip(
    ax: Axes,
    x: Any = None,
    y: Any = None,
    *,
    at: Callable[..., tuple[Any, Any]] | None = None,
    follows: Sequence[Any] = (),
    drag: str = "jump",
) -> Grip:
    """Let the sliders `x` and `y` be moved from inside a panel, by a ring at their values.

    Parameters
    ----------
    at
        Where the ring is, if not at the values themselves. It is called with the values of `x`,
        `y` and the sliders that it `follows`, and must be a sum of one term for each.
    drag
        What pressing elsewhere in the panel does: the ring makes a "jump" there, or it will
        "slide" as far as the pointer moves, or there is "none". "turn" slides with no ring.
    """
    if x is None and y is None:
        raise ValueError("Give the slider that this grip moves, as x or as y.")
    if drag not in ("jump", "slide", "turn", "none"):
        raise ValueError(f"drag must be 'jump', 'slide', 'turn' or 'none', not {drag!r}.")

    def at_the_values(*values: float) -> tuple[Any, Any]:
        return None if x is None else values[0], None if y is None else values[x is not None]

    made = Grip(ax, x, y, follows, at or at_the_values, drag)
    ax.add_artist(made)
    return made


class Handle(Control, widgets.ValueWidget):
    """Made by `handle`. Its `value` is (x, y), which are also the values of two unseen sliders."""

    value = traitlets.Tuple(traitlets.CFloat(), traitlets.CFloat())

    def __init__(self, label: str, x: Any, y: Any) -> None:
        super().__init__(value=(x.value, y.value))
        self.description, self.sliders = label, (x, y)
        self.observe(self._move_sliders, "value")

    @traitlets.validate("value")
    def _within_range(self, proposal: Any) -> tuple[float, ...]:
        if not hasattr(self, "sliders"):
            return proposal.value
        return tuple(min(max(v, s.min), s.max) for v, s in zip(proposal.value, self.sliders))

    def _move_sliders(self, change: Any) -> None:
        for control, value in zip(self.sliders, change.new):
            control.value = value


def handle(ax: Axes, label: str, x: float, y: float) -> Handle:
    """A point that starts at (x, y), and can be dragged within the axes' present limits."""

    def along(name: str, ends: Sequence[float], scale: str, value: float) -> Any:
        if scale != "linear":
            raise ValueError("A handle needs linear axes. Use explore.grip with two sliders.")
        control = slider(f"{label} {name}", float(min(ends)), float(max(ends)), float(value))
        control.value = value  # exactly, even if that is between two steps
        return control

    sliders = (
        along("x", ax.get_xlim(), ax.get_xscale(), x),
        along("y", ax.get_ylim(), ax.get_yscale(), y),
    )
    grip(ax, *sliders).set_label(label)
    return Handle(label, *sliders)


@dataclass(frozen=True)
class Cloud:
    """The value of a `Points` control. ``x, t = cloud`` unpacks it, and it can be a cache's key.

    Attributes
    ----------
    edits
        What has been done to the first points. (i, u, v) puts point i at (u, v) on the panel,
        and (i,) removes it.
    held
        Whether a point is being dragged just now. Slow work can wait until it is let go.
    """

    x: Array = field(compare=False)
    t: Array = field(compare=False)
    edits: tuple[tuple[float, ...], ...] = ()
    held: bool = field(default=False, compare=False)

    def __iter__(self) -> Iterator[Array]:
        return iter((self.x, self.t))


class Points(Control, widgets.ValueWidget):
    """Made by `points`. Its `value` is a `Cloud`, and may be set to a pair (x, t)."""

    description = "points"

    def __init__(self, ax: Axes, x: Array, t: Array, fewest: int) -> None:
        self.ax, self.fewest, self.start = ax, fewest, Cloud(x, t)
        super().__init__(value=self.start)

    def edited(self, edits: Sequence[Sequence[float]], held: bool = False) -> Cloud:
        """The first points, after some edits. Those that were not touched stay exact."""
        rows = dict(enumerate(np.column_stack([*self.start])))
        for i, *place in edits:
            rows[int(i)] = from_panel(self.ax, place)[0] if place else None
        x, t = np.transpose([row for _, row in sorted(rows.items()) if row is not None])
        return Cloud(x, t, tuple(map(tuple, edits)), held)

    @traitlets.validate("value")
    def _as_cloud(self, proposal: Any) -> Cloud:
        if isinstance(proposal.value, Cloud):
            return proposal.value
        x, t = as_points(*proposal.value)
        if len(x) < self.fewest:
            raise ValueError(f"This explorer needs at least {self.fewest} points.")
        placed = [(i, *row) for i, row in enumerate(to_panel(self.ax, np.c_[x, t]).tolist())]
        removed = [(i,) for i in range(len(x), len(self.start.x))]
        return Cloud(x.copy(), t.copy(), (*placed, *removed))


def points(ax: Axes, x: ArrayLike, t: ArrayLike, *, fewest: int = 2) -> Points:
    """Data that can be dragged, added, removed and reset. `update` draws them.

    Of more than 300 points, none can be moved.
    """
    inputs, targets = as_points(x, t)
    return Points(ax, inputs.copy(), targets.copy(), fewest)
