"""Lets ``python -m course_utils`` stand for ``course-utils``."""

import sys

from .commands.cli import main

sys.exit(main())
