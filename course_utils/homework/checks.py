"""What an assignment's tests are written with."""

import sys
from collections.abc import Callable
from copy import deepcopy
from enum import StrEnum
from functools import wraps
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

LIBRARIES = {"course_utils": "course_utils", "sklearn": "scikit-learn"}

# Every hint that a test has offered. Feedback shows only those offered while the solution ran.
hints: set[str] = set()


class Fault(StrEnum):
    """The ways in which a result can differ from the expected one."""

    RAGGED = "The result has parts of unequal length."
    NONE = "The result is None: is a return statement missing?"
    TYPE = "The result is not made of real numbers."
    SHAPE = "The result has the wrong shape."
    NOT_FINITE = "The result holds NaN or infinity."
    VALUE = "The result has the wrong value."


class Mismatch(AssertionError):
    """A failed test. Its message is for the student's feedback, so it holds no expected value."""


def require(condition: Any, hint: str) -> None:
    """Fail with `hint` unless `condition` is true."""
    hints.add(str(hint))
    if not condition:
        raise Mismatch(hint)


def expect(
    actual: Any, expected: ArrayLike, hint: str = "", *, rtol: float = 1e-6, atol: float = 1e-12
) -> None:
    """Fail unless `actual` has the shape of `expected`, and nearly its values.

    Parameters
    ----------
    actual, expected
        Numbers, lists or arrays. None, NaN and text never pass.
    hint
        What to tell the student on failure, even if the test is hidden.
    rtol, atol
        Each entry may be off by `atol` plus `rtol` times the largest expected magnitude.
    """
    hints.add(str(hint))
    if fault := _fault(actual, np.asarray(expected, dtype=float), rtol, atol):
        error = Mismatch(f"{fault} {hint}".strip())
        # A note is shown in the student's own notebook, but is no part of the message.
        error.add_note(f"Expected: {expected!s}\nFound:    {actual!s}")
        raise error


def _fault(actual: Any, expected: np.ndarray, rtol: float, atol: float) -> str:
    try:
        values = np.asarray(actual)
    except ValueError:
        return Fault.RAGGED
    if actual is None:
        return Fault.NONE
    if values.dtype.kind not in "iuf":
        return Fault.TYPE
    if values.shape != expected.shape and not (values.size == 1 and expected.ndim == 0):
        return Fault.SHAPE
    if not np.isfinite(values).all():
        return Fault.NOT_FINITE
    close = abs(values - expected) <= atol + rtol * abs(expected).max(initial=0)
    return "" if close.all() else Fault.VALUE


def own(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, made to fail if it hands its work to course_utils or scikit-learn.

    It is given copies of its arguments, so that it cannot change a test's data.
    """

    @wraps(function)
    def watched(*arguments: Any, **keywords: Any) -> Any:
        arguments, keywords = deepcopy((arguments, keywords))
        used = set()

        def notice(frame: FrameType, event: str, argument: Any) -> None:
            module = str(frame.f_globals.get("__name__"))
            if not module.startswith(__package__):
                used.add(module.partition(".")[0])

        tracer = sys.gettrace()
        sys.settrace(notice)
        try:
            result = function(*arguments, **keywords)
        finally:
            sys.settrace(tracer)
        for module, name in LIBRARIES.items():
            require(module not in used, f"This function calls {name}. Write it yourself, in NumPy.")
        return result

    return watched
