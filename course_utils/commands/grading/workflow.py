"""Set an assignment, and grade a class."""

import hashlib
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from threading import Event

import nbformat
from tqdm import tqdm

from .assignment import Assignment
from .feedback import feedback_page
from .gradebook import Gradebook, Record
from .marking import check_solution, mark
from .spreadsheet import replace_file
from .submissions import Submission, find_submissions

PENDING = "not graded in this run, so run the command again"


def assign(assignment: Assignment, folder: Path, timeout: int) -> str:
    """Write the students' copy and its data files, and say where. No file is ever replaced."""
    notebook = (nbformat.writes(assignment.release) + "\n").encode()
    contents = {folder / name: data for name, data in assignment.files.items()}
    contents[folder / assignment.name] = notebook
    for path, data in contents.items():
        if path.exists() and path.read_bytes() != data:
            raise ValueError(f"{path} already exists. Move it, or choose another folder with --to.")
    with ThreadPoolExecutor(1) as pool:  # in the main thread, nbclient would take over Ctrl-C
        pool.submit(check_solution, assignment, timeout, Event()).result()
    folder.mkdir(parents=True, exist_ok=True)
    for path, data in contents.items():
        if not path.exists():
            path.write_bytes(data)
    return f"Hand out {folder / assignment.name}, and grade it with --seed {assignment.seed}."


def grade(assignment: Assignment, inbox: Path, folder: Path, timeout: int, jobs: int) -> str:
    """Grade whatever in `inbox` is new or changed, update `folder`, and sum up."""
    if folder.resolve().is_relative_to(inbox.resolve()):
        raise ValueError(f"{folder} is among the submissions. Choose a folder outside with --to.")
    submissions = find_submissions(inbox, assignment)
    _check_seed(submissions, assignment.seed)
    book = Gradebook(folder, assignment)
    conditions = _fingerprint(assignment)
    pending = _register(book, submissions, conditions, timeout)
    stop, pool = Event(), ThreadPoolExecutor(jobs)
    try:
        if pending:
            pool.submit(check_solution, assignment, timeout, stop).result()
        book.publish()
        try:
            work = {pool.submit(mark, assignment, s.cells, timeout, stop): n for n, s in pending}
            for job in tqdm(as_completed(work), "Grading", len(work), disable=not work):
                record, submission = book.records[work[job]], submissions[work[job]]
                if error := job.exception():
                    record.notes.append(f"the grader failed: {error!r}")
                    continue
                record.result, record.notes = job.result(), submission.problems
                record.digest, record.conditions = submission.digest, conditions
                book.remember()
        finally:
            book.publish()
            _write_feedback(assignment, book, folder / "feedback")
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)
    return _summary(assignment, book, len(pending))


def _check_seed(submissions: dict[str, Submission], seed: int) -> None:
    """If no copy has this seed, the slip is probably the instructor's."""
    others = Counter(s.other_seed for s in submissions.values() if s.other_seed is not None)
    if others and not any(submission.cells for submission in submissions.values()):
        usual = others.most_common(1)[0][0]
        raise ValueError(
            f"No submission has seed {seed}, so nothing was graded. Did you mean --seed {usual}?"
        )


def _fingerprint(assignment: Assignment) -> str:
    cells = [(cell.source, cell.metadata.nbgrader) for cell in assignment.cells.values()]
    return hashlib.sha256(repr((cells, assignment.files)).encode()).hexdigest()


def _register(
    book: Gradebook, submissions: dict[str, Submission], conditions: str, timeout: int
) -> list[tuple[str, Submission]]:
    """Give every student a record, and return those whose work has to be run."""
    pending = []
    for student in sorted({*book.records, *submissions}):
        record = book.records.setdefault(student, Record())
        submission = submissions.get(student, Submission(problems=["no submission in the folder"]))
        record.notes = list(submission.problems)
        more_time = record.result and timeout > (record.result.cut_short_at or timeout)
        if not submission.cells:
            record.notes += ["the marks are from an earlier submission"] * bool(record.result)
        elif more_time or (record.digest, record.conditions) != (submission.digest, conditions):
            record.notes.append(PENDING)
            pending.append((student, submission))
    return pending


def _write_feedback(assignment: Assignment, book: Gradebook, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for student in book.records:
        name = re.sub(r"[/\\]", lambda slash: f"%{ord(slash[0]):X}", student)
        replace_file(folder / f"{name}.html", feedback_page(assignment, book, student))


def _summary(assignment: Assignment, book: Gradebook, graded: int) -> str:
    records = book.records.values()
    troubled = sum(bool(book.problems(record)) for record in records)
    written = [name for name, question in assignment.questions.items() if question.written]
    waiting = sum(name not in r.entered for r in records if r.result for name in written)
    return (
        f"Wrote {book.path}, with a page for each student in {book.path.parent / 'feedback'}.\n"
        f"Students: {len(records)}. Run this time: {graded}. With a problem: {troubled}. "
        f"Written answers awaiting your mark: {waiting}."
    )
