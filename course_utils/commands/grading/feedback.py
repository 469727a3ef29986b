"""A student's feedback: one HTML file with no scripts, which loads nothing from anywhere."""

from html import escape

from .assignment import Assignment, Question
from .gradebook import Gradebook
from .marking import Result

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 52rem; margin: 2rem auto; padding: 0 1rem;
       color: #1a1a1a; background: #fff; overflow-wrap: anywhere }
h2 { font-size: 1.15rem; border-top: 1px solid #ccc; padding-top: 1rem; margin-top: 2rem }
table { border-collapse: collapse }
th, td { text-align: left; padding: .15rem 1.5rem .15rem 0; overflow-wrap: normal }
pre { background: #f4f4f4; padding: .75rem; white-space: pre-wrap; margin: 0; font-size: 14px }
small { color: #555 }
.note { border-left: 4px solid #d55e00; padding-left: .75rem; white-space: pre-wrap }
"""


def _tag(name: str, text: str, attributes: str = "") -> str:
    """The only way in which text reaches the page."""
    return f"<{name}{attributes}>{escape(text)}</{name}>"


def _note(text: str) -> str:
    return _tag("p", text, ' class="note"') if text else ""


def _score(mark: float | None, question: Question, graded: bool) -> str:
    if mark is not None:
        return f"{mark:g} / {question.points:g}"
    state = "awaiting the instructor" if graded and question.written else "not graded"
    return f"{state} (out of {question.points:g})"


def _work(result: Result, cell: str) -> list[str]:
    return [
        _tag("small", label) + _tag("pre", text) + _note(error)
        for label, text, error in result.work.get(cell, [])
    ]


def _details(result: Result, question: Question) -> list[str]:
    parts = [part for cell in question.cells for part in _work(result, cell)]
    for cell, points in question.cells.items():
        if cell in result.marks:
            mark = result.marks[cell]
            sign = "✓" if mark == points and not result.remarks[cell] else "✗"
            parts += [
                _tag("p", f"{sign} {cell}: {mark:g} / {points:g}"),
                _note(result.remarks[cell]),
            ]
    return parts


def feedback_page(assignment: Assignment, book: Gradebook, student: str) -> str:
    """The marks, the student's own cells, and a reason for each mark that was lost."""
    record, questions = book.records[student], assignment.questions
    marks, total, result = book.marks(record), book.total(record), record.result
    scores = {name: _score(marks[name], q, bool(result)) for name, q in questions.items()}
    summary = "not graded"
    if total is not None:
        summary = f"{total:g} out of {sum(q.points for q in questions.values()):g}"
        if waiting := sum(q.points for name, q in questions.items() if marks[name] is None):
            summary += f", with {waiting:g} still to be marked"
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _tag("title", f"{student}: {assignment.title}"),
        f"<style>{STYLE}</style>",
        _tag("h1", assignment.title),
        _tag("p", f"Feedback for {student}: {summary}."),
        _note(record.extras.get("comment", "")),
        *map(_note, book.problems(record)),
        "<table><tr><th>Question</th><th>Mark</th></tr>",
        *(
            f"<tr>{_tag('td', q.title or name)}{_tag('td', scores[name])}</tr>"
            for name, q in questions.items()
        ),
        "</table>",
    ]
    if result:
        for name, question in questions.items():
            parts += [_tag("h2", question.title or name), _tag("p", f"{name}: {scores[name]}")]
            parts += _details(result, question)
        parts += _work(result, "")
    return "\n".join([*filter(None, parts), "</html>\n"])
