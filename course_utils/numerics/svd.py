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

SMALL, LARGE = 2_000, 20_000  # entries in Φ
# An ordinary SVD is accurate relative to the longest column, so it needs similar lengths.
SIMILAR_LENGTHS = 100

SVD = tuple[Array, Array, Array]


@dataclass(frozen=True, eq=False)
class Compressed:
    """A smaller problem with the same errors: ‖t - Φw‖² = ‖z - Rw‖² + outside, for every w."""

    R: Array
    z: Array
    outside: Any
    method: str  # "gram", "qr", or "none" if Φ was small or wide


def _units(problem: Problem) -> Any:
    """What to divide the non-zero columns by: one number if they are of similar length."""
    lengths = problem.norms[problem.norms > 0]
    longest = lengths.max(initial=0) or 1.0
    return longest if SIMILAR_LENGTHS * lengths.min(initial=np.inf) >= longest else lengths


def _through_gram(A: Array, rank: int, unit: Any) -> tuple[Array, Array] | None:
    """The singular values and right singular vectors of A / unit, from AᵀA, if that is safe.

    This is many times faster than QR, but it squares the condition number. We give up at most
    6 of the 16 digits for that on a large problem, and 3 on a middling one.
    """
    if A.size < SMALL:
        return None
    squares, V = np.linalg.eigh(A.T @ A / np.multiply.outer(unit, unit))
    squares, V = squares[::-1][:rank], V[:, ::-1][:, :rank]
    safe = squares[0] < (1e6 if A.size >= LARGE else 1e3) * squares[-1]
    return (np.sqrt(squares), V.T) if safe else None


def compress(problem: Problem) -> Compressed:
    """Write Φ = QR with orthonormal columns in Q, and keep only R (M × M) and z = Qᵀt."""
    Phi, t = problem.Phi, problem.t
    n, m = Phi.shape
    if n <= m + 1 or Phi.size < SMALL:
        return Compressed(Phi, t, np.zeros(t.shape[1:]), "none")
    unit = _units(problem)
    if problem.norms.all() and (found := _through_gram(Phi, m, unit)):
        s, Vt = found
        inverse = (Vt / unit).T / s  # of R
        z = inverse.T @ (Phi.T @ t)
        outside = column_norms(t - Phi @ (inverse @ z)) ** 2
        return Compressed(s[:, None] * Vt * unit, z, outside, "gram")

    # Block by block, to save memory: a block's rows can be replaced by their triangle.
    block = max(8192, 4 * m)
    both: Any = np.empty((0, m + t[:1].size))
    for start in range(0, n, block):
        rows = np.column_stack([Phi[start : start + block], t[start : start + block]])
        both = np.linalg.qr(np.vstack([both, rows]), mode="r")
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
    _U: Array | None

    @cached_property
    def U(self) -> Array:
        """An orthonormal basis of the column space. If it is tall, it is built only on demand."""
        if self._U is not None:
            return self._U
        U = self.problem.Phi @ (self.Vt.T / self.s)
        if self.condition > 30:  # dividing by s has magnified rounding errors: square it up again
            U = U @ np.linalg.inv(np.linalg.cholesky(U.T @ U)).T
        return U

    def weights(self, lams: float | Array) -> Array:
        """Ridge weights V diag(s / (s² + λ)) Uᵀt: a row per λ, or a row per output."""
        gain = self.s / np.add.outer(lams, self.s**2)
        return (gain * self.z.T) @ self.Vt

    def degrees_of_freedom(self, lams: float | Array) -> Array:
        """The hat matrix's trace: Σ s² / (s² + λ), plus 1 for an intercept."""
        return (self.s**2 / np.add.outer(lams, self.s**2)).sum(axis=-1) + self.problem.intercept


def decompose(problem: Problem) -> Spectrum:
    """The SVD of the design, without the directions that are only rounding error."""
    small, unit = compress(problem), _units(problem)
    used, similar = problem.norms > 0, np.ndim(unit) == 0

    # Rank is decided on columns of about unit length, so that it does not depend on units.
    U, s, Vt = _svd(small.R[:, used] / unit, small.method, problem.dimension)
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
    if not similar and len(s) < len(unit) and unit.max() > 1e6 * unit.min():
        miss = small.R @ (z.T / s @ directions).T - U @ z
        if np.linalg.norm(miss) > 1e-3 * np.linalg.norm(problem.t):
            raise ValueError(
                "The columns are so nearly dependent, and so different in size, that rounding "
                "would ruin the fit. Rescale them: PolynomialBasis does by default, and "
                "cu.standardized does it for any design."
            )
    return Spectrum(
        problem, s, directions, z, rss, condition, U if small.method == "none" else None
    )


def _svd(A: Array, method: str, dimension: int) -> SVD:
    """The thin SVD of a compressed design."""
    if method == "gram":  # the rows are perpendicular already
        s = column_norms(A.T)
        return np.eye(len(s)), s, A / s[:, None]
    if A.shape[1] >= 2 * len(A) > 2 and (found := _through_gram(A.T, dimension, 1.0)):
        s, Ut = found
        return Ut.T, s, Ut @ A / s[:, None]
    V, s, Ut = np.linalg.svd(A.T, full_matrices=False)
    return Ut.T, s, V.T


def _graded_svd(A: Array) -> SVD:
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
