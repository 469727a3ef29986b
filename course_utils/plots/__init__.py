"""Still figures, a line of code each, so that a lesson's cells can stay on the mathematics."""

from .charts import bars, curves, histogram, lines, scatter
from .models import cv_curve, folds, path, surface
from .pictures import Picture

__all__ = [
    "Picture", "bars", "curves", "cv_curve", "folds", "histogram", "lines", "path", "scatter",
    "surface",
]  # fmt: skip
