"""Draw a figure as two stacked SVGs: what stays still, once, and what moves, for each frame.

Nearly all of matplotlib's time goes on axes, ticks and labels. Leaving those in a background
that is sent once is what lets a slider keep up with a hand.
"""

import re
from collections.abc import Sequence
from io import StringIO
from uuid import uuid4

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
# matplotlib sets these with a "*" rule, which in a web page would restyle everything else too.
SVG_STYLE = "display:block;width:100%;height:auto;stroke-linejoin:round;stroke-linecap:butt"


class Layers:
    """The two layers of one figure. Creating it freezes the layout and the axes' limits."""

    def __init__(self, figure: Figure, moving: Sequence[Artist]) -> None:
        self.figure, self.moving = figure, sorted(moving, key=Artist.get_zorder)
        self.name = "e" + uuid4().hex[:6]
        figure.set_dpi(72)  # SVG's unit is the point
        self.width, self.height = figure.bbox.size

        for ax in figure.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        visible = [artist.get_visible() for artist in self.moving]
        for artist in self.moving:
            artist.set_visible(False)
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        self.background = self._draw([figure], self.name + "b")
        for artist, shown in zip(self.moving, visible):
            artist.set_visible(shown)

    def foreground(self) -> str:
        """The moving artists as they are now."""
        return self._draw(self.moving, self.name)

    def _draw(self, artists: Sequence[Artist], prefix: str) -> str:
        text = StringIO()
        renderer = RendererSVG(self.width, self.height, text, metadata=NO_METADATA)
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()
        body = text.getvalue().partition("</defs>")[2]  # skip the header and the "*" rule
        # Ids are shared by the whole page, so each layer marks its own.
        for opening in (' id="', "url(#", 'href="#'):
            body = body.replace(opening, opening + prefix)
        box = f"0 0 {self.width:g} {self.height:g}"
        return f'<svg viewBox="{box}" style="{SVG_STYLE}" aria-hidden="true">{body}'


def compact(svg: str) -> str:
    """The same picture in fewer bytes: coordinates to a tenth of a point, and no idle spaces."""

    def shorten(match: re.Match[str]) -> str:
        return re.sub(r"(\.\d)\d+", r"\1", match[0])

    svg = re.sub(r' (?:d|x|y)="[^"]*"', shorten, re.sub(r"\s+", " ", svg))
    return re.sub(r'<g id="\w+_\d+"', "<g", svg).replace("> <", "><")
