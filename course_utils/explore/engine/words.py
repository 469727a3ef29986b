"""Words that the browser writes itself, so that they are legible at any size and quick to move."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_hex
from matplotlib.text import Text

from ...numerics.inputs import Array
from .handles import to_panel


class Label(Text):
    """A moving word, centred on its position."""

    def __init__(self, text: str, colour: str) -> None:
        super().__init__(text=text, color=colour, ha="center", va="center", size=11)
        self.set_in_layout(False)

    def describe(self) -> dict[str, Any]:
        ax: Any = self.axes
        place = to_panel(ax, self.get_position())[0].round(3).tolist()
        return {"text": self.get_text(), "at": place, "colour": to_hex(self.get_color())}


class LineNames(Artist):
    """The names of some lines that share their x. Pointing at a line shows its name."""

    def __init__(self) -> None:
        super().__init__()
        self.set_in_layout(False)
        self._lines: dict[str, Any] = {"names": [], "x": [], "heights": []}

    def set_lines(self, names: Sequence[str], x: Array, heights: Array) -> None:
        """`heights` has a row for each name."""
        ax: Any = self.axes
        places = to_panel(ax, np.stack(np.broadcast_arrays(x, heights), axis=-1))
        thousandths = (1000 * places).round().astype(int).reshape(len(names), len(x), 2)
        self._lines = {
            "names": list(names),
            "x": thousandths[0, :, 0].tolist(),
            "heights": thousandths[:, :, 1].tolist(),
        }

    def describe(self) -> dict[str, Any]:
        return self._lines
