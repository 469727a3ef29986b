"""Still figures, a line of code each, so that a lesson's cells can stay on the mathematics."""

from .charts import bars, curves, lines, scatter
from .comparisons import chosen_paths, residuals
from .models import cv_curve, folds, path, surface
from .pictures import Picture

__all__ = [
    "Picture", "bars", "chosen_paths", "curves", "cv_curve", "folds", "lines", "path",
    "residuals", "scatter", "surface",
]  # fmt: skip
