"""A small course to try the commands on."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

from course_utils.commands.cli import main

HOMEWORK = Path(__file__).parents[2] / "notebooks" / "homework"
MOODLE = Path(__file__).parent / "moodle"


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
        self.roster = folder / "export.csv"
        self.original = Notebook.read(HOMEWORK / name)
        self.original.save(self.source)
        self.inbox.mkdir()

    def assign(self, *options, seed=7):
        where = ["--seed", str(seed), "--to", str(self.copy.parent)]
        return main(["assign", str(self.source), *where, *options])

    def grade(self, *options, seed=7, roster=True):
        where = ["--seed", str(seed), "--to", str(self.results)]
        where += ["--roster", str(self.roster)] if roster and self.roster.exists() else []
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

    def continue_from(self, other):
        """Take a copy of another course's submissions and results."""
        shutil.copytree(other.inbox, self.inbox, dirs_exist_ok=True)
        shutil.copytree(other.results, self.results)
        return self

    def download(self, files, roster):
        """Put a zip and a roster in the place of the folder of submissions."""
        self.inbox = self.roster.with_name("download.zip")
        self.inbox.write_bytes(zipped(files))
        self.roster.write_text(roster, encoding="utf-8")
        return self

    def from_moodle(self, kind, layout="folders"):
        """A real download, with the solution in place of each notebook."""
        with zipfile.ZipFile(MOODLE / f"{kind}-{layout}.zip") as real:
            files = {n: self.solved() if ".ipynb" in n else real.read(n) for n in real.namelist()}
        return self.download(files, (MOODLE / f"{kind}-worksheet.csv").read_text(encoding="utf-8"))

    def rows(self, sheet=None):
        """A sheet's rows, by the LMS's ID if it has one, or else by name."""
        return {row.get("lms id", row["student"]): row for row in read_table(sheet or self.grades)}

    def enter(self, key, delimiter=",", sheet=None, **entries):
        """Type into grades.csv or a copy of it, as an instructor would. _ stands for a space."""
        rows = self.rows(sheet)
        typed = {column.replace("_", " "): text for column, text in entries.items()}
        rows[key] = rows.get(key, {"student": key}) | typed
        write_table(sheet or self.grades, rows.values(), delimiter)

    def delete_row(self, key):
        write_table(self.grades, [row for k, row in self.rows().items() if k != key])

    def take_copy(self, name):
        """What a marker takes home."""
        return Path(shutil.copy(self.grades, self.results.parent / name))

    def page(self, student):
        return (self.results / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def zipped(files):
    """The bytes of a zip of notebooks, text or bytes, by name."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content) if isinstance(content, dict) else content)
    return buffer.getvalue()


def read_table(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_table(path, rows, delimiter=",", encoding="utf-8"):
    header = list({column: None for row in rows for column in row})
    with open(path, "w", encoding=encoding, errors="replace", newline="") as file:
        writer = csv.DictWriter(file, header, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
