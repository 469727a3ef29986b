"""What it means when the best λ is at one end of the grid."""

import warnings

from ..numerics.inputs import Array


class GridEdgeWarning(UserWarning):
    """The best λ is at one end of the caller's grid, so a better one may lie beyond."""


def edge_of(lams: Array, best: float) -> str | None:
    """Whether `best` is the grid's "smallest" or "largest" λ. Nothing lies beyond λ = 0."""
    low, high = lams.min(), lams.max()
    if best == 0 or low == high:
        return None
    return {low: "smallest", high: "largest"}.get(best)


def edge_message(edge: str | None) -> str:
    """What a best λ on the grid's edge means."""
    if edge is None:
        return ""
    meaning = {"smallest": "no penalty may be needed", "largest": "the features may not help"}
    return (
        f"The best λ is on the edge of the grid: it is the {edge} one tried. "
        f"Either a better λ lies beyond it, or {meaning[edge]}."
    )


def warn_of_edge(edge: str | None) -> None:
    """For the caller's own grid. The default grids already reach as far as λ matters."""
    if edge is not None:
        advice = " Widen lams, or leave it out."
        warnings.warn(edge_message(edge) + advice, GridEdgeWarning, stacklevel=3)


def whole_curve() -> warnings.catch_warnings:
    """A ``with`` block for callers that show the whole curve, and so its edges too."""
    return warnings.catch_warnings(action="ignore", category=GridEdgeWarning)
