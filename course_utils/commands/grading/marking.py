"""Turn one notebook into marks and remarks."""

from collections import defaultdict
from dataclasses import dataclass, field
from threading import Event

from nbformat import NotebookNode
from nbgrader.utils import determine_grade

from .assignment import Assignment, grade_id
from .merging import Step, merge
from .running import run_cells
from .submissions import Cell

LONGEST_MESSAGE = 400


@dataclass
class Result:
    """What grading found. It holds nothing that the student may not see.

    Attributes
    ----------
    marks
        By test cell.
    remarks
        Why marks were lost, by test cell.
    work
        The student's own cells, as (label, text, error), by the graded cell that they lead up to.
    problems
        What the instructor should look at.
    cut_short_at
        The time limit, if a cell reached it or crashed. A longer one might earn more marks.
    """

    marks: dict[str, float] = field(default_factory=dict)
    remarks: dict[str, str] = field(default_factory=dict)
    work: dict[str, list[tuple[str, str, str]]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    cut_short_at: int | None = None


def mark(assignment: Assignment, cells: list[Cell], timeout: int, stop: Event) -> Result:
    """Run the assignment's tests on a student's cells."""
    steps, problems = merge(assignment, cells)
    codes = [step.text if step.kind == "code" else "" for step in steps]
    outputs, abandoned = run_cells(codes, assignment.files, timeout, stop)
    result = Result(problems=problems, cut_short_at=timeout if abandoned else None)
    work = defaultdict(list)
    for k, step in enumerate(steps):
        error = _error(outputs[k])
        if k in abandoned:
            error = f"This {abandoned[k]}."
            problems.append(f"{step.label} {abandoned[k]}")
        if step.role == "test":
            score = 0.0 if error else _score(assignment.cells[step.name], outputs[k], problems)
            result.marks[step.name], result.remarks[step.name] = score, error
        elif step.role != "given":
            label = "Your answer" if step.role == "answer" else "A cell that you added"
            work[_owner(assignment, step)].append((label, step.text, error))
    result.work = dict(work)
    return result


def check_solution(assignment: Assignment, timeout: int, stop: Event) -> None:
    """Refuse an assignment whose own solution misses a mark: its tests would wrong everybody."""
    cells = [Cell(c.cell_type, c.source, grade_id(c) or "") for c in assignment.source.cells]
    result = mark(assignment, cells, timeout, stop)
    for name, score in result.marks.items():
        if result.remarks[name] or score < assignment.cells[name].metadata.nbgrader.points:
            raise ValueError(
                f"With seed {assignment.seed}, the solution in {assignment.name} fails its own "
                f"test {name}. {result.remarks[name]} Run the notebook with that SEED to see why. "
                "If it reads a data file, name the file with --include."
            )


def _error(outputs: list[NotebookNode]) -> str:
    """A cell's error in a sentence. Tracebacks are never used, since they quote the tests."""
    for output in outputs:
        if output.output_type == "error":
            if output.ename == "NotImplementedError":
                return "Not attempted."
            kind = "" if output.ename == "Mismatch" else f"{output.ename}: "
            return (kind + output.evalue)[:LONGEST_MESSAGE].removesuffix(": ") or "A test failed."
    return ""


def _score(test: NotebookNode, outputs: list[NotebookNode], problems: list[str]) -> float:
    try:
        return float(determine_grade(NotebookNode(test | {"outputs": outputs}))[0] or 0)
    except (ValueError, KeyError):
        problems.append(f"cell {grade_id(test)} ends in a value that is no possible mark")
        return 0.0


def _owner(assignment: Assignment, step: Step) -> str:
    """The first graded cell at or below a step, or "" if there is none."""
    names = list(assignment.cells)
    below = names[names.index(step.name) :] if step.name else names
    graded = {name for question in assignment.questions.values() for name in question.cells}
    return next((name for name in below if name in graded), "")
