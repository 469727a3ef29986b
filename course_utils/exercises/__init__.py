"""Exercises that name the mistake. The worked answers are in here: try them yourself first."""

from . import fitting, penalising, selecting  # noqa: F401  (importing them defines the exercises)
from .checking import Verdict, check
from .definition import EXERCISES, Exercise, exercise

__all__ = ["EXERCISES", "Exercise", "Verdict", "check", "exercise"]
