"""Linear regression, from least squares to the evidence, written to be read.

A good order in which to read it: `centring`, `factorisation`, `projection`, `shrinkage`,
`homotopy`, `validation`, `evidence`. Figures are in `course_utils.explore` and
`course_utils.plots`.
"""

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
