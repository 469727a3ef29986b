"""The backgrounds: the whole figure for a wide screen, and a tile for each panel on a narrow one.

A tile keeps its panel's shape, so the same frames serve both, scaled. Only the labels, which must
stay legible, are laid out afresh.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from ...plots import style
from .layers import Layers

LEAST_PIXELS = 11  # the size of the smallest label on any screen
NARROWEST = 264  # pixels, which is what JupyterLab leaves of a phone's screen
MARGIN = 3  # points


def backgrounds(layers: Layers) -> dict[str, Any]:
    """Both layouts, and the width in pixels below which the wide one's labels are too small."""
    figure, boxes = layers.figure, layers.boxes()
    with layers.still():
        svg = layers.draw([figure], "wide")
        wide = {"svg": svg, "box": boxes[-1], "panels": list(enumerate(boxes))}
        sizes = [t.get_fontsize() for t in figure.findobj(Text) if t.get_text() and t.get_visible()]
        pixels_per_point = LEAST_PIXELS / max(min(map(float, sizes), default=10), 8)

        together: dict[tuple[float, ...], list[Axes]] = {}  # twin axes share a tile
        for ax in figure.axes:
            together.setdefault(tuple(ax.bbox.bounds), []).append(ax)
        tiles = [_tile(layers, axes, NARROWEST / pixels_per_point) for axes in together.values()]
        # What belongs to no panel has no place among tiles, so such a figure is only scaled.
        loose = figure.texts or figure.legends or any(a.axes is None for a in layers.moving)
    return {
        "boxes": boxes,
        "wide": [wide],
        "narrow": [wide] if loose else tiles,
        "legible": round(layers.width * pixels_per_point),
    }


def _tile(layers: Layers, axes: list[Axes], width: float) -> dict[str, Any]:
    """These axes alone, at the size that makes them and their labels `width` points wide."""
    first, shape = axes[0], axes[0].bbox.size

    def outline() -> Bbox:
        for key in filter(None, map(style.legend_above, axes)):  # it is fitted afterwards
            key.set_in_layout(False)
        return Bbox.union([ax.get_tightbbox() or ax.bbox for ax in axes])

    with _rearranged(axes):
        scale = 0.72 * width / shape[1]  # the tallest that it may be
        for _ in range(3):  # a new size brings new ticks
            room = width - 2 * MARGIN - (outline().width - first.bbox.width)
            scale = min(max(room, width / 4) / shape[0], scale)
            place = Bbox.from_bounds(
                first.bbox.x0, first.bbox.y0, scale * shape[0], scale * shape[1]
            )
            for ax in axes:
                ax.set_position(place.transformed(layers.figure.transFigure.inverted()))
                ax.set_in_layout(True)
        whole = outline()
        left = (whole.x0 + whole.x1 - width) / 2
        keys = [style.fit_legend(ax, left + MARGIN, width - 2 * MARGIN) for ax in axes]
        top = max([whole.y1, *(key.y1 for key in keys)])
        box = Bbox.from_extents(left, whole.y0 - MARGIN, left + width, top + MARGIN)
        return {
            "svg": layers.draw(axes, f"tile{layers.panels[first]}"),
            "box": layers.box(box),
            "panels": [(layers.panels[ax], layers.box(ax.bbox)) for ax in axes],
        }


@contextmanager
def _rearranged(axes: list[Axes]) -> Iterator[None]:
    """Put the axes and their legends back as they were afterwards."""
    before = [(ax.get_position(original=True), ax.get_legend()) for ax in axes]
    try:
        yield
    finally:
        for ax, (position, key) in zip(axes, before):
            ax.set_position(position)
            ax.set_in_layout(True)
            ax.apply_aspect()
            ax.legend_ = key
            if key:
                key.set_in_layout(True)
