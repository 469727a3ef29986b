"""A small course to try the commands on."""

import csv
import json
from pathlib import Path

import pytest

from course_utils.commands.cli import main

HOMEWORK = Path(__file__).parents[2] / "notebooks" / "homework"


class Notebook(dict):
    """A notebook as plain JSON, edited without the help of the code under test."""

    @classmethod
    def read(cls, path):
        notebook = cls(json.loads(path.read_bytes()))
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook

    def cell(self, name):
        return next(cell for cell in self["cells"] if cell["id"] == name)

    def put(self, name, text):
        self.cell(name)["source"] = text
        return self

    def insert(self, after, cell):
        self["cells"].insert(self["cells"].index(self.cell(after)) + 1, cell)
        return self

    def add(self, after, code):
        cell = {"cell_type": "code", "id": f"new-{len(self['cells'])}", "metadata": {}}
        return self.insert(after, cell | {"source": code, "outputs": [], "execution_count": None})

    def delete(self, name):
        self["cells"].remove(self.cell(name))
        return self

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(self, indent=1), encoding="utf-8")


class Course:
    """One source notebook, with folders for its student copy, submissions and results."""

    def __init__(self, folder, name="template.ipynb"):
        self.source, self.copy = folder / "source" / name, folder / "release" / name
        self.inbox, self.results = folder / "submissions", folder / "results"
        self.grades = self.results / "grades.csv"
        self.original = Notebook.read(HOMEWORK / name)
        self.original.save(self.source)
        self.inbox.mkdir()

    def assign(self, *options, seed=7):
        where = ["--seed", str(seed), "--to", str(self.copy.parent)]
        return main(["assign", str(self.source), *where, *options])

    def grade(self, *options, seed=7):
        where = ["--seed", str(seed), "--to", str(self.results)]
        return main(["grade", str(self.source), str(self.inbox), *where, *options])

    def blank(self):
        return Notebook.read(self.copy)

    def solved(self):
        notebook = self.blank()
        for cell in self.original["cells"]:
            if cell["cell_type"] == "code" and cell["metadata"]["nbgrader"]["solution"]:
                notebook.put(cell["id"], cell["source"])
        return notebook

    def hand_in(self, **notebooks):
        for student, notebook in notebooks.items():
            notebook.save(self.inbox / f"{student}.ipynb")

    def rows(self):
        with open(self.grades, encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def enter(self, student, delimiter=",", **entries):
        """Type into grades.csv, as an instructor would."""
        rows = self.rows()
        rows[student] = rows.get(student, {"student": student}) | entries
        header = list({column: None for row in rows.values() for column in row})
        with open(self.grades, "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, header, delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows.values())

    def page(self, student):
        return (self.results / "feedback" / f"{student}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    return lambda *name: Course(tmp_path_factory.mktemp("course"), *name)


@pytest.fixture(scope="session")
def template_copy(new_course):
    course = new_course()
    assert course.assign() == 0
    return course.blank()


@pytest.fixture
def course(new_course, template_copy):
    """The template, set with seed 7. Its tests give 3 points for q1 and 2 for q2."""
    course = new_course()
    template_copy.save(course.copy)
    return course
