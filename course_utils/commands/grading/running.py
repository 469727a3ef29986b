"""Run code cells in a kernel of their own, and outlive those that hang or crash it."""

import os
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute

from .assignment import QUIET
from .kernel import call

# The kernel starts in another folder, and the package may be a checkout that was never installed.
PRELUDE = f"""
__import__("sys").path.append({str(Path(__file__).parents[3])!r})
{call("prepare", "globals()")}
"""
ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    # Students are graded side by side, so each gets one thread.
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}


class _Execute(Execute):
    """Keeps a cell's error and its value, and nothing that it prints: a warning costs no marks."""

    def output(self, outs: list, msg: dict, display_id: Any, cell_index: int) -> Any:
        if msg["msg_type"] == "execute_result":
            return super().output(outs, msg, None, cell_index)
        return None


def run_cells(
    codes: Sequence[str], files: Mapping[str, bytes], timeout: int, stop: Event
) -> tuple[list[list[NotebookNode]], dict[int, str]]:
    """Run `codes` in order, in a scratch folder that holds `files`, unless `stop` is set.

    When a cell takes over `timeout` seconds or kills the kernel, all is run again without it.

    Returns
    -------
    outputs
        For each cell, its error or its value.
    abandoned
        What went wrong with each cell that was left out, by index.
    """
    abandoned: dict[int, str] = {}
    while True:
        cells = [new_code_cell("" if k in abandoned else code) for k, code in enumerate(codes)]
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            failure = _attempt(cells, Path(scratch), files, timeout, stop)
        if not failure:
            return [cell.outputs for cell in cells], abandoned
        if failure.keys() <= abandoned.keys():
            raise OSError("The Python kernel keeps stopping. Is the machine short of memory?")
        abandoned |= failure


def _attempt(
    cells: list[NotebookNode], scratch: Path, files: Mapping[str, bytes], timeout: int, stop: Event
) -> dict[int, str]:
    """Fill in the cells' outputs, as far as the first that has to be abandoned."""
    folder = scratch / "work"
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    runner = _Execute(
        log=QUIET,
        timeout=60,
        iopub_timeout=60,
        interrupt_on_timeout=False,
        shutdown_kernel="immediate",
    )
    runner.nb = new_notebook(cells=[new_code_cell(PRELUDE), *cells])
    # With no kernel directories to search, the kernel is this very Python.
    runner.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), log=QUIET)
    runner.km.connection_file = str(scratch / "kernel.json")
    # Socket files leave no ports for two kernels to race for, but their paths must be short.
    if sys.platform != "win32" and len(os.fsencode(scratch)) < 90:
        runner.km.transport, runner.km.ip = "ipc", str(scratch / "ipc")
    environment = os.environ | ENVIRONMENT | {"IPYTHONDIR": str(scratch / "ipython")}
    with runner.setup_kernel(
        cleanup_kc=True, cwd=str(folder), env=environment, stdout=DEVNULL, stderr=DEVNULL
    ):
        runner.execute_cell(runner.nb.cells[0], 0, store_history=False)
        runner.timeout = timeout
        for k, cell in enumerate(cells):
            if stop.is_set():
                raise CancelledError
            try:
                runner.execute_cell(cell, k + 1, store_history=False)
            except CellTimeoutError:
                return {k: f"timed out after {timeout} s"}
            except DeadKernelError:
                return {k: "crashed Python"}
    return {}
