"""Find each student's notebook among the files that were handed in."""

import hashlib
import json
import os
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .assignment import SEED_LINE, STAMP, Assignment

CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Cell:
    """A submitted cell: its type, its text, and the nbgrader ID and Jupyter ID that it bears."""

    kind: str
    text: str
    grade_id: str = ""
    jupyter_id: str = ""


@dataclass
class Submission:
    """One student's work. It has no cells if it cannot be graded, and `problems` says why."""

    cells: list[Cell] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    other_seed: int | None = None

    @property
    def digest(self) -> str:
        """A fingerprint that changes when the work does."""
        return hashlib.sha256(repr(self.cells).encode()).hexdigest()


def find_submissions(folder: Path, assignment: Assignment) -> dict[str, Submission]:
    """Read `<student>.ipynb` files and `<student>/` folders. Nothing is written."""
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. Put the submissions, unzipped, in one.")
    files: dict[str, list[Path]] = defaultdict(list)
    for entry in sorted(folder.iterdir()):
        if _is_clutter(entry.name):
            continue
        if entry.is_dir():
            inside = (path for path in sorted(entry.rglob("*")) if path.is_file())
            files[_legible(entry.name)] += [
                path for path in inside if not any(map(_is_clutter, path.relative_to(entry).parts))
            ]
        else:
            files[_legible(entry.stem.removesuffix(".ipynb"))].append(entry)
    if not files:
        raise ValueError(f"{folder} is empty. It should hold a notebook or a folder per student.")
    return {student: _choose(paths, folder, assignment) for student, paths in files.items()}


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def _legible(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _choose(paths: list[Path], folder: Path, assignment: Assignment) -> Submission:
    """The one notebook, among a student's files, that answers this assignment."""
    found, faults = {}, []
    for path in [path for path in paths if ".ipynb" in path.name.lower()] or paths:
        try:
            found[path] = _read(path, assignment)
        except (ValueError, OSError) as error:
            faults.append(f"{_legible(path.name)} {getattr(error, 'strerror', error)}")
    if not found:
        return Submission(problems=faults[:3] or ["the folder holds no notebook"])

    def expected(path: Path) -> bool:
        return path.suffix == ".ipynb" if path.parent == folder else path.name == assignment.name

    def listed(paths: list[Path]) -> str:
        return ", ".join(_legible(path.relative_to(folder).as_posix()) for path in paths)

    path, *rivals = list(filter(expected, found)) or list(found)
    if rivals:
        return Submission(problems=[f"several notebooks, keep one: {listed([path, *rivals])}"])
    submission = found.pop(path)
    if not expected(path):
        submission.problems.append(f"renamed file: {listed([path])}")
    if path.parent == folder and path.name == assignment.name:
        submission.problems.append("the file bears the assignment's name, not a student's")
    if found:
        submission.problems.append(f"other copies were not graded: {listed(list(found))}")
    return submission


def _read(path: Path, assignment: Assignment) -> Submission:
    try:
        notebook = json.loads(path.read_bytes())
        cells = [_cell(cell) for cell in notebook["cells"]]
        stamp = dict(notebook.get("metadata", {}).get(STAMP, {}))
        seeds = [int(stamp.get("seed", assignment.seed))]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("is not a notebook, or is damaged") from None
    lines = (line for cell in cells if cell.kind == "markdown" for line in cell.text.splitlines())
    titled = any(line.lstrip("# ").rstrip() == assignment.title for line in lines)
    if not (titled or stamp.get("assignment") == assignment.name):
        raise ValueError(f"is not a copy of {assignment.name}")
    if not cells:
        raise ValueError("has no cells")
    code = "\n".join(cell.text for cell in cells if cell.kind == "code")
    if not stamp and "BEGIN HIDDEN TESTS" in code:  # it was never issued, so it has no seed
        return Submission(cells, ["this is a copy of the source, not of the student's notebook"])
    for seed in [*seeds, *map(int, SEED_LINE.findall(code)[:1])]:
        if seed != assignment.seed:
            problem = f"wrong seed: this copy has seed {seed}, not {assignment.seed}"
            return Submission(problems=[problem], other_seed=seed)
    return Submission(cells)


def _cell(cell: dict[str, Any]) -> Cell:
    text = "".join(cell["source"]).replace("\r\n", "\n").encode(errors="replace").decode()
    labels = (cell.get("metadata") or {}).get("nbgrader") or {}
    return Cell(cell["cell_type"], text, str(labels.get("grade_id", "")), str(cell.get("id", "")))
