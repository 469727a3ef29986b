"""The results folder: grades.csv, what the instructor has typed into it, and saved results."""

import json
import math
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from .assignment import Assignment
from .marking import Result
from .spreadsheet import as_text, from_text, read_rows, replace_file, write_rows

AWAITING = "awaiting"


@dataclass
class Record:
    """All that is known about one student.

    Attributes
    ----------
    result, digest, conditions
        The last grading, with fingerprints of the work and of the tests that were run on it.
    notes
        Problems with the files handed in, as of the latest run.
    entered, entered_for
        The instructor's marks by question, and the fingerprint of the work that they were for.
    extras
        The entries in columns that the instructor added.
    shown, shown_for
        The marks last written to grades.csv, which tell an edit from no edit, and their work.
    """

    result: Result | None = None
    digest: str = ""
    conditions: str = ""
    notes: list[str] = field(default_factory=list)
    entered: dict[str, float] = field(default_factory=dict)
    entered_for: str = ""
    extras: dict[str, str] = field(default_factory=dict)
    shown: dict[str, float | None] = field(default_factory=dict)
    shown_for: str = ""


class Gradebook:
    """The marks for one assignment and seed. Opening it writes nothing."""

    def __init__(self, folder: Path, assignment: Assignment) -> None:
        self.path, self._state = folder / "grades.csv", folder / "gradebook.json"
        self._questions = assignment.questions
        self._identity = f"{assignment.name} with seed {assignment.seed}"
        self.records: dict[str, Record] = {}
        if self._state.exists():
            self._load()
        elif self.path.exists() or (folder / "feedback").exists():
            raise ValueError(
                f"{folder} has grades or feedback, but not the {self._state.name} that goes with "
                "them. Choose another folder with --to."
            )
        self._take_edits()

    def _load(self) -> None:
        try:
            state = json.loads(self._state.read_bytes())
            identity = state["for"]
            for student, saved in state["records"].items():
                result = saved["result"] and Result(**saved["result"])
                self.records[student] = Record(**saved | {"result": result})
        except (ValueError, LookupError, TypeError):
            raise ValueError(
                f"{self._state} is damaged. Choose another folder with --to."
            ) from None
        if identity != self._identity:
            raise ValueError(
                f"{self.path.parent} holds the marks for {identity}, not {self._identity}. "
                "Check SOURCE and --seed, or choose another folder with --to."
            )

    def automatic(self, record: Record, name: str) -> float | None:
        """What the tests gave for a question, if they have been run."""
        cells, marks = self._questions[name].cells, record.result.marks if record.result else {}
        return (
            round(sum(marks[cell] for cell in cells), 3) if cells.keys() <= marks.keys() else None
        )

    def marks(self, record: Record) -> dict[str, float | None]:
        """The mark for each question. The instructor's wins, and None means that there is none."""
        return {q: record.entered.get(q, self.automatic(record, q)) for q in self._questions}

    def total(self, record: Record) -> float | None:
        """The sum of the marks so far, or None for a student who could not be graded."""
        given = [mark for mark in self.marks(record).values() if mark is not None]
        return sum(given) if given or record.result else None

    def problems(self, record: Record) -> list[str]:
        """Everything about this student that the instructor should look at."""
        problems = [*record.notes, *(record.result.problems if record.result else [])]
        if record.entered and record.entered_for not in ("", record.digest):
            problems.append("the work changed after marks were entered by hand")
        for name, mark in record.entered.items():
            if name not in self._questions:
                problems.append(
                    f"the mark of {mark:g} for {name}, no longer a question, is left out"
                )
            elif (tested := self.automatic(record, name)) not in (None, mark):
                problems.append(f"{name} was marked by hand (the tests gave {tested:g})")
        return problems

    def remember(self) -> None:
        """Save the records, so that an interrupted run can carry on from here."""
        self._state.parent.mkdir(parents=True, exist_ok=True)
        state = {"for": self._identity, "records": self.records}
        replace_file(self._state, json.dumps(state, default=vars))

    def publish(self) -> None:
        """Write grades.csv, keeping whatever has been typed into it, even during this run."""
        self._take_edits()
        self.remember()
        extras = {"comment": ""} | {c: "" for r in self.records.values() for c in r.extras}
        header = ["student", "total", *self._questions, "problem"]
        header += [column for column in extras if column not in header]
        write_rows(self.path, header, map(self._row, sorted(self.records)))
        for record in self.records.values():
            record.shown, record.shown_for = self.marks(record), record.digest
        self.remember()

    def _row(self, student: str) -> dict[str, str]:
        record = self.records[student]
        row = {column: as_text(text) for column, text in record.extras.items()}
        for name, mark in (self.marks(record) | {"total": self.total(record)}).items():
            waiting = record.result and name != "total" and self._questions[name].written
            row[name] = f"{mark:g}" if mark is not None else AWAITING if waiting else ""
        problems = "; ".join(self.problems(record))
        return row | {"student": as_text(student), "problem": as_text(problems)}

    def _take_edits(self) -> None:
        seen = set()
        for row in read_rows(self.path) if self.path.exists() else []:
            student = unicodedata.normalize("NFC", from_text(row.pop("student", "")))
            if student in seen or not student.strip():
                raise ValueError(f"{self.path} needs one row per student: see the row {student!r}.")
            seen.add(student)
            record = self.records.setdefault(student, Record())
            for column, text in row.items():
                if column in self._questions:
                    self._take_mark(record, column, self._number(text, student, column))
                elif column not in ("total", "problem", *record.shown):
                    record.extras[column] = from_text(text)

    def _take_mark(self, record: Record, name: str, mark: float | None) -> None:
        if mark is None:
            record.entered.pop(name, None)
        elif mark != record.shown.get(name):
            record.entered[name], record.entered_for = mark, record.shown_for

    def _number(self, text: str, student: str, name: str) -> float | None:
        if text.strip().lower() in ("", AWAITING):
            return None
        try:
            mark = round(float(text.replace(",", ".")), 3)
        except ValueError:
            mark = math.nan
        points, record = self._questions[name].points, self.records[student]
        if not 0 <= mark <= points and mark != record.shown.get(name):
            raise ValueError(
                f"{self.path} gives {student} {text!r} for {name}. "
                f"Write a number from 0 to {points:g}, or leave it empty."
            )
        return mark
