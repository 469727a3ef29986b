"""Lets ``python -m course_utils`` stand for ``course-utils``."""

import sys

from .cli import main

sys.exit(main())
