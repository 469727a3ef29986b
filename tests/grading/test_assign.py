"""Writing the students' copy."""

import nbformat
import pytest

from course_utils.commands.cli import main


def test_the_copy_is_a_valid_notebook_with_the_seed_and_locked_tests(course):
    nbformat.validate(nbformat.read(course.copy, 4))
    copy = course.blank()
    assert "\nSEED = 7\n" in copy.cell("setup")["source"]
    assert copy.cell("q1-code")["source"].endswith("HERE\n    raise NotImplementedError()")
    assert copy.cell("q1-visible")["metadata"]["editable"] is False
    assert copy.cell("q3")["source"] == "YOUR ANSWER HERE"
    assert "For the author" not in course.copy.read_text(encoding="utf-8")


def test_outputs_widget_state_and_pictures_of_answers_are_dropped(new_course):
    course = new_course()
    source = course.original
    source.cell("q2-code")["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "SECRET"}
    ]
    source.cell("q3")["source"] += "\n![working](attachment:working.png)"
    source.cell("q3")["attachments"] = {"working.png": {"image/png": "SECRET"}}
    source["metadata"]["widgets"] = {"state": "SECRET"}
    source.save(course.source)
    assert course.assign() == 0
    assert "SECRET" not in course.copy.read_text(encoding="utf-8")


def test_no_file_is_replaced(new_course, capsys):
    course = new_course()
    assert course.assign() == course.assign() == 0
    before = course.copy.read_bytes(), course.source.read_bytes()
    assert course.assign(seed=8) == 1
    assert (
        main(["assign", str(course.source), "--seed", "7", "--to", str(course.source.parent)]) == 1
    )
    assert capsys.readouterr().err.count("already exists") == 2
    assert (course.copy.read_bytes(), course.source.read_bytes()) == before


@pytest.mark.parametrize(
    ("cell", "old", "new", "message"),
    [
        ("q1-hidden", "HIDDEN TESTS", "HIDDEN TEST", "A marker is"),
        ("q1-hidden", "BEGIN HIDDEN TESTS", "Begin hidden tests", "A marker is"),
        ("q1-hidden", "### BEGIN HIDDEN TESTS", "", "pair each BEGIN HIDDEN TESTS"),
        ("q1-code", "### END SOLUTION", "", "pair each BEGIN SOLUTION"),
        ("q1-hidden", "HIDDEN TESTS", "SOLUTION", "make it an answer cell"),
        ("q1-code", "SOLUTION", "HIDDEN TESTS", "make it 'Autograder tests'"),
        ("setup", "SEED = 0", "", "SEED = 0"),
        ("q2-code", "np.mean", "np.sum", "fails its own test q2-hidden"),
    ],
)
def test_a_faulty_source_is_refused(new_course, capsys, cell, old, new, message):
    course = new_course()
    text = course.original.cell(cell)["source"]
    course.original.put(cell, text.replace(old, new)).save(course.source)
    assert course.assign() == 1
    assert message in capsys.readouterr().err
    assert not course.copy.parent.exists()


@pytest.mark.parametrize(("name", "message"), [("q1-code", "Duplicate"), ("total", "Two columns")])
def test_clashing_names_are_refused(new_course, capsys, name, message):
    course = new_course()
    course.original.cell("q3")["metadata"]["nbgrader"]["grade_id"] = name
    course.original.save(course.source)
    assert course.assign() == 1
    assert message in capsys.readouterr().err


def test_the_wrong_file_as_source_is_explained(course, capsys):
    for content, message in (course.copy.read_bytes(), "student's copy"), (b"[]", "not a Jupyter"):
        course.source.write_bytes(content)
        assert course.assign() == 1
        assert message in capsys.readouterr().err
    course.source.unlink()
    assert course.assign() == 1
    assert "There is no file" in capsys.readouterr().err


def test_a_data_file_and_nbgraders_partial_credit(new_course, tmp_path):
    course, data = new_course(), tmp_path / "half.txt"
    data.write_text("0.5")
    test = (
        "### BEGIN HIDDEN TESTS\n"
        "np.float64(2) if baseline > 0 else np.loadtxt('half.txt').sum()\n"
        "### END HIDDEN TESTS"
    )
    course.original.put("q2-hidden", test).save(course.source)
    assert course.assign("--include", str(data)) == 0
    assert (course.copy.parent / "half.txt").read_text() == "0.5"
    course.hand_in(student_01=course.solved().put("q2-code", "baseline = -1"))
    assert course.grade("--include", str(data)) == 0
    assert course.rows()["student_01"]["total"] == "3.5"
