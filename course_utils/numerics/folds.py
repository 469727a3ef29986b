"""Each fold of a cross-validation as a solver needs it, centred and scaled by its training rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from .centring import Centred, column_lengths, subtract_means, to_unit_variance, varies
from .compression import WORTH_A_SHORTCUT, compress
from .inputs import Array, Indices

Split = tuple[Indices, Indices]


class Splits(Sequence[Split]):
    """(train, test) pairs of row numbers, made on demand, since N of them would fill N × N.

    Fold k holds out the ``sizes[k]`` rows in ``tests[k]``. It trains on ``trains[k]`` if there is
    one, or else on all the other rows.
    """

    def __init__(self, n: int, tests: Any, trains: Mapping[int, Indices] | None = None) -> None:
        self.n, self.tests, self.trains = n, tests, trains or {}
        one_each = getattr(tests, "shape", None) == (n, 1)
        self.sizes: Array = np.ones(n) if one_each else np.array(list(map(len, tests)), float)

    def __len__(self) -> int:
        return len(self.tests)

    def __getitem__(self, k: Any) -> Any:
        k = range(len(self))[k]
        if isinstance(k, range):
            return [self[i] for i in k]
        train = self.trains[k].copy() if k in self.trains else other_rows(self.n, self.tests[k])
        return train, self.tests[k].copy()

    @property
    def is_partition(self) -> bool:
        """Whether each row is held out just once, and trained on in every other fold."""
        if self.trains or self.sizes.sum() != self.n:
            return False
        return len(other_rows(self.n, np.concatenate(self.tests))) == 0


def other_rows(n: int, rows: Indices) -> Indices:
    """The row numbers below `n` that are not in `rows`."""
    kept = np.ones(n, dtype=bool)
    kept[rows] = False
    return kept.nonzero()[0]


class Fold(NamedTuple):
    """Rows to fit on, and held-out rows that are measured from the training rows' means."""

    train: Centred
    Phi_test: Array
    t_test: Array

    def misses(self, weights: Array) -> Array:
        """For each row of a solver's weights, numbers whose squares sum to the held-out error."""
        misses = weights / self.train.scale @ self.Phi_test.T
        return np.subtract(self.t_test, misses, out=misses)


class FoldedTable:
    """The `Fold`s of one table.

    In K-fold cross-validation each row is trained on K - 1 times. So if the K parts are tall,
    each is compressed once, and the folds are put together from those.
    """

    def __init__(
        self, Phi: Array, t: Array, splits: Splits, intercept: bool, standardize: bool
    ) -> None:
        self._Phi, self._t, self._splits = Phi, t, splits
        self._intercept, self._standardize = intercept, standardize
        rows, M = len(t) // len(splits), Phi.shape[1]
        tall = rows >= 2 * M and rows * M >= WORTH_A_SHORTCUT and splits.is_partition
        self._parts = [compress(self._centred(part)) for part in splits.tests] if tall else []

    def __len__(self) -> int:
        return len(self._splits)

    def __iter__(self) -> Iterator[Fold]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, k: int) -> Fold:
        if self._parts:
            train = _pool(self._parts[:k] + self._parts[k + 1 :])
            Phi_test, t_test = _about(self._parts[k], train.Phi_mean, train.t_mean)
        else:
            rows, test = self._splits[k]
            train = self._centred(rows)
            Phi_test, t_test = self._Phi[test] - train.Phi_mean, self._t[test] - train.t_mean
        return Fold(self._finished(train), Phi_test, t_test)

    def whole(self) -> Centred:
        """All the rows, prepared as a fold's training rows are."""
        if self._parts:
            return self._finished(_pool(self._parts))
        return self._finished(subtract_means(self._Phi, self._t, self._intercept))

    def _centred(self, rows: Indices) -> Centred:
        return subtract_means(self._Phi.take(rows, axis=0), self._t[rows], self._intercept)

    def _finished(self, data: Centred) -> Centred:
        small = compress(data)
        return to_unit_variance(small) if self._standardize else small


def _about(part: Centred, Phi_origin: Array, t_origin: Array) -> tuple[Array, Array]:
    """A part measured from another origin: Σ(y - c)² = Σ(y - ȳ)² + N(ȳ - c)², so add one row."""
    Phi_row = part.N**0.5 * (part.Phi_mean - Phi_origin)
    t_row = part.N**0.5 * (part.t_mean - t_origin)
    return np.vstack([part.Phi, Phi_row]), np.append(part.t, t_row)


def _pool(parts: list[Centred]) -> Centred:
    """All the parts' points together, centred on their common mean."""
    first, sizes = parts[0], np.array([part.N for part in parts])
    N = int(sizes.sum())
    # Averaging differences from the first part keeps a constant column exactly constant.
    Phi_mean = first.Phi_mean + sizes / N @ [part.Phi_mean - first.Phi_mean for part in parts]
    t_mean = first.t_mean + sizes / N @ [part.t_mean - first.t_mean for part in parts]
    Phi, t = map(np.concatenate, zip(*(_about(part, Phi_mean, t_mean) for part in parts)))
    lengths = column_lengths(Phi)
    real = varies(lengths, N**0.5 * abs(Phi_mean))
    Phi *= real
    return Centred(Phi, t, N, first.intercept, Phi_mean, t_mean, lengths * real, first.scale)
