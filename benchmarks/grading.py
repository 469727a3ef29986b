"""Time `course-utils grade` on a class of 200, and check every total.

    python benchmarks/grading.py [--students 200] [--source notebooks/homework/hw4_lasso.ipynb]

One student in ten hands in a blank copy, and one in fifty has an extra cell that never returns.
The rest hand in the solution, with the model answers. No two submissions are the same file. They
arrive as a Canvas download, are run in the sandbox, and get feedback and marking pages.
"""

import argparse
import csv
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep
from zipfile import ZipFile

import nbformat

DEFAULT = Path(__file__).parents[1] / "notebooks" / "homework" / "hw4_lasso.ipynb"


def command(*words: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", "course_utils", *words, "--seed", "1"]


def timed(*words: str | Path) -> float:
    """The seconds that one command takes, from start to exit."""
    start = perf_counter()
    subprocess.run(command(*words), check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


def interrupted(*words: str | Path) -> float:
    """The seconds from Ctrl-C to exit, ten seconds into a command."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or the command may ignore it
    with subprocess.Popen(command(*words)) as run:
        sleep(10)
        start = perf_counter()
        run.send_signal(signal.SIGINT)
    if run.returncode != 130:
        sys.exit("The command ended before it was interrupted.")
    return perf_counter() - start


def write_class(source: Path, copy: Path, download: Path, students: int) -> dict[str, float]:
    """Write the submissions, and return the total that each should get, by ID."""
    cells = nbformat.read(source, 4).cells
    labels = [cell.metadata.get("nbgrader", {}) for cell in cells]
    full = sum(label.get("points", 0) for label in labels if not label.get("solution"))
    totals = {}
    with ZipFile(download, "w") as archive:
        for n in range(students):
            notebook, blank = nbformat.read(copy, 4), n % 10 == 9
            for cell, original, label in zip(notebook.cells, cells, labels):
                if label.get("solution") and not blank:
                    cell.source = original.source
            extra = f"while True: {n}" if n % 50 == 0 else f"print({n})"
            notebook.cells.append(nbformat.v4.new_code_cell(extra))
            archive.writestr(f"mock_{100 + n}_{9000 + n}_{copy.name}", nbformat.writes(notebook))
            totals[str(100 + n)] = 0 if blank else full
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the grading of a class.")
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--source", type=Path, default=DEFAULT)
    options = parser.parse_args()
    source = options.source
    with TemporaryDirectory() as scratch:
        names = "release", "download.zip", "export.csv", "results"
        release, download, roster, results = (Path(scratch, name) for name in names)
        timed("assign", source, "--to", release)
        totals = write_class(source, release / source.name, download, options.students)
        rows = [f"Student,ID,Section,{source.stem} (1)", *(f"Mock {n},{n},," for n in totals)]
        roster.write_text("\n".join(rows), encoding="utf-8")
        grade = "grade", source, download, "--roster", roster, "--to", results
        first, again = timed(*grade), timed(*grade)
        with open(results / "grades.csv", encoding="utf-8-sig", newline="") as file:
            found = {row["lms id"]: float(row["total"]) for row in csv.DictReader(file)}
        stop = interrupted(*grade, "--timeout", "3600")  # which retries the endless loops
    if found != totals:
        sys.exit(f"Wrong totals for {[s for s in totals if found.get(s) != totals[s]]}")
    print(f"{options.students} submissions: {first:.0f} s. Rerun with no change: {again:.0f} s.")
    print(f"Ctrl-C during an endless loop, with all the pages written: {stop:.1f} s.")


if __name__ == "__main__":
    main()
