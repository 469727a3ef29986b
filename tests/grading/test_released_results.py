"""A results folder that version 0.1.0 wrote opens with its marks."""

import csv
import shutil

from known import ROOT

from course_utils.commands.cli import main


def test_marks_comments_and_added_columns_survive(tmp_path):
    shutil.copytree(ROOT / "tests/released/homework", tmp_path, dirs_exist_ok=True)
    source, inbox, results = (
        str(tmp_path / name) for name in ("source/template.ipynb", "submissions", "results")
    )
    assert main(["grade", source, inbox, "--seed", "7", "--to", results]) == 0

    with open(tmp_path / "results/grades.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert {name: [row[c] for c in ("total", "q1", "q2", "q3")] for name, row in rows.items()} == {
        "blank": ["0", "0", "0", "awaiting"],
        "broken": ["", "", "", ""],
        "overruled": ["4", "1", "2", "1"],
        "solved": ["6.5", "3", "2", "1.5"],
    }
    assert (rows["solved"]["comment"], rows["overruled"]["group"]) == (
        "Clear, and well argued.",
        "B",
    )
    page = (tmp_path / "results/feedback/solved.html").read_text(encoding="utf-8")
    assert "Clear, and well argued." in page
