"""Lay a student's answers into the source, so that the tests that run are the instructor's."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from textwrap import dedent
from typing import Literal

from nbgrader.utils import is_solution

from .assignment import Assignment, is_test
from .kernel import call
from .submissions import Cell

HIDDEN = re.compile(
    r"^([ \t]*).*BEGIN HIDDEN TESTS.*\n((?s:.*?))^.*END HIDDEN TESTS.*$", re.MULTILINE
)


@dataclass(frozen=True)
class Step:
    """A cell of the notebook to be graded. An added cell has the name of the cell above it."""

    role: Literal["given", "test", "answer", "added"]
    name: str
    kind: str
    text: str

    @property
    def label(self) -> str:
        """What to call it in a message."""
        if self.role == "added":
            return f"a cell added after {self.name or 'the title'}"
        return f"cell {self.name}"


def merge(assignment: Assignment, cells: list[Cell]) -> tuple[list[Step], list[str]]:
    """The steps to run, in the source's order, and whatever was amiss with the student's cells."""
    following = _group(assignment, cells)
    steps = [Step("added", "", cell.kind, cell.text) for _, cell in following[""]]
    problems = []
    for name, original in assignment.cells.items():
        kind, blank = original.cell_type, assignment.released[name].source.strip()
        copies = [cell for is_copy, cell in following[name] if is_copy]
        edited = [cell for cell in copies if cell.text.strip() != blank]
        if len(copies) != 1:
            problems.append(f"cell {name} was {'duplicated' if copies else 'deleted'}")
        if retyped := [cell.kind for cell in copies if cell.kind != kind]:
            problems.append(f"cell {name} was retyped from {kind} to {retyped[0]}")
        if is_test(original):
            steps.append(Step("test", name, kind, _test_code(original.source, assignment.seed)))
        elif not is_solution(original):
            steps.append(Step("given", name, kind, original.source))
        if not is_solution(original) and any(cell.text != original.source for cell in edited):
            problems.append(f"read-only cell {name} was changed, and the original was used")
        for is_copy, cell in following[name]:
            if not is_copy:
                steps.append(Step("added", name, cell.kind, cell.text))
            elif is_solution(original) and cell in (edited or copies[:1]):
                steps.append(Step("answer", name, kind, cell.text))
    return steps, problems


def _group(assignment: Assignment, cells: list[Cell]) -> dict[str, list[tuple[bool, Cell]]]:
    """For each named cell, its copies (True) and the cells that were added below them (False)."""
    released = assignment.released
    texts = Counter(cell.source for cell in assignment.release.cells)
    # Some editors drop nbgrader's metadata. Then a cell is known by Jupyter's ID, or its text.
    by_id = {cell.id: name for name, cell in released.items() if "id" in cell}
    by_text = {cell.source: name for name, cell in released.items() if texts[cell.source] == 1}
    groups = defaultdict(list)
    above = ""
    for cell in cells:
        name = cell.grade_id if cell.grade_id in released else by_id.get(cell.jupyter_id)
        name = name or by_text.get(cell.text)
        above = name or above
        if name or (cell.text.strip() and (cell.kind == "code" or cell.text not in texts)):
            groups[above].append((bool(name), cell))
    return groups


def _test_code(source: str, seed: int) -> str:
    """A test cell, with each hidden region wrapped in `kernel.run_hidden`."""

    def wrap(region: re.Match[str]) -> str:
        code = repr(dedent(region[2]))
        return region[1] + call("run_hidden", code, "globals() | locals()", str(seed))

    return f"{call('reseed')}\n{HIDDEN.sub(wrap, source)}"
