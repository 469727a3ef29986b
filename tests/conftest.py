import os

import lab
import pytest
from hypothesis import settings

settings.register_profile("course", derandomize=True, deadline=None, database=None)
settings.load_profile("course")


@pytest.fixture(scope="module")
def browser():
    try:
        with lab.chromium() as chromium:
            yield chromium
    except lab.NoBrowser as reason:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(reason))
