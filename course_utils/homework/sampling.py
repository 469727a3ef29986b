"""Real data that differ from one seed to the next."""

import numpy as np

from ..datasets.bundled import load
from ..numerics.inputs import Array, as_count


def sample(name: str, rows: int, seed: int) -> tuple[Array, Array]:
    """`rows` different rows of a bundled data set, in an order that `seed` decides.

    Returns
    -------
    X, t
    """
    data = load(name)
    if as_count(rows, "rows") > len(data.t):
        raise ValueError(f"{name} has only {len(data.t)} rows, so it cannot give {rows}.")
    chosen = np.random.default_rng(seed).permutation(len(data.t))[:rows]
    return data.X[chosen], data.t[chosen]
