"""A student's last step, from inside a notebook."""

import os
import subprocess
import sys

RUNNING = "COURSE_UTILS_RUNNING"  # is set while a notebook is being checked or graded


def check_file(path: str | os.PathLike[str]) -> None:
    """Print which assignment a saved notebook answers, and whether it runs from the top.

    This is the command ``course-utils check``. It does nothing while the notebook that calls it
    is itself being checked or graded.
    """
    if RUNNING not in os.environ:
        command = [sys.executable, "-X", "utf8", "-m", "course_utils", "check", path]
        report = subprocess.run(command, capture_output=True, encoding="utf-8")
        print(report.stdout + report.stderr, end="")
