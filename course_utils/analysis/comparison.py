"""Every method of the course on one table, chosen on the training rows and tested once."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..datasets.bundled import Dataset
from ..numerics.centring import centre
from ..numerics.inputs import Array, Indices, as_data
from ..regression.cross_validation import lasso_cv, ridge_cv, subset_cv
from ..regression.evidence import ridge_evidence
from ..regression.lasso_evidence import lasso_evidence
from ..regression.lasso_path import lasso_path
from ..regression.ridge import ridge_path
from ..regression.splits import Folds, as_splits, holdout
from ..regression.subsets import best_subset
from ..results.fit import Fit
from ..results.paths import RegularizationPath
from ..results.scores import Evidence, PenaltyCV
from ..results.tables import Result, Table, number_text

FEWEST_ROWS = 8
MOST_SUBSET_FEATURES = 18  # the search is repeated in every fold


def standard_error(values: Array) -> float:
    """Of their mean: sd / √N."""
    return float(values.std(ddof=1) / len(values) ** 0.5)


@dataclass(frozen=True, eq=False)
class Contestant:
    """One method with one way of tuning it, and its squared miss on each test row."""

    fit: Fit
    setting: str
    losses: Array
    cv_error: float | None  # on the training rows, if CV did the tuning

    @property
    def test_error(self) -> float:
        return float(self.losses.mean())

    @property
    def se(self) -> float:
        """The standard error of `test_error`."""
        return standard_error(self.losses)


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Result):
    """What `compare` found. In a notebook it shows its table, the paths and the residuals.

    Attributes
    ----------
    models
        A `Contestant` by name, such as ``"lasso, CV"``. Its fit takes the table's own units.
    chosen
        The name of the model with the lowest CV error. The test rows had no say in it.
    train, test
        Row numbers.
    paths, cv, evidence
        For "ridge" and "lasso", from the training rows.
    scale
        Each feature's standard deviation in the training rows.
    """

    data: Dataset
    train: Indices
    test: Indices
    models: dict[str, Contestant]
    chosen: str
    paths: dict[str, RegularizationPath]
    cv: dict[str, PenaltyCV]
    evidence: dict[str, Evidence]
    scale: Array
    notes: list[str]

    def table(self) -> Table:
        reference = self.models[self.chosen].losses
        rows = []
        for name, model in self.models.items():
            # Models miss the same hard rows, so a paired difference is far more precise.
            gaps = model.losses - reference
            gap = f"{number_text(gaps.mean())} ± {number_text(standard_error(gaps), '.2g')}"
            rows.append([
                name, model.setting, np.count_nonzero(model.fit.weights),
                "" if model.cv_error is None else model.cv_error,
                f"{number_text(model.test_error, '.4g')} ± {number_text(model.se, '.2g')}",
                "chosen" if name == self.chosen else gap,
            ])  # fmt: skip
        header = ["model", "setting", "features", "CV error", "test error ± se", "minus the chosen"]
        split = f"{len(self.train)} training rows, {len(self.test)} test rows."
        return Table(header, rows, " ".join([split, *self.notes]))

    def choices(self, method: str) -> dict[str, float]:
        """The λ that "CV" and "evidence" chose for "ridge" or "lasso"."""
        return {name: j.best_lam for name, j in _judges(method, self.cv, self.evidence).items()}

    def weights(self) -> Table:
        """Each model's weights per standard deviation of the feature, the largest first."""
        names = [name for name in self.models if name != "mean only"]
        columns = np.array([self.models[name].fit.weights * self.scale for name in names]).T
        order = np.argsort(-abs(columns[:, names.index("ridge, CV")]))[:25]
        rows = [(self.data.feature_names[j], *columns[j]) for j in order]
        note = f"The {len(order)} largest of {len(columns)}." if len(order) < len(columns) else ""
        return Table(["feature", *names], rows, note, style=".3g")

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from ..plots import chosen_paths, residuals

        display(self.table(), chosen_paths(self), residuals(self))


def _judges(method: str, cv: dict[str, Any], evidence: dict[str, Any]) -> dict[str, Any]:
    results = {"CV": cv, "evidence": evidence}
    return {judge: found[method] for judge, found in results.items() if method in found}


def _split(data: Dataset, fraction: float, seed: int) -> tuple[Indices, Indices]:
    n = len(data.t)
    if data.train is None:
        train, test = holdout(n, fraction, seed) if n >= FEWEST_ROWS else (np.arange(0),) * 2
    else:
        train, test = np.flatnonzero(data.train), np.flatnonzero(np.logical_not(data.train))
    if len(train) < 4 or len(test) < 2:
        raise ValueError(
            f"A comparison needs at least {FEWEST_ROWS} rows, with 4 to train on and 2 to test on. "
            f"The table has {n}."
        )
    return train, test


def compare(
    data: Dataset, *, test_fraction: float = 0.25, folds: Folds | None = None, seed: int = 0
) -> Comparison:
    """Compare least squares, ridge, the lasso and best subset on standardised features.

    Parameters
    ----------
    data
        From `load` or `read_table`. Its own `train` split is used if it has one.
    test_fraction
        The share of the rows to hold out otherwise, shuffled by `seed`.
    folds
        As in `ridge_cv`, for the training rows. By default 10, or fewer for a tiny table.
    """
    if not isinstance(data, Dataset):
        raise TypeError("compare needs a Dataset, from cu.load or cu.read_table.")
    all_X, all_t = as_data(data.X, data.t)
    train, test = _split(data, test_fraction, seed)
    X, t, m = all_X[train], all_t[train], all_X.shape[1]
    splits = as_splits(min(10, len(t)) if folds is None else folds, len(t), seed)
    scale = centre(X, t, standardize=True).scale
    options: dict[str, Any] = {"standardize": True}

    cv = {
        "ridge": ridge_cv(X, t, None, splits, **options),
        "lasso": lasso_cv(X, t, None, splits, **options),
    }
    paths = {"ridge": ridge_path(X, t, **options), "lasso": lasso_path(X, t, **options)}
    notes, cv_errors = [], {}
    evidence: dict[str, Evidence] = {"ridge": ridge_evidence(X, t, **options)}
    try:
        evidence["lasso"] = lasso_evidence(X, t, **options)
    except (ValueError, ArithmeticError) as reason:
        notes.append(f"The lasso's evidence is left out. {reason}")

    fits = {
        "mean only": (Fit(np.zeros(m), float(t.mean())), ""),
        "least squares": (paths["ridge"].at(0), ""),
    }
    for method, path in paths.items():
        cv_errors[f"{method}, CV"] = cv[method].mse.min()
        for judge, choice in _judges(method, cv, evidence).items():
            fits[f"{method}, {judge}"] = (
                path.at(choice.best_lam),
                f"λ = {number_text(choice.best_lam)}",
            )
            if choice.edge:
                notes.append(f"For {method}, {judge} chose the {choice.edge} λ on its grid.")
    if m <= MOST_SUBSET_FEATURES:
        sizes = subset_cv(X, t, splits)
        cv_errors["best subset, CV"] = sizes.mse.min()
        fits["best subset, CV"] = (best_subset(X, t)[sizes.best], f"size {sizes.best}")
    else:
        notes.append(f"Best subset is left out above {MOST_SUBSET_FEATURES} features.")

    X_test, t_test = all_X[test], all_t[test]
    models = {
        name: Contestant(
            Fit(fit.weights, fit.intercept, data.feature_names),
            setting,
            fit.residuals(X_test, t_test) ** 2,
            cv_errors.get(name),
        )
        for name, (fit, setting) in fits.items()
    }
    chosen = min(cv_errors, key=cv_errors.__getitem__)
    return Comparison(data, train, test, models, chosen, paths, cv, evidence, scale, notes)
