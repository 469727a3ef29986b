"""Give a student their own copy of the lessons, and open it."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..resources import lessons

# No pop-up about Jupyter's news, and no "busy" icon in the tab, which would flicker at every frame.
SETTINGS = Path(__file__).parent / "jupyter/settings"


def _not_yet_run(lesson: Path) -> bytes:
    """The lesson with its outputs, but without the numbers that would make its cells look run."""
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        for part in [cell, *cell.get("outputs", [])]:
            if "execution_count" in part:
                part["execution_count"] = None
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def copy_lessons(directory: Path) -> str:
    """Copy the lessons that `directory` lacks, and say what happened. No file is ever replaced."""
    directory.mkdir(parents=True, exist_ok=True)
    copied = 0
    for lesson in lessons():
        content = _not_yet_run(lesson)
        with suppress(FileExistsError), open(directory / lesson.name, "xb") as copy:
            copy.write(content)
            copied += 1
    message = f"Your lessons are in {directory.resolve()} ({copied} newly copied)."
    if copied < len(lessons()):
        message += "\nThose already there were kept. For a fresh copy of one, rename yours first."
    return message


def open_lab(directory: Path, options: Sequence[str] = ()) -> None:
    """Run JupyterLab on the first lesson, until the student stops it."""
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
        f"--LabApp.app_settings_dir={SETTINGS}",
    ]
    # Without this, uploading a table of over 10 MB would drop the connection.
    command.append("--ServerApp.tornado_settings={'websocket_max_message_size': 500000000}")
    # As if this environment were activated, so that "!pip install" in a notebook reaches it.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    with subprocess.Popen(
        [*command, *options], cwd=directory, env=os.environ | {"PATH": path}
    ) as lab:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for JupyterLab, which asks first
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())
    if lab.returncode > 0:
        raise OSError("JupyterLab stopped with an error. Its own message is above.")
