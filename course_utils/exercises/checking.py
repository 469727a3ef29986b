"""Run a student's function on fresh inputs, and say what went wrong."""

from copy import deepcopy
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from .definition import EXERCISES, Exercise, Function

SIZES = (2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 5, 6, 6)
HEADLINES = {
    "correct": ("✓ Correct", "#00875f"),
    "not attempted": ("○ Not attempted yet", "#888888"),
    "wrong": ("✗ Not yet", "#d55e00"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """`status` is "correct", "not attempted" or "wrong". It is true only when correct."""

    exercise: Exercise
    status: str
    message: str
    example: str = ""

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return f"{HEADLINES[self.status][0]}. {self.message}\n{self.example}".strip()

    def _repr_html_(self) -> str:
        headline, colour = HEADLINES[self.status]

        def block(words: str) -> str:
            return f"<pre>{escape(words)}</pre>" if words else ""

        def folded(title: str, content: str) -> str:
            return f"<details><summary>{title}</summary>{content}</details>" if content else ""

        hint = self.exercise.hint and f"<p>{escape(self.exercise.hint)}</p>"
        return (
            f'<div class="mathjax_ignore" style="border-left:4px solid {colour};padding-left:12px">'
            f"<p><b>{headline}.</b> {escape(self.message)}</p>{block(self.example)}"
            f"{folded('Hint', hint)}{folded('Worked answer', block(self.exercise.answer))}</div>"
        )


def _attempt(function: Function, arguments: tuple[Any, ...]) -> tuple[Any, bool]:
    """The result or the exception, and whether the function changed its arguments."""
    copies = deepcopy(arguments)
    try:
        result = function(*copies)
    except Exception as error:
        result = error
    return result, not all(np.array_equal(a, b) for a, b in zip(arguments, copies))


def _numbers(result: Any) -> Any:
    """The result as an array, or None if it does not consist of numbers."""
    try:
        return None if result is None else np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        return None


def _same(actual: Any, expected: Any) -> bool:
    if isinstance(expected, tuple):
        parts = actual if isinstance(actual, tuple | list) or np.ndim(actual) else ()
        return len(parts) == len(expected) and all(map(_same, parts, expected))
    a, e = _numbers(actual), _numbers(expected)
    if a is None or e is None or a.shape != e.shape:
        return False
    return bool(np.allclose(a, e, rtol=1e-6, atol=1e-8 * max(1, abs(e).max(initial=0))))


def _wrong_form(actual: Any, expected: Any) -> str | None:
    """A complaint about the result's type or shape, if there is one."""
    if isinstance(expected, tuple):
        if not isinstance(actual, tuple | list) or len(actual) != len(expected):
            return f"Wrong shape: return {len(expected)} things, separated by commas."
        return next(filter(None, map(_wrong_form, actual, expected)), None)
    a, e = _numbers(actual), np.asarray(expected)
    if a is None:
        advice = " Return its .weights." if hasattr(actual, "weights") else ""
        return f"The result should be numbers, but it is a {type(actual).__name__}.{advice}"
    if a.shape == e.shape:
        return None
    wanted = f"an array of shape {e.shape}" if e.ndim else "a single number"
    if e.ndim == 2 and _same(a.T, e):
        return f"The result is transposed. It needs one row per point: {wanted}, not {a.shape}."
    return f"Wrong shape: the result should be {wanted}, but its shape is {a.shape}."


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    if isinstance(value, np.ndarray):
        return np.array2string(value, precision=5, suppress_small=True, separator=", ")
    return f"{value:.7g}" if isinstance(value, float) else repr(value)


def _diagnose(
    task: Exercise, cases: list[Any], results: list[Any], actual: Any, expected: Any
) -> str:
    for mistake, maker in task.mistakes.items():
        if all(_same(result, _attempt(maker, case)[0]) for case, result in zip(cases, results)):
            return mistake
    if isinstance(actual, Exception):
        advice = ""
        if any(word in str(actual) for word in ("mismatch", "not aligned", "broadcast")):
            advice = " The shapes do not fit. Is the design transposed? It has one row per point."
        return f"Your function raised {type(actual).__name__}: {str(actual).strip()}.{advice}"
    return _wrong_form(actual, expected) or "The result differs on this input."


def check(function: Function, name: str | None = None, *, seed: int | None = None) -> Verdict:
    """Try your function on fresh random inputs, against the exercise of the same name.

    Parameters
    ----------
    function
        The function itself, with no brackets after it.
    name
        The exercise, if your function is called something else.
    seed
        Fixes the inputs.
    """
    if not callable(function):
        raise TypeError("Pass the function itself, with no brackets: cu.check(ridge_weights).")
    name = name or getattr(function, "__name__", "")
    if name not in EXERCISES:
        raise ValueError(
            f"There is no exercise called {name!r}. Keep the function's original name: one of "
            f"{', '.join(sorted(EXERCISES))}."
        )
    task, rng = EXERCISES[name], np.random.default_rng(seed)
    cases = [task.inputs(rng, size) for size in SIZES]
    results, changed = map(list, zip(*(_attempt(function, case) for case in cases)))
    if all(r is None for r in results):
        return Verdict(task, "not attempted", f"{name} gives None. End it with return, not print.")
    if all(r is Ellipsis or isinstance(r, NotImplementedError) for r in results):
        return Verdict(task, "not attempted", f"{name} does not return an answer.")

    for case, actual in zip(cases, results):
        expected = task(*deepcopy(case))
        if not _same(actual, expected):
            rows = [*zip(task.parameters, case), ("expected", expected), ("yours", actual)]
            example = "\n".join(
                f"{label} = " + _shown(value).replace("\n", "\n" + " " * (len(label) + 3))
                for label, value in rows
            )
            return Verdict(
                task, "wrong", _diagnose(task, cases, results, actual, expected), example
            )
    if any(changed):
        message = "The values are right, but your inputs were changed. Use a = a - b, not a -= b."
        return Verdict(task, "wrong", message)
    return Verdict(task, "correct", f"{name} passed on {len(cases)} fresh inputs.")
