"""Homework, from a source notebook to a gradebook.

The names here are those that an assignment's own cells use, and they need no nbgrader. To read
the rest, start at `workflow`.
"""

from .checks import Mismatch, expect, own, require
from .sampling import sample

__all__ = ["Mismatch", "expect", "own", "require", "sample"]
