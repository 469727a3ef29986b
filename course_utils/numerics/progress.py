"""A progress bar that appears only once the work has turned out to be long."""

import sys
from collections.abc import Iterable, Iterator, Sized
from time import monotonic
from typing import TypeVar

T = TypeVar("T")
PATIENCE = 2.0  # seconds


def progress(steps: Iterable[T], label: str) -> Iterator[T]:
    """Yield the steps, and show a bar for those that remain after `PATIENCE` seconds."""
    deadline = monotonic() + PATIENCE
    total = len(steps) if isinstance(steps, Sized) else None
    remaining = iter(steps)
    for done, step in enumerate(remaining, start=1):
        yield step
        if monotonic() > deadline and done != total:
            from tqdm import tqdm

            # In a notebook, a bar on standard error would leave an empty pink box behind.
            stream = (
                sys.stdout if type(sys.stderr).__module__.startswith("ipykernel") else sys.stderr
            )
            yield from tqdm(remaining, label, total, leave=False, file=stream, initial=done)
            return
