"""The one engine behind every explorer."""

import sys
from collections.abc import Callable, Sequence
from html import escape
from textwrap import fill
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ...plots.pictures import as_png, describe
from .controls import Counter, reading
from .layers import Layers

# The figure keeps its own white card and dark text, so it reads the same in a dark theme.
CAPTION = (
    "height:2.9em;overflow-y:auto;padding:0 0.8em;font:15px/1.35 system-ui,sans-serif;"
    "color:#222;background:white;font-variant-numeric:tabular-nums"
)
ERROR = "position:absolute;inset:0;padding:1em;overflow:auto;background:#fff0ee;color:#8a1500"


class Explorer:
    """A matplotlib figure that follows some controls.

    Parameters
    ----------
    figure
        Drawn once. Set the axes' limits yourself: they stay fixed.
    update
        Called with each control's value, by name. It changes the moving artists, and may return
        a caption.
    moving
        Every artist that `update` changes.
    **controls
        Widgets, the most important first: a static page keeps only the first few live.
    """

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., str | None],
        moving: Sequence[Artist],
        **controls: Any,
    ) -> None:
        if figure.canvas.manager is not None:  # or pyplot would show a second, dead copy
            sys.modules["matplotlib.pyplot"].close(figure)
        self.figure, self.update, self.controls = figure, update, controls
        update(**self.values)
        self.layers = Layers(figure, moving)
        self.caption = update(**self.values) or ""  # again, now that the layout is settled
        self.description = describe(figure)

        cell = {"grid_area": "1 / 1", "margin": "0", "width": "100%", "min_width": "0"}
        # will-change lets the browser keep the background's pixels between frames.
        background = widgets.HTML(
            f'<div role="img" aria-label="{escape(self.description)}" '
            f'style="background:white;will-change:transform">{self.layers.background}</div>',
            layout=cell,
        )
        self.picture = widgets.HTML(self._frame(), layout=cell)
        stack = widgets.GridBox(
            [background, self.picture],
            layout={"grid_template_columns": "minmax(0, 1fr)", "overflow": "hidden"},
        )
        row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        # Never taller than about two thirds of the window, so the controls stay in sight.
        widest = f"min(1200px, {62 * self.layers.width / self.layers.height:.0f}vh)"
        self.widget = widgets.VBox([row, stack], layout={"max_width": widest, "width": "100%"})
        self.widget.add_class("course-explorer")
        for control in controls.values():
            control.observe(self._redraw, "value")

    @property
    def values(self) -> dict[str, Any]:
        """Each control's value, by name."""
        return {name: control.value for name, control in self.controls.items()}

    def _frame(self) -> str:
        return (
            '<div class="mathjax_ignore" style="position:relative;will-change:transform">'
            f"{self.layers.foreground()}"
            f'<div style="{CAPTION}">{escape(self.caption)}</div></div>'
        )

    def _redraw(self, _: Any = None) -> None:
        try:
            self.caption = self.update(**self.values) or ""
            self.picture.value = self._frame()
        except Exception as error:
            message = escape(f"This setting failed. {type(error).__name__}: {error}")
            self.picture.value = (
                '<div class="mathjax_ignore" style="position:relative;will-change:transform;'
                f'aspect-ratio:{self.layers.width / self.layers.height};padding-bottom:43.5px">'
                f'<div role="alert" style="{ERROR}">{message}</div></div>'
            )
            raise

    def frame_at(self, **values: Any) -> tuple[str, str]:
        """The moving layer and the caption for other values, without moving the controls."""
        try:
            caption = self.update(**self.values | values) or ""
            return self.layers.foreground(), caption
        finally:
            self.update(**self.values)

    def save(self, path: str) -> None:
        """Write this explorer as one HTML file, which works without Python."""
        from ...commands.site.frames import save_explorer

        save_explorer(self, path)

    def __repr__(self) -> str:
        return f"<Explorer: {', '.join(self.controls)}. Run this cell to move it.>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a picture for readers who have no kernel."""
        settings = ", ".join(
            f"{control.description} = {reading(control.value)}"
            for control in self.controls.values()
            if not isinstance(control, Counter)
        )
        words = f"At {settings}. {self.caption}"
        width = int(self.layers.width / 5.6)
        note = self.figure.text(0.01, -0.02, fill(words, width), va="top", parse_math=False)
        try:
            data, metadata = as_png(self.figure, f"{self.description} {words}")
        finally:
            note.remove()
        return {**self.widget._repr_mimebundle_(), **data, "text/plain": repr(self)}, metadata
