"""Ways to divide rows into a part to fit on and a part to score on."""

from collections.abc import Sequence
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.inputs import Indices, as_count, as_number

Split = tuple[Indices, Indices]
Folds = int | str | ArrayLike | Sequence[Split]


class _ByLabel(Sequence[Split]):
    """Fold k holds out the rows labelled k. Made on demand, since N folds would fill N × N."""

    def __init__(self, labels: Indices) -> None:
        self.labels, self.folds = labels, range(labels.max() + 1)

    def __len__(self) -> int:
        return len(self.folds)

    def __getitem__(self, k: Any) -> Any:
        if isinstance(k, slice):
            return [self[i] for i in self.folds[k]]
        held_out = self.labels == self.folds[k]
        return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def holdout(n: int, fraction: float = 0.25, seed: int = 0) -> Split:
    """Shuffle `n` rows, and hold out a `fraction` of them.

    Returns
    -------
    train, test
        Row numbers.
    """
    size = round(as_count(n, "n", 2) * as_number(fraction, "fraction"))
    if not 0 < size < n:
        raise ValueError(
            f"fraction={fraction} holds out {size} of {n} rows. Choose one between 0 and 1 that "
            "leaves at least one row on each side."
        )
    order = np.random.default_rng(seed).permutation(n)
    return np.sort(order[size:]), np.sort(order[:size])


def k_fold(n: int, k: int = 5, seed: int = 0) -> Sequence[Split]:
    """Shuffle `n` rows and deal them into `k` folds: a (train, test) pair for each."""
    if as_count(k, "The number of folds", 2) > as_count(n, "The number of rows", 2):
        raise ValueError(
            f"There are more folds ({k}) than rows ({n}). Use at most {n} folds, or folds='loo'."
        )
    return _ByLabel(np.random.default_rng(seed).permutation(n) % k)


def leave_one_out(n: int) -> Sequence[Split]:
    """`n` folds, each holding out one row."""
    return _ByLabel(np.arange(as_count(n, "The number of rows", 2)))


def forward_splits(n: int, k: int = 5) -> Sequence[Split]:
    """For a series: cut `n` rows into k + 1 blocks, and predict each from all those before it."""
    if as_count(k, "The number of folds") >= as_count(n, "The number of rows", 2):
        raise ValueError(f"{k} forward folds need more than {n} rows. Use at most {n - 1} folds.")
    return [(np.arange(block[0]), block) for block in np.array_split(np.arange(n), k + 1)[1:]]


def as_splits(folds: Any, n: int, seed: int) -> Sequence[Split]:
    """Understand `folds`: a number K, "loo", a label for each row, or (train, test) pairs."""
    if isinstance(folds, str):
        if folds != "loo":
            raise ValueError(f"folds={folds!r} is not understood. Use a number, or 'loo'.")
        return leave_one_out(n)
    if isinstance(folds, Number) or folds is None:
        return k_fold(n, folds, seed)  # type: ignore[arg-type]
    if isinstance(folds, _ByLabel) and len(folds.labels) == n:
        return folds
    items = list(folds)
    if items and not np.isscalar(items[0]) and hasattr(items[0], "__len__"):
        return [_as_pair(pair, n) for pair in items]
    if len(items) != n:
        raise ValueError(f"folds has {len(items)} labels for {n} rows. Give one label per row.")
    try:
        names, labels = np.unique(items, return_inverse=True)
        complete = all(label == label for label in items)  # NaN differs from itself
    except TypeError:
        complete = False
    if not complete:
        raise ValueError("Some fold labels are missing. Give every row a number or a name.")
    if len(names) < 2:
        raise ValueError("Every row has the same fold label. Use at least two different labels.")
    return _ByLabel(labels)


def _as_pair(pair: Any, n: int) -> Split:
    if len(pair) != 2 or np.ndim(pair[0]) != 1:
        raise ValueError("folds must be a list of (train, test) pairs: for one, write [pair].")
    try:
        train, test = (np.arange(n)[np.asarray(rows)] for rows in pair)
    except IndexError:
        raise ValueError(f"Each side of a split must list rows between 0 and {n - 1}.") from None
    if not (len(train) and len(test)) or np.isin(test, train).any():
        raise ValueError("Each split needs training rows and test rows, with no row in both.")
    return train, test
