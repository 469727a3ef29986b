"""Interactive figures. Each function in `__all__` returns an `Explorer`, and needs no arguments.

To write your own, use `Explorer`, `panels` and the controls imported here.
"""

from ..plots.style import panels as panels
from .controls import Counter as Counter
from .controls import lam_slider as lam_slider
from .controls import slider as slider
from .controls import steps as steps
from .controls import switch as switch
from .engine import Explorer as Explorer
from .lesson00 import overview
from .lesson01 import line_by_hand, series_lags
from .lesson02 import basis_families, polynomial_degree
from .lesson03 import projection
from .lesson04 import likelihood, repeated_samples
from .lesson05 import many_fits, overfitting
from .lesson06 import bayesian_updating, ridge, ridge_disc
from .lesson07 import disc_and_diamond, lars_steps, lasso
from .lesson08 import lq_ball
from .lesson09 import cv_folds, cv_map
from .lesson10 import evidence, lasso_evidence
from .lesson11 import analysis

__all__ = [
    "overview", "line_by_hand", "series_lags", "polynomial_degree", "basis_families",
    "projection", "likelihood", "repeated_samples", "overfitting", "many_fits", "ridge",
    "ridge_disc", "bayesian_updating", "lasso", "disc_and_diamond", "lars_steps", "lq_ball",
    "cv_folds", "cv_map", "evidence", "lasso_evidence", "analysis",
]  # fmt: skip
