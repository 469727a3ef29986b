"""The two factorisations that every solver starts from.

`compress` shrinks N rows to at most M without changing any fit. `decompose` goes on to the
singular value decomposition (SVD), in which least squares and ridge are one division per
direction.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .centring import Problem, column_norms
from .inputs import EPS, Array

# Forming ΦᵀΦ is many times faster than QR on tall data, but squares the condition number.
GRAM_WORTH_TRYING = 20_000  # entries in Φ
GRAM_WORST_CONDITION = 1e5
# An ordinary SVD is accurate relative to the longest column, so it needs similar lengths.
SIMILAR_LENGTHS = 100


@dataclass(frozen=True, eq=False)
class Compressed:
    """A smaller problem with the same errors: ‖t - Φw‖² = ‖z - Rw‖² + outside, for every w."""

    R: Array
    z: Array
    outside: Any
    method: str  # "gram", "qr", or "none" if Φ was no taller than wide


def compress(problem: Problem) -> Compressed:
    """Write Φ = QR with orthonormal Q, and keep only R and z = Qᵀt."""
    Phi, t = problem.Phi, problem.t
    n, m = Phi.shape
    if n <= m + 1:
        return Compressed(Phi, t, np.zeros(t.shape[1:]), "none")
    if Phi.size >= GRAM_WORTH_TRYING and problem.norms.all():
        gram = Phi.T @ Phi
        eigenvalues = np.linalg.eigvalsh(gram / np.outer(problem.norms, problem.norms))
        if eigenvalues[-1] < GRAM_WORST_CONDITION * eigenvalues[0]:
            R = np.linalg.cholesky(gram).T
            z = np.linalg.solve(R.T, Phi.T @ t)
            return Compressed(R, z, column_norms(t - Phi @ np.linalg.solve(R, z)) ** 2, "gram")
    both: Any = np.linalg.qr(np.column_stack([Phi, t]), mode="r")
    rotated_t = both[:, m:].reshape(-1, *t.shape[1:])
    return Compressed(both[:m, :m], rotated_t[:m], column_norms(rotated_t[m:]) ** 2, "qr")


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Φ = U diag(s) Vᵀ with every s > 0, and the coordinates z = Uᵀt of the targets."""

    problem: Problem
    s: Array
    Vt: Array
    z: Array
    rss: Any  # of least squares: the squared length of the part of t that U cannot reach
    condition: float  # of the columns at about unit length: how far rounding errors are magnified
    _method: str
    _small_U: Array  # of the compressed problem

    @cached_property
    def U(self) -> Array:
        """An orthonormal basis of the column space. It has N rows, so it is built on demand."""
        Phi = self.problem.Phi
        if self._method == "gram":
            return Phi @ (self.Vt.T / self.s)
        if self._method == "qr":
            Q = np.linalg.qr(np.column_stack([Phi, self.problem.t])).Q
            return Q[:, : Phi.shape[1]] @ self._small_U
        return self._small_U

    def weights(self, lams: float | Array) -> Array:
        """Ridge weights V diag(s / (s² + λ)) Uᵀt: a row per λ, or a row per output."""
        gain = self.s / np.add.outer(lams, self.s**2)
        return (gain * self.z.T) @ self.Vt

    def degrees_of_freedom(self, lams: float | Array) -> Array:
        """The hat matrix's trace: Σ s² / (s² + λ), plus 1 for an intercept."""
        return (self.s**2 / np.add.outer(lams, self.s**2)).sum(axis=-1) + self.problem.intercept


def decompose(problem: Problem) -> Spectrum:
    """The SVD of the design, without the directions that are only rounding error."""
    small = compress(problem)
    used = problem.norms > 0
    lengths = problem.norms[used] if used.any() else np.ones(1)
    similar = lengths.max() <= SIMILAR_LENGTHS * lengths.min()

    # Rank is decided on columns of about unit length, so that it does not depend on units.
    unit = lengths.max() if similar else lengths
    U, s, Vt = _svd(small.R[:, used] / unit)
    # A column is known only to a fraction EPS of its size before it was centred.
    offset = len(problem.t) ** 0.5 * (problem.Phi_mean / problem.scale)[used] / unit
    rounding = s[:1] * max(problem.Phi.shape) ** 0.5 + column_norms((Vt * offset).T)
    real = s > 2 * EPS * rounding
    real[problem.dimension :] = False
    U, s, Vt = U[:, real], s[real], Vt[real]
    condition = float(s[0] / s[-1]) if len(s) else 1.0

    if similar:
        s = s * unit
    elif real.any():
        turn, s, Vt = _graded_svd(s[:, None] * Vt * unit)
        U = U @ turn

    directions = np.zeros((len(s), len(used)))
    directions[:, used] = Vt
    z = U.T @ small.z
    rss = small.outside + column_norms(small.z - U @ z) ** 2
    if len(s) == problem.dimension:
        rss = np.zeros_like(rss)  # interpolation: what is left is rounding
    if len(s) < len(lengths) and lengths.max() > 1e6 * lengths.min():
        miss = small.R @ (z.T / s @ directions).T - U @ z
        if np.linalg.norm(miss) > 1e-3 * np.linalg.norm(problem.t):
            raise ValueError(
                "The columns are so nearly dependent, and so different in size, that rounding "
                "would ruin the fit. Rescale them: PolynomialBasis does by default, and "
                "cu.standardized does it for any design."
            )
    return Spectrum(problem, s, directions, z, rss, condition, small.method, U)


def _svd(A: Array) -> tuple[Array, Array, Array]:
    """The thin SVD. LAPACK is quicker on the tall one of A and Aᵀ."""
    V, s, Ut = np.linalg.svd(A.T, full_matrices=False)
    return Ut.T, s, V.T


def _graded_svd(A: Array) -> tuple[Array, Array, Array]:
    """Jacobi's SVD, which keeps small singular values accurate beside very long columns."""
    from scipy.linalg import lapack, qr

    # Jacobi needs a square matrix. QR keeps the same accuracy if the longest columns come first.
    order = np.argsort(-column_norms(A))
    Q, R, pivots = qr(A.T[order], mode="economic", pivoting=True)
    # joba=2 allows any scaling of rows and columns; jobr=0 discards no small singular value.
    s, U, V, work, _, failed = lapack.dgejsv(R.T, joba=2, jobr=0, jobp=0)
    if failed:
        raise ArithmeticError("The SVD did not converge. Rescale the columns and try again.")
    return U[np.argsort(pivots)], s * work[0] / work[1], (Q @ V)[np.argsort(order)].T
