"""An exercise is its solution, a way to make inputs, a hint, and the usual wrong answers."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]
Number = Any  # a float, or one of NumPy's
Inputs = Callable[[np.random.Generator, int], tuple[Any, ...]]

EXERCISES: dict[str, "Exercise"] = {}


@dataclass
class Exercise:
    """Made by `exercise`. Calling one calls its solution.

    Set `mistakes` to map each sentence that names a mistake to a function that makes it.
    """

    solution: Function
    inputs: Inputs
    hint: str
    mistakes: dict[str, Any] = field(default_factory=dict)

    def __call__(self, *arguments: Any) -> Any:
        return self.solution(*arguments)

    @property
    def parameters(self) -> list[str]:
        """The names of the solution's arguments."""
        return list(inspect.signature(self.solution).parameters)

    @property
    def answer(self) -> str:
        """The solution's source, as a student would write it: no decorator, no annotations."""
        try:
            source = textwrap.dedent(inspect.getsource(self.solution))
        except OSError:  # defined at a bare prompt, which keeps no source
            return ""
        definition: Any = ast.parse(source).body[0]
        body = source.splitlines()[definition.body[0].lineno - 1 :]
        return "\n".join([f"def {definition.name}({', '.join(self.parameters)}):", *body])


def exercise(inputs: Inputs, hint: str = "") -> Callable[[Function], Exercise]:
    """Make the decorated function the solution of an exercise of the same name.

    Parameters
    ----------
    inputs
        ``inputs(rng, size)`` returns a tuple of random arguments. `size` runs from 2 up, and
        should make the problem grow, so that the first failure shown is a small one.
    hint
        Shown folded away.
    """

    def define(solution: Function) -> Exercise:
        name = solution.__name__
        if name in EXERCISES and EXERCISES[name].solution.__module__.startswith(__package__):
            print(f"Your exercise {name} replaces the course's own, until Python restarts.")
        EXERCISES[name] = made = Exercise(solution, inputs, hint)
        return made

    return define
