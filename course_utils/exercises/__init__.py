"""Exercises that name the mistake. The worked answers are in here: try them yourself first."""

from . import problems  # noqa: F401
from .checking import Verdict, check
from .definition import EXERCISES, Exercise, exercise

__all__ = ["EXERCISES", "Exercise", "Verdict", "check", "exercise"]
