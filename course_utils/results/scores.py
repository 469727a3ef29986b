"""How each candidate scored: by cross-validation, or by the evidence."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..numerics.inputs import Array
from .edges import edge_message, edge_of
from .tables import Result, Table


@dataclass(frozen=True, repr=False, eq=False)
class CrossValidation(Result):
    """Scores for some `candidates`. `fold_mse` has a row per fold and a column per candidate."""

    candidates: Any
    fold_mse: Array
    fold_sizes: Array

    @property
    def mse(self) -> Array:
        """The error pooled over all held-out points."""
        return self.fold_sizes @ self.fold_mse / self.fold_sizes.sum()

    @property
    def se(self) -> Array:
        """The standard deviation of the K folds' errors, over √K. NaN for a single split."""
        k = len(self.fold_mse)
        if k == 1:
            return np.full(len(self.candidates), np.nan)
        return np.array([errors.std(ddof=1) for errors in self.fold_mse.T]) / k**0.5

    @property
    def best(self) -> Any:
        """The candidate with the lowest error."""
        return self.candidates[self.mse.argmin()]

    def _near_best(self) -> list[Any]:
        mse = self.mse
        limit = mse.min() + np.nan_to_num(self.se[mse.argmin()])
        return [candidate for candidate, error in zip(self.candidates, mse) if error <= limit]

    @property
    def one_se(self) -> Any:
        """The first candidate within one standard error of the best: list the simplest first."""
        return self._near_best()[0]

    def table(self) -> Table:
        rows = zip(self.candidates, self.mse, self.se)
        return Table(["candidate", "CV error", "standard error"], rows, f"Best: {self.best}.")


class PenaltyCV(CrossValidation):
    """Cross-validation whose candidates are values of λ."""

    @property
    def lams(self) -> Array:
        return self.candidates

    @property
    def best_lam(self) -> float:
        """The λ with the lowest error, and the largest such λ if several tie."""
        mse = self.mse
        return float(self.lams[mse == mse.min()].max())

    @property
    def one_se_lam(self) -> float:
        """The largest λ whose error is within one standard error of the lowest."""
        return float(max(self._near_best()))

    best, one_se = best_lam, one_se_lam

    @property
    def edge(self) -> str | None:
        """Whether the best λ is the grid's "smallest" or "largest"; otherwise None."""
        return edge_of(self.lams, self.best_lam)

    def table(self) -> Table:
        mse, se = self.mse, self.se
        rules = {"lowest error": self.best_lam, "one standard error": self.one_se_lam}
        at = {rule: int((self.lams == lam).argmax()) for rule, lam in rules.items()}
        rows = [(rule, self.lams[i], mse[i], se[i]) for rule, i in at.items()]
        return Table(["rule", "λ", "CV error", "standard error"], rows, edge_message(self.edge))


@dataclass(frozen=True, repr=False, eq=False)
class Evidence(Result):
    """The log evidence at each λ, and the β that went with it."""

    lams: Array
    log_evidence: Array
    betas: Array

    @property
    def _best(self) -> int:
        return int(np.nanargmax(self.log_evidence))

    @property
    def best_lam(self) -> float:
        return float(self.lams[self._best])

    @property
    def best_beta(self) -> float:
        return float(self.betas[self._best])

    @property
    def best_log_evidence(self) -> float:
        """The number by which to compare degrees and bases, on the same t."""
        return float(self.log_evidence[self._best])

    @property
    def edge(self) -> str | None:
        """Whether the best λ is the grid's "smallest" or "largest"; otherwise None."""
        return edge_of(self.lams, self.best_lam)

    def table(self) -> Table:
        row = (self.best_lam, self.best_beta, f"{self.best_log_evidence:.2f}")
        return Table(["best λ", "β", "log evidence"], [row], edge_message(self.edge))
