"""The names that an assignment's own cells use. They need no nbgrader."""

from .checks import Mismatch, expect, own, require
from .sampling import sample

__all__ = ["Mismatch", "expect", "own", "require", "sample"]
