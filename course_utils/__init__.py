"""Linear regression, from least squares to the evidence, written to be read.

A good order in which to read it: `centring`, `factorisation`, `projection`, `shrinkage`,
`homotopy`, `validation`, `evidence`. Figures are in `course_utils.explore` and
`course_utils.plots`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .analysis.comparison import compare
from .bases import Basis, GaussianBasis, HaarBasis, PolynomialBasis, SplineBasis, lagged
from .centring import standardized
from .choosing import GridEdgeWarning
from .datasets import Dataset, load, running_example, true_function
from .evidence import ridge_evidence
from .fits import Fit
from .likelihood import log_likelihood, maximum_likelihood
from .lq import lq_constrained, lq_norm, lq_penalised, threshold
from .paths import RegularizationPath
from .posterior import ridge_posterior
from .projection import least_squares, leverage, project
from .propagation import ConvergenceWarning, lasso_evidence
from .shrinkage import ridge, ridge_path
from .simulation import bias_variance, learning_curve
from .sparsity import lasso, lasso_path, lasso_violation
from .splits import forward_splits, holdout, k_fold, leave_one_out
from .subsets import best_subset
from .tables import Table
from .validation import cross_validate, lasso_cv, ridge_cv, subset_cv

if TYPE_CHECKING:
    from .analysis.reading import read_table
    from .analysis.uploading import upload
    from .exercises import check, exercise

# Loaded on first use, so that the mathematics does not wait for pandas or widgets.
_ON_DEMAND = {
    "check": ".exercises",
    "exercise": ".exercises",
    "read_table": ".analysis.reading",
    "upload": ".analysis.uploading",
}

__all__ = [
    "Basis", "ConvergenceWarning", "Dataset", "Fit", "GaussianBasis", "GridEdgeWarning",
    "HaarBasis", "PolynomialBasis", "RegularizationPath", "SplineBasis", "Table", "best_subset",
    "bias_variance", "check", "compare", "cross_validate", "exercise", "forward_splits", "holdout",
    "k_fold", "lagged", "lasso", "lasso_cv", "lasso_evidence", "lasso_path", "lasso_violation",
    "learning_curve", "least_squares", "leave_one_out", "leverage", "load", "log_likelihood",
    "lq_constrained", "lq_norm", "lq_penalised", "maximum_likelihood", "project", "read_table",
    "ridge", "ridge_cv", "ridge_evidence", "ridge_path", "ridge_posterior", "running_example",
    "standardized", "subset_cv", "threshold", "true_function", "upload",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _ON_DEMAND:
        raise AttributeError(f"course_utils has nothing called {name!r}")
    return getattr(import_module(_ON_DEMAND[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
