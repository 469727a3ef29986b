"""The methods of the course, a file to a subject, with each formula in its function's body.

In the lessons' order: `least_squares`, `bases`, `likelihood`, `bias_variance`, `ridge`,
`posterior`, `lasso`, `lasso_path`, `lq`, `subsets`, `splits`, `cross_validation`, `evidence`,
`lasso_evidence`, `intervals`, `significance`, `descent` and `kernels`.
"""
