"""Figures as a notebook stores them: a compact PNG, with a description in words."""

from base64 import b64encode
from collections.abc import Callable
from functools import cached_property
from io import BytesIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from .labels import use_fonts_that_fit
from .style import panels

DPI = 140


def describe(figure: Figure) -> str:
    """Alternative text, from each panel's title, axis labels and legend."""
    sentences = []
    for ax in figure.axes:
        key = ax.get_legend()
        title = (
            ax.get_title("left") or ax.get_title() or (key.get_title().get_text() if key else "")
        )
        axes = " against ".join(filter(None, [ax.get_ylabel(), ax.get_xlabel()]))
        series = ", ".join(text.get_text() for text in key.get_texts()) if key else ""
        sentences.append(": ".join(filter(None, [title, axes, series])))
    return "Figure. " + ". ".join(filter(None, sentences)).replace(r"\$", "$") + "."


def as_png(figure: Figure, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata of a notebook output."""
    full, small = BytesIO(), BytesIO()
    figure.savefig(full, format="png", dpi=DPI, bbox_inches="tight", facecolor="white")
    image = Image.open(full).convert("RGB")
    image.quantize(128, Image.Quantize.MAXCOVERAGE).save(small, "png")  # a third of the size
    metadata = {"image/png": {"alt": alt, "width": round(image.width * 96 / DPI)}}
    return {"image/png": b64encode(small.getvalue()).decode()}, metadata


class Picture:
    """One or more panels, drawn when they are shown. ``a | b`` puts two side by side."""

    def __init__(self, *painters: Callable[[Axes], None]) -> None:
        self.painters = painters

    def __or__(self, other: "Picture") -> "Picture":
        return Picture(*self.painters, *other.painters)

    @cached_property
    def figure(self) -> Figure:
        """The matplotlib figure, for ``savefig`` or for changes of your own."""
        figure, axes = panels(len(self.painters))
        for paint, ax in zip(self.painters, axes):
            paint(ax)
        use_fonts_that_fit(figure)
        return figure

    def __repr__(self) -> str:
        return describe(self.figure)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return as_png(self.figure, repr(self))
