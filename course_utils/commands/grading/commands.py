"""The `assign` and `grade` commands."""

import argparse
import os
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .assignment import Assignment


def _assignment(options: argparse.Namespace) -> "Assignment":
    if find_spec("nbgrader") is None:
        raise ValueError(
            "Setting and grading homework needs nbgrader. In the project's folder (the one with "
            'pyproject.toml), run: python -m pip install ".[homework]"'
        )
    from .assignment import Assignment

    return Assignment(options.source, options.seed, options.include)


def _assign(options: argparse.Namespace) -> None:
    assignment = _assignment(options)
    from .workflow import assign

    print(assign(assignment, options.to, options.timeout))


def _grade(options: argparse.Namespace) -> None:
    assignment = _assignment(options)
    from .workflow import grade

    print(grade(assignment, options.submissions, options.to, options.timeout, options.jobs))


def _at_least(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"give a whole number, {least} or more, not {text!r}")
        return int(text)

    return read


def add_homework_commands(commands: Any) -> None:
    """Add this package's commands to the `course-utils` parser."""
    shared = argparse.ArgumentParser(add_help=False)
    add = shared.add_argument
    add("source", type=Path, metavar="SOURCE", help="the notebook with the solutions")
    add("--seed", type=_at_least(0), required=True, metavar="S", help="decides the data")
    add("--to", type=Path, required=True, metavar="DIR", help="the folder to write to")
    add(
        "--include", type=Path, action="append", default=[], metavar="FILE",
        help="a data file that the notebook reads (may be repeated)",
    )  # fmt: skip
    add(
        "--timeout", type=_at_least(1), default=30, metavar="SECONDS",
        help="the longest that one cell may run (default: 30)",
    )  # fmt: skip

    assign = commands.add_parser("assign", parents=[shared], help="write a homework's student copy")
    assign.set_defaults(run=_assign)

    grade = commands.add_parser(
        "grade",
        parents=[shared],
        help="grade a folder of homework",
        epilog="This runs the students' code with your rights. See docs/homework.md.",
    )
    grade.add_argument(
        "submissions", type=Path, metavar="SUBMISSIONS",
        help="a folder of <student>.ipynb files, or of one folder per student",
    )  # fmt: skip
    grade.add_argument(
        "--jobs", type=_at_least(1), default=min(_cores(), 8), metavar="N",
        help="how many students to grade at once (default: one per core, up to 8)",
    )  # fmt: skip
    grade.set_defaults(run=_grade)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
