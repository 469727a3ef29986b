"""The part of grading that runs inside a submission's kernel."""

import ast
import random
import sys
import warnings
from numbers import Real
from typing import Any

import numpy as np

from ...homework.checks import Mismatch


def call(function: str, *arguments: str) -> str:
    """A line of code that calls a function of this module without binding any name."""
    return f"__import__('importlib').import_module({__name__!r}).{function}({', '.join(arguments)})"


def prepare(namespace: dict[str, Any]) -> None:
    """Make a fresh kernel repeatable, and spare it from drawing figures that nobody will see."""
    namespace["get_ipython"]().display_formatter.format = _numbers_only
    namespace["exit"] = namespace["quit"] = sys.exit  # IPython's own would end a later cell
    reseed()


def _numbers_only(value: Any, *_: Any, **__: Any) -> tuple[dict[str, str], dict]:
    """Show a cell's value only if it is a number, which nbgrader reads as partial credit."""
    number = isinstance(value, Real) and not isinstance(value, bool)
    return {"text/plain": str(float(value))} if number else {}, {}


def reseed() -> None:
    """Reset the global random generators, whatever the student has done with them."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


def run_hidden(code: str, namespace: dict[str, Any], seed: int) -> Any:
    """Run hidden tests, leaving behind no variable and no error message that quotes them.

    Returns
    -------
    The value of their last line, as a cell would.
    """
    scope = namespace | {"SEED": seed}
    tree = ast.parse(code)
    last = tree.body[-1] if tree.body else None
    value = None
    try:
        if isinstance(last, ast.Expr):
            tree.body.pop()
        with warnings.catch_warnings(action="ignore"):  # the student may have made them errors
            exec(compile(tree, "<hidden>", "exec"), scope)
            if isinstance(last, ast.Expr):
                value = eval(compile(ast.Expression(last.value), "<hidden>", "eval"), scope)
    except NotImplementedError:
        raise NotImplementedError from None
    except Mismatch as error:
        raise Mismatch(str(error)) from None
    except NameError as error:
        raise Mismatch(f"A hidden test needs {error.name}, which is not defined.") from None
    except AssertionError:
        raise Mismatch("A hidden test failed.") from None
    except BaseException as error:
        raise Mismatch(f"A hidden test stopped with {type(error).__name__}.") from None
    return value
