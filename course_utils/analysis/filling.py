"""What stands in for a value that the fit cannot use: the mean of the rows that it learns from."""

from collections.abc import Iterator

import numpy as np

from ..datasets.dataset import Coding, Dataset, fill_gaps, known_means
from ..numerics.inputs import Array, Indices, Mask


def codings_in_use(data: Dataset) -> dict[Coding, list[int]]:
    """Each column of the table, with the places of its features in `data.X`."""
    source = {name: coding for coding in data.codings for name in coding.feature_names}
    places: dict[Coding, list[int]] = {}
    for j, name in enumerate(data.feature_names):
        places.setdefault(source.get(name, Coding(name)), []).append(j)
    return places


def unusable(X: Array, data: Dataset, rows: Indices) -> Iterator[tuple[list[int], Mask]]:
    """Features, and the rows of X in which they hold a gap or a category that `rows` lack."""
    for coding, places in codings_in_use(data).items():
        if coding.levels:
            seen, here = data.X[:, places][rows] != 0, X[:, places] != 0
            new_level = here[:, ~seen.any(axis=0)].any(axis=1)
            new_first_level = ~here.any(axis=1) & seen.any(axis=1).all()
            yield places, new_level | new_first_level
        elif coding.gaps and len(places) == 2:
            number, mark = map(data.feature_names.index, coding.feature_names)
            yield [number], X[:, mark] == 1


def with_gaps(X: Array, data: Dataset, rows: Indices) -> Array:
    """X with NaN for whatever is `unusable`."""
    holes = [(places, where) for places, where in unusable(X, data, rows) if where.any()]
    X = X.copy() if holes else X
    for places, where in holes:
        X[np.flatnonzero(where)[:, None], places] = np.nan
    return X


def filled(X: Array, data: Dataset, rows: Indices) -> Array:
    """X as a fit to these `rows` of `data` takes it.

    An unknown category becomes the categories' shares, so it is predicted as their average.
    """
    X = with_gaps(X, data, rows)
    if not np.isnan(X).any():
        return X
    return fill_gaps(X, known_means(with_gaps(data.X[rows], data, rows)))
