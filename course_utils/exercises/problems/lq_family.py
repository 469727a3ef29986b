"""The exercises of lesson 08."""

import numpy as np

import course_utils as cu

from ...numerics.inputs import Array
from ..definition import exercise
from ..examples import data_and_lam, positive


@exercise(
    lambda rng, size: (np.linspace(-3, 3, 8 * size).round(2) + 0.003, positive(rng)),
    "There are two candidates: w = 0, which costs z²/2, and w = z, which costs λ.",
)
def hard_threshold(z: Array, lam: float) -> Array:
    return np.where(z**2 / 2 > lam, z, 0.0)


hard_threshold.mistakes = {
    "You cut at λ. Compare the two costs: the cut is where z²/2 = λ.": (
        lambda z, lam: z * (abs(z) > lam)
    ),
    "A factor of 2: you cut at √λ, forgetting the ½.": lambda z, lam: z * (z**2 > lam),
    "That is soft thresholding, q = 1.": lambda z, lam: z - np.clip(z, -lam, lam),
    "Large negative values should survive too.": lambda z, lam: z * (z > (2 * lam) ** 0.5),
}


@exercise(
    lambda rng, size: (*data_and_lam(rng, size), positive(rng)),
    "Add M made-up rows to Phi, with targets 0, whose squared residuals sum to lam2 * ‖w‖².",
)
def elastic_net(Phi: Array, t: Array, lam1: float, lam2: float) -> Array:
    M = Phi.shape[1]
    taller = np.vstack([Phi, np.sqrt(lam2) * np.eye(M)])
    return cu.lasso(taller, np.append(t, np.zeros(M)), lam1, intercept=False).weights


elastic_net.mistakes = {
    "The extra rows get squared, so they need √λ₂, not λ₂.": (
        lambda Phi, t, lam1, lam2: elastic_net(Phi, t, lam1, lam2**2)
    ),
    "A factor of 2: the ridge term's ½ is already supplied by the squared error.": (
        lambda Phi, t, lam1, lam2: elastic_net(Phi, t, lam1, lam2 / 2)
    ),
    "Pass intercept=False, or the made-up rows take part in fitting an intercept.": (
        lambda Phi, t, lam1, lam2: (
            cu.lasso(
                np.vstack([Phi, lam2**0.5 * np.eye(Phi.shape[1])]),
                np.pad(t, (0, Phi.shape[1])),
                lam1,
            ).weights
        )
    ),
}
