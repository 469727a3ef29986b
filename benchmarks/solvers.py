"""Our solvers against scikit-learn's fastest route to each result."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import (
    BayesianRidge,
    Lasso,
    LassoLars,
    LassoLarsCV,
    Ridge,
    RidgeCV,
    lasso_path,
)
from timing import interleaved, summary

import course_utils as cu


def random_problem(n, m):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(n, m)) + 0.5 * rng.normal(size=(n, 1))
    return X, X @ (rng.normal(size=m) * (rng.random(m) < 0.2)) + 2 * rng.normal(size=n)


def problems():
    x, t = cu.running_example()
    diabetes, gasoline = cu.load("diabetes"), cu.load("gasoline")
    Z = cu.standardized(diabetes.X)
    quadratic = np.delete(cu.PolynomialBasis(Z, 2, rescale=False)(Z), 20, axis=1)  # sex² ~ sex
    yield "running", cu.PolynomialBasis(x, 14)(x), t
    yield "diabetes", Z, diabetes.t
    yield "quadratic", cu.standardized(quadratic), diabetes.t
    yield "gasoline", cu.standardized(gasoline.X), gasoline.t
    yield "5000×200", *random_problem(5000, 200)
    yield "100000×100", *random_problem(100_000, 100)


def tasks(X, t):
    """For each task, our call and then scikit-learn's. The faster of its routes counts."""
    lams, folds = cu.ridge_path(X, t).lams, list(cu.k_fold(len(t), 10))
    solvers = ["cholesky", "svd"] if len(t) < 1000 else ["cholesky"]

    def ridges(X, t, solver):
        return Ridge(alpha=lams, solver=solver).fit(X, np.tile(t[:, None], len(lams)))

    def k_fold(solver):
        return [
            np.mean((ridges(X[a], t[a], solver).predict(X[b]) - t[b, None]) ** 2, axis=0)
            for a, b in folds
        ]

    return {
        "ridge path": [lambda: cu.ridge_path(X, t, lams)]
        + [lambda s=s: ridges(X, t, s) for s in solvers],
        "ridge 10-fold": [lambda: cu.ridge_cv(X, t, lams)]
        + [lambda s=s: k_fold(s) for s in solvers],
        "leave-one-out": [lambda: cu.ridge_cv(X, t, lams, "loo"), lambda: RidgeCV(lams).fit(X, t)],
        "evidence": [lambda: cu.ridge_evidence(X, t), lambda: BayesianRidge().fit(X, t)],
        "lasso path": [lambda: cu.lasso_path(X, t), lambda: LassoLars(0, max_iter=9999).fit(X, t)],
        "lasso CV": [
            lambda: cu.lasso_cv(X, t),
            lambda: LassoLarsCV(cv=folds, max_iter=9999).fit(X, t),
        ],
    }


def accuracy(X, t):
    """The worst miss of the optimality conditions, as a share of λ, for us and for LassoLars."""
    path = cu.lasso_path(X, t)
    misses = [
        [
            cu.lasso_violation(X, t, w, lam) / lam
            for w in (path.at(lam).weights, LassoLars(lam / len(t), max_iter=9999).fit(X, t).coef_)
        ]
        for lam in path.lam_max * np.logspace(-1, -7, 4)
    ]
    return np.max(misses, axis=0)


def compiled_peer():
    """Where compiled coordinate descent wins: a large active set, to its default tolerance."""
    X, t = random_problem(3000, 1500)
    X, t = X - X.mean(axis=0), t - t.mean()
    lams = abs(X.T @ t).max() * np.logspace(0, -4, 100)
    ours, theirs = interleaved(
        lambda: cu.lasso_path(X, t, lams), lambda: lasso_path(X, t, alphas=lams / len(t)), least=1
    )
    active = np.count_nonzero(Lasso(lams[-1] / len(t)).fit(X, t).coef_)
    print(f"Against coordinate descent, 3000×1500 with {active} active: {theirs / ours:.2f}×")


def main():
    for category in (ConvergenceWarning, cu.GridEdgeWarning):
        warnings.simplefilter("ignore", category)
    ratios = {}
    for name, X, t in problems():
        for task, calls in tasks(X, t).items():
            ours, *theirs = interleaved(*calls, seconds=0.5)
            ratios[f"{task}, {name}"] = ratio = min(theirs) / ours
            print(f"{name:>11} {task:<14}{1000 * ours:9.2f} ms {ratio:6.1f}×", flush=True)
        print("{:>11} lasso violation: ours {:.0e}, theirs {:.0e}".format(name, *accuracy(X, t)))
    print(summary(ratios))
    compiled_peer()


if __name__ == "__main__":
    main()
