"""Time `course-utils grade` on a class of 200, and check every total.

    python benchmarks/grading.py [--students 200] [--source notebooks/homework/hw4_lasso.ipynb]

One student in ten hands in a blank copy, and one in fifty has an extra cell that never returns.
The rest hand in the solution. No two submissions are the same file.
"""

import argparse
import csv
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat

DEFAULT = Path(__file__).parents[1] / "notebooks" / "homework" / "hw4_lasso.ipynb"


def timed(*words: str | Path) -> float:
    """The seconds that one command takes, from start to exit."""
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "course_utils", *words, "--seed", "1"], check=True)
    return perf_counter() - start


def write_class(source: Path, copy: Path, inbox: Path, students: int) -> dict[str, float]:
    """Write the submissions, and return the total that each should get."""
    cells = nbformat.read(source, 4).cells
    labels = [cell.metadata.get("nbgrader", {}) for cell in cells]
    full = sum(label.get("points", 0) for label in labels if not label.get("solution"))
    inbox.mkdir()
    totals = {}
    for n in range(students):
        notebook, blank = nbformat.read(copy, 4), n % 10 == 9
        for cell, original, label in zip(notebook.cells, cells, labels):
            if label.get("solution") and not blank:
                cell.source = original.source
        extra = "while True: pass" if n % 50 == 0 else f"print({n})"
        notebook.cells.append(nbformat.v4.new_code_cell(extra))
        nbformat.write(notebook, inbox / f"student_{n:03}.ipynb")
        totals[f"student_{n:03}"] = 0 if blank else full
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the grading of a class.")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--source", type=Path, default=DEFAULT)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        release, inbox, results = (Path(scratch, name) for name in ("release", "in", "results"))
        timed("assign", options.source, "--to", release)
        totals = write_class(options.source, release / options.source.name, inbox, options.students)
        first, again = (timed("grade", options.source, inbox, "--to", results) for _ in range(2))
        with open(results / "grades.csv", encoding="utf-8-sig", newline="") as file:
            found = {row["student"]: float(row["total"]) for row in csv.DictReader(file)}
    if found != totals:
        sys.exit(f"Wrong totals for {[s for s in totals if found.get(s) != totals[s]]}")
    print(f"{options.students} submissions: {first:.0f} s. Rerun with no change: {again:.0f} s.")


if __name__ == "__main__":
    main()
