"""The `assign` and `grade` commands."""

from typing import Any


def add_homework_commands(commands: Any) -> None:
    """Add this package's commands to the `course-utils` parser."""
